#include "output/template.h"
#include "page/script.h"
#include "support/unit.h"

TEST(a_value_is_never_scanned_for_slots) {
    const char *filled =
        TEMPLATE(arena, "web/script.js.in", {"modules", "{{modules}} {{&modules}}"});
    assert_contains(filled, "\n{{modules}} {{&modules}}\n");
}

TEST(a_literal_cannot_be_left) {
    assert_string_equal(escape_literal(arena, "a`b ${c} \\ </script><!--"),
                        "`a\\`b \\${c} \\\\ <\\/script><\\u0021--`");
}

TEST(a_comment_cannot_be_left) {
    assert_string_equal(escape_comment(arena, "*/ **// </style>"), "* / ** // <\\/style>");
}

TEST(json_and_urls_stay_text) {
    assert_string_equal(escape_json(arena, json_string("</script>\u2028\"")),
                        "\"<\\/script>\\u2028\\\"\"");
    assert_string_equal(escape_url(arena, "a b#?/é"), "a%20b%23%3F%2F%C3%A9");
}

TEST(modules_follow_their_imports_once_each) {
    const ModuleSwap modules[] = {
        {"web/a/main.js",
         "import { b } from './b.js';\nimport {\n  c,\n} from '../c.js';\nb(c);\n"},
        {"web/a/b.js", "import { c } from '../c.js';\nexport function b() {}\n"},
        {"web/c.js", "/** @import { T } from './t.js' */\nexport const c = 1;\n"},
    };
    assert_contains(script_link(arena, "web/a/main.js", modules, G_N_ELEMENTS(modules)),
                    "'use strict';\n\nconst c = 1;\n\nfunction b() {}\n\nb(c);\n");
}

SUITE(test_template, cmocka_unit_test(a_value_is_never_scanned_for_slots),
      cmocka_unit_test(a_literal_cannot_be_left), cmocka_unit_test(a_comment_cannot_be_left),
      cmocka_unit_test(json_and_urls_stay_text),
      cmocka_unit_test(modules_follow_their_imports_once_each))
