/* The rows of joints that are not point constraints: lengths, angles, limits, motors and springs. */
#ifndef CAROM_SOLVER_JOINT_ROWS_H
#define CAROM_SOLVER_JOINT_ROWS_H

#include "solver/solver.h"

/* The change of a row's speed for a unit of its impulse. */
static inline double row_inverse_mass(const solver_joint *joint, const jacobian *row) {
    return joint->inverse_mass[0] * dot(row->linear_a, row->linear_a) +
           joint->inverse_mass[1] * dot(row->linear, row->linear) +
           joint->inverse_inertia[0] * squared(row->angular_a) +
           joint->inverse_inertia[1] * squared(row->angular_b);
}

INTERNAL double row_speed(const struct solver *solver, const joint_row *row);

INTERNAL void run_joint_rows(struct solver *solver, solver_pass pass);

#endif
