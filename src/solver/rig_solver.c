/* Takes each rig through a pass. Velocities are doubles meanwhile, since the impulses on a light link all but
 * cancel. */
#include "solver/rig_solver.h"

#include "solver/rig_newton.h"
#include "solver/rig_rows.h"

/* A joint's impulse so far in the run, as a share of what breaks it. */
static double overload_of(const rig_set *set, const rigid_joint *joint) {
    vec linear = ZERO_VEC;
    double angular = 0;
    const rig_row *row = &set->rows.at[joint->first_row];
    vec shift = rotate(set->bodies.at[row->body[1]].now.rotation, joint->torque_shift);
    for (; row < set->rows.at + joint->end_row; row++) {
        double total = row->kind == ROW_SWAY ? 0 : row->earlier + row->impulse;
        linear = vec_mul_add(linear, (vec){row->jacobian[1].at[0], row->jacobian[1].at[1]}, total);
        angular += row->axis == AXIS_ANGLE ? total * row->jacobian[1].at[2] : 0;
    }
    return max_f64(vec_length(linear) / joint->max_impulse,
                   fabs(angular + cross(shift, linear)) / joint->max_angular_impulse);
}

/* The most overloaded joint gives back what it took in this sub-step. That may spare the others. */
static bool break_a_joint(const rig_set *set, rig *group) {
    rigid_joint *worst = NULL;
    double max_load = 1;
    EACH_IN (rigid_joint, joint, set->joints, group->joints) {
        double load = joint->breakable && !joint->broken ? overload_of(set, joint) : 0;
        worst = load > max_load ? joint : worst;
        max_load = max_f64(max_load, load);
    }
    if (!worst) {
        return false;
    }
    for (rig_row *row = &set->rows.at[worst->first_row]; row < set->rows.at + worst->end_row; row++) {
        row->lower = row->upper = 0;
        row->state = AT_LOWER_BOUND;
    }
    worst->broken = true;
    group->factored = false;
    return true;
}

/* Friction's bounds and the geometric stiffness follow from the impulses, so they are taken in turn with
 * those. Only the relax pass sets friction, since the solve pass's bias is no true load. */
static void settle(const rig_set *set, rig *group, const solver_context *context, solver_pass pass) {
    for (uint32_t round = 1;; round++) {
        minimize_rig(set, group, context->zero_gap * context->rate * RIG_SPEED_TOLERANCE);
        bool open = round < MAX_RIG_ROUNDS;
        bool again = open && pass == PASS_RELAX && bound_friction(set, group);
        again |=
            open && pass == PASS_SOLVE && stiffen_rig(set, group, context->seconds, group->stiffened ? 2 : 1);
        if (!again && !break_a_joint(set, group)) {
            return;
        }
    }
}

static vec3 widened(f32x4 value) {
    return (vec3){{value.x, value.y, value.z}};
}

static void read_displacements(const struct solver *solver, index_range bodies) {
    EACH_IN (rig_link, body, solver->rigs.bodies, bodies) {
        body->displacement = widened(solver->displacement.at[body->index]);
    }
}

static void read_velocities(const struct solver *solver, index_range bodies) {
    EACH_IN (rig_link, body, solver->rigs.bodies, bodies) {
        body->velocity = widened(solver->velocity.at[body->index]);
    }
}

static void write_velocities(const struct solver *solver, index_range bodies) {
    EACH_IN (const rig_link, body, solver->rigs.bodies, bodies) {
        f32x4 *velocity = &solver->velocity.at[body->index];
        const double *found = body->velocity.at;
        *velocity = (f32x4){(float)found[0], (float)found[1], (float)found[2], velocity->w};
    }
}

/* The solver's warm start has applied the last sub-step's impulses again. A direct solve has no use for that,
 * and takes them out. */
static void begin_substep(const struct solver *solver, rig *group) {
    const rig_set *set = &solver->rigs;
    if (group->stiffened) {
        stiffen_rig(set, group, solver->context.seconds, 0);
    }
    read_velocities(solver, group->bodies);
    EACH_IN (rig_link, body, set->bodies, group->bodies) {
        add_scaled3(&body->velocity, &body->applied, -1);
        body->applied = (vec3){{0, 0, 0}};
        body->added_impulse = 0;
    }
    EACH_IN (rig_row, row, set->rows, group->rows) {
        row->earlier += row->impulse;
        row->impulse = 0;
    }
}

typedef struct rig_task {
    const struct solver *solver;
    solver_pass pass;
} rig_task;

static void pass_over_rig(const struct solver *solver, rig *group, solver_pass pass) {
    const rig_set *set = &solver->rigs;
    if (pass != PASS_SOLVE) {
        read_displacements(solver, group->bodies);
        read_displacements(solver, group->immovables);
        read_velocities(solver, group->bodies);
        read_velocities(solver, group->immovables);
        place_rig(set, group);
    }
    if (pass == PASS_PREPARE) {
        stiffen_rig(set, group, solver->context.seconds, 0);
        return;
    }
    aim_rig(set, group, &solver->context, pass);
    if (pass == PASS_SOLVE) {
        begin_substep(solver, group);
    }
    settle(set, group, &solver->context, pass);
    write_velocities(solver, group->bodies);
}

static uint32_t pass_over_some_rigs(void *context, uint32_t first, uint32_t end) {
    const rig_task *task = context;
    for (uint32_t i = first; i < end; i++) {
        pass_over_rig(task->solver, &task->solver->rigs.rigs.at[i], task->pass);
    }
    return 0;
}

void pass_over_rigs(struct solver *solver, solver_pass pass) {
    parallel_for(solver->workers, pass_over_some_rigs, &(rig_task){solver, pass}, solver->rigs.rigs.count,
                 RIG_GRAIN);
}

static bool was_disturbed(const struct solver *solver, const rig *group) {
    EACH_IN (const rig_link, body, solver->rigs.bodies, group->bodies) {
        f32x4 velocity = solver->velocity.at[body->index];
        const double *left = body->velocity.at;
        if (velocity.x != (float)left[0] || velocity.y != (float)left[1] || velocity.z != (float)left[2]) {
            return true;
        }
    }
    return false;
}

static uint32_t settle_some_rigs(void *context, uint32_t first, uint32_t end) {
    const rig_task *task = context;
    const struct solver *solver = task->solver;
    for (rig *group = solver->rigs.rigs.at + first; group < solver->rigs.rigs.at + end; group++) {
        if (group->shares_bodies && was_disturbed(solver, group)) {
            read_velocities(solver, group->bodies);
            settle(&solver->rigs, group, &solver->context, task->pass);
            write_velocities(solver, group->bodies);
        }
    }
    return 0;
}

void settle_shared_rigs(struct solver *solver, solver_pass pass) {
    parallel_for(solver->workers, settle_some_rigs, &(rig_task){solver, pass}, solver->rigs.rigs.count,
                 RIG_GRAIN);
}
