// Every GLSL case, written as WGSL and read back, draws the picture that it drew before.
#include "read/texture.h"
#include "support/drawing.h"

static void assert_round_trip(const char *path) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Log) log = scrim_log_new();
    const Scene scene = {.width = 136, .height = 72, .time = 3};
    Program *original = read_text(arena, path, nullptr, log);
    Program *again = original ? read_back(arena, original, LANGUAGE_WGSL, log) : nullptr;
    uint8_t before[PICTURE_BYTES], after[PICTURE_BYTES];
    Search search = {.arena = arena};
    if (!again || !textures_load(original, &(NodeList){}, &search, log) ||
        !textures_load(again, &(NodeList){}, &search, log) ||
        !draw_picture(arena, original, &scene, KERNELS_BEST, before, log) ||
        !draw_picture(arena, again, &scene, KERNELS_BEST, after, log))
        fail_msg("%s: %s", path, log_first_error(log)->text);
    if (!pictures_agree(before, after))
        fail_msg("%s draws another picture", path);
}

TEST(glsl_cases_survive) {
    const char *folder =
        g_getenv("SCRIM_CORPUS") ? g_getenv("SCRIM_CORPUS") : TESTS_FOLDER "/cases";
    g_autoptr(GDir) cases = g_dir_open(folder, 0, nullptr);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(cases));) {
        if (g_str_has_suffix(name, ".frag")) {
            assert_round_trip(arena_format(arena, "%s/%s", folder, name));
            count++;
        }
    }
    assert_true(count > 0);
}

SUITE(test_wgsl_round_trip, cmocka_unit_test(glsl_cases_survive))
