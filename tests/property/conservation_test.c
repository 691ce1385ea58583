/* Random crowds of every shape: nothing escapes, energy never grows, and momentum is kept. */
#include "support/random_scene.h"

enum { MOST_BODIES = 64 };

/* From 2 bodies to 64, at any speed. */
static random_crowd roll_crowd(test_random *random) {
    random_crowd crowd = {0};
    crowd.columns = (int)ONE_OF(random, 2, 3, 5, 8);
    crowd.rows = (int)ONE_OF(random, 1, 3, 5, 8);
    crowd.speed = ONE_OF(random, 0, 1, 10, 100, 1000);
    crowd.e = ONE_OF(random, 0, 0.5, 0.9, 1);
    crowd.mu = ONE_OF(random, 0, 0.5, 1.5);
    crowd.heaviest = ONE_OF(random, 1, 10, 1000);
    crowd.share_static = ONE_OF(random, 0, 0, 0.2);
    return crowd;
}

static void describe(uint64_t seed, random_crowd crowd, double rate) {
    test_context("seed %d: %d by %d at %g m/s, e %g, mu %g, masses to %g, %g Hz", (int)seed, crowd.columns,
                 crowd.rows, crowd.speed, crowd.e, crowd.mu, crowd.heaviest, rate);
}

/* The world's bounds, or a chain with no thickness. */
static carom_world *make_cage(test_random *random, random_crowd crowd, double rate) {
    const carom_vec corners[] = {{0, 0}, {crowd.columns, 0}, {crowd.columns, crowd.rows}, {0, crowd.rows}};
    bool thin = test_random_below(random, 2);
    double gravity = ONE_OF(random, 0, G, G);
    carom_world *world =
        WORLD(.gravity = {0, -gravity}, .rate = rate, .room = corners[thin ? 0 : 2], .mu = crowd.mu);
    if (thin) {
        carom_shape_def chain = carom_outline(CAROM_CHAIN, corners, 4);
        chain.closed = 1;
        BODY(world, chain, .type = CAROM_STATIC, .mu = crowd.mu);
    }
    return world;
}

static void check_inside(carom_world *world, random_crowd crowd) {
    carom_body_state states[MOST_BODIES + 1];
    uint32_t count = 0;
    CHECK_OK(carom_world_read_bodies(world, states, sizeof *states, LENGTH_OF(states), &count));
    for (const carom_body_state *body = states; body < states + count; body++) {
        CHECK_NEAR(body->center.x, crowd.columns / 2.0, crowd.columns / 2.0 + 0.005);
        CHECK_NEAR(body->center.y, crowd.rows / 2.0, crowd.rows / 2.0 + 0.005);
    }
}

static void shake_cage(uint64_t seed) {
    test_random random = {seed};
    random_crowd crowd = roll_crowd(&random);
    double rate = ONE_OF(&random, 30, 60, 60, 240);
    describe(seed, crowd, rate);
    carom_world *world = make_cage(&random, crowd, rate);
    random_crowd_add(world, &random, crowd);
    double energy = lab_sum(world).energy;
    while (lab_until(world, crowd.speed < 100 ? 2 : 0.25)) {
        check_inside(world, crowd);
        CHECK_AT_MOST(lab_sum(world).energy, energy * 1.005);
    }
    carom_world_destroy(world);
}

static void a_caged_crowd_stays_in_and_gains_no_energy(void) {
    for_each_seed(30, shake_cage);
}

/* The solver works in floats, so the scale for errors is the momentum that the bodies have among them. */
static void collide_in_space(uint64_t seed) {
    test_random random = {seed};
    random_crowd crowd = roll_crowd(&random);
    crowd.share_static = 0;
    crowd.speed = fmax(crowd.speed, 3);
    double rate = ONE_OF(&random, 30, 60, 240);
    describe(seed, crowd, rate);
    carom_world *world = WORLD(.rate = rate, .sleepless = true);
    random_crowd_add(world, &random, crowd);
    lab_totals start = lab_sum(world);
    double scale = sqrt(2 * start.energy * start.mass);
    bool exact = true; /* a body that is held back lags behind its velocity, which shifts its moment */
    while (lab_until(world, 1)) {
        exact &= lab_stats(world).held_back == 0;
        lab_totals now = lab_sum(world);
        CHECK_VEC(now.momentum, start.momentum.x, start.momentum.y, 1e-5 * scale);
        if (exact) {
            CHECK_NEAR(now.angular_momentum, start.angular_momentum, 1e-3 * scale * crowd.columns);
        }
        CHECK_AT_MOST(now.energy, start.energy * 1.005);
    }
    carom_world_destroy(world);
}

static void a_free_crowd_keeps_its_momentum(void) {
    for_each_seed(40, collide_in_space);
}

/* Lines are 1 cm thick, so two that overlap by more than that cross. */
static void check_no_deep_contact(carom_world *world) {
    carom_contact contacts[512];
    uint32_t count = 0;
    CHECK_OK(carom_world_read_contacts(world, contacts, sizeof *contacts, LENGTH_OF(contacts), &count));
    for (uint32_t i = 0; i < count && i < LENGTH_OF(contacts); i++) {
        CHECK_AT_LEAST(contacts[i].gap, -0.01);
    }
}

static void let_settle(uint64_t seed) {
    test_random random = {seed};
    random_crowd crowd = {.columns = 4, .rows = 4, .speed = 2, .mu = 0.6, .heaviest = 5};
    crowd.e = ONE_OF(&random, 0, 0.3, 0.6);
    crowd.rolling = 0.1;
    carom_world *world = WORLD(.gravity = EARTH, .room = {4, 8}, .mu = 0.6);
    random_crowd_add(world, &random, crowd);
    while (lab_stats(world).awake_bodies > 0 && lab_until(world, 60)) {
        check_inside(world, (random_crowd){.columns = 4, .rows = 8});
    }
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    check_no_deep_contact(world);
    carom_world_destroy(world);
}

static void a_heap_comes_to_rest_without_sinking(void) {
    for_each_seed(8, let_settle);
}

/* Only rolling resistance holds the ball. */
static void balance_a_weight(uint64_t seed) {
    test_random random = {seed};
    double size = ONE_OF(&random, 0.5, 2);
    double mass = test_random_between(&random, 10, 60);
    double speed = test_random_between(&random, 0, 0.1);
    carom_world *world = WORLD(.gravity = EARTH);
    FLOOR(world, .mu = 0.6);
    BOX(world, 0.5 * size, 0.9 * size, .at = {0, 0.45 * size}, .mass = 1, .mu = 0.6);
    BALL(world, 0.3 * size, .at = {0, 1.2 * size}, .velocity = {speed, 0}, .mass = mass, .mu = 0.6,
         .rolling = 0.1);
    lab_run(world, 4);
    CHECK_EQUAL(lab_stats(world).awake_bodies, 0);
    carom_world_destroy(world);
}

static void a_heavy_ball_on_a_light_post_sleeps(void) {
    for_each_seed(30, balance_a_weight);
}

/* A weighted toy loses next to nothing as it rocks. Returns whether it is awake after a while. */
static bool keeps_rocking(double tilt) {
    carom_world *world = WORLD(.gravity = EARTH);
    FLOOR(world, .mu = 1);
    carom_body toy = BALL(world, 0.2, .at = {0, 0.2}, .angle = tilt, .mu = 1);
    EDIT(body, world, toy, def.center_of_mass = XY(0, -0.1));
    lab_run(world, 10);
    bool awake = lab_stats(world).awake_bodies > 0;
    carom_world_destroy(world);
    return awake;
}

static void jitter_is_rest_but_rocking_is_not(void) {
    CHECK(!keeps_rocking(0.007));
    CHECK(keeps_rocking(0.05));
}

/* They land at up to 13 m/s, which drives some through others. */
static void drop_cups(uint64_t seed) {
    static const carom_vec cup[] = {{-0.3, 0.25}, {-0.2, -0.2}, {0.2, -0.2}, {0.3, 0.25}};
    test_random random = {seed};
    carom_world *world = WORLD(.gravity = EARTH, .room = {4.5, 10}, .mu = 0.5);
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 5; column++) {
            BODY(world, column % 2 ? carom_box(0.5, 0.4) : carom_outline(CAROM_CHAIN, cup, 4),
                 .at = {0.45 + 0.9 * column, 0.6 + 0.9 * row}, .angle = test_random_between(&random, -PI, PI),
                 .mass = 0.15, .mu = 0.5);
        }
    }
    lab_run(world, 5);
    check_no_deep_contact(world);
    carom_world_destroy(world);
}

static void cups_in_a_heap_do_not_stay_hooked(void) {
    for_each_seed(8, drop_cups);
}

TEST_MAIN(TEST(a_caged_crowd_stays_in_and_gains_no_energy), TEST(a_free_crowd_keeps_its_momentum),
          TEST(a_heap_comes_to_rest_without_sinking), TEST(a_heavy_ball_on_a_light_post_sleeps),
          TEST(jitter_is_rest_but_rocking_is_not), TEST(cups_in_a_heap_do_not_stay_hooked))
