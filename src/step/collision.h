/* One impact between two parts, at its own time. */
#ifndef CAROM_STEP_COLLISION_H
#define CAROM_STEP_COLLISION_H

#include "step/sim.h"

/* Applies the impulses, and starts the bodies on new paths. */
INTERNAL void resolve_impact(sim *world, uint64_t key, double time);

#endif
