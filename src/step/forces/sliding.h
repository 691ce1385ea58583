/* Ground friction on a path. In the solver it is a constraint: see solver/ground_friction.h. */
#ifndef CAROM_STEP_FORCES_SLIDING_H
#define CAROM_STEP_FORCES_SLIDING_H

#include "sim/sim.h"
#include "step/forces/force_sum.h"

/* Adds it to the sum of all other forces, which hold for `seconds`. Returns for how long it is itself steady;
 * with `whole`, what it adds is the mean over `seconds` all the same. A velocity or spin that is only
 * rounding is set to zero. */
INTERNAL double apply_ground_friction(const struct sim *sim, body_controller *controller, motion *state,
                                      double seconds, bool whole, force_sum *sum);

#endif
