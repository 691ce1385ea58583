/* A rig's linear system, M + J^T K J: the bodies' masses, and the stiffness K of each row that holds. It has
 * a 3 x 3 block for each body, and is positive definite however the joints repeat or contradict one another.
 */
#ifndef CAROM_SOLVER_RIG_MATRIX_H
#define CAROM_SOLVER_RIG_MATRIX_H

#include "solver/rig.h"

/* Assembles the matrix, and factors it in place. */
INTERNAL void factor_rig(const rig_set *set, const rig *group);

/* Turns each dynamic body's `unknown` from an impulse into the change of velocity that it makes. */
INTERNAL void substitute_rig(const rig_set *set, const rig *group);

#endif
