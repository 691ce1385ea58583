/* Each joint against its known motion, and joints under blows and loads. */
#include "support/lab.h"

static carom_joint_state joint_state(carom_world *world, carom_joint joint) {
    carom_joint_state state = {0};
    CHECK_OK(carom_joint_read(world, joint, &state, sizeof state));
    return state;
}

static void a_damped_spring_follows_its_closed_form(void) {
    carom_world *world = WORLD(.sleepless = true);
    carom_body bob = BALL(world, 0.1, .at = {2.5, 0}, .mass = 2);
    carom_joint_def def = lab_joint_def(CAROM_SPRING, NO_BODY, bob);
    def.length = 2;
    def.stiffness = 50;
    def.damping = 4;
    lab_joint(world, def);
    double w = sqrt(24);
    while (lab_until(world, 4)) {
        double t = lab_stats(world).time;
        CHECK_VEC(lab_state(world, bob).position, 2 + 0.5 * exp(-t) * (cos(w * t) + sin(w * t) / w), 0,
                  0.003);
    }
    carom_world_destroy(world);
}

static void a_hanging_weight_stretches_a_spring_and_sleeps(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body bob = BALL(world, 0.1, .at = {0, -1}, .mass = 2);
    carom_joint_def def = lab_joint_def(CAROM_SPRING, NO_BODY, bob);
    def.stiffness = 100;
    def.damping = 20;
    carom_joint spring = lab_joint(world, def);
    lab_run(world, 6);
    CHECK_NEAR(joint_state(world, spring).position, 1.2, 0.002);
    CHECK_VEC(joint_state(world, spring).force, 0, 20, 0.2);
    CHECK(lab_state(world, bob).asleep);
    CHECK_OK(carom_joint_destroy(world, spring));
    lab_run(world, 1);
    CHECK_NEAR(lab_state(world, bob).velocity.y, -G, 1e-6);
    carom_world_destroy(world);
}

static void a_rod_holds_a_whirling_pair(void) {
    carom_world *world = WORLD(0);
    carom_body a = BALL(world, 0.1, .at = {-1, 0}, .velocity = {0, -3}, .mass = 1);
    carom_body b = BALL(world, 0.1, .at = {1, 0}, .velocity = {0, 3}, .mass = 1);
    carom_joint rod = lab_joint(world, lab_joint_def(CAROM_ROD, a, b));
    lab_run(world, 2);
    carom_joint_state state = joint_state(world, rod);
    CHECK_NEAR(state.position, 2, 0.002);
    CHECK_VEC(state.point_b, cos(6), sin(6), 0.02);
    CHECK_VEC(state.force, -9 * cos(6), -9 * sin(6), 0.3);
    CHECK_VEC(lab_sum(world).momentum, 0, 0, 1e-4);
    carom_world_destroy(world);
}

static void a_rope_is_slack_until_it_is_taut(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body bob = BALL(world, 0.1, .at = {0, -1}, .mass = 3);
    carom_joint_def def = lab_joint_def(CAROM_ROPE, NO_BODY, bob);
    def.length = 3;
    carom_joint rope = lab_joint(world, def);
    lab_run(world, 0.5);
    CHECK_NEAR(lab_state(world, bob).position.y, -2.25, 0.01);
    CHECK_VEC(joint_state(world, rope).force, 0, 0, 0);
    while (lab_until(world, 3)) {
        CHECK_AT_MOST(joint_state(world, rope).position, 3.005);
    }
    CHECK_NEAR(joint_state(world, rope).position, 3, 0.002);
    CHECK_VEC(joint_state(world, rope).force, 0, 30, 0.3);
    carom_world_destroy(world);
}

/* A plank 2 long and of mass 3, level, with its left end at the origin. */
static carom_body add_plank(carom_world *world) {
    return BOX(world, 2, 0.2, .at = {1, 0}, .mass = 3);
}

#define PLANK_INERTIA (3 * 4.04 / 12 + 3) /* about its end */

static void a_hinged_plank_swings_as_a_physical_pendulum(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body plank = add_plank(world);
    carom_joint hinge = lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, plank), XY(0, 0));
    double fastest = 0;
    double furthest = 0;
    while (lab_until(world, 2)) {
        CHECK_VEC(joint_state(world, hinge).point_b, 0, 0, 0.002);
        fastest = fmax(fastest, -lab_state(world, plank).spin);
        furthest = fmin(furthest, joint_state(world, hinge).position);
    }
    CHECK_PERCENT(fastest, sqrt(2 * 3 * G / PLANK_INERTIA), 0.5);
    CHECK_NEAR(furthest, -PI, 0.02);
    carom_world_destroy(world);
}

static void a_hinge_stops_at_its_limits(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_joint hinge = lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, add_plank(world)), XY(0, 0));
    EDIT(joint, world, hinge, def.limited = 1, def.lower = -0.5, def.upper = 0.25);
    while (lab_until(world, 2)) {
        CHECK_AT_LEAST(joint_state(world, hinge).position, -0.505);
    }
    CHECK_NEAR(joint_state(world, hinge).position, -0.5, 0.002);
    CHECK_PERCENT(joint_state(world, hinge).torque, 3 * G * cos(0.5), 1);
    EDIT_WORLD(world, def.gravity = XY(0, G));
    lab_run(world, 2);
    CHECK_NEAR(joint_state(world, hinge).position, 0.25, 0.002);
    carom_world_destroy(world);
}

static void a_hinge_motor_has_only_so_much_torque(void) {
    carom_world *world = WORLD(0);
    carom_body plank = add_plank(world);
    carom_joint hinge = lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, plank), XY(0, 0));
    lab_run(world, 2);
    EDIT(joint, world, hinge, def.motor_speed = 3, def.motor_force = 8);
    lab_run(world, 1);
    CHECK_PERCENT(lab_state(world, plank).spin, 8 / PLANK_INERTIA, 0.5);
    lab_run(world, 4);
    CHECK_PERCENT(lab_state(world, plank).spin, 3, 0.1);
    CHECK_AT_LEAST(joint_state(world, hinge).position, 2 * PI);
    carom_world_destroy(world);
}

static carom_joint add_slider(carom_world *world, carom_body cart) {
    carom_joint_def def = lab_joint_def(CAROM_SLIDER, NO_BODY, cart);
    def.axis = XY(4, -3);
    return lab_pin(world, def, XY(0, 0));
}

static void a_slider_runs_down_its_axis_to_its_limit(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body cart = add_plank(world);
    carom_joint slider = add_slider(world, cart);
    EDIT(joint, world, slider, def.limited = 1, def.lower = -1, def.upper = 5);
    lab_run(world, 1);
    CHECK_NEAR(joint_state(world, slider).position, 3, 0.01);
    CHECK_VEC(lab_state(world, cart).position, 1 + 2.4, -1.8, 0.01);
    CHECK_NEAR(lab_state(world, cart).angle, 0, 0.002);
    lab_run(world, 2);
    CHECK_NEAR(joint_state(world, slider).position, 5, 0.002);
    carom_world_destroy(world);
}

/* The load along the axis is 18. */
static void a_slider_motor_lifts_only_what_it_can(void) {
    for (int force = 12; force <= 36; force += 24) {
        carom_world *world = WORLD(.gravity = EARTH);
        carom_body cart = add_plank(world);
        carom_joint slider = add_slider(world, cart);
        EDIT(joint, world, slider, def.motor_speed = -1, def.motor_force = force);
        lab_run(world, 1);
        double speed = force > 18 ? -1 : (18 - force) / 3.0;
        CHECK_VEC(lab_state(world, cart).velocity, 0.8 * speed, -0.6 * speed, 0.01);
        carom_world_destroy(world);
    }
}

static void a_weld_holds_a_cantilever(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body wall = BOX(world, 1, 1, .type = CAROM_STATIC, .at = {-0.5, 0}, .angle = 1);
    carom_body plank = add_plank(world);
    carom_joint weld = lab_pin(world, lab_joint_def(CAROM_WELD, wall, plank), XY(0, 0));
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, plank).position, 1, 0, 0.003);
    CHECK_NEAR(joint_state(world, weld).position, 0, 0.003);
    CHECK_VEC(joint_state(world, weld).force, 0, 3 * G, 0.3);
    CHECK_PERCENT(joint_state(world, weld).torque, 3 * G, 1);
    carom_world_destroy(world);
}

static void a_grab_brings_any_mass_to_the_pointer(void) {
    for (int power = -2; power <= 4; power += 3) {
        carom_world *world = WORLD(.gravity = EARTH);
        carom_body box = BOX(world, 1, 1, .mass = pow(10, power));
        carom_joint grab = lab_pin(world, lab_joint_def(CAROM_GRAB, NO_BODY, box), XY(0, 0.4));
        lab_run(world, 3);
        EDIT(joint, world, grab, def.anchor_a = XY(3, 2));
        lab_run(world, 1);
        CHECK_VEC(joint_state(world, grab).point_b, 3, 2, 0.05);
        carom_world_destroy(world);
    }
}

static void a_grab_cannot_pull_a_body_through_a_wall(void) {
    carom_world *world = WORLD(0);
    lab_segment(world, XY(2, -50), XY(2, 50), 0, 0);
    carom_body ball = BALL(world, 0.2, 0);
    carom_joint grab = lab_pin(world, lab_joint_def(CAROM_GRAB, NO_BODY, ball), XY(0, 0));
    EDIT(joint, world, grab, def.anchor_a = XY(30, 0));
    while (lab_until(world, 2)) {
        CHECK_AT_MOST(lab_state(world, ball).position.x, 1.9);
    }
    CHECK_NEAR(lab_state(world, ball).position.x, 1.8, 0.05);
    carom_world_destroy(world);
}

static uint32_t breaks_under(double break_force, double break_torque) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body plank = add_plank(world);
    carom_joint weld = lab_pin(world, lab_joint_def(CAROM_WELD, NO_BODY, plank), XY(0, 0));
    lab_run(world, 0.25);
    EDIT(joint, world, weld, def.break_force = break_force, def.break_torque = break_torque);
    lab_log breaks = lab_record(world, 1, CAROM_EVENT_BREAK);
    if (breaks.count > 0) {
        CHECK_EQUAL(breaks.events[0].joint.bits, weld.bits);
        CHECK_EQUAL(breaks.events[0].b.bits, plank.bits);
        CHECK_EQUAL(carom_joint_destroy(world, weld), CAROM_ERR_STALE);
        CHECK_AT_MOST(lab_state(world, plank).position.y, -4);
    }
    CHECK_EQUAL(lab_stats(world).joints, 1 - breaks.count);
    carom_world_destroy(world);
    return breaks.count;
}

static void a_joint_breaks_past_its_strength(void) {
    CHECK_EQUAL(breaks_under(33, 33), 0);
    CHECK_EQUAL(breaks_under(27, CAROM_UNLIMITED), 1);
    CHECK_EQUAL(breaks_under(CAROM_UNLIMITED, 27), 1);
}

static void joined_bodies_collide_only_if_asked(void) {
    for (carom_bool collide = 0; collide <= 1; collide++) {
        carom_world *world = WORLD(0);
        carom_body a = BALL(world, 0.5, .velocity = {3, 0}, .e = 1);
        carom_body b = BALL(world, 0.5, .at = {2, 0}, .e = 1);
        carom_joint rope = lab_joint(world, lab_joint_def(CAROM_ROPE, a, b));
        EDIT(joint, world, rope, def.length = 10, def.collide = collide);
        lab_run(world, 1);
        CHECK_VEC(lab_state(world, b).velocity, 3 * collide, 0, 1e-3);
        carom_world_destroy(world);
    }
}

/* Along the rod, the striker meets one body of twice its mass. */
static void a_blow_along_a_rod_meets_both_masses(void) {
    carom_world *world = WORLD(0);
    carom_body near = BALL(world, 0.2, .mass = 1);
    carom_body far = BALL(world, 0.2, .at = {2, 0}, .mass = 1);
    lab_joint(world, lab_joint_def(CAROM_ROD, near, far));
    carom_body striker = BALL(world, 0.2, .at = {-1.03, 0}, .velocity = {6, 0}, .mass = 1, .e = 1);
    lab_run(world, 0.5);
    CHECK_VEC(lab_state(world, striker).velocity, -2, 0, 0.02);
    CHECK_VEC(lab_state(world, near).velocity, 4, 0, 0.02);
    CHECK_VEC(lab_state(world, far).velocity, 4, 0, 0.02);
    carom_world_destroy(world);
}

static void a_blow_to_a_door_turns_it_about_its_hinge(void) {
    carom_world *world = WORLD(0);
    carom_body door = add_plank(world);
    lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, door), XY(0, 0));
    carom_body ball = BALL(world, 0.1, .at = {1.8, 1}, .velocity = {0, -5}, .mass = 0.5, .e = 1);
    lab_run(world, 0.3);
    double impulse = 2 * 5 / (1 / 0.5 + 1.8 * 1.8 / PLANK_INERTIA);
    CHECK_PERCENT(lab_state(world, door).spin, -impulse * 1.8 / PLANK_INERTIA, 1);
    CHECK_VEC(lab_state(world, ball).velocity, 0, impulse / 0.5 - 5, 0.03);
    carom_world_destroy(world);
}

static void a_hanging_cradle_passes_the_swing_along(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body balls[5];
    for (int i = 0; i < 5; i++) {
        double angle = i == 0 ? 0.6 : 0;
        balls[i] = BALL(world, 0.1, .at = {0.2 * i - sin(angle), -cos(angle)}, .e = 1);
        carom_joint_def def = lab_joint_def(CAROM_ROD, NO_BODY, balls[i]);
        def.anchor_a = XY(0.2 * i, 0);
        lab_joint(world, def);
    }
    double furthest = 0;
    while (lab_until(world, 5.4)) {
        CHECK_NEAR(lab_state(world, balls[2]).position.x, 0.4, 0.01);
        furthest =
            lab_stats(world).time < 4 ? 0 : fmax(furthest, lab_state(world, balls[4]).position.x - 0.8);
    }
    CHECK_PERCENT(furthest, sin(0.6), 2);
    carom_world_destroy(world);
}

static double widest_gap(carom_world *world) {
    carom_joint joints[200];
    uint32_t count = 0;
    CHECK_OK(carom_world_joints(world, joints, 200, &count));
    double widest = 0;
    for (uint32_t i = 0; i < count && i < 200; i++) {
        carom_joint_state state = joint_state(world, joints[i]);
        widest = fmax(widest, lab_distance(state.point_a, state.point_b));
    }
    return widest;
}

static void a_falling_chain_holds_together_and_gains_no_energy(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body last = NO_BODY;
    for (int i = 0; i < 20; i++) {
        carom_body link = BOX(world, 0.5, 0.1, .at = {0.25 + 0.5 * i, 0}, .mass = 1);
        lab_pin(world, lab_joint_def(CAROM_HINGE, last, link), XY(0.5 * i, 0));
        last = link;
    }
    while (lab_until(world, 10)) {
        CHECK_AT_MOST(widest_gap(world), 0.05);
        CHECK_AT_MOST(lab_sum(world).energy, 0.005 * 20 * G * 5);
    }
    carom_world_destroy(world);
}

static void a_chain_swings_a_weight_of_a_hundred_links(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body last = NO_BODY;
    for (int i = 0; i <= 10; i++) {
        carom_body link = i < 10 ? BOX(world, 0.5, 0.1, .at = {0.25 + 0.5 * i, 0}, .mass = 1)
                                 : BALL(world, 0.5, .at = {5.5, 0}, .mass = 100);
        lab_pin(world, lab_joint_def(CAROM_HINGE, last, link), XY(0.5 * i, 0));
        last = link;
    }
    while (lab_until(world, 10)) {
        CHECK_AT_MOST(widest_gap(world), 0.1);
        CHECK_AT_MOST(lab_sum(world).energy, 0.005 * 110 * G * 5);
    }
    carom_world_destroy(world);
}

static void a_net_catches_a_ball_and_settles(void) {
    enum { SIDE = 8 };
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body knots[SIDE][SIDE];
    for (int x = 0; x < SIDE; x++) {
        for (int y = 0; y < SIDE; y++) {
            bool fixed = y == 0 && (x == 0 || x == SIDE - 1);
            knots[x][y] =
                BALL(world, 0.3, .at = {x, -y}, .type = fixed ? CAROM_STATIC : CAROM_DYNAMIC, .drag = 1);
            if (x > 0) {
                lab_pin(world, lab_joint_def(CAROM_HINGE, knots[x - 1][y], knots[x][y]), XY(x - 0.5, -y));
            }
            if (y > 0) {
                lab_pin(world, lab_joint_def(CAROM_HINGE, knots[x][y - 1], knots[x][y]), XY(x, 0.5 - y));
            }
        }
    }
    carom_body ball = BALL(world, 1, .at = {3.5, 4});
    lab_run(world, 8);
    CHECK_AT_MOST(widest_gap(world), 0.02);
    CHECK_NEAR(lab_state(world, ball).position.y, 1.2, 0.2);
    CHECK_AT_MOST(lab_speed(world, ball), 0.01);
    carom_world_destroy(world);
}

static void a_joint_that_holds_a_body_in_a_wall_does_not_fling_it(void) {
    for (int32_t type = CAROM_HINGE; type <= CAROM_WELD; type++) {
        carom_world *world = WORLD(.gravity = EARTH, .room = {6, 6});
        carom_body plank = BOX(world, 1.5, 0.2, .at = {0.2, 0.2}, .angle = 0.8);
        carom_joint_def def = lab_joint_def(type, NO_BODY, plank);
        def.anchor_b = XY(1.5, -3);
        lab_joint(world, def);
        test_context("type %d", type);
        while (lab_until(world, 3)) {
            CHECK_AT_MOST(lab_speed(world, plank), 40);
        }
        carom_world_destroy(world);
    }
}

static void a_chain_bears_a_thousand_times_its_links_weight(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body link = NO_BODY;
    for (int i = 0; i < 3; i++) {
        carom_body next = BALL(world, 0.1, .at = {0, -1.0 - i}, .mass = i == 2 ? 1000 : 1);
        carom_joint_def def = lab_joint_def(CAROM_ROD, link, next);
        lab_joint(world, def);
        link = next;
    }
    lab_run(world, 10);
    CHECK_NEAR(lab_state(world, link).position.y, -3, 0.15);
    CHECK_AT_MOST(lab_speed(world, link), 0.05);
    carom_world_destroy(world);
}

static void a_grab_that_pulls_past_what_is_allowed_settles(void) {
    carom_world *world = WORLD(.gravity = EARTH, .room = {8, 8});
    carom_body tethered = BALL(world, 0.3, .at = {4, 4});
    carom_body cornered = BALL(world, 0.2, .at = {1, 0.2}, .e = 0.8, .mu = 0.5);
    carom_joint_def rod = lab_joint_def(CAROM_ROD, NO_BODY, tethered);
    rod.anchor_a = XY(4, 7);
    lab_joint(world, rod);
    carom_joint_def grab = lab_joint_def(CAROM_GRAB, NO_BODY, tethered);
    grab.anchor_a = XY(9, 3.5);
    lab_joint(world, grab);
    grab.b = cornered;
    grab.anchor_a = XY(0, -0.2);
    lab_joint(world, grab);
    lab_run(world, 4);
    CHECK_AT_MOST(lab_speed(world, tethered), 0.01);
    CHECK_AT_MOST(lab_speed(world, cornered), 0.01);
    carom_world_destroy(world);
}

/* One swings on a rod against a wall, and one slides down a ramp into it. On the rod, velocities lag by half
 * a sub-step, and gravity does up to 0.055 J of work in that time. */
static void a_held_body_bounces_with_the_speed_it_has_at_that_time(void) {
    for (int sliding = 0; sliding < 2; sliding++) {
        test_context("sliding %d", sliding);
        carom_world *world = WORLD(.gravity = EARTH);
        carom_body ball = BALL(world, 0.2, .at = {2, sliding ? 1 + 0.2 * sqrt(1.25) : 0}, .mass = 1);
        if (sliding) {
            lab_segment(world, XY(-2, -1), XY(4, 2), 0, 0);
            lab_segment(world, XY(1, -2), XY(-1, 2), 1, 0);
        } else {
            lab_joint(world, lab_joint_def(CAROM_ROD, NO_BODY, ball));
            lab_segment(world, XY(0, 0), XY(3, -3), 1, 0);
        }
        double before = lab_sum(world).energy;
        while (lab_until(world, 20)) {
            CHECK_AT_MOST(lab_sum(world).energy, before + (sliding ? 0.05 : 0.06));
            CHECK(sliding || lab_sum(world).energy > before - 0.08);
        }
        carom_world_destroy(world);
    }
}

static void the_names_of_broken_joints_are_let_go(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_joint_def def = lab_joint_def(CAROM_ROD, NO_BODY, BALL(world, 0.5, .at = {0, -1}));
    def.name = "a thread that is far too weak to bear the weight of the ball that hangs from it";
    def.break_force = 0;
    uint64_t warmed_up = 0;
    for (int round = 0; round < 1000; round++) {
        lab_joint(world, def);
        lab_step(world);
        warmed_up = round == 100 ? lab_stats(world).bytes : warmed_up;
    }
    CHECK_EQUAL(lab_stats(world).joints, 0);
    CHECK_EQUAL(lab_stats(world).bytes, warmed_up);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(the_names_of_broken_joints_are_let_go), TEST(a_grab_that_pulls_past_what_is_allowed_settles),
          TEST(a_held_body_bounces_with_the_speed_it_has_at_that_time),
          TEST(a_joint_that_holds_a_body_in_a_wall_does_not_fling_it),
          TEST(a_chain_bears_a_thousand_times_its_links_weight),
          TEST(a_damped_spring_follows_its_closed_form), TEST(a_hanging_weight_stretches_a_spring_and_sleeps),
          TEST(a_rod_holds_a_whirling_pair), TEST(a_rope_is_slack_until_it_is_taut),
          TEST(a_hinged_plank_swings_as_a_physical_pendulum), TEST(a_hinge_stops_at_its_limits),
          TEST(a_hinge_motor_has_only_so_much_torque), TEST(a_slider_runs_down_its_axis_to_its_limit),
          TEST(a_slider_motor_lifts_only_what_it_can), TEST(a_weld_holds_a_cantilever),
          TEST(a_grab_brings_any_mass_to_the_pointer), TEST(a_grab_cannot_pull_a_body_through_a_wall),
          TEST(a_joint_breaks_past_its_strength), TEST(joined_bodies_collide_only_if_asked),
          TEST(a_blow_along_a_rod_meets_both_masses), TEST(a_blow_to_a_door_turns_it_about_its_hinge),
          TEST(a_hanging_cradle_passes_the_swing_along),
          TEST(a_falling_chain_holds_together_and_gains_no_energy),
          TEST(a_chain_swings_a_weight_of_a_hundred_links), TEST(a_net_catches_a_ball_and_settles))
