/* Event-driven simulation: take the earliest event, change the paths of the bodies in it, and find their
 * times of impact again. */
#include "step/toi/event_loop.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/path.h"
#include "sim/sleep.h"
#include "sim/stop_on_hit.h"
#include "step/toi/event_queue.h"
#include "step/toi/fallback.h"
#include "step/toi/guard.h"
#include "step/toi/impact.h"
#include "step/toi/impact_balls.h"
#include "step/toi/redirect.h"
#include "step/toi/search.h"

#include <float.h>

NEVER_INLINE void restart_path(struct sim *sim, uint32_t id) {
    set_motion_at(sim, id, sim->paths.at[id].trajectory.initial, 0);
}

/* A body that the solver left alone keeps its exact path. Returns whether its PAIR_SOLVER pairs may need a
 * time of impact all the same. */
ALWAYS_INLINE bool update_mode(struct sim *sim, uint32_t id) {
    body_scratch *scratch = &sim->scratch.at[id];
    bool in_pile = scratch->mode == MODE_PILE;
    if (scratch->mode == MODE_IMMOVABLE) {
        return false;
    }
    if (scratch->flags & (in_pile ? SLICE_IN_SOLVER : SLICE_SOLVER_MOVED)) {
        scratch->mode = in_pile ? MODE_PILE : MODE_RESTING;
        if (scratch->flags & SLICE_LEFT_AABB) {
            invalidate_events(sim, id);
        }
        return scratch->flags & SLICE_FAST;
    }
    scratch->mode = MODE_BALLISTIC;
    if (scratch->flags & SLICE_VARYING_FORCE) {
        restart_path(sim, id);
    }
    return in_pile || scratch->flags & SLICE_IN_SOLVER;
}

/* Whether a PAIR_SOLVER pair needs a time of impact all the same. */
ALWAYS_INLINE bool escapes_solver(const struct sim *sim, uint64_t key, const body_scratch *a,
                                  const body_scratch *b) {
    bool fast = (a->flags | b->flags) & SLICE_FAST;
    if (a->mode == MODE_PILE && b->mode == MODE_PILE) {
        return fast && may_pass_through(sim, &sim->parts.at[key_high(key)], &sim->parts.at[key_low(key)], 0);
    }
    return fast || a->mode == MODE_BALLISTIC || b->mode == MODE_BALLISTIC;
}

ALWAYS_INLINE void prefetch_path(const struct sim *sim, uint32_t part_id) {
    PREFETCH(&sim->parts.at[part_id].radius);
    PREFETCH(&sim->paths.at[sim->broad.proxies.at[part_id].owner].trajectory.initial);
    PREFETCH(&sim->paths.at[sim->broad.proxies.at[part_id].owner].trajectory.start);
}

/* Whether the separating axis that the narrow phase found holds all through the slice. `cursor` is an index
 * of the chunk's contacts, which are in the order of the pairs. */
ALWAYS_INLINE bool keeps_clear(const struct sim *sim, const pair_chunk *chunk, uint64_t key,
                               uint32_t *cursor) {
    if (chunk->input_count == 0) {
        return false;
    }
    while (*cursor + 1 < chunk[1].first_contact && sim->contacts.at[*cursor].key < key) {
        ++*cursor;
    }
    const contact_ref *ref = &sim->slice.refs.at[*cursor];
    if (sim->contacts.at[*cursor].key != key || ref->input == NONE) {
        return false;
    }
    const contact_input *input = &sim->slice.inputs.at[ref->input];
    /* Where the world wraps, the clearance is that of the nearest images only. */
    return input->clearance > 0 && !wraps(&sim->broad.wrap) &&
           stays_separated(&sim->paths.at[ref->body_a].trajectory, sim->parts.at[key_high(key)].max_extent,
                           &sim->paths.at[ref->body_b].trajectory, sim->parts.at[key_low(key)].max_extent,
                           (vec){input->normal_x, input->normal_y},
                           input->clearance * (1 - FLT_EPSILON) - 2 * sim->tolerance.zero_gap,
                           sim->slice.seconds);
}

NEVER_INLINE void schedule_chunk(struct sim *sim, uint32_t chunk, pair_class min) {
    const uint64_t *pairs = sim->broad.pairs.at;
    const uint8_t *classes = sim->slice.classes.at;
    const proxy *proxies = sim->broad.proxies.at;
    const body_scratch *scratch = sim->scratch.at;
    uint32_t listed[CHUNK_SIZE];
    uint32_t count = 0;
    for (uint32_t i = chunk * CHUNK_SIZE, end = chunk_end(sim, chunk); i < end; i++) {
        listed[count] = i;
        count += classes[i] >= min;
    }
    uint32_t cursor = sim->slice.chunks.at[chunk].first_contact;
    for (const uint32_t *i = listed; i < listed + count; i++) {
        uint32_t coming = listed[min_u32((uint32_t)(i - listed) + PREFETCH_DISTANCE / 2, count - 1)];
        if (classes[coming] == PAIR_TOI) {
            prefetch_path(sim, key_high(pairs[coming]));
            prefetch_path(sim, key_low(pairs[coming]));
        }
        uint64_t key = pairs[*i];
        const body_scratch *a = &scratch[proxies[key_high(key)].owner];
        const body_scratch *b = &scratch[proxies[key_low(key)].owner];
        if ((classes[*i] != PAIR_SOLVER || escapes_solver(sim, key, a, b)) &&
            !((a->flags | b->flags) & SLICE_NEEDS_TOI) &&
            !keeps_clear(sim, &sim->slice.chunks.at[chunk], key, &cursor)) {
            schedule_toi(sim, key, 0, classes[*i] == PAIR_TOI ? NOT_IN_SOLVER : IN_SOLVER);
        }
    }
}

static bool update_modes(struct sim *sim) {
    bool any_escapes = false;
    EACH (uint32_t, id, sim->awake) {
        any_escapes |= update_mode(sim, *id);
    }
    return any_escapes;
}

static void schedule_all(struct sim *sim) {
    bool any_escapes = (sim->slice.any_in_solver || !sim->slice.only_ballistic_balls) && update_modes(sim);
    pair_class min = any_escapes ? PAIR_SOLVER : PAIR_SOLVER_AND_GUARD;
    for (uint32_t chunk = 0; chunk + 1 < sim->slice.chunks.count; chunk++) {
        if (sim->slice.chunks.at[chunk].max_class >= min) {
            schedule_chunk(sim, chunk, min);
        }
    }
}

static void handle_sensor(struct sim *sim, const toi_event *event) {
    struct contact *pair = find_or_add_contact(sim, event->key);
    if (!pair) {
        return;
    }
    pair->flags = (pair->flags ^ CONTACT_TOUCHING) | CONTACT_SENSOR;
    const struct part *a = &sim->parts.at[key_high(event->key)];
    const struct part *b = &sim->parts.at[key_low(event->key)];
    uint32_t visitor = is_named_first(sim, a, b) ? b->body : a->body;
    motion state = true_motion(&sim->paths.at[visitor], event->time);
    report_pair(sim, pair->flags & CONTACT_TOUCHING ? CAROM_EVENT_ENTER : CAROM_EVENT_LEAVE, event->key,
                event->time, state.center, ZERO_VEC);
    sim->slice.sensor_budget -= NEIGHBOURS_PER_CROSSING;
    if (pair->flags & CONTACT_TOUCHING) {
        stop_on_hit(sim, event->key, event->time, state.center);
    }

    body_scratch *scratch = &sim->scratch.at[visitor];
    bool acts = (a->flags | b->flags) & (PART_ZONE | PART_PAD) && !(a->flags & b->flags & PART_SENSOR);
    if (acts && scratch->mode != MODE_IMMOVABLE) {
        wake_in_slice(sim, visitor);
        sim->paths.at[visitor].traction =
            scratch->flags & SLICE_IN_ZONE ? sim->paths.at[visitor].traction : 1;
        scratch->flags = (scratch->flags & ~(uint32_t)(SLICE_PLAIN | SLICE_BALL)) | SLICE_IN_ZONE;
        set_motion_at(sim, visitor, state, event->time);
    }
    if (!(scratch->flags & SLICE_NEEDS_TOI)) {
        schedule_toi(sim, event->key, event->time, NOT_IN_SOLVER);
    }
}

/* Conservative advancement ran out of iterations without an answer. */
static void resume_search(struct sim *sim, const toi_event *event) {
    bool sensor =
        (sim->parts.at[key_high(event->key)].flags | sim->parts.at[key_low(event->key)].flags) & PART_SENSOR;
    sim->slice.sensor_budget -= sensor ? NEIGHBOURS_PER_IMPACT : 0;
    if (sensor || charge_event(sim, event->key, RESUME_COLLAPSE_COUNT)) {
        schedule_toi(sim, event->key, event->time, MAYBE_IN_SOLVER);
    } else {
        clamp_pair(sim, event->key, NULL, event->time);
    }
}

static int64_t budget_of_slice(const struct sim *sim) {
    return (int64_t)((BASE_IMPACT_BUDGET + sim->settings.impact_budget * sim->awake.count) *
                     max_f64(60 * sim->slice.seconds, 1.0 / 16));
}

NEVER_INLINE void run_event_loop(struct sim *sim) {
    slice *slice = &sim->slice;
    slice->budget = budget_of_slice(sim);
    slice->link_budget = STRUCK_LINK_BUDGET;
    toi_event event;
    double last_time = 0;
    slice->event = &event;
    while (slice->queue.count > 0 && !sim->heap.failed && pop_event(sim, &event)) {
        ASSERT(!(event.time < last_time)); /* nothing is scheduled in the past */
        last_time = event.time;
        switch (event.kind) {
        case TOI_EVENT_IMPACT:
            if (!resolve_ball_impact(sim, &event)) {
                resolve_impact(sim, event.key, event.time);
            }
            break;
        case TOI_EVENT_GUARD:
            handle_guard(sim, &event);
            break;
        case TOI_EVENT_SENSOR:
            handle_sensor(sim, &event);
            break;
        case TOI_EVENT_APPROACH:
            schedule_approached_pair(sim, event.key, event.time);
            break;
        case TOI_EVENT_RESUME:
            resume_search(sim, &event);
            break;
        default:
            set_motion_at(sim, event.body_a,
                          trajectory_at(&sim->paths.at[event.body_a].trajectory, event.time), event.time);
            break;
        }
        slice->budget -= (int64_t)(reschedule_changed(sim, event.time) / NEIGHBOURS_PER_IMPACT);
    }
    slice->event = NULL;
}

void solve_impacts(struct sim *sim) {
    slice *slice = &sim->slice;
    if (sim->heap.failed) {
        return;
    }
    slice->budget = 0;
    slice->sensor_budget = NEIGHBOURS_PER_IMPACT * budget_of_slice(sim);
    schedule_all(sim);
    if (slice->changed.count > 0) {
        reschedule_changed(sim, 0);
    }
    if (slice->queue.count > 0) {
        run_event_loop(sim);
    }
    sim->stats.over_budget |= slice->budget < 0 || slice->sensor_budget < 0;
    if (slice->part_events.count > 0) {
        merge_part_events(sim);
    }
    if (slice->stopped.count > 0) {
        make_room_for_stopped_bodies(sim);
    }
    /* For finish_slice, which must not allocate. */
    (void)(array_make_room(&sim->heap, &sim->incoming, slice->new_contacts.count) &&
           array_reserve(&sim->heap, &slice->island_masses, sim->bodies.count));
}
