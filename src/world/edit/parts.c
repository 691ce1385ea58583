/* Append, mark as removed, and compact. */
#include "world/edit/parts.h"

#include "base/sort.h"
#include "sim/cells.h"
#include "sim/contact_cache.h"
#include "sim/sleep.h"
#include "sim/swept_aabb.h"

#include <string.h>

bool make_room_for_parts(struct sim *sim, const uint32_t entering[TREE_KINDS], uint64_t points) {
    uint32_t parts = 0;
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        parts += entering[kind];
    }
    return array_make_room(&sim->heap, &sim->parts, parts) &&
           broadphase_make_room(&sim->heap, &sim->broad, parts, entering) &&
           array_make_room(&sim->heap, &sim->points, points);
}

static void store_outline(struct sim *sim, struct part *part, const hull *outline) {
    part->first_point = sim->points.count;
    part->centroid = outline->points[0];
    if (!hull_is_circle(outline)) {
        vec *points =
            memcpy(sim->points.at + sim->points.count, outline->points, outline->count * sizeof(vec));
        part->point_count = outline->count;
        sim->points.count += 2 * outline->count;
        if (outline->endless) {
            points[1] = outline->normals[0];
            part->flags |= PART_WALL;
            return;
        }
        hull_find_normals(points, outline->count, points + outline->count);
    }
    hull stored = part_hull(sim, part);
    part->centroid = hull_mass(&stored).centroid;
    part->inscribed_radius = (float)hull_inscribed_radius(&stored, part->centroid);
}

static bool is_round(const struct part *part) {
    return part->point_count == 0 && vec_is_zero(part->centroid);
}

static void set_newer_shape(struct sim *sim, uint32_t part_id, uint32_t newer) {
    if (part_id != NONE) {
        sim->shapes.at[sim->parts.at[part_id].shape].newer = newer;
    }
}

void add_part(struct sim *sim, uint32_t shape_id, const hull *outline, collision_filter filter,
              unsigned flags) {
    struct shape *shape = &sim->shapes.at[shape_id];
    struct body *owner = &sim->bodies.at[shape->body];
    uint32_t id = sim->parts.count++;
    struct part *part = &sim->parts.at[id];
    *part = (struct part){.body = shape->body,
                          .flags = (uint16_t)(flags | (wraps(&sim->broad.wrap) ? PART_WRAPS : 0)),
                          .radius = outline->radius,
                          .shape = shape_id,
                          .next = owner->first_part};
    store_outline(sim, part, outline);
    measure_part(sim, part);
    if (shape->part_count++ == 0) {
        shape->first_part = id;
        shape->newer = NONE;
        set_newer_shape(sim, part->next, shape_id);
    }
    owner->first_part = id;
    sim->cold.at[shape->body].part_count++;
    if (owner->flags & BODY_ROUND && !is_round(part)) {
        clear_flags(&owner->flags, BODY_ROUND);
        refresh_rotation(owner);
    }
    tree_kind kind = tree_on_body(sim, shape->body, part->flags);
    aabb swept = static_aabb(sim, part);
    broadphase_add(
        &sim->broad,
        (proxy){swept, shape->body, .tree = kind & TREE_MASK, .active = is_awake(sim, shape->body)}, filter);
    wake_near_part(sim, id);
}

/* A shape's parts lie in a row in their body's list, which reaches the first of them last. */
static void unlink_parts(struct sim *sim, const struct shape *shape) {
    uint32_t older = sim->parts.at[shape->first_part].next;
    *link_to_parts(sim, shape) = older;
    set_newer_shape(sim, older, shape->newer);
}

void drop_parts(carom_world *world, uint32_t shape_id) {
    struct sim *sim = &world->sim;
    struct shape *shape = &sim->shapes.at[shape_id];
    for (uint32_t id = shape->first_part; id < shape->first_part + shape->part_count; id++) {
        wake_near_part(sim, id);
        sim->parts.at[id].flags |= PART_REMOVED;
        broadphase_remove(&sim->broad, id);
    }
    unlink_parts(sim, shape);
    world->settings.removed_parts +=
        shape->kind == CAROM_TILES ? FIRST_CELL_PART + map_of(sim, shape_id)->part_room : shape->part_count;
    sim->cold.at[shape->body].part_count -= shape->part_count;
    shape->part_count = 0;
    sim->dirty.any_removed_part = true;
}

void update_roundness(struct sim *sim, uint32_t id) {
    uint32_t part_id = sim->bodies.at[id].first_part;
    while (part_id != NONE && is_round(&sim->parts.at[part_id])) {
        part_id = sim->parts.at[part_id].next;
    }
    set_flags(&sim->bodies.at[id].flags, BODY_ROUND,
              part_id == NONE && vec_is_zero(sim->bodies.at[id].local_center));
    refresh_rotation(&sim->bodies.at[id]);
}

void forget_manifolds(struct sim *sim, uint32_t id) {
    if (sim->manifolds.count == 0) {
        return;
    }
    EACH (struct contact, pair, sim->contacts) {
        if (sim->parts.at[key_high(pair->key)].body == id || sim->parts.at[key_low(pair->key)].body == id) {
            pair->manifold = NONE;
        }
    }
}

/* Moves points to the end of those kept, and returns where they now start. */
static uint32_t keep_points(vec_array *points, const vec *old, uint32_t first, uint32_t count) {
    if (count > 0) {
        memmove(points->at + points->count, old + first, count * sizeof(vec));
    }
    points->count += count;
    return points->count - count;
}

static void renumber_contact(struct sim *sim, struct contact *pair, void *context) {
    const uint32_t *new_id = context;
    (void)sim;
    pair->key = key_of(new_id[key_high(pair->key)], new_id[key_low(pair->key)]);
}

bool compact_parts(carom_world *world) {
    struct sim *sim = &world->sim;
    if (!array_resize(&sim->heap, &world->found, sim->parts.count)) {
        return false;
    }
    const vec *old = sim->points.at;
    if (has_tiles(sim)) { /* the points of cell parts are in no order */
        if (!array_resize(&sim->heap, &world->outline, sim->points.count)) {
            return false;
        }
        old = memcpy(world->outline.at, old, sim->points.count * sizeof(vec));
    }
    EACH (tile_map, map, sim->maps) {
        map->part_room = sim->shapes.at[map->shape].part_count - FIRST_CELL_PART;
        map->part_limit = map->first_point = map->next_point = map->end_point = 0;
    }
    uint32_t *new_id = world->found.at;
    uint32_t kept = 0;
    sim->points.count = 0;
    for (uint32_t id = 0; id < sim->parts.count; id++) {
        struct part piece = sim->parts.at[id];
        new_id[id] = piece.flags & PART_REMOVED ? NONE : kept;
        if (piece.flags & PART_REMOVED) {
            continue;
        }
        struct shape *shape = &sim->shapes.at[piece.shape];
        if (shape->first_part == id) {
            shape->first_part = kept;
            shape->first_point = keep_points(&sim->points, old, shape->first_point,
                                             places_for_outline(shape->point_count, shape->hole_count));
        }
        piece.first_point = keep_points(&sim->points, old, piece.first_point,
                                        2 * piece.point_count + ((piece.flags & PART_CELL) != 0));
        piece.next = piece.next == NONE ? NONE : new_id[piece.next]; /* lists run from new to old */
        sim->bodies.at[piece.body].first_part = kept;
        sim->parts.at[kept] = piece;
        sim->broad.groups.at[kept] = sim->broad.groups.at[id];
        sim->broad.proxies.at[kept++] = sim->broad.proxies.at[id];
    }
    sim->parts.count = sim->broad.proxies.count = sim->broad.groups.count = kept;
    world->settings.removed_parts = 0;
    visit_contacts(sim, renumber_contact, new_id);
    broadphase_renumber(&sim->broad, new_id);
    return true;
}

void move_parts_last(carom_world *world, uint32_t shape_id) {
    struct sim *sim = &world->sim;
    struct shape *shape = &sim->shapes.at[shape_id];
    struct shape was = *shape;
    collision_filter filter = filter_of_proxy(&sim->broad, was.first_part);
    drop_parts(world, shape_id);
    shape->first_point = keep_points(&sim->points, sim->points.at, was.first_point,
                                     places_for_outline(was.point_count, was.hole_count));
    uint32_t end = was.first_part + (was.kind == CAROM_TILES ? FIRST_CELL_PART : was.part_count);
    for (uint32_t id = was.first_part; id < end; id++) {
        struct part old = sim->parts.at[id];
        hull outline = part_hull(sim, &old);
        add_part(sim, shape_id, &outline, filter, old.flags & (PART_SENSOR | PART_PROTOTYPE));
        struct part *fresh = &sim->parts.at[sim->parts.count - 1];
        old.next = fresh->next;
        old.first_point = fresh->first_point;
        clear_flags(&old.flags, PART_REMOVED);
        *fresh = old;
    }
}

bool reorder_parts(carom_world *world, const uint32_t *shapes, uint32_t count) {
    struct sim *sim = &world->sim;
    for (uint32_t i = 0; i < count; i++) {
        const struct shape *shape = &sim->shapes.at[shapes[i]];
        uint32_t entering[TREE_KINDS] = {0};
        for (uint32_t id = shape->first_part; id < shape->first_part + shape->part_count; id++) {
            entering[sim->broad.proxies.at[id].tree]++;
        }
        const struct part *last = &sim->parts.at[shape->first_part + shape->part_count - 1];
        uint32_t points = places_for_outline(shape->point_count, shape->hole_count) + last->first_point +
                          2 * last->point_count - sim->parts.at[shape->first_part].first_point;
        if (!make_room_for_parts(sim, entering, points)) {
            return false;
        }
        move_parts_last(world, shapes[i]);
    }
    return compact_parts(world);
}
