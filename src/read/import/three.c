#include "read/import/three.h"

#include "read/pattern.h"

static const struct {
    const char *pattern, *file;
} CHUNKS[] = {
    {"^common$", "common"},
    {"^(colorspace|encodings)_fragment$", "colorspace"},
    {"^(colorspace|encodings)_pars_fragment$|^premultiplied_alpha_fragment$", "idle"},
    {"^(tonemapping|dithering|fog|logdepthbuf|clipping_planes)(_pars)?_fragment$", "idle"},
};

const char *three_chunk(Arena *arena, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(CHUNKS); i++) {
        if (text_has(name, CHUNKS[i].pattern))
            return arena_format(arena, "scrim:src/read/import/three_%s.glsl", CHUNKS[i].file);
    }
    return nullptr;
}
