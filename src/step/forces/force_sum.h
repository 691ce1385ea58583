/* The forces on a body, as the coefficients of its trajectory. */
#ifndef CAROM_STEP_FORCES_FORCE_SUM_H
#define CAROM_STEP_FORCES_FORCE_SUM_H

#include "base/tuning.h"
#include "geometry/trajectory.h"

typedef struct force_sum {
    vec acceleration;
    double drag;
    double angular_acceleration, angular_drag;
    double until; /* the time in the slice at which it must be worked out again */
} force_sum;

/* For how long a force can be taken as steady, if it changes at `rate` radians a second. */
static inline double steady_interval(double rate, double max_intervals) {
    return rate > 0 ? max_f64(FORCE_PHASE / rate, 1 / max_intervals) : HUGE_VAL;
}

static inline vec velocity_after(const force_sum *sum, vec velocity, double seconds) {
    drag_factors factors = drag_factors_for(sum->drag, seconds);
    return vec_mul_add(vec_scale(velocity, factors.decay), sum->acceleration, factors.once);
}

#endif
