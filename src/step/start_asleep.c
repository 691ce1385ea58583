/* Staying awake spreads over joints and touching parts, by a work list. */
#include "step/start_asleep.h"

#include "base/sort.h"
#include "collide/filter_unions.h"
#include "sim/cell_parts.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/swept_aabb.h"
#include "step/forces/thruster.h"

static bool is_ready(const struct sim *sim, uint32_t id) {
    return sim->bodies.at[id].flags & BODY_READY_TO_SLEEP;
}

static bool is_at_rest(const struct sim *sim, uint32_t id) {
    const body_controller *controller = controller_of(sim, id);
    const struct body *body = &sim->bodies.at[id];
    return vec_is_zero(body->motion.velocity) && body->motion.spin == 0 &&
           (!controller ||
            (vec_is_zero(controller->force) && controller->torque == 0 && !is_firing(controller, 0) &&
             !(body->flags & BODY_MOVER &&
               (controller->mover.jump || !vec_is_zero(controller->mover.move)))));
}

/* Whether it will be awake and free to move in the next slice. */
static bool stirs(const struct sim *sim, uint32_t id) {
    return is_awake(sim, id) && !is_ready(sim, id) && (is_dynamic(sim, id) || !is_at_rest(sim, id));
}

static bool parts_meet(const struct sim *sim, uint32_t own_id, uint32_t other_id, double max_gap) {
    const struct part *own = &sim->parts.at[own_id];
    const struct part *other = &sim->parts.at[other_id];
    posed_hull at;
    posed_hull other_at;
    pose_together(sim, own, &at, other, &other_at);
    return proxies_may_collide(&sim->broad, own_id, other_id) && !parts_ignore_each_other(sim, own, other) &&
           aabb_overlap(posed_hull_aabb(&at, max_gap),
                        other_at.shape.endless ? static_aabb(sim, other) : posed_hull_aabb(&other_at, 0)) &&
           gap_between(&at, &other_at) <= max_gap;
}

/* Lists the bodies that one is joined to or touches, in slice.changed. With `keep`, it also makes the
 * contacts. */
static void list_links(struct sim *sim, uint32_t id, bool keep) {
    index_array *links = &sim->slice.changed;
    links->count = 0;
    EACH_JOINT (joint, sim, id) {
        (void)array_push(&sim->heap, links, sim->joints.at[joint].body[sim->joints.at[joint].body[0] == id]);
    }
    EACH_PART (part_id, sim, id) {
        const struct part *own = &sim->parts.at[part_id];
        index_array near = broadphase_query_for(&sim->broad, part_id, static_aabb(sim, own),
                                                own->flags & PART_SENSOR ? 0 : SOLID_TREES);
        EACH (uint32_t, found, near) {
            const struct part *other = &sim->parts.at[*found];
            if (!parts_meet(sim, part_id, *found, sim->tolerance.contact_margin)) {
                continue;
            }
            (void)array_push(&sim->heap, links, other->body);
            struct contact link = {
                .key = pair_key(part_id, *found), .manifold = NONE, .flags = CONTACT_LOADED};
            if (keep && (part_id < *found || !is_ready(sim, other->body)) && !find_contact(sim, link.key)) {
                (void)array_push(&sim->heap, &sim->incoming, link);
            }
        }
    }
}

/* Whether two pairs of parts make one visit: they are of the same shapes, and of the same cell. */
static bool is_same_visit(const struct sim *sim, uint64_t key, uint64_t other) {
    const struct part *parts = sim->parts.at;
    const struct part *a = &parts[key_high(key)];
    const struct part *b = &parts[key_low(key)];
    const struct part *c = &parts[key_high(other)];
    const struct part *d = &parts[key_low(other)];
    return pair_key(a->shape, b->shape) == pair_key(c->shape, d->shape) &&
           sensor_cell(sim, a, b) == sensor_cell(sim, c, d);
}

/* The body's other visits are the incoming contacts from `first` on. */
static void begin_visit(struct sim *sim, uint64_t key, uint32_t first) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    struct body *visitor = &sim->bodies.at[is_named_first(sim, a, b) ? b->body : a->body];
    bool reported = false;
    for (uint32_t i = first; i < sim->incoming.count && !reported; i++) {
        reported = is_same_visit(sim, key, sim->incoming.at[i].key);
    }
    if (!reported) {
        report_pair(sim, CAROM_EVENT_ENTER, key, 0, visitor->motion.center, ZERO_VEC);
    }
    if (visitor->type == CAROM_DYNAMIC && (a->flags | b->flags) & (PART_ZONE | PART_PAD)) {
        visitor->flags |= BODY_IN_ZONE;
    }
    struct contact visit = {.key = key, .manifold = NONE, .flags = CONTACT_TOUCHING | CONTACT_SENSOR};
    (void)array_push(&sim->heap, &sim->incoming, visit);
}

/* A slice finds no pair unless one of the two is awake. What would stop at its hit waits until then. */
static void enter_sensors(struct sim *sim, uint32_t id) {
    uint32_t first = sim->incoming.count;
    EACH_PART (part_id, sim, id) {
        const struct part *own = &sim->parts.at[part_id];
        index_array near =
            broadphase_query_for(&sim->broad, part_id, static_aabb(sim, own),
                                 trees_crossed_by(&sim->broad, &sim->broad.proxies.at[part_id]));
        sort_indices(near.at, near.count); /* the trees' order depends on history */
        EACH (uint32_t, found, near) {
            const struct part *other = &sim->parts.at[*found];
            uint64_t key = pair_key(part_id, *found);
            bool is_ours = is_ready(sim, other->body) ? part_id < *found : !stirs(sim, other->body);
            if (is_ours && !((own->flags | other->flags) & PART_STOPS_ON_HIT) && !find_contact(sim, key) &&
                parts_meet(sim, part_id, *found, sim->tolerance.zero_gap)) {
                begin_visit(sim, key, first);
            }
        }
    }
}

static void spread_wakefulness(struct sim *sim, index_array *work) {
    while (work->count > 0 && !sim->heap.failed) {
        uint32_t id = work->at[--work->count];
        if (!is_ready(sim, id)) {
            continue;
        }
        list_links(sim, id, false);
        EACH (uint32_t, other, sim->slice.changed) {
            if (stirs(sim, *other)) {
                clear_flags(&sim->bodies.at[id].flags, BODY_READY_TO_SLEEP);
            }
        }
        for (uint32_t i = 0; !is_ready(sim, id) && i < sim->slice.changed.count; i++) {
            (void)array_push(&sim->heap, work, sim->slice.changed.at[i]);
        }
    }
}

/* The cells that they lie on need parts, to have contacts with. */
static void make_cells_under_sleepers(struct sim *sim) {
    do {
        EACH (uint32_t, id, sim->awake) {
            if (sim->cold.at[*id].starts_asleep) {
                want_cells_under(sim, *id);
            }
        }
    } while (sim->slice.cells_missing && make_wanted_cells(sim));
}

bool ready_bodies_that_start_asleep(struct sim *sim) {
    make_cells_under_sleepers(sim);
    index_array *work = &sim->slice.woken;
    work->count = 0;
    EACH (uint32_t, id, sim->awake) {
        const body_cold *cold = &sim->cold.at[*id];
        if (cold->starts_asleep && !cold->sleepless && sim->settings.may_sleep && is_awake(sim, *id) &&
            is_dynamic(sim, *id) && is_at_rest(sim, *id) && array_push(&sim->heap, work, *id)) {
            sim->bodies.at[*id].flags |= BODY_READY_TO_SLEEP;
        }
    }
    spread_wakefulness(sim, work);
    uint32_t events = sim->events.count;
    EACH (uint32_t, id, sim->awake) {
        if (is_ready(sim, *id)) {
            list_links(sim, *id, true);
            enter_sensors(sim, *id);
        }
    }
    sim->slice.changed.count = 0;
    EACH (uint32_t, id, sim->awake) {
        if (sim->heap.failed) {
            clear_flags(&sim->bodies.at[*id].flags, BODY_READY_TO_SLEEP);
        } else if (is_awake(sim, *id) && is_dynamic(sim, *id)) {
            sim->cold.at[*id].starts_asleep = false;
            sim->dirty.any_ready_to_sleep |= is_ready(sim, *id);
        }
    }
    sim->incoming.count = sim->heap.failed ? 0 : sim->incoming.count;
    sim->events.count = sim->heap.failed ? events : sim->events.count;
    sim->dirty.any_starts_asleep = sim->heap.failed;
    return !sim->heap.failed;
}
