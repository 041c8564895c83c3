// Runs a job in a child process, so that it cannot crash, hang or exhaust its caller.
#pragma once

#include "base/arena.h"

typedef enum {
    OUTCOME_CRASHED,
    OUTCOME_DONE,
    OUTCOME_REFUSED,   // the job found fault with its input
    OUTCOME_EXHAUSTED, // it ran out of time or memory
    OUTCOME_NOT_STARTED,
} Outcome;

typedef struct {
    Outcome outcome;
    const char *bytes; // aligned, and followed by a zero
    size_t size;
} Reply;

// The job need free nothing, and must take no lock that another thread might hold.
Reply isolate(Arena *arena, Reply (*job)(const char *input), const char *input, int cpu_seconds);
