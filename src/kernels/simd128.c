/* The kernels in SSE2, NEON or WebAssembly SIMD. */
#define WIDE_128
#define KERNELS carom_kernels_128
#include "kernels/table.h"
