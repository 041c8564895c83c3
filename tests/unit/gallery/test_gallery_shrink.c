// The fast way of scaling down draws what libvips does.
#include <math.h>
#include <stdlib.h>

#include "base/image.h"
#include "host/native/shrink.h"
#include "support/unit.h"

// Smooth waves in two channels, and a hard edge in the third, whose ringing must be clamped.
static VipsImage *pattern(Arena *arena, Size size) {
    size_t count = (size_t)size.width * size.height * 3;
    uint8_t *bytes = arena_alloc(arena, count);
    for (size_t i = 0; i < count; i += 3) {
        int x = (int)(i / 3) % size.width, y = (int)(i / 3) / size.width;
        bytes[i] = (uint8_t)(128 + 100 * sin(x / 9.0));
        bytes[i + 1] = (uint8_t)(128 + 100 * cos((x + y) / 13.0));
        bytes[i + 2] = x > size.width / 2 ? 255 : 0;
    }
    return libvips_own(arena, VIPS(image_new_from_memory)(bytes, count, size.width, size.height, 3,
                                                          VIPS_FORMAT_UCHAR));
}

TEST(shrinking_matches_libvips) {
    static const Size CASES[][2] = {{{300, 200}, {216, 144}},
                                    {{301, 199}, {100, 67}},
                                    {{200, 50}, {199, 49}},
                                    {{3, 90}, {1, 31}}};
    assert_null(libvips_load());
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Size from = CASES[i][0], to = CASES[i][1];
        VipsImage *whole = pattern(arena, from), *ours = shrink(arena, whole, to),
                  *theirs = nullptr;
        assert_int_equal(ours->Xsize, to.width);
        assert_int_equal(ours->Ysize, to.height);
        assert_false(VIPS(resize)(whole, &theirs, (double)to.width / from.width, "vscale",
                                  (double)to.height / from.height, nullptr));
        assert_false(VIPS(image_wio_input)(libvips_own(arena, theirs)));

        double error = 0;
        size_t count = (size_t)to.width * to.height * 3;
        for (size_t at = 0; at < count; at++)
            error += abs(ours->data[at] - theirs->data[at]);
        assert_in_range((int)(error / (double)count), 0, to.width > 1 ? 0 : 8);
    }
}

SUITE(test_gallery_shrink, cmocka_unit_test(shrinking_matches_libvips))
