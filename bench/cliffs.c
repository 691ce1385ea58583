#include "scenes.h"

#include <math.h>

static void add_slab(plan *scene, double left, double bottom, double width, double height) {
    plan_add(scene, (thing){.type = CAROM_STATIC,
                            .extent = {width, height},
                            .position = {left + width / 2, bottom + height / 2},
                            .friction = 0.4});
}

static bool is_clear(const plan *scene, const thing *ball) {
    for (size_t i = 0; i < scene->thing_count; i++) {
        const thing *other = &scene->things[i];
        double x = other->position.x - ball->position.x;
        double y = other->position.y - ball->position.y;
        if (x * x + y * y < (other->radius + ball->radius) * (other->radius + ball->radius)) {
            return false;
        }
    }
    return true;
}

/* Radii from 5 m down to 5 cm, with the same area in each doubling of size. */
static void draw_up_mixed_radii(plan *scene, double scale) {
    scene->gravity = 10;
    scene->room = (carom_vec){fmax(60 * scale, 12), 60};
    scene->wall_friction = 0.4;
    for (int i = 0; i < scaled_count(10000 * scale); i++) {
        thing ball = {.radius = 5 / sqrt(1 + i / scale), .friction = 0.4};
        do {
            ball.position.x = plan_uniform(scene, ball.radius, scene->room.x - ball.radius);
            ball.position.y = plan_uniform(scene, ball.radius, 30 - ball.radius);
        } while (!is_clear(scene, &ball));
        plan_add(scene, ball);
    }
}

/* Two pits, 10 km apart. */
static void draw_up_far_clusters(plan *scene, double scale) {
    int columns = scaled_count(100 * scale);
    double width = 0.3 * columns + 0.1;
    scene->gravity = 10;
    for (int left = -5000; left <= 5000; left += 10000) {
        add_slab(scene, left - 2, -2, width + 4, 2);
        add_slab(scene, left - 2, 0, 2, 30);
        add_slab(scene, left + width, 0, 2, 30);
        add_shower(scene, columns, 50, (carom_vec){left, 0.5}, (thing){.friction = 0.4});
    }
}

/* A hundred floors of a thousand tiles, each with a sliding box or a bouncing ball. */
static void draw_up_tiles(plan *scene, double scale) {
    scene->gravity = 10;
    for (int level = 0; level < scaled_count(100 * scale); level++) {
        for (int tile = 0; tile < 1000; tile++) {
            add_slab(scene, tile, 5 * level - 1, 1, 1);
        }
        double x = plan_uniform(scene, 10, 600);
        thing box = {.extent = {0.8, 0.8}, .position = {x, 5 * level + 0.4}, .velocity = {5, 0}};
        thing ball = {.radius = 0.3, .position = {x, 5 * level + 2}, .velocity = {5, 0}, .restitution = 1};
        plan_add(scene, level % 2 ? box : ball);
    }
}

/* Boxes asleep in pairs on shelves, and one ball that bounces for ever. */
static void draw_up_sleepers(plan *scene, double scale) {
    scene->gravity = 10;
    scene->sleep = true;
    for (int shelf = 0; shelf < scaled_count(100 * scale); shelf++) {
        add_slab(scene, -5, 5 * shelf - 1, 510, 1);
        for (int i = 0; i < 500; i++) {
            plan_add(
                scene,
                (thing){.extent = {1, 1}, .position = {i - i % 2, 5 * shelf + 0.5 + i % 2}, .friction = 0.4});
        }
    }
    plan_add(scene, (thing){.radius = 0.3, .position = {-3, 3}, .restitution = 1});
}

enum { CHURN_ROWS = 25 };

/* A stream of balls that strikes the floor. Each step, its oldest row goes and a new one starts. */
static void draw_up_churn(plan *scene, double scale) {
    int columns = scaled_count(200 * scale);
    scene->gravity = 10;
    scene->room = (carom_vec){0.3 * columns + 0.1, 60};
    add_shower(scene, columns, CHURN_ROWS, (carom_vec){0, 0.15},
               (thing){.velocity = {0, -18}, .restitution = 0.3, .friction = 0.4});
}

static void renew_a_row(const engine *physics, void *built, const plan *scene, size_t step) {
    size_t columns = scene->thing_count / CHURN_ROWS;
    for (size_t column = 0; column < columns; column++) {
        size_t index = step % CHURN_ROWS * columns + column;
        thing ball = scene->things[index];
        ball.position.y = 0.3 * CHURN_ROWS - 0.15;
        physics->replace(built, index, &ball);
    }
}

static void draw_up_pit_with_polygon(plan *scene, double scale) {
    draw_up_pit(scene, scale);
    scene->things[scene->thing_count / 2].corners = 5;
}

static void draw_up_pit_with_joint(plan *scene, double scale) {
    draw_up_pit(scene, scale);
    size_t middle = scene->thing_count / 2;
    carom_vec a = scene->things[middle].position;
    carom_vec b = scene->things[middle + 1].position;
    plan_join(scene, middle, middle + 1, (carom_vec){(a.x + b.x) / 2, (a.y + b.y) / 2});
}

/* 10,000 fixed circles and boxes, a metre apart. */
static void draw_up_rays(plan *scene, double scale) {
    int side = scaled_count(100 * sqrt(scale));
    for (int x = 0; x < side; x++) {
        for (int y = 0; y < side; y++) {
            double size = plan_uniform(scene, 0.1, 0.4);
            plan_add(scene, (thing){.type = CAROM_STATIC,
                                    .radius = size / 2,
                                    .extent = {(x + y) % 2 * size, (x + y) % 2 * size},
                                    .position = {x, y},
                                    .angle = plan_uniform(scene, 0, PI)});
        }
    }
}

/* As many rays as things, each from between four of them, and up to 28 m long. */
static void cast_rays(const engine *physics, void *built, const plan *scene, size_t step) {
    plan dice = {.random = step};
    for (size_t i = 0; i < scene->thing_count; i++) {
        carom_vec from = {scene->things[i].position.x + 0.5, scene->things[i].position.y + 0.5};
        carom_vec to = from;
        to.x += plan_uniform(&dice, -20, 20);
        to.y += plan_uniform(&dice, -20, 20);
        physics->cast(built, from, to);
    }
}

const workload cliffs[] = {
    {.name = "mixed_radii", draw_up_mixed_radii, 5, &overlap},
    {.name = "far_clusters", draw_up_far_clusters, 5, &overlap},
    {.name = "tiles", draw_up_tiles, 30, .warm_up = 0.1},
    {.name = "sleepers", draw_up_sleepers, 60, .warm_up = 2},
    {.name = "churn", draw_up_churn, 5, .play = renew_a_row},
    {.name = "pit_with_polygon", draw_up_pit_with_polygon, 5, &overlap},
    {.name = "pit_with_joint", draw_up_pit_with_joint, 5, &overlap},
    {.name = "rays", draw_up_rays, 1, .play = cast_rays},
    {0},
};
