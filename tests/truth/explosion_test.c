/* Explosions, at once and at a set time. */
#include "truth.h"

static carom_explosion_def explosion(double radius, double impulse) {
    carom_explosion_def def = carom_explosion_def_default();
    def.radius = radius;
    def.impulse = impulse;
    return def;
}

/* The integral of 1 - distance / radius along a flat face that is `gap` away, from its nearest point. */
static double over_face(double gap, double length, double radius) {
    return length - (length * hypot(gap, length) + gap * gap * asinh(length / gap)) / (2 * radius);
}

static void the_impulse_goes_by_width_and_distance_in(carom_world *world, double m) {
    double radius = VARY(10) * m;
    carom_body across = BOX(world, 0.2 * m, 2 * m, .at = {4.1 * m, 0}, .mass = 2);
    carom_body along = BOX(world, 2 * m, 0.2 * m, .at = {-5 * m, 0}, .mass = 2);
    carom_body ball = BALL(world, 0.05 * m, .at = {3.03 * m, 4.04 * m}, .mass = 1);
    carom_body far = BALL(world, m, .at = {0, -radius - 1.01 * m});
    lab_run(world, 1);
    carom_explosion_def def = explosion(radius, 3);
    CHECK_OK(carom_world_explode(world, &def));
    CHECK_VEC(lab_state(world, across).velocity, 3 * over_face(4 * m, m, radius), 0, 1e-4 * m);
    CHECK_VEC(lab_state(world, along).velocity, -3 * over_face(4 * m, 0.1 * m, radius), 0, 1e-4 * m);
    double speed = 3 * 0.1 * m * (1 - 5 * m / radius);
    CHECK_VEC(lab_state(world, ball).velocity, 0.6 * speed, 0.8 * speed, 1e-4 * m);
    CHECK_NEAR(lab_state(world, across).spin, 0, 1e-9);
    CHECK(!lab_state(world, ball).asleep && lab_state(world, far).asleep);
}
AT_EVERY_RATE_AND_SCALE(the_impulse_goes_by_width_and_distance)

/* One shows its diagonal to the blast. The other's faces, if drawn out, would be in reach, but it is not. */
static void a_crate_is_pushed_away_from_its_nearest_corner(void) {
    carom_world *world = WORLD(0);
    carom_body near = BOX(world, 1, 1, .at = {2.5, 2.5}, .mass = 1);
    carom_body far = BOX(world, 1, 1, .at = {-4.5, 4.5}, .mass = 1);
    carom_explosion_def def = explosion(5, 3);
    CHECK_OK(carom_world_explode(world, &def));
    double speed = 3 * 2 * over_face(sqrt(8), sqrt(0.5), 5);
    CHECK_VEC(lab_state(world, near).velocity, speed * sqrt(0.5), speed * sqrt(0.5), 1e-4);
    CHECK_NEAR(lab_state(world, near).spin, 0, 1e-9);
    CHECK(lab_speed(world, far) == 0);
    carom_world_destroy(world);
}

static void a_plank_that_is_struck_at_one_end_spins(void) {
    carom_world *world = WORLD(0);
    carom_body plank = BOX(world, 10, 0.2, .at = {3, 0.1}, .mass = 1);
    carom_explosion_def def = explosion(2, 3);
    CHECK_OK(carom_world_explode(world, &def));
    carom_body_state state = lab_state(world, plank);
    CHECK_VEC(state.velocity, 0, 6, 1e-9);
    CHECK_NEAR(state.spin * state.inertia, -3 * 6, 1e-9);
    carom_world_destroy(world);
}

static void hidden_parts_and_gaps_do_not_count(void) {
    carom_world *world = WORLD(0);
    carom_body body = BOX(world, 1, 1, .at = {3, 0}, .mass = 1);
    const carom_vec offsets[] = {{2, 0}, {1, 1.5}, {1, -1.5}, {0, 3}};
    for (size_t i = 0; i < LENGTH_OF(offsets); i++) {
        carom_shape_def more = carom_box(1, 1);
        more.offset = offsets[i];
        more.sensor = i == 3;
        CHECK_OK(carom_shape_create(world, body, &more, NULL));
    }
    carom_explosion_def def = explosion(1e9, 1);
    CHECK_OK(carom_world_explode(world, &def));
    CHECK_VEC(lab_state(world, body).velocity, 3, 0, 1e-6);
    carom_world_destroy(world);
}

static void it_spares_its_body_and_other_layers(void) {
    carom_world *world = WORLD(0);
    carom_body bomb = BALL(world, 0.2, .at = {50, 0}, .angle = PI / 2);
    carom_body friend = BALL(world, 0.2, .at = {48, 0});
    carom_body foe = BALL(world, 0.2, .at = {52, 1});
    EDIT_SHAPE(world, friend, def.layers = 2);
    carom_explosion_def def = explosion(5, -1);
    def.body = bomb;
    def.position = XY(1, 0);
    def.mask = 1;
    CHECK_OK(carom_world_explode(world, &def));
    CHECK(lab_speed(world, bomb) == 0 && lab_speed(world, friend) == 0);
    CHECK(lab_state(world, foe).velocity.x < 0);
    CHECK_NEAR(lab_state(world, foe).velocity.y, 0, 1e-9);
    CHECK_OK(carom_body_destroy(world, bomb));
    CHECK_EQUAL(carom_world_explode(world, &def), CAROM_ERR_STALE);
    def = explosion(0, 1);
    CHECK_EQUAL(carom_world_explode(world, &def), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

static void a_timed_one_is_predicted_in(carom_world *world, double m) {
    carom_body ball = BOX(world, m, m, .at = {2.5 * m, 0}, .mass = 1);
    carom_body other = BOX(world, m, m, .at = {-2.5 * m, 0}, .mass = 1);
    carom_action_def action = carom_action_def_default();
    action.type = CAROM_ACTION_EXPLODE;
    action.at = 0.5;
    action.explosion_radius = 4 * m;
    action.explosion_impulse = 2;
    CHECK_OK(carom_world_schedule(world, &action));
    carom_launch_def launch = carom_launch_def_default();
    launch.body = ball;
    carom_waypoint path[240];
    uint32_t count = 0;
    CHECK_OK(carom_world_predict(world, &launch, path, sizeof *path, LENGTH_OF(path), &count));
    CHECK(lab_speed(world, other) == 0);
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, ball).position, 2.5 * m + 2 * over_face(2 * m, 0.5 * m, 4 * m), 0, 1e-4 * m);
    CHECK_SAME(path[count - 1].position.x, lab_state(world, ball).position.x);
}
AT_EVERY_RATE_AND_SCALE(a_timed_one_is_predicted)

TEST_MAIN(TEST(the_impulse_goes_by_width_and_distance), TEST(a_timed_one_is_predicted),
          TEST(a_crate_is_pushed_away_from_its_nearest_corner), TEST(a_plank_that_is_struck_at_one_end_spins),
          TEST(hidden_parts_and_gaps_do_not_count), TEST(it_spares_its_body_and_other_layers))
