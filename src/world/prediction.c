/* A prediction is a rehearsal: the real step, run in the real world, with a cast of only the launched body
 * and whatever moves by itself. The simulation's lists are swapped for empty ones, so its cost does not
 * depend on the other bodies, and the few records that it changes are put back. */
#include "base/float_mode.h"
#include "step/contact_store.h"
#include "step/paths.h"
#include "step/report.h"
#include "step/step.h"
#include "world/actions.h"
#include "world/bodies.h"
#include "world/calls.h"
#include "world/fields.h"

#include <string.h>

/* A body in the cast, as it was. */
typedef struct actor {
    uint32_t id, first_joint;
    body item;
    drive engine;
} actor;

typedef struct production {
    actor *cast;
    uint32_t count;
    settings state;
    step_counts counts;
    uint32_t runaway, next_action, reusable_bodies, reusable_shapes;
} production;

static bool add_if_kinematic(carom_world *world, uint32_t id) {
    sim *inner = &world->sim;
    return inner->bodies.at[id].type != CAROM_KINEMATIC || !is_awake(inner, id) ||
           array_push(&inner->heap, &world->found, id);
}

/* Lists the cast in world->found, in order and each once. */
static bool choose_cast(carom_world *world, uint32_t launched) {
    sim *inner = &world->sim;
    world->found.count = 0;
    bool listed = array_push(&inner->heap, &world->found, launched);
    EACH (uint32_t, piece, inner->broad.trees[TREE_KINEMATIC].items) {
        listed = listed && (*piece == NONE || add_if_kinematic(world, inner->parts.at[*piece].body));
    }
    EACH (uint32_t, id, inner->field_order) {
        listed = listed && add_if_kinematic(world, inner->fields.at[*id].body);
    }
    sort_without_repeats(&world->found);
    return listed;
}

/* Lengthens an array whose bytes are all the same between rehearsals. */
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
    sim *inner = &world->sim;
    rehearsal *lists = &world->rehearsal;
    lists->contacts.count = lists->incoming.count = lists->patches.count = 0;
    EACH_PART (piece, inner, launched) {
        index_array near =
            broadphase_search(&inner->broad, inner->broad.proxies.at[piece].reach, IMMOVABLE_TREES);
        EACH (uint32_t, other, near) {
            const contact *pair = find_contact(inner, pair_key(piece, *other));
            if (!pair) {
                continue;
            }
            contact copy = *pair;
            copy.patch = pair->patch == NONE ? NONE : lists->patches.count;
            if ((pair->patch != NONE &&
                 !array_push(&inner->heap, &lists->patches, inner->patches.at[pair->patch])) ||
                !array_push(&inner->heap, &lists->incoming, copy)) {
                return false;
            }
        }
    }
    return true;
}

static bool prepare_lists(carom_world *world, uint32_t launched) {
    sim *inner = &world->sim;
    rehearsal *lists = &world->rehearsal;
    memory *heap = &inner->heap;
    lists->awake.count = lists->roused.count = lists->awake_joints.count = lists->moved.count = 0;
    lists->dormant.count = lists->pairs.count = 0;
    return choose_cast(world, launched) && copy_contacts(world, launched) &&
           array_reserve(heap, &lists->actors, (uint64_t)world->found.count * sizeof(actor)) &&
           array_reserve(heap, &lists->awake, world->found.count) &&
           array_reserve(heap, &lists->roused, world->found.count) &&
           array_reserve(heap, &lists->moved, inner->parts.count + 1ULL) &&
           pad_array(heap, &lists->marks.raw, 1, inner->parts.count, 0) &&
           pad_array(heap, &lists->first_dormant.raw, sizeof(uint32_t), inner->bodies.count, 0xFF);
}

static void swap_lists(sim *world, rehearsal *lists) {
    array_swap(&world->awake, &lists->awake);
    array_swap(&world->roused, &lists->roused);
    array_swap(&world->awake_joints, &lists->awake_joints);
    array_swap(&world->contacts, &lists->contacts);
    array_swap(&world->now.old_contacts, &lists->old_contacts);
    array_swap(&world->now.old_patches, &lists->old_patches);
    array_swap(&world->incoming, &lists->incoming);
    array_swap(&world->patches, &lists->patches);
    array_swap(&world->dormant, &lists->dormant);
    array_swap(&world->first_dormant, &lists->first_dormant);
    array_swap(&world->events, &lists->events);
    array_swap(&world->knots, &lists->knots);
    array_swap(&world->broad.moved, &lists->moved);
    array_swap(&world->broad.marks, &lists->marks);
    array_swap(&world->broad.pairs, &lists->pairs);
}

static actor take_stage(sim *world, uint32_t id) {
    body *item = &world->bodies.at[id];
    actor was = {id, world->details.at[id].first_joint, *item, {0}};
    was.engine = item->drive == NONE ? was.engine : *drive_of(world, id);
    world->details.at[id].first_joint = NONE;
    clear_flags(&item->flags, BODY_JOINTED | BODY_ROUSED | BODY_WOKE);
    item->flags |= BODY_AWAKE | BODY_LISTED;
    array_append(&world->awake, id);
    EACH_PART (piece, world, id) {
        world->broad.proxies.at[piece].active = true;
        broadphase_touch(&world->broad, piece);
    }
    return was;
}

static production begin_rehearsal(carom_world *world) {
    sim *inner = &world->sim;
    sort_actions(world);
    production show = {(actor *)(void *)world->rehearsal.actors.at,
                       world->found.count,
                       inner->state,
                       inner->counts,
                       inner->runaway,
                       world->terms.next_action,
                       inner->body_slots.reusable,
                       inner->shape_slots.reusable};
    swap_lists(inner, &world->rehearsal);
    for (uint32_t i = 0; i < show.count; i++) {
        show.cast[i] = take_stage(inner, world->found.at[i]);
    }
    inner->state.progress = (step_progress){0};
    inner->state.awake_sorted = show.count;
    inner->state.free_dormant = NONE;
    inner->keep_knots = true;
    return show;
}

static void end_rehearsal(carom_world *world, const production *show) {
    sim *inner = &world->sim;
    EACH (dormant_contact, shelved, inner->dormant) {
        inner->first_dormant.at[inner->parts.at[key_high(shelved->kept.key)].body] = NONE;
        inner->first_dormant.at[inner->parts.at[key_low(shelved->kept.key)].body] = NONE;
    }
    EACH (uint32_t, piece, inner->broad.moved) {
        inner->broad.marks.at[*piece] = 0;
    }
    swap_lists(inner, &world->rehearsal);
    inner->state = show->state;
    inner->counts = show->counts;
    inner->runaway = show->runaway;
    inner->body_slots.reusable = show->reusable_bodies;
    inner->shape_slots.reusable = show->reusable_shapes;
    inner->keep_knots = inner->broad.swamped = false;
    world->terms.next_action = show->next_action;
    for (const actor *was = show->cast; was < show->cast + show->count; was++) {
        inner->bodies.at[was->id] = was->item;
        inner->details.at[was->id].first_joint = was->first_joint;
        if (was->item.drive != NONE) {
            *drive_of(inner, was->id) = was->engine;
        }
        stand_still(inner, was->id);
        EACH_PART (piece, inner, was->id) {
            broadphase_touch(&inner->broad, piece);
        }
    }
}

static void list_waypoint(listing *list, const body *item, const motion *now, double time, carom_body hit,
                          vec point) {
    carom_waypoint made = {time, origin_at(item, now), now->angle, now->velocity, hit, point};
    list_record(list, &made, sizeof made);
}

static bool rehearse(carom_world *world, uint32_t id, const carom_launch_def *launch, listing *list) {
    sim *inner = &world->sim;
    const body *item = &inner->bodies.at[id];
    uint32_t steps = (uint32_t)ceil(launch->duration * inner->state.rate - 1e-6);
    int32_t bounces = 0;
    inner->launched = id;
    set_body_velocity(inner, id, launch->velocity, launch->spin);
    for (uint32_t step = 0; step < steps; step++) {
        inner->events.count = inner->knots.count = 0;
        take_actions(world, id);
        wake_around_fields(inner, NONE, id);
        if (!take_step(inner, IMMOVABLE_TREES)) {
            return false;
        }
        EACH (knot, bounce, inner->knots) {
            if (bounce->other == NONE) {
                continue;
            }
            list_waypoint(list, item, &bounce->after, step / inner->state.rate + bounce->time,
                          body_handle(inner, bounce->other), bounce->point);
            if (++bounces == launch->max_bounces) {
                return true;
            }
        }
        list_waypoint(list, item, &item->now, (step + 1) / inner->state.rate, (carom_body){0}, ZERO_VEC);
    }
    return true;
}

carom_status carom_world_predict(carom_world *world, const carom_launch_def *launch, carom_waypoint *path,
                                 uint32_t stride, uint32_t capacity, uint32_t *total) {
    carom_launch_def whole;
    uint32_t id;
    listing list = start_listing(path, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    TRY(def_accept(DEF_LAUNCH, launch, &whole, &world->error));
    TRY(find_dynamic_body(world, whole.body, "be launched", &id));
    TRY(need_memory(world, prepare_lists(world, id)));
    float_mode games_mode = float_mode_enter();
    production show = begin_rehearsal(world);
    bool finished = rehearse(world, id, &whole, &list);
    end_rehearsal(world, &show);
    float_mode_leave(games_mode);
    if (!finished) {
        CLEAR(total);
    }
    return need_memory(world, finished);
}
