/* The pull of fields on a body. */
#ifndef CAROM_STEP_MAGNETS_H
#define CAROM_STEP_MAGNETS_H

#include "step/forces.h"

/* In the rest of the slice. */
INTERNAL bool may_reach_field(const sim *world, uint32_t id, const motion *now, vec acceleration,
                              double time);
/* The mean over `seconds` from `time`, for a body that `others` act on too. */
INTERNAL vec field_acceleration(const sim *world, uint32_t id, const motion *now, const push *others,
                                double time, double seconds);

/* Wakes one body, or with NONE any, if it sleeps within a field's reach. */
INTERNAL void wake_in_field(sim *world, const field *magnet, uint32_t only);

#endif
