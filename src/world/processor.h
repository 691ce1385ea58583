/* Which kernels this processor can run. */
#ifndef CAROM_WORLD_PROCESSOR_H
#define CAROM_WORLD_PROCESSOR_H

#include "kernels/kernels.h"

/* `simd` is one of the CAROM_SIMD_ constants. */
INTERNAL const kernels *choose_kernels(int32_t simd);

#endif
