/* Creating, changing and destroying shapes. */
#include "defs/property.h"
#include "sim/cells.h"
#include "sim/events.h"
#include "sim/sleep.h"
#include "world/checks.h"
#include "world/edit/decompose.h"
#include "world/edit/shapes.h"
#include "world/edit/tiles.h"

#include <string.h>

static carom_shape_def describe_shape(const struct sim *sim, uint32_t id) {
    const struct shape *shape = &sim->shapes.at[id];
    carom_shape_def def = carom_shape_def_default();
    def.kind = shape->kind;
    def.closed = shape->closed;
    def.point_count = shape->point_count;
    def.points = shape->point_count > 0 ? sim->points.at + shape->first_point : NULL;
    def.hole_count = shape->hole_count;
    def.hole_starts = shape->hole_count > 0 ? (const void *)(def.points + shape->point_count) : NULL;
    def.user = shape->user;
    def.radius = shape->radius;
    def.extent = shape->extent;
    def.offset = shape->offset;
    def.angle = shape->angle;
    def.restitution = shape->restitution;
    def.friction = shape->friction;
    def.density = shape->density;
    def.rolling_resistance = shape->rolling_resistance;
    def.restitution_combine = shape->restitution_combine;
    def.friction_combine = shape->friction_combine;
    def.layers = sim->broad.proxies.at[shape->first_part].layers;
    def.mask = sim->broad.proxies.at[shape->first_part].mask;
    def.group = sim->broad.groups.at[shape->first_part].group;
    def.sees_sensors = sim->broad.groups.at[shape->first_part].sees_sensors;
    def.hooked = (sim->parts.at[shape->first_part].flags & PART_HOOKED) != 0;
    def.stop_on_hit = (sim->parts.at[shape->first_part].flags & PART_STOPS_ON_HIT) != 0;
    def.sensor = shape->sensor;
    def.zone = shape->zone;
    if (WITH_TILES && shape->kind == CAROM_TILES) {
        def.columns = map_of(sim, id)->columns;
        def.rows = map_of(sim, id)->rows;
        def.cells = number_of_cell(sim, map_of(sim, id), 0);
    } else if (WITH_TILES && shape->tile != 0) {
        def.legend_of = shape_handle(sim, shape->legend_of);
        def.tile = shape->tile;
    }
    if (shape->extras != NONE) {
        const shape_extras *extras = &sim->extras.at[shape->extras];
        def.surface_speed = extras->surface_speed;
        def.one_way = extras->one_way;
        def.zone_acceleration = extras->zone_acceleration;
        def.zone_drag = extras->zone_drag;
        def.zone_traction = extras->zone_traction;
        def.zone_density = extras->zone_density;
        def.zone_flow = extras->zone_flow;
        def.pad_stiffness = extras->pad_stiffness;
        def.pad_damping = extras->pad_damping;
    }
    return def;
}

/* Only a box or an ellipse keeps an extent, as in a scene. */
static carom_status accept_shape_def(carom_world *world, const carom_shape_def *def, carom_shape_def *full) {
    TRY(def_accept(DEF_SHAPE, def, full, &world->error));
    full->extent = uses_extent(full->kind) ? full->extent : ZERO_VEC;
    if (!WITH_LIQUIDS && (full->zone_density != 0 || !vec_is_zero(full->zone_flow))) {
        return REFUSE_IN_SMALL_DOWNLOAD(world, "zone", "liquid");
    }
    if (full->sees_sensors && !full->sensor && !full->zone) {
        return REFUSE(world, "sees_sensors", "only a sensor can see sensors; make it one");
    }
    return CAROM_OK;
}

carom_status carom_shape_create(carom_world *world, carom_body body, const carom_shape_def *def,
                                carom_shape *shape) {
    uint32_t owner;
    carom_shape_def full;
    CLEAR(shape);
    TRY(find_own_body(world, body, &owner));
    struct sim *sim = &world->sim;
    TRY(accept_shape_def(world, def, &full));
    TRY(check_tiles(world, owner, NONE, &full));
    TRY(need_slot(world, &sim->shape_slots, "shapes"));
    TRY(need_memory(world, pool_make_room(&sim->heap, &sim->shape_slots, &sim->shapes) &&
                               array_make_room(&sim->heap, &sim->extras, has_extras(&full))));
    TRY(prepare_outline(world, owner, 0, &full));
    TRY(need_memory(world, make_room_for_numbers(sim, NONE, &full)));
    uint32_t id = add_shape(sim, owner);
    build_shape(world, id, &full);
    set_shape_properties(sim, id, &full);
    store_tiles(world, id, true, &full);
    refresh_body(world, owner);
    carom_shape handle = shape_handle(sim, id);
    DELIVER(shape, handle);
    return CAROM_OK;
}

carom_status carom_shape_destroy(carom_world *world, carom_shape shape) {
    uint32_t id;
    TRY(find_shape_to_change(world, shape, &id));
    if (world->sim.shapes.at[id].kind == CAROM_WALL) {
        return REFUSE(world, "shape", "a wall goes only with the bounds; set its mask to 0 to open it");
    }
    const struct shape *gone = &world->sim.shapes.at[id];
    bool is_in_legend = WITH_TILES && gone->tile != 0;
    TRY(need_memory(world, !is_in_legend || make_room_for_map(&world->sim, gone->body)));
    remove_shape(world, id);
    if (is_in_legend) {
        renew_tiles(world, gone->legend_of);
    }
    refresh_body(world, gone->body);
    return CAROM_OK;
}

carom_status carom_shape_get(carom_world *world, carom_shape shape, carom_shape_def *def) {
    uint32_t id;
    TRY(find_shape(world, shape, &id));
    carom_shape_def full = describe_shape(&world->sim, id);
    return def_deliver(DEF_SHAPE, &full, def, &world->error);
}

static bool same_bytes(const void *kept, const void *given, size_t size) {
    return size == 0 || (given && memcmp(kept, given, size) == 0);
}

/* Whether the same parts will do, and with them the same contacts. */
static bool same_outline(const carom_shape_def *a, const carom_shape_def *b) {
    uint32_t count = points_used(a);
    return a->kind == b->kind && a->closed == b->closed && a->radius == b->radius && a->angle == b->angle &&
           vec_equal(a->extent, b->extent) && vec_equal(a->offset, b->offset) && a->sensor == b->sensor &&
           a->zone == b->zone && a->sees_sensors == b->sees_sensors &&
           (a->pad_stiffness > 0) == (b->pad_stiffness > 0) && count == points_used(b) &&
           same_bytes(a->points, b->points, count * sizeof(vec)) && a->hole_count == b->hole_count &&
           same_bytes(a->hole_starts, b->hole_starts, a->hole_count * sizeof(uint32_t));
}

carom_status carom_shape_set(carom_world *world, carom_shape shape, const carom_shape_def *def) {
    uint32_t id;
    carom_shape_def full;
    TRY(find_shape_to_change(world, shape, &id));
    struct sim *sim = &world->sim;
    TRY(accept_shape_def(world, def, &full));
    carom_shape_def was = describe_shape(sim, id);
    TRY(check_tiles(world, sim->shapes.at[id].body, id, &full));
    bool reshaped = was.kind == CAROM_TILES || !same_outline(&was, &full);
    if (was.kind == CAROM_WALL && (reshaped || is_more_than_a_surface(&full) || full.stop_on_hit)) {
        return REFUSE(world, "kind",
                      "only a wall's material and layers can change; move it with carom_world_set");
    }
    TRY(need_memory(world, array_make_room(&sim->heap, &sim->extras, has_extras(&full))));
    TRY(reshaped ? replace_outline(world, id, &full)
                 : need_memory(world, !WITH_TILES || full.tile == 0 ||
                                          make_room_for_map(sim, sim->shapes.at[id].body)));
    set_shape_properties(sim, id, &full);
    store_tiles(world, id, false, &full);
    uint32_t owner = sim->shapes.at[id].body;
    if (reshaped || full.density != was.density) {
        refresh_body(world, owner);
    } else if (is_dynamic(sim, owner)) {
        wake_body(sim, owner);
    }
    return CAROM_OK;
}

carom_status carom_body_shapes(carom_world *world, carom_body body, carom_shape *shapes, uint32_t capacity,
                               uint32_t *total) {
    uint32_t owner;
    listing list = start_listing(shapes, sizeof *shapes, capacity, total);
    TRY(find_body(world, body, &owner));
    TRY(check_listing(world, &list));
    const struct sim *sim = &world->sim;
    for (uint32_t id = sim->cold.at[owner].first_shape; id != NONE; id = sim->shapes.at[id].next) {
        carom_shape handle = shape_handle(sim, id);
        if (sim->shapes.at[id].tile == 0) {
            list_record(&list, &handle, sizeof handle);
        }
    }
    return CAROM_OK;
}
