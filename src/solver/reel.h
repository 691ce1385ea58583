/* A length that changes during a run of the solver, by a winch or by hand. It is the goal of a joint's first
 * row, which moves with it, so the change is a velocity and not an error to be mended. */
#ifndef CAROM_SOLVER_REEL_H
#define CAROM_SOLVER_REEL_H

#include "base/tuning.h"
#include "kernels/kernels.h"

/* All zero for a joint with no such length. */
typedef struct reel {
    double speed;       /* of the length */
    double kept_speed;  /* how much of that the bodies keep as velocity */
    double max_impulse; /* in a sub-step; past it a winch slips */
} reel;

/* What it adds to the row's target speed. */
static inline double reel_speed(const reel *winding, solver_pass pass) {
    return pass == PASS_SOLVE ? winding->speed : winding->kept_speed;
}

/* The length after a sub-step in which the row gave `impulse` and its value became `value`. */
static inline double reel_advance(const reel *winding, double length, double value, double impulse,
                                  double seconds) {
    length += winding->speed * seconds;
    bool slips = fabs(impulse) >= winding->max_impulse * ACTIVE_SET_MARGIN;
    return slips && (value - length) * impulse < 0 ? value : length;
}

#endif
