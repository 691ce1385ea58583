/* A tiles shape has parts only for the cells that something is near. None of that may show. */
#include "scene/loading.h"
#include "support/twins.h"

enum { SIDE = 24, BODIES = 14 };
enum { EMPTY, WHOLE, LEDGE, COIN, NUMBERS };

/* Sizes and places are exact in binary, so a cell and a shape of its own have the same bits. */
static carom_shape_def shape_of_number(uint32_t number) {
    carom_shape_def def = number == COIN ? carom_circle(0.25) : carom_box(1, number == LEDGE ? 0.25 : 1);
    def.sensor = number == COIN;
    def.one_way.y = number == LEDGE;
    def.restitution = number == WHOLE ? 0.5 : 0;
    return def;
}

static void lay_cells(carom_world *world, carom_body level, const uint32_t *cells, bool as_tiles) {
    carom_shape tiles = {0};
    if (as_tiles) {
        carom_shape_def def = carom_tiles(1, 1, SIDE, SIDE, cells);
        def.restitution = shape_of_number(WHOLE).restitution;
        CHECK_OK(carom_shape_create(world, level, &def, &tiles));
    }
    for (uint32_t i = 0; i < (as_tiles ? NUMBERS : SIDE * SIDE); i++) {
        uint32_t number = as_tiles ? i : cells[i];
        uint32_t row = i / SIDE;
        carom_shape_def def = shape_of_number(number);
        def.offset = as_tiles ? XY(0, 0) : XY(i % SIDE + 0.5, row + 0.5);
        def.legend_of = tiles;
        def.tile = as_tiles ? number : 0;
        if (number > (as_tiles ? WHOLE : EMPTY)) {
            CHECK_OK(carom_shape_create(world, level, &def, NULL));
        }
    }
}

/* A cave that may be turned, or move, or wrap round, with quick bodies in it. Half are made before it. */
static carom_world *make_cave(uint64_t seed, bool as_tiles, carom_body *bodies, carom_body *level) {
    test_random random = {seed};
    carom_world *world = WORLD(.gravity = EARTH);
    bool wraps = seed % 4 == 0;
    if (wraps) {
        EDIT_WORLD(world, def.bounded = def.wrap.x = def.wrap.y = true, def.bounds_max = XY(SIDE, SIDE));
    }
    uint32_t cells[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        bool border = (i + 1) % SIDE < 2 || i < SIDE || i >= SIDE * (SIDE - 1);
        cells[i] = border && !wraps
                       ? WHOLE
                       : (uint32_t)ONE_OF(&random, 0, 0, 0, 0, 0, 0, 0, 0, 0, WHOLE, WHOLE, LEDGE, COIN);
    }
    carom_body_def def = carom_body_def_default();
    def.type = seed % 3 == 0 ? CAROM_KINEMATIC : CAROM_STATIC;
    def.angle = seed % 2 || seed % 8 == 4 ? 0 : 0.2;
    def.velocity = seed % 3 == 0 ? XY(1, 2) : XY(0, 0);
    def.spin = seed % 6 == 0 ? -0.3 : 0;
    for (int i = 0; i < BODIES; i++) {
        if (i == BODIES / 2) {
            CHECK_OK(carom_body_create(world, &def, level));
            lay_cells(world, *level, cells, as_tiles);
        }
        carom_vec at = {test_random_between(&random, 2, 18), test_random_between(&random, 6, 22)};
        carom_vec velocity = lab_gauss_vec(&random, ONE_OF(&random, 1, 10, 300));
        bodies[i] = BODY(world, i % 2 ? carom_circle(0.3) : carom_box(0.7, 0.5), .at = at,
                         .velocity = velocity, .e = i % 4 == 1 ? 0.95 : 0, .mu = 0.4);
    }
    return world;
}

static carom_hit cast_in(carom_world *world, const carom_query_def *query, const carom_shape_def *shape) {
    carom_hit hit = {0};
    CHECK_OK(carom_world_cast(world, query, shape, &hit, sizeof hit));
    return hit;
}

static void check_same_casts(carom_world *world, carom_world *model, test_random *random) {
    carom_shape_def probe = carom_box(test_random_between(random, 0.1, 3), 0.3);
    const carom_shape_def *shape = test_random_below(random, 2) ? &probe : NULL;
    carom_query_def query = carom_query_def_default();
    query.sensors = test_random_below(random, 2) != 0;
    query.from = XY(test_random_between(random, -4, 28), test_random_between(random, -4, 28));
    query.to = XY(test_random_between(random, -4, 28), test_random_below(random, 4) ? 12 : query.from.y);
    CHECK_NEAR(cast_in(world, &query, shape).fraction, cast_in(model, &query, shape).fraction, 1e-6);
    uint32_t found[2];
    CHECK_OK(carom_world_overlap(world, &query, shape, NULL, 0, &found[0]));
    CHECK_OK(carom_world_overlap(model, &query, shape, NULL, 0, &found[1]));
    CHECK_EQUAL(found[0] > 0, found[1] > 0);
}

static void compare_with_shapes(uint64_t seed) {
    test_random random = {seed};
    carom_body bodies[BODIES];
    carom_body level;
    carom_world *world = make_cave(seed, true, bodies, &level);
    carom_world *model = make_cave(seed, false, bodies, &level);
    for (int step = 0; step < 90 && !test_has_failed(); step++) {
        test_context("seed %d, step %d", (int)seed, step);
        lab_step(world);
        CHECK_OK(carom_world_step(model));
        CHECK_EQUAL(lab_hash(world), lab_hash(model));
        check_same_casts(world, model, &random);
    }
    carom_world_destroy(world);
    carom_world_destroy(model);
}

static void tiles_act_as_a_shape_for_each_cell_does_to_the_bit(void) {
    for_each_seed(12, compare_with_shapes);
}

static void dig(carom_world *world, carom_body level, uint64_t seed) {
    test_random random = {seed};
    for (int i = 0; i < 8; i++) {
        uint32_t cell = test_random_below(&random, (SIDE - 2) * (SIDE - 2));
        CHECK_OK(carom_tiles_set_cell(world, lab_shape(world, level), (int32_t)(1 + cell % (SIDE - 2)),
                                      (int32_t)(1 + cell / (SIDE - 2)),
                                      test_random_below(&random, 6) % NUMBERS));
    }
}

/* One of two worlds is asked for predictions, rolled back, and saved and loaded, so it has other cell parts.
 */
static void take_detours(uint64_t seed) {
    test_random random = {seed};
    carom_body bodies[BODIES];
    carom_body level;
    carom_world *world = make_cave(seed, true, bodies, &level);
    carom_world *model = make_cave(seed, true, bodies, &level);
    for (uint64_t step = 0; step < 90 && !test_has_failed(); step++) {
        test_context("seed %d, step %d", (int)seed, (int)step);
        dig(world, level, step);
        dig(model, level, step);
        uint32_t detour = test_random_below(&random, 12);
        if (detour == 0) {
            carom_world *loaded = world_from(saved(world));
            carom_world_destroy(world);
            world = loaded;
        } else if (detour == 1) {
            carom_checkpoint *checkpoint = NULL;
            CHECK_OK(carom_checkpoint_take(world, &checkpoint));
            dig(world, level, step + 1000);
            take_steps(world, 3);
            CHECK_OK(carom_checkpoint_restore(world, checkpoint));
        } else if (detour < 4) {
            carom_launch_def launch = carom_launch_def_default();
            launch.body = bodies[test_random_below(&random, BODIES)];
            launch.velocity = lab_gauss_vec(&random, 50);
            launch.duration = 0.3;
            CHECK_OK(carom_world_predict(world, &launch, NULL, sizeof(carom_waypoint), 0, NULL));
        }
        lab_step(world);
        lab_step(model);
        CHECK_EQUAL(lab_hash(world), lab_hash(model));
        check_same_events(world, model);
    }
    carom_world_destroy(world);
    carom_world_destroy(model);
}

static void which_cells_have_parts_changes_nothing(void) {
    for_each_seed(12, take_detours);
}

static void predict_in_a_cave(uint64_t seed) {
    carom_body bodies[BODIES];
    carom_body level;
    carom_world *world = make_cave(seed, true, bodies, &level);
    lab_run(world, 0.2);
    for (int i = 1; i < BODIES; i++) {
        CHECK_OK(carom_body_destroy(world, bodies[i]));
    }
    carom_launch_def launch = carom_launch_def_default();
    launch.body = bodies[0];
    launch.velocity = XY(90, 40);
    static carom_waypoint path[1024];
    uint32_t count = 0;
    CHECK_OK(carom_world_predict(world, &launch, path, sizeof *path, LENGTH_OF(path), &count));
    REQUIRE(count > 0 && count <= LENGTH_OF(path));
    CHECK_OK(carom_body_set_velocity(world, bodies[0], launch.velocity, 0));
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, bodies[0]).position, path[count - 1].position.x, path[count - 1].position.y,
              0);
    carom_world_destroy(world);
}

static void a_prediction_among_tiles_is_what_then_happens(void) {
    for_each_seed(12, predict_in_a_cave);
}

TEST_MAIN(TEST(tiles_act_as_a_shape_for_each_cell_does_to_the_bit),
          TEST(which_cells_have_parts_changes_nothing), TEST(a_prediction_among_tiles_is_what_then_happens))
