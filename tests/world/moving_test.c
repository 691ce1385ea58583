/* Moving a body by hand, a given centre of mass, and sleep for one body. */
#include "support/lab.h"

static void a_move_arrives_exactly_and_stops(void) {
    carom_world *world = WORLD(.rate = 20);
    carom_body door = BOX(world, 1, 1, .type = CAROM_KINEMATIC, .at = {0.1, 0.2}, .angle = 3);
    CHECK_OK(carom_body_move_to(world, door, XY(0.7, -0.1), -3));
    CHECK_VEC(lab_state(world, door).velocity, 12, -6, 1e-12);
    EDIT(body, world, door, def.tag = "moving");
    for (int step = 0; step < 3; step++) {
        lab_step(world);
        CHECK_VEC(lab_state(world, door).position, 0.7, -0.1, 0);
        CHECK_NEAR(lab_state(world, door).angle, 2 * PI - 3, 1e-15);
    }
    CHECK_OK(carom_body_move_to(world, door, XY(9, 9), 0));
    CHECK_OK(carom_body_set_velocity(world, door, XY(1, 0), 0));
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, door).position, 1.7, -0.1, 1e-12);
    CHECK_OK(carom_body_move_to(world, door, XY(9, 9), 0));
    CHECK_OK(carom_body_place(world, door, XY(4, 4), 0));
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, door).position, 4, 4, 0);

    CHECK_EQUAL(carom_body_move_to(world, door, XY(1e12, 0), 0), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_body_move_to(world, door, XY(0, 0), NAN), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_body_move_to(world, BALL(world, 1, .mass = 1), XY(0, 0), 0), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

/* The mouse goes at 6 m/s for half a second. */
static void a_paddle_strikes_the_puck_alike_at_any_frame_rate(void) {
    static const double frame_rates[] = {10, 20, 30, 60, 120, 240};
    for (size_t i = 0; i < LENGTH_OF(frame_rates); i++) {
        test_context("%g frames a second", frame_rates[i]);
        carom_world *world = WORLD(.rate = 60);
        carom_body paddle = BALL(world, 0.3, .type = CAROM_KINEMATIC);
        carom_body puck = BALL(world, 0.2, .at = {2.05, 0}, .e = 1);
        for (int frame = 1; frame <= frame_rates[i]; frame++) {
            if (frame <= frame_rates[i] / 2) {
                CHECK_OK(carom_body_move_to(world, paddle, XY(6 * frame / frame_rates[i], 0), 0));
            }
            CHECK_OK(carom_world_advance(world, 1 / frame_rates[i], NULL, NULL, NULL));
            lab_validate(world);
        }
        CHECK_VEC(lab_state(world, paddle).position, 3, 0, 0);
        CHECK_VEC(lab_state(world, puck).velocity, 12, 0, 1e-9);
        CHECK_NEAR(lab_state(world, puck).position.x, 2.05 + 12 * (1 - 1.55 / 6), 1e-9);
        carom_world_destroy(world);
    }
}

static void follow_the_clock(const carom_step_info *info, void *user) {
    CHECK_OK(carom_body_move_to(info->world, *(carom_body *)user, XY(info->time + info->seconds, 0), 0));
}

static void a_move_from_a_step_hook_takes_one_step_and_carries_a_rider(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body lift = BOX(world, 4, 1, .type = CAROM_KINEMATIC, .mu = 1);
    carom_body crate = BOX(world, 1, 1, .at = {0, 1}, .velocity = {1, 0}, .mu = 1);
    for (int frame = 0; frame < 20; frame++) {
        CHECK_OK(carom_world_advance(world, 0.1, follow_the_clock, &lift, NULL));
    }
    CHECK_VEC(lab_state(world, lift).position, 2, 0, 1e-12);
    CHECK_VEC(lab_state(world, crate).position, 2, 1, 2e-3);
    carom_world_destroy(world);
}

/* The ship bounces off a wall meanwhile, and its twin is left alone. */
static void turning_or_shifting_a_body_keeps_it_drawn_smoothly(void) {
    carom_world *world = WORLD(.rate = 10);
    lab_segment(world, XY(3, -99), XY(3, 99), 1, 0);
    carom_body ship = BALL(world, 0.2, .velocity = {8, 0});
    carom_body twin = BALL(world, 0.2, .at = {0, -5}, .velocity = {8, 0});
    for (int frame = 1; frame <= 100; frame++) {
        CHECK_OK(carom_world_advance(world, 0.007, NULL, NULL, NULL));
        CHECK_OK(carom_body_place(world, ship, lab_state(world, ship).position, 0.1 * frame));
        CHECK_OK(carom_body_shift(world, ship, XY(0, 0.5)));
        CHECK_VEC(lab_state(world, ship).drawn_position, lab_state(world, twin).drawn_position.x, 0.5 * frame,
                  1e-9);
        CHECK_NEAR(lab_state(world, ship).drawn_angle, 0.1 * frame, 1e-9);
    }
    CHECK_EQUAL(carom_body_shift(world, ship, XY(NAN, 0)), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

static void a_body_turns_about_its_given_centre_of_mass(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body disc = BALL(world, 1, .mass = 2, .spin = PI);
    EDIT(body, world, disc, def.center_of_mass = XY(0.5, 0));
    CHECK_NEAR(lab_state(world, disc).inertia, 2 * (0.5 + 0.25), 1e-12);
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, disc).center, 0.5, 0, 1e-12);
    CHECK_VEC(lab_state(world, disc).position, 1, 0, 1e-12);
    EDIT(body, world, disc, def.center_of_mass = XY(CAROM_AUTO_XY, CAROM_AUTO_XY));
    CHECK_VEC(lab_state(world, disc).center, 1, 0, 1e-12);

    carom_body_def half_given = carom_body_def_default();
    half_given.center_of_mass.y = 1;
    CHECK_EQUAL(carom_body_create(world, &half_given, NULL), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

/* Small rolls have the period 2 pi sqrt((I + m (r - d)^2) / (m g d)). */
static void rock(carom_shape_def shape) {
    const double tilt = 0.05;
    const double period = 2 * PI * sqrt((0.1 + 0.25 * 0.25) / (G * 0.25));
    carom_world *world = WORLD(.gravity = EARTH, .sleepless = true);
    FLOOR(world, .mu = 1);
    carom_body toy = BODY(world, shape, .at = {0, 0.5}, .angle = tilt, .mass = 1, .mu = 1);
    EDIT(body, world, toy, def.center_of_mass = XY(0, -0.25), def.inertia = 0.1);
    while (lab_until(world, 6 * period)) {
        CHECK_NEAR(lab_state(world, toy).angle, tilt * cos(2 * PI * lab_stats(world).time / period),
                   tilt / 20);
    }
    carom_world_destroy(world);
}

static void a_weighted_toy_rocks_with_the_textbook_period_and_gains_nothing(void) {
    carom_shape_def capsule = carom_outline(CAROM_CAPSULE, (carom_vec[]){{0, 0}, {0, 0.4}}, 2);
    capsule.radius = 0.5;
    rock(carom_circle(0.5));
    rock(capsule);
}

static void a_body_that_cannot_sleep_keeps_its_stack_awake(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    FLOOR(world, .mu = 0.5);
    carom_body below = BOX(world, 1, 1, .at = {0, 0.5}, .mu = 0.5);
    carom_body above = BOX(world, 1, 1, .at = {0, 1.5}, .mu = 0.5);
    carom_body apart = BOX(world, 1, 1, .at = {3, 0.5}, .mu = 0.5);
    EDIT(body, world, above, def.can_sleep = 0);
    lab_run(world, 2);
    CHECK(!lab_state(world, below).asleep && !lab_state(world, above).asleep &&
          lab_state(world, apart).asleep);
    EDIT(body, world, above, def.can_sleep = 1);
    lab_run(world, 1);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_world_destroy(world);
}

static carom_body sleeper_at(carom_world *world, double x, double y) {
    carom_body made = BOX(world, 1, 1, .at = {x, y}, .mass = 1);
    EDIT(body, world, made, def.start_asleep = 1);
    return made;
}

/* The lowest box is shot out so fast that it presses into nothing. */
static void a_tower_that_starts_asleep_wakes_as_one(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body tower[] = {sleeper_at(world, 0, 0.5), sleeper_at(world, 0, 1.5), sleeper_at(world, 0, 2.5)};
    carom_body afloat = sleeper_at(world, -5, 9);
    FLOOR(world, .mu = 0);
    lab_step(world);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    CHECK_OK(carom_body_apply_impulse(world, tower[0], XY(90, 0), NULL));
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, tower[2]).position, 0, 1.5, 0.05);
    CHECK_VEC(lab_state(world, afloat).position, -5, 9, 0);
    carom_world_destroy(world);
}

/* The pond has several parts, and the crate lies across two of them. */
static void what_starts_asleep_in_a_sensor_enters_it_once_and_floats_when_woken(void) {
    static const carom_vec outline[] = {{-9, 0}, {-9, -9}, {0, -3}, {9, -9}, {9, 0}};
    for (int32_t type = CAROM_DYNAMIC; type <= CAROM_KINEMATIC; type++) {
        test_context("type %d", type);
        carom_world *world = WORLD(.gravity = EARTH);
        carom_shape_def water = carom_outline(CAROM_POLYGON, outline, LENGTH_OF(outline));
        water.zone = 1;
        water.zone_density = 2;
        carom_body pond = BODY(world, water, .type = type);
        EDIT(body, world, pond, def.gravity_scale = 0, def.start_asleep = 1);
        carom_body crate = sleeper_at(world, 0, 0);
        sleeper_at(world, 0, 5);
        CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_ENTER).count, 1);
        uint32_t inside = 0;
        CHECK_OK(carom_shape_touching(world, lab_shape(world, pond), NULL, 0, &inside));
        CHECK(inside == 1 && lab_state(world, crate).asleep);
        CHECK_OK(carom_body_wake(world, crate));
        CHECK_EQUAL(lab_record(world, 0.2, CAROM_EVENT_ENTER).count, 0);
        CHECK_VEC(lab_state(world, crate).position, 0, 0, 1e-6);
        carom_world_destroy(world);
    }
}

static void a_body_does_not_start_asleep_if_something_moves_it(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body links[] = {sleeper_at(world, 0, 0), sleeper_at(world, 2, 0), BALL(world, 0.1, .at = {4, 0})};
    lab_joint(world, lab_joint_def(CAROM_ROD, links[0], links[1]));
    lab_joint(world, lab_joint_def(CAROM_ROD, links[1], links[2]));
    carom_body kicked = sleeper_at(world, 10, 0);
    CHECK_OK(carom_body_apply_impulse(world, kicked, XY(1, 0), NULL));
    BOX(world, 1, 1, .type = CAROM_KINEMATIC, .at = {20, -1}, .velocity = {0, -20});
    carom_body dropped = sleeper_at(world, 20, 0);
    carom_body lift = BOX(world, 1, 1, .type = CAROM_KINEMATIC, .at = {30, -1});
    carom_body waiting = sleeper_at(world, 30, 0);
    lab_run(world, 1);
    CHECK_NEAR(lab_state(world, links[0]).position.y, -G / 2, 0.02);
    CHECK_VEC(lab_state(world, kicked).position, 11, -G / 2, 1e-9);
    CHECK_NEAR(lab_state(world, dropped).position.y, -G / 2, 1e-6);
    CHECK(lab_state(world, waiting).asleep);
    CHECK_OK(carom_body_set_velocity(world, lift, XY(0, -20), 0));
    lab_run(world, 1);
    CHECK_NEAR(lab_state(world, waiting).position.y, -G / 2, 0.02);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(a_move_arrives_exactly_and_stops), TEST(a_paddle_strikes_the_puck_alike_at_any_frame_rate),
          TEST(a_move_from_a_step_hook_takes_one_step_and_carries_a_rider),
          TEST(turning_or_shifting_a_body_keeps_it_drawn_smoothly),
          TEST(a_body_turns_about_its_given_centre_of_mass),
          TEST(a_weighted_toy_rocks_with_the_textbook_period_and_gains_nothing),
          TEST(a_body_that_cannot_sleep_keeps_its_stack_awake), TEST(a_tower_that_starts_asleep_wakes_as_one),
          TEST(what_starts_asleep_in_a_sensor_enters_it_once_and_floats_when_woken),
          TEST(a_body_does_not_start_asleep_if_something_moves_it))
