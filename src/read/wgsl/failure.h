// Reading stops at the first error. Everything lives in an arena, so it can simply jump out.
#pragma once

#include <setjmp.h>

#include "base/log.h"

typedef struct {
    jmp_buf exit;
    Log *log;
    int depth;
} Failure;

G_NORETURN void wgsl_fail(Failure *failure, Location where, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Jumps out after an error that is already in the log.
G_NORETURN void wgsl_give_up(Failure *failure);

// Every recursion passes through this pair, which keeps the stack within LIMIT_NESTING levels.
void wgsl_descend(Failure *failure, Location where);
void wgsl_ascend(Failure *failure);

// For a parser or a reader.
#define FAIL(stage, ...) wgsl_fail((stage)->failure, __VA_ARGS__)
