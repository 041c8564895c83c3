// The kernels for any processor: SSE2 or NEON.
#define KERNEL_SET BASELINE_KERNELS
#include "cpu/kernels/kernels.h"
