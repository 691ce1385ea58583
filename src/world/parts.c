#include "world/parts.h"

#include "step/contact_store.h"
#include "step/paths.h"
#include "step/sleep.h"

#include <string.h>

bool make_room_for_parts(sim *world, tree_kind kind, uint32_t parts, uint64_t points) {
    return array_make_room(&world->heap, &world->parts, parts) &&
           broadphase_make_room(&world->heap, &world->broad, parts, kind, parts) &&
           array_make_room(&world->heap, &world->points, points);
}

void measure_part(const sim *world, part *piece) {
    vec center = world->bodies.at[piece->body].local_center;
    hull outline = part_hull(world, piece);
    piece->arm = outline.endless ? 0 : hull_arm(&outline, center);
    set_flags(&piece->flags, PART_CENTERED, piece->point_count == 0 && vec_equal(piece->centroid, center));
}

static void store_outline(sim *world, part *piece, const hull *outline) {
    piece->first_point = world->points.count;
    piece->centroid = outline->points[0];
    if (!hull_is_disc(outline)) {
        vec *points =
            memcpy(world->points.at + world->points.count, outline->points, outline->count * sizeof(vec));
        piece->point_count = outline->count;
        world->points.count += 2 * outline->count;
        if (outline->endless) {
            points[1] = outline->normals[0];
            piece->flags |= PART_WALL;
            return;
        }
        hull_find_normals(points, outline->count, points + outline->count);
    }
    hull stored = part_hull(world, piece);
    piece->centroid = hull_plate(&stored).centroid;
    piece->inner = (float)hull_inner_radius(&stored, piece->centroid);
}

void add_part(sim *world, uint32_t shape_id, const hull *outline, uint32_t layers, uint32_t mask) {
    shape *whole = &world->shapes.at[shape_id];
    body *owner = &world->bodies.at[whole->body];
    uint32_t id = world->parts.count++;
    part *piece = &world->parts.at[id];
    *piece =
        (part){.body = whole->body, .radius = outline->radius, .shape = shape_id, .next = owner->first_part};
    store_outline(world, piece, outline);
    measure_part(world, piece);
    whole->first_part = whole->part_count++ == 0 ? id : whole->first_part;
    owner->first_part = id;
    world->details.at[whole->body].part_count++;
    if (owner->flags & BODY_ROUND && !(piece->point_count == 0 && vec_is_zero(piece->centroid))) {
        clear_flags(&owner->flags, BODY_ROUND);
        refresh_rotation(owner);
    }
    tree_kind kind = outline->endless ? TREE_WALLS : tree_for_type(owner->type);
    aabb reach = resting_reach(world, piece);
    broadphase_add(&world->broad, (proxy){reach, whole->body, layers, mask, 0, kind & 3U,
                                          is_awake(world, whole->body), ROLE_NONE});
    wake_in_box(world, reach, whole->body);
}

void drop_parts(carom_world *world, uint32_t shape_id) {
    shape *whole = &world->sim.shapes.at[shape_id];
    for (uint32_t id = whole->first_part; id < whole->first_part + whole->part_count; id++) {
        /* At once, since a saved world keeps no contact with what has gone. */
        wake_in_box(&world->sim, resting_reach(&world->sim, &world->sim.parts.at[id]), whole->body);
        world->sim.parts.at[id].flags |= PART_GONE;
        broadphase_remove(&world->sim.broad, id);
    }
    world->terms.gone_parts += whole->part_count;
    world->sim.details.at[whole->body].part_count -= whole->part_count;
    whole->part_count = 0;
}

void unlink_gone_parts(sim *world, uint32_t id) {
    uint32_t *link = &world->bodies.at[id].first_part;
    while (*link != NONE) {
        part *piece = &world->parts.at[*link];
        if (piece->flags & PART_GONE) {
            *link = piece->next;
        } else {
            link = &piece->next;
        }
    }
}

void forget_patches(sim *world, uint32_t id) {
    if (world->patches.count == 0) {
        return;
    }
    EACH (contact, pair, world->contacts) {
        if (world->parts.at[key_high(pair->key)].body == id ||
            world->parts.at[key_low(pair->key)].body == id) {
            pair->patch = NONE;
        }
    }
}

/* Moves points to the end of those kept, and returns where they now start. */
static uint32_t keep_points(vec_array *points, uint32_t first, uint32_t count) {
    if (count > 0) {
        memmove(points->at + points->count, points->at + first, count * sizeof(vec));
    }
    points->count += count;
    return points->count - count;
}

static void renumber_contact(sim *world, contact *pair, void *context) {
    const uint32_t *new_id = context;
    (void)world;
    pair->key = key_of(new_id[key_high(pair->key)], new_id[key_low(pair->key)]);
}

bool squeeze_parts(carom_world *world) {
    sim *inner = &world->sim;
    if (!array_resize(&inner->heap, &world->found, inner->parts.count)) {
        return false;
    }
    uint32_t *new_id = world->found.at;
    uint32_t kept = 0;
    inner->points.count = 0;
    for (uint32_t id = 0; id < inner->parts.count; id++) {
        part piece = inner->parts.at[id];
        new_id[id] = piece.flags & PART_GONE ? NONE : kept;
        if (piece.flags & PART_GONE) {
            continue;
        }
        shape *whole = &inner->shapes.at[piece.shape];
        if (whole->first_part == id) {
            whole->first_part = kept;
            whole->first_point = keep_points(&inner->points, whole->first_point, whole->point_count);
        }
        piece.first_point = keep_points(&inner->points, piece.first_point, 2 * piece.point_count);
        piece.next = piece.next == NONE ? NONE : new_id[piece.next]; /* lists run from new to old */
        inner->bodies.at[piece.body].first_part = kept;
        inner->parts.at[kept] = piece;
        inner->broad.proxies.at[kept++] = inner->broad.proxies.at[id];
    }
    inner->parts.count = inner->broad.proxies.count = kept;
    world->terms.gone_parts = 0;
    visit_contacts(inner, renumber_contact, new_id);
    broadphase_renumber(&inner->broad, new_id);
    return true;
}

/* Copies a shape's points and parts to the ends of their lists, and leaves the old ones gone. */
static void move_parts_last(carom_world *world, uint32_t shape_id) {
    sim *inner = &world->sim;
    shape *whole = &inner->shapes.at[shape_id];
    shape was = *whole;
    drop_parts(world, shape_id);
    whole->first_point = keep_points(&inner->points, was.first_point, was.point_count);
    for (uint32_t id = was.first_part; id < was.first_part + was.part_count; id++) {
        part old = inner->parts.at[id];
        hull outline = part_hull(inner, &old);
        const proxy *near = &inner->broad.proxies.at[id];
        add_part(inner, shape_id, &outline, near->layers, near->mask);
        part *fresh = &inner->parts.at[inner->parts.count - 1];
        old.next = fresh->next;
        old.first_point = fresh->first_point;
        clear_flags(&old.flags, PART_GONE);
        *fresh = old;
    }
}

bool reorder_parts(carom_world *world, const uint32_t *shapes, uint32_t count) {
    sim *inner = &world->sim;
    for (uint32_t i = 0; i < count; i++) {
        const shape *whole = &inner->shapes.at[shapes[i]];
        tree_kind kind = (tree_kind)inner->broad.proxies.at[whole->first_part].tree;
        const part *last = &inner->parts.at[whole->first_part + whole->part_count - 1];
        uint32_t points = whole->point_count + last->first_point + 2 * last->point_count -
                          inner->parts.at[whole->first_part].first_point;
        if (!make_room_for_parts(inner, kind, whole->part_count, points)) {
            return false;
        }
        move_parts_last(world, shapes[i]);
    }
    for (uint32_t id = 0; id < inner->bodies.count; id++) {
        unlink_gone_parts(inner, id);
    }
    return squeeze_parts(world);
}
