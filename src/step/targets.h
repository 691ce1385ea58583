/* Kinematic bodies that are driven to a pose, their target, and stop there. */
#ifndef CAROM_STEP_TARGETS_H
#define CAROM_STEP_TARGETS_H

#include "sim/sim.h"

/* With the velocity and spin that reach a pose in 1 / `rate` seconds. */
static inline motion motion_toward(const motion *from, vec position, double angle, double rate) {
    return (motion){from->center, vec_scale(vec_sub(position, from->center), rate), from->angle,
                    (angle - from->angle) * rate};
}

/* Gives every move this many steps from now. */
INTERNAL void spread_moves(struct sim *sim, uint32_t steps);
/* As a step begins. */
INTERNAL void aim_at_targets(struct sim *sim);
/* As it ends. */
INTERNAL void arrive_at_targets(struct sim *sim);

#endif
