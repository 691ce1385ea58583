/* A shape's def is stored once as given, and again in each of its parts as a step wants it. */
#include "world/edit/shapes.h"

#include "sim/sleep.h"
#include "world/checks.h"
#include "world/edit/bounds.h"
#include "world/edit/decompose.h"
#include "world/edit/mass.h"
#include "world/edit/parts.h"
#include "world/edit/tiles.h"

#include <string.h>

bool is_more_than_a_surface(const carom_shape_def *def) {
    return !vec_is_zero(def->one_way) || def->zone || !vec_is_zero(def->zone_acceleration) ||
           def->zone_drag != 0 || def->zone_density != 0 || !vec_is_zero(def->zone_flow) ||
           def->zone_traction != 1 || def->pad_stiffness != 0 || def->pad_damping != 0;
}

bool has_extras(const carom_shape_def *def) {
    return def->surface_speed != 0 || is_more_than_a_surface(def);
}

static bool is_zone_or_pad(const struct sim *sim, const struct shape *shape) {
    return shape->zone || sim->extras.at[shape->extras].pad_stiffness > 0;
}

static void drop_extras(struct sim *sim, struct shape *shape) {
    if (shape->extras != NONE) {
        sim->counters.zones -= is_zone_or_pad(sim, shape);
        shape_extras last = sim->extras.at[--sim->extras.count];
        sim->extras.at[shape->extras] = last;
        note_edit_of_body(sim, sim->shapes.at[last.shape].body);
        sim->shapes.at[last.shape].extras = shape->extras;
        shape->extras = NONE;
    }
}

static collision_filter filter_of_def(const carom_shape_def *def) {
    return make_filter(def->layers, def->mask, def->group, def->sees_sensors);
}

/* A pad's middle line is there for what the spring cannot stop, and returns all that it is given. */
static void set_part_properties(struct sim *sim, uint32_t id, const carom_shape_def *def) {
    struct part *part = &sim->parts.at[id];
    const struct shape *shape = &sim->shapes.at[part->shape];
    bool pad = def->pad_stiffness > 0;
    bool spring = pad && id == shape->first_part;
    part->restitution = pad ? 1 : (float)def->restitution;
    part->friction = pad ? 0 : (float)def->friction;
    part->rolling_resistance = (float)def->rolling_resistance;
    part->restitution_combine = (uint8_t)(pad ? CAROM_COMBINE_MAXIMUM : def->restitution_combine);
    part->friction_combine = (uint8_t)def->friction_combine;
    set_flags(&part->flags, PART_ZONE, def->zone);
    set_flags(&part->flags, PART_PAD, spring);
    set_flags(&part->flags, PART_ONE_WAY, !vec_is_zero(def->one_way));
    set_flags(&part->flags, PART_CONVEYOR, def->surface_speed != 0);
    set_flags(&part->flags, PART_SIBLINGS, shape->part_count > 1 && !pad);
    set_flags(&part->flags, PART_SEES_SENSORS, def->sees_sensors);
    set_flags(&part->flags, PART_HOOKED, def->hooked);
    set_flags(&part->flags, PART_STOPS_ON_HIT, def->stop_on_hit);
    collision_filter was = filter_of_proxy(&sim->broad, id);
    bool refiltered = was.layers != def->layers || was.mask != def->mask || was.group != def->group;
    if (refiltered) {
        wake_near_part(sim, id); /* what it met until now */
        broadphase_set_filter(&sim->broad, id, filter_of_def(def));
    }
    if (refiltered || !is_dynamic(sim, part->body)) {
        wake_near_part(sim, id);
    }
}

void set_shape_properties(struct sim *sim, uint32_t id, const carom_shape_def *def) {
    struct shape *shape = &sim->shapes.at[id];
    drop_extras(sim, shape);
    shape->user = def->user;
    sim->counters.any_user |= def->user != 0;
    shape->restitution = def->restitution;
    shape->friction = def->friction;
    shape->density = def->density;
    shape->rolling_resistance = def->rolling_resistance;
    shape->restitution_combine = (unsigned)def->restitution_combine & 7U;
    shape->friction_combine = (unsigned)def->friction_combine & 7U;
    shape->sensor = def->sensor != 0;
    shape->zone = def->zone != 0;
    if (has_extras(def)) {
        shape->extras = sim->extras.count++;
        sim->extras.at[shape->extras] = (shape_extras){id,
                                                       def->surface_speed,
                                                       def->one_way,
                                                       def->zone_acceleration,
                                                       def->zone_drag,
                                                       def->zone_traction,
                                                       def->pad_stiffness,
                                                       def->pad_damping,
                                                       def->zone_density,
                                                       def->zone_flow};
        sim->counters.zones += is_zone_or_pad(sim, shape);
    }
    for (uint32_t i = 0; i < shape->part_count; i++) {
        set_part_properties(sim, shape->first_part + i, def);
    }
}

/* A pad's first part is its spring, which bodies enter. */
static unsigned flags_for_tree(const carom_shape_def *def, uint32_t index) {
    return (def->sensor || def->zone || (def->pad_stiffness > 0 && index == 0) ? PART_SENSOR : 0U) |
           (def->kind == CAROM_TILES || def->tile != 0 ? PART_PROTOTYPE : 0U);
}

void build_shape(carom_world *world, uint32_t id, const carom_shape_def *def) {
    struct sim *sim = &world->sim;
    struct shape *shape = &sim->shapes.at[id];
    shape->kind = (uint8_t)def->kind;
    shape->closed = (uint8_t)def->closed;
    shape->radius = def->radius;
    shape->extent = def->extent;
    shape->offset = def->offset;
    shape->angle = def->angle;
    shape->legend_of = handle_index(def->legend_of.bits);
    shape->tile = def->tile;
    shape->first_point = sim->points.count;
    shape->point_count = points_used(def);
    shape->hole_count = def->hole_count;
    if (world->outline.count > 0) {
        memcpy(sim->points.at + sim->points.count, world->outline.at, world->outline.count * sizeof(vec));
        sim->points.count += world->outline.count;
    }
    const vec *corners = world->pieces.corners.at;
    EACH (uint32_t, size, world->pieces.sizes) {
        bool middle_line = def->pad_stiffness > 0 && shape->part_count > 0;
        add_part(sim, id, &(hull){corners, corners, *size, false, middle_line ? 0 : world->pieces.radius},
                 filter_of_def(def), flags_for_tree(def, shape->part_count));
        corners += *size;
    }
}

static carom_status check_fits_body(carom_world *world, bool dynamic, bool pad, uint32_t parts) {
    if (dynamic && pad) {
        return REFUSE(world, "pad_stiffness",
                      "a pad cannot be on a dynamic body; make the body static or kinematic");
    }
    return check_limit(world, "a dynamic body", "convex pieces", dynamic ? parts : 0, MAX_DYNAMIC_PARTS);
}

carom_status check_shapes_can_move(carom_world *world, uint32_t owner) {
    bool pad = false;
    EACH_PART (part_id, &world->sim, owner) {
        if (world->sim.parts.at[part_id].flags & PART_PROTOTYPE) {
            return REFUSE(world, "type", "a body with tiles cannot be dynamic; make it static or kinematic");
        }
        pad |= (world->sim.parts.at[part_id].flags & PART_PAD) != 0;
    }
    TRY(check_body_fits(world, &world->sim.broad.wrap, owner, "type"));
    return check_fits_body(world, true, pad, world->sim.cold.at[owner].part_count);
}

/* Into world->outline, as sim.points will hold it. */
static bool copy_outline(carom_world *world, const carom_shape_def *def) {
    vec_array *copy = &world->outline;
    if (!array_resize(&world->sim.heap, copy, places_for_outline(points_used(def), def->hole_count))) {
        return false;
    }
    if (copy->count > 0) {
        copy->at[copy->count - 1] = ZERO_VEC;
        memcpy(copy->at, def->points, def->point_count * sizeof(vec));
    }
    if (def->hole_count > 0) {
        memcpy(copy->at + def->point_count, def->hole_starts, def->hole_count * sizeof(uint32_t));
    }
    return true;
}

static carom_status check_pieces_fit(carom_world *world, const carom_shape_def *def) {
    const vec *corners = world->pieces.corners.at;
    EACH (uint32_t, size, world->pieces.sizes) {
        hull piece = {corners, corners, *size, false, world->pieces.radius};
        TRY(flags_for_tree(def, 0) & PART_SENSOR
                ? CAROM_OK
                : check_piece_fits(world, &world->sim.broad.wrap, &piece, "kind"));
        corners += *size;
    }
    return CAROM_OK;
}

carom_status prepare_outline(carom_world *world, uint32_t owner, uint32_t parts_replaced,
                             const carom_shape_def *def) {
    struct sim *sim = &world->sim;
    if (def->pad_stiffness > 0 && (def->kind != CAROM_BOX || def->sensor || def->zone)) {
        return REFUSE(world, "pad_stiffness",
                      "only a solid box can be a pad; use a box, with no sensor or zone");
    }
    TRY(decompose_shape(world, def));
    uint32_t count = world->pieces.sizes.count;
    TRY(check_fits_body(world, is_dynamic(sim, owner), def->pad_stiffness > 0,
                        sim->cold.at[owner].part_count - parts_replaced + count));
    TRY(wraps(&sim->broad.wrap) && is_dynamic(sim, owner) ? check_pieces_fit(world, def) : CAROM_OK);
    TRY(need_memory(world, copy_outline(world, def)));
    /* A legend's shape gives its tiles new parts too. */
    uint32_t renewed = def->tile != 0 ? FIRST_CELL_PART : 0;
    uint32_t entering[TREE_KINDS] = {0};
    entering[tree_on_body(sim, owner, PART_PROTOTYPE)] = renewed;
    uint64_t corners = world->pieces.corners.count + 4 * renewed;
    for (uint32_t i = 0; i < count; i++) {
        entering[tree_on_body(sim, owner, flags_for_tree(def, i))]++;
    }
    return need_memory(world, make_room_for_parts(sim, entering, world->outline.count + 2 * corners));
}

bool make_room_for_map(struct sim *sim, uint32_t owner) {
    uint32_t entering[TREE_KINDS] = {0};
    entering[tree_on_body(sim, owner, PART_PROTOTYPE)] = FIRST_CELL_PART;
    return make_room_for_parts(sim, entering, 8 * (uint64_t)FIRST_CELL_PART);
}

void link_shape_after(struct sim *sim, uint32_t id, uint32_t previous) {
    struct shape *shape = &sim->shapes.at[id];
    body_cold *cold = &sim->cold.at[shape->body];
    uint32_t *link = previous == NONE ? &cold->first_shape : &sim->shapes.at[previous].next;
    shape->previous = previous;
    shape->next = *link;
    *(*link == NONE ? &cold->last_shape : &sim->shapes.at[*link].previous) = id;
    *link = id;
}

void unlink_shape(struct sim *sim, uint32_t id) {
    const struct shape *shape = &sim->shapes.at[id];
    body_cold *cold = &sim->cold.at[shape->body];
    *(shape->previous == NONE ? &cold->first_shape : &sim->shapes.at[shape->previous].next) = shape->next;
    *(shape->next == NONE ? &cold->last_shape : &sim->shapes.at[shape->next].previous) = shape->previous;
}

uint32_t add_shape(struct sim *sim, uint32_t owner) {
    uint32_t id = pool_take(&sim->shape_slots, &sim->shapes);
    sim->shapes.at[id] = (struct shape){.serial = sim->counters.shapes_made++, .body = owner, .extras = NONE};
    link_shape_after(sim, id, sim->cold.at[owner].last_shape);
    return id;
}

void refresh_body(carom_world *world, uint32_t owner) {
    if (is_dynamic(&world->sim, owner)) {
        wake_body(&world->sim, owner);
        update_mass(world, owner);
    } else {
        update_roundness(&world->sim, owner);
    }
}

uint32_t add_wall(carom_world *world, const hull *wall) {
    carom_shape_def def = carom_shape_def_default();
    uint32_t id = add_shape(&world->sim, GROUND);
    world->sim.shapes.at[id].kind = CAROM_WALL;
    add_part(&world->sim, id, wall, filter_of_def(&def), 0);
    set_shape_properties(&world->sim, id, &def);
    return id;
}

void remove_shape(carom_world *world, uint32_t id) {
    struct sim *sim = &world->sim;
    drop_parts(world, id);
    forget_tiles(world, id);
    unlink_shape(sim, id);
    drop_extras(sim, &sim->shapes.at[id]);
    slots_free(&sim->shape_slots, id);
}

carom_status replace_outline(carom_world *world, uint32_t id, carom_shape_def *def) {
    const struct shape *shape = &world->sim.shapes.at[id];
    TRY(prepare_outline(world, shape->body, shape->part_count, def));
    TRY(need_memory(world, make_room_for_numbers(&world->sim, id, def)));
    drop_parts(world, id);
    build_shape(world, id, def);
    return CAROM_OK;
}
