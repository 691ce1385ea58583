/* Turns a joint's stiffness, damping and greatest forces into impulses over a sub-step. */
#include "step/constraints/joint_rows.h"

#include "sim/joint_list.h"
#include "solver/joint_rows.h"
#include "step/constraints/bodies.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"
#include "step/joints/reels.h"
#include "step/joints/springs.h"

static void prepare_grab_row(const struct sim *sim, const struct joint *joint, const joint_frame *frame,
                             double inverse_mass, joint_row *row) {
    double seconds = sim->solver.context.seconds;
    if (row->axis == AXIS_ANGLE) {
        row->damping = inverse_mass > 0 ? GRAB_SPIN_DRAG * seconds / inverse_mass : 0;
        return;
    }
    double frequency = joint->spring_frequency > 0 ? 2 * PI * joint->spring_frequency : GRAB_FREQUENCY;
    double max = GRAB_ACCELERATION * sim->tolerance.max_push_speed;
    bool automatic = joint->max_force == CAROM_AUTO;
    /* Far from the pointer, spring and damper weaken together, so that it still settles. */
    double share = automatic ? max / max_f64(max, squared(frequency) * vec_length(frame->span)) : 1;
    spring_step spring = spring_on_row(sim, joint, frequency, inverse_mass);
    row->stiffness = share * spring.stiffness;
    row->damping = share * spring.damping;
    const solver_joint *pair = &sim->solver.joints.at[row->joint];
    double mass = joint->spring_mass == CAROM_AUTO ? 1 / (pair->inverse_mass[0] + pair->inverse_mass[1])
                                                   : joint->spring_mass;
    row->limit = (automatic ? 2 * max * mass : joint->max_force) * seconds;
}

/* Returns whether the row is a spring soft enough to be taken explicitly, which loses no energy. A
 * stiffer one is implicit, which cannot blow up. */
static bool prepare_row(const struct sim *sim, const struct joint *joint, const joint_frame *frame,
                        joint_row *row) {
    double seconds = sim->solver.context.seconds;
    double inverse_mass = row_inverse_mass(&sim->solver.joints.at[row->joint], &row->jacobian);
    bool driven = row->kind == ROW_MOTOR || (row->reels && is_winch(joint));
    row->limit = driven ? joint->motor_force * seconds : HUGE_VAL;
    if (row->kind == ROW_GRAB) {
        prepare_grab_row(sim, joint, frame, inverse_mass, row);
    }
    if (row->kind != ROW_SPRING) {
        return false;
    }
    if (joint->type != CAROM_SPRING) {
        spring_step spring = spring_of_joint(sim, joint);
        row->stiffness = spring.stiffness;
        row->damping = spring.damping;
        return false;
    }
    uint32_t sharing = spring_sharing(sim, joint);
    row->stiffness = joint->stiffness * seconds;
    bool soft = row->stiffness * seconds * inverse_mass * sharing <= 1 && sharing < MAX_SPRING_SHARING;
    row->damping = joint->damping * seconds + (soft ? 0 : row->stiffness * seconds);
    return soft;
}

static solver_joint make_solver_joint(struct sim *sim, uint32_t id) {
    const struct joint *joint = &sim->joints.at[id];
    solver_joint made = {
        .id = id, .geometry = geometry_of_joint(sim, joint), .reel = reel_of_joint(sim, joint)};
    for (int side = 0; side < 2; side++) {
        const struct body *body = &sim->bodies.at[joint->body[side]];
        made.body[side] = solver_index_for(sim, joint->body[side]);
        made.inverse_mass[side] = body->inverse_mass;
        made.inverse_inertia[side] = body->inverse_inertia;
        made.initial[side] = placement_in(body, &body->motion);
    }
    return made;
}

bool add_joint_rows(struct sim *sim, uint32_t id) {
    const struct joint *joint = &sim->joints.at[id];
    struct solver *solver = &sim->solver;
    row_def defs[MAX_JOINT_ROWS];
    uint32_t count = joint_row_defs(joint, defs);
    uint32_t first = kind_of_joint(joint->type)->has_point ? 2 : 0;
    if (first == count) {
        return true;
    }
    if (!array_make_room(&sim->heap, &solver->rows, count) ||
        !array_push(&sim->heap, &solver->joints, make_solver_joint(sim, id))) {
        return false;
    }
    joint_frame frame = current_joint_frame(sim, joint);
    bool on_rig =
        (sim->scratch.at[joint->body[0]].flags | sim->scratch.at[joint->body[1]].flags) & SLICE_DIRECT;
    for (const row_def *def = defs + first; def < defs + count; def++) {
        joint_row row = {solver->joints.count - 1,
                         def->axis,
                         def->kind,
                         def->force,
                         def == defs && solver->joints.at[solver->joints.count - 1].reel.max_impulse > 0,
                         .unbalanced = on_rig,
                         .target = def->target,
                         .impulse = joint->forces[def->force] * (double)solver->context.seconds,
                         .jacobian = joint_jacobian(&frame, def->axis)};
        bool soft_spring = prepare_row(sim, joint, &frame, &row);
        for (int side = 0; side < 2 && !soft_spring; side++) {
            sim->scratch.at[joint->body[side]].flags |= SLICE_HARD_CONSTRAINED;
        }
        array_append(&solver->rows, row);
    }
    return true;
}

void keep_driven_joints_awake(struct sim *sim) {
    const struct solver *solver = &sim->solver;
    EACH (const joint_row, row, solver->rows) {
        const struct joint *joint = &sim->joints.at[solver->joints.at[row->joint].id];
        bool turning = row->kind == ROW_MOTOR && motor_is_turning(row_speed(solver, row), row->target);
        if (turning || (row->reels && is_reeling(sim, joint, row->target))) {
            sim->scratch.at[dynamic_end(sim, joint)].flags |= SLICE_KEEP_AWAKE;
        }
    }
}
