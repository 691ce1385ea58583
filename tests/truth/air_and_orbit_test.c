/* Quadratic drag, the Magnus force, and inverse-square gravity. */
#include "truth.h"

static void add_planet(carom_world *world, carom_body carrier, double radius, double strength) {
    carom_field_def def = carom_field_def_default();
    def.type = CAROM_GRAVITY;
    def.body = carrier;
    def.radius = radius;
    def.strength = strength;
    CHECK_OK(carom_field_create(world, &def, NULL));
}

static void a_skydiver_nears_the_terminal_speed_in(carom_world *world, double m) {
    double k = VARY(0.05) / m;
    double terminal = sqrt(G * m / k);
    EDIT_WORLD(world, def.gravity = XY(0, G * m));
    carom_body diver = BALL(world, 0.3 * m, 0);
    EDIT(body, world, diver, def.quadratic_drag = k);
    lab_run(world, 3);
    CHECK_PERCENT(lab_state(world, diver).velocity.y, terminal * tanh(3 * G * m / terminal), 0.01);
    CHECK_PERCENT(lab_state(world, diver).position.y, log(cosh(3 * G * m / terminal)) / k, 0.01);
}
AT_EVERY_RATE_AND_SCALE(a_skydiver_nears_the_terminal_speed)

static void a_shuttlecock_loses_its_speed_at_once_in(carom_world *world, double m) {
    double k = VARY(2) / m;
    carom_body shuttle = BALL(world, 0.03 * m, .velocity = {100 * m, 0});
    EDIT(body, world, shuttle, def.quadratic_drag = k);
    lab_run(world, 1);
    CHECK_PERCENT(lab_speed(world, shuttle), 100 * m / (1 + k * 100 * m), 0.05);
    CHECK_PERCENT(lab_state(world, shuttle).position.x, log1p(k * 100 * m) / k, 0.05);
}
AT_EVERY_RATE_AND_SCALE(a_shuttlecock_loses_its_speed_at_once)

static void a_curve_ball_turns_as_far_as_it_spins_in(carom_world *world, double m) {
    double spin = VARY(50);
    carom_body steady = BALL(world, 0.1 * m, .velocity = {10 * m, 0}, .spin = spin);
    carom_body fading =
        BALL(world, 0.1 * m, .at = {0, -m}, .velocity = {10 * m, 0}, .spin = -spin, .angular_drag = 1);
    EDIT(body, world, steady, def.magnus = 0.04);
    EDIT(body, world, fading, def.magnus = 0.04);
    lab_run(world, 2);
    double radius = 10 * m / (0.04 * spin);
    CHECK_VEC(lab_state(world, steady).position, radius * sin(0.08 * spin), radius * (1 - cos(0.08 * spin)),
              2e-3 * m);
    double heading = 0.04 * lab_state(world, fading).angle;
    CHECK_VEC(lab_state(world, fading).velocity, 10 * m * cos(heading), 10 * m * sin(heading), 2e-3 * m);
    CHECK_PERCENT(lab_speed(world, steady), 10 * m, 1e-9);
}
AT_EVERY_RATE_AND_SCALE(a_curve_ball_turns_as_far_as_it_spins)

/* Of eccentricity 0.9 and period 2 s, about a sun that moves. */
static void a_comet_keeps_its_energy_and_its_period_in(carom_world *world, double m) {
    double axis = VARY(10) * m;
    double mu = PI * PI * axis * axis * axis;
    carom_body sun = BALL(world, 0.2 * m, .type = CAROM_KINEMATIC, .velocity = {0, m});
    add_planet(world, sun, 0.2 * m, mu);
    carom_body comet =
        BALL(world, 0.1 * m, .at = {1.9 * axis, 0}, .velocity = {0, m + sqrt(mu / axis * 0.1 / 1.9)});
    while (lab_until(world, 6)) {
        carom_body_state now = lab_state(world, comet);
        double speed = lab_distance(now.velocity, XY(0, m));
        double distance = lab_distance(now.position, lab_state(world, sun).position);
        CHECK_PERCENT(speed * speed / 2 - mu / distance, -mu / (2 * axis), 0.01);
    }
    CHECK_VEC(lab_state(world, comet).position, 1.9 * axis, 6 * m, 0.01 * axis);
}
AT_EVERY_RATE_AND_SCALE(a_comet_keeps_its_energy_and_its_period)

static void inside_a_planet_it_swings_as_on_a_spring_in(carom_world *world, double m) {
    double frequency = VARY(3);
    add_planet(world, NO_BODY, 5 * m, frequency * frequency * 125 * m * m * m);
    carom_body ball = BALL(world, 0.1 * m, .at = {4 * m, 0});
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, ball).position, 4 * m * cos(3 * frequency), 0, 2e-3 * m);
}
AT_EVERY_RATE_AND_SCALE(inside_a_planet_it_swings_as_on_a_spring)

static void a_fall_through_a_small_star_gains_nothing_in(carom_world *world, double m) {
    double mu = VARY(1000) * m * m * m;
    add_planet(world, NO_BODY, 0.05 * m, mu);
    carom_body ball = BALL(world, 0.1 * m, .at = {5 * m, 0});
    while (lab_until(world, 3)) {
        carom_body_state now = lab_state(world, ball);
        double distance = fabs(now.position.x);
        if (distance > 0.05 * m) {
            CHECK_PERCENT(now.velocity.x * now.velocity.x / 2 - mu / distance, -mu / (5 * m), 1);
        }
    }
}
AT_EVERY_RATE_AND_SCALE(a_fall_through_a_small_star_gains_nothing)

static void a_crate_sleeps_on_the_side_of_a_planet_in(carom_world *world, double m) {
    BALL(world, 10 * m, .type = CAROM_STATIC, .mu = 0.5);
    add_planet(world, NO_BODY, 10 * m, G * 100 * m * m * m);
    carom_body crate = BOX(world, m, m, .at = {-12 * m, 0}, .mu = 0.5);
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, crate).position, -10.5 * m, 0, 2e-3 * m);
    CHECK(lab_state(world, crate).asleep);
}
AT_EVERY_RATE_AND_SCALE(a_crate_sleeps_on_the_side_of_a_planet)

static void an_elastic_gas_keeps_its_energy_in_a_field(void) {
    enum { COUNT = 36 };
    carom_world *world = WORLD(.room = {6, 6}, .e = 1);
    add_planet(world, NO_BODY, 20, 8000);     /* within it, the potential is half the squared distance */
    EDIT_WORLD(world, def.rest_speed = 1e-4); /* so that no slow rebound is dropped */
    test_random random = VARIED_RANDOM();
    carom_body balls[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int row = i / 6;
        balls[i] = BALL(world, 0.3, .at = {0.5 + i % 6, 0.5 + row}, .velocity = lab_gauss_vec(&random, 3),
                        .e = 1, .mass = 1);
    }
    double energy[2];
    for (int end = 0; end < 2; end++) {
        lab_run(world, 5 * end);
        energy[end] = lab_sum(world).energy;
        for (int i = 0; i < COUNT; i++) {
            energy[end] += pow(lab_distance(lab_state(world, balls[i]).position, XY(0, 0)), 2) / 2;
        }
    }
    CHECK_PERCENT(energy[1], energy[0], 1e-9);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(an_elastic_gas_keeps_its_energy_in_a_field), TEST(a_skydiver_nears_the_terminal_speed),
          TEST(a_shuttlecock_loses_its_speed_at_once), TEST(a_curve_ball_turns_as_far_as_it_spins),
          TEST(a_comet_keeps_its_energy_and_its_period), TEST(inside_a_planet_it_swings_as_on_a_spring),
          TEST(a_fall_through_a_small_star_gains_nothing), TEST(a_crate_sleeps_on_the_side_of_a_planet))
