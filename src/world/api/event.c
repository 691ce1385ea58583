/* Reading what happened, and what is touching. */
#include "world/api/event.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/images.h"
#include "sim/removed_contacts.h"
#include "sim/touching.h"
#include "world/checks.h"

carom_status carom_world_read_events(carom_world *world, carom_event *events, uint32_t stride,
                                     uint32_t capacity, uint32_t *total) {
    listing list = start_listing(events, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    for (uint32_t i = 0; i < min_u32(capacity, world->sim.events.count); i++) {
        list_record(&list, &world->sim.events.at[i], sizeof(carom_event));
    }
    DELIVER(total, world->sim.events.count);
    return CAROM_OK;
}

carom_status carom_event_read(carom_world *world, uint32_t index, carom_event *event, uint32_t size) {
    deliver(event, size, NULL, 0);
    TRY(need_world(world));
    TRY(check_index(world, "index", index, world->sim.events.count));
    deliver(event, size, &world->sim.events.at[index], sizeof *event);
    return CAROM_OK;
}

bool find_lasting_manifold(const struct sim *sim, const struct contact *pair, bool swap, manifold *found) {
    const struct part *a = &sim->parts.at[swap ? key_low(pair->key) : key_high(pair->key)];
    const struct part *b = &sim->parts.at[swap ? key_high(pair->key) : key_low(pair->key)];
    if (!(pair->flags & CONTACT_TOUCHING) || (a->flags | b->flags) & PART_SENSOR ||
        has_removed_part(sim, pair)) {
        return false;
    }
    posed_hull at_a;
    posed_hull at_b;
    pose_together(sim, a, &at_a, b, &at_b);
    collide(&at_a, &at_b, HUGE_VAL, &(seam_rules){0}, found);
    return true;
}

static void list_contact_from(const struct sim *sim, const struct contact *pair, bool swap, listing *list) {
    const struct part *a = &sim->parts.at[swap ? key_low(pair->key) : key_high(pair->key)];
    const struct part *b = &sim->parts.at[swap ? key_high(pair->key) : key_low(pair->key)];
    manifold found;
    if (!find_lasting_manifold(sim, pair, swap, &found)) {
        return;
    }
    carom_contact read = {
        .a = body_handle(sim, a->body),
        .b = body_handle(sim, b->body),
        .shape_a = shape_handle(sim, a->shape),
        .shape_b = shape_handle(sim, b->shape),
        .point = found.count > 0 ? vec_lerp(found.points[0].at, found.points[found.count - 1].at, 0.5)
                                 : found.plane_point,
        .normal = found.normal,
        .gap = found.gap,
        .force = pair->mean_force,
        .column = column_of(cell_of_pair(sim, a, b)),
        .row = row_of(cell_of_pair(sim, a, b)),
    };
    list_record(list, &read, sizeof read);
}

static void list_contact(struct sim *sim, struct contact *pair, void *context) {
    list_contact_from(sim, pair, false, context);
}

carom_status carom_world_read_contacts(carom_world *world, carom_contact *contacts, uint32_t stride,
                                       uint32_t capacity, uint32_t *total) {
    listing list = start_listing(contacts, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    visit_contacts(&world->sim, list_contact, &list);
    return CAROM_OK;
}

carom_status carom_body_read_contacts(carom_world *world, carom_body body, carom_contact *contacts,
                                      uint32_t stride, uint32_t capacity, uint32_t *total) {
    uint32_t id;
    listing list = start_listing(contacts, stride, capacity, total);
    TRY(find_body(world, body, &id));
    TRY(check_listing(world, &list));
    struct sim *sim = &world->sim;
    EACH_PART (part_id, sim, id) {
        index_array touching = list_touching_parts(sim, part_id);
        EACH (uint32_t, other, touching) {
            list_contact_from(sim, find_contact(sim, pair_key(part_id, *other)), *other < part_id, &list);
        }
    }
    return CAROM_OK;
}
