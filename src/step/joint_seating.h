/* Moving joints into the solver, and their forces back out. Pins, of which a net or a chain has thousands, go
 * to a wide kernel, and the other constraints to rows. */
#ifndef CAROM_STEP_JOINT_SEATING_H
#define CAROM_STEP_JOINT_SEATING_H

#include "step/sim.h"

/* Marks the awake joints' bodies as the solver's. Returns the most slots that they can need. */
INTERNAL uint32_t mark_jointed_bodies(sim *world);
/* Once the bodies have their slots. */
INTERNAL bool seat_joints(sim *world);
/* When the slice is sure to be kept. */
INTERNAL void keep_joint_forces(sim *world);

#endif
