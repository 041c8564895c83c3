#include "base/color.h"
#include "support/unit.h"

TEST(reads_colours_as_people_type_them) {
    static const char *const PAIRS[][2] = {
        {"#f6f3ec", "#f6f3ec"},         {" #FA0 ", "#ffaa00"},
        {"#fa08", "#ffaa0088"},         {"#01020304", "#01020304"},
        {"RebeccaPurple", "#663399"},   {"transparent", "#00000000"},
        {"rgb(255, 0, 51)", "#ff0033"}, {"rgb(100% 0% 20% / 0.2)", "#ff003333"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        float rgba[4];
        char text[10];
        assert_true(color_parse(PAIRS[i][0], rgba));
        color_format(rgba, text);
        assert_string_equal(text, PAIRS[i][1]);
    }
}

TEST(refuses_what_is_no_colour) {
    static const char *const WRONG[] = {
        "",         "#",       "#12",       "#12345",      "#ggg",
        "#1234567", "blurple", "rgb(1, 2)", "rgb(1, 2, 3", "rgb(nan, 0, 0)"};
    float rgba[4];
    for (size_t i = 0; i < G_N_ELEMENTS(WRONG); i++)
        assert_false(color_parse(WRONG[i], rgba));
}

TEST(measures_contrast_as_wcag_does) {
    float gray[4];
    assert_true(color_parse("#767676", gray));
    assert_float_equal(color_contrast(color_luminance(gray), 1), 4.54, 0.005);
    assert_float_equal(color_contrast(0, 1), 21, 0.001);
}

SUITE(test_color, cmocka_unit_test(reads_colours_as_people_type_them),
      cmocka_unit_test(refuses_what_is_no_colour), cmocka_unit_test(measures_contrast_as_wcag_does))
