/* A body that swings about a single rod, taut rope or hinge keeps exact impacts. Its path is a parabola that
 * stands for an arc, and these allow for the difference. */
#ifndef CAROM_STEP_TOI_PENDULUM_H
#define CAROM_STEP_TOI_PENDULUM_H

#include "sim/sim.h"

/* Any body's true motion, with a pendulum's speed as it is on its arc. */
INTERNAL motion motion_on_arc(const struct sim *sim, uint32_t id, double time);

/* For a jointed body whose motion has just changed from `was` to `state`, and whose path starts from there.
 * If it is a pendulum, this gives the path the mean acceleration of its new arc. */
INTERNAL void aim_for_arc(struct sim *sim, uint32_t id, const motion *was, const motion *state, double time);

#endif
