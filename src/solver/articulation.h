/* A fast path for the commonest rigs. An articulation is a tree of hinges and welds that cannot break, with
 * no contact between two of its links. Its pivots are kept exactly, and each Newton step is found by
 * Featherstone's articulated-body algorithm, for an eighth of the cost of a sparse factorisation. */
#ifndef CAROM_SOLVER_ARTICULATION_H
#define CAROM_SOLVER_ARTICULATION_H

#include "kernels/kernels.h"
#include "solver/rig.h"

/* Turns the pivots' levers with their links. */
INTERNAL void place_pivots(const rig_set *set, const rig *group);

/* Sets their targets, as aim_rig does those of rows. */
INTERNAL void aim_pivots(const rig_set *set, const rig *group, const solver_context *context,
                         solver_pass pass);

/* Does what factor_rig and substitute_rig do, and finds each pivot's `step`. */
INTERNAL void solve_articulation(const rig_set *set, const rig *group);

#endif
