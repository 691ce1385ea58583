/* Who meets whom: groups, sensors that see sensors, and crowds that their filters keep apart. */
#include "collide/filter_unions.h"
#include "support/lab.h"
#include "world/world.h"

static carom_shape_def in_group(carom_shape_def shape, int32_t group, uint32_t mask) {
    shape.group = group;
    shape.mask = mask;
    return shape;
}

static carom_shape_def as_sensor(carom_shape_def shape, bool sees_sensors) {
    shape.sensor = 1;
    shape.sees_sensors = sees_sensors;
    return shape;
}

static void a_shared_group_overrides_layers(void) {
    static const struct {
        int32_t a, b;
        uint32_t mask;
        bool meets;
    } rows[] = {{-7, -7, 1, false}, {-7, -8, 1, true}, {-7, 0, 1, true}, {-7, 7, 1, true},
                {7, 7, 0, true},    {7, 8, 0, false},  {7, 0, 0, false}, {-7, -8, 0, false}};
    for (size_t i = 0; i < 2 * LENGTH_OF(rows); i++) {
        test_context("row %d", (int)i);
        carom_shape_def outline = i % 2 ? carom_box(1, 1) : carom_circle(0.5);
        carom_world *world = WORLD(.rate = 60);
        BODY(world, in_group(outline, rows[i / 2].a, rows[i / 2].mask), .velocity = {50, 0}, .e = 1);
        carom_body target = BODY(world, in_group(outline, rows[i / 2].b, rows[i / 2].mask), .at = {5, 0});
        lab_run(world, 0.5);
        CHECK_VEC(lab_state(world, target).velocity, rows[i / 2].meets ? 50 : 0, 0, 1e-9);
        carom_world_destroy(world);
    }
}

static void joining_the_floors_group_drops_a_sleeper_through_it(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body floor = FLOOR(world, .mu = 0.5);
    carom_body crate = BODY(world, in_group(carom_box(1, 1), -1, UINT32_MAX), .at = {0, 0.5}, .mu = 0.5);
    lab_run(world, 2);
    CHECK(lab_state(world, crate).asleep);
    EDIT_SHAPE(world, floor, def.group = -1);
    CHECK_EQUAL(lab_record(world, 1, CAROM_EVENT_END).count, 1);
    CHECK_NEAR(lab_state(world, crate).position.y, 0.5 - G / 2, 0.01);
    carom_world_destroy(world);
}

static void a_sensor_sees_sensors_only_when_asked(void) {
    static const int32_t types[] = {CAROM_DYNAMIC, CAROM_KINEMATIC, CAROM_STATIC};
    for (int i = 0; i < 4 * 2 * 3; i++) {
        bool hit_sees = i & 1;
        bool hurt_sees = i & 2;
        test_context("case %d", i);
        carom_world *world = WORLD(.rate = 60);
        carom_body hurt =
            BODY(world, as_sensor(carom_circle(0.3), hurt_sees), .type = types[i / 8], .at = {5, 0});
        carom_body hit = BODY(world, as_sensor(carom_circle(0.2), hit_sees), .type = types[i / 4 % 2],
                              .velocity = {80, 0});
        lab_log enters = {0};
        lab_log leaves = {0};
        while (lab_until(world, 0.2)) {
            lab_note(world, CAROM_EVENT_ENTER, &enters);
            lab_note(world, CAROM_EVENT_LEAVE, &leaves);
        }
        CHECK_EQUAL(enters.count, hit_sees + hurt_sees);
        CHECK_EQUAL(leaves.count, enters.count);
        for (uint32_t told = 0; told < enters.count; told++) {
            CHECK_EQUAL(enters.events[told].a.bits, (hurt_sees && told == 0 ? hurt : hit).bits);
            CHECK_EQUAL(leaves.events[told].a.bits, enters.events[told].a.bits);
            CHECK_NEAR(enters.events[told].time, 4.5 / 80, 1e-6);
            CHECK_NEAR(leaves.events[told].time, 5.5 / 80, 1e-4);
        }
        carom_world_destroy(world);
    }
}

static void two_that_see_each_other_both_tell_of_a_destroy(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body first = BODY(world, as_sensor(carom_circle(1), true), .at = {0, 0});
    carom_body second = BODY(world, as_sensor(carom_circle(1), true), .at = {1, 0});
    CHECK_EQUAL(lab_record(world, 2, CAROM_EVENT_ENTER).count, 2);
    CHECK_EQUAL(lab_shape_state(world, lab_shape(world, first)).touching, 1);
    EDIT_SHAPE(world, second, def.radius = 2);
    CHECK_EQUAL(lab_record(world, 2, CAROM_EVENT_LEAVE).count, 0);
    CHECK_OK(carom_body_destroy(world, second));
    lab_log leaves = lab_record(world, 0.1, CAROM_EVENT_LEAVE);
    CHECK(leaves.count == 2 && leaves.events[0].a.bits == first.bits &&
          leaves.events[1].a.bits == second.bits);
    carom_world_destroy(world);
}

static void a_sensor_sees_a_zone_and_does_not_feel_it(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body wind = BOX(world, 10, 10, .type = CAROM_STATIC);
    EDIT_SHAPE(world, wind, def.zone = 1, def.zone_acceleration = XY(0, 9));
    carom_body probe = BODY(world, as_sensor(carom_circle(0.1), true), .at = {-6, 0}, .velocity = {3, 0});
    CHECK_EQUAL(lab_record(world, 1, CAROM_EVENT_ENTER).count, 1);
    CHECK_VEC(lab_state(world, probe).position, -3, 0, 1e-9);
    carom_shape_def solid = carom_circle(1);
    solid.sees_sensors = 1;
    CHECK_EQUAL(carom_shape_create(world, probe, &solid, NULL), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

/* After its bounce, the ball looks for neighbours again, and by its filter. */
static void a_grouped_ball_meets_another_across_bounds_that_wrap(void) {
    carom_world *world = WORLD(.room = {10, 10}, .rate = 60);
    EDIT_WORLD(world, def.wrap.x = 1);
    lab_segment(world, XY(1, 4), XY(1, 6), 1, 0);
    BODY(world, in_group(carom_circle(0.1), -1, 1), .at = {0.8, 5}, .velocity = {120, 0}, .e = 1);
    carom_body beyond = BALL(world, 0.1, .at = {9.5, 5});
    lab_step(world);
    CHECK_VEC(lab_state(world, beyond).velocity, -120, 0, 1e-9);
    carom_world_destroy(world);
}

enum { CROWD = 3000 };

/* Three kinds, made in turn: a layer that does not meet itself, and two groups. */
static carom_world *make_crowd(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    FLOOR(world, .e = 0);
    for (int i = 0; i < CROWD; i++) {
        carom_shape_def shape = in_group(carom_circle(0.1), -(i % 3), 1);
        shape.layers = 2U << i % 3;
        shape.mask |= shape.group != 0 ? shape.layers : 0;
        BODY(world, shape, .at = {0, 1.35}, .e = 1);
    }
    return world;
}

/* If those that it cannot meet counted as a body's neighbours, their bounces would use up the budget. */
static void a_crowd_on_one_spot_bounces_as_one_ball_would(void) {
    carom_world *world = make_crowd();
    while (lab_until(world, 0.6)) {
        CHECK(!lab_stats(world).over_budget && lab_stats(world).held_back == 0);
    }
    lab_totals totals = lab_sum(world);
    CHECK_NEAR(totals.momentum.y / totals.mass, 5 - G * 0.1, 1e-6);
    carom_world_destroy(world);
}

/* The pair search opens two nodes only if their unions may meet. */
static void a_crowd_on_one_spot_leaves_few_nodes_to_search(void) {
    carom_world *world = make_crowd();
    lab_step(world);
    const tree *boxes = &world->sim.broad.trees[TREE_DYNAMIC];
    uint32_t opened = 0;
    for (uint32_t a = boxes->first_bottom; a < boxes->nodes.count; a++) {
        for (uint32_t b = a; b < boxes->nodes.count; b++) {
            opened += filters_may_meet(boxes->filters.at[a], boxes->filters.at[b]);
        }
    }
    CHECK_AT_MOST(opened, CROWD);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(a_shared_group_overrides_layers), TEST(joining_the_floors_group_drops_a_sleeper_through_it),
          TEST(a_sensor_sees_sensors_only_when_asked), TEST(two_that_see_each_other_both_tell_of_a_destroy),
          TEST(a_sensor_sees_a_zone_and_does_not_feel_it),
          TEST(a_grouped_ball_meets_another_across_bounds_that_wrap),
          TEST(a_crowd_on_one_spot_bounces_as_one_ball_would),
          TEST(a_crowd_on_one_spot_leaves_few_nodes_to_search))
