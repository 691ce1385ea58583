/* Newton's method on a function that is quadratic for each active set. The last active set is nearly always
 * right, or one whole step from it. Whole steps can cycle, so after a few, each has an exact line search,
 * which must converge. */
#include "solver/rig_newton.h"

#include "base/tuning.h"
#include "solver/rig_matrix.h"

/* Leaves the step in each link's `unknown`. */
static void find_step(const rig_set *set, rig *group) {
    EACH_IN (rig_link, link, set->links, group->links) {
        link->unknown = (vec3){{0, 0, unbalanced_added_impulse(link)}};
    }
    EACH_IN (const rig_row, row, set->rows, group->rows) {
        double change = impulse_in_state(row, row->error) - row->impulse;
        if (change != 0) {
            add_scaled3(&set->links.at[row->link[0]].unknown, &row->jacobian[0], change);
            add_scaled3(&set->links.at[row->link[1]].unknown, &row->jacobian[1], change);
        }
    }
    EACH_IN (rig_link, link, set->links, group->immovables) {
        link->unknown = (vec3){{0, 0, 0}};
    }
    if (!group->factored) {
        factor_rig(set, group);
        group->factored = true;
    }
    substitute_rig(set, group);
}

/* What the step adds to a row's speed. */
ALWAYS_INLINE double step_of_row(const rig_set *set, const rig_row *row) {
    return row_product(row, &set->links.at[row->link[0]].unknown, &set->links.at[row->link[1]].unknown);
}

/* Impulses go the same share of their way as velocities, so they always account for them. */
ALWAYS_INLINE void step_links(const rig_set *set, const rig *group, double share) {
    EACH_IN (rig_link, link, set->links, group->links) {
        link->added_impulse +=
            share * (unbalanced_added_impulse(link) - link->added_inertia * link->unknown.at[2]);
        add_scaled3(&link->velocity, &link->unknown, share);
        add_scaled3(&link->applied, &link->unknown, share);
    }
}

/* The state that a row should have, once its speed has this error. */
ALWAYS_INLINE row_state next_state(const rig_row *row, double error, double tolerance) {
    double wanted = row->stiffness * error;
    if (row->state == HOLDING) {
        return wanted < row->lower ? AT_LOWER_BOUND : wanted > row->upper ? AT_UPPER_BOUND : HOLDING;
    }
    bool wrong = (row->state == AT_LOWER_BOUND ? wanted - row->lower : row->upper - wanted) >
                 tolerance * row->stiffness;
    return wrong && row->lower < row->upper ? HOLDING : row->state;
}

/* After it, each row that is wrong changes its state. Returns whether any did. */
static bool take_whole_step(const rig_set *set, const rig *group, double tolerance) {
    bool changed = false;
    step_links(set, group, 1);
    EACH_IN (rig_row, row, set->rows, group->rows) {
        row->error -= step_of_row(set, row);
        row->impulse = impulse_in_state(row, row->error);
        uint8_t state = (uint8_t)next_state(row, row->error, tolerance);
        changed |= state != row->state;
        row->state = state;
    }
    return changed;
}

/* Sets each row's `step`, and returns whether a whole step would leave all in the right state. */
static bool step_is_final(const rig_set *set, const rig *group, double tolerance) {
    bool final = true;
    EACH_IN (rig_row, row, set->rows, group->rows) {
        row->step = step_of_row(set, row);
        final &= next_state(row, row->error - row->step, tolerance) == row->state;
    }
    return final;
}

/* The function's slope along the step, less the part that is linear in `share`. */
static double penalty_slope(const rig_set *set, const rig *group, double share) {
    double slope = 0;
    EACH_IN (const rig_row, row, set->rows, group->rows) {
        slope += row->step * (row->impulse - clamp_f64(row->stiffness * (row->error - share * row->step),
                                                       row->lower, row->upper));
    }
    return slope;
}

/* Shares of the step between which the function's slope turns positive. */
typedef struct bracket {
    double constant, linear; /* the terms of the slope that the links' inertia gives */
    double ends[2], slopes[2];
} bracket;

static double slope_at(const rig_set *set, const rig *group, const bracket *root, double share) {
    return root->constant + root->linear * share + penalty_slope(set, group, share);
}

ALWAYS_INLINE void narrow_bracket(const rig_set *set, const rig *group, bracket *root, double share) {
    if (share > root->ends[0] && share < root->ends[1]) {
        double slope = slope_at(set, group, root, share);
        root->ends[slope > 0] = share;
        root->slopes[slope > 0] = slope;
    }
}

/* The slope is piecewise linear, with a corner wherever a row changes its state. Each corner
 * within the bracket narrows it, and then the root is on a straight line. */
static double search_line(const rig_set *set, const rig *group) {
    bracket root = {.ends = {0, 1}};
    EACH_IN (const rig_link, link, set->links, group->links) {
        const double *step = link->unknown.at;
        root.constant -= step[2] * unbalanced_added_impulse(link);
        root.linear += link->mass * (squared(step[0]) + squared(step[1])) +
                       (link->inertia + link->added_inertia) * squared(step[2]);
    }
    root.slopes[0] = slope_at(set, group, &root, 0);
    root.slopes[1] = slope_at(set, group, &root, 1);
    if (!(root.slopes[0] < 0 && root.slopes[1] > 0)) {
        return root.slopes[0] < 0;
    }
    EACH_IN (const rig_row, row, set->rows, group->rows) {
        if (row->step * row->stiffness != 0) {
            narrow_bracket(set, group, &root, (row->error - row->lower / row->stiffness) / row->step);
            narrow_bracket(set, group, &root, (row->error - row->upper / row->stiffness) / row->step);
        }
    }
    return root.ends[0] + (root.ends[1] - root.ends[0]) * root.slopes[0] / (root.slopes[0] - root.slopes[1]);
}

/* After it, each row has the state that its speed calls for. */
static void take_share_of_step(const rig_set *set, const rig *group, double share) {
    step_links(set, group, share);
    EACH_IN (rig_row, row, set->rows, group->rows) {
        row->impulse += share * (impulse_in_state(row, row->error - row->step) - row->impulse);
        row->error -= share * row->step;
        double wanted = row->stiffness * row->error;
        row->state = wanted <= row->lower ? AT_LOWER_BOUND : wanted >= row->upper ? AT_UPPER_BOUND : HOLDING;
    }
}

void minimize_rig(const rig_set *set, rig *group, double tolerance) {
    EACH_IN (rig_row, row, set->rows, group->rows) {
        row->error = row->target - rig_row_speed(set, row);
    }
    for (uint32_t steps = 1; steps <= MAX_NEWTON_STEPS; steps++) {
        find_step(set, group);
        if (steps < WHOLE_NEWTON_STEPS || step_is_final(set, group, tolerance)) {
            if (!take_whole_step(set, group, tolerance)) {
                return;
            }
        } else {
            double share = steps == WHOLE_NEWTON_STEPS ? 1 : search_line(set, group);
            if (share == 0) { /* the minimum, to within rounding */
                return;
            }
            take_share_of_step(set, group, share);
        }
        group->factored = false;
    }
}
