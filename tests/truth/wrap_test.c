/* Bounds that wrap. */
#include "truth.h"

/* 8 by 6 metres, from the origin. */
static void wrap(carom_world *world, double m, carom_axes axes) {
    EDIT_WORLD(world, def.bounded = 1, def.bounds_max = XY(8 * m, 6 * m), def.wrap = axes);
}

#define BOTH ((carom_axes){1, 1})
#define SIDEWAYS ((carom_axes){1, 0})

static void balls_meet_across_a_corner_in(carom_world *world, double m) {
    wrap(world, m, BOTH);
    double v = VARY(2) * m;
    carom_body first = BALL(world, 0.1 * m, .at = {7.7 * m, 5.6 * m}, .velocity = {0.6 * v, 0.8 * v}, .e = 1);
    carom_body second = BALL(world, 0.1 * m, .at = {0.06 * m, 0.08 * m}, .e = 1);
    lab_log hits = lab_record(world, 1, CAROM_EVENT_IMPACT);
    CHECK_VEC(lab_state(world, first).position, 7.94 * m, 5.92 * m, 1e-5 * m);
    CHECK_VEC(lab_state(world, second).position, 0.6 * (v - 0.3 * m), 0.8 * (v - 0.3 * m), 1e-5 * m);
    CHECK_EQUAL(hits.count, 1);
    CHECK_NEAR(hits.events[0].time, 0.4 * m / v, 1e-5);
}
AT_EVERY_RATE_AND_SCALE(balls_meet_across_a_corner)

static void a_bullet_hits_on_its_third_lap_in(carom_world *world, double m) {
    wrap(world, m, BOTH);
    carom_body bullet = BALL(world, 0.01 * m, .at = {m, m}, .velocity = {1800 * m, 180 * m}, .e = 1);
    lab_segment(world, XY(4 * m, 2.8 * m), XY(4 * m, 3 * m), 1, 0);
    lab_log hits = lab_record(world, 1 / lab_settings(world).rate * ceil(0.011 * lab_settings(world).rate),
                              CAROM_EVENT_IMPACT);
    REQUIRE(hits.count > 0);
    CHECK_NEAR(hits.events[0].time, 18.99 / 1800, 1e-8);
    CHECK_VEC(hits.events[0].point, 4 * m, 2.899 * m, 1e-5 * m);
    CHECK(lab_state(world, bullet).position.x <= 8 * m);
}
AT_EVERY_RATE_AND_SCALE(a_bullet_hits_on_its_third_lap)

/* A floor of one piece, and one of tiles. */
static void nothing_feels_the_edge_of_a_floor_in(carom_world *world, double m) {
    wrap(world, m, SIDEWAYS);
    EDIT_WORLD(world, def.gravity = XY(0, -G * m));
    BOX(world, 8 * m, m, .type = CAROM_STATIC, .at = {4 * m, 0.5 * m});
    for (int i = 0; i < 8; i++) {
        BOX(world, m, m, .type = CAROM_STATIC, .at = {(i + 0.5) * m, 3.5 * m});
    }
    carom_body sliders[4];
    for (int i = 0; i < 4; i++) {
        sliders[i] = BODY(world, i % 2 ? carom_circle(0.25 * m) : carom_box(m, 0.5 * m),
                          .at = {(1 + 3 * (i % 2)) * m, (i < 2 ? 1.25 : 4.25) * m}, .velocity = {-9 * m, 0});
    }
    while (lab_until(world, 2)) {
        for (int i = 0; i < 4; i++) {
            CHECK_NEAR(lab_state(world, sliders[i]).position.y, (i < 2 ? 1.25 : 4.25) * m, 1e-3 * m);
        }
    }
    CHECK_NEAR(lab_state(world, sliders[0]).position.x, 7 * m, 1e-3 * m);
    CHECK_NEAR(lab_state(world, sliders[3]).position.x, 2 * m, 1e-3 * m);
}
AT_EVERY_RATE_AND_SCALE(nothing_feels_the_edge_of_a_floor)

static void a_stack_stands_on_the_edge_and_sleeps_in(carom_world *world, double m) {
    wrap(world, m, SIDEWAYS);
    EDIT_WORLD(world, def.gravity = XY(0, -G * m));
    carom_body top = NO_BODY;
    for (int i = 0; i < 5; i++) {
        top = BOX(world, m, 0.5 * m, .at = {(i % 2 ? 7.9 : 0.1) * m, (0.3 + 0.55 * i) * m}, .mu = 0.5);
    }
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, top).position, 0.1 * m, 2.25 * m, 0.01 * m);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_contact contacts[8];
    uint32_t count = 0;
    CHECK_OK(carom_world_read_contacts(world, contacts, sizeof *contacts, 8, &count));
    for (uint32_t i = 0; CHECK_EQUAL(count, 5) && i < count; i++) {
        CHECK_NEAR(contacts[i].gap, 0, 1e-3 * m);
    }
}
AT_EVERY_RATE_AND_SCALE(a_stack_stands_on_the_edge_and_sleeps)

static void a_sensor_on_the_edge_is_entered_once_in(carom_world *world, double m) {
    wrap(world, m, BOTH);
    carom_shape_def gate = carom_box(m, m);
    gate.sensor = 1;
    BODY(world, gate, .type = CAROM_STATIC, .at = {0, 3 * m});
    BALL(world, 0.1 * m, .at = {7 * m, 3 * m}, .velocity = {2 * m, 0});
    lab_log enters = {0};
    lab_log leaves = {0};
    while (lab_until(world, 1)) {
        lab_note(world, CAROM_EVENT_ENTER, &enters);
        lab_note(world, CAROM_EVENT_LEAVE, &leaves);
    }
    CHECK(enters.count == 1 && leaves.count == 1);
    CHECK_NEAR(enters.events[0].time, 0.2, 1e-5);
    CHECK_NEAR(leaves.events[0].time, 0.8, 1e-5);
}
AT_EVERY_RATE_AND_SCALE(a_sensor_on_the_edge_is_entered_once)

static void a_raft_drifts_round_level_in(carom_world *world, double m) {
    wrap(world, m, SIDEWAYS);
    EDIT_WORLD(world, def.gravity = XY(0, -G * m));
    carom_shape_def river = carom_box(8 * m, 2 * m);
    river.zone = 1;
    river.zone_density = 2;
    river.zone_drag = 3;
    river.zone_flow.x = 3 * m;
    BODY(world, river, .type = CAROM_STATIC, .at = {4 * m, m});
    carom_body raft = BOX(world, 2 * m, 0.4 * m, .at = {5 * m, 2 * m}, .velocity = {3 * m, 0});
    lab_run(world, 2);
    CHECK_VEC(lab_state(world, raft).position, 3 * m, 2 * m, 1e-6 * m);
    CHECK_NEAR(lab_state(world, raft).angle, 0, 1e-6);
}
AT_EVERY_RATE_AND_SCALE(a_raft_drifts_round_level)

static void a_moon_orbits_a_planet_in_the_corner_in(carom_world *world, double m) {
    wrap(world, m, BOTH);
    EDIT(field, world, lab_magnet(world, XY(0, 0), m, PI * PI * 8 * m * m * m), def.type = CAROM_GRAVITY);
    carom_body moon = BALL(world, 0.1 * m, .at = {2 * m, 0}, .velocity = {0, 2 * PI * m});
    lab_run(world, 3);
    carom_vec end = lab_state(world, moon).position;
    CHECK_VEC(XY(end.x, remainder(end.y, 6 * m)), 6 * m, 0, 2e-3 * m);
}
AT_EVERY_RATE_AND_SCALE(a_moon_orbits_a_planet_in_the_corner)

static void joined_bodies_cross_together_in(carom_world *world, double m) {
    wrap(world, m, BOTH);
    carom_body a = BALL(world, 0.1 * m, .at = {6 * m, 2 * m}, .velocity = {3 * m, m});
    carom_body b = BALL(world, 0.1 * m, .at = {7 * m, 2 * m}, .velocity = {3 * m, -m});
    lab_joint(world, lab_joint_def(CAROM_ROD, a, b));
    carom_body tied = BALL(world, 0.1 * m, .at = {7.5 * m, 4 * m}, .velocity = {PI * m, 0});
    carom_joint_def tether = lab_joint_def(CAROM_ROD, NO_BODY, tied);
    tether.anchor_a = XY(7.5 * m, 5 * m);
    lab_joint(world, tether);
    while (lab_until(world, 2)) {
        CHECK_NEAR(lab_distance(lab_state(world, a).position, lab_state(world, b).position), m, 1e-3 * m);
        CHECK_NEAR(lab_distance(lab_state(world, tied).position, tether.anchor_a), m, 1e-3 * m);
    }
    CHECK_NEAR(lab_state(world, a).position.x + lab_state(world, b).position.x, 9 * m, 1e-3 * m);
}
AT_EVERY_RATE_AND_SCALE(joined_bodies_cross_together)

static void a_character_walks_round_and_up_a_step_in(carom_world *world, double m) {
    wrap(world, m, SIDEWAYS);
    EDIT_WORLD(world, def.gravity = XY(0, -G * m));
    BOX(world, 4 * m, m, .type = CAROM_STATIC, .at = {6 * m, 0.5 * m});
    BOX(world, 4 * m, 1.2 * m, .type = CAROM_STATIC, .at = {2 * m, 0.6 * m});
    carom_body hero = BOX(world, 0.5 * m, m, .at = {6 * m, 1.5 * m}, .drag = 10);
    carom_mover_def mover = lab_mover_def(30 * m, m);
    mover.step_height = 0.3 * m;
    mover.move.x = 1;
    CHECK_OK(carom_mover_set(world, hero, &mover));
    lab_run(world, 1.5);
    CHECK_VEC(lab_state(world, hero).position, run_up(30 * m, 10, 1.5) - 2 * m, 1.7 * m, 0.1 * m);
}
AT_EVERY_RATE_AND_SCALE(a_character_walks_round_and_up_a_step)

static void queries_and_explosions_reach_across(void) {
    carom_world *world = WORLD(0);
    wrap(world, 1, BOTH);
    carom_body crate = BOX(world, 1, 1, .at = {0.25, 3}, .mass = 1);
    carom_query_def query = carom_query_def_default();
    query.from = XY(7.9, 3);
    uint32_t found = 0;
    CHECK_OK(carom_world_overlap(world, &query, NULL, NULL, 0, &found));
    CHECK_EQUAL(found, 1);

    carom_hit hit;
    query.from = XY(2, 1);
    query.to = XY(22, 4);
    CHECK_OK(carom_world_cast(world, &query, NULL, &hit, sizeof hit));
    CHECK(hit.body.bits == crate.bits);
    CHECK_VEC(hit.point, 15.75, 1 + 3 * 13.75 / 20, 1e-5);
    query.to.x = 100;
    CHECK_EQUAL(carom_world_cast(world, &query, NULL, &hit, sizeof hit), CAROM_ERR_ARG);

    CHECK_OK(carom_body_apply_impulse(world, crate, XY(0, 1), &XY(8.25, 3)));
    carom_explosion_def blast = carom_explosion_def_default();
    blast.position = XY(7.75, 3);
    blast.impulse = 4;
    CHECK_OK(carom_world_explode(world, &blast));
    CHECK_VEC(lab_state(world, crate).velocity, 3, 1, 1e-9);
    CHECK_NEAR(lab_state(world, crate).spin, 0, 1e-9);
    carom_world_destroy(world);
}

static void it_is_predicted_and_drawn_across(void) {
    carom_world *world = WORLD(0);
    wrap(world, 1, BOTH);
    BOX(world, 1, 1, .type = CAROM_STATIC, .at = {2, 3});
    carom_body ball = BALL(world, 0.1, .at = {7, 3}, .velocity = {7, 0}, .e = 1);
    carom_launch_def launch = carom_launch_def_default();
    launch.body = ball;
    launch.velocity = XY(7, 0);
    carom_waypoint path[64];
    uint32_t count = 0;
    CHECK_OK(carom_world_predict(world, &launch, path, sizeof *path, LENGTH_OF(path), &count));
    CHECK_EQUAL(count, 61);
    CHECK_VEC(path[60].position, 4.8, 3, 1e-5);
    CHECK_OK(carom_world_advance(world, 1.0 / 60, NULL, NULL, NULL));
    for (int frame = 1; frame < 100; frame++) {
        CHECK_OK(carom_world_advance(world, 0.003, NULL, NULL, NULL));
        CHECK_NEAR(lab_state(world, ball).drawn_position.x, fmod(7 + 0.021 * frame, 8), 1e-9);
    }
    carom_world_destroy(world);
}

static void a_body_too_large_is_refused(void) {
    carom_world *world = WORLD(0);
    carom_body giant = BALL(world, 1.6, 0);
    carom_world_def room = lab_settings(world);
    room.bounded = 1;
    room.bounds_max = XY(8, 6);
    room.wrap = BOTH;
    CHECK_EQUAL(carom_world_set(world, &room), CAROM_ERR_ARG);
    CHECK_CONTAINS(carom_world_error(world)->message, "3.2 across");
    EDIT(body, world, giant, def.type = CAROM_STATIC);
    CHECK_OK(carom_world_set(world, &room));
    carom_body_def body = carom_body_def_default();
    CHECK_EQUAL(carom_body_set(world, giant, &body), CAROM_ERR_ARG);
    carom_shape_def disc = carom_circle(1.6);
    CHECK_EQUAL(carom_shape_create(world, BALL(world, 1.4, 0), &disc, NULL), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

/* No place is special, so the same bodies, all moved by one offset, must do the same. */
static void check_offset(uint64_t seed) {
    enum { COUNT = 16 };
    const carom_vec offset = {3.3, 2.1};
    carom_world *worlds[2];
    carom_body bodies[2][COUNT];
    for (int copy = 0; copy < 2; copy++) {
        test_random random = {seed};
        worlds[copy] = WORLD(0);
        wrap(worlds[copy], 1, BOTH);
        for (int i = 0; i < COUNT; i++) {
            int row = i / 4;
            carom_shape_def shape = i % 2 ? carom_circle(0.6) : carom_box(1.1, 0.8);
            carom_vec velocity = lab_gauss_vec(&random, 4);
            bodies[copy][i] = BODY(worlds[copy], shape,
                                   .type = i == 5    ? CAROM_STATIC
                                           : i == 10 ? CAROM_KINEMATIC
                                                     : CAROM_DYNAMIC,
                                   .at = {2 * (i % 4) + copy * offset.x, 1.5 * row + copy * offset.y},
                                   .velocity = velocity, .spin = lab_gauss(&random, 3), .e = 0.9, .mu = 0.3);
        }
        lab_run(worlds[copy], 0.4);
    }
    for (int i = 0; i < COUNT; i++) {
        carom_vec a = lab_state(worlds[0], bodies[0][i]).position;
        carom_vec b = lab_state(worlds[1], bodies[1][i]).position;
        CHECK_VEC(XY(remainder(b.x - a.x - offset.x, 8), remainder(b.y - a.y - offset.y, 6)), 0, 0, 2e-3);
    }
    carom_world_destroy(worlds[0]);
    carom_world_destroy(worlds[1]);
}

static void no_place_is_special(void) {
    for_each_seed(20, check_offset);
}

static void a_pile_does_not_feel_the_edge(void) {
    enum { COUNT = 120 };
    carom_world *world = WORLD(.gravity = EARTH);
    wrap(world, 1, SIDEWAYS);
    carom_body balls[COUNT];
    for (int i = 0; i < COUNT; i++) {
        balls[i] = BALL(world, 0.2, .at = {0.43 * i, 0.3 + 0.03 * i}, .velocity = {2, 0});
    }
    lab_run(world, 2);
    lab_totals sum = lab_sum(world);
    CHECK_NEAR(sum.momentum.x / sum.mass, 2, 1e-3);
    for (int i = 0; i < COUNT; i++) {
        for (int j = 0; j < i; j++) {
            carom_vec a = lab_state(world, balls[i]).position;
            carom_vec b = lab_state(world, balls[j]).position;
            CHECK_AT_LEAST(hypot(remainder(a.x - b.x, 8), a.y - b.y), 0.39);
        }
    }
    carom_world_destroy(world);
}

static void an_end_that_an_edit_causes_is_within_the_bounds(void) {
    carom_world *world = WORLD(.rate = 60);
    wrap(world, 1, SIDEWAYS);
    EDIT_SHAPE(world, BOX(world, 2, 2, .type = CAROM_STATIC, .at = {1, 1}), def.sensor = 1);
    carom_body ball = BALL(world, 0.2, .at = {1, 1});
    lab_step(world);
    CHECK_OK(carom_body_shift(world, ball, XY(-8, 0)));
    CHECK_OK(carom_body_destroy(world, ball));
    lab_log left = lab_record(world, 0.1, CAROM_EVENT_LEAVE);
    CHECK_EQUAL(left.count, 1);
    CHECK_VEC(left.events[0].point, 1, 1, 1e-12);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(balls_meet_across_a_corner), TEST(a_bullet_hits_on_its_third_lap),
          TEST(nothing_feels_the_edge_of_a_floor), TEST(a_stack_stands_on_the_edge_and_sleeps),
          TEST(a_sensor_on_the_edge_is_entered_once), TEST(a_raft_drifts_round_level),
          TEST(a_moon_orbits_a_planet_in_the_corner), TEST(joined_bodies_cross_together),
          TEST(a_character_walks_round_and_up_a_step), TEST(queries_and_explosions_reach_across),
          TEST(it_is_predicted_and_drawn_across), TEST(a_body_too_large_is_refused),
          TEST(no_place_is_special), TEST(an_end_that_an_edit_causes_is_within_the_bounds),
          TEST(a_pile_does_not_feel_the_edge))
