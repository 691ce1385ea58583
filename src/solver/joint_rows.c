/* Sequential impulses, one row at a time, with the Jacobian worked out again in each sub-step. */
#include "solver/joint_rows.h"

#include "math/wide_scalar.h"

/* After the width that it is compiled for. */
#include "kernels/joint_softness.h"

static void apply_row_impulse(const struct solver *solver, f32x4 *vectors, const joint_row *row,
                              const jacobian *along, double impulse) {
    const solver_joint *joint = &solver->joints.at[row->joint];
    for (int side = 0; side < 2; side++) {
        double signed_impulse = side ? impulse : -impulse;
        f32x4 *velocity = &vectors[joint->body[side]];
        vec linear = side ? along->linear : along->linear_a;
        velocity->x += (float)(signed_impulse * joint->inverse_mass[side] * linear.x);
        velocity->y += (float)(signed_impulse * joint->inverse_mass[side] * linear.y);
        velocity->z += (float)(signed_impulse * joint->inverse_inertia[side] *
                               (side ? along->angular_b : along->angular_a));
    }
}

double row_speed(const struct solver *solver, const joint_row *row) {
    const jacobian *along = &row->jacobian;
    f32x4 a = solver->velocity.at[solver->joints.at[row->joint].body[0]];
    f32x4 b = solver->velocity.at[solver->joints.at[row->joint].body[1]];
    return dot(along->linear, (vec){b.x, b.y}) - dot(along->linear_a, (vec){a.x, a.y}) +
           b.z * along->angular_b - a.z * along->angular_a;
}

static joint_frame moved_frame(const struct solver *solver, const joint_row *row) {
    const solver_joint *joint = &solver->joints.at[row->joint];
    body_placement at[2];
    for (int side = 0; side < 2; side++) {
        const body_placement *initial = &joint->initial[side];
        f32x4 moved = solver->displacement.at[joint->body[side]];
        double angle = initial->angle + moved.z;
        at[side] = (body_placement){vec_add(initial->center, (vec){moved.x, moved.y}), angle,
                                    angle == initial->angle ? initial->rotation : rot_from_angle(angle)};
    }
    return place_joint(&joint->geometry, &at[0], &at[1]);
}

static softness row_softness(const struct solver *solver, const joint_row *row, double error) {
    f32x4 a = solver->velocity.at[solver->joints.at[row->joint].body[0]];
    f32x4 b = solver->velocity.at[solver->joints.at[row->joint].body[1]];
    float max =
        row->axis == AXIS_ANGLE ? MAX_BIAS_SPIN : max_bias_speed(&solver->context, b.x - a.x, b.y - a.y);
    wide_softness eased = joint_softness(&solver->context, (float)fabs(error), max);
    return (softness){eased.bias_rate, eased.mass_scale};
}

static double wanted_impulse(const struct solver *solver, const joint_row *row, solver_pass pass) {
    double inverse_mass = row_inverse_mass(&solver->joints.at[row->joint], &row->jacobian);
    double speed = row_speed(solver, row);
    double error = row->jacobian.value - row->target;
    if (!(inverse_mass > 0)) {
        return 0;
    }
    if (row->kind == ROW_SPRING || row->kind == ROW_GRAB) {
        double unpushed = (row->unbalanced ? row->initial_speed : speed) - inverse_mass * row->impulse;
        double impulse =
            -(row->stiffness * error + row->damping * unpushed) / (1 + row->damping * inverse_mass);
        return pass == PASS_SOLVE ? impulse : row->impulse;
    }
    if (row->kind == ROW_MOTOR) {
        return row->impulse - (speed - row->target) / inverse_mass;
    }
    speed -= row->reels ? reel_speed(&solver->joints.at[row->joint].reel, pass) : 0;
    /* Short of a limit, the bodies may close just so far as to reach it. */
    bool slack = row->kind == ROW_LOWER_LIMIT ? error > 0 : row->kind == ROW_UPPER_LIMIT && error < 0;
    bool soft = pass == PASS_SOLVE && !slack;
    softness give = soft ? row_softness(solver, row, error) : (softness){slack ? solver->context.rate : 0, 1};
    return (row->impulse - (speed + error * give.bias_rate) / inverse_mass) * give.mass_scale;
}

static void set_row_impulse(struct solver *solver, joint_row *row, double impulse) {
    apply_row_impulse(solver, solver->velocity.at, row, &row->jacobian, impulse - row->impulse);
    row->impulse = impulse;
}

/* A grab's x and y rows share their limit, so that its greatest force is the same in every direction. */
static void limit_grab(struct solver *solver, joint_row *x, joint_row *y) {
    double whole = vec_length((vec){x->impulse, y->impulse});
    if (whole > y->limit) {
        set_row_impulse(solver, x, x->impulse * y->limit / whole);
        set_row_impulse(solver, y, y->impulse * y->limit / whole);
    }
}

static void solve_row(struct solver *solver, joint_row *row, solver_pass pass) {
    double limit = row->kind == ROW_GRAB ? HUGE_VAL : row->limit;
    set_row_impulse(solver, row,
                    clamp_f64(wanted_impulse(solver, row, pass), row->kind == ROW_LOWER_LIMIT ? 0 : -limit,
                              row->kind == ROW_UPPER_LIMIT ? 0 : limit));
    if (row->kind == ROW_GRAB && row->axis == AXIS_Y) {
        limit_grab(solver, row - 1, row);
    }
}

/* The next warm start must send the accumulated impulse along the new Jacobian. */
static void update_row_jacobian(struct solver *solver, joint_row *row, const joint_frame *frame,
                                bool applied) {
    jacobian was = row->jacobian;
    row->jacobian = joint_jacobian(frame, row->axis);
    jacobian change = {vec_sub(was.linear, row->jacobian.linear), was.angular_a - row->jacobian.angular_a,
                       was.angular_b - row->jacobian.angular_b, 0,
                       vec_sub(was.linear_a, row->jacobian.linear_a)};
    apply_row_impulse(solver, solver->free_velocity.at, row, &change, applied ? row->impulse : 0);
}

void run_joint_rows(struct solver *solver, solver_pass pass) {
    joint_frame frame = {.angle = 0};
    uint32_t framed = NONE;
    EACH (joint_row, row, solver->rows) {
        if (pass == PASS_PREPARE || pass == PASS_RELAX) {
            frame = row->joint == framed ? frame : moved_frame(solver, row);
            framed = row->joint;
            update_row_jacobian(solver, row, &frame, pass == PASS_RELAX);
        }
        if (pass == PASS_RELAX && row->reels) {
            row->target = reel_advance(&solver->joints.at[row->joint].reel, row->target, row->jacobian.value,
                                       row->impulse, solver->context.seconds);
        }
        if (pass == PASS_PREPARE) { /* the warm start is as for contacts */
            apply_row_impulse(solver, solver->free_velocity.at, row, &row->jacobian, -row->impulse);
            row->initial_speed = row_speed(solver, row);
        } else {
            solve_row(solver, row, pass);
            row->unbalanced = false;
        }
    }
}
