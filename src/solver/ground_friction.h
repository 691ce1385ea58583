/* Ground friction, as a constraint between each body and the table that it lies on. */
#ifndef CAROM_SOLVER_GROUND_FRICTION_H
#define CAROM_SOLVER_GROUND_FRICTION_H

#include "solver/solver.h"

INTERNAL void pass_over_sliding_bodies(struct solver *solver);

#endif
