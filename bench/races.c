#include "scenes.h"

#include <math.h>

plan plan_for(const workload *load, double scale) {
    plan scene = {.random = 1};
    load->draw_up(&scene, scale);
    return scene;
}

int scaled_count(double count) {
    return (int)fmax(round(count), 1);
}

void add_shower(plan *scene, int columns, int rows, carom_vec corner, thing like) {
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            like.radius = plan_uniform(scene, 0.08, 0.12);
            like.position.x = corner.x + 0.2 + 0.3 * column + plan_uniform(scene, -0.025, 0.025);
            like.position.y = corner.y + 0.3 * row;
            plan_add(scene, like);
        }
    }
}

void wall_in(plan *scene, double width, double height, thing like) {
    scene->room = (carom_vec){width, height};
    scene->wall_restitution = like.restitution;
    scene->wall_friction = like.friction;
}

static void fill_pit(plan *scene, double scale, double restitution) {
    int columns = scaled_count(133 * scale);
    thing like = {.restitution = restitution, .friction = 0.4};
    scene->gravity = 10;
    wall_in(scene, 0.3 * columns + 0.1, 60, like);
    add_shower(scene, columns, 75, (carom_vec){0, 0.5}, like);
}

void draw_up_pit(plan *scene, double scale) {
    fill_pit(scene, scale, 0);
}

/* The pit as a game has it: bodies made in no useful order, and a special shape somewhere else. */
static void draw_up_shuffled_pit(plan *scene, double scale) {
    draw_up_pit(scene, scale);
    for (size_t left = scene->thing_count; left > 1; left--) {
        thing *picked = &scene->things[(size_t)plan_uniform(scene, 0, (double)left)];
        thing last = scene->things[left - 1];
        scene->things[left - 1] = *picked;
        *picked = last;
    }
    plan_add(scene,
             (thing){.type = CAROM_STATIC, .extent = {3, 0.2}, .position = {-200, 5}, .one_way = true});
}

static void draw_up_bouncy_pit(plan *scene, double scale) {
    fill_pit(scene, scale, 0.8);
}

static void draw_up_gas(plan *scene, double scale) {
    int side = scaled_count(100 * sqrt(scale));
    thing disc = {.radius = 0.1, .restitution = 1};
    wall_in(scene, 0.4 * side, 0.4 * side, disc);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            disc.position = (carom_vec){0.2 + 0.4 * column, 0.2 + 0.4 * row};
            disc.velocity.x = plan_gauss(scene, 2);
            disc.velocity.y = plan_gauss(scene, 2);
            plan_add(scene, disc);
        }
    }
}

static void draw_up_pachinko(plan *scene, double scale) {
    int columns = scaled_count(200 * scale);
    thing ball = {.restitution = 0.5, .friction = 0.2};
    thing peg = {.type = CAROM_STATIC, .radius = 0.05, .restitution = 0.5, .friction = 0.2};
    scene->gravity = 10;
    wall_in(scene, 0.3 * columns + 0.1, 60, ball);
    for (int row = 0; row < 30; row++) {
        for (int column = 0; column < columns / 3 - 1; column++) {
            peg.position = (carom_vec){0.6 + 0.9 * column + 0.45 * (row % 2), 6 + 0.8 * row};
            plan_add(scene, peg);
        }
    }
    add_shower(scene, columns, 20, (carom_vec){0, 31}, ball);
}

/* One ball among 60 obstacles: the cost of aiming guides, searches and training runs. */
static void draw_up_marble_level(plan *scene, double scale) {
    thing marble = {.radius = 0.12, .position = {3.6, 11.5}, .velocity = {3, 4}, .restitution = 1};
    int columns = scaled_count(6 * scale);
    wall_in(scene, fmax(1.2 * columns + 0.3, 7.5), 12, marble);
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < columns; column++) {
            plan_add(scene, (thing){.type = CAROM_STATIC,
                                    .radius = 0.2,
                                    .extent = {column % 2 ? 0 : 0.7, column % 2 ? 0 : 0.1},
                                    .position = {0.7 + 1.2 * column, 1 + row},
                                    .angle = plan_uniform(scene, -0.6, 0.6),
                                    .restitution = 1});
        }
    }
    plan_add(scene, marble);
}

static void draw_up_pyramid(plan *scene, double scale) {
    int base = scaled_count(80 * sqrt(scale));
    scene->gravity = 10;
    plan_add(scene, (thing){.type = CAROM_STATIC,
                            .extent = {base + 20, 2},
                            .position = {base / 2.0, -1},
                            .friction = 0.6});
    for (int row = 0; row < base; row++) {
        for (int i = 0; i < base - row; i++) {
            plan_add(scene,
                     (thing){.extent = {1, 1}, .position = {i + row / 2.0, row + 0.5}, .friction = 0.6});
        }
    }
}

/* Triangles, squares, pentagons, hexagons and circles, tumbled in a turning box. */
static void draw_up_drum(plan *scene, double scale) {
    int side = scaled_count(45 * sqrt(scale));
    double width = 0.5 * side + 2;
    scene->gravity = 10;
    plan_add(
        scene,
        (thing){
            .type = CAROM_KINEMATIC, .extent = {width, width}, .hollow = true, .spin = 0.4, .friction = 0.6});
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            plan_add(scene, (thing){.corners = (3 + (row * side + column) % 5) % 7,
                                    .radius = plan_uniform(scene, 0.14, 0.22),
                                    .position = {(2 * column + 1 - side) / 4.0, (2 * row + 1 - side) / 4.0},
                                    .friction = 0.6});
        }
    }
}

static void draw_up_net(plan *scene, double scale) {
    int side = 1 + scaled_count(60 * sqrt(scale) - 1);
    scene->gravity = 10;
    for (int x = 0; x < side; x++) {
        for (int y = 0; y < side; y++) {
            size_t knot = scene->thing_count;
            int32_t type = y == 0 && x % 6 == 0 ? CAROM_STATIC : CAROM_DYNAMIC;
            plan_add(scene, (thing){.type = type, .radius = 0.3, .position = {x, -y}});
            if (x + 1 < side) {
                plan_join(scene, knot, knot + (size_t)side, (carom_vec){x + 0.5, -y});
            }
            if (y + 1 < side) {
                plan_join(scene, knot, knot + 1, (carom_vec){x, -y - 0.5});
            }
        }
    }
}

const workload races[] = {
    {.name = "pit", draw_up_pit, 10, &overlap, .in_growth = true},
    {.name = "shuffled_pit", draw_up_shuffled_pit, 10, &overlap},
    {.name = "bouncy_pit", draw_up_bouncy_pit, 10, &overlap},
    {.name = "gas", draw_up_gas, 10, &energy_drift, .in_growth = true},
    {.name = "pachinko", draw_up_pachinko, 15, &overlap},
    {.name = "marble_level", draw_up_marble_level, 3000, &energy_drift},
    {.name = "pyramid", draw_up_pyramid, 8, &distance_moved, .in_growth = true},
    {.name = "drum", draw_up_drum, 10, &escapes},
    {.name = "net", draw_up_net, 8, &hinge_gap},
    {.name = "ragdolls",
     draw_up_ragdolls,
     8,
     &widest_gap,
     .second_quality = &overshoot,
     .look_every = 10,
     .in_growth = true},
    {.name = "worms", draw_up_worms, 8, &widest_gap, .second_quality = &overshoot, .look_every = 10},
    {.name = "carts", draw_up_carts, CARTS_SECONDS, &widest_gap, .look_every = 30},
    {.name = "raft", draw_up_raft, 6, &square_overlap, .look_every = 15},
    {.name = "toybox",
     draw_up_toybox,
     TOYBOX_SECONDS,
     &widest_gap,
     .second_quality = &out_of_room,
     .look_every = 30},
    {.name = "towers", draw_up_towers, TOWERS_SECONDS, &moved_unhit, .look_every = 120},
    {0},
};
