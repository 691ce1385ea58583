/* Jointed bodies under great loads, and joints that break. */
#include "support/lab.h"

static carom_joint_def rated(int32_t type, carom_body body, double force, double torque) {
    carom_joint_def def = lab_joint_def(type, NO_BODY, body);
    def.break_force = force;
    def.break_torque = torque;
    return def;
}

/* Planks of 1 kg, end to end from the origin. Returns the last. */
static carom_body add_chain(carom_world *world, int32_t type, int count, double pitch) {
    carom_body last = NO_BODY;
    for (int i = 0; i < count; i++) {
        carom_body next = BOX(world, pitch, pitch / 5, .at = {pitch * (i + 0.5), 0}, .mass = 1);
        lab_pin(world, lab_joint_def(type, last, next), XY(pitch * i, 0));
        last = next;
    }
    return last;
}

static void a_chain_swings_ten_thousand_times_a_links_mass(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body end = add_chain(world, CAROM_HINGE, 30, 0.25);
    carom_body weight = BALL(world, 0.4, .at = {7.9, 0}, .mass = 10000);
    lab_pin(world, lab_joint_def(CAROM_HINGE, end, weight), XY(7.5, 0));
    double lowest = 0;
    while (lab_until(world, 4)) {
        CHECK_AT_MOST(lab_distance(lab_state(world, weight).position, XY(0, 0)), 7.901);
        lowest = fmin(lowest, lab_state(world, weight).position.y);
    }
    CHECK_NEAR(lowest, -7.9, 0.02);
    carom_world_destroy(world);
}

/* A crane's hook on a rod, or the middle of three hinged planks. */
static void a_light_link_that_is_kicked_under_a_heavy_load_comes_to_rest(void) {
    for (int i = 0; i < 8; i++) {
        test_context("case %d", i);
        carom_world *world = WORLD(.gravity = EARTH);
        carom_body last = NO_BODY;
        for (int link = 0; link < 3; link++) {
            carom_body next =
                BOX(world, 0.1, 0.5, .at = {0, -0.5 * link - 0.25}, .velocity = {link == 1 ? 9 : 0, 0},
                    .mass = link == 2 ? 45 * pow(3, i % 4) : 1, .drag = 0.3, .angular_drag = 0.3);
            if (i < 4) {
                lab_pin(world, lab_joint_def(CAROM_HINGE, last, next), XY(0, -0.5 * link));
            } else {
                carom_joint_def def = lab_joint_def(CAROM_ROD, last, next);
                def.anchor_a = XY(0, link == 0 ? 3 : 0);
                lab_joint(world, def);
            }
            last = next;
        }
        lab_run(world, 70);
        CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
        carom_world_destroy(world);
    }
}

static void a_welded_beam_does_not_sag(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body tip = add_chain(world, CAROM_WELD, 10, 1);
    lab_run(world, 2);
    CHECK_VEC(lab_state(world, tip).position, 9.5, 0, 0.001);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_world_destroy(world);
}

static void a_limit_holds_against_any_motor(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body flipper = BOX(world, 2, 0.2, .at = {1, 0}, .mass = 1);
    carom_joint_def def = lab_joint_def(CAROM_HINGE, NO_BODY, flipper);
    def.limited = 1;
    def.upper = 0.5;
    def.motor_speed = 20;
    def.motor_force = 1e9;
    lab_pin(world, def, XY(0, 0));
    while (lab_until(world, 2)) {
        CHECK_AT_MOST(lab_state(world, flipper).angle, 0.5001);
    }
    CHECK_NEAR(lab_state(world, flipper).angle, 0.5, 1e-4);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_world_destroy(world);
}

static void a_slow_motor_keeps_turning(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body hand = BOX(world, 1, 0.05, .mass = 1);
    carom_joint_def def = lab_joint_def(CAROM_HINGE, NO_BODY, hand);
    def.motor_speed = 0.001;
    def.motor_force = 100;
    lab_joint(world, def);
    lab_run(world, 10);
    CHECK_PERCENT(lab_state(world, hand).angle, 0.01, 0.1);
    carom_world_destroy(world);
}

static void a_heavy_cart_rests_on_light_wheels(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    FLOOR(world, .mu = 0.8);
    carom_body cart = BOX(world, 3, 0.4, .at = {0, 1}, .mass = 10000);
    for (int side = -1; side <= 1; side += 2) {
        carom_body wheel = BALL(world, 0.35, .at = {side, 0.65}, .mass = 1, .mu = 0.8);
        lab_pin(world, lab_joint_def(CAROM_HINGE, cart, wheel), XY(side, 0.65));
    }
    lab_run(world, 1.5);
    CHECK_VEC(lab_state(world, cart).position, 0, 0.7, 0.001);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_world_destroy(world);
}

static void a_wall_wins_over_a_tow(void) {
    carom_world *world = WORLD(.gravity = EARTH, .room = {3, 3}, .mu = 0.5);
    carom_body crate = BOX(world, 1, 1, .at = {2, 0.5}, .mu = 0.5);
    carom_body tug = BALL(world, 0.1, .type = CAROM_KINEMATIC, .at = {6, 0.5}, .velocity = {1, 0});
    lab_joint(world, lab_joint_def(CAROM_ROD, crate, tug));
    while (lab_until(world, 3)) {
        CHECK_AT_MOST(lab_state(world, crate).position.x, 2.51);
    }
    carom_world_destroy(world);
}

/* On a rod or a hinge, against a wall that it meets on the way down or up. Velocities lag positions by half a
 * sub-step, so the energy that they give ripples by 0.7% of the swing's. */
static void a_bouncing_pendulum_keeps_its_energy(void) {
    for (int i = 0; i < 16; i++) {
        carom_world *world = WORLD(.gravity = EARTH, .rate = i < 8 ? 60 : 144);
        BOX(world, 0.2, 4, .type = CAROM_STATIC, .at = {0.25 * (i % 4) - 0.1, 0}, .e = 1);
        carom_body ball =
            BALL(world, 0.05, .at = {-0.8, -0.6}, .velocity = {1.8, -2.4}, .spin = 3, .e = 1, .mass = 1);
        carom_joint_def def = lab_joint_def(i % 8 < 4 ? CAROM_ROD : CAROM_HINGE, NO_BODY, ball);
        def.anchor_b = def.type == CAROM_HINGE ? XY(0.8, 0.6) : def.anchor_b;
        lab_joint(world, def);
        test_context("case %d", i);
        double first = lab_sum(world).energy;
        while (lab_until(world, 60)) {
            CHECK_NEAR(lab_sum(world).energy, first + 0.003 * G, 0.005 * G);
        }
        carom_world_destroy(world);
    }
}

static void a_snatch_breaks_a_rope_and_is_hardly_slowed(void) {
    for (int i = 0; i < 10; i++) {
        carom_world *world = WORLD(.rate = 60);
        carom_body weight = BALL(world, 0.1, .at = {0, -0.2 - i / 60.0}, .velocity = {0, -10}, .mass = 1);
        carom_joint_def def = rated(CAROM_ROPE, weight, 50, CAROM_UNLIMITED);
        def.length = 2;
        lab_joint(world, def);
        CHECK_EQUAL(lab_record(world, 0.5, CAROM_EVENT_BREAK).count, 1);
        CHECK_NEAR(lab_state(world, weight).velocity.y, -10, 50.0 / 60);
        carom_world_destroy(world);
    }
}

/* The shot puts 1.8 m times some hundreds of newtons on the weld, which is asleep by then. */
static void a_shot_breaks_a_weld_by_its_torque(void) {
    for (int strong = 0; strong < 2; strong++) {
        carom_world *world = WORLD(.rate = 60);
        carom_body plank = BOX(world, 2, 0.2, .at = {1, 0}, .mass = 1);
        lab_pin(world, rated(CAROM_WELD, plank, CAROM_UNLIMITED, strong ? 1200 : 1000), XY(0, 0));
        carom_body shot = BALL(world, 0.05, .at = {1.8, 10}, .velocity = {0, -10}, .mass = 1);
        CHECK_EQUAL(lab_record(world, 1.5, CAROM_EVENT_BREAK).count, !strong);
        CHECK(strong ? lab_speed(world, shot) < 0.01 : lab_state(world, shot).velocity.y < -5);
        carom_world_destroy(world);
    }
}

static void a_net_too_wide_to_factor_still_holds(void) {
    enum { SIDE = 14 };
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body knots[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int i = 0; i < SIDE; i++) {
            knots[row][i] = BALL(world, 0.1, .type = row > 0 ? CAROM_DYNAMIC : CAROM_STATIC, .at = {i, -row});
            if (row > 0) {
                lab_joint(world, lab_joint_def(CAROM_ROD, knots[row - 1][i], knots[row][i]));
            }
            if (row > 0 && i > 0) {
                lab_joint(world, lab_joint_def(CAROM_ROD, knots[row][i - 1], knots[row][i]));
            }
        }
    }
    lab_run(world, 2);
    CHECK_VEC(lab_state(world, knots[SIDE - 1][0]).position, 0, 1 - SIDE, 0.02);
    carom_world_destroy(world);
}

/* Planks of 1 kg and 0.5 m, end to end from the origin, that hang on nothing. */
static void add_free_planks(carom_world *world, int32_t type, int count, double spin) {
    carom_body last = NO_BODY;
    for (int i = 0; i < count; i++) {
        carom_body next = BOX(world, 0.5, 0.1, .at = {0.5 * i + 0.25, 0}, .mass = 1, .e = 1, .spin = spin,
                              .velocity = {0, spin * (0.5 * i + 0.25 - 0.25 * count)});
        if (i > 0) {
            lab_pin(world, lab_joint_def(type, last, next), XY(0.5 * i, 0));
        }
        last = next;
    }
}

/* The ball meets a mass of 1 / (1 / M + lever^2 / I), whether the beam has fallen asleep by then or not. */
static void a_ball_bounces_off_a_welded_beam_of_any_length_as_off_one_body(void) {
    const int counts[] = {2, 16, 17, 40, 300};
    for (size_t i = 0; i < 2 * LENGTH_OF(counts); i++) {
        int count = counts[i / 2];
        test_context("%d planks, sleepless %d", count, (int)i % 2);
        carom_world *world = WORLD(.sleepless = i % 2);
        add_free_planks(world, CAROM_WELD, count, 0);
        carom_body ball = BALL(world, 0.1, .at = {0.25, 4.1}, .velocity = {0, -5}, .mass = 0.2, .e = 1);
        lab_run(world, 0.85);
        double inertia = count * (pow(0.5 * count, 2) + 0.01) / 12;
        double met = 1 / (1.0 / count + pow(0.25 * count - 0.25, 2) / inertia);
        CHECK_VEC(lab_state(world, ball).velocity, 0, 5 * (met - 0.2) / (met + 0.2), 1e-6);
        CHECK_VEC(lab_sum(world).momentum, 0, -1, 1e-5);
        carom_world_destroy(world);
    }
}

static void an_elastic_blow_to_a_whirling_chain_keeps_its_energy(void) {
    for (int i = 0; i < 12; i++) {
        int count = i % 2 ? 30 : 3;
        test_context("case %d", i);
        carom_world *world = WORLD(.rate = 60);
        add_free_planks(world, CAROM_HINGE, count, 12.0 / count);
        BALL(world, 0.1, .at = {0.4 * count, 0.5 + i / 50.0}, .velocity = {0, -5}, .mass = 0.2, .e = 1);
        lab_log impacts = {0};
        double energy = lab_sum(world).energy;
        while (impacts.count == 0 && lab_until(world, 1)) {
            lab_note(world, CAROM_EVENT_IMPACT, &impacts);
            CHECK(impacts.count == 0 || fabs(lab_sum(world).energy - energy) < 1e-4);
            energy = lab_sum(world).energy;
        }
        CHECK_EQUAL(impacts.count, 1);
        carom_world_destroy(world);
    }
}

/* The blow would reach the wall through 40 rods. The weak one breaks, and the 38 balls beyond it take it all.
 */
static void a_blow_breaks_a_weak_joint_far_along_a_rig(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body last = NO_BODY;
    carom_joint weak = {0};
    for (int i = 1; i <= 40; i++) {
        carom_body next = BALL(world, 0.1, .at = {i, 0}, .mass = 1);
        carom_joint_def def = rated(CAROM_ROD, next, i == 3 ? 100 : 1000, CAROM_UNLIMITED);
        def.a = last;
        carom_joint made = lab_joint(world, def);
        weak = i == 3 ? made : weak;
        last = next;
    }
    carom_body shot = BALL(world, 0.1, .at = {50, 0}, .velocity = {-10, 0}, .mass = 1);
    lab_log breaks = lab_record(world, 1.1, CAROM_EVENT_BREAK);
    CHECK(breaks.count == 1 && breaks.events[0].joint.bits == weak.bits);
    CHECK_VEC(lab_state(world, shot).velocity, -10.0 / 39, 0, 1e-4);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(a_chain_swings_ten_thousand_times_a_links_mass),
          TEST(a_light_link_that_is_kicked_under_a_heavy_load_comes_to_rest),
          TEST(a_welded_beam_does_not_sag), TEST(a_limit_holds_against_any_motor),
          TEST(a_slow_motor_keeps_turning), TEST(a_heavy_cart_rests_on_light_wheels),
          TEST(a_wall_wins_over_a_tow), TEST(a_bouncing_pendulum_keeps_its_energy),
          TEST(a_snatch_breaks_a_rope_and_is_hardly_slowed), TEST(a_shot_breaks_a_weld_by_its_torque),
          TEST(a_net_too_wide_to_factor_still_holds),
          TEST(a_ball_bounces_off_a_welded_beam_of_any_length_as_off_one_body),
          TEST(an_elastic_blow_to_a_whirling_chain_keeps_its_energy),
          TEST(a_blow_breaks_a_weak_joint_far_along_a_rig))
