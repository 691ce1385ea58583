/* A prediction runs the normal step in the real world, with only the launched body and the kinematic
 * bodies awake. The simulation's lists are swapped for empty ones, so its cost does not depend on the
 * other bodies, and the few records that it changes are put back. */
#include "base/float_mode.h"
#include "defs/property.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/path.h"
#include "sim/removed_contacts.h"
#include "step/step.h"
#include "world/checks.h"
#include "world/edit/actions.h"
#include "world/edit/bodies.h"
#include "world/edit/fields.h"

#include <string.h>

/* A body that the prediction simulates, as it was before. */
typedef struct saved_body {
    uint32_t id, first_joint;
    struct body body;
    spatial_vec rest_pose;
    body_controller controller;
} saved_body;

typedef struct saved_state {
    saved_body *bodies;
    uint32_t count;
    sim_clock clock;
    sim_counters counters;
    dirty_flags dirty;
    step_stats stats;
    uint32_t overflowed, next_action, reusable_bodies, reusable_shapes;
} saved_state;

static bool add_if_kinematic(carom_world *world, uint32_t id) {
    struct sim *sim = &world->sim;
    return sim->bodies.at[id].type != CAROM_KINEMATIC || !is_awake(sim, id) ||
           array_push(&sim->heap, &world->found, id);
}

/* Lists them in world->found, in order and each once. */
static bool list_simulated_bodies(carom_world *world, uint32_t launched) {
    struct sim *sim = &world->sim;
    world->found.count = 0;
    bool listed = array_push(&sim->heap, &world->found, launched);
    for (uint32_t trees = KINEMATIC_TREES | 1U << TREE_TILES; trees != 0; trees &= trees - 1) {
        EACH (uint32_t, part_id, sim->broad.trees[lowest_bit(trees)].items) {
            listed = listed && (*part_id == NONE || add_if_kinematic(world, sim->parts.at[*part_id].body));
        }
    }
    EACH (uint32_t, id, sim->field_order) {
        listed = listed && add_if_kinematic(world, sim->fields.at[*id].body);
    }
    sort_without_repeats(&world->found);
    return listed;
}

/* Lengthens an array whose bytes are all the same between predictions. */
static bool pad_array(memory *heap, raw_array *array, size_t item_size, uint32_t count, int byte) {
    if (count > array->capacity && !raw_array_grow(heap, array, item_size, count)) {
        return false;
    }
    if (count > array->count) {
        memset((char *)array->at + array->count * item_size, byte, (count - array->count) * item_size);
        array->count = count;
    }
    return true;
}

/* What the solver remembers of the launched body's contacts with things that it cannot move. */
static bool copy_contacts(carom_world *world, uint32_t launched) {
    struct sim *sim = &world->sim;
    prediction_lists *lists = &world->prediction;
    lists->contacts.count = lists->incoming.count = lists->manifolds.count = 0;
    EACH_PART (part_id, sim, launched) {
        index_array near =
            broadphase_query(&sim->broad, sim->broad.proxies.at[part_id].swept, IMMOVABLE_TREES);
        EACH (uint32_t, other, near) {
            const struct contact *pair = find_contact(sim, pair_key(part_id, *other));
            if (!pair) {
                continue;
            }
            struct contact copy = *pair;
            copy.manifold = pair->manifold == NONE ? NONE : lists->manifolds.count;
            if ((pair->manifold != NONE &&
                 !array_push(&sim->heap, &lists->manifolds, sim->manifolds.at[pair->manifold])) ||
                !array_push(&sim->heap, &lists->incoming, copy)) {
                return false;
            }
        }
    }
    return true;
}

/* The same for those that a change of outline has left to be settled. */
static bool copy_removed_contacts(carom_world *world, uint32_t launched) {
    struct sim *sim = &world->sim;
    removed_contact_array *list = &world->prediction.removed_contacts;
    if (!list_removed_contacts(sim, list)) {
        return false;
    }
    uint32_t kept = 0;
    EACH (removed_contact, each, *list) {
        uint32_t a = sim->shapes.at[key_high(each->shapes)].body;
        uint32_t b = sim->shapes.at[key_low(each->shapes)].body;
        list->at[kept] = *each;
        kept += (a == launched && !is_dynamic(sim, b)) || (b == launched && !is_dynamic(sim, a));
    }
    list->count = kept;
    return true;
}

static bool prepare_lists(carom_world *world, uint32_t launched) {
    struct sim *sim = &world->sim;
    prediction_lists *lists = &world->prediction;
    memory *heap = &sim->heap;
    lists->awake.count = lists->woken.count = lists->awake_joints.count = lists->moved.count = 0;
    lists->sleeping_contacts.count = lists->pairs.count = 0;
    return list_simulated_bodies(world, launched) && copy_contacts(world, launched) &&
           copy_removed_contacts(world, launched) &&
           array_reserve(heap, &lists->saved_bodies, (uint64_t)world->found.count * sizeof(saved_body)) &&
           array_reserve(heap, &lists->awake, world->found.count) &&
           array_reserve(heap, &lists->woken, world->found.count) &&
           array_reserve(heap, &lists->moved, sim->parts.count + 1ULL) &&
           pad_array(heap, &lists->marks.raw, 1, sim->parts.count, 0) &&
           pad_array(heap, &lists->first_sleeping_contact.raw, sizeof(uint32_t), sim->bodies.count, 0xFF);
}

static void swap_lists(struct sim *sim, prediction_lists *lists) {
    array_swap(&sim->awake, &lists->awake);
    array_swap(&sim->woken, &lists->woken);
    array_swap(&sim->awake_joints, &lists->awake_joints);
    array_swap(&sim->contacts, &lists->contacts);
    array_swap(&sim->slice.old_contacts, &lists->old_contacts);
    array_swap(&sim->slice.old_manifolds, &lists->old_manifolds);
    array_swap(&sim->incoming, &lists->incoming);
    array_swap(&sim->removed_contacts, &lists->removed_contacts);
    array_swap(&sim->manifolds, &lists->manifolds);
    array_swap(&sim->sleeping_contacts, &lists->sleeping_contacts);
    array_swap(&sim->first_sleeping_contact, &lists->first_sleeping_contact);
    array_swap(&sim->events, &lists->events);
    array_swap(&sim->keyframes, &lists->keyframes);
    array_swap(&sim->broad.moved, &lists->moved);
    array_swap(&sim->broad.marks, &lists->marks);
    array_swap(&sim->broad.pairs, &lists->pairs);
}

static saved_body save_body(struct sim *sim, uint32_t id) {
    struct body *body = &sim->bodies.at[id];
    saved_body was = {id, sim->cold.at[id].first_joint, *body, sim->cold.at[id].rest_pose, {0}};
    was.controller = body->controller == NONE ? was.controller : *controller_of(sim, id);
    sim->cold.at[id].first_joint = NONE;
    clear_flags(&body->flags, BODY_JOINTED | BODY_WOKEN | BODY_REPORT_WAKE);
    body->flags |= BODY_AWAKE | BODY_LISTED;
    array_append(&sim->awake, id);
    EACH_PART (part_id, sim, id) {
        sim->broad.proxies.at[part_id].active = true;
        broadphase_mark_moved(&sim->broad, part_id);
    }
    return was;
}

static saved_state begin_prediction(carom_world *world) {
    struct sim *sim = &world->sim;
    sort_actions(world);
    saved_state saved = {(saved_body *)(void *)world->prediction.saved_bodies.at,
                         world->found.count,
                         sim->clock,
                         sim->counters,
                         sim->dirty,
                         sim->stats,
                         sim->overflowed,
                         world->settings.next_action,
                         sim->body_slots.reusable,
                         sim->shape_slots.reusable};
    prediction_lists *lists = &world->prediction;
    swap_lists(sim, lists);
    lists->set_aside = (part_lists){&lists->contacts, &lists->incoming, &lists->sleeping_contacts,
                                    &lists->pairs,    &lists->moved,    &lists->marks};
    sim->set_aside = &lists->set_aside;
    for (uint32_t i = 0; i < saved.count; i++) {
        saved.bodies[i] = save_body(sim, world->found.at[i]);
    }
    sim->clock.progress = (step_progress){0};
    sim->counters.awake_sorted = saved.count;
    sim->counters.free_sleeping_contact = NONE;
    sim->dirty.any_starts_asleep = false; /* a launch calls that off */
    sim->keep_keyframes = true;
    return saved;
}

static void end_prediction(carom_world *world, const saved_state *saved) {
    struct sim *sim = &world->sim;
    EACH (sleeping_contact, sleeping, sim->sleeping_contacts) {
        sim->first_sleeping_contact.at[sim->parts.at[key_high(sleeping->contact.key)].body] = NONE;
        sim->first_sleeping_contact.at[sim->parts.at[key_low(sleeping->contact.key)].body] = NONE;
    }
    EACH (uint32_t, part_id, sim->broad.moved) {
        sim->broad.marks.at[*part_id] = 0;
    }
    swap_lists(sim, &world->prediction);
    sim->set_aside = NULL;
    sim->clock = saved->clock;
    sim->counters = saved->counters;
    sim->dirty = saved->dirty;
    sim->stats = saved->stats;
    sim->overflowed = saved->overflowed;
    sim->body_slots.reusable = saved->reusable_bodies;
    sim->shape_slots.reusable = saved->reusable_shapes;
    sim->keep_keyframes = sim->broad.pair_overflow = false;
    sim->predicted = GROUND;
    world->settings.next_action = saved->next_action;
    for (const saved_body *was = saved->bodies; was < saved->bodies + saved->count; was++) {
        uint32_t first_part = sim->bodies.at[was->id].first_part; /* making cell parts renumbers others */
        sim->bodies.at[was->id] = was->body;
        sim->bodies.at[was->id].first_part = first_part;
        sim->cold.at[was->id].first_joint = was->first_joint;
        sim->cold.at[was->id].rest_pose = was->rest_pose;
        if (was->body.controller != NONE) {
            *controller_of(sim, was->id) = was->controller;
        }
        set_static_path(sim, was->id);
        EACH_PART (part_id, sim, was->id) {
            broadphase_mark_moved(&sim->broad, part_id);
        }
    }
}

static void list_waypoint(listing *list, const struct body *body, const motion *state, double time,
                          carom_body hit, vec point) {
    carom_waypoint made = {time, origin_at(body, state), state->angle, state->velocity, hit, point};
    list_record(list, &made, sizeof made);
}

static bool run_prediction(carom_world *world, uint32_t id, const carom_launch_def *launch, listing *list) {
    struct sim *sim = &world->sim;
    const struct body *body = &sim->bodies.at[id];
    uint32_t steps = (uint32_t)ceil(launch->duration * sim->settings.rate - 1e-6);
    int32_t bounces = 0;
    sim->predicted = id;
    set_body_velocity(sim, id, launch->velocity, launch->spin);
    for (uint32_t step = 0; step < steps; step++) {
        sim->events.count = sim->keyframes.count = 0;
        take_actions(world, id);
        wake_around_fields(sim, NONE, id);
        if (!take_step(sim, IMMOVABLE_TREES)) {
            return false;
        }
        EACH (keyframe, bounce, sim->keyframes) {
            if (bounce->other == NONE) {
                continue;
            }
            list_waypoint(list, body, &bounce->after, step / sim->settings.rate + bounce->time,
                          body_handle(sim, bounce->other), bounce->point);
            if (++bounces == launch->max_bounces || bounce->stopped) {
                return true;
            }
        }
        list_waypoint(list, body, &body->motion, (step + 1) / sim->settings.rate, (carom_body){0}, ZERO_VEC);
    }
    return true;
}

carom_status carom_world_predict(carom_world *world, const carom_launch_def *launch, carom_waypoint *path,
                                 uint32_t stride, uint32_t capacity, uint32_t *total) {
    carom_launch_def full;
    uint32_t id;
    listing list = start_listing(path, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    TRY(def_accept(DEF_LAUNCH, launch, &full, &world->error));
    TRY(find_dynamic_body(world, full.body, "be launched", &id));
    if (!is_enabled(&world->sim, id)) {
        return REFUSE(world, "body", "a disabled body cannot be launched; enable it first");
    }
    TRY(need_memory(world, prepare_lists(world, id)));
    float_mode caller_mode = float_mode_enter();
    saved_state saved = begin_prediction(world);
    world->clock.stepping = world->sim.contact_hook != NULL;
    bool finished = run_prediction(world, id, &full, &list);
    world->clock.stepping = false;
    end_prediction(world, &saved);
    float_mode_leave(caller_mode);
    if (!finished) {
        CLEAR(total);
    }
    return need_memory(world, finished);
}
