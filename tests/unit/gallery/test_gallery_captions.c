// The captions file, as people type it and as spreadsheets export it.
#include "base/file.h"
#include "gallery/captions.h"
#include "support/unit.h"

// What the captions make of the first of four photos: "title|link|alt", or "unreadable".
static const char *caption(Arena *arena, const char *text, Log *log) {
    static const char *const NAMES[] = {"trip/Café 1.JPG", "b.jpg", "b.png", "c.jpg"};
    Photos photos = {};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        PUSH(arena, photos, (Photo){.name = NAMES[i], .title = "Usual"});
    const TextFile *file = file_from_text(arena, "captions.csv", text, strlen(text), log);
    if (captions_apply(arena, file, photos, log) == CAPTIONS_UNREADABLE)
        return "unreadable";
    const Photo *photo = photos.items;
    return arena_format(arena, "%s|%s|%s", photo->title, photo->link ? photo->link : "",
                        photo->alt ? photo->alt : "");
}

TEST(every_spelling_gives_the_same_caption) {
    static const char *const FILES[] = {
        "file,title,link,alt\ntrip/Café 1.JPG,\"Sun, \"\"sea\"\"\",/sea/,A bay\n",
        "\uFEFFFile Name;Title;URL;Alt text\r\ncafé 1.jpg;Sun, \"sea\";/sea/;A bay;;\r\n;;;\r\n",
        "Cafe\u0301 1\tSun, \"sea\"\t/sea/\tA bay",
        "# My trip\n\nCafé 1.JPG | Sun,\u00a0\"sea\" | /sea/ | A bay\n",
        "sep=,\nTrip, 2024\n\nalt,notes,link,name,file\n\"A\nbay\",x,/sea/,\"Sun, "
        "\"\"sea\"\"\",Café 1",
        "| file | title | link | alt |\n|---|---|---|---|\n| Café 1 | Sun, \"sea\" | /sea/ | A bay "
        "|",
        "C:\\Photos\\trip\\Café 1.JPG , \"Sun, \"\"sea\"\"\" , /sea/ , A bay\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        assert_string_equal(caption(arena, FILES[i], log), "Sun, \"sea\"|/sea/|A bay");
    assert_null(scrim_log_message(log, 0));
}

TEST(cells_may_be_left_out) {
    assert_string_equal(caption(arena, "", log), "Usual||");
    assert_string_equal(caption(arena, "Café 1,,www.example.com", log),
                        "Usual|https://www.example.com|");
    assert_string_equal(caption(arena, "Café 1: \"Blue\" hour, at 6:30", log),
                        "\"Blue\" hour, at 6:30||");
    assert_string_equal(caption(arena, "b.png,Title,#link\nCafé 1,File", log), "File||");
    assert_no_error(log);
}

TEST(a_missing_photo_is_only_noted) {
    assert_string_equal(caption(arena, "Café 1,Here\ngone.jpg,Gone", log), "Here||");
    assert_no_error(log);
    assert_int_equal(scrim_log_message(log, 0)->line, 2);
    assert_contains(scrim_log_message(log, 0)->text, "gone.jpg");
}

TEST(faults_name_their_line) {
    static const char *const CASES[][2] = {
        {"c.jpg,C\nb,Which", "several photos"},
        {"c.jpg,C\nC.JPG,Again", "on line 1"},
        {"c.jpg,C\nb.jpg,\"Open\nb.png,\"B\"", "never closed"},
        {"c.jpg,C\nb.jpg,Paris, France", "not a link"},
        {"file,title\nb.jpg,Paris, France", "3 cells"},
        {"c.jpg,C\nb.jpg,Caf\xe9", "UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Log) own = scrim_log_new();
        assert_string_equal(caption(arena, CASES[i][0], own), "unreadable");
        assert_error(own, 2, CASES[i][1]);
    }
}

TEST(script_links_are_refused) {
    static const char *const LINKS[] = {"javascript:alert(1)", " JaVaScRiPt:x",
                                        "\"java\tscript:x\"",  "\x01javascript:x",
                                        "data:text/html;x",    "vbscript:x"};
    for (size_t i = 0; i < G_N_ELEMENTS(LINKS); i++) {
        g_autoptr(Log) own = scrim_log_new();
        assert_string_equal(caption(arena, arena_format(arena, "Café 1,Kept,%s", LINKS[i]), own),
                            "Kept||");
        assert_error(own, 1, "refused");
    }
}

SUITE(test_gallery_captions, cmocka_unit_test(every_spelling_gives_the_same_caption),
      cmocka_unit_test(cells_may_be_left_out), cmocka_unit_test(a_missing_photo_is_only_noted),
      cmocka_unit_test(faults_name_their_line), cmocka_unit_test(script_links_are_refused))
