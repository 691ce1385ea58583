/* A joint's rows into the solver, all but those of a point constraint. */
#ifndef CAROM_STEP_CONSTRAINTS_JOINT_ROWS_H
#define CAROM_STEP_CONSTRAINTS_JOINT_ROWS_H

#include "sim/sim.h"

/* Once the joint's bodies have their solver indices. False if out of memory. */
INTERNAL bool add_joint_rows(struct sim *sim, uint32_t id);

/* After the solver has run: a motor or a winch that is turning keeps its island awake. */
INTERNAL void keep_driven_joints_awake(struct sim *sim);

#endif
