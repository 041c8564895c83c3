// A shader built in memory, for the server to hand out.
#pragma once

#include "compile/shader.h"
#include "output/output.h"
#include "serve/reply.h"

typedef enum {
    PREVIEW_DRAFT, // ready at once: no tuning and no posters
    PREVIEW_TUNED,
    PREVIEW_CARD, // for the catalogue: posters and no tuning
    PREVIEW_KINDS
} PreviewKind;

typedef struct {
    ScrimShader *shader; // holds the rest
    const char *name;    // of the element and its files
    Output output;
    const PageGraph *plan;
} Preview;

// Takes over the shader, which may be nullptr after an error. nullptr after an error.
Preview *preview_new(ScrimShader *shader, PreviewKind kind, const char *name, Log *log);
void preview_free(Preview *preview);
