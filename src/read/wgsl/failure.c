// Stopping at an error.
#include "read/wgsl/failure.h"

#include "base/limits.h"

void wgsl_fail(Bailout *failure, Location where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    log_error(failure->log, where, "%s", text);
    g_free(text);
    wgsl_give_up(failure);
}

void wgsl_give_up(Bailout *failure) {
    longjmp(failure->exit, 1);
}

void wgsl_descend(Bailout *failure, Location where) {
    if (++failure->depth > LIMIT_NESTING)
        wgsl_fail(failure, where, "nesting is deeper than the limit of %d levels", LIMIT_NESTING);
}

void wgsl_ascend(Bailout *failure) {
    failure->depth--;
}
