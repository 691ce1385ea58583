/* Joints in the solver. Pins, of which a net or a chain has thousands, go to a wide kernel. The other
 * constraints are solved one at a time. */
#ifndef CAROM_STEP_JOINT_SOLVER_H
#define CAROM_STEP_JOINT_SOLVER_H

#include "step/sim.h"

/* Marks the awake joints' bodies as the solver's. Returns the most slots that they can need. */
INTERNAL uint32_t mark_jointed_bodies(sim *world);
/* Once the bodies have their slots. */
INTERNAL bool seat_joints(sim *world);
/* The constraints that are not pins. */
INTERNAL void run_joint_rows(sim *world, solver_pass pass);
/* When the slice is sure to be kept. */
INTERNAL void keep_joint_forces(sim *world);

#endif
