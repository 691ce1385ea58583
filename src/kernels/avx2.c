/* The kernels in AVX2; only this file is compiled for it. */
#define WIDE_AVX2
#define KERNELS carom_kernels_avx2
#include "kernels/table.h"
