/* A character goes where it should, stands where it stands, and gets nothing from nothing. */
#include "support/hero.h"

#define RIGHT XY(1, 0)
#define STILL XY(0, 0)

/* Each shape, at a low, the usual and a high rate. */
static void for_each_hero(void (*test)(hero_shape shape, double rate)) {
    static const double rates[] = {30, 60, 144};
    for (int i = 0; i < 3 * HERO_SHAPES; i++) {
        test_context("shape %d at %g Hz", i % HERO_SHAPES, rates[i / HERO_SHAPES]);
        test((hero_shape)(i % HERO_SHAPES), rates[i / HERO_SHAPES]);
    }
}

#define FOR_EACH_HERO(name)                                                                                  \
    static void name##_once(hero_shape shape, double rate);                                                  \
    static void name(void) {                                                                                 \
        for_each_hero(name##_once);                                                                          \
    }                                                                                                        \
    static void name##_once(hero_shape shape, double rate)

static void add_slope(hero player, double foot, double degrees) {
    double angle = degrees * PI / 180;
    lab_segment(player.world, XY(foot, 0), XY(foot + 40 * cos(angle), 40 * sin(angle)), 0, 0.5);
}

FOR_EACH_HERO(it_goes_up_and_down_stairs_at_any_pace_without_leaving_them) {
    for (int i = 0; i < 4; i++) {
        double tread = i & 1 ? 0.5 : 0.22;
        double stick = i & 2 ? 1 : 0.2;
        hero player = hero_on_floor(shape, rate);
        EDIT_HERO(player, def.step_height = 0.25);
        for (int stair = 0; stair < 6; stair++) {
            hero_block(player, 1 + tread * stair, 0.2 * stair, 50, 0.2 * stair + 0.2);
        }
        for (int way = 1; way >= -1; way -= 2) {
            hero_hold(player, XY(way * stick, 0), 0, 0);
            for (double end = lab_stats(player.world).time + (way > 0 ? 0.7 : 1.2) / stick;
                 lab_until(player.world, end);) {
                CHECK(hero_touch(player).on_ground);
            }
            CHECK_NEAR(hero_feet(player).y, way > 0 ? 1.2 : 0, 0.01);
        }
        carom_world_destroy(player.world);
    }
}

FOR_EACH_HERO(a_ledge_just_over_its_step_height_stops_it) {
    hero player = hero_on_floor(shape, rate);
    EDIT_HERO(player, def.step_height = 0.3);
    hero_block(player, 2, 0, 9, 0.33);
    hero_hold(player, RIGHT, 0, 1);
    CHECK_VEC(hero_feet(player), 1.7, 0, 0.01);
    carom_world_destroy(player.world);
}

/* Holds the stick until `seconds`, and checks that no step loses more than a tenth of its travel. */
static void check_steady_run(hero player, double rate, double seconds) {
    hero_hold(player, RIGHT, 0, 0.3);
    double last = hero_feet(player).x;
    while (lab_until(player.world, seconds)) {
        CHECK_PERCENT(hero_feet(player).x - last, HERO_SPEED / rate, 10);
        last = hero_feet(player).x;
    }
}

FOR_EACH_HERO(it_runs_over_sleeping_crates_without_a_stumble) {
    hero player = hero_new(shape, XY(0, 1), rate);
    FLOOR(player.world, .mu = 0.5);
    for (int i = 0; i < 10; i++) {
        BOX(player.world, 0.99, 1, .at = {i, 0.5}, .mass = 500, .mu = 0.5);
    }
    hero_hold(player, STILL, 0, 1);
    check_steady_run(player, rate, 2.5);
    carom_world_destroy(player.world);
}

FOR_EACH_HERO(it_runs_over_a_bridge_of_hinged_planks_without_a_stumble) {
    hero player = hero_new(shape, XY(-2, 0), rate);
    carom_body last = hero_block(player, -9, -1, 0, 0);
    for (int i = 0; i <= 10; i++) {
        carom_body next = i < 10 ? BOX(player.world, 0.76, 0.15, .at = {0.4 + 0.8 * i, -0.075}, .mass = 20)
                                 : hero_block(player, 8, -1, 20, 0);
        lab_pin(player.world, lab_joint_def(CAROM_HINGE, last, next), XY(0.8 * i, -0.075));
        last = next;
    }
    check_steady_run(player, rate, 2);
    carom_world_destroy(player.world);
}

FOR_EACH_HERO(a_loose_plank_is_stepped_on_and_stays_where_it_lies) {
    hero player = hero_on_floor(shape, rate);
    EDIT_HERO(player, def.step_height = 0.3);
    carom_body plank = BOX(player.world, 6, 0.15, .at = {5, 0.075}, .mass = 20, .mu = 0.5);
    hero_hold(player, RIGHT, 0, 2);
    CHECK_VEC(hero_feet(player), 11.6, 0, 0.15);
    CHECK_VEC(lab_state(player.world, plank).position, 5, 0.075, 0.02);
    carom_world_destroy(player.world);
}

FOR_EACH_HERO(it_passes_a_one_way_ledge_that_it_meets_from_the_side) {
    for (int i = 0; i < 8; i++) {
        double stick = i & 1 ? 1 : 0.3;
        hero player = hero_on_floor(shape, rate);
        hero_ledge(player, 1, 2, 0.15 + 0.02 * i);
        hero_hold(player, XY(stick, 0), 0, 1 / stick);
        CHECK_AT_LEAST(hero_feet(player).x, 5.5);
        carom_world_destroy(player.world);
    }
}

/* The raft lies on a floor with no friction. */
FOR_EACH_HERO(walking_on_a_raft_keeps_their_momentum) {
    static const double masses[] = {2, 70, 700};
    for (const double *mass = masses; mass < masses + LENGTH_OF(masses); mass++) {
        hero player = hero_new(shape, XY(0, 0.2), rate);
        FLOOR(player.world, .mu = 0);
        carom_body raft = BOX(player.world, 30, 0.2, .at = {0, 0.1}, .mass = *mass);
        hero_hold(player, STILL, 0, 1);
        hero_hold(player, RIGHT, 0, 1);
        CHECK_NEAR(lab_sum(player.world).momentum.x / HERO_MASS, 0, 0.01);
        CHECK_PERCENT(hero_velocity(player).x - lab_state(player.world, raft).velocity.x, HERO_SPEED, 0.5);
        hero_hold(player, STILL, 0, 1);
        CHECK_NEAR(lab_speed(player.world, player.body) + lab_speed(player.world, raft), 0, 0.02);
        carom_world_destroy(player.world);
    }
}

FOR_EACH_HERO(pushing_the_wall_of_its_own_cart_takes_it_nowhere) {
    hero player = hero_new(shape, XY(1, 0.2), rate);
    FLOOR(player.world, .mu = 0);
    carom_body cart = BOX(player.world, 4, 0.2, .at = {0, 0.1}, .mass = 50);
    carom_shape_def wall = carom_box(0.2, 1.5);
    wall.offset = XY(1.9, 0.85);
    CHECK_OK(carom_shape_create(player.world, cart, &wall, NULL));
    hero_hold(player, STILL, 0, 0.2);
    hero_hold(player, RIGHT, 0, 3);
    CHECK(hero_touch(player).on_wall);
    CHECK_AT_MOST(lab_speed(player.world, player.body), 0.05);
    carom_world_destroy(player.world);
}

FOR_EACH_HERO(standing_still_does_not_pump_a_swing) {
    hero player = hero_new(shape, XY(0, 0.1), rate);
    carom_body seat = BOX(player.world, 3, 0.2, .mass = 20, .velocity = {3, 0});
    CHECK_OK(carom_body_set_velocity(player.world, player.body, XY(3, 0), 0));
    for (int side = -1; side <= 1; side += 2) {
        carom_joint_def rod = lab_joint_def(CAROM_ROD, NO_BODY, seat);
        rod.anchor_a = XY(1.4 * side, 4);
        rod.anchor_b = XY(1.4 * side, 0);
        lab_joint(player.world, rod);
    }
    lab_run(player.world, 0.1);
    double energy = lab_sum(player.world).energy;
    while (lab_until(player.world, 6)) {
        CHECK_AT_MOST(lab_sum(player.world).energy, energy + 8); /* of 405 J in the swing */
        CHECK_NEAR(hero_feet(player).x, lab_state(player.world, seat).position.x, 0.05);
    }
    carom_world_destroy(player.world);
}

static void a_jump_pushes_back_on_a_floating_raft_but_does_not_bounce_a_crate(void) {
    for (int floating = 0; floating <= 1; floating++) {
        hero player = hero_new(HERO_BOX, XY(0, 1), 0);
        carom_body base = BOX(player.world, 2, 1, .at = {0, 0.5}, .mass = 700, .e = 0.5);
        if (floating) { /* it just bears the two of them */
            EDIT(body, player.world, base, def.acceleration = XY(0, HERO_GRAVITY * 1.1));
        } else {
            FLOOR(player.world, .e = 0.5);
        }
        hero_hold(player, STILL, 0, 0.2);
        hero_hold(player, STILL, 1, 1.0 / 60);
        CHECK_NEAR(hero_velocity(player).y, HERO_TAKE_OFF - HERO_GRAVITY / 60, 0.02);
        CHECK_NEAR(lab_state(player.world, base).velocity.y, floating * -hero_velocity(player).y / 10, 0.02);
        carom_world_destroy(player.world);
    }
}

/* Between two steep slopes, or one and a wall. */
FOR_EACH_HERO(it_jumps_out_of_a_vee) {
    for (int degrees = 90; degrees <= 115; degrees += 25) {
        hero player = hero_new(shape, XY(0.35, 2), rate);
        add_slope(player, 0, 65);
        add_slope(player, 0, degrees);
        hero_hold(player, STILL, 0, 2);
        CHECK(hero_touch(player).on_ground);
        double start = hero_feet(player).y;
        hero_hold(player, STILL, 1, 0);
        CHECK_NEAR(hero_peak(player, 0.5) - start, 2, 0.01);
        carom_world_destroy(player.world);
    }
}

FOR_EACH_HERO(it_stands_still_against_a_steep_slope) {
    for (int i = 0; i < 8; i++) {
        hero player = hero_on_floor(shape, rate);
        EDIT_HERO(player, def.step_height = i & 1 ? 0.2 : 0);
        add_slope(player, 2 + 0.013 * i, 52 + 5 * i);
        hero_hold(player, RIGHT, 0, 0);
        CHECK_AT_MOST(hero_peak(player, 0.6), 0.005);
        while (lab_until(player.world, 1.2)) {
            CHECK_AT_MOST(lab_speed(player.world, player.body), 0.01);
            CHECK(hero_touch(player).on_ground && hero_touch(player).on_wall);
        }
        carom_world_destroy(player.world);
    }
}

FOR_EACH_HERO(hops_on_a_slope_land_where_they_began) {
    hero player = hero_new(shape, XY(5, 13), rate);
    add_slope(player, -10, 40);
    hero_hold(player, STILL, 0, 1);
    CHECK_NEAR(hero_feet(player).x, 5, 0.01);
    for (int hop = 0; hop < 5; hop++) {
        hero_hold(player, STILL, 1, 0.9);
        hero_hold(player, STILL, 0, 0.1);
    }
    CHECK_NEAR(hero_feet(player).x, 5, 0.03);
    carom_world_destroy(player.world);
}

static void a_platform_that_is_placed_elsewhere_does_not_throw_its_rider(void) {
    hero player = hero_new(HERO_BOX, XY(0, 0), 0);
    carom_body lift = BOX(player.world, 6, 0.4, .type = CAROM_KINEMATIC, .at = {0, -0.2});
    lab_run(player.world, 0.2);
    CHECK_OK(carom_body_place(player.world, lift, XY(-30, 0), 0));
    CHECK_OK(carom_body_set_velocity(player.world, lift, XY(3, 8), 0));
    lab_run(player.world, 0.1);
    CHECK_VEC(hero_velocity(player), 0, -0.1 * HERO_GRAVITY, 0.01);
    carom_world_destroy(player.world);
}

/* Were the others counted as its neighbours, each would be too crowded to take a loose plank for ground. */
static void a_crowd_that_passes_through_itself_steps_onto_a_plank(void) {
    hero player = hero_on_floor(HERO_BOX, 0);
    BOX(player.world, 8, 0.2, .at = {5, 0.1}, .mass = 1e5, .mu = 0.6);
    carom_mover_def mover = lab_mover_def(HERO_SPEED * HERO_DRAG, 2);
    mover.step_height = 0.3;
    mover.move = RIGHT;
    EDIT(body, player.world, player.body, def.enabled = 0);
    for (int i = 0; i < 80; i++) {
        player.body = BOX(player.world, 0.6, 1.6, .at = {0, 0.8}, .mass = HERO_MASS, .drag = HERO_DRAG);
        EDIT_SHAPE(player.world, player.body, def.group = -1);
        CHECK_OK(carom_mover_set(player.world, player.body, &mover));
    }
    lab_run(player.world, 0.7);
    CHECK_AT_LEAST(hero_feet(player).x, 3);
    CHECK_NEAR(hero_feet(player).y, 0.2, 0.01);
    CHECK(hero_touch(player).on_ground);
    carom_world_destroy(player.world);
}

/* Each move ends with the lift stopped, and the next starts it again. */
FOR_EACH_HERO(it_is_on_the_ground_of_a_lift_that_moves_to_poses) {
    hero player = hero_new(shape, XY(1, 0), rate);
    carom_body lift = BOX(player.world, 6, 0.4, .type = CAROM_KINEMATIC, .at = {0, -0.2});
    lab_run(player.world, 0.1);
    for (int step = 1; step <= 3 * rate; step++) {
        double swing = 1 - cos(3 * step / rate);
        CHECK_OK(carom_body_move_to(player.world, lift, XY(swing, swing - 0.2), 0.1 * swing));
        CHECK(hero_touch(player).on_ground);
        lab_step(player.world);
        CHECK(hero_touch(player).on_ground);
    }
    EDIT(body, player.world, player.body, def.enabled = 0);
    CHECK(!hero_touch(player).on_ground);
    carom_world_destroy(player.world);
}

/* A press comes down on it, on a static floor or a kinematic one, and goes up again. */
FOR_EACH_HERO(it_reports_being_crushed) {
    for (int i = 0; i < 4; i++) {
        double speed = i & 1 ? 1 : 6;
        test_context("shape %d at %g Hz, case %d", shape, rate, i);
        hero player = hero_new(shape, XY(0, 0), rate);
        BOX(player.world, 10, 2, .type = i & 2 ? CAROM_KINEMATIC : CAROM_STATIC, .at = {0, -1});
        carom_body press =
            BOX(player.world, 4, 2, .type = CAROM_KINEMATIC, .at = {0, 3.6}, .velocity = {0, -speed});
        while (lab_until(player.world, 0.9 / speed - 1 / rate)) {
            CHECK(!hero_touch(player).crushed);
        }
        lab_run(player.world, 0.3 / speed + 2 / rate);
        CHECK(hero_touch(player).crushed);
        CHECK_OK(carom_body_set_velocity(player.world, press, XY(0, 6), 0));
        lab_run(player.world, 1);
        CHECK(!hero_touch(player).crushed);
        carom_world_destroy(player.world);
    }
}

TEST_MAIN(TEST(it_goes_up_and_down_stairs_at_any_pace_without_leaving_them),
          TEST(a_ledge_just_over_its_step_height_stops_it),
          TEST(it_runs_over_sleeping_crates_without_a_stumble),
          TEST(it_runs_over_a_bridge_of_hinged_planks_without_a_stumble),
          TEST(a_loose_plank_is_stepped_on_and_stays_where_it_lies),
          TEST(it_passes_a_one_way_ledge_that_it_meets_from_the_side),
          TEST(walking_on_a_raft_keeps_their_momentum),
          TEST(pushing_the_wall_of_its_own_cart_takes_it_nowhere), TEST(standing_still_does_not_pump_a_swing),
          TEST(a_jump_pushes_back_on_a_floating_raft_but_does_not_bounce_a_crate),
          TEST(it_jumps_out_of_a_vee), TEST(it_stands_still_against_a_steep_slope),
          TEST(hops_on_a_slope_land_where_they_began),
          TEST(a_platform_that_is_placed_elsewhere_does_not_throw_its_rider),
          TEST(a_crowd_that_passes_through_itself_steps_onto_a_plank),
          TEST(it_is_on_the_ground_of_a_lift_that_moves_to_poses), TEST(it_reports_being_crushed))
