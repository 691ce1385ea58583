/* The momentum step of Nesterov's method, for solver/converge.h: each value goes on by a share of its change
 * since the last such step. */
#include "kernels/lanes.h"

static void extrapolate_runs(float *values, size_t stride, uint32_t runs, float *previous, float share) {
    wide scale = wide_splat(share);
    for (uint32_t run = 0; run < runs; run++, values += stride, previous += LANES) {
        EACH_WIDE (lane) {
            wide value = wide_load(values + lane);
            wide_store(values + lane, add_product(value, scale, wide_sub(value, wide_load(previous + lane))));
            wide_store(previous + lane, value);
        }
    }
}
