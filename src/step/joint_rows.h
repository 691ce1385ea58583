/* The constraints of joints that are not pins. They are solved one at a time, in doubles. */
#ifndef CAROM_STEP_JOINT_ROWS_H
#define CAROM_STEP_JOINT_ROWS_H

#include "step/sim.h"

/* Once the joint's bodies have their slots. False if out of memory. */
INTERNAL bool add_joint_rows(sim *world, uint32_t id);
INTERNAL void run_joint_rows(sim *world, solver_pass pass);

#endif
