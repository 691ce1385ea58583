/* Waking spreads breadth first, over sleeping contacts and joints. */
#include "sim/sleep.h"

#include "collide/filter_unions.h"
#include "collide/pairs.h"
#include "sim/cells.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/path.h"
#include "sim/removed_contacts.h"
#include "sim/static_edits.h"
#include "sim/swept_aabb.h"

#include <string.h>

void wake_body(struct sim *sim, uint32_t id) {
    struct body *body = &sim->bodies.at[id];
    bool was_awake = body->flags & BODY_AWAKE;
    body->rest_time = 0;
    clear_flags(&body->flags, BODY_READY_TO_SLEEP);
    if (!was_awake && !(body->flags & BODY_WOKEN)) {
        body->flags |= BODY_WOKEN;
        array_append(&sim->woken, id);
        note_edit_of_body(sim, id);
    }
    if (was_awake || body->type == CAROM_STATIC || !is_enabled(sim, id)) {
        return;
    }
    body->flags |= BODY_AWAKE | (body->type == CAROM_DYNAMIC ? BODY_REPORT_WAKE : 0);
    sim->counters.sleepers -= body->type == CAROM_DYNAMIC;
    sim->dirty.joints_stale |= (body->flags & BODY_JOINTED) != 0;
    if (!(body->flags & BODY_LISTED)) {
        body->flags |= BODY_LISTED;
        array_append(&sim->awake, id);
    }
    EACH_PART (part_id, sim, id) {
        sim->broad.proxies.at[part_id].active = true;
        broadphase_mark_moved(&sim->broad, part_id);
    }
}

static void wake_if_asleep(struct sim *sim, uint32_t id) {
    if (!is_awake(sim, id)) {
        wake_body(sim, id);
    }
}

/* Whether the part, found near another, stands for something that this one could sense or be sensed by. A
 * map's box stands for its cells. */
static bool may_cross(const struct sim *sim, const struct part *own, uint32_t part_id) {
    const struct part *other = &sim->parts.at[part_id];
    if (!(other->flags & (PART_CELL | PART_PROTOTYPE))) {
        return true;
    }
    return is_map_box(sim, part_id) && (own->flags & PART_SENSOR || map_of(sim, other->shape)->has_sensors);
}

/* Two immovable parts meet only if one is a sensor, and only while a kinematic one is awake. */
static void wake_kinematic_near(struct sim *sim, uint32_t own_id, aabb box) {
    const struct part *own = &sim->parts.at[own_id];
    bool is_static = sim->bodies.at[own->body].type == CAROM_STATIC;
    uint32_t trees = is_static ? KINEMATIC_TREES : IMMOVABLE_TREES;
    if (!(own->flags & PART_PROTOTYPE)) {
        trees = (trees & trees_crossed_by(&sim->broad, &sim->broad.proxies.at[own_id])) | 1U << TREE_TILES;
    } else if (!(own->flags & PART_SENSOR) && !is_map_box(sim, own_id)) {
        trees &= SENSOR_TREES;
    }
    index_array near = broadphase_query(&sim->broad, box, trees);
    EACH (uint32_t, part_id, near) {
        uint32_t other = sim->parts.at[*part_id].body;
        uint32_t kinematic = is_static ? other : own->body;
        if (other != own->body && sim->bodies.at[kinematic].type == CAROM_KINEMATIC &&
            may_cross(sim, own, *part_id)) {
            wake_if_asleep(sim, kinematic);
        }
    }
}

void wake_in_box(struct sim *sim, uint32_t part_id, aabb box) {
    const proxy *own = &sim->broad.proxies.at[part_id];
    if (own->tree == TREE_DISABLED) {
        return;
    }
    uint32_t trees = sim->counters.sleepers > 0 ? DYNAMIC_TREES : 0;
    index_array near = own->tree == TREE_TILES ? broadphase_query(&sim->broad, box, trees)
                                               : broadphase_query_for(&sim->broad, part_id, box, trees);
    EACH (uint32_t, other, near) {
        if (sim->parts.at[*other].body != own->owner) {
            wake_if_asleep(sim, sim->parts.at[*other].body);
        }
    }
    if (!is_dynamic(sim, own->owner) && !is_awake(sim, own->owner)) {
        wake_kinematic_near(sim, part_id, box);
    }
}

/* The box of a map does it for all its cells. */
void wake_near_part(struct sim *sim, uint32_t part_id) {
    const struct part *part = &sim->parts.at[part_id];
    if (!(part->flags & (PART_CELL | PART_PROTOTYPE)) || is_map_box(sim, part_id)) {
        wake_in_box(sim, part_id, static_aabb(sim, part));
    }
}

void wake_near_body(struct sim *sim, uint32_t id) {
    EACH_PART (part_id, sim, id) {
        wake_near_part(sim, part_id);
    }
}

static void wake_neighbour(struct sim *sim, uint32_t id) {
    if (is_dynamic(sim, id) && slot_is_live(&sim->body_slots, id)) {
        wake_if_asleep(sim, id);
    }
}

/* A contact lasts only beside an awake body, so a static one wakes even a kinematic partner. The edit that
 * removed a part has already woken all that it should. */
static void wake_partner(struct sim *sim, uint32_t id, const struct contact *pair) {
    uint32_t other = sim->parts.at[key_high(pair->key)].body + sim->parts.at[key_low(pair->key)].body - id;
    bool must_wake = is_dynamic(sim, other) || (sim->bodies.at[id].type == CAROM_STATIC &&
                                                sim->bodies.at[other].type == CAROM_KINEMATIC);
    if (must_wake && !has_removed_part(sim, pair)) {
        wake_if_asleep(sim, other);
    }
}

void wake_with_partners(struct sim *sim, uint32_t id) {
    wake_body(sim, id);
    for (uint32_t link = sim->first_sleeping_contact.at[id]; link != NONE;
         link = sim->sleeping_contacts.at[link / 2].next[link % 2]) {
        wake_partner(sim, id, &sim->sleeping_contacts.at[link / 2].contact);
    }
}

void remove_from_awake_set(struct sim *sim, uint32_t id) {
    wake_with_partners(sim, id);
    clear_flags(&sim->bodies.at[id].flags, BODY_AWAKE | BODY_REPORT_WAKE | BODY_OVERFLOWED);
    sim->dirty.awake_stale = true;
    sim->dirty.joints_stale |= (sim->bodies.at[id].flags & BODY_JOINTED) != 0;
}

static bool wake_neighbours(struct sim *sim, uint32_t id) {
    while (sim->first_sleeping_contact.at[id] != NONE) {
        if (!array_make_room(&sim->heap, &sim->incoming, 1)) {
            return false;
        }
        struct contact pair = wake_contact(sim, id);
        if (pair.flags & CONTACT_LOADED || !is_dynamic(sim, id)) {
            wake_partner(sim, id, &pair);
        }
    }
    EACH_JOINT (link, sim, id) {
        wake_neighbour(sim, sim->joints.at[link].body[0]);
        wake_neighbour(sim, sim->joints.at[link].body[1]);
    }
    return true;
}

bool propagate_waking(struct sim *sim) {
    for (uint32_t i = 0; i < sim->woken.count; i++) {
        if (!wake_neighbours(sim, sim->woken.at[i])) {
            return false;
        }
    }
    if (!array_make_room(&sim->heap, &sim->events, sim->woken.count)) {
        return false;
    }
    sort_indices(sim->woken.at, sim->woken.count);
    EACH (uint32_t, id, sim->woken) {
        if (sim->bodies.at[*id].flags & BODY_REPORT_WAKE) {
            report_body(sim, CAROM_EVENT_WAKE, *id, 0);
        }
        clear_flags(&sim->bodies.at[*id].flags, BODY_WOKEN | BODY_REPORT_WAKE);
    }
    sim->woken.count = 0;
    return true;
}

static bool stays_awake(const struct sim *sim, uint32_t part_id) {
    return (sim->bodies.at[sim->parts.at[part_id].body].flags & (BODY_AWAKE | BODY_READY_TO_SLEEP)) ==
           BODY_AWAKE;
}

bool sleep_ready_bodies(struct sim *sim) {
    uint32_t bodies = 0;
    uint32_t contacts = 0;
    EACH (uint32_t, id, sim->awake) {
        bodies += (sim->bodies.at[*id].flags & BODY_READY_TO_SLEEP) != 0;
    }
    EACH (struct contact, pair, sim->contacts) {
        contacts += !stays_awake(sim, key_high(pair->key)) && !stays_awake(sim, key_low(pair->key));
    }
    if (!array_make_room(&sim->heap, &sim->events, bodies) ||
        !array_make_room(&sim->heap, &sim->sleeping_contacts, contacts)) {
        return false;
    }
    EACH (uint32_t, id, sim->awake) {
        struct body *body = &sim->bodies.at[*id];
        if (!(body->flags & BODY_READY_TO_SLEEP)) {
            continue;
        }
        clear_flags(&body->flags, BODY_AWAKE | BODY_READY_TO_SLEEP | BODY_JAMMED | BODY_UNCONVERGED);
        body->motion.velocity = ZERO_VEC;
        body->motion.spin = 0;
        set_static_path(sim, *id);
        sim->dirty.joints_stale |= (body->flags & BODY_JOINTED) != 0;
        if (body->type == CAROM_DYNAMIC) {
            sim->counters.sleepers++;
            report_body(sim, CAROM_EVENT_SLEEP, *id, 0);
        }
    }
    sleep_contacts(sim);
    drop_inactive_pairs(&sim->broad);
    sim->dirty.awake_stale = true;
    sim->dirty.any_ready_to_sleep = false;
    return true;
}

static void remove_sleepers(struct sim *sim) {
    uint32_t kept = 0;
    uint32_t sorted = 0;
    for (uint32_t i = 0; i < sim->awake.count; i++) {
        uint32_t id = sim->awake.at[i];
        if (is_awake(sim, id)) {
            sim->awake.at[kept++] = id;
            sorted += i < sim->counters.awake_sorted;
        } else {
            clear_flags(&sim->bodies.at[id].flags, BODY_LISTED);
        }
    }
    sim->awake.count = kept;
    sim->counters.awake_sorted = sorted;
    sim->dirty.awake_stale = false;
}

/* In order, the list walks memory one way, and reports events the same way however it came about. */
bool sort_awake_list(struct sim *sim) {
    if (sim->dirty.awake_stale) {
        remove_sleepers(sim);
    }
    uint32_t *list = sim->awake.at;
    uint32_t old = sim->counters.awake_sorted;
    uint32_t fresh = sim->awake.count - old;
    if (fresh == 0 || !array_reserve(&sim->heap, &sim->slice.spare, (uint64_t)fresh * sizeof *list)) {
        return fresh == 0;
    }
    uint32_t *added = memcpy(sim->slice.spare.at, list + old, fresh * sizeof *list);
    sort_indices(added, fresh);
    while (fresh > 0) {
        bool take_old = old > 0 && list[old - 1] > added[fresh - 1];
        list[old + fresh - 1] = take_old ? list[old - 1] : added[fresh - 1];
        old -= take_old;
        fresh -= !take_old;
    }
    sim->counters.awake_sorted = sim->awake.count;
    return true;
}

void wake_in_slice(struct sim *sim, uint32_t id) {
    body_scratch *scratch = &sim->scratch.at[id];
    if (scratch->flags & SLICE_ASLEEP && scratch->mode != MODE_IMMOVABLE &&
        array_push(&sim->heap, &sim->slice.woken, id)) {
        set_slice_flags(scratch, SLICE_ASLEEP, false);
        set_slice_flags(scratch, SLICE_IN_ZONE, sim->bodies.at[id].flags & BODY_IN_ZONE);
        sim->paths.at[id].traction = 1;
    }
}
