/* The kernels in plain C. */
#define WIDE_SCALAR
#define KERNELS carom_kernels_scalar
#include "kernels/table.h"
