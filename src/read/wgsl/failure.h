// Reading stops at the first error. Everything lives in an arena, so it can simply jump out.
#pragma once

#include <setjmp.h>

#include "base/log.h"

typedef struct {
    jmp_buf exit;
    Log *log;
    int depth;
} Bailout;

G_NORETURN void wgsl_fail(Bailout *failure, Location where, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Jumps out after an error that is already in the log.
G_NORETURN void wgsl_give_up(Bailout *failure);

// Every recursion passes through this pair, which keeps the stack within LIMIT_NESTING levels.
void wgsl_descend(Bailout *failure, Location where);
void wgsl_ascend(Bailout *failure);

// For a parser or a reader.
#define FAIL(stage, ...) wgsl_fail((stage)->failure, __VA_ARGS__)
