/* Springs, wheels, gears, pulleys and winches against known answers, in both solvers. */
#include "support/lab.h"

/* Ties a body, by slack ropes, to a net that is too tangled for the direct solver. */
static void tangle(carom_world *world, carom_body body) {
    carom_body knots[11] = {body};
    for (int i = 1; i < 11; i++) {
        knots[i] = BALL(world, 0.1, .at = {i, 500}, .mass = 1);
        EDIT(body, world, knots[i], def.gravity_scale = 0);
        for (int j = 0; j < i; j++) {
            carom_joint_def rope = lab_joint_def(CAROM_ROPE, knots[j], knots[i]);
            rope.length = 1e4;
            lab_joint(world, rope);
        }
    }
}

static bool iterated;

/* A ball whose rig goes to the solver under test. */
static carom_body weight(carom_world *world, carom_vec at, double mass) {
    carom_body made = BALL(world, 0.2, .at = at, .mass = mass);
    if (iterated) {
        tangle(world, made);
    }
    return made;
}

#define IN_BOTH_SOLVERS(name)                                                                                \
    static void name##_once(void);                                                                           \
    static void name(void) {                                                                                 \
        for (int i = 0; i < 2; i++) {                                                                        \
            iterated = i;                                                                                    \
            test_context("%s", iterated ? "iterated" : "direct");                                            \
            name##_once();                                                                                   \
        }                                                                                                    \
    }                                                                                                        \
    static void name##_once(void)

static carom_joint_def sprung(int32_t type, carom_body a, carom_body b, double hertz, double damping_ratio) {
    carom_joint_def def = lab_joint_def(type, a, b);
    def.spring_frequency = hertz;
    def.spring_damping_ratio = damping_ratio;
    return def;
}

static carom_joint add_winch(carom_world *world, int32_t type, carom_body load, double speed, double force) {
    carom_joint_def def = lab_joint_def(type, NO_BODY, load);
    def.motor_speed = speed;
    def.motor_force = force;
    return lab_joint(world, def);
}

static carom_joint_state read_joint(carom_world *world, carom_joint joint) {
    carom_joint_state state;
    CHECK_OK(carom_joint_read(world, joint, &state, sizeof state));
    return state;
}

/* The pivot is off the centre of mass, and both bodies move. */
IN_BOTH_SOLVERS(a_spring_swings_at_its_frequency_and_keeps_its_swing) {
    for (int32_t type = CAROM_HINGE; type <= CAROM_WHEEL; type += type == CAROM_WELD ? 2 : 1) {
        carom_world *world = WORLD(.rate = 60);
        carom_body frame = BOX(world, 1, 1, .at = {-1, 0}, .mass = 3);
        carom_joint_def def = sprung(type, frame, weight(world, XY(0.3, 0), 1), 2, 0);
        def.spring_target = 0.02;
        carom_joint joint = lab_pin(world, def, XY(0, 0));
        while (lab_until(world, 2)) {
            CHECK_NEAR(read_joint(world, joint).position, 0.02 * (1 - cos(4 * PI * lab_stats(world).time)),
                       iterated ? 0.002 : 0.0006);
        }
        carom_world_destroy(world);
    }
}

IN_BOTH_SOLVERS(a_spring_of_any_frequency_sags_by_g_over_omega_squared) {
    for (int i = 0; i < 5; i++) {
        double hertz = 2 * pow(8, i);
        carom_world *world = WORLD(.gravity = EARTH, .sleepless = true);
        carom_joint_def def = sprung(CAROM_WHEEL, NO_BODY, weight(world, XY(0, 0), 5), hertz, 0.7);
        def.axis = XY(0, 1);
        carom_joint joint = lab_joint(world, def);
        lab_run(world, 2);
        CHECK_NEAR(read_joint(world, joint).position, -G / pow(2 * PI * hertz, 2), 1e-6);
        CHECK_VEC(read_joint(world, joint).force, 0, 5 * G, 0.01);
        carom_world_destroy(world);
    }
}

IN_BOTH_SOLVERS(only_a_new_target_or_speed_wakes_a_rig) {
    carom_world *world = WORLD(.rate = 60);
    carom_body door = weight(world, XY(0.2, 0), 1);
    carom_joint hinge = lab_pin(world, sprung(CAROM_HINGE, NO_BODY, door, 3, 1), XY(0, 0));
    for (int turn = 1; turn <= 2; turn++) {
        while (lab_until(world, 2 * turn)) {
            CHECK_OK(carom_joint_set_target(world, hinge, turn));
            CHECK_OK(carom_joint_set_motor(world, hinge, 0, CAROM_AUTO));
        }
        CHECK_NEAR(lab_state(world, door).angle, turn, 1e-3);
        CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    }
    CHECK_OK(carom_joint_set_motor(world, hinge, 0.001, 100));
    lab_run(world, 3);
    CHECK_NEAR(lab_state(world, door).angle, 2.003, 2e-4);
    carom_world_destroy(world);
}

static void a_grab_has_its_own_spring_and_its_greatest_force(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body crate = BOX(world, 1, 1, .mass = 4);
    carom_joint grab = lab_joint(world, sprung(CAROM_GRAB, NO_BODY, crate, 1, 1));
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, crate).position, 0, -G / (4 * PI * PI), 1e-3);
    EDIT_WORLD(world, def.gravity = XY(0, 0));
    EDIT(joint, world, grab, def.anchor_a = XY(3000, 4000), def.max_force = 20);
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, crate).velocity, 3, 4, 0.01);
    carom_world_destroy(world);
}

/* Each spring is for half of the chassis, so that sags by g / omega^2. */
static void a_car_rides_at_its_springs_frequency_and_drives_over_hills(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_vec hills[100];
    for (int i = 0; i < 100; i++) {
        hills[i] = XY(i - 5, i < 10 ? 0 : 0.5 * sin((i - 10) / 2.5));
    }
    carom_shape_def ground = carom_shape_def_default();
    ground.kind = CAROM_CHAIN;
    ground.points = hills;
    ground.point_count = 100;
    BODY(world, ground, .type = CAROM_STATIC, .mu = 1);
    carom_body chassis = BOX(world, 3, 0.5, .at = {0, 1}, .mass = 800);
    carom_joint axles[2];
    for (int i = 0; i < 2; i++) {
        carom_vec hub = {i ? 1.1 : -1.1, 0.4};
        carom_joint_def def =
            sprung(CAROM_WHEEL, chassis, BALL(world, 0.4, .at = hub, .mass = 20, .mu = 1), 1.5, 0.7);
        def.axis = XY(0, 1);
        def.spring_mass = 400;
        axles[i] = lab_pin(world, def, hub);
    }
    lab_run(world, 3);
    CHECK_PERCENT(1 - lab_state(world, chassis).position.y, G / pow(2 * PI * 1.5, 2), 1);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    while (lab_until(world, 13)) {
        CHECK_OK(carom_joint_set_motor(world, axles[0], -10, 1000));
        CHECK_OK(carom_joint_set_motor(world, axles[1], -10, 1000));
        CHECK_AT_MOST(fabs(lab_state(world, chassis).angle), 0.3);
    }
    CHECK_PERCENT(lab_state(world, chassis).position.x, 10 * 0.4 * 10, 8);
    carom_world_destroy(world);
}

static void a_grab_that_is_told_a_rigs_mass_carries_it_by_a_light_link(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body hand = BALL(world, 0.1, .mass = 1);
    lab_joint(world, lab_joint_def(CAROM_ROD, hand, BALL(world, 0.3, .at = {0, -1}, .mass = 69)));
    carom_joint_def def = sprung(CAROM_GRAB, NO_BODY, hand, 2, 1);
    def.spring_mass = 70;
    lab_joint(world, def);
    lab_run(world, 3);
    CHECK_PERCENT(lab_state(world, hand).position.y, -G / pow(2 * PI * 2, 2), 1);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_world_destroy(world);
}

static void a_damped_spring_on_a_light_link_sags_by_its_stiffness(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body hook = BALL(world, 0.1, .at = {0, -1}, .mass = 1);
    lab_joint(world, lab_joint_def(CAROM_ROD, hook, BALL(world, 0.3, .at = {0, -2}, .mass = 99)));
    carom_joint_def def = lab_joint_def(CAROM_SPRING, NO_BODY, hook);
    def.stiffness = 1e4;
    def.damping = 2000;
    lab_joint(world, def);
    lab_run(world, 3);
    CHECK_NEAR(lab_state(world, hook).position.y, -1.1, 1e-3);
    carom_world_destroy(world);
}

/* A saved world keeps a winch's length, a change that is yet to be made, and a gear's slip. */
static void a_saved_world_reels_on_alike(void) {
    carom_world *worlds[2] = {WORLD(.gravity = EARTH, .rate = 30)};
    carom_body loads[2] = {BALL(worlds[0], 0.2, .at = {1, -9}),
                           BALL(worlds[0], 0.2, .at = {-3, -9}, .spin = 5)};
    add_winch(worlds[0], CAROM_ROPE, loads[0], -1, 1000);
    lab_joint(worlds[0], lab_joint_def(CAROM_GEAR, loads[0], loads[1]));
    carom_joint rod = lab_joint(worlds[0], lab_joint_def(CAROM_ROD, NO_BODY, loads[1]));
    lab_step(worlds[0]);
    EDIT(joint, worlds[0], rod, def.length -= 0.2);
    lab_step(worlds[0]);
    EDIT(joint, worlds[0], rod, def.length -= 0.2);
    static char saved[8192];
    size_t length = 0;
    CHECK_OK(carom_scene_save(worlds[0], saved, sizeof saved, &length));
    CHECK_OK(carom_scene_load(saved, length, NULL, &worlds[1], NULL));
    lab_run(worlds[0], 1);
    lab_run(worlds[1], 1);
    CHECK(lab_hash(worlds[0]) == lab_hash(worlds[1]));
    carom_world_destroy(worlds[0]);
    carom_world_destroy(worlds[1]);
}

/* A torque T on a turns it at T / (I_a + I_b / ratio^2). */
IN_BOTH_SOLVERS(gears_share_their_inertia_from_any_phase) {
    carom_world *world = WORLD(.rate = 60);
    carom_body a = weight(world, XY(0, 0), 1);
    carom_body b = BALL(world, 0.2, .at = {1, 0}, .mass = 8, .angle = 5);
    carom_joint motor = lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, a), XY(0, 0));
    lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, b), XY(1, 0));
    carom_joint_def mesh = lab_joint_def(CAROM_GEAR, a, b);
    mesh.ratio = 2;
    carom_joint gear = lab_joint(world, mesh);
    CHECK_OK(carom_joint_set_motor(world, motor, 1000, 0.6));
    lab_run(world, 2);
    CHECK_PERCENT(lab_state(world, a).spin, 2 * 0.6 / (0.02 + 0.16 / 4), 0.1);
    CHECK_NEAR(lab_state(world, a).angle + 2 * lab_state(world, b).angle, 10, 1e-3);
    CHECK_PERCENT(read_joint(world, gear).torque, -0.16 * 5, 0.5);

    CHECK_OK(carom_joint_set_motor(world, motor, 6, 1000));
    EDIT(joint, world, gear, def.ratio = -3);
    lab_run(world, 0.2);
    CHECK_PERCENT(lab_state(world, b).spin, 2, 0.1);
    carom_world_destroy(world);
}

static carom_joint add_pulley(carom_world *world, carom_body a, carom_body b, double ratio) {
    carom_joint_def def = lab_joint_def(CAROM_PULLEY, a, b);
    def.ground_a = XY(0, 10);
    def.ground_b = XY(2, 10);
    def.ratio = ratio;
    return lab_joint(world, def);
}

/* With a tension T, a has T and b has 2 T, and a goes twice as far. */
IN_BOTH_SOLVERS(a_pulley_is_a_block_and_tackle_that_can_go_slack) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body a = weight(world, XY(0, 0), 1);
    carom_body b = BALL(world, 0.2, .at = {2, 0}, .mass = 1);
    carom_joint pulley = add_pulley(world, a, b, 2);
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, a).velocity, 0, -0.4 * G, 0.01);
    CHECK_VEC(lab_state(world, b).velocity, 0, 0.2 * G, 0.01);
    CHECK_VEC(read_joint(world, pulley).force, 0, 1.2 * G, 0.01);
    CHECK_OK(carom_body_set_velocity(world, a, XY(0, 5), 0));
    lab_run(world, 0.2);
    CHECK_VEC(lab_state(world, b).velocity, 0, 0, 0.01);
    CHECK_AT_MOST(read_joint(world, pulley).position, 29);
    carom_world_destroy(world);
}

static void a_weight_that_runs_into_its_pulley_stops_there(void) {
    for (int i = 0; i < 3; i++) {
        carom_world *world = WORLD(.gravity = EARTH);
        carom_body heavy = BALL(world, 0.2, .at = {0, 5}, .mass = 3 * pow(20, i), .drag = 2);
        carom_body light = BALL(world, 0.2, .at = {2.1, 8}, .mass = 1, .drag = 2);
        carom_joint pulley = add_pulley(world, heavy, light, 1);
        lab_totals first = lab_sum(world);
        while (lab_until(world, 10)) {
            CHECK_AT_MOST(lab_sum(world).energy, 1.001 * first.energy);
            CHECK_AT_MOST(read_joint(world, pulley).position, 7.03);
        }
        CHECK_VEC(lab_state(world, light).position, 2, 10, 0.04);
        CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
        carom_world_destroy(world);
    }
}

IN_BOTH_SOLVERS(a_winch_lifts_to_its_limit_and_sleeps) {
    for (int32_t type = CAROM_ROD; type <= CAROM_ROPE; type++) {
        carom_world *world = WORLD(.gravity = EARTH, .rate = 30);
        carom_body load = weight(world, XY(0, -10), 70);
        carom_joint winch = add_winch(world, type, load, -2, 1e6);
        EDIT(joint, world, winch, def.limited = 1, def.lower = 5, def.upper = 10);
        lab_run(world, 1);
        CHECK_VEC(lab_state(world, load).position, 0, -8, 1e-3);
        CHECK_VEC(lab_state(world, load).velocity, 0, 2, 1e-3);
        lab_run(world, 4);
        CHECK_NEAR(read_joint(world, winch).position, 5, 1e-3);
        CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
        carom_world_destroy(world);
    }
}

IN_BOTH_SOLVERS(a_weak_winch_slips_to_the_end_of_its_rope) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body load = weight(world, XY(0, -1), 10);
    carom_joint winch = add_winch(world, CAROM_ROPE, load, -1, 60);
    EDIT(joint, world, winch, def.limited = 1, def.upper = 4);
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, load).velocity, 0, -4, 0.01);
    EDIT(joint, world, winch, CHECK_NEAR(def.length, 3, 0.01));
    lab_run(world, 2);
    CHECK_NEAR(read_joint(world, winch).position, 4, 1e-3);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_world_destroy(world);
}

IN_BOTH_SOLVERS(a_slow_winch_takes_up_its_slack) {
    carom_world *world = WORLD(.gravity = EARTH);
    BOX(world, 4, 2, .type = CAROM_STATIC, .at = {0, -6.2});
    carom_body load = weight(world, XY(0, -5), 10);
    carom_joint winch = add_winch(world, CAROM_ROPE, load, -0.002, 1000);
    EDIT(joint, world, winch, def.length = 5.004);
    lab_run(world, 7);
    CHECK_NEAR(lab_state(world, load).position.y, -4.99, 5e-4);
    carom_world_destroy(world);
}

static void a_winch_that_reels_in_all_its_length_comes_to_rest(void) {
    for (int32_t type = CAROM_ROD; type <= CAROM_ROPE; type++) {
        carom_world *world = WORLD(.gravity = EARTH);
        carom_body load = BALL(world, 0.2, .at = {0.5, -3}, .mass = 5, .drag = 2);
        add_winch(world, type, load, -3, 5000);
        while (lab_until(world, 5)) {
            CHECK_AT_MOST(lab_speed(world, load), 40);
        }
        CHECK_VEC(lab_state(world, load).position, 0, 0, 1e-3);
        CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
        carom_world_destroy(world);
    }
}

static void reeling_in_keeps_angular_momentum(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body load = BALL(world, 0.2, .at = {4, 0}, .velocity = {0, 2}, .mass = 1);
    add_winch(world, CAROM_ROPE, load, -1, 1e6);
    lab_run(world, 3);
    CHECK_PERCENT(lab_sum(world).angular_momentum, 8, 0.1);
    CHECK_NEAR(lab_distance(lab_state(world, load).position, XY(0, 0)), 1, 1e-3);
    carom_world_destroy(world);
}

IN_BOTH_SOLVERS(a_length_changed_step_after_step_is_motion) {
    for (int i = 0; i < 4; i++) {
        double rate = i % 2 ? 20 : 144;
        carom_world *world = WORLD(.gravity = EARTH, .rate = rate);
        carom_body load = weight(world, XY(0, -100), 70);
        carom_joint rope = lab_joint(world, lab_joint_def(i / 2 ? CAROM_ROD : CAROM_ROPE, NO_BODY, load));
        for (int step = 0; step < rate; step++) {
            EDIT(joint, world, rope, def.length -= 40 / rate);
            lab_step(world);
        }
        CHECK_VEC(lab_state(world, load).position, 0, -60, 0.01);
        CHECK_VEC(lab_state(world, load).velocity, 0, 40, 0.01);
        carom_world_destroy(world);
    }
}

static void one_great_change_of_length_flings_nothing(void) {
    carom_world *world = WORLD(.gravity = EARTH, .rate = 20);
    carom_body load = BALL(world, 0.2, .at = {0, -10}, .mass = 70);
    carom_joint rope = lab_joint(world, lab_joint_def(CAROM_ROPE, NO_BODY, load));
    EDIT(joint, world, rope, def.length = 5);
    while (lab_until(world, 1)) {
        CHECK_VEC(lab_state(world, load).position, 0, -5, 0.01);
        CHECK_AT_MOST(lab_speed(world, load), 0.01);
    }
    carom_world_destroy(world);
}

/* A ball of 1 kg that comes down at 10 m/s on a point, with restitution 1. */
static carom_body drop_on(carom_world *world, carom_vec point) {
    return BALL(world, 0.1, .at = {point.x, point.y + 0.25}, .velocity = {0, -10}, .mass = 1, .e = 1);
}

static void a_blow_passes_over_a_pulley_or_breaks_it(void) {
    for (int weak = 0; weak < 2; weak++) {
        carom_world *world = WORLD(.rate = 60);
        carom_body a = BALL(world, 0.2, .mass = 1, .e = 1);
        carom_body b = BALL(world, 0.2, .at = {2, 0}, .mass = 4);
        carom_joint pulley = add_pulley(world, a, b, 2);
        /* Each hangs by 1 N a side of the rope. */
        EDIT(body, world, a, def.acceleration = XY(0, -1));
        EDIT(body, world, b, def.acceleration = XY(0, -0.5));
        /* The two weigh 2 kg at a, so a takes 20/3 m/s, and b an impulse of 40/3 in 1/60 s. */
        EDIT(joint, world, pulley, def.break_force = weak ? 750 : 850);
        lab_step(world);
        carom_body shot = drop_on(world, XY(0, 0.2));
        CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_BREAK).count, weak);
        CHECK_NEAR(lab_state(world, shot).velocity.y, weak ? 0 : 10.0 / 3, 0.02);
        CHECK_NEAR(lab_state(world, b).velocity.y, weak ? 0 : 10.0 / 3, 0.06);
        carom_world_destroy(world);
    }
}

static void a_blow_passes_through_gears_or_strips_them(void) {
    for (int weak = 0; weak < 2; weak++) {
        carom_world *world = WORLD(.rate = 60);
        carom_body lever = BOX(world, 2.4, 0.1, .mass = 1, .e = 1);
        carom_body wheel = BALL(world, 1, .at = {5, 0}, .mass = 8);
        lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, lever), XY(0, 0));
        lab_pin(world, lab_joint_def(CAROM_HINGE, NO_BODY, wheel), XY(5, 0));
        double inertia = lab_state(world, lever).inertia;
        double spin =
            20 / (1 + inertia + 1); /* of the lever; the wheel has an inertia of 1 as seen from it */
        carom_joint_def def = lab_joint_def(CAROM_GEAR, lever, wheel);
        def.ratio = 2;
        def.break_force = 1;
        def.break_torque = 4 * spin / 2 * 60 * (weak ? 0.95 : 1.05);
        lab_joint(world, def);
        drop_on(world, XY(1, 0.05));
        CHECK_EQUAL(lab_record(world, 0.05, CAROM_EVENT_BREAK).count, weak);
        CHECK_NEAR(lab_state(world, lever).spin, weak ? -20 / (1 + inertia) : -spin, 0.01);
        CHECK_NEAR(lab_state(world, wheel).spin, weak ? 0 : spin / 2, 0.01);
        carom_world_destroy(world);
    }
}

static void a_blow_makes_a_weak_winch_slip_and_not_break(void) {
    for (int weak = 0; weak < 2; weak++) {
        carom_world *world = WORLD(.rate = 60);
        carom_body load = BALL(world, 0.2, .at = {0, -3}, .mass = 1, .e = 1);
        add_winch(world, CAROM_ROD, load, 0, weak ? 10 : 1e5);
        carom_body shot = drop_on(world, XY(0, -2.8));
        CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_BREAK).count, 0);
        CHECK_NEAR(lab_state(world, load).velocity.y, weak ? -9.1 : 0, 0.15);
        CHECK_NEAR(lab_state(world, shot).velocity.y, weak ? 0 : 10, 0.15);
        carom_world_destroy(world);
    }
}

static void a_body_lists_its_joints_in_order(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body a = BALL(world, 0.2, .mass = 1);
    carom_body b = BALL(world, 0.2, .at = {1, 0});
    carom_joint first = lab_joint(world, lab_joint_def(CAROM_ROD, a, b));
    lab_joint(world, lab_joint_def(CAROM_ROPE, NO_BODY, b));
    carom_joint last = lab_joint(world, lab_joint_def(CAROM_GEAR, b, a));
    carom_joint found[3];
    uint32_t total;
    CHECK_OK(carom_body_joints(world, a, found, 3, &total));
    CHECK(total == 2 && found[0].bits == first.bits && found[1].bits == last.bits);
    CHECK_OK(carom_body_destroy(world, a));
    CHECK_EQUAL(carom_body_joints(world, a, found, 3, &total), CAROM_ERR_STALE);
    CHECK_OK(carom_body_joints(world, b, NULL, 0, &total));
    CHECK_EQUAL(total, 1);
    carom_world_destroy(world);
}

#define CHECK_REFUSED(call, text)                                                                            \
    do {                                                                                                     \
        CHECK_EQUAL(call, CAROM_ERR_ARG);                                                                    \
        CHECK_CONTAINS(carom_world_error(world)->message, text);                                             \
    } while (0)

static void a_kind_refuses_what_it_cannot_use_unless_release_1_0_took_it(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body ball = BALL(world, 0.2, .at = {1, 0});
    carom_joint_def def = sprung(CAROM_SPRING, NO_BODY, ball, 2, 1);
    CHECK_REFUSED(carom_joint_create(world, &def, NULL), "a spring has no spring_frequency; use stiffness");
    def.type = CAROM_WHEEL;
    def.stiffness = 5;
    CHECK_REFUSED(carom_joint_create(world, &def, NULL), "a wheel has no stiffness; use spring.frequency");
    def.type = CAROM_WELD;
    carom_joint weld = lab_joint(world, def);
    def = lab_joint_def(CAROM_GEAR, NO_BODY, ball);
    def.ratio = 0;
    CHECK_REFUSED(carom_joint_create(world, &def, NULL), "ratio is 0");
    def.type = CAROM_PULLEY;
    def.ratio = -1;
    CHECK_REFUSED(carom_joint_create(world, &def, NULL), "ratio is -1");
    carom_joint rope = lab_joint(world, lab_joint_def(CAROM_ROPE, NO_BODY, ball));
    CHECK_REFUSED(carom_joint_set_motor(world, weld, 1, 1), "a weld has no motor");
    CHECK_REFUSED(carom_joint_set_motor(world, rope, 1, CAROM_AUTO), "force is 0");
    CHECK_REFUSED(carom_joint_set_motor(world, rope, NAN, 1), "speed");
    CHECK_REFUSED(carom_joint_set_target(world, rope, 1), "a rope has no target");
    CHECK_REFUSED(carom_joint_set_target(world, weld, INFINITY), "target");
    carom_world_destroy(world);
}

TEST_MAIN(TEST(a_spring_swings_at_its_frequency_and_keeps_its_swing),
          TEST(a_spring_of_any_frequency_sags_by_g_over_omega_squared),
          TEST(only_a_new_target_or_speed_wakes_a_rig),
          TEST(a_grab_has_its_own_spring_and_its_greatest_force),
          TEST(a_car_rides_at_its_springs_frequency_and_drives_over_hills),
          TEST(a_grab_that_is_told_a_rigs_mass_carries_it_by_a_light_link),
          TEST(a_damped_spring_on_a_light_link_sags_by_its_stiffness), TEST(a_saved_world_reels_on_alike),
          TEST(gears_share_their_inertia_from_any_phase),
          TEST(a_pulley_is_a_block_and_tackle_that_can_go_slack),
          TEST(a_weight_that_runs_into_its_pulley_stops_there), TEST(a_winch_lifts_to_its_limit_and_sleeps),
          TEST(a_weak_winch_slips_to_the_end_of_its_rope), TEST(a_slow_winch_takes_up_its_slack),
          TEST(a_winch_that_reels_in_all_its_length_comes_to_rest), TEST(reeling_in_keeps_angular_momentum),
          TEST(a_length_changed_step_after_step_is_motion), TEST(one_great_change_of_length_flings_nothing),
          TEST(a_blow_passes_over_a_pulley_or_breaks_it), TEST(a_blow_passes_through_gears_or_strips_them),
          TEST(a_blow_makes_a_weak_winch_slip_and_not_break), TEST(a_body_lists_its_joints_in_order),
          TEST(a_kind_refuses_what_it_cannot_use_unless_release_1_0_took_it))
