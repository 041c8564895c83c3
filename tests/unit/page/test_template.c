#include "output/template.h"
#include "support/unit.h"

TEST(a_value_is_never_scanned_for_slots) {
    const char *filled =
        TEMPLATE(arena, "web/runtime/templates/stylesheet.css", {"rules", "{{rules}} {{&rules}}"});
    assert_contains(filled, "\n{{rules}} {{&rules}}\n");
}

TEST(a_comment_cannot_be_left) {
    assert_string_equal(escape_comment(arena, "*/ **// </style>"), "* / ** // <\\/style>");
}

TEST(json_and_urls_stay_text) {
    assert_string_equal(escape_json(arena, json_string("</script>\u2028\"")),
                        "\"<\\/script>\\u2028\\\"\"");
    assert_string_equal(escape_url(arena, "a b#?/é"), "a%20b%23%3F%2F%C3%A9");
}

SUITE(test_template, cmocka_unit_test(a_value_is_never_scanned_for_slots),
      cmocka_unit_test(a_comment_cannot_be_left), cmocka_unit_test(json_and_urls_stay_text))
