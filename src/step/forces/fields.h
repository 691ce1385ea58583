/* Force fields. */
#ifndef CAROM_STEP_FORCES_FIELDS_H
#define CAROM_STEP_FORCES_FIELDS_H

#include "sim/sim.h"
#include "step/forces/force_sum.h"

/* For how long their pull can be taken as steady; infinity if none reaches the body in the rest of the slice.
 */
INTERNAL double fields_steady_for(const struct sim *sim, uint32_t id, const motion *state, vec acceleration,
                                  double time);
/* The mean over `seconds` from `time`, for a body that `others` act on too. */
INTERNAL vec field_acceleration(const struct sim *sim, uint32_t id, const motion *state,
                                const force_sum *others, double time, double seconds);
/* An impact cuts an interval short, when its mean pull has done a little too much or too little work, and
 * over many impacts that adds up. This corrects the velocity on the body's path at `time`, if its other
 * forces are constant. */
INTERNAL void correct_field_work(const struct sim *sim, uint32_t id, double time, vec *velocity);
/* What those of gravity would give the body at a point. */
INTERNAL vec gravity_of_fields(const struct sim *sim, uint32_t id, vec point, double time);

/* Wakes one body, or with NONE any, if it sleeps within a field's bounds and the field acts on it. */
INTERNAL void wake_in_field(struct sim *sim, const struct field *field, uint32_t only);

#endif
