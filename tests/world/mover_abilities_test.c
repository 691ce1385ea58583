/* What a character does beyond walking and jumping, each against its known answer. */
#include "support/hero.h"

#define RIGHT XY(1, 0)
#define DOWN XY(0, -1)
#define STILL XY(0, 0)
#define TICK (1.0 / 60)

static void down_and_jump_drops_through_one_platform_at_a_time(void) {
    for (hero_shape shape = 0; shape < HERO_SHAPES; shape++) {
        hero player = hero_new(shape, XY(0, 1), 0);
        FLOOR(player.world, .mu = 1);
        hero_ledge(player, -2, 2, 1);
        hero_ledge(player, -2, 2, 0.8);
        EDIT_HERO(player, def.drop_through = 1);
        hero_hold(player, DOWN, 0, 1);
        CHECK_NEAR(hero_feet(player).y, 1, 0.001);
        hero_hold(player, DOWN, 1, TICK);
        CHECK(hero_touch(player).dropping && !hero_touch(player).on_ground);
        hero_hold(player, DOWN, 1, 1);
        CHECK_NEAR(hero_feet(player).y, 0.8, 0.001);
        hero_hold(player, DOWN, 0, 0);
        hero_hold(player, DOWN, 1, 0.2);
        CHECK_NEAR(hero_feet(player).y, 0.8 - HERO_GRAVITY * 0.02, 0.001);
        hero_hold(player, DOWN, 0, 0.5);
        hero_hold(player, DOWN, 1, 0); /* on solid ground it is a jump */
        CHECK_NEAR(hero_peak(player, 1), 2, 0.01);
        CHECK_NEAR(hero_feet(player).y, 1, 0.001);
        carom_world_destroy(player.world);
    }
}

static void it_jumps_instead_if_it_may_not_drop_or_has_a_foot_on_solid_ground(void) {
    for (carom_bool allowed = 0; allowed <= 1; allowed++) {
        hero player = hero_new(HERO_BOX, XY(0, 0), 0);
        hero_ledge(player, -2, 2, 0);
        if (allowed) {
            hero_block(player, 0.2, -1, 2, 0);
        }
        EDIT_HERO(player, def.drop_through = allowed);
        hero_hold(player, DOWN, 0, 0.1);
        hero_hold(player, DOWN, 1, 0);
        CHECK_NEAR(hero_peak(player, 0.5), 2, 0.01);
        carom_world_destroy(player.world);
    }
}

static void a_round_foot_drops_past_the_corner_of_the_next_tile(void) {
    for (int i = 0; i < 10; i++) {
        test_context("case %d", i);
        hero player = hero_new(HERO_CAPSULE, XY(0.1 * i, 4), 0);
        FLOOR(player.world, .mu = 0.5);
        EDIT_HERO(player, def.drop_through = 1);
        for (int tile = -1; tile < 4; tile++) {
            hero_ledge(player, tile, tile + 1, 4);
        }
        hero_hold(player, STILL, 0, 0.1);
        hero_hold(player, XY(0.6, -0.8), 1, 0.7);
        CHECK_NEAR(hero_feet(player).y, 0, 0.01);
        carom_world_destroy(player.world);
    }
}

static void it_drops_through_a_moving_platform(void) {
    for (int speed = -3; speed <= 3; speed += 6) {
        hero player = hero_new(HERO_CAPSULE, XY(0, 0), 0);
        carom_body lift = hero_ledge(player, -2, 2, 0);
        EDIT(body, player.world, lift, def.type = CAROM_KINEMATIC, def.velocity.y = speed);
        EDIT_HERO(player, def.drop_through = 1);
        hero_hold(player, DOWN, 0, 1);
        hero_hold(player, DOWN, 1, 0.4);
        CHECK_NEAR(hero_feet(player).y, 1.4 * speed - HERO_GRAVITY * 0.08, 0.01);
        carom_world_destroy(player.world);
    }
}

static void its_fall_is_limited_and_its_run_and_rise_are_not(void) {
    hero player = hero_new(HERO_BOX, XY(0, 0), 0);
    EDIT_HERO(player, def.max_fall_speed = 5);
    hero_hold(player, RIGHT, 0, 1.2);
    CHECK_VEC(hero_velocity(player), HERO_SPEED, -5, 1e-6);
    CHECK_NEAR(hero_feet(player).y, -0.5 - 5, 1e-6);
    CHECK_OK(carom_body_set_velocity(player.world, player.body, XY(0, 20), 0));
    CHECK_NEAR(hero_peak(player, 1), -5.5 + 8, 1e-6);
    carom_world_destroy(player.world);
}

/* From a speed v it stops in v / braking. */
static void it_brakes_at_its_own_rate_from_the_side_and_from_above(void) {
    for (int i = 0; i < 4; i++) {
        double braking = i & 1 ? 3 : 40;
        hero player = hero_new(HERO_BOX, XY(0, 0), 240);
        FLOOR(player.world, .mu = 1);
        EDIT(body, player.world, player.body, def.gravity_scale = i & 2 ? 0 : 1);
        EDIT_HERO(player, def.braking = braking);
        hero_hold(player, RIGHT, 0, 0.1);
        CHECK_PERCENT(hero_velocity(player).x, -HERO_SPEED * expm1(-1.5), 0.1);
        hero_hold(player, RIGHT, 0, 1);
        double x = hero_feet(player).x;
        hero_hold(player, STILL, 0, 3);
        CHECK_PERCENT(hero_feet(player).x - x, HERO_SPEED / braking, 0.5);
        carom_world_destroy(player.world);
    }
}

static void a_knock_back_carries_whatever_the_input(void) {
    static const double rates[] = {30, 60, 125};
    for (const double *rate = rates; rate < rates + LENGTH_OF(rates); rate++) {
        hero player = hero_on_floor(HERO_CAPSULE, *rate);
        hero_hold(player, STILL, 0, 0.2);
        CHECK_OK(carom_mover_launch(player.world, player.body, XY(-9, 8), 0.4, 1));
        hero_hold(player, RIGHT, 1, 0.2);
        CHECK_NEAR(hero_touch(player).launch_time_left, 0.2, 1e-9);
        hero_hold(player, RIGHT, 0, 0.2);
        CHECK_VEC(hero_feet(player), -3.6, 3.2 - HERO_GRAVITY * 0.08, 0.001);
        CHECK_NEAR(hero_touch(player).launch_time_left, 0, 0);
        hero_hold(player, RIGHT, 0, 1);
        CHECK_VEC(hero_velocity(player), HERO_SPEED, 0, 0.001);
        carom_world_destroy(player.world);
    }
}

static void letting_go_of_jump_cuts_neither_a_launch_nor_a_blow(void) {
    for (int blow = 0; blow <= 1; blow++) {
        hero player = hero_on_floor(HERO_BOX, 0);
        hero_hold(player, STILL, 0, 0.1);
        hero_hold(player, STILL, 1, 0.2); /* 1.5 m up, at 5 m/s */
        CHECK_OK(blow ? carom_body_apply_impulse(player.world, player.body, XY(0, 10 * HERO_MASS), NULL)
                      : carom_mover_launch(player.world, player.body, XY(0, 15), 0, 1));
        hero_hold(player, STILL, 0, 0);
        CHECK_NEAR(hero_peak(player, 1), 1.5 + 4.5, 0.01);
        carom_world_destroy(player.world);
    }
}

static void a_dash_is_level_and_goes_over_a_kerb(void) {
    for (int height = 0; height <= 3; height += 3) {
        hero player = hero_new(HERO_BOX, XY(0, height), 0);
        FLOOR(player.world, .mu = 1);
        hero_block(player, 1, 0, 10, 0.15);
        EDIT_HERO(player, def.step_height = 0.2, def.max_fall_speed = 0);
        hero_hold(player, STILL, 0, 0.1);
        CHECK_OK(carom_mover_launch(player.world, player.body, XY(20, 0), 0.15, 0));
        lab_run(player.world, 0.15);
        CHECK_VEC(hero_feet(player), 3, fmax(height, 0.15), 0.002);
        carom_world_destroy(player.world);
    }
}

static void a_launch_can_be_scheduled(void) {
    hero player = hero_new(HERO_BOX, XY(0, 0), 0);
    carom_action_def action = carom_action_def_default();
    action.body = player.body;
    action.vector = XY(4, 0);
    action.duration = 1;
    action.gravity_scale = 0.2;
    CHECK_EQUAL(carom_world_schedule(player.world, &action), CAROM_ERR_ARG);
    action.type = CAROM_ACTION_LAUNCH;
    CHECK_OK(carom_world_schedule(player.world, &action));
    lab_run(player.world, 1);
    CHECK_VEC(hero_feet(player), 4, -2.5, 1e-6);
    carom_world_destroy(player.world);
}

static bool wall_jumps_after(double late, double grace) {
    hero player = hero_new(HERO_BOX, XY(0, 0), 0);
    hero_block(player, 0.3, -50, 1, 50);
    EDIT_HERO(player, def.wall_jump_speed = 8, def.wall_coyote_time = grace, def.jump_buffer = 0);
    hero_hold(player, RIGHT, 0, 0.2);
    hero_hold(player, XY(-1, 0), 0, late);
    hero_hold(player, XY(-1, 0), 1, TICK);
    bool jumped = hero_velocity(player).y > 9 && hero_velocity(player).x < -7;
    carom_world_destroy(player.world);
    return jumped;
}

static void a_wall_jump_forgives_turning_away_first(void) {
    CHECK(wall_jumps_after(0, 0));
    CHECK(!wall_jumps_after(TICK, 0));
    CHECK(wall_jumps_after(0.1, 0.12));
    CHECK(!wall_jumps_after(0.15, 0.12));
}

static void it_slips_round_a_ceilings_corner_by_the_least_that_will_do(void) {
    for (int i = 0; i < 8; i++) {
        test_context("case %d", i);
        double side = i & 2 ? 1 : -1;
        double overlap = i & 4 ? 0.14 : 0.31;
        hero player = hero_on_floor((hero_shape)(i & 1), 0);
        BOX(player.world, 4, 1, .type = CAROM_STATIC, .at = {side * (2.3 - overlap), 3});
        EDIT_HERO(player, def.corner_correction = 0.15);
        hero_hold(player, STILL, 0, 0.1);
        hero_hold(player, STILL, 1, 0);
        CHECK_NEAR(hero_peak(player, 0.5), i & 4 ? 2 : 0.9, i & 4 ? 0.01 : 0.1);
        CHECK_NEAR(hero_feet(player).x, i & 4 ? -side * overlap : 0, 0.005);
        carom_world_destroy(player.world);
    }
}

static void with_its_own_up_it_is_seen_from_the_side_without_gravity(void) {
    hero player = hero_on_floor(HERO_BOX, 0);
    EDIT(body, player.world, player.body, def.gravity_scale = 0);
    CHECK_VEC(hero_touch(player).up, 0, 0, 0);
    EDIT_HERO(player, def.up = XY(0, 3));
    CHECK_VEC(hero_touch(player).up, 0, 1, 0);
    CHECK(hero_touch(player).on_ground);
    CHECK_OK(carom_body_set_velocity(player.world, player.body, XY(0, 2), 0));
    hero_hold(player, XY(0.6, 0.8), 0, 2);
    CHECK_VEC(hero_velocity(player), 0.6 * HERO_SPEED, 2, 1e-6);
    carom_world_destroy(player.world);
}

static void it_turns_over_and_walks_on_the_ceiling_when_its_gravity_does(void) {
    hero player = hero_on_floor(HERO_BOX, 0);
    hero_block(player, -50, 5, 50, 6);
    EDIT_HERO(player, def.up = XY(0, 1), def.align_to_gravity = 1);
    lab_run(player.world, 1);
    EDIT(body, player.world, player.body, def.acceleration = XY(0, 2 * HERO_GRAVITY));
    hero_hold(player, RIGHT, 0, 2);
    CHECK_NEAR(fabs(lab_state(player.world, player.body).angle), PI, 1e-9);
    CHECK_VEC(hero_velocity(player), -HERO_SPEED, 0, 0.001);
    CHECK_VEC(hero_touch(player).ground_normal, 0, -1, 1e-9);
    hero_hold(player, STILL, 1, 0.4);
    CHECK_NEAR(hero_feet(player).y, 5 - 1.6 - 2, 0.01);
    carom_world_destroy(player.world);
}

/* The planet is a circle, or a polygon of 24 sides. */
static void it_walks_round_a_planet_on_its_feet_and_then_sleeps(void) {
    carom_vec corners[24];
    for (int i = 0; i < 24; i++) {
        corners[i] = XY(4 * cos(i * PI / 12), 4 * sin(i * PI / 12));
    }
    for (int i = 0; i < 8; i++) {
        test_context("case %d", i);
        hero player = hero_new((hero_shape)(i & 1), XY(0, 4), i & 4 ? 144 : 60);
        EDIT_WORLD(player.world, def.gravity = STILL);
        BODY(player.world, i & 2 ? carom_outline(CAROM_POLYGON, corners, 24) : carom_circle(4),
             .type = CAROM_STATIC);
        carom_field pull = lab_magnet(player.world, STILL, 4, HERO_GRAVITY * 4.8 * 4.8);
        EDIT(field, player.world, pull, def.type = CAROM_GRAVITY);
        EDIT_HERO(player, def.up = XY(0, 1), def.align_to_gravity = 1);
        hero_hold(player, RIGHT, 0, 0.2);
        lab_log impacts = {0};
        while (lab_until(player.world, 6)) {
            carom_body_state now = lab_state(player.world, player.body);
            CHECK(hero_touch(player).on_ground);
            CHECK_NEAR(remainder(now.angle + atan2(now.position.x, now.position.y), 2 * PI), 0, 0.01);
            lab_note(player.world, CAROM_EVENT_IMPACT, &impacts);
        }
        CHECK_PERCENT(lab_state(player.world, player.body).angle, -HERO_SPEED * (6 - 1 / HERO_DRAG) / 4.8, 2);
        CHECK(i & 2 || impacts.count == 0); /* only a corner may be felt */
        hero_hold(player, STILL, 0, 2);
        CHECK(lab_state(player.world, player.body).asleep);
        carom_world_destroy(player.world);
    }
}

static void it_keeps_its_place_on_a_planet_that_spins(void) {
    for (int i = 0; i < 4; i++) {
        test_context("case %d", i);
        hero player = hero_new((hero_shape)(i & 1), XY(0, 4), i & 2 ? 144 : 60);
        EDIT_WORLD(player.world, def.gravity = STILL);
        BALL(player.world, 4, .type = CAROM_KINEMATIC, .spin = 0.3);
        carom_field pull = lab_magnet(player.world, STILL, 4, HERO_GRAVITY * 4.8 * 4.8);
        EDIT(field, player.world, pull, def.type = CAROM_GRAVITY);
        EDIT_HERO(player, def.up = XY(0, 1), def.align_to_gravity = 1);
        hero_hold(player, STILL, 0, 1);
        double start = lab_state(player.world, player.body).angle;
        hero_hold(player, STILL, 0, 5);
        /* The ground turns by 0.005 in a slice, while its normal is held. */
        CHECK_PERCENT(lab_state(player.world, player.body).angle - start, 1.5, 0.5);
        carom_world_destroy(player.world);
    }
}

static void bad_input_changes_nothing(void) {
    hero player = hero_on_floor(HERO_BOX, 0);
    carom_body crate = BOX(player.world, 1, 1, .at = {5, 0.5});
    uint64_t before = lab_hash(player.world);
    carom_mover_def def = carom_mover_def_default();
    def.align_to_gravity = 1;
    CHECK_EQUAL(carom_mover_set(player.world, player.body, &def), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_mover_launch(player.world, crate, RIGHT, 1, 1), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_mover_launch(player.world, player.body, XY(NAN, 0), 1, 1), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_mover_launch(player.world, player.body, RIGHT, -1, 1), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_mover_launch(player.world, player.body, RIGHT, 1, INFINITY), CAROM_ERR_ARG);
    CHECK(lab_hash(player.world) == before);
    carom_world_destroy(player.world);
}

TEST_MAIN(TEST(down_and_jump_drops_through_one_platform_at_a_time),
          TEST(it_jumps_instead_if_it_may_not_drop_or_has_a_foot_on_solid_ground),
          TEST(a_round_foot_drops_past_the_corner_of_the_next_tile), TEST(it_drops_through_a_moving_platform),
          TEST(its_fall_is_limited_and_its_run_and_rise_are_not),
          TEST(it_brakes_at_its_own_rate_from_the_side_and_from_above),
          TEST(a_knock_back_carries_whatever_the_input),
          TEST(letting_go_of_jump_cuts_neither_a_launch_nor_a_blow),
          TEST(a_dash_is_level_and_goes_over_a_kerb), TEST(a_launch_can_be_scheduled),
          TEST(a_wall_jump_forgives_turning_away_first),
          TEST(it_slips_round_a_ceilings_corner_by_the_least_that_will_do),
          TEST(with_its_own_up_it_is_seen_from_the_side_without_gravity),
          TEST(it_turns_over_and_walks_on_the_ceiling_when_its_gravity_does),
          TEST(it_walks_round_a_planet_on_its_feet_and_then_sleeps),
          TEST(it_keeps_its_place_on_a_planet_that_spins), TEST(bad_input_changes_nothing))
