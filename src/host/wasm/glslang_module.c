// glslang.wasm: a module of its own, so that npm/compiler/glslang.js can start one for each job.
// A crash is then a trap that ends only that instance.
#include "host/glslang.h"

#define IMPORTED(name) __attribute__((import_module("host"), import_name(name)))

IMPORTED("secondsUsed") double seconds_used();
[[noreturn]] IMPORTED("finish") void finish(GlslangOutcome outcome, const char *bytes, size_t size);

constexpr unsigned CALLS_BETWEEN_CHECKS = 1 << 12;

static int seconds_allowed;

[[noreturn]] static void give_up() {
    finish(OUTCOME_EXHAUSTED, nullptr, 0);
}

// glslang is compiled so that each of its functions calls this. Nothing else could stop it.
void __cyg_profile_func_enter_bare() {
    static unsigned calls;
    if (++calls % CALLS_BETWEEN_CHECKS == 0 && seconds_allowed && seconds_used() > seconds_allowed)
        give_up();
}

int __real_emscripten_resize_heap(size_t size);

int __wrap_emscripten_resize_heap(size_t size) {
    if (size >> 20 > GLSLANG_MEGABYTES || !__real_emscripten_resize_heap(size))
        give_up();
    return true;
}

void run(GlslangJob job, const char *text) {
    seconds_allowed = GLSLANG_CPU_SECONDS[job];
    GlslangReply reply = glslang_run(job, text);
    finish(reply.outcome, reply.bytes, reply.size);
}
