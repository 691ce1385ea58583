/* The forces that the solver cannot take from a path as they are: ground friction, and liquids. */
#ifndef CAROM_STEP_CONSTRAINTS_FORCES_H
#define CAROM_STEP_CONSTRAINTS_FORCES_H

#include "sim/sim.h"

/* After gather_bodies. False if out of memory. */
INTERNAL bool prepare_forces(struct sim *sim);

#endif
