/* Laws that any level must obey, on random scenes of the kinds that games have. */
#include "support/levels.h"

static level plan;

static carom_body_state play(level_variant variant) {
    built_level built = level_build(&plan, variant);
    lab_run(built.world, plan.seconds);
    carom_body_state end = level_state(&built, 0);
    carom_world_destroy(built.world);
    return end;
}

/* To 1% of the way that the rider has gone, and of its size. */
static void check_same_end(level_variant one, level_variant other) {
    carom_body_state expected = play(one);
    carom_body_state end = play(other);
    CHECK_NEAR(end.position.x, expected.position.x, 0.01 * (fabs(expected.position.x) + plan.size));
    CHECK_NEAR(end.position.y, expected.position.y, 0.01 * plan.size + 0.002);
}

static ground_kind any_cut_ground(test_random *random) {
    return 1 + test_random_below(random, GROUND_TILE_MAP - 1);
}

static ground_kind any_map(uint64_t seed) {
    return seed % 3 ? GROUND_TILE_MAP : GROUND_KINEMATIC_MAP;
}

static void cut_the_ground(uint64_t seed) {
    test_random random = {seed};
    level_of_rider(&plan, &random, 0);
    level_variant cut = {any_cut_ground(&random), .reversed = test_random_below(&random, 2)};
    check_same_end((level_variant){.ground = GROUND_SLAB}, cut);
    cut.ground = any_map(seed);
    check_same_end((level_variant){.ground = GROUND_SLAB}, cut);
}

static void start_sunk(uint64_t seed) {
    test_random random = {seed};
    level_of_rider(&plan, &random, test_random_between(&random, 0.01, 0.2));
    level_variant cut = {any_cut_ground(&random), .reversed = test_random_below(&random, 2)};
    check_same_end((level_variant){.ground = GROUND_SLAB}, cut);
    cut.ground = any_map(seed);
    check_same_end((level_variant){.ground = GROUND_SLAB}, cut);
}

static void restate(uint64_t seed) {
    test_random random = {seed};
    level_of_rider(&plan, &random, 0);
    level_variant plain = {.ground = test_random_below(&random, GROUND_KINDS)};
    level_variant other = plain;
    other.mirrored = seed % 4 == 0;
    other.pixels = seed % 4 == 1;
    other.reversed = seed % 4 == 2;
    other.origin = seed % 4 == 3 ? lab_gauss_vec(&random, 1e6) : XY(0, 0);
    check_same_end(plain, other);
}

/* Soft contacts give under load, so it may settle, but by no more than a piece in ten. */
static void stand(uint64_t seed) {
    test_random random = {seed};
    level_of_structure(&plan, &random, seed % STRUCTURE_KINDS);
    level_variant variant = {test_random_below(&random, 2) ? GROUND_SLAB : any_cut_ground(&random),
                             .reversed = test_random_below(&random, 2),
                             .pixels = test_random_below(&random, 2)};
    built_level built = level_build(&plan, variant);
    lab_log impacts = {0};
    for (int step = 0; step < plan.seconds * 60 && (step < 60 || !level_is_still(&plan, &built)); step++) {
        lab_step(built.world);
        lab_note(built.world, CAROM_EVENT_IMPACT, &impacts);
    }
    double moved = 0;
    for (int i = 0; i < plan.count; i++) {
        carom_vec at = plan.bodies[i].thing.at;
        moved = fmax(moved, lab_distance(level_state(&built, i).position, at) / (at.y + 2 * plan.size));
    }
    CHECK_AT_MOST(moved, 0.1);
    CHECK(level_is_still(&plan, &built));
    CHECK_EQUAL(impacts.count, 0);
    carom_world_destroy(built.world);
}

/* A slab as wide as a wall, and up to ten times as heavy, falls on it from up to two bricks' height. */
static void drop_a_weight(uint64_t seed) {
    test_random random = {seed};
    do {
        level_of_structure(&plan, &random, BRICK_WALL);
    } while (plan.size < 0.2 || plan.size > 2);
    const level_body *last = &plan.bodies[plan.count - 1];
    double width = last->thing.at.x + last->shape.extent.x / 2;
    double height = last->thing.at.y + plan.size / 2;
    double drop = plan.size * test_random_between(&random, 0.2, 2);
    double mass = width * height * test_random_between(&random, 0.3, 10);
    double span = width * test_random_between(&random, 0.3, 1);
    level_add_box(&plan, span, plan.size, width / 2, height + plan.size / 2 + drop)->thing.mass = mass;
    built_level built = level_build(&plan, (level_variant){.ground = GROUND_SLAB});
    double rebound = 0;
    while (lab_until(built.world, 2)) {
        rebound = fmax(rebound, level_state(&built, plan.count - 1).velocity.y);
    }
    CHECK_AT_MOST(rebound, 0.1 * sqrt(-2 * plan.gravity.y * drop));
    carom_world_destroy(built.world);
}

static void cutting_the_ground_into_pieces_changes_nothing(void) {
    for_each_seed(60, cut_the_ground);
}

static void a_sunk_body_never_catches_on_an_inner_edge(void) {
    for_each_seed(60, start_sunk);
}

static void mirroring_the_unit_the_order_and_the_origin_change_nothing(void) {
    for_each_seed(40, restate);
}

static void a_stable_structure_stands_and_sleeps(void) {
    for_each_seed(30, stand);
}

static void a_heavy_body_does_not_rebound_from_a_wall(void) {
    for_each_seed(8, drop_a_weight);
}

TEST_MAIN(TEST(cutting_the_ground_into_pieces_changes_nothing),
          TEST(a_sunk_body_never_catches_on_an_inner_edge),
          TEST(mirroring_the_unit_the_order_and_the_origin_change_nothing),
          TEST(a_stable_structure_stands_and_sleeps), TEST(a_heavy_body_does_not_rebound_from_a_wall))
