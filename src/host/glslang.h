// glslang itself. It has no limits of its own, keeps global state, and overflows its stack on deep
// input, so each host runs it where it can be thrown away: nothing is ever freed.
#pragma once

#include <stddef.h>

typedef enum {
    GLSLANG_EXPAND,  // the text with its macros expanded, line for line
    GLSLANG_COMPILE, // unoptimised SPIR-V with names and lines, from a fragment shader in GLSL 4
} GlslangJob;

typedef enum {
    OUTCOME_CRASHED,
    OUTCOME_DONE,
    OUTCOME_REFUSED,   // the bytes are glslang's own log
    OUTCOME_EXHAUSTED, // it ran out of time or memory
    OUTCOME_NOT_STARTED,
} GlslangOutcome;

typedef struct {
    GlslangOutcome outcome;
    const char *bytes;
    size_t size;
} GlslangReply;

constexpr int GLSLANG_MEGABYTES = 700;
static const int GLSLANG_CPU_SECONDS[] = {[GLSLANG_EXPAND] = 2, [GLSLANG_COMPILE] = 5};

// For the hosts. Everything else calls host_glslang.
GlslangReply glslang_run(GlslangJob job, const char *text);
