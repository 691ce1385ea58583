/* Trees of hinges and welds are solved side by side in SIMD lanes. Each must go as it would alone, and as the
 * general solver would take it. */
#include "support/lab.h"

enum { LINKS = 6, RIGS = 7, PITCH = 12 };

typedef struct tree_plan {
    uint64_t shape_seed; /* rigs with the same one are alike */
    uint64_t seed;
    double x;
    double rating;
} tree_plan;

/* Capsules on limited hinges with brakes, motors and springs, and now and then a weld or an anchor. */
static carom_body add_tree(carom_world *world, tree_plan plan) {
    test_random shape = {plan.shape_seed};
    test_random random = {plan.seed};
    carom_body links[LINKS];
    carom_vec velocity = lab_gauss_vec(&random, 1);
    for (uint32_t i = 0; i < LINKS; i++) {
        carom_vec at = {plan.x + 0.5 * i, 1 + 0.3 * (i % 2)};
        carom_shape_def bone = carom_box(0.3, 0.1);
        bone.group = -1;
        double mass = test_random_between(&random, 0.3, 3);
        links[i] = BODY(world, bone, .at = at, .velocity = velocity, .mass = mass, .mu = 0.5);
        bool anchored = i == 0 && test_random_below(&shape, 3) == 0;
        if (i == 0 && !anchored) {
            continue;
        }
        carom_body parent = anchored ? NO_BODY : links[i - 1 - test_random_below(&shape, i < 2 ? 1 : 2)];
        bool is_weld = test_random_below(&random, 6) == 0;
        carom_joint_def def = lab_joint_def(is_weld ? CAROM_WELD : CAROM_HINGE, parent, links[i]);
        def.break_force = plan.rating;
        def.spring_frequency = ONE_OF(&random, 0, 0, 0, 3);
        if (!is_weld) {
            def.limited = 1;
            def.lower = -test_random_between(&random, 0.1, 1);
            def.upper = test_random_between(&random, 0.1, 1);
            def.motor_force = ONE_OF(&random, 0, 0.05, 1);
            def.motor_speed = def.motor_force * ONE_OF(&random, 0, 2);
        }
        lab_pin(world, def, XY(at.x - 0.25, 1.15));
    }
    return links[LINKS - 1];
}

static carom_world *world_with_floor(int32_t simd) {
    carom_world *world = WORLD(.gravity = EARTH, .simd = simd, .sleepless = true);
    FLOOR(world, .mu = 0.5);
    return world;
}

/* A crate lands on every other rig, which then shares its bodies with an iterated contact. */
static carom_world *row_of_trees(uint64_t seed, int32_t simd) {
    carom_world *world = world_with_floor(simd);
    for (uint64_t i = 0; i < RIGS; i++) {
        double x = PITCH * (double)i;
        add_tree(world, (tree_plan){seed + i / 5, 10 * seed + i, x, CAROM_UNLIMITED});
        if (i % 2 == 1) {
            BOX(world, 0.8, 0.3, .at = {x + 1, 2}, .mass = 1, .mu = 0.5);
        }
    }
    return world;
}

/* With no SIMD, each has a block to itself. */
static void compare_with_each_alone(uint64_t seed) {
    carom_world *alone = row_of_trees(seed, CAROM_SIMD_NONE);
    carom_world *together = row_of_trees(seed, seed % 2 ? CAROM_SIMD_BEST : CAROM_SIMD_128);
    while (lab_until(alone, 2)) {
        lab_step(together);
        CHECK_EQUAL(lab_hash(together), lab_hash(alone));
    }
    carom_world_destroy(alone);
    carom_world_destroy(together);
}

static void no_lane_affects_another(void) {
    for_each_seed(10, compare_with_each_alone);
}

/* A joint that can break needs the matrix. At this rate both take one sub-step a step. */
static void compare_with_the_matrix(uint64_t seed) {
    carom_world *worlds[2];
    carom_body tips[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = WORLD(.gravity = EARTH, .rate = 360);
        FLOOR(worlds[i], .mu = 0.5);
        tips[i] = add_tree(worlds[i], (tree_plan){seed, seed, 0, i == 0 ? CAROM_UNLIMITED : 1e12});
    }
    while (lab_until(worlds[0], 0.6)) {
        lab_step(worlds[1]);
        carom_vec expected = lab_state(worlds[1], tips[1]).position;
        CHECK_VEC(lab_state(worlds[0], tips[0]).position, expected.x, expected.y, 0.001);
    }
    carom_world_destroy(worlds[0]);
    carom_world_destroy(worlds[1]);
}

static void an_articulation_goes_as_its_matrix_would_take_it(void) {
    for_each_seed(30, compare_with_the_matrix);
}

/* What is too wide for a matrix is remembered as such, but only until it is cut. */
static void a_net_that_is_cut_down_to_a_chain_stops_stretching(void) {
    enum { SIDE = 16 };
    carom_world *world = WORLD(.gravity = EARTH, .sleepless = true);
    carom_body knots[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            carom_body knot = knots[row][column] = BALL(world, 0.1, .at = {column, -row}, .mass = 1);
            lab_pin(world, lab_joint_def(CAROM_HINGE, row > 0 ? knots[row - 1][column] : NO_BODY, knot),
                    XY(column, 0.5 - row));
            if (column > 0) {
                lab_pin(world, lab_joint_def(CAROM_HINGE, knots[row][column - 1], knot),
                        XY(column - 0.5, -row));
            }
        }
    }
    lab_run(world, 0.1);
    for (int i = 0; i < SIDE * (SIDE - 1); i++) {
        CHECK_OK(carom_body_destroy(world, knots[i % SIDE][1 + i / SIDE]));
    }
    EDIT(body, world, knots[SIDE - 1][0], def.mass = 1000);
    lab_run(world, 2);
    CHECK_NEAR(lab_state(world, knots[SIDE - 1][0]).position.y, 1 - SIDE, 0.001);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(no_lane_affects_another), TEST(an_articulation_goes_as_its_matrix_would_take_it),
          TEST(a_net_that_is_cut_down_to_a_chain_stops_stretching))
