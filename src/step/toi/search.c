/* Chooses the time-of-impact routine for a pair, and queries the broad phase again for bodies whose paths
 * have changed. */
#include "step/toi/search.h"

#include "base/sort.h"
#include "collide/filter_unions.h"
#include "geometry/circle_polygon.h"
#include "sim/cell_parts.h"
#include "sim/circles.h"
#include "sim/contact_cache.h"
#include "sim/containment.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/pair_treatment.h"
#include "sim/swept_aabb.h"
#include "step/toi/event_queue.h"
#include "step/toi/guard.h"

/* A body that an impact has made ballistic has left whatever contacts the solver had. A one-way part cannot
 * wait for the guard, since it lets through a body that is as deep as that; but a crushed body takes no more
 * impacts, or the event loop might not end. */
static toi_event_kind kind_of_search(const struct sim *sim, uint64_t key, const body_scratch *a,
                                     const body_scratch *b, solver_hint hint, bool one_way) {
    bool crushed = max_u32(a->clamp_count, b->clamp_count) >= MAX_CLAMPS;
    if ((!one_way || crushed) && treatment_of_pair(a, b, false) == TREAT_IN_SOLVER) {
        return TOI_EVENT_GUARD;
    }
    /* As the slice begins, the solver's result holds while either follows it. Later, one impact voids it. */
    bool left = hint == IN_SOLVER ? !in_resting_contact(a) && !in_resting_contact(b)
                                  : a->mode == MODE_BALLISTIC || b->mode == MODE_BALLISTIC;
    bool lasting = hint != NOT_IN_SOLVER && !left && contact_flags(sim, key) & CONTACT_IN_SOLVER;
    return lasting && treatment_of_pair(a, b, true) == TREAT_IN_SOLVER ? TOI_EVENT_GUARD : TOI_EVENT_IMPACT;
}

static toi_result search_sweeps(const struct sim *sim, uint64_t key, toi_event_kind kind, const sweep *a,
                                const sweep *b, const toi_input *input, double *time) {
    if (kind != TOI_EVENT_SENSOR) {
        return time_of_impact(a, b, input, time);
    }
    return (contact_flags(sim, key) & CONTACT_TOUCHING ? time_of_exit : time_of_entry)(a, b, input, time);
}

static aabb box_of_path(const struct sim *sim, const struct part *part, const struct trajectory *trajectory) {
    return swept_part_aabb(sim, part, trajectory,
                           bounds_of(trajectory, sim->slice.seconds - trajectory->start),
                           sim->tolerance.slop);
}

/* The earliest over all the images that come near. What is in a sensor is followed out of its nearest. */
NEVER_INLINE toi_result search_images(const struct sim *sim, uint64_t key, toi_event_kind kind,
                                      const sweep given[2], toi_input input, double *time) {
    sweep sweeps[2] = {given[0], given[1]};
    const struct part *parts[2] = {&sim->parts.at[key_high(key)], &sim->parts.at[key_low(key)]};
    motion states[2] = {trajectory_at(sweeps[0].trajectory, input.from),
                        trajectory_at(sweeps[1].trajectory, input.from)};
    int side = shifted_side(sim, parts[0], parts[1]);
    struct trajectory image = *sweeps[side].trajectory;
    vec nearest =
        vec_add(image.initial.center, bring_together(sim, parts[0], &states[0], parts[1], &states[1]));
    image.initial.center = nearest;
    sweeps[side].trajectory = &image;
    bool only_nearest = (parts[0]->flags | parts[1]->flags) & PART_WALL ||
                        (kind == TOI_EVENT_SENSOR && contact_flags(sim, key) & CONTACT_TOUCHING);
    image_range range = images_over(sim, only_nearest, box_of_path(sim, parts[side], &image),
                                    box_of_path(sim, parts[!side], sweeps[!side].trajectory));
    toi_result earliest = TOI_MISS;
    for (int i = 0; i < image_count(&range); i++) {
        image.initial.center = vec_add(nearest, shift_of_image(&range, i));
        toi_result outcome = search_sweeps(sim, key, kind, &sweeps[0], &sweeps[1], &input, time);
        if (outcome != TOI_MISS) {
            earliest = outcome;
            input.until = *time;
        }
    }
    *time = input.until;
    return earliest;
}

static toi_result search_hulls(const struct sim *sim, uint64_t key, toi_event_kind kind, toi_input *input,
                               double *time) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    sweep sweeps[2] = {kind == TOI_EVENT_GUARD ? core_sweep(sim, a) : part_sweep(sim, a),
                       kind == TOI_EVENT_GUARD ? core_sweep(sim, b) : part_sweep(sim, b)};
    input->seams = kind == TOI_EVENT_IMPACT ? seams_between(sim, a, b) : input->seams;
    return a->flags & PART_WRAPS ? search_images(sim, key, kind, sweeps, *input, time)
                                 : search_sweeps(sim, key, kind, &sweeps[0], &sweeps[1], input, time);
}

/* Between ballistic bodies, a far slower touch is an impact. */
ALWAYS_INLINE toi_input toi_input_for(const struct sim *sim, double time, bool resting) {
    const tolerances *tolerance = &sim->tolerance;
    return (toi_input){.from = time,
                       .until = sim->slice.seconds,
                       .zero_gap = tolerance->zero_gap,
                       .slop = tolerance->slop,
                       .impact_speed = resting ? tolerance->impact_speed : tolerance->drift_speed};
}

/* Returns the least gap that it came across. */
ALWAYS_INLINE double search_pair(struct sim *sim, uint64_t key, toi_event_kind kind, time_span span) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    bool resting =
        (int)in_resting_contact(&sim->scratch.at[a->body]) | in_resting_contact(&sim->scratch.at[b->body]);
    double min_gap = 0;
    double time = span.from;
    toi_input input = toi_input_for(sim, time, resting && kind == TOI_EVENT_IMPACT);
    input.until = span.until;
    input.min_gap = &min_gap;
    sim->stats.searches++;
    toi_result outcome;
    if (both_centered(a, b) && kind == TOI_EVENT_IMPACT && !(a->flags & PART_WRAPS)) {
        outcome = circles_toi(&sim->paths.at[a->body].trajectory, &sim->paths.at[b->body].trajectory,
                              a->radius + b->radius, &input, &time);
    } else {
        outcome = search_hulls(sim, key, kind, &input, &time);
    }
    if (outcome != TOI_MISS) {
        push_event(sim, outcome == TOI_HIT ? kind : TOI_EVENT_RESUME, key, a->body, b->body, time);
    }
    return min_gap;
}

void schedule_guard(struct sim *sim, uint64_t key, double time) {
    if (needs_guard(sim, &sim->parts.at[key_high(key)], &sim->parts.at[key_low(key)], time)) {
        search_pair(sim, key, TOI_EVENT_GUARD, (time_span){time, sim->slice.seconds});
    }
}

static bool is_crushing(const struct sim *sim, uint64_t key, const struct part *a, const struct part *b) {
    return (sim->bodies.at[a->body].type == CAROM_KINEMATIC ||
            sim->bodies.at[b->body].type == CAROM_KINEMATIC) &&
           contact_flags(sim, key) & CONTACT_CRUSHING;
}

static void schedule_near_pair(struct sim *sim, uint64_t key, time_span span, solver_hint in_solver) {
    double time = span.from;
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    const body_scratch *scratch_a = &sim->scratch.at[a->body];
    const body_scratch *scratch_b = &sim->scratch.at[b->body];
    uint32_t flags = a->flags | b->flags;
    if (is_crushing(sim, key, a, b)) {
        return;
    }
    toi_event_kind kind =
        flags & PART_SENSOR ? TOI_EVENT_SENSOR
                            : kind_of_search(sim, key, scratch_a, scratch_b, in_solver, flags & PART_ONE_WAY);
    if (kind == TOI_EVENT_GUARD) {
        schedule_guard(sim, key, time);
    } else if (kind == TOI_EVENT_IMPACT || sim->slice.sensor_budget >= 0) {
        /* A part that is well into a thin wall has no telling which side is out, and might miss it. */
        bool buried = search_pair(sim, key, kind, span) < -sim->tolerance.contact_margin;
        if (buried && !(flags & (PART_SENSOR | PART_ONE_WAY)) &&
            (scratch_a->mode == MODE_IMMOVABLE || scratch_b->mode == MODE_IMMOVABLE)) {
            schedule_guard(sim, key, time);
        }
    }
}

/* When the pair's bounding circles overlap, in the rest of the slice. What is in a sensor must be followed
 * out of it, however far that is. */
ALWAYS_INLINE time_span span_to_search(const struct sim *sim, uint64_t key, double time) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    uint32_t flags = a->flags | b->flags;
    if (flags & (PART_WALL | PART_WRAPS) ||
        (flags & PART_SENSOR && contact_flags(sim, key) & CONTACT_TOUCHING)) {
        return (time_span){time, sim->slice.seconds};
    }
    double radii = a->max_extent + a->radius + b->max_extent + b->radius + sim->tolerance.contact_margin;
    return bounding_circles_overlap(&sim->paths.at[a->body].trajectory, &sim->paths.at[b->body].trajectory,
                                    radii, time, sim->slice.seconds);
}

void schedule_approached_pair(struct sim *sim, uint64_t key, double time) {
    schedule_near_pair(sim, key, (time_span){time, span_to_search(sim, key, time).until}, MAYBE_IN_SOLVER);
}

/* Lazy evaluation: a pair is not searched before its bounding circles meet, since in a crowd one of the two
 * has mostly changed its path by then. */
static void schedule_any_pair(struct sim *sim, uint64_t key, double time, solver_hint in_solver) {
    time_span span = span_to_search(sim, key, time);
    if (span.from == time) {
        schedule_near_pair(sim, key, span, in_solver);
    } else if (span.from <= sim->slice.seconds) {
        push_event(sim, TOI_EVENT_APPROACH, key, sim->parts.at[key_high(key)].body,
                   sim->parts.at[key_low(key)].body, span.from);
    }
}

NEVER_INLINE void schedule_mixed_pair(struct sim *sim, uint64_t key, double time, solver_hint in_solver) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    if (is_deep_in_sensor(sim, key) && contact_flags(sim, key) & CONTACT_TOUCHING) {
        return; /* it cannot leave in this slice */
    }
    const struct part *ball = ball_against_static_faces(sim, a, b);
    toi_input input = toi_input_for(sim, time, false);
    toi_result outcome = TOI_UNFINISHED;
    if (ball) {
        posed_hull fixed = posed_part(sim, ball == a ? b : a);
        outcome = circle_face_toi(&fixed, &sim->paths.at[ball->body].trajectory, ball->radius, &input, &time);
    }
    if (outcome == TOI_UNFINISHED) {
        schedule_any_pair(sim, key, time, in_solver);
    } else if (outcome == TOI_HIT) {
        sim->stats.searches++;
        push_event(sim, TOI_EVENT_IMPACT, key, a->body, b->body, time);
    }
}

void schedule_toi(struct sim *sim, uint64_t key, double time, solver_hint in_solver) {
    uint32_t body_a = sim->broad.proxies.at[key_high(key)].owner;
    uint32_t body_b = sim->broad.proxies.at[key_low(key)].owner;
    if (!is_ballistic_ball(&sim->scratch.at[body_a]) || !is_ballistic_ball(&sim->scratch.at[body_b])) {
        schedule_mixed_pair(sim, key, time, in_solver);
        return;
    }
    toi_input input = toi_input_for(sim, time, false);
    double radii = sim->parts.at[key_high(key)].radius + sim->parts.at[key_low(key)].radius;
    sim->stats.searches++;
    if (circles_linear_toi(&sim->paths.at[body_a].trajectory, &sim->paths.at[body_b].trajectory, radii,
                           &input, &time) == TOI_HIT) {
        push_event(sim, TOI_EVENT_IMPACT, key, body_a, body_b, time);
    }
}

/* Of two bodies that have both changed, the second to be rescheduled sees to their pair. */
static void schedule_neighbours(struct sim *sim, uint32_t part_id, index_array near, double time) {
    const proxy *proxies = sim->broad.proxies.at;
    const proxy *own = &proxies[part_id];
    bool ball = sim->scratch.at[own->owner].flags & SLICE_BALL; /* which ignores nothing */
    EACH (uint32_t, found, near) {
        const proxy *other = &proxies[*found];
        bool wanted = (int)aabb_overlap(own->swept, other->swept) &
                      proxies_may_collide(&sim->broad, part_id, *found) &
                      !(sim->scratch.at[other->owner].flags & SLICE_NEEDS_TOI);
        if (wanted &&
            (ball || !parts_ignore_each_other(sim, &sim->parts.at[part_id], &sim->parts.at[*found]))) {
            schedule_toi(sim, pair_key(part_id, *found), time, MAYBE_IN_SOLVER);
        }
    }
}

/* For the budgets. Which cell parts there are depends on history, so they are not counted. */
ALWAYS_INLINE uint32_t count_neighbours(const struct sim *sim, index_array near) {
    uint32_t count = near.count;
    for (uint32_t i = 0; has_tiles(sim) && i < near.count; i++) {
        count -= (sim->parts.at[near.at[i]].flags & PART_CELL) != 0;
    }
    return count;
}

NEVER_INLINE void schedule_crossings(struct sim *sim, uint32_t id, double time) {
    EACH_PART (part_id, sim, id) {
        if (sim->slice.sensor_budget >= 0) {
            const proxy *own = &sim->broad.proxies.at[part_id];
            index_array near =
                broadphase_query_for(&sim->broad, part_id, own->swept,
                                     sim->slice.sensor_trees & trees_crossed_by(&sim->broad, own));
            schedule_neighbours(sim, part_id, near, time);
            sim->slice.sensor_budget -= count_neighbours(sim, near);
        }
    }
}

/* A fast path for the commonest case: two balls that have just met share one query. Returns how many parts
 * it found, or 0 if they are no such two. */
static uint32_t reschedule_two_balls(struct sim *sim, const uint32_t ids[2], double time) {
    if (!(sim->scratch.at[ids[0]].flags & sim->scratch.at[ids[1]].flags & SLICE_BALL)) {
        return 0;
    }
    const uint32_t part_ids[2] = {sim->bodies.at[ids[0]].first_part, sim->bodies.at[ids[1]].first_part};
    aabb first = sim->broad.proxies.at[part_ids[0]].swept;
    aabb second = sim->broad.proxies.at[part_ids[1]].swept;
    if (!aabb_overlap(first, second) || filter_of_proxy(&sim->broad, part_ids[0]).exclusive ||
        filter_of_proxy(&sim->broad, part_ids[1]).exclusive) {
        return 0;
    }
    index_array near = broadphase_query(&sim->broad, aabb_union(first, second), sim->slice.trees);
    uint32_t neighbours = count_neighbours(sim, near);
    for (int side = 0; side < 2; side++) {
        schedule_neighbours(sim, part_ids[side], near, time);
        set_slice_flags(&sim->scratch.at[ids[side]], SLICE_NEEDS_TOI, false);
    }
    if (sim->slice.sensor_trees != 0) { /* only now, since a query overwrites the last one's list */
        schedule_crossings(sim, ids[0], time);
        schedule_crossings(sim, ids[1], time);
    }
    return neighbours;
}

static uint64_t reschedule_each(struct sim *sim, index_array changed, double time) {
    uint64_t neighbours = 0;
    EACH (uint32_t, id, changed) {
        EACH_PART (part_id, sim, *id) {
            uint32_t trees = sim->parts.at[part_id].flags & PART_SENSOR ? 0 : sim->slice.trees;
            index_array near =
                broadphase_query_for(&sim->broad, part_id, sim->broad.proxies.at[part_id].swept, trees);
            schedule_neighbours(sim, part_id, near, time);
            neighbours += count_neighbours(sim, near);
        }
        if (sim->slice.sensor_trees != 0) {
            schedule_crossings(sim, *id, time);
        }
        set_slice_flags(&sim->scratch.at[*id], SLICE_NEEDS_TOI, false);
    }
    return neighbours;
}

uint64_t reschedule_changed(struct sim *sim, double time) {
    index_array changed = sim->slice.changed;
    sim->slice.changed.count = 0;
    EACH (uint32_t, id, changed) {
        update_swept_aabbs(sim, *id);
        if (has_tiles(sim)) {
            want_cells_under(sim, *id);
        }
    }
    uint32_t together = changed.count == 2 ? reschedule_two_balls(sim, changed.at, time) : 0;
    return together > 0 ? together : reschedule_each(sim, changed, time);
}
