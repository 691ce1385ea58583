/* Floating, sinking and drifting. */
#include "truth.h"

static carom_body add_liquid(carom_world *world, carom_shape_def shape, carom_vec at, double density,
                             double drag) {
    shape.zone = 1;
    shape.zone_density = density;
    shape.zone_drag = drag;
    return BODY(world, shape, .type = CAROM_STATIC, .at = at);
}

/* Its surface is y = 0. */
static carom_body add_sea(carom_world *world, double m, double drag) {
    EDIT_WORLD(world, def.gravity = XY(0, -G * m));
    return add_liquid(world, carom_box(400 * m, 100 * m), XY(0, -50 * m), 1, drag);
}

static carom_shape_def of_density(carom_shape_def shape, double density) {
    shape.density = density;
    return shape;
}

static void a_plank_floats_level_and_sleeps_in(carom_world *world, double m) {
    double density = VARY(0.6);
    add_sea(world, m, 4);
    carom_body plank =
        BODY(world, of_density(carom_box(3 * m, 0.4 * m), density), .at = {0, 2 * m}, .angle = 0.7);
    lab_run(world, 10);
    carom_body_state end = lab_state(world, plank);
    CHECK_NEAR(end.position.y, (0.2 - 0.4 * density) * m, 1e-3 * m);
    CHECK_NEAR(sin(end.angle), 0, 1e-3);
    CHECK(end.asleep);
}
AT_EVERY_RATE_AND_SCALE(a_plank_floats_level_and_sleeps)

static void every_shape_displaces_its_weight_in(carom_world *world, double m) {
    add_sea(world, m, 6);
    const carom_vec ends[] = {{-m, 0}, {m, 0}};
    const carom_vec notched[] = {
        {-2 * m, -0.25 * m}, {2 * m, -0.25 * m}, {2 * m, 0.25 * m}, {m, 0.25 * m}, {m, 0}, {-m, 0},
        {-m, 0.25 * m},      {-2 * m, 0.25 * m}};
    double segment = acos(0.5) - 0.5 * sqrt(0.75); /* of a unit circle, cut half way to its centre */
    struct {
        carom_shape_def shape;
        double density, height;
    } floats[] = {{carom_circle(0.4 * m), segment / PI, 0.2},
                  {carom_box(2 * m, 0.8 * m), segment / PI, 0.2},
                  {carom_outline(CAROM_CAPSULE, ends, 2), (0.4 + 0.16 * segment) / (1.6 + 0.16 * PI), 0.2},
                  {carom_outline(CAROM_POLYGON, notched, 8), 0.4, 0.1},
                  {carom_outline(CAROM_SEGMENT, ends, 2), 0.5, 0},
                  {carom_box(2 * m, 0.5 * m), 0.5, 0}};
    floats[1].shape.kind = CAROM_ELLIPSE;
    floats[2].shape.radius = 0.4 * m;
    floats[5].shape.radius = 0.1 * m;
    carom_body bodies[LENGTH_OF(floats)];
    for (size_t i = 0; i < LENGTH_OF(floats); i++) {
        bodies[i] = BODY(world, of_density(floats[i].shape, floats[i].density),
                         .at = {6 * m * (double)i, (floats[i].height + 0.1) * m}, .angle = 0.05);
    }
    lab_run(world, 8);
    for (size_t i = 0; i < LENGTH_OF(floats); i++) {
        CHECK_NEAR(lab_state(world, bodies[i]).position.y, floats[i].height * m, 2e-3 * m);
        CHECK(lab_state(world, bodies[i]).asleep);
    }
}
AT_EVERY_RATE_AND_SCALE(every_shape_displaces_its_weight)

static void with_no_drag_it_bobs_on_in(carom_world *world, double m) {
    double frequency = sqrt(G / 0.25);
    add_sea(world, m, 0);
    carom_body raft = BODY(world, of_density(carom_box(3 * m, 0.5 * m), 0.5), .at = {0, 0.1 * m});
    lab_run(world, 2);
    CHECK_NEAR(lab_state(world, raft).position.y, 0.1 * m * cos(2 * frequency), 1e-3 * m);
    lab_run(world, 10);
    carom_body_state end = lab_state(world, raft);
    CHECK_PERCENT(hypot(end.position.y, end.velocity.y / frequency), 0.1 * m, 0.5);
}
AT_EVERY_RATE_AND_SCALE(with_no_drag_it_bobs_on)

static void a_stone_sinks_with_the_current_in(carom_world *world, double m) {
    double drag = VARY(2);
    EDIT_SHAPE(world, add_sea(world, m, drag), def.zone_flow = XY(3 * m, 0));
    carom_body stones[] = {BODY(world, of_density(carom_box(m, 0.5 * m), 2.5), .at = {0, -5 * m}, .spin = 4),
                           BODY(world, of_density(carom_circle(0.3 * m), 2.5), .at = {0, -7 * m}, .spin = 4)};
    lab_run(world, 2);
    for (int i = 0; i < 2; i++) {
        carom_body_state end = lab_state(world, stones[i]);
        CHECK_VEC(end.position, run_up(3 * m * drag, drag, 2),
                  -(5 + 2 * i) * m - run_up(0.6 * G * m, drag, 2), 1e-3 * m);
        CHECK_PERCENT(end.spin, 4 * exp(-2 * drag), 0.1);
    }
}
AT_EVERY_RATE_AND_SCALE(a_stone_sinks_with_the_current)

static void light_things_settle_in(carom_world *world, double m) {
    add_sea(world, m, 8);
    for (int i = 0; i < 4; i++) {
        double density = i < 2 ? 0.03 : 0.03 * 0.03;
        carom_shape_def shape = of_density(i % 2 ? carom_box(m, 0.2 * m) : carom_circle(0.2 * m), density);
        BODY(world, shape, .at = {20 * m * i, -2 * m}, .angle = 0.3);
    }
    while (lab_until(world, 12)) {
        carom_body_state states[5];
        CHECK_OK(carom_world_read_bodies(world, states, sizeof *states, 5, NULL));
        for (int i = 1; i < 5; i++) {
            CHECK_AT_MOST(states[i].position.y, 2 * m);
        }
    }
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
}
AT_EVERY_RATE_AND_SCALE(light_things_settle)

static void a_raft_bears_a_crate_in(carom_world *world, double m) {
    add_sea(world, m, 6);
    carom_body raft = BOX(world, 4 * m, 0.5 * m, .at = {0, 0.25 * m}, .mass = 0.4, .mu = 0.6);
    BOX(world, m, 0.5 * m, .at = {0, 0.75 * m}, .mass = 0.6, .mu = 0.6);
    lab_run(world, 10);
    CHECK_NEAR(lab_state(world, raft).position.y, 0, 2e-3 * m);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
}
AT_EVERY_RATE_AND_SCALE(a_raft_bears_a_crate)

static void a_light_raft_bears_a_crate_in(carom_world *world, double m) {
    add_sea(world, m, 6);
    carom_body raft = BOX(world, 4 * m, 0.5 * m, .at = {0, 0.25 * m}, .mass = 0.01, .mu = 0.6);
    BOX(world, m, 0.5 * m, .at = {0, 0.75 * m}, .mass = 0.39, .mu = 0.6);
    lab_run(world, 10);
    CHECK_NEAR(lab_state(world, raft).position.y, 0.15 * m, 2e-3 * m);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
}
AT_EVERY_RATE_AND_SCALE(a_light_raft_bears_a_crate)

/* At half the density, a log floats flat if it is wider than sqrt(3/2) of its height; a square one, on edge.
 */
static void a_narrow_hull_capsizes_in(carom_world *world, double m) {
    add_sea(world, m, 3);
    carom_body wide = BODY(world, of_density(carom_box(0.7 * m, 0.5 * m), 0.5), .angle = 0.1);
    carom_body square =
        BODY(world, of_density(carom_box(0.5 * m, 0.5 * m), 0.5), .at = {5 * m, 0}, .angle = 0.1);
    lab_run(world, 12);
    CHECK_NEAR(lab_state(world, wide).angle, 0, 0.01);
    CHECK_NEAR(lab_state(world, square).angle, PI / 4, 0.01);
}
AT_EVERY_RATE_AND_SCALE(a_narrow_hull_capsizes)

static void a_crate_lies_between_oil_and_water_in(carom_world *world, double m) {
    add_sea(world, m, 4);
    const carom_vec slick[] = {{-9 * m, 0}, {9 * m, 0}, {9 * m, 3 * m}, {0, 2 * m}, {-9 * m, 3 * m}};
    add_liquid(world, carom_outline(CAROM_POLYGON, slick, 5), XY(0, 0), 0.6, 4);
    carom_body crate = BODY(world, of_density(carom_box(2 * m, 0.4 * m), 0.7), .at = {0.3 * m, 0.5 * m});
    lab_run(world, 8);
    CHECK_NEAR(lab_state(world, crate).position.y, 0.1 * m, 2e-3 * m);
}
AT_EVERY_RATE_AND_SCALE(a_crate_lies_between_oil_and_water)

static void a_planet_has_a_round_sea_in(carom_world *world, double m) {
    carom_field_def planet = carom_field_def_default();
    planet.type = CAROM_GRAVITY;
    planet.strength = G * 2500 * m * m * m;
    CHECK_OK(carom_field_create(world, &planet, NULL));
    add_liquid(world, carom_circle(50 * m), XY(0, 0), 1, 4);
    carom_body buoy = BODY(world, of_density(carom_circle(0.3 * m), 0.5), .at = {-30.3 * m, 40.4 * m});
    lab_run(world, 8);
    CHECK_NEAR(lab_distance(lab_state(world, buoy).position, XY(0, 0)), 50 * m, 2e-3 * m);
}
AT_EVERY_RATE_AND_SCALE(a_planet_has_a_round_sea)

static void a_slow_tide_lifts_a_sleeper_in(carom_world *world, double m) {
    carom_body sea = add_sea(world, m, 4);
    carom_body raft = BODY(world, of_density(carom_box(3 * m, 0.5 * m), 0.5), 0);
    lab_run(world, 1);
    CHECK(lab_state(world, raft).asleep);
    EDIT(body, world, sea, def.type = CAROM_KINEMATIC, def.velocity = XY(0, 0.002 * m));
    lab_run(world, 5);
    CHECK_NEAR(lab_state(world, raft).position.y, 0.01 * m, 1e-4 * m);
}
AT_EVERY_RATE_AND_SCALE(a_slow_tide_lifts_a_sleeper)

TEST_MAIN(TEST(a_plank_floats_level_and_sleeps), TEST(every_shape_displaces_its_weight),
          TEST(with_no_drag_it_bobs_on), TEST(a_stone_sinks_with_the_current), TEST(light_things_settle),
          TEST(a_raft_bears_a_crate), TEST(a_light_raft_bears_a_crate), TEST(a_narrow_hull_capsizes),
          TEST(a_crate_lies_between_oil_and_water), TEST(a_planet_has_a_round_sea),
          TEST(a_slow_tide_lifts_a_sleeper))
