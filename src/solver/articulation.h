/* A fast path for the commonest rigs. An articulation is a tree of hinges and welds that cannot break, whose
 * rows are all against immovable bodies. Its pivots are kept exactly, and each Newton step is found by
 * Featherstone's articulated-body algorithm, for an eighth of the cost of a sparse factorisation. */
#ifndef CAROM_SOLVER_ARTICULATION_H
#define CAROM_SOLVER_ARTICULATION_H

#include "kernels/kernels.h"
#include "solver/rig.h"

/* Turns the pivots' levers with their links. */
INTERNAL void place_pivots(const rig_set *set, const rig *group);

/* These set their targets for a pass, as aim_rig does those of rows. */
INTERNAL void aim_pivots_to_solve(const rig_set *set, rig *group, const solver_context *context);
INTERNAL void aim_pivots_to_relax(const rig_set *set, const rig *group, const solver_context *context);

/* Sets each pivot's `error` and its drive's `spin` from the links' velocities. */
INTERNAL void measure_pivots(const rig_set *set, const rig *group);

/* Leaves a Newton step in each link's `unknown`, and in the `step` of its pivot and its drive. */
INTERNAL void find_articulation_step(const rig_set *set, const rig *group);

#endif
