/* Takes a block of articulations through the stages of solver/rig_solver.h. A relax pass with no bias to take
 * back is skipped: the next solve pass has the same levers, and does its work too, which is SHAKE. */
#include "kernels/articulation_active_set.h"
#include "kernels/articulation_targets.h"

static spatial64 gather_link(const f32x4 *vectors, const link_node *node) {
    const float *from = &vectors->x;
    return (spatial64){{gather64(from, node->body), gather64(from + 1, node->body)},
                       gather64(from + 2, node->body)};
}

static void scatter_link(const articulation_lanes *a, f32x4 *vectors, uint32_t link, const spatial64 *value) {
    double numbers[3][WIDTH64];
    store64(numbers[0], value->linear.x);
    store64(numbers[1], value->linear.y);
    store64(numbers[2], value->angular);
    for (uint32_t lane = 0; lane < a->lanes; lane++) {
        float *to = &vectors->x + a->nodes[link].body[lane];
        to[0] = (float)numbers[0][lane];
        to[1] = (float)numbers[1][lane];
        to[2] = (float)numbers[2][lane];
    }
}

ALWAYS_INLINE mask64 needs_relax(const articulation_lanes *a) {
    return less64(splat64(NEGLIGIBLE_BIAS), a->whole->bias);
}

ALWAYS_INLINE mask64 is_stiffened(const articulation_lanes *a) {
    return less64(zero64(), a->whole->added);
}

/* Solves in rounds, until friction and geometric stiffness agree with the impulses, in the lanes given for
 * each. */
static void settle_lanes(const articulation_lanes *a, mask64 lanes, mask64 friction, mask64 stiffness,
                         double friction_tolerance) {
    for (uint32_t round = 1; any64(lanes); round++) {
        meet_targets(a, lanes);
        if (round == MAX_RIG_ROUNDS) {
            return;
        }
        wide64 margin = select64(is_stiffened(a), splat64(2.0), splat64(1.0));
        friction = both64(lanes, friction);
        stiffness = both64(lanes, stiffness);
        lanes = either64(any64(friction) ? bound_friction_lanes(a, friction, friction_tolerance) : friction,
                         any64(stiffness) ? stiffen_links(a, stiffness, margin) : stiffness);
    }
}

/* From the last slice's loads. */
static void prepare_links(const articulation_lanes *a) {
    for (uint32_t i = 0; i < a->count; i++) {
        wide_link *link = &a->links[i];
        link->lever_length[0] = sqrt64(dot64(link->lever[0], link->lever[0]));
        link->lever_length[1] = sqrt64(dot64(link->lever[1], link->lever[1]));
    }
    stiffen_links(a, a->used, splat64(1.0));
    for (uint32_t i = 0; i < a->count; i++) {
        a->whole->swing = max64(a->whole->swing, div64(a->scratch[i].moment, a->links[i].inertia));
    }
}

/* Motors and friction give an impulse in proportion to the time. */
static void scale_impulse_bounds(const articulation_lanes *a, double scale) {
    for (uint32_t i = 0; scale != 1 && i < a->count; i++) {
        a->links[i].max_impulse = mul64(a->links[i].max_impulse, splat64(scale));
        EACH_ROW (row, a, i, 1) {
            row->lower = mul64(row->lower, splat64(scale));
            row->upper = mul64(row->upper, splat64(scale));
        }
    }
}

/* A direct solve has no use for a warm start, so each sub-step's impulses start from nothing. */
static void begin_substep(const articulation_lanes *a) {
    if (any64(is_stiffened(a))) {
        stiffen_links(a, is_stiffened(a), zero64());
    }
    for (uint32_t i = 0; i < a->count; i++) {
        wide_link *link = &a->links[i];
        link->earlier = vec64_add(link->earlier, link->impulse);
        link->earlier_rigid = add64(link->earlier_rigid, link->rigid);
        link->earlier_limit =
            add64(link->earlier_limit, sub64(link->rigid, within64(link->rigid, link->max_impulse)));
        link->earlier_spring = add64(link->earlier_spring, link->spring);
        link->impulse.x = link->impulse.y = link->rigid = link->spring = link->added_impulse = zero64();
        link->applied = spatial64_zero();
        EACH_ROW (row, a, i, 1) {
            row->earlier = add64(row->earlier, row->impulse);
            row->impulse = zero64();
        }
    }
}

/* A bias is no true load, so where there is one, friction waits for the relax pass. */
static void solve_pass_lanes(const articulation_lanes *a, bool relax_may_be_skipped) {
    aim_pivots_to_solve(a);
    settle_lanes(a, a->used, except64(lanes_if(relax_may_be_skipped), needs_relax(a)), a->used,
                 MAX_FRICTION_LAG);
}

/* Under a great pull, the pivots are aimed again with the velocities that the solve found: see solve_rig. */
static void solve_taut_lanes(const articulation_lanes *a) {
    mask64 taut = less64(splat64(TAUT_RIG_PHASE * TAUT_RIG_PHASE), a->whole->swing);
    if (any64(taut)) {
        aim_pivots_to_solve(a);
        settle_lanes(a, taut, lanes_if(false), taut, 0);
    }
}

static void relax_pass_lanes(const articulation_lanes *a, mask64 lanes) {
    aim_to_relax(a);
    settle_lanes(a, lanes, lanes, lanes_if(false), FRICTION_TOLERANCE);
}

static void take_shared_stage(const articulation_lanes *a, const solver_bodies *bodies, rig_stage stage,
                              uint32_t substep, bool is_last) {
    mask64 relaxing = is_last ? a->used : needs_relax(a);
    if (stage == RIGS_RELAX && !any64(relaxing)) {
        return;
    }
    for (uint32_t i = 0; i < a->count; i++) {
        a->scratch[i].velocity = gather_link(bodies->velocity, &a->nodes[i]);
        a->scratch[i].displacement = gather_link(bodies->displacement, &a->nodes[i]);
    }
    place_pivots(a);
    if (stage == RIGS_RELAX) {
        relax_pass_lanes(a, relaxing);
    } else if (stage == RIGS_SOLVE && substep == 0) {
        solve_pass_lanes(a, !is_last);
    } else {
        for (uint32_t i = 0; i < a->count; i++) { /* the solver has applied it again, as a warm start */
            a->scratch[i].velocity = spatial64_sub(a->scratch[i].velocity, a->links[i].applied);
        }
        begin_substep(a);
        aim_contacts_to_solve(a, mul64(a->seconds, splat64(substep)));
        solve_pass_lanes(a, stage == RIGS_SOLVE && !is_last);
        solve_taut_lanes(a);
    }
    for (uint32_t i = 0; i < a->count; i++) {
        scatter_link(a, bodies->velocity, i, &a->scratch[i].velocity);
    }
}

/* Forces, and drag to second order, for a time that is counted in the solver's sub-steps. */
ALWAYS_INLINE wide64 accelerated(wide64 speed, wide64 gained, wide64 kept, double time) {
    wide64 loss = sub64(splat64(1.0), kept);
    return add_product64(speed, sub_product64(gained, loss, speed),
                         sub_product64(splat64(time), splat64(time * (time - 1) / 2), loss));
}

static void accelerate_links(const articulation_lanes *a, const solver_bodies *bodies, double time) {
    for (uint32_t i = 0; i < a->count; i++) {
        spatial64 was = a->links[i].velocity;
        spatial64 kept = gather_link(bodies->damping, &a->nodes[i]);
        spatial64 gained = gather_link(bodies->delta_velocity, &a->nodes[i]);
        a->scratch[i].velocity =
            (spatial64){{accelerated(was.linear.x, gained.linear.x, kept.linear.x, time),
                         accelerated(was.linear.y, gained.linear.y, kept.linear.y, time)},
                        accelerated(was.angular, gained.angular, kept.angular, time)};
    }
}

/* The rows are left with the impulse of one of the solver's sub-steps, and the free velocities tell what they
 * did. */
static void finish_own_substeps(const articulation_lanes *a, const solver_bodies *bodies, double last_time) {
    for (uint32_t i = 0; i < a->count; i++) {
        const link_scratch *own = &a->scratch[i];
        spatial64 coasting = spatial64_sub(own->velocity, a->links[i].applied);
        scatter_link(a, bodies->velocity, i, &own->velocity);
        scatter_link(a, bodies->displacement, i, &own->displacement);
        scatter_link(a, bodies->free_velocity, i, &coasting);
        EACH_ROW (row, a, i, 1) {
            wide64 whole = add64(row->earlier, row->impulse);
            row->impulse = mul64(row->impulse, splat64(1 / last_time));
            row->earlier = sub64(whole, row->impulse);
        }
    }
}

/* Leapfrog integration, as in solver/rig_substeps.c. Each sub-step is as long as `length` of the solver's. */
static void take_own_substeps(articulation_lanes *a, const solver_bodies *bodies, uint32_t count,
                              double length) {
    a->seconds = mul64(a->seconds, splat64(length));
    a->rate = div64(a->rate, splat64(length));
    a->whole->swing = mul64(a->whole->swing, splat64(length * length));
    for (uint32_t i = 0; i < a->count; i++) {
        a->scratch[i].displacement = spatial64_zero();
    }
    place_pivots(a);
    double pushed = 1; /* the time for which the impulses and their bounds stand */
    for (uint32_t substep = 0; substep < count; substep++) {
        double time = substep == 0 ? (length + 1) / 2 : length;
        begin_substep(a);
        scale_impulse_bounds(a, time / pushed);
        pushed = time;
        accelerate_links(a, bodies, time);
        aim_contacts_to_solve(a, mul64(a->seconds, splat64(substep)));
        solve_pass_lanes(a, substep + 1 < count);
        solve_taut_lanes(a);
        for (link_scratch *own = a->scratch; own < a->scratch + a->count; own++) {
            own->displacement = spatial64_add(own->displacement, spatial64_scale(own->velocity, a->seconds));
        }
        place_pivots(a);
        if (substep + 1 < count && any64(needs_relax(a))) {
            relax_pass_lanes(a, needs_relax(a));
        }
    }
    double rest = (length - 1) / 2;
    scale_impulse_bounds(a, (pushed + rest) / pushed);
    accelerate_links(a, bodies, rest);
    relax_pass_lanes(a, a->used);
    finish_own_substeps(a, bodies, pushed + rest);
}

static void solve_articulations(const solver_context *context, rig_stage stage, uint32_t substep,
                                uint32_t substeps, const articulation_block *block, void *scratch) {
    wide_articulation *whole = (void *)block->records;
    wide_link *links = (void *)(whole + 1);
    articulation_lanes a = {.seconds = splat64(context->seconds),
                            .rate = splat64(context->rate),
                            .zero_gap = splat64(context->zero_gap),
                            .max_push_speed = splat64(context->max_push_speed),
                            .rest_speed = splat64(context->rest_speed),
                            .whole = whole,
                            .links = links,
                            .rows = (void *)(links + block->link_count),
                            .scratch = scratch,
                            .nodes = block->nodes,
                            .used = less64(zero64(), whole->stiffness),
                            .lanes = block->lanes,
                            .count = block->link_count,
                            .points = block->points,
                            .contact_rows = block->contact_rows};
    if (stage == RIGS_WARM_START || stage == RIGS_RUN_UNSHARED) {
        prepare_links(&a);
    }
    if (stage == RIGS_RUN_UNSHARED) {
        take_own_substeps(&a, &context->bodies, block->substeps, (double)substeps / block->substeps);
    } else {
        take_shared_stage(&a, &context->bodies, stage, substep, substep + 1 == substeps);
    }
#ifdef clear_upper_halves
    clear_upper_halves();
#endif
}
