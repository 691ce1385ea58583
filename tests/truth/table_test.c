/* Ground friction, for bodies that are seen from above. */
#include "truth.h"

static carom_body on_table(carom_world *world, carom_body body, double friction) {
    EDIT(body, world, body, def.ground_friction = friction);
    return body;
}

static void a_stone_slides_and_spins_to_a_stop_in(carom_world *world, double m) {
    double a = VARY(2) * m;
    double r = 0.2 * m;
    carom_body stone = on_table(world, BALL(world, r, .velocity = {3 * m, -4 * m}, .spin = 17), a);
    lab_run(world, 1);
    CHECK_NEAR(lab_speed(world, stone), 5 * m - a, 1e-9 * m);
    lab_run(world, 3);
    carom_body_state end = lab_state(world, stone);
    double distance = 25 * m * m / (2 * a);
    CHECK_VEC(end.position, 0.6 * distance, -0.8 * distance, 1e-9 * m);
    CHECK_NEAR(end.angle, 17 * 17 / (2 * (4 * a / (3 * r))), 1e-9);
    CHECK(end.asleep);
}
AT_EVERY_RATE_AND_SCALE(a_stone_slides_and_spins_to_a_stop)

static void drag_shortens_the_slide_in(carom_world *world, double m) {
    double a = VARY(2) * m;
    carom_body stone = on_table(world, BALL(world, 0.2 * m, .velocity = {5 * m, 0}, .drag = 0.7), a);
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, stone).position, (5 * m - a * log1p(0.7 * 5 * m / a) / 0.7) / 0.7, 0,
              1e-9 * m);
}
AT_EVERY_RATE_AND_SCALE(drag_shortens_the_slide)

static void a_struck_stone_takes_the_rest_of_the_slide_in(carom_world *world, double m) {
    double v = VARY(3) * m;
    carom_body first = on_table(world, BALL(world, 0.15 * m, .velocity = {v, 0}, .e = 1), m);
    carom_body second = on_table(world, BALL(world, 0.15 * m, .at = {2 * m, 0}, .e = 1), m);
    lab_run(world, 4);
    CHECK_VEC(lab_state(world, first).position, 1.7 * m, 0, 1e-5 * m);
    CHECK_VEC(lab_state(world, second).position, 0.3 * m + v * v / (2 * m), 0, 1e-5 * m);
}
AT_EVERY_RATE_AND_SCALE(a_struck_stone_takes_the_rest_of_the_slide)

/* Thrown across a slope that friction just balances, it keeps speed + downhill speed, so it ends at half. */
static void a_side_force_bends_the_slide_in(carom_world *world, double m) {
    double a = VARY(3) * m;
    EDIT_WORLD(world, def.gravity = XY(0, a));
    carom_body stone = on_table(world, BALL(world, 0.2 * m, .velocity = {2 * m, 0}), a);
    lab_run(world, 5);
    CHECK_VEC(lab_state(world, stone).velocity, 0, m, 1e-3 * m);
}
AT_EVERY_RATE_AND_SCALE(a_side_force_bends_the_slide)

static void sand_scales_it_in(carom_world *world, double m) {
    carom_shape_def sand = carom_box(20 * m, 20 * m);
    sand.zone = 1;
    sand.zone_traction = 4;
    BODY(world, sand, .type = CAROM_STATIC, .at = {12.1 * m, 0});
    carom_body ball = on_table(world, BALL(world, 0.1 * m, .velocity = {4 * m, 0}), m);
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, ball).position, (2 + (16 - 4) / 8.0) * m, 0, 1e-5 * m);
}
AT_EVERY_RATE_AND_SCALE(sand_scales_it)

/* Of crates that touch, or are joined, and hold 2 m/s^2 each. The first is pushed for two seconds. */
static void push_a_row(carom_world *world, double m, int count, bool joined, double share) {
    carom_body crates[24];
    double y = 3 * m * (double)lab_stats(world).bodies;
    for (int i = 0; i < count; i++) {
        crates[i] =
            on_table(world, BOX(world, m, m, .at = {i * (joined ? -1.5 : 1) * m, y}, .mass = 1), 2 * m);
        if (joined && i > 0) {
            lab_joint(world, lab_joint_def(CAROM_ROD, crates[i - 1], crates[i]));
        }
    }
    double start = lab_state(world, crates[count - 1]).position.x;
    EDIT(body, world, crates[0], def.acceleration = XY(share * count * 2 * m, 0));
    lab_run(world, 2);
    carom_body_state last = lab_state(world, crates[count - 1]);
    double gained = fmax(share - 1, 0) * 4 * m;
    CHECK_NEAR(last.velocity.x, gained, 0.01 * gained + 1e-4 * m);
    CHECK_NEAR(last.position.x - start, gained, 0.01 * gained + 1e-3 * m);
    CHECK(last.asleep == (share < 1));
}

static void a_weaker_push_does_not_start_a_row_in(carom_world *world, double m) {
    push_a_row(world, m, 1, false, 0.99);
    push_a_row(world, m, 3, false, 0.95);
    push_a_row(world, m, 3, true, 0.95);
    push_a_row(world, m, 20, false, 0.9);
}
AT_EVERY_RATE_AND_SCALE(a_weaker_push_does_not_start_a_row)

static void a_stronger_push_moves_it_by_the_excess_in(carom_world *world, double m) {
    push_a_row(world, m, 1, false, 1.5);
    push_a_row(world, m, 3, false, 1.5);
    push_a_row(world, m, 3, true, 1.5);
}
AT_EVERY_RATE_AND_SCALE(a_stronger_push_moves_it_by_the_excess)

static void a_crate_that_a_paddle_leaves_slides_on_in(carom_world *world, double m) {
    carom_body paddle = BOX(world, m, 4 * m, .type = CAROM_KINEMATIC, .velocity = {2 * m, 0});
    carom_body crate = on_table(world, BOX(world, m, m, .at = {1.2 * m, 0}), 4 * m);
    lab_run(world, 1);
    CHECK_OK(carom_body_set_velocity(world, paddle, XY(0, 0), 0));
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, crate).position, 3.5 * m, 0, 0.01 * m);
}
AT_EVERY_RATE_AND_SCALE(a_crate_that_a_paddle_leaves_slides_on)

TEST_MAIN(TEST(a_stone_slides_and_spins_to_a_stop), TEST(drag_shortens_the_slide),
          TEST(a_struck_stone_takes_the_rest_of_the_slide), TEST(a_side_force_bends_the_slide),
          TEST(sand_scales_it), TEST(a_weaker_push_does_not_start_a_row),
          TEST(a_stronger_push_moves_it_by_the_excess), TEST(a_crate_that_a_paddle_leaves_slides_on))
