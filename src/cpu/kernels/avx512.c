// The kernels for AVX-512, which part.cmake turns on for this file.
#ifdef __x86_64__
#define KERNEL_SET AVX512_KERNELS
#include "cpu/kernels/kernels.h"
#endif
