// GPUs treat the tiniest floats as zero, and some processors are a hundred times slower on them.
// flush_denormals makes this thread do likewise, and returns the mode to restore.
#pragma once

#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>

static inline unsigned flush_denormals() {
    constexpr int FLUSH_RESULTS = 0x8000;
    constexpr int FLUSH_OPERANDS = 0x40;
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | FLUSH_RESULTS | FLUSH_OPERANDS);
    return mode;
}

static inline void restore_denormals(unsigned mode) {
    _mm_setcsr(mode);
}
#elif defined(__aarch64__)
static inline unsigned flush_denormals() {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode | 1 << 24));
    return mode;
}

static inline void restore_denormals(unsigned mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode));
}
#else
// WebAssembly has no such mode.
static inline unsigned flush_denormals() {
    return 0;
}

static inline void restore_denormals(unsigned) {}
#endif
