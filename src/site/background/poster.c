#include "site/background/poster.h"

#include "cpu/renderer.h"
#include "site/background/page_program.h"

enum { POSTER_WIDTH = 1440, POSTER_HEIGHT = 900 };

static const float COMPRESSION_ERROR = 0.04f;

static bool has_dark_theme(const Program *program) {
    EACH (node, program->uniforms) {
        const Uniform *uniform = (*node)->uniform;
        for (int lane = 0; lane < (*node)->type->count; lane++)
            if (uniform->light[lane] != uniform->dark[lane])
                return true;
    }
    return page_uses(program, INPUT_DARK);
}

static void measure(Poster *poster, Image premultiplied) {
    size_t pixels = (size_t)premultiplied.width * premultiplied.height;
    uint64_t sums[4] = {0};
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

static bool draw(Arena *arena, Renderer *renderer, bool is_dark, Poster *poster, Log *log) {
    Scene scene = {.width = POSTER_WIDTH, .height = POSTER_HEIGHT, .is_dark = is_dark};
    Image image = image_new(arena, scene.width, scene.height);
    Lattice lattice = lattice_over(&scene, image.width, image.height);
    if (!renderer_draw(renderer, &scene, lattice, image.rgba, log))
        return false;
    measure(poster, image);
    image_unpremultiply(image);
    poster->file = image_encode(arena, image, ".webp[Q=85,effort=2]", log);
    return poster->file;
}

bool posters_draw(Arena *arena, const Program *program, Poster *light, Poster *dark, Log *log) {
    Renderer *renderer = renderer_new(arena, program, KERNELS_BEST, log);
    if (!renderer || !draw(arena, renderer, false, light, log))
        return false;
    *dark = *light;
    return !has_dark_theme(program) || draw(arena, renderer, true, dark, log);
}
