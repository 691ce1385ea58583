/* Leapfrog integration. The solver's velocities lag its positions by half a sub-step of its own, so forces
 * act for a shorter time in the first sub-step here, and for the rest after the last. A falling rig then
 * keeps pace with any other body. Times are counted in the solver's sub-steps. */
#include "solver/rig_substeps.h"

#include "solver/rig_pass.h"
#include "solver/rig_rows.h"

/* rad/s. How fast a row turns its joint, or is about to: a rod swings, a motor drives, or a contact closes.
 */
static double turning_of_joints(const rig_set *set, const rig *group, double *shortest) {
    double fastest = 0;
    EACH_IN (const rigid_joint, joint, set->joints, group->joints) {
        if (joint->reel.max_impulse > 0) {
            return HUGE_VAL;
        }
        for (int side = 0; side < 2; side++) {
            const rig_link *link = &set->links.at[joint->link[side]];
            fastest = max_f64(fastest, link->swings ? fabs(link->velocity.at[2]) : 0);
            *shortest =
                joint->lever[side] > 0 && link->mass > 0 ? min_f64(*shortest, joint->lever[side]) : *shortest;
        }
        EACH_IN (const rig_row, row, set->rows, joint->rows) {
            if (row->kind == ROW_SPRING) {
                return HUGE_VAL;
            }
            if (row->kind == ROW_MOTOR && set->links.at[row->link[0]].swings &&
                set->links.at[row->link[1]].swings) {
                fastest = max_f64(fastest, fabs(row->goal));
            } else if (row->kind == ROW_SWAY) {
                fastest = max_f64(fastest, (fabs(rig_row_speed(set, row)) +
                                            fabs(rig_row_speed(set, &set->rows.at[joint->rows.first]))) /
                                               row->value);
                *shortest = min_f64(*shortest, row->value);
            }
        }
    }
    return fastest;
}

void measure_blow(const struct solver *solver, double approach, double gap, double restitution,
                  rig_motion *extremes) {
    if (approach * solver->substeps * solver->context.seconds > gap) {
        extremes->blow = max_f64(extremes->blow,
                                 approach * restitution > solver->context.rest_speed ? HUGE_VAL : approach);
    }
}

uint32_t substeps_for_motion(const struct solver *solver, rig_motion extremes) {
    double turning = max_f64(extremes.turning,
                             extremes.blow < HUGE_VAL ? extremes.blow / extremes.shortest : extremes.blow);
    double rate = max_f64(turning / MAX_RIG_TURN, MIN_RIG_RATE);
    double share = max_f64(max_f64(rate * solver->context.seconds, extremes.loss / MAX_RIG_TURN),
                           sqrt(extremes.swing) / MAX_RIG_PHASE);
    return share < 1 ? (uint32_t)(solver->substeps * share + 0.999) : solver->substeps;
}

/* A lone body keeps the solver's, since its impacts are exact and start from the path that this gives it. */
static uint32_t substeps_of_rig(const struct solver *solver, const rig *group) {
    const rig_set *set = &solver->rigs;
    if (group->links.end - group->links.first == 1) {
        return solver->substeps;
    }
    rig_motion extremes = {.shortest = HUGE_VAL, .swing = group->swing};
    extremes.turning = turning_of_joints(set, group, &extremes.shortest);
    EACH_IN (const rig_contact, contact, set->contacts, group->contacts) {
        for (uint32_t point = 0; point < contact->points; point++) {
            const rig_row *row = &set->rows.at[contact->first_row + point];
            measure_blow(solver, -rig_row_speed(set, row), row->value, contact->restitution, &extremes);
        }
    }
    EACH_IN (const rig_link, link, set->links, group->links) {
        f32x4 kept = solver->damping.at[link->index];
        extremes.loss = max_f64(extremes.loss, 1 - min_f32(kept.x, kept.z));
    }
    return substeps_for_motion(solver, extremes);
}

/* Applies forces and drag, which is taken to second order, and a share of the last impulses again. */
static void accelerate(const struct solver *solver, const rig *group, double time, double warm_start) {
    EACH_IN (rig_link, link, solver->rigs.links, group->links) {
        const float *kept = &solver->damping.at[link->index].x;
        const float *gained = &solver->delta_velocity.at[link->index].x;
        for (int i = 0; i < 3; i++) {
            double loss = 1.0 - kept[i];
            double *velocity = &link->velocity.at[i];
            *velocity += (gained[i] - loss * *velocity) * time * (1 - (time - 1) / 2 * loss) +
                         warm_start * link->applied.at[i];
        }
    }
}

/* Motors and friction give an impulse in proportion to the time. */
static void scale_bounds(const rig_set *set, const rig *group, double scale) {
    if (scale != 1) {
        EACH_IN (rig_row, row, set->rows, group->rows) {
            row->lower *= scale;
            row->upper *= scale;
        }
    }
}

static void move_links(const rig_set *set, index_range links, double seconds) {
    EACH_IN (rig_link, link, set->links, links) {
        add_scaled3(&link->displacement, &link->velocity, seconds);
    }
}

void take_rig_substeps(const struct solver *solver, rig *group) {
    const rig_set *set = &solver->rigs;
    uint32_t count = substeps_of_rig(solver, group);
    double length = (double)solver->substeps / count;
    solver_context context = solver->context;
    context.seconds = (float)(context.seconds * length);
    context.rate = (float)(context.rate / length);
    double pushed = 1; /* the time for which the rows' impulses and bounds stand */
    for (uint32_t substep = 0; substep < count; substep++) {
        double time = substep == 0 ? (length + 1) / 2 : length;
        scale_bounds(set, group, time / pushed);
        pushed = time;
        aim_rig(set, group, &context, PASS_SOLVE);
        accelerate(solver, group, time, 1);
        solve_rig(set, group, &context);
        move_links(set, group->links, context.seconds);
        move_links(set, group->immovables, context.seconds);
        place_rig(set, group);
        if (substep + 1 < count) {
            relax_rig(set, group, &context);
        }
    }
    double rest = (length - 1) / 2;
    scale_bounds(set, group, (pushed + rest) / pushed);
    accelerate(solver, group, rest, 0);
    relax_rig(set, group, &context);
    EACH_IN (rig_row, row, set->rows, group->rows) {
        double whole = row->earlier + row->impulse;
        row->impulse /= pushed + rest;
        row->earlier = whole - row->impulse;
    }
}
