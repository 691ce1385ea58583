/* Carom on its default settings, through the public API. */
#include "engine.h"

#include <stdlib.h>

typedef struct built_world {
    carom_world *world;
    carom_body bodies[];
} built_world;

void insist(carom_world *world, carom_status status) {
    if (status != CAROM_OK) {
        give_up(carom_world_error(world)->message);
    }
}

carom_world *our_world(void *built) {
    return ((built_world *)built)->world;
}

carom_body our_body(void *built, size_t index) {
    return ((built_world *)built)->bodies[index];
}

static void add_shapes(carom_world *world, carom_body body, const thing *item) {
    carom_vec corners[MOST_CORNERS];
    for (int i = 0; i < item->corners; i++) {
        corners[i] = thing_corner(item, i);
    }
    const carom_vec ends[] = {{-item->length / 2, 0}, {item->length / 2, 0}};
    carom_shape_def shape = carom_circle(item->radius);
    if (item->extent.x > 0) {
        shape = carom_box(0, 0);
    } else if (item->corners > 0) {
        shape = carom_outline(CAROM_POLYGON, corners, (uint32_t)item->corners);
    } else if (item->length > 0) {
        shape = carom_outline(item->radius > 0 ? CAROM_CAPSULE : CAROM_SEGMENT, ends, 2);
        shape.radius = item->radius;
    }
    if (item->layer > 0) {
        shape.layers = 1U << item->layer;
        shape.mask = ~shape.layers;
    }
    shape.one_way.y = item->one_way;
    shape.rolling_resistance = item->rolling_resistance;
    shape.restitution = item->restitution;
    shape.friction = item->friction;
    for (int i = 0; i < thing_slab_count(item); i++) {
        thing_slab(item, i, &shape.extent, &shape.offset);
        insist(world, carom_shape_create(world, body, &shape, NULL));
    }
}

static carom_body add_body(carom_world *world, const thing *item) {
    carom_body_def def = carom_body_def_default();
    def.type = item->type;
    def.position = item->position;
    def.angle = item->angle;
    def.velocity = item->velocity;
    def.spin = item->spin;
    def.mass = item->mass > 0 ? item->mass : CAROM_AUTO;
    carom_body body;
    insist(world, carom_body_create(world, &def, &body));
    add_shapes(world, body, item);
    return body;
}

static carom_world *make_room(const plan *scene, int threads) {
    carom_world_def def = carom_world_def_default();
    def.gravity.y = -scene->gravity;
    def.sleep = scene->sleep;
    def.threads = threads;
    def.bounded = scene->room.x > 0 && !scene->own_walls;
    def.bounds_max = scene->room;
    carom_world *world;
    carom_error error;
    if (carom_world_create(&def, &world, &error) != CAROM_OK) {
        give_up(error.message);
    }
    for (int32_t side = CAROM_WALL_MIN_X; def.bounded && side <= CAROM_WALL_MAX_Y; side++) {
        carom_shape wall;
        carom_shape_def surface = carom_shape_def_default();
        insist(world, carom_world_wall(world, side, &wall));
        insist(world, carom_shape_get(world, wall, &surface));
        surface.restitution = scene->wall_restitution;
        surface.friction = scene->wall_friction;
        insist(world, carom_shape_set(world, wall, &surface));
    }
    return world;
}

static void add_ground(carom_world *world, const plan *scene) {
    carom_body_def def = carom_body_def_default();
    def.type = CAROM_STATIC;
    carom_body body;
    insist(world, carom_body_create(world, &def, &body));
    carom_shape_def chain = carom_outline(CAROM_CHAIN, scene->ground, (uint32_t)scene->ground_count);
    chain.friction = scene->ground_friction;
    insist(world, carom_shape_create(world, body, &chain, NULL));
}

static void add_hinge(const built_world *built, const hinge *pin) {
    carom_joint_def def = carom_joint_def_default();
    def.type = pin->welded ? CAROM_WELD : CAROM_HINGE;
    def.limited = pin->lower < pin->upper;
    def.lower = pin->lower;
    def.upper = pin->upper;
    def.motor_speed = pin->motor_speed;
    def.motor_force = pin->motor_torque;
    def.a = built->bodies[pin->a];
    def.b = built->bodies[pin->b];
    insist(built->world, carom_joint_def_pin(built->world, &def, pin->pivot));
    insist(built->world, carom_joint_create(built->world, &def, NULL));
}

static void add_magnet(carom_world *world, magnet pull) {
    carom_field_def def = carom_field_def_default();
    def.position = pull.position;
    def.radius = pull.radius;
    def.strength = pull.strength;
    insist(world, carom_field_create(world, &def, NULL));
}

static void *build(const plan *scene, int threads) {
    built_world *built = zeroed(1, sizeof *built + scene->thing_count * sizeof(carom_body));
    carom_world *world = built->world = make_room(scene, threads);
    if (scene->ground) {
        add_ground(world, scene);
    }
    for (size_t i = 0; i < scene->thing_count; i++) {
        built->bodies[i] = add_body(world, &scene->things[i]);
    }
    for (size_t i = 0; i < scene->hinge_count; i++) {
        add_hinge(built, &scene->hinges[i]);
    }
    if (scene->pull.strength != 0) {
        add_magnet(world, scene->pull);
    }
    return built;
}

static void destroy(void *built) {
    carom_world_destroy(our_world(built));
    free(built);
}

static void step(void *built) {
    insist(our_world(built), carom_world_step(our_world(built)));
}

static void replace(void *built, size_t index, const thing *item) {
    built_world *ours = built;
    insist(ours->world, carom_body_destroy(ours->world, ours->bodies[index]));
    ours->bodies[index] = add_body(ours->world, item);
}

static double cast(void *built, carom_vec from, carom_vec to) {
    carom_query_def query = carom_query_def_default();
    query.from = from;
    query.to = to;
    carom_hit hit;
    insist(our_world(built), carom_world_cast(our_world(built), &query, NULL, &hit, sizeof hit));
    return hit.fraction;
}

static void read_thing(void *built, size_t index, thing *item) {
    carom_body_state state;
    insist(our_world(built), carom_body_read(our_world(built), our_body(built, index), &state, sizeof state));
    item->position = state.position;
    item->angle = state.angle;
    item->velocity = state.velocity;
}

static void apply(void *built, const kick *push) {
    carom_world *world = our_world(built);
    insist(world, carom_body_apply_impulse(world, our_body(built, push->target), push->impulse, NULL));
}

const engine our_engine = {"Carom", build, destroy, step, replace, cast, read_thing, apply};
