/* The direct solver. Each pass finds the velocities that meet all the rows of a rig at once, so no mass ratio
 * and no length of chain makes a joint stretch. */
#ifndef CAROM_SOLVER_RIG_SOLVER_H
#define CAROM_SOLVER_RIG_SOLVER_H

#include "solver/solver.h"

INTERNAL void pass_over_rigs(struct solver *solver, rig_stage stage, uint32_t substep);

#endif
