/* Sorts the contacts by their shapes, and queries the broad phase for the parts of each pair that touch. */
#include "sim/removed_contacts.h"

#include "sim/cell_parts.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/swept_aabb.h"

/* Out of memory, it sets heap.failed. */
static void note_if_removed(struct sim *sim, struct contact *pair, void *context) {
    removed_contact_array *list = context;
    if (pair->flags & CONTACT_TOUCHING && has_removed_part(sim, pair)) {
        const struct part *a = &sim->parts.at[key_high(pair->key)];
        const struct part *b = &sim->parts.at[key_low(pair->key)];
        removed_contact noted = {is_named_first(sim, a, b) ? key_of(a->shape, b->shape)
                                                           : key_of(b->shape, a->shape),
                                 cell_of_pair(sim, a, b),
                                 sensor_cell(sim, a, b) != NONE,
                                 (uint8_t)(senses(a, b) + senses(b, a)),
                                 (pair->flags & CONTACT_LOADED) != 0,
                                 false};
        (void)array_push(&sim->heap, list, noted);
    }
}

static uint64_t kind_of_touch(const removed_contact *removed) {
    return key_of(removed->sensors, removed->by_cell ? removed->cell : NONE);
}

static bool removed_contact_before(const void *first, const void *second) {
    const removed_contact *a = first;
    const removed_contact *b = second;
    return a->shapes != b->shapes ? a->shapes < b->shapes : kind_of_touch(a) < kind_of_touch(b);
}

/* Leaves one for each pair of shapes; for a pad, one as a sensor and one as a solid; and one for each cell
 * that is a sensor. */
static bool sort_and_merge(struct sim *sim, removed_contact_array *list) {
    if (!array_make_room(&sim->heap, list, list->count)) {
        return false;
    }
    if (list->count > 0) {
        sort_records(list->at, list->at + list->count, list->count, sizeof *list->at, removed_contact_before);
    }
    uint32_t kept = 0;
    EACH (removed_contact, each, *list) {
        each->severed |= is_severed(sim, sim->shapes.at[key_high(each->shapes)].body,
                                    sim->shapes.at[key_low(each->shapes)].body);
        if (kept == 0 || removed_contact_before(&list->at[kept - 1], each)) {
            list->at[kept++] = *each;
        }
        list->at[kept - 1].loaded |= each->loaded;
        list->at[kept - 1].severed |= each->severed;
        list->at[kept - 1].cell = min_u32(list->at[kept - 1].cell, each->cell);
    }
    list->count = kept;
    return true;
}

bool list_removed_contacts(struct sim *sim, removed_contact_array *list) {
    list->count = 0;
    if (!sim->dirty.any_removed_part) {
        return true;
    }
    sim->heap.failed = false;
    EACH (removed_contact, each, sim->removed_contacts) {
        (void)array_push(&sim->heap, list, *each);
    }
    visit_contacts(sim, note_if_removed, list);
    return !sim->heap.failed && sort_and_merge(sim, list);
}

/* Whether a contact can pass to a part of its first shape and a part of its second. */
static bool can_pass_to(const struct sim *sim, const removed_contact *removed, uint32_t first,
                        uint32_t second) {
    const struct part *a = &sim->parts.at[first];
    const struct part *b = &sim->parts.at[second];
    if (key_of(a->shape, b->shape) != removed->shapes || senses(a, b) + senses(b, a) != removed->sensors ||
        (a->flags & PART_SENSOR && parts_ignore_each_other(sim, a, b)) || !is_named_first(sim, a, b) ||
        sensor_cell(sim, a, b) != (removed->by_cell ? removed->cell : NONE) ||
        (a->flags | b->flags) & PART_PROTOTYPE || !proxies_may_collide(&sim->broad, first, second)) {
        return false;
    }
    posed_hull at_a;
    posed_hull at_b;
    pose_together(sim, a, &at_a, b, &at_b);
    return !(at_a.shape.endless && at_b.shape.endless) &&
           aabb_overlap(static_aabb(sim, a), static_aabb(sim, b)) &&
           gap_between(&at_a, &at_b) < sim->tolerance.contact_margin;
}

/* A destroyed shape has no parts. How many tiles have depends on history, so they count as the larger. */
static const struct shape *smaller_shape(const struct shape *a, const struct shape *b) {
    return b->kind == CAROM_TILES || (a->kind != CAROM_TILES && a->part_count <= b->part_count) ? a : b;
}

static void want_cells_to_pass_to(struct sim *sim, const removed_contact *removed) {
    const struct shape *a = &sim->shapes.at[key_high(removed->shapes)];
    const struct shape *b = &sim->shapes.at[key_low(removed->shapes)];
    const struct shape *smaller = smaller_shape(a, b);
    const struct shape *tiles = smaller == a ? b : a;
    for (uint32_t i = 0; tiles->kind == CAROM_TILES && tiles->part_count > 0 && i < smaller->part_count;
         i++) {
        want_cells(sim, &sim->maps.at[tiles->map], static_aabb(sim, &sim->parts.at[smaller->first_part + i]));
    }
}

/* Returns whether any parts took it. The slice then decides, as for any other contact, whether it lasts. */
static bool pass_to_new_parts(struct sim *sim, const removed_contact *removed) {
    const struct shape *a = &sim->shapes.at[key_high(removed->shapes)];
    const struct shape *b = &sim->shapes.at[key_low(removed->shapes)];
    const struct shape *smaller = smaller_shape(a, b);
    uint32_t flags = CONTACT_TOUCHING | (removed->sensors > 0 ? CONTACT_SENSOR : 0U) |
                     (removed->loaded ? CONTACT_LOADED : 0U);
    bool passed = false;
    for (uint32_t own = smaller->first_part; own < smaller->first_part + smaller->part_count; own++) {
        index_array near = broadphase_query(&sim->broad, static_aabb(sim, &sim->parts.at[own]), ALL_TREES);
        EACH (uint32_t, other, near) {
            if (!(smaller == a ? can_pass_to(sim, removed, own, *other)
                               : can_pass_to(sim, removed, *other, own))) {
                continue;
            }
            struct contact passed_on = {.key = pair_key(own, *other), .manifold = NONE, .flags = flags};
            passed = find_contact(sim, passed_on.key) || array_push(&sim->heap, &sim->incoming, passed_on);
        }
    }
    return passed;
}

static bool gather_removed_contacts(struct sim *sim) {
    EACH (struct contact, pair, sim->contacts) {
        note_if_removed(sim, pair, &sim->removed_contacts);
    }
    if (sim->heap.failed || !sort_and_merge(sim, &sim->removed_contacts)) {
        return false;
    }
    uint32_t kept = 0;
    EACH (struct contact, pair, sim->contacts) {
        if (!has_removed_part(sim, pair)) {
            sim->contacts.at[kept++] = *pair;
        }
    }
    sim->contacts.count = kept;
    return true;
}

bool settle_removed_contacts(struct sim *sim) {
    if (!gather_removed_contacts(sim)) {
        return false;
    }
    do {
        EACH (removed_contact, each, sim->removed_contacts) {
            if (has_tiles(sim)) {
                want_cells_to_pass_to(sim, each);
            }
        }
    } while (sim->slice.cells_missing && make_wanted_cells(sim));
    if (sim->heap.failed) {
        return false;
    }
    uint32_t first_event = sim->events.count;
    EACH (removed_contact, each, sim->removed_contacts) {
        if (each->severed || !pass_to_new_parts(sim, each)) {
            report_removed_contact(sim, each);
        }
    }
    if (sim->heap.failed) {
        sim->events.count = first_event;
        sim->incoming.count = 0;
        return false;
    }
    sim->removed_contacts.count = 0;
    sim->dirty.any_removed_part = sim->dirty.any_severed = false;
    sim->counters.settlings++;
    return true;
}
