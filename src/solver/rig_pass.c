/* Sets the targets, and then solves in rounds, until friction, geometric stiffness and breaking agree with
 * the impulses. */
#include "solver/rig_pass.h"

#include "solver/rig_newton.h"
#include "solver/rig_rows.h"
#include "solver/rig_stiffness.h"

/* A joint's impulse so far in the run, as a share of what breaks it. */
static double overload_of(const rig_set *set, const rigid_joint *joint) {
    spatial_vec total = impulse_of_joint(set, joint, true);
    vec shift = rotate(set->links.at[joint->link[1]].now.rotation, joint->torque_shift);
    return max_f64(vec_length(total.linear) / joint->max_impulse,
                   fabs(total.angular + cross(shift, total.linear)) / joint->max_angular_impulse);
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
    EACH_IN (rig_row, row, set->rows, worst->rows) {
        row->lower = row->upper = 0;
        row->state = AT_LOWER_BOUND;
    }
    worst->broken = true;
    group->factored = false;
    return true;
}

void settle_rig(const rig_set *set, rig *group, const solver_context *context, solver_pass pass) {
    for (uint32_t round = 1;; round++) {
        minimize_rig(set, group, context->zero_gap * context->rate * RIG_SPEED_TOLERANCE);
        bool again = round < MAX_RIG_ROUNDS && (pass == PASS_RELAX ? bound_friction(set, group)
                                                                   : stiffen_rig(set, group, context->seconds,
                                                                                 group->stiffened ? 2 : 1));
        if (!again && !(group->breakable && break_a_joint(set, group))) {
            return;
        }
    }
}

/* A direct solve has no use for the warm start, and takes it out. A bias is no true load, so friction
 * waits for the relax pass. */
void solve_rig(const rig_set *set, rig *group, const solver_context *context) {
    if (group->stiffened) {
        stiffen_rig(set, group, context->seconds, 0);
    }
    EACH_IN (rig_link, link, set->links, group->links) {
        add_scaled3(&link->velocity, &link->applied, -1);
        link->applied = (vec3){{0, 0, 0}};
        link->added_impulse = 0;
    }
    EACH_IN (rig_row, row, set->rows, group->rows) {
        row->earlier += row->impulse;
        row->impulse = 0;
    }
    settle_rig(set, group, context, PASS_SOLVE);
    /* The joints were aimed with the velocities from before the solve. Under a great pull, what that misses
     * lifts the load a little in each swing, and a light link would shake for ever. */
    if (group->steady_swing * squared(context->seconds) > squared(TAUT_RIG_PHASE)) {
        aim_joints(set, group, context, PASS_SOLVE);
        settle_rig(set, group, context, PASS_SOLVE);
    }
}

void relax_rig(const rig_set *set, rig *group, const solver_context *context) {
    aim_rig(set, group, context, PASS_RELAX);
    settle_rig(set, group, context, PASS_RELAX);
}
