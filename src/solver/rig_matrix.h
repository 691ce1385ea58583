/* A rig's linear system, M + J^T K J: the bodies' masses, and the stiffness K of each row that holds. It has
 * a 3 x 3 block for each body, and is positive definite however the joints repeat or contradict one another.
 */
#ifndef CAROM_SOLVER_RIG_MATRIX_H
#define CAROM_SOLVER_RIG_MATRIX_H

#include "solver/rig.h"

/* Adds scale * term * term^T, to the lower triangle alone. */
ALWAYS_INLINE void add_square(mat3 *sum, vec3 term, double scale) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j <= i; j++) {
            sum->at[i][j] += term.at[i] * scale * term.at[j];
        }
    }
}

/* To the link's mass alone. Only the lower triangle is ever read. */
ALWAYS_INLINE void reset_diagonal(rig_link *link) {
    double(*m)[3] = link->diagonal.at;
    m[0][0] = m[1][1] = link->mass;
    m[1][0] = m[2][0] = m[2][1] = 0;
    m[2][2] = link->inertia + link->added_inertia;
}

/* Assembles the matrix, and factors it in place. */
INTERNAL void factor_rig(const rig_set *set, const rig *group);

/* Turns each dynamic body's `unknown` from an impulse into the change of velocity that it makes. */
INTERNAL void substitute_rig(const rig_set *set, const rig *group);

/* Both of those, for an assembled diagonal with no blocks below it. */
INTERNAL void solve_lone_link(rig_link *link);

#endif
