// The kernels for AVX2, which part.cmake turns on for this file.
#ifdef __x86_64__
#define KERNEL_SET AVX2_KERNELS
#include "cpu/kernels/kernels.h"
#endif
