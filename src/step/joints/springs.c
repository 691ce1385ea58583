/* A spring's stiffness is its row's effective mass times the square of its angular frequency. */
#include "step/joints/springs.h"

#include "sim/joint_list.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"

uint32_t spring_sharing(const struct sim *sim, const struct joint *joint) {
    uint32_t sharing = 1;
    for (int side = 0; side < 2; side++) {
        if (is_dynamic(sim, joint->body[side])) {
            sharing = max_u32(sharing, joints_on(sim, joint->body[side], MAX_SPRING_SHARING));
        }
    }
    return sharing;
}

/* The theta method. An explicit spring loses no energy and an implicit one cannot blow up, so the implicit
 * share grows with (frequency * h)^2, for all the springs that a body may have. That keeps a factor of 2 from
 * the limit of stability, and adds a damping ratio of about 1e-4 at 5 Hz. */
spring_step spring_on_row(const struct sim *sim, const struct joint *joint, double frequency,
                          double inverse_mass) {
    if (!(inverse_mass > 0)) {
        return (spring_step){0, 0};
    }
    double mass = joint->spring_mass == CAROM_AUTO ? 1 / inverse_mass : joint->spring_mass;
    double phase = frequency * sim->solver.context.seconds;
    double implicit = min_f64(squared(phase) * mass * inverse_mass * spring_sharing(sim, joint) / 8, 1);
    return (spring_step){mass * phase * frequency,
                         mass * phase * (2 * joint->spring_damping_ratio + implicit * phase)};
}

/* What a unit of one row's impulse does to the other's speed. */
static double coupling_of(const struct body *a, const struct body *b, const jacobian *x, const jacobian *y) {
    return (a->inverse_mass + b->inverse_mass) * dot(x->linear, y->linear) +
           a->inverse_inertia * x->angular_a * y->angular_a +
           b->inverse_inertia * x->angular_b * y->angular_b;
}

/* The mass is what the spring feels while the joint's rigid rows hold, so a door swings about its hinge at
 * the given frequency. Gram-Schmidt takes those rows out. The bodies are placed at the target and not where
 * they are, since a stiffness that changed as they moved would do work. */
spring_step spring_of_joint(const struct sim *sim, const struct joint *joint) {
    const struct body *a = &sim->bodies.at[joint->body[0]];
    const struct body *b = &sim->bodies.at[joint->body[1]];
    joint_geometry geometry = geometry_of_joint(sim, joint);
    double turn = joint->angle + (kind_of_joint(joint->type)->uses_axis ? 0 : joint->spring_target);
    joint_frame frame = {{geometry.local_anchor[0], rotate(rot_from_angle(turn), geometry.local_anchor[1])},
                         .span = vec_scale(geometry.local_axis, joint->spring_target),
                         .axis = geometry.local_axis,
                         .weight = {1, 1}};
    row_def defs[MAX_JOINT_ROWS];
    jacobian rows[MAX_JOINT_ROWS];
    joint_row_defs(joint, defs);
    for (uint32_t i = 0;; i++) {
        jacobian *row = &rows[i];
        *row = joint_jacobian(&frame, defs[i].axis);
        for (const jacobian *held = rows; held < row; held++) {
            double own = coupling_of(a, b, held, held);
            double share = own > 0 ? coupling_of(a, b, row, held) / own : 0;
            row->linear = vec_mul_add(row->linear, held->linear, -share);
            row->angular_a -= held->angular_a * share;
            row->angular_b -= held->angular_b * share;
        }
        if (defs[i].kind == ROW_SPRING) { /* it comes straight after the rigid rows */
            return spring_on_row(sim, joint, 2 * PI * joint->spring_frequency, coupling_of(a, b, row, row));
        }
    }
}
