#include "step/sleep.h"

#include "collide/pairs.h"
#include "step/contact_store.h"
#include "step/paths.h"
#include "step/report.h"

#include <string.h>

void rouse_body(sim *world, uint32_t id) {
    body *item = &world->bodies.at[id];
    bool was_awake = item->flags & BODY_AWAKE;
    item->rest_time = 0;
    clear_flags(&item->flags, BODY_DROWSY);
    if (!was_awake && !(item->flags & BODY_ROUSED)) {
        item->flags |= BODY_ROUSED;
        array_append(&world->roused, id);
    }
    if (was_awake || item->type == CAROM_STATIC) {
        return;
    }
    item->flags |= BODY_AWAKE | (item->type == CAROM_DYNAMIC ? BODY_WOKE : 0);
    world->state.sleepers -= item->type == CAROM_DYNAMIC;
    world->state.joints_stale |= (item->flags & BODY_JOINTED) != 0;
    if (!(item->flags & BODY_LISTED)) {
        item->flags |= BODY_LISTED;
        array_append(&world->awake, id);
    }
    EACH_PART (piece, world, id) {
        world->broad.proxies.at[piece].active = true;
        broadphase_touch(&world->broad, piece);
    }
}

void wake_in_box(sim *world, aabb box, uint32_t except) {
    if (world->state.sleepers == 0) {
        return;
    }
    index_array near = broadphase_search(&world->broad, box, 1U << TREE_DYNAMIC);
    EACH (uint32_t, piece, near) {
        uint32_t id = world->parts.at[*piece].body;
        if (id != except && !is_awake(world, id)) {
            rouse_body(world, id);
        }
    }
}

static void wake_neighbour(sim *world, uint32_t id) {
    if (is_dynamic(world, id) && slot_is_live(&world->body_slots, id) && !is_awake(world, id)) {
        rouse_body(world, id);
    }
}

static void wake_pair(sim *world, const contact *pair) {
    wake_neighbour(world, world->parts.at[key_high(pair->key)].body);
    wake_neighbour(world, world->parts.at[key_low(pair->key)].body);
}

void withdraw_body(sim *world, uint32_t id) {
    rouse_body(world, id);
    for (uint32_t link = world->first_dormant.at[id]; link != NONE;
         link = world->dormant.at[link / 2].next[link % 2]) {
        wake_pair(world, &world->dormant.at[link / 2].kept);
    }
    clear_flags(&world->bodies.at[id].flags, BODY_AWAKE | BODY_WOKE | BODY_RUNAWAY);
    world->state.awake_stale = true;
    world->state.joints_stale |= (world->bodies.at[id].flags & BODY_JOINTED) != 0;
}

static bool wake_neighbours(sim *world, uint32_t id) {
    while (world->first_dormant.at[id] != NONE) {
        if (!array_make_room(&world->heap, &world->incoming, 1)) {
            return false;
        }
        contact pair = unshelve_contact(world, id);
        if (pair.flags & CONTACT_LOADED || !is_dynamic(world, id)) {
            wake_pair(world, &pair);
        }
    }
    EACH_JOINT (link, world, id) {
        wake_neighbour(world, world->joints.at[link].body[0]);
        wake_neighbour(world, world->joints.at[link].body[1]);
    }
    return true;
}

bool spread_waking(sim *world) {
    for (uint32_t i = 0; i < world->roused.count; i++) {
        if (!wake_neighbours(world, world->roused.at[i])) {
            return false;
        }
    }
    if (!array_make_room(&world->heap, &world->events, world->roused.count)) {
        return false;
    }
    sort_indices(world->roused.at, world->roused.count);
    EACH (uint32_t, id, world->roused) {
        if (world->bodies.at[*id].flags & BODY_WOKE) {
            report_body(world, CAROM_EVENT_WAKE, *id, 0);
        }
        clear_flags(&world->bodies.at[*id].flags, BODY_ROUSED | BODY_WOKE);
    }
    world->roused.count = 0;
    return true;
}

static bool stays_awake(const sim *world, uint32_t piece) {
    return (world->bodies.at[world->parts.at[piece].body].flags & (BODY_AWAKE | BODY_DROWSY)) == BODY_AWAKE;
}

bool put_drowsy_to_sleep(sim *world) {
    uint32_t bodies = 0;
    uint32_t contacts = 0;
    EACH (uint32_t, id, world->awake) {
        bodies += (world->bodies.at[*id].flags & BODY_DROWSY) != 0;
    }
    EACH (contact, pair, world->contacts) {
        contacts += !stays_awake(world, key_high(pair->key)) && !stays_awake(world, key_low(pair->key));
    }
    if (!array_make_room(&world->heap, &world->events, bodies) ||
        !array_make_room(&world->heap, &world->dormant, contacts)) {
        return false;
    }
    EACH (uint32_t, id, world->awake) {
        body *item = &world->bodies.at[*id];
        if (!(item->flags & BODY_DROWSY)) {
            continue;
        }
        clear_flags(&item->flags, BODY_AWAKE | BODY_DROWSY | BODY_JAMMED | BODY_JOLTED);
        item->now.velocity = ZERO_VEC;
        item->now.spin = 0;
        stand_still(world, *id);
        world->state.joints_stale |= (item->flags & BODY_JOINTED) != 0;
        if (item->type == CAROM_DYNAMIC) {
            world->state.sleepers++;
            report_body(world, CAROM_EVENT_SLEEP, *id, 0);
        }
    }
    shelve_contacts(world);
    drop_inactive_pairs(&world->broad);
    world->state.awake_stale = true;
    world->state.any_drowsy = false;
    return true;
}

static void drop_the_sleeping(sim *world) {
    uint32_t kept = 0;
    uint32_t sorted = 0;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        uint32_t id = world->awake.at[i];
        if (is_awake(world, id)) {
            world->awake.at[kept++] = id;
            sorted += i < world->state.awake_sorted;
        } else {
            clear_flags(&world->bodies.at[id].flags, BODY_LISTED);
        }
    }
    world->awake.count = kept;
    world->state.awake_sorted = sorted;
    world->state.awake_stale = false;
}

/* In order, the list walks memory one way, and reports events the same way however it came about. */
bool tidy_awake_list(sim *world) {
    if (world->state.awake_stale) {
        drop_the_sleeping(world);
    }
    uint32_t *list = world->awake.at;
    uint32_t old = world->state.awake_sorted;
    uint32_t fresh = world->awake.count - old;
    if (fresh == 0 || !array_reserve(&world->heap, &world->now.spare, (uint64_t)fresh * sizeof *list)) {
        return fresh == 0;
    }
    uint32_t *added = memcpy(world->now.spare.at, list + old, fresh * sizeof *list);
    sort_indices(added, fresh);
    while (fresh > 0) {
        bool take_old = old > 0 && list[old - 1] > added[fresh - 1];
        list[old + fresh - 1] = take_old ? list[old - 1] : added[fresh - 1];
        old -= take_old;
        fresh -= !take_old;
    }
    world->state.awake_sorted = world->awake.count;
    return true;
}
