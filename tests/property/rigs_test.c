/* Random trees and loops of every rigid joint, thrown about a box. */
#include "support/lab.h"

enum { MAX_LINKS = 12, MAX_JOINTS = MAX_LINKS + 3 };

typedef struct random_rig {
    carom_world *world;
    carom_body links[MAX_LINKS];
    carom_joint joints[MAX_JOINTS];
    carom_joint_def defs[MAX_JOINTS];
    int link_count, joint_count;
    bool has_springs;
    bool only_pivots; /* a tree of hinges and welds, as most rigs are */
} random_rig;

#define BETWEEN(low, high) test_random_between(random, low, high)

static bool has_pivot(int32_t type) {
    return type == CAROM_HINGE || type == CAROM_SLIDER || type == CAROM_WELD || type == CAROM_WHEEL;
}

/* Every joint starts closed, within its limits and at its spring's target, so that the rig has no energy
 * hidden in them. Motors and winches are brakes. */
static void join(random_rig *made, test_random *random, int a, int b, double rating) {
    int32_t type = (int32_t)ONE_OF(random, CAROM_ROD, CAROM_ROPE, CAROM_HINGE, CAROM_HINGE, CAROM_SLIDER,
                                   CAROM_WELD, CAROM_WHEEL, CAROM_GEAR, CAROM_PULLEY);
    type = made->only_pivots && type != CAROM_WELD ? CAROM_HINGE : type;
    bool swapped = made->only_pivots && test_random_below(random, 2);
    carom_joint_def def = lab_joint_def(type, made->links[swapped ? b : a], made->links[swapped ? a : b]);
    carom_vec from = lab_state(made->world, def.a).position;
    carom_vec to = lab_state(made->world, def.b).position;
    def.break_force = rating;
    if (has_pivot(type)) {
        bool slides = type == CAROM_SLIDER || type == CAROM_WHEEL;
        CHECK_OK(carom_joint_def_pin(made->world, &def, XY((from.x + to.x) / 2, (from.y + to.y) / 2)));
        def.axis = slides ? XY(BETWEEN(-1, 1), 1) : def.axis;
        def.limited = slides || (type == CAROM_HINGE && test_random_below(random, 2));
        def.lower = def.limited ? -BETWEEN(0, 0.5) : 0;
        def.upper = def.limited ? BETWEEN(0, 0.5) : 0;
        def.spring_frequency = ONE_OF(random, 0, 0, 0, 0, 2, 10, 300);
        def.spring_damping_ratio = BETWEEN(0.2, 1.5);
        made->has_springs |= def.spring_frequency > 0;
    }
    if (type == CAROM_GEAR) {
        def.ratio = ONE_OF(random, -1, 1) * pow(4, BETWEEN(-1, 1));
    } else if (type == CAROM_PULLEY) { /* above the ceiling, where no link can reach */
        def.ratio = pow(2, BETWEEN(-1, 1));
        def.ground_a = XY(from.x, 12);
        def.ground_b = XY(to.x, 12);
    } else if (type != CAROM_WELD && test_random_below(random, 4) == 0) {
        def.motor_force = lab_state(made->world, def.b).mass * pow(1000, BETWEEN(0, 1));
    }
    made->joints[made->joint_count] = lab_joint(made->world, def);
    CHECK_OK(carom_joint_get(made->world, made->joints[made->joint_count], &def));
    made->defs[made->joint_count++] = def;
}

/* Links stand on a grid, clear of one another, and all start with one velocity. */
static random_rig make_rig(test_random *random, double rating) {
    bool only_pivots = random->state % 3 == 0;
    random_rig made = {WORLD(.gravity = EARTH, .room = {10, 10}, .mu = 0.6),
                       .link_count = 2 + (int)test_random_below(random, MAX_LINKS - 1),
                       .only_pivots = only_pivots};
    carom_vec velocity = lab_gauss_vec(random, 6);
    double heaviest = ONE_OF(random, 1, 10, 100, 10000);
    double e = ONE_OF(random, 0, 0, 0.5);
    for (int i = 0; i < made.link_count; i++) {
        int row = i / 4;
        carom_shape_def shape = carom_box(BETWEEN(0.15, 0.5), 0.2);
        shape = test_random_below(random, 3) ? shape : carom_circle(BETWEEN(0.1, 0.3));
        double mass = pow(heaviest, BETWEEN(0, 1));
        made.links[i] = BODY(made.world, shape, .at = {4 + 0.7 * (i % 4), 4 + 0.7 * row},
                             .velocity = velocity, .angle = BETWEEN(0, PI), .mass = mass, .mu = 0.6, .e = e,
                             .rolling = 0.1, .drag = 0.3, .angular_drag = 0.3);
        if (i > 0) {
            join(&made, random, i % 4 == 0 || (row > 0 && test_random_below(random, 2)) ? i - 4 : i - 1, i,
                 rating);
        }
    }
    for (uint32_t loops = test_random_below(random, 4); loops > 0 && made.link_count > 3 && !only_pivots;
         loops--) {
        int b = 2 + (int)test_random_below(random, (uint32_t)made.link_count - 2);
        join(&made, random, (int)test_random_below(random, (uint32_t)b - 1), b, rating);
    }
    return made;
}

static void check_joint(carom_world *world, carom_joint joint, const carom_joint_def *def) {
    carom_joint_state state;
    CHECK_OK(carom_joint_read(world, joint, &state, sizeof state));
    carom_joint_def now = carom_joint_def_default(); /* a winch may have slipped */
    CHECK_OK(carom_joint_get(world, joint, &now));
    if (def->type == CAROM_ROD || def->type == CAROM_ROPE || def->type == CAROM_PULLEY) {
        CHECK_AT_MOST(state.position, now.length + 0.02);
        CHECK_AT_LEAST(state.position, def->type == CAROM_ROD ? now.length - 0.02 : 0);
    } else if (def->type == CAROM_SLIDER || def->type == CAROM_WHEEL) {
        CHECK_NEAR(lab_distance(state.point_a, state.point_b), fabs(state.position), 0.02);
    } else if (def->type != CAROM_GEAR) {
        CHECK_AT_MOST(lab_distance(state.point_a, state.point_b), 0.02);
    }
    if (def->limited || def->type == CAROM_GEAR || (def->type == CAROM_WELD && def->spring_frequency == 0)) {
        CHECK_AT_LEAST(state.position, def->lower - 0.05);
        CHECK_AT_MOST(state.position, def->upper + 0.05);
    }
}

static void hold(uint64_t seed) {
    random_rig made = make_rig(&(test_random){seed}, CAROM_UNLIMITED);
    while (lab_until(made.world, 4)) {
        for (int i = 0; i < made.joint_count; i++) {
            check_joint(made.world, made.joints[i], &made.defs[i]);
        }
    }
    carom_world_destroy(made.world);
}

static void settle(uint64_t seed) {
    random_rig made = make_rig(&(test_random){seed}, CAROM_UNLIMITED);
    double first = lab_sum(made.world).energy;
    double least = first;
    /* Weights that nearly balance over a pulley take minutes to reach the floor. */
    while (lab_stats(made.world).awake_bodies > 0 && lab_until(made.world, 300)) {
        double energy = lab_sum(made.world).energy;
        CHECK_AT_MOST(energy, least + 0.02 * first);
        least = made.has_springs ? first : fmin(least, energy); /* a spring gives back what it took */
    }
    CHECK_EQUAL(lab_stats(made.world).awake_bodies, 0);
    carom_world_destroy(made.world);
}

/* Balls that are too bouncy to rest on the rig soon, so their impacts are exact, and pass through it. */
static void pelt(uint64_t seed) {
    test_random *random = &(test_random){seed};
    random_rig made = make_rig(random, ONE_OF(random, CAROM_UNLIMITED, 1e4));
    double mass = lab_sum(made.world).mass / made.link_count;
    for (int i = 0; i < 8; i++) {
        BALL(made.world, 0.15, .at = {1.5 + i, 8}, .velocity = lab_gauss_vec(random, 15),
             .mass = mass * pow(10, BETWEEN(-2, 0)), .e = ONE_OF(random, 0.7, 1),
             .mu = ONE_OF(random, 0, 0.6));
    }
    double first = lab_sum(made.world).energy;
    while (lab_until(made.world, 3)) {
        CHECK_AT_MOST(lab_sum(made.world).energy, 1.02 * first);
    }
    carom_world_destroy(made.world);
}

/* Two alike rigs go the same way until a joint of the one with ratings breaks. That must be in the first step
 * in which a joint of the other is loaded past the rating. The other has a rating out of reach, since with
 * none it might take a fast path, and go another way. */
static void overload(uint64_t seed) {
    random_rig whole = make_rig(&(test_random){seed}, 1e12);
    double rating = lab_sum(whole.world).mass * G * (double)(1 + seed % 20);
    random_rig rated = make_rig(&(test_random){seed}, rating);
    lab_log breaks = {0};
    while (breaks.count == 0 && lab_until(whole.world, 3)) {
        lab_step(rated.world);
        lab_note(rated.world, CAROM_EVENT_BREAK, &breaks);
        for (int i = 0; i < whole.joint_count && breaks.count == 0; i++) {
            carom_joint_state state;
            CHECK_OK(carom_joint_read(whole.world, whole.joints[i], &state, sizeof state));
            CHECK_AT_MOST(hypot(state.force.x, state.force.y), rating);
        }
    }
    carom_world_destroy(whole.world);
    carom_world_destroy(rated.world);
}

static void joints_stay_closed_and_within_their_limits(void) {
    for_each_seed(40, hold);
}

static void a_passive_rig_gains_no_energy_and_sleeps(void) {
    for_each_seed(20, settle);
}

static void a_rig_that_is_pelted_gains_no_energy(void) {
    for_each_seed(20, pelt);
}

static void an_overloaded_joint_breaks(void) {
    for_each_seed(20, overload);
}

TEST_MAIN(TEST(joints_stay_closed_and_within_their_limits), TEST(a_passive_rig_gains_no_energy_and_sleeps),
          TEST(a_rig_that_is_pelted_gains_no_energy), TEST(an_overloaded_joint_breaks))
