/* The broad phase of a busy world, against looking at every box and every pair. */
#include "base/sort.h"
#include "collide/pairs.h"
#include "support/lab.h"
#include "world/world.h"

enum { BODIES = 300 };

/* Sizes differ by a hundred times, and some are far from the rest. */
static carom_body add_any_body(carom_world *world, test_random *random) {
    static const int32_t types[] = {CAROM_DYNAMIC, CAROM_DYNAMIC, CAROM_STATIC, CAROM_KINEMATIC};
    lab_thing thing = {.type = types[test_random_below(random, LENGTH_OF(types))], .e = 1};
    thing.at = lab_gauss_vec(random, 10);
    thing.at.x += ONE_OF(random, 0, 0, 0, 1e6);
    thing.velocity = lab_gauss_vec(random, ONE_OF(random, 0, 3, 30));
    carom_shape_def shape = carom_circle(ONE_OF(random, 0.02, 0.2, 0.2, 0.5, 2));
    shape.sensor = test_random_below(random, 4) == 0;
    shape.mask = 1 + test_random_below(random, 3);
    shape.layers = 1 + test_random_below(random, 3);
    shape.group = (int32_t)ONE_OF(random, 0, 0, 0, -1, -2, 1, 2);
    shape.sees_sensors = shape.sensor && test_random_below(random, 2);
    thing.at = test_random_below(random, 4) == 0 && shape.group < 0 ? XY(0, 0) : thing.at;
    return lab_body(world, shape, thing);
}

static bool is_present(const struct sim *sim, uint32_t id) {
    return !(sim->parts.at[id].flags & PART_REMOVED);
}

static void check_search(struct sim *sim, test_random *random) {
    vec corner = lab_gauss_vec(random, 10);
    aabb box = aabb_around(corner, corner, ONE_OF(random, 0, 1, 8, 1e7));
    uint32_t trees = 1 + test_random_below(random, ALL_TREES);
    index_array found = broadphase_query(&sim->broad, box, trees);
    sort_indices(found.at, found.count);
    uint32_t expected = 0;
    for (uint32_t id = 0; id < sim->broad.proxies.count; id++) {
        const proxy *near = &sim->broad.proxies.at[id];
        if (is_present(sim, id) && trees >> near->tree & 1U && aabb_overlap(near->swept, box)) {
            CHECK(expected < found.count && found.at[expected++] == id);
        }
    }
    CHECK_EQUAL(found.count, expected);
}

static bool may_meet(const struct sim *sim, uint32_t first, uint32_t second) {
    const struct part *a = &sim->parts.at[first];
    const struct part *b = &sim->parts.at[second];
    return a->flags & b->flags & PART_SENSOR
               ? (a->flags | b->flags) & PART_SEES_SENSORS
               : (a->flags | b->flags) & PART_SENSOR || is_dynamic(sim, a->body) || is_dynamic(sim, b->body);
}

static bool should_pair(const struct sim *sim, uint32_t first, uint32_t second) {
    const proxy *a = &sim->broad.proxies.at[first];
    const proxy *b = &sim->broad.proxies.at[second];
    return aabb_overlap(a->swept, b->swept) && is_present(sim, first) && is_present(sim, second) &&
           (a->active || b->active) && proxies_may_collide(&sim->broad, first, second) &&
           may_meet(sim, first, second);
}

/* The list may hold more pairs than it must, but each only once, and in order. */
static void check_pairs(struct sim *sim) {
    CHECK_EQUAL(update_pairs(&sim->heap, NULL, &sim->broad, ALL_TREES, UINT32_MAX, false), PAIRS_FOUND);
    const key_array *pairs = &sim->broad.pairs;
    for (uint32_t i = 0; i < pairs->count; i++) {
        CHECK(i == 0 || pairs->at[i - 1] < pairs->at[i]);
        CHECK(may_meet(sim, key_high(pairs->at[i]), key_low(pairs->at[i])));
    }
    uint32_t next = 0;
    for (uint32_t a = 0; a < sim->broad.proxies.count; a++) {
        for (uint32_t b = a + 1; b < sim->broad.proxies.count; b++) {
            if (should_pair(sim, a, b)) {
                while (next < pairs->count && pairs->at[next] < key_of(a, b)) {
                    next++;
                }
                CHECK(next < pairs->count && pairs->at[next] == key_of(a, b));
            }
        }
    }
}

static void stir_and_compare(uint64_t seed) {
    test_random random = {seed};
    carom_world *world = WORLD(.simd = (int32_t)(seed % 3));
    carom_body bodies[BODIES];
    for (int i = 0; i < BODIES; i++) {
        bodies[i] = add_any_body(world, &random);
    }
    while (lab_until(world, 1)) {
        for (uint32_t left = test_random_below(&random, 16); left > 0; left--) {
            carom_body *chosen = &bodies[test_random_below(&random, BODIES)];
            if (left % 2) {
                CHECK_OK(carom_body_destroy(world, *chosen));
                *chosen = add_any_body(world, &random);
            } else {
                CHECK_OK(carom_body_place(world, *chosen, lab_gauss_vec(&random, 10), 0));
            }
            check_search(&world->sim, &random);
        }
        check_pairs(&world->sim);
    }
    carom_world_destroy(world);
}

static void searches_and_pairs_miss_nothing(void) {
    for_each_seed(3, stir_and_compare);
}

TEST_MAIN(TEST(searches_and_pairs_miss_nothing))
