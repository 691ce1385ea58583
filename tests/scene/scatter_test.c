#include "scene/loading.h"

#include <math.h>

enum { MOST_COPIES = 400 };

typedef struct copies {
    uint32_t count;
    carom_body_state states[MOST_COPIES];
} copies;

static void read_copies(carom_world *world, copies *all) {
    CHECK_OK(carom_world_read_bodies(world, all->states, sizeof *all->states, MOST_COPIES, &all->count));
}

static carom_world *scatter_discs(int seed) {
    char text[512];
    snprintf(text, sizeof text,
             "{'carom': 1, 'bodies': [{'type': 'static', 'position': [20, 15], 'shape': {'circle': 6}}],"
             " 'scatter': [{'count': 300, 'seed': %d, 'area': {'min': [0, 5], 'max': [40, 25]}, 'gap': 0.2,"
             "   'scale': [0.5, 1.5], 'speed': [2, 6], 'spin': [-1, 1],"
             "   'body': {'name': 'rock', 'spin': 10, 'shape': {'circle': 0.4}}}]}",
             seed);
    return load(text);
}

static void copies_lie_inside_the_area_and_clear_of_everything(void) {
    static copies all;
    for (int seed = 0; seed < 5; seed++) {
        carom_world *world = scatter_discs(seed);
        read_copies(world, &all);
        CHECK_EQUAL(all.count, 301);
        double radii[MOST_COPIES];
        for (uint32_t i = 0; i < all.count; i++) {
            carom_vec at = all.states[i].position;
            radii[i] = shape_def_of(world, all.states[i].body, 0).radius;
            CHECK(at.x >= radii[i] && at.x <= 40 - radii[i] && at.y >= 5 + radii[i] && at.y <= 25 - radii[i]);
            for (uint32_t j = 0; j < i; j++) {
                double apart = hypot(at.x - all.states[j].position.x, at.y - all.states[j].position.y);
                CHECK_AT_LEAST(apart - radii[i] - radii[j], j == 0 ? -1e-6 : 0.2);
            }
        }
        carom_world_destroy(world);
    }
}

static void each_range_is_drawn_from_evenly(void) {
    static copies all;
    carom_world *world = scatter_discs(1);
    read_copies(world, &all);
    double radius_sum = 0;
    double speed_sum = 0;
    carom_vec drift = {0, 0};
    for (const carom_body_state *rock = all.states + 1; rock < all.states + all.count; rock++) {
        double radius = shape_def_of(world, rock->body, 0).radius;
        double speed = hypot(rock->velocity.x, rock->velocity.y);
        CHECK(radius >= 0.2 && radius <= 0.6 && speed >= 2 && speed <= 6 && fabs(rock->spin - 10) <= 1);
        radius_sum += radius;
        speed_sum += speed;
        drift = (carom_vec){drift.x + rock->velocity.x, drift.y + rock->velocity.y};
    }
    /* Four standard errors of each mean. */
    CHECK_NEAR(radius_sum / 300, 0.4, 0.027);
    CHECK_NEAR(speed_sum / 300, 4, 0.27);
    CHECK_NEAR(drift.x / 300, 0, 0.68);
    CHECK_NEAR(drift.y / 300, 0, 0.68);
    CHECK_EQUAL(body_named(world, "rock-299").bits, all.states[300].body.bits);
    carom_world_destroy(world);
}

static void the_seed_decides(void) {
    carom_world *worlds[] = {scatter_discs(1), scatter_discs(1), scatter_discs(2)};
    CHECK(hash_of(worlds[0]) == hash_of(worlds[1]));
    CHECK(hash_of(worlds[0]) != hash_of(worlds[2]));
    for (int i = 0; i < 3; i++) {
        carom_world_destroy(worlds[i]);
    }
}

static void turned_and_offset_shapes_stay_inside(void) {
    static copies all;
    carom_world *world =
        load("{'carom': 1, 'scatter': [{'count': 16, 'area': {'max': [30, 30]}, 'angle': [0, 7],"
             " 'body': {'shapes': [{'box': [3, 1], 'offset': [1, -1], 'angle': 2},"
             "  {'capsule': [[0, 0], [-2, 0]], 'radius': 0.5, 'offset': [0, 2]}]}}]}");
    read_copies(world, &all);
    CHECK_EQUAL(all.count, 16);
    for (uint32_t i = 0; i < 2 * all.count; i++) {
        carom_shape shapes[2];
        carom_shape_state box;
        CHECK_OK(carom_body_shapes(world, all.states[i / 2].body, shapes, 2, NULL));
        CHECK_OK(carom_shape_read(world, shapes[i % 2], &box, sizeof box));
        CHECK(box.min.x >= 0 && box.min.y >= 0 && box.max.x <= 30 && box.max.y <= 30);
    }
    carom_world_destroy(world);
}

static void an_area_can_be_filled_exactly_and_may_be_vast(void) {
    static copies all;
    carom_world *world =
        load("{'carom': 1, 'world': {'bounds': {'max': [0.6, 0.6]}}, 'scatter': ["
             "{'count': 9, 'area': {'max': [0.6, 0.6]}, 'body': {'shape': {'circle': 0.1}}}]}");
    read_copies(world, &all);
    CHECK_EQUAL(all.count, 9);
    CHECK_NEAR(all.states[8].position.x, 0.5, 1e-9);
    carom_world_destroy(world);

    world = load("{'carom': 1, 'scatter': [{'count': 50, 'area': {'max': [1e9, 1e-3]}, 'body': {}}]}");
    read_copies(world, &all);
    CHECK_EQUAL(all.count, 50);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(copies_lie_inside_the_area_and_clear_of_everything), TEST(each_range_is_drawn_from_evenly),
          TEST(the_seed_decides), TEST(turned_and_offset_shapes_stay_inside),
          TEST(an_area_can_be_filled_exactly_and_may_be_vast))
