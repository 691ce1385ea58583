/* Newton's method over the active set, as in solver/rig_newton.c: solve with a guess at which rows and drives
 * hold, change the state of all that turn out wrong, and solve again. */
#include "kernels/articulation_line_search.h"

/* The odd states slip. */
ALWAYS_INLINE void enter_drive_state(const articulation_lanes *a, const wide_link *link, link_scratch *own) {
    mask64 slips = less64(abs64(sub64(abs64(link->state), splat64(1.0))), splat64(0.5));
    own->drive_stiffness = select64(slips, zero64(), a->whole->stiffness);
    own->drive_bound = select64(slips, negate64(mul64(link->state, link->max_impulse)), zero64());
    own->drive_target = select64(
        less64(link->state, splat64(LAGGING)), own->spins[LEAST_SPIN],
        select64(less64(splat64(LEADING), link->state), own->spins[MOST_SPIN], own->spins[MOTOR_SPIN]));
}

ALWAYS_INLINE void enter_row_state(wide_row *row) {
    mask64 at_lower = less64(row->state, zero64());
    mask64 at_upper = less64(zero64(), row->state);
    row->damper = select64(either64(at_lower, at_upper), zero64(), row->stiffness);
    row->bound = select64(at_lower, row->lower, select64(at_upper, row->upper, zero64()));
}

/* The state in which a drive would end up from this spin, if its motor could change that by `reach`. */
ALWAYS_INLINE wide64 drive_state_from(const link_scratch *own, wide64 spin, wide64 reach) {
    wide64 slowest = sub64(spin, reach);
    wide64 fastest = add64(spin, reach);
    wide64 state =
        select64(less64(own->spins[MOTOR_SPIN], fastest), splat64(AT_MOTOR_SPEED), splat64(LAGGING));
    state = select64(less64(slowest, own->spins[MOTOR_SPIN]), state, splat64(LEADING));
    state = select64(less64(own->spins[MOST_SPIN], slowest), splat64(AT_UPPER_LIMIT), state);
    return select64(less64(fastest, own->spins[LEAST_SPIN]), splat64(AT_LOWER_LIMIT), state);
}

/* Each of these two sets the impulse that a whole step gives. In the lanes where that is wrong, it changes
 * the state, and it returns those. What is wrong by less than `tolerance`, a speed, need not take hold. A
 * value that has overflowed counts as right, since no state would mend it.
 *
 * A drive that cannot hold lets go. One that has slipped past a target takes hold there, unless it is too
 * weak to stop even its own two links. */
ALWAYS_INLINE mask64 check_drive(const articulation_lanes *a, uint32_t i, mask64 lanes, wide64 tolerance) {
    wide_link *link = &a->links[i];
    link_scratch *own = &a->scratch[i];
    wide64 spin = add64(own->spin, own->spin_step);
    wide64 due = drive_impulse_due(a, i, spin);
    own->rigid = drive_impulse_at(own, spin);
    mask64 too_small = less64(own->rigid, due);
    mask64 wrong = both64(lanes, either64(too_small, less64(due, own->rigid)));
    if (!any64(wrong)) {
        return wrong;
    }
    mask64 holds = less64(zero64(), own->drive_stiffness);
    mask64 has_motor = less64(zero64(), link->max_impulse);
    mask64 leads = less64(zero64(), link->state);
    wide64 low = select64(both64(has_motor, leads), own->spins[MOTOR_SPIN], own->spins[LEAST_SPIN]);
    wide64 high = select64(except64(has_motor, leads), own->spins[MOTOR_SPIN], own->spins[MOST_SPIN]);
    wrong = both64(wrong, either64(holds, less64(tolerance, abs64(sub64(spin, clamp64(spin, low, high))))));
    wide64 reach = mul64(link->max_impulse, link->mobility);
    set64(wrong, &link->state,
          select64(holds, add64(link->state, select64(too_small, splat64(1.0), splat64(-1.0))),
                   drive_state_from(own, add_product64(spin, link->state, reach), reach)));
    enter_drive_state(a, link, own);
    return wrong;
}

ALWAYS_INLINE mask64 check_row(wide_row *row, spatial64 step, mask64 lanes, wide64 tolerance) {
    row->step = spatial64_dot(row->jacobian, step);
    wide64 error = sub64(row->error, row->step);
    wide64 wanted = mul64(row->stiffness, error);
    row->next_impulse = row_impulse_at(row, error);
    wide64 due = clamp64(wanted, row->lower, row->upper);
    mask64 too_small = less64(row->next_impulse, due);
    mask64 wrong = both64(lanes, either64(too_small, less64(due, row->next_impulse)));
    if (!any64(wrong)) {
        return wrong;
    }
    mask64 holds = less64(zero64(), row->damper);
    wide64 inside = abs64(sub64(row->next_impulse, wanted));
    wrong = both64(wrong, either64(holds, less64(mul64(tolerance, row->stiffness), inside)));
    set64(wrong, &row->state, select64(holds, select64(too_small, splat64(-1.0), splat64(1.0)), zero64()));
    enter_row_state(row);
    return wrong;
}

ALWAYS_INLINE mask64 check_states(const articulation_lanes *a, mask64 lanes) {
    wide64 tolerance = mul64(mul64(a->zero_gap, a->rate), splat64(RIG_SPEED_TOLERANCE));
    mask64 wrong = lanes_if(false);
    for (uint32_t i = 0; i < a->count; i++) {
        wrong = i > 0 ? either64(wrong, check_drive(a, i, lanes, tolerance)) : wrong;
        EACH_ROW (row, a, i, 1) {
            wrong = either64(wrong, check_row(row, a->scratch[i].unknown, lanes, tolerance));
        }
    }
    return wrong;
}

static void measure_errors(const articulation_lanes *a) {
    for (uint32_t i = 0; i < a->count; i++) {
        link_scratch *own = &a->scratch[i];
        if (i > 0) {
            spatial64 parent = a->scratch[a->nodes[i].parent].velocity;
            own->error = vec64_sub(own->target, vec64_sub(point_velocity64(own->velocity, own->lever[0]),
                                                          point_velocity64(parent, own->lever[1])));
            own->spin = sub64(own->velocity.angular, parent.angular);
            enter_drive_state(a, &a->links[i], own);
        }
        EACH_ROW (row, a, i, 1) {
            row->error =
                sub64(row->target, add64(row->ground_speed, spatial64_dot(row->jacobian, own->velocity)));
            enter_row_state(row);
        }
    }
}

/* Gives each row and drive the state that its speed calls for. */
static void set_states_by_speed(const articulation_lanes *a, mask64 lanes) {
    for (uint32_t i = 0; i < a->count; i++) {
        wide_link *link = &a->links[i];
        link_scratch *own = &a->scratch[i];
        if (i > 0) {
            set64(lanes, &link->state,
                  drive_state_from(own, own->spin, div64(link->max_impulse, a->whole->stiffness)));
            enter_drive_state(a, link, own);
        }
        EACH_ROW (row, a, i, 1) {
            wide64 wanted = mul64(row->stiffness, row->error);
            wide64 state = select64(less64(wanted, row->upper), zero64(), splat64(1.0));
            set64(lanes, &row->state, select64(less64(row->lower, wanted), state, splat64(-1.0)));
            enter_row_state(row);
        }
    }
}

ALWAYS_INLINE void add_share(mask64 lanes, wide64 share, wide64 *sum, wide64 change) {
    set64(lanes, sum, add_product64(*sum, share, change));
}

/* Impulses go the same share of their way as velocities, so they always account for them. */
ALWAYS_INLINE void take_step_share(const articulation_lanes *a, mask64 lanes, wide64 share) {
    for (uint32_t i = 0; i < a->count; i++) {
        wide_link *link = &a->links[i];
        link_scratch *own = &a->scratch[i];
        spatial64 step = spatial64_select(lanes, spatial64_scale(own->unknown, share), spatial64_zero());
        add_share(lanes, share, &link->added_impulse,
                  sub_product64(unbalanced_stiffness(link, own), link->added_inertia, own->unknown.angular));
        own->velocity = spatial64_add(own->velocity, step);
        link->velocity = spatial64_select(lanes, own->velocity, link->velocity);
        link->applied = spatial64_add(link->applied, step);
        if (i > 0) {
            add_share(lanes, share, &link->impulse.x, own->impulse.x);
            add_share(lanes, share, &link->impulse.y, own->impulse.y);
            add_share(lanes, share, &link->rigid, sub64(own->rigid, link->rigid));
            add_share(lanes, share, &link->spring, unbalanced_spring(link, add64(own->spin, own->spin_step)));
        }
        EACH_ROW (row, a, i, 1) {
            add_share(lanes, share, &row->impulse, sub64(row->next_impulse, row->impulse));
        }
    }
}

/* The first few steps all start from the same velocities, so a lane that is right stays so while the others
 * go on. Whole steps can cycle, so the later ones are taken, each as far as a line search says. */
static void meet_targets(const articulation_lanes *a, mask64 lanes) {
    measure_errors(a);
    for (uint32_t steps = 1; steps <= MAX_NEWTON_STEPS; steps++) {
        find_newton_step(a);
        mask64 wrong = check_states(a, lanes);
        if (any64(wrong) && steps < WHOLE_NEWTON_STEPS) {
            continue;
        }
        wide64 share = splat64(1.0);
        if (any64(wrong) && steps > WHOLE_NEWTON_STEPS) {
            set64(wrong, &share, search_along_step(a, wrong));
        }
        take_step_share(a, lanes, share);
        if (!any64(wrong)) {
            return;
        }
        measure_errors(a);
        set_states_by_speed(a, wrong);
        lanes = both64(wrong, less64(zero64(), share)); /* no share is the minimum, to within rounding */
    }
}
