// What a stylesheet shows of an effect: gradients fitted to its first frame, and posters of it.
#pragma once

#include "page/effect.h"
#include "page/gradients.h"

// An effect with state is shown well under way; web/runtime/parts/replay.js does the same.
constexpr int DEVELOPED_SECONDS = 3;

typedef struct {
    GBytes *poster;           // WebP
    float darkest, brightest; // bounds on its channels
    Gradients gradients;
} Still;

typedef struct {
    Still light, dark;           // with the same poster, if the effect has one theme
    const char *position, *size; // in CSS: how to fit a poster to an element of another shape
} Stills;

bool stills_draw(const Effect *effect, Stills *stills, Log *log);
