/* An articulation's hinges and welds into its pivots, and their forces out again. */
#ifndef CAROM_STEP_CONSTRAINTS_PIVOTS_H
#define CAROM_STEP_CONSTRAINTS_PIVOTS_H

#include "sim/sim.h"

/* Once its links are filled in. `stiffness` is that of a rigid angle. */
INTERNAL void prepare_pivots(const struct sim *sim, const rig *group, double stiffness);

/* As keep_driven_rigs_awake and store_rig_forces do for joints that have rows. */
INTERNAL void keep_driven_pivots_awake(struct sim *sim, const rig *group);
INTERNAL void store_pivot_forces(struct sim *sim, const rig *group);

#endif
