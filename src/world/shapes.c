#include "world/shapes.h"

#include "step/report.h"
#include "step/sleep.h"
#include "world/calls.h"
#include "world/mass.h"
#include "world/parts.h"
#include "world/pieces.h"

#include <string.h>

static carom_shape_def describe_shape(const sim *world, uint32_t id) {
    const shape *whole = &world->shapes.at[id];
    carom_shape_def def = carom_shape_def_default();
    def.kind = whole->kind;
    def.closed = whole->closed;
    def.point_count = whole->point_count;
    def.points = whole->point_count > 0 ? world->points.at + whole->first_point : NULL;
    def.user = whole->user;
    def.radius = whole->radius;
    def.extent = whole->extent;
    def.offset = whole->offset;
    def.angle = whole->angle;
    def.restitution = whole->restitution;
    def.friction = whole->friction;
    def.density = whole->density;
    def.rolling_resistance = whole->rolling_resistance;
    def.restitution_combine = whole->restitution_combine;
    def.friction_combine = whole->friction_combine;
    def.layers = world->broad.proxies.at[whole->first_part].layers;
    def.mask = world->broad.proxies.at[whole->first_part].mask;
    def.sensor = whole->sensor;
    def.zone = whole->zone;
    if (whole->effect != NONE) {
        const effect *extra = &world->effects.at[whole->effect];
        def.surface_speed = extra->surface_speed;
        def.one_way = extra->one_way;
        def.zone_acceleration = extra->zone_acceleration;
        def.zone_drag = extra->zone_drag;
        def.zone_traction = extra->zone_traction;
        def.pad_stiffness = extra->pad_stiffness;
        def.pad_damping = extra->pad_damping;
    }
    return def;
}

static bool is_more_than_a_surface(const carom_shape_def *def) {
    return !vec_is_zero(def->one_way) || def->zone || !vec_is_zero(def->zone_acceleration) ||
           def->zone_drag != 0 || def->zone_traction != 1 || def->pad_stiffness != 0 || def->pad_damping != 0;
}

static bool has_effect(const carom_shape_def *def) {
    return def->surface_speed != 0 || is_more_than_a_surface(def);
}

static void drop_effect(sim *world, shape *whole) {
    if (whole->effect != NONE) {
        effect last = world->effects.at[--world->effects.count];
        world->effects.at[whole->effect] = last;
        world->shapes.at[last.shape].effect = whole->effect;
        whole->effect = NONE;
    }
}

/* A pad's middle line is there for what the spring cannot stop, and returns all that it is given. */
static void dress_part(sim *world, uint32_t id, const carom_shape_def *def) {
    part *piece = &world->parts.at[id];
    const shape *whole = &world->shapes.at[piece->shape];
    bool pad = def->pad_stiffness > 0;
    bool spring = pad && id == whole->first_part;
    piece->restitution = pad ? 1 : (float)def->restitution;
    piece->friction = pad ? 0 : (float)def->friction;
    piece->rolling_resistance = (float)def->rolling_resistance;
    piece->restitution_combine = (uint8_t)(pad ? CAROM_COMBINE_MAXIMUM : def->restitution_combine);
    piece->friction_combine = (uint8_t)def->friction_combine;
    set_flags(&piece->flags, PART_SENSOR, def->sensor || def->zone || spring);
    set_flags(&piece->flags, PART_ZONE, def->zone);
    set_flags(&piece->flags, PART_PAD, spring);
    set_flags(&piece->flags, PART_ONE_WAY, !vec_is_zero(def->one_way));
    set_flags(&piece->flags, PART_CONVEYOR, def->surface_speed != 0);
    set_flags(&piece->flags, PART_SIBLINGS, whole->part_count > 1 && !pad);
    proxy *near = &world->broad.proxies.at[id];
    if (near->layers != def->layers || near->mask != def->mask) {
        near->layers = def->layers;
        near->mask = def->mask;
        broadphase_touch(&world->broad, id);
        wake_in_box(world, near->reach, piece->body);
    }
}

/* Stores all but the outline. There must be room for an effect. */
static void dress_shape(sim *world, uint32_t id, const carom_shape_def *def) {
    shape *whole = &world->shapes.at[id];
    whole->user = def->user;
    whole->restitution = def->restitution;
    whole->friction = def->friction;
    whole->density = def->density;
    whole->rolling_resistance = def->rolling_resistance;
    whole->restitution_combine = (unsigned)def->restitution_combine & 7U;
    whole->friction_combine = (unsigned)def->friction_combine & 7U;
    whole->sensor = def->sensor != 0;
    whole->zone = def->zone != 0;
    drop_effect(world, whole);
    if (has_effect(def)) {
        whole->effect = world->effects.count++;
        world->effects.at[whole->effect] = (effect){id,
                                                    def->surface_speed,
                                                    def->one_way,
                                                    def->zone_acceleration,
                                                    def->zone_drag,
                                                    def->zone_traction,
                                                    def->pad_stiffness,
                                                    def->pad_damping};
    }
    for (uint32_t i = 0; i < whole->part_count; i++) {
        dress_part(world, whole->first_part + i, def);
    }
}

/* Stores the outline, from world->pieces. There must be room. */
static void build_shape(carom_world *world, uint32_t id, const carom_shape_def *def) {
    sim *inner = &world->sim;
    shape *whole = &inner->shapes.at[id];
    whole->kind = (uint8_t)def->kind;
    whole->closed = (uint8_t)def->closed;
    whole->radius = def->radius;
    whole->extent = def->extent;
    whole->offset = def->offset;
    whole->angle = def->angle;
    whole->first_point = inner->points.count;
    whole->point_count = points_used(def);
    for (uint32_t i = 0; i < whole->point_count; i++) {
        array_append(&inner->points, def->points[i]);
    }
    const vec *corners = world->pieces.corners.at;
    EACH (uint32_t, size, world->pieces.sizes) {
        bool middle_line = def->pad_stiffness > 0 && whole->part_count > 0;
        add_part(inner, id, &(hull){corners, corners, *size, false, middle_line ? 0 : def->radius},
                 def->layers, def->mask);
        corners += *size;
    }
}

static carom_status check_fits_body(carom_world *world, bool dynamic, bool pad, uint32_t parts) {
    if (dynamic && pad) {
        return REFUSE(world, "pad_stiffness",
                      "a pad cannot be on a dynamic body; make the body static or kinematic");
    }
    return check_limit(world, "a dynamic body", "convex pieces", dynamic ? parts : 0, MOST_DYNAMIC_PARTS);
}

carom_status check_shapes_can_move(carom_world *world, uint32_t owner) {
    bool pad = false;
    EACH_PART (piece, &world->sim, owner) {
        pad |= (world->sim.parts.at[piece].flags & PART_PAD) != 0;
    }
    return check_fits_body(world, true, pad, world->sim.details.at[owner].part_count);
}

/* Cuts the outline and makes room for it. The def's points may be the world's own, which move, so the def
 * is pointed at a copy. Nothing may fail after this, or the caller could not pass its def again. */
static carom_status prepare_outline(carom_world *world, uint32_t owner, uint32_t parts_replaced,
                                    carom_shape_def *def) {
    sim *inner = &world->sim;
    if (def->pad_stiffness > 0 && (def->kind != CAROM_BOX || def->sensor || def->zone)) {
        return REFUSE(world, "pad_stiffness",
                      "only a solid box can be a pad; use a box, with no sensor or zone");
    }
    TRY(cut_pieces(world, def));
    uint32_t count = world->pieces.sizes.count;
    TRY(check_fits_body(world, is_dynamic(inner, owner), def->pad_stiffness > 0,
                        inner->details.at[owner].part_count - parts_replaced + count));
    TRY(need_memory(world, array_resize(&inner->heap, &world->outline, points_used(def))));
    if (world->outline.count > 0) {
        def->points = memcpy(world->outline.at, def->points, world->outline.count * sizeof(vec));
    }
    return need_memory(world,
                       make_room_for_parts(inner, tree_for_type(inner->bodies.at[owner].type), count,
                                           points_used(def) + 2 * (uint64_t)world->pieces.corners.count));
}

static uint32_t add_shape(sim *world, uint32_t owner) {
    uint32_t id = pool_take(&world->shape_slots, &world->shapes);
    world->shapes.at[id] = (shape){.body = owner, .next = NONE, .effect = NONE};
    body_detail *detail = &world->details.at[owner];
    *(detail->first_shape == NONE ? &detail->first_shape : &world->shapes.at[detail->last_shape].next) = id;
    detail->last_shape = id;
    return id;
}

static void reweigh(carom_world *world, uint32_t owner) {
    if (is_dynamic(&world->sim, owner)) {
        rouse_body(&world->sim, owner);
        balance_body(world, owner);
    }
}

uint32_t add_wall(carom_world *world, const hull *wall) {
    carom_shape_def def = carom_shape_def_default();
    uint32_t id = add_shape(&world->sim, GROUND);
    world->sim.shapes.at[id].kind = CAROM_WALL;
    add_part(&world->sim, id, wall, def.layers, def.mask);
    dress_shape(&world->sim, id, &def);
    return id;
}

/* Only a box keeps an extent, as in a scene. */
static carom_status accept_shape_def(carom_world *world, const carom_shape_def *def, carom_shape_def *whole) {
    TRY(def_accept(DEF_SHAPE, def, whole, &world->error));
    whole->extent = whole->kind == CAROM_BOX ? whole->extent : ZERO_VEC;
    return CAROM_OK;
}

carom_status carom_shape_create(carom_world *world, carom_body body, const carom_shape_def *def,
                                carom_shape *shape) {
    uint32_t owner;
    carom_shape_def whole;
    CLEAR(shape);
    TRY(find_own_body(world, body, &owner));
    sim *inner = &world->sim;
    TRY(accept_shape_def(world, def, &whole));
    TRY(need_slot(world, &inner->shape_slots, "shapes"));
    TRY(need_memory(world, pool_make_room(&inner->heap, &inner->shape_slots, &inner->shapes) &&
                               array_make_room(&inner->heap, &inner->effects, has_effect(&whole))));
    TRY(prepare_outline(world, owner, 0, &whole));
    uint32_t id = add_shape(inner, owner);
    build_shape(world, id, &whole);
    dress_shape(inner, id, &whole);
    reweigh(world, owner);
    if (inner->bodies.at[owner].type == CAROM_KINEMATIC) { /* a sensor may have landed on something */
        rouse_body(inner, owner);
    }
    carom_shape handle = shape_handle(inner, id);
    DELIVER(shape, handle);
    return CAROM_OK;
}

static void discard_shape(carom_world *world, uint32_t id) {
    drop_parts(world, id);
    drop_effect(&world->sim, &world->sim.shapes.at[id]);
    slots_free(&world->sim.shape_slots, id);
}

void remove_shape(carom_world *world, uint32_t id) {
    sim *inner = &world->sim;
    uint32_t owner = inner->shapes.at[id].body;
    body_detail *detail = &inner->details.at[owner];
    uint32_t before = NONE;
    for (uint32_t each = detail->first_shape; each != id; each = inner->shapes.at[each].next) {
        before = each;
    }
    *(before == NONE ? &detail->first_shape : &inner->shapes.at[before].next) = inner->shapes.at[id].next;
    detail->last_shape = detail->last_shape == id ? before : detail->last_shape;
    discard_shape(world, id);
    unlink_gone_parts(inner, owner);
    rouse_body(inner, owner);
    balance_body(world, owner);
}

void remove_all_shapes(carom_world *world, uint32_t owner) {
    body_detail *detail = &world->sim.details.at[owner];
    for (; detail->first_shape != NONE;
         detail->first_shape = world->sim.shapes.at[detail->first_shape].next) {
        discard_shape(world, detail->first_shape);
    }
    world->sim.bodies.at[owner].first_part = NONE;
}

carom_status carom_shape_destroy(carom_world *world, carom_shape shape) {
    uint32_t id;
    TRY(find_shape(world, shape, &id));
    if (world->sim.shapes.at[id].kind == CAROM_WALL) {
        return REFUSE(world, "shape", "a wall goes only with the bounds; set its mask to 0 to open it");
    }
    remove_shape(world, id);
    return CAROM_OK;
}

carom_status carom_shape_get(carom_world *world, carom_shape shape, carom_shape_def *def) {
    uint32_t id;
    TRY(find_shape(world, shape, &id));
    carom_shape_def whole = describe_shape(&world->sim, id);
    return def_deliver(DEF_SHAPE, &whole, def, &world->error);
}

/* Whether the same parts will do, and with them the same contacts. */
static bool same_outline(const carom_shape_def *a, const carom_shape_def *b) {
    uint32_t count = points_used(a);
    return a->kind == b->kind && a->closed == b->closed && a->radius == b->radius && a->angle == b->angle &&
           vec_equal(a->extent, b->extent) && vec_equal(a->offset, b->offset) && a->sensor == b->sensor &&
           a->zone == b->zone && (a->pad_stiffness > 0) == (b->pad_stiffness > 0) &&
           count == points_used(b) &&
           (count == 0 || (b->points && memcmp(a->points, b->points, count * sizeof(vec)) == 0));
}

static carom_status replace_outline(carom_world *world, uint32_t id, carom_shape_def *def) {
    const shape *whole = &world->sim.shapes.at[id];
    TRY(prepare_outline(world, whole->body, whole->part_count, def));
    drop_parts(world, id);
    unlink_gone_parts(&world->sim, whole->body);
    build_shape(world, id, def);
    return CAROM_OK;
}

carom_status carom_shape_set(carom_world *world, carom_shape shape, const carom_shape_def *def) {
    uint32_t id;
    carom_shape_def whole;
    TRY(find_shape(world, shape, &id));
    sim *inner = &world->sim;
    TRY(accept_shape_def(world, def, &whole));
    carom_shape_def was = describe_shape(inner, id);
    bool reshaped = !same_outline(&was, &whole);
    if (was.kind == CAROM_WALL && (reshaped || is_more_than_a_surface(&whole))) {
        return REFUSE(world, "kind",
                      "only a wall's material and layers can change; move it with carom_world_set");
    }
    TRY(need_memory(world, array_make_room(&inner->heap, &inner->effects, has_effect(&whole))));
    if (reshaped) {
        TRY(replace_outline(world, id, &whole));
    }
    dress_shape(inner, id, &whole);
    uint32_t owner = inner->shapes.at[id].body;
    rouse_body(inner, owner);
    if (reshaped || whole.density != was.density) {
        balance_body(world, owner);
    }
    return CAROM_OK;
}

carom_status carom_body_shapes(carom_world *world, carom_body body, carom_shape *shapes, uint32_t capacity,
                               uint32_t *total) {
    uint32_t owner;
    listing list = start_listing(shapes, sizeof *shapes, capacity, total);
    TRY(find_body(world, body, &owner));
    TRY(check_listing(world, &list));
    const sim *inner = &world->sim;
    for (uint32_t id = inner->details.at[owner].first_shape; id != NONE; id = inner->shapes.at[id].next) {
        carom_shape handle = shape_handle(inner, id);
        list_record(&list, &handle, sizeof handle);
    }
    return CAROM_OK;
}
