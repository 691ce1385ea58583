/* Races in which something is thrown into bodies at rest. */
#include "scenes.h"

#include <math.h>

/* Squares that touch but for rounding errors, in no gravity. They may sleep for 1 s, until a ram comes. */
void draw_up_raft(plan *scene, double scale) {
    const double side = 0.3;
    const double speed = 18;
    int across = scaled_count(70 * sqrt(scale));
    scene->sleep = true;
    for (int x = 0; x < across; x++) {
        for (int y = 0; y < across; y++) {
            thing square = {.extent = {side, side}, .friction = 0.4};
            square.position.x = side * x + plan_uniform(scene, -2e-6, 2e-6);
            square.position.y = side * y + plan_uniform(scene, -2e-6, 2e-6);
            plan_add(scene, square);
        }
    }
    double span = side * across;
    plan_add(scene, (thing){.extent = {span / 7, span / 7},
                            .position = {-speed - (span / 7 + side) / 2, 0.45 * span},
                            .velocity = {speed, 0},
                            .friction = 0.4,
                            .mass = 0.4 * span * span});
}

static void add_toy(plan *scene, carom_vec at, double size) {
    thing toy = {.radius = size, .position = at, .friction = 0.4, .mass = 3 * size * size};
    toy.angle = plan_uniform(scene, -3, 3);
    toy.restitution = plan_uniform(scene, 0, 3) < 1 ? 0.3 : 0;
    double kind = plan_uniform(scene, 0, 4);
    if (kind < 1) {
        toy.extent = (carom_vec){2 * size, 1.4 * size};
    } else if (kind < 2) {
        toy.corners = (int)plan_uniform(scene, 3, 7);
        toy.radius = 1.2 * size;
    } else if (kind < 3) {
        toy.length = 1.6 * size;
        toy.radius = size / 2;
    }
    plan_add(scene, toy);
}

/* A capsule and a box, end to end. */
static void add_hinged_toy(plan *scene, carom_vec pivot, double size) {
    double angle = plan_uniform(scene, -3, 3);
    thing bone = thing_between(pivot, polar_from(pivot, 1.4 * size, angle), 0.09, 0.4);
    bone.mass = 0.3 * size;
    plan_add(scene, bone);
    plan_add(scene, (thing){.extent = {1.4 * size, 0.2},
                            .position = polar_from(pivot, -0.7 * size, angle),
                            .angle = angle,
                            .friction = 0.4,
                            .mass = bone.mass});
    plan_join(scene, scene->thing_count - 2, scene->thing_count - 1, pivot);
}

/* A small game: 80 mixed bodies, half of them hinged in pairs, fall in a heap and are tossed up every 5 s. */
void draw_up_toybox(plan *scene, double scale) {
    int columns = scaled_count(6 * scale);
    scene->gravity = 10;
    wall_in(scene, 1.12 * columns + 0.28, 16, (thing){.friction = 0.4});
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < columns; column++) {
            carom_vec at = {0.7 + 1.12 * column, 1 + 1.1 * row};
            ((row + column) % 3 ? add_toy : add_hinged_toy)(scene, at, plan_uniform(scene, 0.2, 0.32));
        }
    }
    for (int second = 5; second < TOYBOX_SECONDS; second += 5) {
        for (size_t i = 0; i < scene->thing_count; i++) {
            double angle = plan_uniform(scene, 1.1, 2);
            plan_kick(scene, second, i, polar_from((carom_vec){0, 0}, 9 * scene->things[i].mass, angle));
        }
    }
}

static void add_block(plan *scene, int32_t type, carom_vec extent, double x, double y) {
    plan_add(scene, (thing){.type = type, .extent = extent, .position = {x, y}, .friction = 0.6});
}

/* Each sleeps in its own pen until a ball is thrown at it, so most of the level is asleep at any time. */
void draw_up_towers(plan *scene, double scale) {
    const double pitch = 16;
    int count = scaled_count(100 * scale);
    scene->gravity = 10;
    scene->sleep = true;
    add_block(scene, CAROM_STATIC, (carom_vec){pitch * (count + 1), 2}, 0, -1);
    for (int tower = 0; tower < count; tower++) {
        double x = pitch * (tower - count / 2.0);
        add_block(scene, CAROM_STATIC, (carom_vec){0.4, 12}, x + 9, 6);
        for (int storey = 0; storey < 8; storey++) {
            for (int post = -1; post <= 1; post++) {
                add_block(scene, CAROM_DYNAMIC, (carom_vec){0.25, 1}, x + 1.4 * post, 1.2 * storey + 0.5);
            }
            for (int plank = -1; plank <= 1; plank += 2) {
                add_block(scene, CAROM_DYNAMIC, (carom_vec){1.55, 0.2}, x + 0.78 * plank, 1.2 * storey + 1.1);
            }
        }
        thing ball = {.radius = 0.35, .friction = 0.6, .rolling_resistance = 0.1, .mass = 3};
        ball.position = (carom_vec){x - 5.5, ball.radius};
        plan_add(scene, ball);
        plan_kick(scene, 2 + 0.5 * tower, scene->thing_count - 1,
                  (carom_vec){14 * ball.mass, plan_uniform(scene, 5, 10) * ball.mass});
    }
}
