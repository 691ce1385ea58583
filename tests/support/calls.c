#include "support/calls.h"

#include "defs/property.h"
#include "support/random_scene.h"

#include <string.h>

uint32_t roll(dice *choices, uint32_t sides) {
    uint32_t lap = choices->used / CALL_BYTES;
    return (uint8_t)(choices->bytes[choices->used++ % CALL_BYTES] * (2 * lap + 1)) % sides;
}

/* Often a round number, so that things line up exactly. */
static double roll_number(dice *choices, double low, double high) {
    static const double extremes[] = {0, -1, 1e-12, 1e-5, 300, -1e4, 1e6, 1e12, -1e12, 1e30, INFINITY, NAN};
    uint32_t side = roll(choices, 256);
    if (side <= 240) {
        return low + (high - low) * side / 240;
    }
    return choices->wild ? extremes[side % LENGTH_OF(extremes)] : fmax(low, 0);
}

static carom_vec roll_vec(dice *choices, double reach) {
    double x = roll_number(choices, -reach, reach);
    return XY(x, roll_number(choices, -reach, reach));
}

/* Null if there is none. */
static carom_body roll_body(carom_world *world, dice *choices) {
    carom_body_state states[MOST_CALLED_BODIES];
    uint32_t count = 0;
    CHECK_OK(carom_world_read_bodies(world, states, sizeof *states, MOST_CALLED_BODIES, &count));
    uint64_t salt = roll(choices, 256);
    uint64_t best = 0;
    carom_body chosen = NO_BODY;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t score = test_random_bits(&(test_random){states[i].user << 8 | salt});
        chosen = score >= best ? states[i].body : chosen;
        best = score >= best ? score : best;
    }
    return chosen;
}

/* Each gives the null handle if there is none to choose. */

static carom_shape roll_shape(carom_world *world, dice *choices) {
    carom_shape shapes[4] = {{0}};
    uint32_t count = 0;
    if (roll(choices, 16) == 15) {
        carom_world_wall(world, (int32_t)roll(choices, 4), shapes);
    } else {
        carom_body_shapes(world, roll_body(world, choices), shapes, 4, &count);
    }
    return shapes[roll(choices, max_u32(min_u32(count, 4), 1))];
}

static carom_joint roll_joint(carom_world *world, dice *choices) {
    carom_joint joints[32] = {{0}};
    uint32_t count = 0;
    carom_status status;
    PERSIST(status, carom_world_joints(world, joints, 32, &count));
    return joints[roll(choices, max_u32(min_u32(count, 32), 1))];
}

static carom_field roll_field(carom_world *world, dice *choices) {
    carom_field fields[8] = {{0}};
    uint32_t count = 0;
    CHECK_OK(carom_world_fields(world, fields, 8, &count));
    return fields[roll(choices, max_u32(min_u32(count, 8), 1))];
}

/* Those that tell worlds apart, name a body here, or belong to the player and not to the state. */
static bool is_left_alone(def_kind kind, const property *what) {
    bool players = strcmp(what->name, "time_scale") == 0 || strcmp(what->name, "max_frame_time") == 0;
    return what->type == PROPERTY_WORD ||
           (kind == DEF_WORLD && (!what->key || players) && strcmp(what->name, "bounded") != 0);
}

static void roll_property(carom_world *world, dice *choices, const property *what, void *value) {
    static const char *const labels[] = {NULL, "ball", "m\xC3\xA5ne", "a \"b\"", "7", "bounds", "", "\xFF"};
    switch (what->type) {
    case PROPERTY_NUMBER:
    case PROPERTY_OPTIONAL:
        *(double *)value =
            strcmp(what->name, "rate") == 0
                ? roll_number(choices, 20, 140)
                : roll_number(choices, fmax(what->min, -6), fmin(what->max, what->max == 100 ? 1.2 : 6));
        break;
    case PROPERTY_VEC:
        *(carom_vec *)value = roll_vec(choices, 6);
        break;
    case PROPERTY_AXES:
        ((carom_axes *)value)->x = (carom_bool)roll(choices, 2);
        ((carom_axes *)value)->y = (carom_bool)roll(choices, 2);
        break;
    case PROPERTY_OPTIONAL_VEC:
        *(carom_vec *)value = roll(choices, 4) ? roll_vec(choices, 1) : XY(CAROM_AUTO_XY, CAROM_AUTO_XY);
        break;
    case PROPERTY_TEXT:
        *(const char **)value = labels[roll(choices, LENGTH_OF(labels))];
        break;
    case PROPERTY_BODY:
        *(carom_body *)value = roll_body(world, choices);
        break;
    default:
        *(uint32_t *)value =
            what->min < 0 ? roll(choices, 4) - 2 : roll(choices, what->type == PROPERTY_FLAG ? 2 : 8);
        break;
    }
}

/* Gives new values to a few of a def's properties, whichever they are. */
static void vary(carom_world *world, dice *choices, def_kind kind, void *def) {
    const def_table *table = def_table_of(kind);
    for (uint32_t left = roll(choices, 4); left > 0; left--) {
        const property *what = &table->properties[roll(choices, table->count)];
        if (!is_left_alone(kind, what)) {
            roll_property(world, choices, what, (char *)def + what->offset);
        }
    }
}

static carom_shape_def roll_outline(carom_world *world, dice *choices,
                                    carom_vec corners[RANDOM_SHAPE_CORNERS]) {
    test_random random = {roll(choices, 256)};
    carom_shape_def def = random_shape(&random, 1.2, corners);
    def.restitution = roll(choices, 3) / 2.0;
    def.user = choices->serial;
    def.stop_on_hit = roll(choices, 16) == 15;
    def.hooked = roll(choices, 8) == 7;
    def.sensor = roll(choices, 8) == 7;
    def.sees_sensors = def.sensor && roll(choices, 2);
    vary(world, choices, DEF_SHAPE, &def);
    if (roll(choices, 16) == 15) {
        corners[roll(choices, 3)] = roll_vec(choices, 2);
    }
    return def;
}

static carom_status add_shape_to(carom_world *world, dice *choices, carom_body owner) {
    carom_vec corners[RANDOM_SHAPE_CORNERS];
    carom_shape_def def = roll_outline(world, choices, corners);
    carom_status status;
    PERSIST(status, carom_shape_create(world, owner, &def, NULL));
    return status;
}

static carom_status add_shape(carom_world *world, dice *choices) {
    return add_shape_to(world, choices, roll_body(world, choices));
}

static carom_status add_body(carom_world *world, dice *choices) {
    static const int32_t types[] = {CAROM_DYNAMIC, CAROM_DYNAMIC, CAROM_DYNAMIC, CAROM_STATIC,
                                    CAROM_KINEMATIC};
    if (lab_stats(world).bodies == MOST_CALLED_BODIES) {
        return CAROM_OK;
    }
    carom_body_def def = carom_body_def_default();
    def.user = choices->serial;
    def.type = types[roll(choices, LENGTH_OF(types))];
    def.position = roll_vec(choices, 5);
    vary(world, choices, DEF_BODY, &def);
    carom_body made;
    carom_status status;
    PERSIST(status, carom_body_create(world, &def, &made));
    return status == CAROM_OK ? add_shape_to(world, choices, made) : status;
}

static carom_status add_joint(carom_world *world, dice *choices) {
    carom_joint_def def = lab_joint_def((int32_t)roll(choices, CAROM_PULLEY + 1), NO_BODY, NO_BODY);
    def.a = roll(choices, 3) ? roll_body(world, choices) : NO_BODY;
    def.b = roll_body(world, choices);
    def.stiffness = def.type <= CAROM_GRAB ? 20 : 0;
    def.spring_frequency = def.type >= CAROM_HINGE && def.type <= CAROM_WHEEL ? roll(choices, 3) : 0;
    carom_joint_def_pin(world, &def, roll_vec(choices, 5));
    vary(world, choices, DEF_JOINT, &def);
    carom_status status;
    PERSIST(status, carom_joint_create(world, &def, NULL));
    return status;
}

static carom_status add_field(carom_world *world, dice *choices) {
    carom_field_def def = carom_field_def_default();
    def.position = roll_vec(choices, 5);
    def.radius = 3;
    def.strength = roll_number(choices, -30, 30);
    vary(world, choices, DEF_FIELD, &def);
    carom_status status;
    PERSIST(status, carom_field_create(world, &def, NULL));
    return status;
}

static carom_status add_action(carom_world *world, dice *choices) {
    carom_action_def def = carom_action_def_default();
    def.body = roll_body(world, choices);
    def.at = lab_stats(world).time + roll_number(choices, 0, 1);
    def.vector = roll_vec(choices, 3);
    def.type = roll(choices, 4) == 3 ? CAROM_ACTION_EXPLODE : def.type;
    def.explosion_radius = 4;
    def.explosion_impulse = 2;
    vary(world, choices, DEF_ACTION, &def);
    carom_status status;
    PERSIST(status, carom_world_schedule(world, &def));
    return status;
}

static carom_status set_off_explosion(carom_world *world, dice *choices) {
    carom_explosion_def def = carom_explosion_def_default();
    def.position = roll_vec(choices, 5);
    def.radius = 4;
    def.impulse = roll_number(choices, -3, 6);
    vary(world, choices, DEF_EXPLOSION, &def);
    return carom_world_explode(world, &def);
}

#define DEFINE_EDIT(name, kind)                                                                              \
    static carom_status edit_##name(carom_world *world, dice *choices) {                                     \
        carom_##name handle = roll_##name(world, choices);                                                   \
        if (roll(choices, 4) == 3) {                                                                         \
            return carom_##name##_destroy(world, handle);                                                    \
        }                                                                                                    \
        carom_##name##_def def = carom_##name##_def_default();                                               \
        carom_status status = carom_##name##_get(world, handle, &def);                                       \
        vary(world, choices, kind, &def);                                                                    \
        if (status == CAROM_OK) {                                                                            \
            PERSIST(status, carom_##name##_set(world, handle, &def));                                        \
        }                                                                                                    \
        return status;                                                                                       \
    }

DEFINE_EDIT(body, DEF_BODY)
DEFINE_EDIT(shape, DEF_SHAPE)
DEFINE_EDIT(joint, DEF_JOINT)
DEFINE_EDIT(field, DEF_FIELD)

static carom_status drive_joint(carom_world *world, dice *choices) {
    carom_joint joint = roll_joint(world, choices);
    double amount = roll_number(choices, -3, 3);
    return roll(choices, 2) ? carom_joint_set_target(world, joint, amount)
                            : carom_joint_set_motor(world, joint, amount, roll_number(choices, 0, 50));
}

static carom_status edit_world(carom_world *world, dice *choices) {
    carom_world_def def = carom_world_def_default();
    CHECK_OK(carom_world_get(world, &def));
    vary(world, choices, DEF_WORLD, &def);
    if (roll(choices, 4) == 3) {
        def.bounded = def.wrap.x = 1;
        def.bounds_min = XY(-6, -6);
        def.bounds_max = XY(6, 6);
        def.wrap.y = (carom_bool)roll(choices, 2);
    }
    carom_status status;
    PERSIST(status, carom_world_set(world, &def));
    return status;
}

static carom_status make_a_pad(carom_world *world, dice *choices) {
    carom_shape_def def = carom_box(3, 0.6);
    def.pad_stiffness = roll_number(choices, 10, 1000);
    def.pad_damping = roll_number(choices, 0, 5);
    carom_shape shape = roll_shape(world, choices);
    carom_status status;
    PERSIST(status, carom_shape_set(world, shape, &def));
    return status;
}

static carom_status add_tiles(carom_world *world, dice *choices) {
    enum { MOST = 9 };
    test_random random = {roll(choices, 256)};
    uint32_t cells[MOST * MOST];
    for (uint32_t i = 0; i < MOST * MOST; i++) {
        cells[i] = test_random_below(&random, 2) * test_random_below(&random, 4);
    }
    carom_shape_def def = carom_tiles(roll_number(choices, 0.4, 2), 1, 1 + test_random_below(&random, MOST),
                                      1 + test_random_below(&random, MOST), cells);
    def.offset = XY(-4, -4);
    carom_body owner = roll_body(world, choices);
    carom_shape replaced = roll(choices, 4) == 3 ? roll_shape(world, choices) : (carom_shape){0};
    vary(world, choices, DEF_SHAPE, &def);
    carom_status status;
    PERSIST(status, replaced.bits ? carom_shape_set(world, replaced, &def)
                                  : carom_shape_create(world, owner, &def, NULL));
    return status;
}

/* Sets some cells of any tiles that it comes across, or changes their legend. */
static carom_status edit_tiles(carom_world *world, dice *choices) {
    carom_shape tiles = {0};
    carom_shape legend[1] = {{0}};
    for (int tries = 0; tries < 8 && carom_tiles_legend(world, tiles, legend, 1, NULL) != CAROM_OK; tries++) {
        tiles = roll_shape(world, choices);
    }
    carom_vec corners[RANDOM_SHAPE_CORNERS];
    uint32_t way = roll(choices, 6);
    carom_shape_def def = roll_outline(world, choices, corners);
    def.legend_of = tiles;
    def.tile = 2 + roll(choices, 2);
    carom_shape_state state;
    carom_status status;
    PERSIST(status, carom_shape_read(world, tiles, &state, sizeof state));
    PERSIST(status, way < 2    ? carom_shape_create(world, state.body, &def, NULL)
                    : way == 2 ? carom_shape_set(world, legend[0], &def)
                    : way == 3 ? carom_shape_destroy(world, legend[0])
                               : CAROM_OK);
    for (int i = 0; way > 3 && i < 12; i++) {
        int32_t column = (int32_t)roll(choices, 9);
        int32_t row = (int32_t)roll(choices, 8);
        status = carom_tiles_set_cell(world, tiles, column, row, roll(choices, 4));
    }
    return status;
}

static carom_status fit_thruster(carom_world *world, dice *choices) {
    carom_body owner = roll_body(world, choices);
    carom_thruster_def def = carom_thruster_def_default();
    def.force = roll_vec(choices, 12);
    carom_thruster_get(world, owner, &def, NULL);
    vary(world, choices, DEF_THRUSTER, &def);
    bool remove = roll(choices, 4) == 3;
    carom_status status;
    PERSIST(status, carom_thruster_set(world, owner, remove ? NULL : &def));
    return status;
}

static carom_status fit_mover(carom_world *world, dice *choices) {
    carom_body owner = roll_body(world, choices);
    carom_mover_def def = lab_mover_def(15, 2);
    carom_mover_get(world, owner, &def, NULL);
    vary(world, choices, DEF_MOVER, &def);
    bool remove = roll(choices, 4) == 3;
    carom_status status;
    PERSIST(status, carom_mover_set(world, owner, remove ? NULL : &def));
    if (status == CAROM_OK && roll(choices, 3) == 2) {
        carom_vec velocity = roll_vec(choices, 10);
        double duration = 0.1 * roll(choices, 4);
        status = carom_mover_launch(world, owner, velocity, duration, roll(choices, 2));
    }
    carom_vec stick = roll_vec(choices, 1);
    return status == CAROM_OK ? carom_mover_steer(world, owner, stick, (carom_bool)roll(choices, 2)) : status;
}

static carom_status shove(carom_world *world, dice *choices) {
    carom_body target = roll_body(world, choices);
    uint32_t way = roll(choices, 10);
    carom_vec amount = roll_vec(choices, 20);
    carom_vec point = roll_vec(choices, 5);
    carom_status status;
    PERSIST(status, way == 0   ? carom_body_place(world, target, point, amount.x)
                    : way == 1 ? carom_body_set_velocity(world, target, amount, point.x)
                    : way == 2 ? carom_body_apply_impulse(world, target, point, NULL)
                    : way == 3 ? carom_body_apply_angular_impulse(world, target, point.x / 20)
                    : way == 4 ? carom_body_apply_force(world, target, amount, &point)
                    : way == 5 ? carom_body_apply_torque(world, target, amount.x)
                    : way == 6 ? carom_body_wake(world, target)
                    : way == 7 ? carom_body_shift(world, target, point)
                               : carom_body_move_to(world, target, point, amount.x));
    return status;
}

/* As a game does with a pool. */
static carom_status toggle_body(carom_world *world, dice *choices) {
    carom_body target = roll_body(world, choices);
    carom_body_def def = carom_body_def_default();
    carom_status status = carom_body_get(world, target, &def);
    def.start_asleep = roll(choices, 4) == 3;
    def.velocity = def.start_asleep ? XY(0, 0) : roll_vec(choices, 20);
    def.spin = 0;
    for (uint32_t left = 1 + roll(choices, 2); left > 0 && status == CAROM_OK; left--) {
        def.enabled = !def.enabled;
        PERSIST(status, carom_body_set(world, target, &def));
    }
    return status;
}

carom_status make_a_change(carom_world *world, dice *choices) {
    static carom_status (*const changes[])(carom_world *, dice *) = {
        set_off_explosion, add_body,    add_body,   add_body,     add_body,   add_shape,  add_joint,
        add_field,         add_action,  edit_body,  edit_body,    edit_shape, edit_shape, edit_joint,
        edit_field,        edit_world,  make_a_pad, fit_thruster, fit_mover,  shove,      shove,
        drive_joint,       toggle_body, add_tiles,  add_tiles,    edit_tiles, edit_tiles};
    return changes[roll(choices, LENGTH_OF(changes))](world, choices);
}

static void look_around(carom_world *world, dice *choices) {
    carom_vec corners[RANDOM_SHAPE_CORNERS];
    carom_shape_def outline = roll_outline(world, choices, corners);
    const carom_shape_def *shape = roll(choices, 2) ? &outline : NULL;
    carom_query_def query = carom_query_def_default();
    query.from = roll_vec(choices, 6);
    query.to = roll_vec(choices, 6);
    vary(world, choices, DEF_QUERY, &query);
    carom_hit hit;
    carom_shape found[4];
    carom_world_cast(world, &query, shape, &hit, sizeof hit);
    CHECK(hit.fraction >= 0 && hit.fraction <= 1 && isfinite(hit.point.x + hit.normal.y));
    carom_world_overlap(world, &query, shape, found, 4, NULL);
    carom_hit first;
    uint32_t count = 0;
    if (carom_world_cast_all(world, &query, shape, &first, sizeof first, 1, &count) == CAROM_OK &&
        hit.body.bits != 0) {
        CHECK(count > 0 && first.distance == hit.distance);
    }
    carom_world_closest(world, &query, shape, &hit, sizeof hit);
    CHECK(isfinite(hit.distance + hit.point.x + hit.normal.y));
}

static void look_ahead(carom_world *world, dice *choices) {
    carom_launch_def launch = carom_launch_def_default();
    launch.body = roll_body(world, choices);
    launch.velocity = roll_vec(choices, 20);
    launch.duration = (1 + roll(choices, 60)) / lab_settings(world).rate;
    launch.max_bounces = (int32_t)roll(choices, 3);
    carom_waypoint path[8];
    carom_world_predict(world, &launch, path, sizeof *path, 8, NULL);
    carom_vec velocity;
    carom_body_aim_at_speed(world, launch.body, launch.velocity, roll_number(choices, 0, 30), 1, &velocity);
    CHECK(isfinite(velocity.x + velocity.y));
}

static void read_things(carom_world *world, dice *choices) {
    carom_shape_state shape;
    carom_joint_state joint;
    carom_mover_state mover;
    carom_contact contacts[8] = {{.gap = 0}};
    carom_shape_read(world, roll_shape(world, choices), &shape, sizeof shape);
    carom_joint_read(world, roll_joint(world, choices), &joint, sizeof joint);
    carom_joint joints[2];
    carom_body_joints(world, roll_body(world, choices), joints, 2, NULL);
    carom_mover_read(world, roll_body(world, choices), &mover, sizeof mover);
    CHECK_OK(carom_world_read_contacts(world, contacts, sizeof *contacts, 8, NULL));
    carom_body_read_contacts(world, roll_body(world, choices), contacts, sizeof *contacts, 8, NULL);
    carom_shape_touching(world, roll_shape(world, choices), NULL, 0, NULL);
    CHECK_OK(carom_world_read_actions(world, NULL, sizeof(carom_action_def), 0, NULL));
    CHECK(isfinite(shape.max.x + shape.pad_depth + joint.force.x + joint.torque + contacts[0].force));
}

static void look_for_faults(carom_world *world, dice *choices) {
    carom_view_def view = carom_view_def_default();
    vary(world, choices, DEF_VIEW, &view);
    carom_mark marks[64];
    uint32_t count;
    carom_world_read_marks(world, &view, marks, sizeof *marks, LENGTH_OF(marks), &count);
    for (const carom_mark *mark = marks; mark < marks + min_u32(count, LENGTH_OF(marks)); mark++) {
        CHECK(isfinite(mark->from.x + mark->from.y + mark->to.x + mark->to.y) && mark->radius >= 0);
    }
    carom_warning warnings[4];
    CHECK_OK(carom_world_read_warnings(world, warnings, sizeof *warnings, LENGTH_OF(warnings), NULL));
}

void ask_a_question(carom_world *world, dice *choices) {
    static void (*const questions[])(carom_world *, dice *) = {look_around, look_ahead, read_things,
                                                               look_for_faults};
    questions[roll(choices, LENGTH_OF(questions))](world, choices);
}
