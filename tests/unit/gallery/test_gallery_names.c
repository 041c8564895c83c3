// Orders, titles, web names and sizes.
#include "gallery/names.h"
#include "gallery/rendition.h"
#include "support/unit.h"

TEST(names_sort_as_people_count) {
    static const char *const SORTED[] = {
        "2.jpg",   "010.jpg", "11.jpg",    "99999999999999999999999.jpg",
        "a.png",   "a/z.jpg", "A 2.JPG",   "a 10.jpg",
        "Été.jpg", "f.heic",  "img9b.jpg", "IMG10a.jpg"};
    for (size_t i = 1; i < G_N_ELEMENTS(SORTED); i++) {
        if (strcmp(name_order(arena, SORTED[i - 1]), name_order(arena, SORTED[i])) >= 0)
            fail_msg("%s is not before %s", SORTED[i - 1], SORTED[i]);
    }
}

TEST(titles_read_as_words) {
    static const char *const CASES[][2] = {{"harbour-at-dawn", "Harbour at dawn"},
                                           {"IMG_0042", "IMG 0042"},
                                           {"Saint-Malo by night", "Saint-Malo by night"},
                                           {"2024-05-01-rome", "2024-05-01 rome"},
                                           {"iPhone", "iPhone"},
                                           {"e\u0301te\u0301", "Été"},
                                           {"東京", "東京"},
                                           {"_", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_string_equal(name_title(arena, CASES[i][0]), CASES[i][1]);
    assert_string_equal(name_after_number("03 - Dunes"), "Dunes");
    assert_null(name_after_number("2019 Rome"));
    assert_null(name_after_number("01-05-2019"));
}

TEST(a_title_and_an_address_depend_on_one_name_alone) {
    static const char *const CASES[][3] = {
        {"trip/03-tram_at_dusk.JPG", "Tram at dusk", "tram-at-dusk"},
        {"01 Dunes.mov", "Dunes", "dunes"},
        {"10 - Dunes.gif", "Dunes", "dunes"},
        {"10 Downing Street.png", "10 Downing Street", "10-downing-street"},
        {"(Москва, 2024).png", "(Москва, 2024)", "москва-2024"},
        {"#.png", "#", "photo"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_string_equal(name_photo_title(arena, CASES[i][0]), CASES[i][1]);
        assert_string_equal(name_address(arena, CASES[i][0]), CASES[i][2]);
    }
}

TEST(slugs_are_short_and_plain) {
    assert_string_equal(name_slug(arena, "  Crème brûlée, #2 <b>"), "creme-brulee-2-b");
    assert_string_equal(name_slug(arena, "東京"), "");
    assert_int_equal(strlen(name_slug(arena, arena_take(arena, g_strnfill(200, 'x')))), 40);
}

static const char *sizes_of(Arena *arena, int width, int height) {
    Size sizes[MOST_SIZES];
    GString *text = arena_text(arena);
    for (int i = 0, count = rendition_sizes(&(Rendition){.size = {width, height}}, sizes);
         i < count; i++)
        g_string_append_printf(text, "%dx%d ", sizes[i].width, sizes[i].height);
    return g_strchomp(text->str);
}

TEST(sizes_never_enlarge_or_repeat) {
    assert_string_equal(sizes_of(arena, 6000, 4000), "3000x2000 1440x960 720x480");
    assert_string_equal(sizes_of(arena, 1000, 1500), "1000x1500 480x720");
    assert_string_equal(sizes_of(arena, 300, 200), "300x200");
    assert_string_equal(sizes_of(arena, 20000, 2), "16000x2 4096x1 2048x1");
    assert_string_equal(sizes_of(arena, 20000, 1200), "16000x960 4096x246 2048x123");
    assert_string_equal(sizes_of(arena, 2, 20000), "2x16000 1x4096");
}

SUITE(test_gallery_names, cmocka_unit_test(names_sort_as_people_count),
      cmocka_unit_test(titles_read_as_words),
      cmocka_unit_test(a_title_and_an_address_depend_on_one_name_alone),
      cmocka_unit_test(slugs_are_short_and_plain), cmocka_unit_test(sizes_never_enlarge_or_repeat))
