#include "page/poster.h"

#include <math.h>

#include "cpu/renderer.h"
#include "ir/passes.h"

constexpr int WIDTH = 1440;
constexpr int HEIGHT = 900;
constexpr int GLANCE = 16;

// In the cycles of renderer_profile. A costlier shader gets a poster with fewer pixels.
constexpr double WORK_ALLOWED = 1e10;

constexpr float COMPRESSION_ERROR = 0.04f;

static void measure(Poster *poster, Image premultiplied) {
    size_t pixels = (size_t)premultiplied.width * premultiplied.height;
    uint64_t sums[4] = {};
    int darkest = 255, brightest = 0;
    for (const uint8_t *rgba = premultiplied.rgba; rgba < premultiplied.rgba + pixels * 4;
         rgba += 4) {
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += rgba[channel];
        darkest = MIN(darkest, MIN(rgba[0], MIN(rgba[1], rgba[2])));
        brightest = MAX(brightest, MAX(rgba[0], MAX(rgba[1], rgba[2])));
    }
    for (int channel = 0; channel < 4; channel++)
        poster->average[channel] = (float)sums[channel] / (float)pixels / 255;
    poster->darkest = MAX((float)darkest / 255 - COMPRESSION_ERROR, 0);
    poster->brightest = MIN((float)brightest / 255 + COMPRESSION_ERROR, 1);
}

static bool draw(Arena *arena, Renderer *renderer, bool is_dark, double scale, Poster *poster,
                 Log *log) {
    Scene scene = {.width = WIDTH, .height = HEIGHT, .is_dark = is_dark};
    Image image = image_new(arena, (int)ceil(WIDTH * scale), (int)ceil(HEIGHT * scale));
    Lattice lattice = lattice_over(&scene, image.width, image.height);
    if (!renderer_draw(renderer, &scene, lattice, image.rgba, log))
        return false;
    measure(poster, image);
    image_unpremultiply(image);
    poster->file =
        image_encode(arena, image, (Encoding){IMAGE_WEBP, .quality = 85, .effort = 2}, log);
    return poster->file;
}

// Finds the part of the poster that is most like the effect in a square, so that little moves when
// the canvas takes over.
static bool choose_fit(Renderer *renderer, Posters *posters, Log *log) {
    static const struct {
        const char *position, *size;
        float left, width;
    } FITS[] = {
        {"center", "cover", (WIDTH - HEIGHT) / 2.0f, HEIGHT},
        {"left", "cover", 0, HEIGHT},
        {"center", "100% 100%", 0, WIDTH},
    };
    Scene square = {.width = HEIGHT, .height = HEIGHT}, wide = {.width = WIDTH, .height = HEIGHT};
    Lattice lattice = lattice_over(&square, GLANCE, GLANCE);
    uint8_t wanted[GLANCE * GLANCE * 4], shown[sizeof wanted];
    if (!renderer_draw(renderer, &square, lattice, wanted, log))
        return false;

    int error_to_beat = INT_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(FITS); i++) {
        lattice.step_x = FITS[i].width / GLANCE;
        lattice.x = FITS[i].left + lattice.step_x / 2;
        if (!renderer_draw(renderer, &wide, lattice, shown, log))
            return false;
        int error = 0;
        for (size_t byte = 0; byte < sizeof wanted; byte++)
            error += abs(wanted[byte] - shown[byte]);
        if (error < error_to_beat) {
            error_to_beat = error / 2; // a later fit has to be clearly better
            posters->position = FITS[i].position;
            posters->size = FITS[i].size;
        }
    }
    return true;
}

bool posters_draw(Arena *arena, const Program *program, double cost, Posters *posters, Log *log) {
    Renderer *renderer = renderer_new(arena, program, KERNELS_BEST, log);
    double scale = sqrt(WORK_ALLOWED / MAX(WORK_ALLOWED, cost * WIDTH * HEIGHT));

    if (!renderer || !choose_fit(renderer, posters, log) ||
        !draw(arena, renderer, false, scale, &posters->light, log))
        return false;
    posters->dark = posters->light;
    return !ir_follows_theme(program) || draw(arena, renderer, true, scale, &posters->dark, log);
}
