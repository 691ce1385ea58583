/* The direct solver. Each pass finds the velocities that meet all the rows of a rig at once, so no mass ratio
 * and no length of chain makes a joint stretch. */
#ifndef CAROM_SOLVER_RIG_SOLVER_H
#define CAROM_SOLVER_RIG_SOLVER_H

#include "solver/solver.h"

/* A rig that shares bodies with other constraints takes each pass after theirs, so that it has the last word.
 * In the first sub-step they have no warm start from it to go by, so there it is solved before them too. Any
 * other rig takes all of its sub-steps once theirs are over. */
typedef enum rig_stage { RIGS_PREPARE, RIGS_WARM_START, RIGS_SOLVE, RIGS_RELAX, RIGS_RUN_UNSHARED } rig_stage;

INTERNAL void pass_over_rigs(struct solver *solver, rig_stage stage, uint32_t substep);

#endif
