/* A program written against Carom 1.1, which uses what 1.0 lacks. It is never edited. It asks only for
 * answers that mechanics gives, so it does not depend on any one release's exact trajectories. */
#include <carom/carom.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void expect(int holds, int line, const char *what) {
    if (!holds) {
        fprintf(stderr, "program.c:%d: %s\n", line, what);
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect(condition, __LINE__, #condition)
#define OK(call) EXPECT((call) == CAROM_OK)
#define NEAR(actual, wanted, tolerance) EXPECT(fabs((actual) - (wanted)) < (tolerance))

/* A hooked shape lets through the bodies whose `user` is the one that the world was given. */
static void let_ghosts_through(carom_contact_info *info, void *user) {
    info->collides = info->user_b != *(const uint64_t *)user;
}

/* Gravity is 10, the floor is at y = -0.5, and x wraps at 50. */
static carom_world *new_room(uint64_t *ghost) {
    carom_world_def def = carom_world_def_default();
    def.gravity = (carom_vec){0, -10};
    def.bounded = 1;
    def.bounds_min = (carom_vec){-50, -0.5};
    def.bounds_max = (carom_vec){50, 50};
    def.wrap.x = 1;
    def.contact_hook = let_ghosts_through;
    def.contact_user = ghost;
    carom_world *world = NULL;
    OK(carom_world_create(&def, &world, NULL));
    return world;
}

static carom_body_def at(int32_t type, double x, double y) {
    carom_body_def def = carom_body_def_default();
    def.type = type;
    def.position = (carom_vec){x, y};
    return def;
}

static carom_body add(carom_world *world, carom_body_def def, carom_shape_def shape) {
    carom_body body;
    OK(carom_body_create(world, &def, &body));
    OK(carom_shape_create(world, body, &shape, NULL));
    return body;
}

static carom_body_state after(carom_world *world, carom_body body, int steps) {
    for (int i = 0; i < steps; i++) {
        OK(carom_world_step(world));
    }
    carom_body_state state;
    OK(carom_body_read(world, body, &state, sizeof state));
    return state;
}

static carom_joint pin(carom_world *world, carom_joint_def def, carom_vec pivot) {
    carom_joint joint;
    OK(carom_joint_def_pin(world, &def, pivot));
    OK(carom_joint_create(world, &def, &joint));
    return joint;
}

/* A wheel on a spring of 2 Hz sags by g / (4 pi)^2, and turns another through a gear. */
static void drive_through_a_gear(carom_world *world) {
    carom_joint_def wheel = carom_joint_def_default();
    wheel.type = CAROM_WHEEL;
    wheel.b = add(world, at(CAROM_DYNAMIC, 0, 5), carom_circle(0.5));
    wheel.axis = (carom_vec){0, 1};
    wheel.spring_frequency = 2;
    carom_joint axle = pin(world, wheel, (carom_vec){0, 5});
    carom_joint_def def = carom_joint_def_default();
    def.type = CAROM_HINGE;
    def.b = add(world, at(CAROM_DYNAMIC, 3, 5), carom_circle(1));
    pin(world, def, (carom_vec){3, 5});
    def.type = CAROM_GEAR;
    def.a = wheel.b;
    def.ratio = 2;
    carom_joint joints[2];
    OK(carom_joint_create(world, &def, joints));

    OK(carom_joint_set_motor(world, axle, 4, 100));
    NEAR(after(world, def.b, 120).spin, -2, 0.01);
    NEAR(after(world, wheel.b, 0).position.y, 5 - 0.0633, 0.002);
    OK(carom_joint_set_target(world, axle, 1));
    NEAR(after(world, wheel.b, 120).position.y, 6 - 0.0633, 0.002);
    uint32_t count = 0;
    OK(carom_body_joints(world, wheel.b, joints, 2, &count));
    EXPECT(count == 2);
}

/* Atwood's machine: with masses of 3 and 1, the acceleration is g / 2. */
static void hang_from_a_pulley(carom_world *world) {
    carom_body_def heavy = at(CAROM_DYNAMIC, -1, 10);
    carom_body_def light = at(CAROM_DYNAMIC, 1, 10);
    heavy.mass = 3;
    light.mass = 1;
    carom_joint_def def = carom_joint_def_default();
    def.type = CAROM_PULLEY;
    def.a = add(world, heavy, carom_circle(0.2));
    def.b = add(world, light, carom_circle(0.2));
    def.ground_a = (carom_vec){-1, 20};
    def.ground_b = (carom_vec){1, 20};
    carom_joint pulley;
    OK(carom_joint_create(world, &def, &pulley));
    NEAR(after(world, def.b, 60).velocity.y, 5, 0.05);
}

static void stand_on_tiles(carom_world *world) {
    const uint32_t cells[] = {1, 1, 1, 1, 1, 1};
    carom_body level = add(world, at(CAROM_STATIC, 0, 2), carom_tiles(1, 1, 3, 2, cells));
    carom_body crate = add(world, at(CAROM_DYNAMIC, 1.5, 4.3), carom_box(0.5, 0.5));
    NEAR(after(world, crate, 60).position.y, 4.25, 0.01);
    carom_contact contact;
    uint32_t count = 0;
    OK(carom_body_read_contacts(world, crate, &contact, sizeof contact, 1, &count));
    EXPECT(count == 1 && contact.column == 1 && contact.row == 1);
    OK(carom_tiles_set_cell(world, contact.shape_b, 1, 1, 0));
    NEAR(after(world, crate, 90).position.y, 3.25, 0.01);

    carom_query_def query = carom_query_def_default();
    query.from = (carom_vec){1.5, 10};
    query.to = (carom_vec){1.5, 0};
    carom_hit hits[2];
    OK(carom_world_cast_all(world, &query, NULL, hits, sizeof *hits, 2, &count));
    EXPECT(count == 2 && hits[1].row == 0);
    NEAR(hits[1].distance, 7, 1e-3);
    query.ignore = level;
    OK(carom_world_closest(world, &query, NULL, hits, sizeof *hits));
    NEAR(hits[0].distance, 6.5, 0.01);
}

/* A raft of half the water's density floats with its centre at the surface. */
static void float_on_a_river(carom_world *world) {
    carom_shape_def water = carom_box(60, 6);
    water.sensor = water.zone = 1;
    water.zone_density = 2;
    water.zone_drag = 6;
    water.zone_flow.x = 1;
    add(world, at(CAROM_STATIC, 0, 3), water);
    carom_body_state raft = after(world, add(world, at(CAROM_DYNAMIC, 0, 6.2), carom_box(4, 1)), 480);
    NEAR(raft.position.y, 6, 0.01);
    NEAR(raft.velocity.x, 1, 0.01);
}

static void shoot_through_the_edge(carom_world *world) {
    carom_shape_def wall = carom_box(1, 20);
    wall.hooked = 1;
    add(world, at(CAROM_STATIC, 48, 10), wall);
    add(world, at(CAROM_STATIC, -45, 10), carom_box(1, 20));
    carom_body_def def = at(CAROM_DYNAMIC, 40, 10);
    def.velocity.x = 100;
    def.user = 7;
    carom_shape_def bullet = carom_circle(0.1);
    bullet.stop_on_hit = 1;
    carom_body_state end = after(world, add(world, def, bullet), 20);
    EXPECT(!end.enabled);
    NEAR(end.position.x, -45.6, 0.01);
}

static void dash_and_explode(carom_world *world) {
    carom_body hero = add(world, at(CAROM_DYNAMIC, 0, 10), carom_circle(0.5));
    carom_mover_def mover = carom_mover_def_default();
    mover.max_fall_speed = 3;
    OK(carom_mover_set(world, hero, &mover));
    OK(carom_mover_launch(world, hero, (carom_vec){6, 0}, 0.5, 0));
    carom_body_state dashed = after(world, hero, 30);
    NEAR(dashed.position.x, 3, 1e-3);
    NEAR(dashed.position.y, 10, 1e-3);
    NEAR(after(world, hero, 60).velocity.y, -3, 0.01);

    carom_body crate = add(world, at(CAROM_DYNAMIC, 21, 10), carom_box(1, 1));
    carom_explosion_def blast = carom_explosion_def_default();
    blast.position = (carom_vec){20, 10};
    blast.radius = 4;
    blast.impulse = 5;
    OK(carom_world_explode(world, &blast));
    EXPECT(after(world, crate, 0).velocity.x > 2);
}

static void move_a_platform_and_draw_it(carom_world *world) {
    carom_body platform = add(world, at(CAROM_KINEMATIC, 0, 10), carom_box(2, 1));
    OK(carom_body_move_to(world, platform, (carom_vec){1, 10}, 0));
    NEAR(after(world, platform, 3).position.x, 1, 1e-9);
    OK(carom_body_shift(world, platform, (carom_vec){2, 0}));
    carom_view_def view = carom_view_def_default();
    view.min = (carom_vec){1.5, 5};
    view.max = (carom_vec){5, 15};
    carom_mark mark;
    uint32_t count = 0;
    OK(carom_world_read_marks(world, &view, &mark, sizeof mark, 1, &count));
    EXPECT(count >= 4 && mark.role == CAROM_MARK_KINEMATIC);
    OK(carom_world_read_warnings(world, NULL, sizeof(carom_warning), 0, &count));
    EXPECT(count == 0);
}

int main(void) {
    void (*const parts[])(carom_world *) = {
        drive_through_a_gear,       hang_from_a_pulley,     stand_on_tiles,
        float_on_a_river,           shoot_through_the_edge, dash_and_explode,
        move_a_platform_and_draw_it};
    uint64_t ghost = 7;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        carom_world *world = new_room(&ghost);
        parts[i](world);
        carom_world_destroy(world);
    }
    return EXIT_SUCCESS;
}
