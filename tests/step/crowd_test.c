/* The work that a crowd of polygons may cost, by the counts of a step. */
#include "geometry/time_of_impact.h"
#include "support/lab.h"

enum { SIDE = 16, BOXES = SIDE * SIDE };

/* A grid of boxes, at rest or each flying away from the middle. */
static carom_world *crowd(carom_vec gravity, double e, double mu, double speed) {
    carom_world *world = WORLD(.gravity = gravity, .room = {0.8 * SIDE, 40}, .e = e, .mu = mu);
    test_random random = {3};
    for (int i = 0; i < BOXES; i++) {
        int row = i / SIDE;
        carom_vec place = {i % SIDE + 0.5, row + 0.5};
        double angle = test_random_between(&random, 0, PI);
        BOX(world, 0.45, 0.35, .at = {0.8 * place.x, 0.8 * place.y}, .angle = angle, .e = e, .mu = mu,
            .velocity = {speed * (2 * place.x / SIDE - 1), speed * (2 * place.y / SIDE - 1)});
    }
    return world;
}

static void a_cluster_that_loses_energy_becomes_a_pile(void) {
    carom_world *world = crowd(EARTH, 1, 0.5, 0);
    double energy = lab_sum(world).energy;
    while (lab_until(world, 2.5)) {
        CHECK_AT_MOST(lab_stats(world).impacts, 1.5 * BOXES);
        CHECK_AT_MOST(lab_sum(world).energy, energy * (1 + 1e-6));
    }
    carom_world_destroy(world);
}

static void a_cluster_that_loses_none_stays_exact(void) {
    carom_world *world = crowd(XY(0, 0), 1, 0, 30);
    double energy = lab_sum(world).energy;
    uint32_t most = 0;
    while (lab_until(world, 0.25)) {
        most = lab_stats(world).impacts > most ? lab_stats(world).impacts : most;
    }
    CHECK(most > BOXES / 2);
    CHECK_PERCENT(lab_sum(world).energy, energy, 1e-6);
    carom_world_destroy(world);
}

/* Each sweeps over dozens of others in a step. */
static void fast_pieces_are_searched_only_when_they_are_near(void) {
    carom_world *world = crowd(EARTH, 0.4, 0.5, 300);
    double impacts = 0;
    double searches = 0;
    while (lab_until(world, 0.04)) {
        impacts += lab_stats(world).impacts;
        searches += lab_stats(world).searches;
    }
    CHECK(impacts > BOXES);
    CHECK_AT_MOST(searches, 8 * impacts);
    carom_world_destroy(world);
}

/* Drag takes them off the closed form for two balls. Their swept boxes overlap, but their paths are parallel.
 */
static void circles_that_stay_apart_are_not_searched(void) {
    carom_world *world = WORLD(.rate = 60);
    for (int i = 0; i < SIDE; i++) {
        BALL(world, 0.1, .at = {0.5 * i, 0}, .velocity = {60, 60}, .drag = 0.1);
    }
    while (lab_until(world, 0.1)) {
        CHECK(lab_stats(world).searches == 0);
    }
    carom_world_destroy(world);
}

enum { RAFT_SIDE = 30, TILES = RAFT_SIDE * RAFT_SIDE };

/* Tiles that touch, and sleep until a ram comes. Only momentum may move their common centre of mass, which
 * leaps ahead if the tiles that are struck drag those beside them along. */
static void ram_a_raft(uint64_t seed) {
    const double size = 0.3;
    const double ram_mass = 0.4 * TILES;
    test_random random = {seed};
    double speed = test_random_between(&random, 12, 18);
    double start = -0.8 - speed * test_random_between(&random, 0.6, 0.7);
    carom_world *world = WORLD(.rate = 60);
    carom_body ram =
        BOX(world, 1.3, 1.3, .at = {start, 4}, .velocity = {speed, 0}, .mass = ram_mass, .mu = 0.4);
    carom_body tiles[TILES];
    double moment = ram_mass * start;
    for (int i = 0; i < TILES; i++) {
        int column = i / RAFT_SIDE;
        carom_vec error = lab_gauss_vec(&random, 1e-6);
        carom_vec at = {size * column + error.x, size * (i % RAFT_SIDE) + error.y};
        tiles[i] = BOX(world, size, size, .at = at, .mass = 1, .mu = 0.4);
        moment += at.x;
    }
    while (lab_until(world, 0.85)) {
        moment += ram_mass * speed / 60;
        double found = ram_mass * lab_state(world, ram).position.x;
        for (int i = 0; i < TILES; i++) {
            found += lab_state(world, tiles[i]).position.x;
        }
        CHECK_AT_MOST(fabs(found - moment) / (ram_mass + TILES), size / 8);
        CHECK_AT_MOST(lab_stats(world).impacts, TILES / 2.0);
        /* At 1 the cores of two tiles meet, where the guard stops them. */
        CHECK_AT_MOST(lab_worst_overlap(world, tiles, TILES, size / 2), 1.2);
    }
    carom_world_destroy(world);
}

static void a_ram_does_not_drag_a_whole_raft_along(void) {
    for_each_seed(4, ram_a_raft);
}

static struct trajectory random_trajectory(test_random *random, double drag) {
    struct trajectory made = {.drag = drag, .start = test_random_between(random, 0, 0.1)};
    vec *parts[] = {&made.initial.center, &made.initial.velocity, &made.acceleration};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        parts[i]->x = lab_gauss(random, 2);
        parts[i]->y = lab_gauss(random, 2);
    }
    return made;
}

static void bounding_circles_never_overlap_outside_their_span(void) {
    test_random random = {5};
    int misses = 0;
    int partings = 0;
    for (int trial = 0; trial < 2000; trial++) {
        struct trajectory a = random_trajectory(&random, trial % 2);
        struct trajectory b = random_trajectory(&random, trial % 3);
        time_span span = bounding_circles_overlap(&a, &b, 1, 0.1, 0.6);
        misses += span.from > 0.6;
        partings += span.until < 0.6;
        for (int i = 0; i <= 50; i++) {
            double time = 0.1 + i * 0.01;
            CHECK((time >= span.from && time <= span.until) ||
                  vec_distance(trajectory_at(&a, time).center, trajectory_at(&b, time).center) > 1);
        }
    }
    CHECK(misses > 1000 && misses < 1900);
    CHECK(partings > 100);
}

TEST_MAIN(TEST(a_cluster_that_loses_energy_becomes_a_pile), TEST(a_cluster_that_loses_none_stays_exact),
          TEST(fast_pieces_are_searched_only_when_they_are_near),
          TEST(circles_that_stay_apart_are_not_searched), TEST(a_ram_does_not_drag_a_whole_raft_along),
          TEST(bounding_circles_never_overlap_outside_their_span))
