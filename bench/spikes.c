/* Scenes of a small game's size in which one step has far more to do than the rest. Bodies may sleep. */
#include "scenes.h"

#include <math.h>

#define FRICTION 0.5

static void open_room(plan *scene, double width, double height) {
    scene->gravity = 10;
    scene->sleep = true;
    wall_in(scene, width, height, (thing){.friction = FRICTION});
}

/* Twenty rows of things 0.8 m apart, at any angle. `make` gives a thing that fits a square of a size. */
static void add_rows(plan *scene, int columns, thing (*make)(plan *scene, double size)) {
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < columns; column++) {
            thing item = make(scene, plan_uniform(scene, 0.3, 0.5));
            item.position =
                (carom_vec){0.41 + 0.8 * column + plan_uniform(scene, -0.025, 0.025), 0.56 + 0.8 * row};
            item.angle = plan_uniform(scene, 0, 2 * PI);
            item.friction = FRICTION;
            plan_add(scene, item);
        }
    }
}

static thing bouncy_box(plan *scene, double size) {
    return (thing){
        .extent = {size, plan_uniform(scene, 0.25, 0.5)}, .restitution = 1, .rolling_resistance = 0.02};
}

static void draw_up_bouncy_boxes(plan *scene, double scale) {
    int columns = scaled_count(20 * scale);
    open_room(scene, 0.8 * columns + 0.02, 100);
    add_rows(scene, columns, bouncy_box);
}

static thing any_shape(plan *scene, double size) {
    switch ((int)plan_uniform(scene, 0, 5)) {
    case 0:
        return (thing){.radius = size / 2};
    case 1:
        return (thing){.length = 0.8 * size, .radius = size / 4};
    case 2:
        return (thing){.extent = {size, plan_uniform(scene, 0.25, 0.5)}};
    case 3:
        return (thing){.corners = (int)plan_uniform(scene, 3, 9), .radius = 0.65 * size};
    default:
        return (thing){.extent = {size, size}, .l_shaped = true};
    }
}

/* It crushes a mixed heap, in a room of segments, into less room than its shapes take up. */
static void draw_up_piston(plan *scene, double scale) {
    int columns = scaled_count(20 * scale);
    open_room(scene, 0.8 * columns + 0.02, 32);
    scene->own_walls = true;
    add_rows(scene, columns, any_shape);
    const carom_vec corners[] = {{0, 0}, {scene->room.x, 0}, scene->room, {0, scene->room.y}};
    for (int i = 0; i < 4; i++) {
        thing wall = thing_between(corners[i], corners[(i + 1) % 4], 0, FRICTION);
        wall.type = CAROM_STATIC;
        plan_add(scene, wall);
    }
    plan_add(scene, (thing){.type = CAROM_KINEMATIC,
                            .extent = {scene->room.x, 1},
                            .position = {scene->room.x / 2, 17.26},
                            .velocity = {0, -2.88},
                            .friction = FRICTION});
}

/* Spinning pentagons fly apart at up to 420 m/s, in a closed room. */
static void draw_up_explosion(plan *scene, double scale) {
    int half = scaled_count(10 * sqrt(scale));
    open_room(scene, 1.6 * half, 1.6 * half);
    for (int x = -half; x < half; x++) {
        for (int y = -half; y < half; y++) {
            thing piece = {
                .corners = 5, .radius = 0.16, .restitution = 0.4, .friction = FRICTION, .mass = 0.06};
            carom_vec velocity = {300.0 * x / half + plan_uniform(scene, 0, 1), 300.0 * y / half};
            piece.position = (carom_vec){0.8 * half + 0.35 * x, 0.8 * half + 0.35 * y};
            piece.spin = plan_uniform(scene, -30, 30);
            piece.bullet = hypot(velocity.x, velocity.y) / RATE > 2 * piece.radius;
            plan_add(scene, piece);
            plan_kick(scene, 0, scene->thing_count - 1,
                      (carom_vec){piece.mass * velocity.x, piece.mass * velocity.y});
        }
    }
}

/* Elastic balls in no gravity, and a magnet in a corner that reaches most of them. */
static void draw_up_one_magnet(plan *scene, double scale) {
    int side = scaled_count(22 * sqrt(scale));
    open_room(scene, side, side);
    scene->gravity = 0;
    scene->pull = (magnet){{0.95 * side, 0.95 * side}, side, 5};
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            thing ball = {.radius = 0.3, .position = {column + 0.5, row + 0.5}, .restitution = 1, .mass = 1};
            ball.velocity.x = plan_uniform(scene, -3, 3);
            ball.velocity.y = plan_uniform(scene, -3, 3);
            plan_add(scene, ball);
        }
    }
}

typedef struct limb {
    size_t parent; /* the first limb has none */
    carom_vec center;
    double length, radius;
    double pivot_y, lower, upper;
} limb;

/* Seen from the front, standing. */
static const limb doll[] = {
    {0, {0, 0}, 0.4, 0.12, 0, 0, 0},                  /* torso */
    {0, {0, 0.45}, 0, 0.12, 0.32, -0.6, 0.6},         /* head */
    {0, {-0.2, 0.08}, 0.22, 0.05, 0.22, -2.5, 2.5},   /* left arm */
    {2, {-0.2, -0.22}, 0.22, 0.045, -0.07, 0, 2.3},   /* forearm */
    {0, {-0.08, -0.48}, 0.3, 0.07, -0.28, -0.5, 1.5}, /* thigh */
    {4, {-0.08, -0.92}, 0.32, 0.06, -0.7, -2.2, 0},   /* shin */
    {0, {0.2, 0.08}, 0.22, 0.05, 0.22, -2.5, 2.5},    /* right arm */
    {6, {0.2, -0.22}, 0.22, 0.045, -0.07, 0, 2.3},    /* forearm */
    {0, {0.08, -0.48}, 0.3, 0.07, -0.28, -0.5, 1.5},  /* thigh */
    {8, {0.08, -0.92}, 0.32, 0.06, -0.7, -2.2, 0},    /* shin */
};

/* They land on their feet at about the same time, and fold up. Each collides with itself. */
static void draw_up_forty_ragdolls(plan *scene, double scale) {
    int count = scaled_count(40 * scale);
    open_room(scene, 4 * count, 60);
    for (int i = 0; i < count; i++) {
        size_t first = scene->thing_count;
        carom_vec at = {2 + 4 * i, plan_uniform(scene, 1.5, 1.8)};
        double drift = plan_uniform(scene, -2, 2);
        for (const limb *part = doll; part < doll + LENGTH_OF(doll); part++) {
            carom_vec center = {at.x + part->center.x, at.y + part->center.y};
            plan_add(scene, (thing){.radius = part->radius,
                                    .length = part->length,
                                    .position = center,
                                    .velocity = {drift, 0},
                                    .angle = PI / 2,
                                    .friction = FRICTION});
            if (part > doll) {
                hinge *pin = plan_join(scene, first + part->parent, scene->thing_count - 1,
                                       (carom_vec){center.x, at.y + part->pivot_y});
                pin->lower = part->lower;
                pin->upper = part->upper;
                pin->motor_torque = 0.01;
            }
        }
    }
}

/* Each falls on its end, nearly upright. */
static void add_ropes(plan *scene, int count, int links) {
    open_room(scene, 3 * count + 37, 60);
    for (int rope = 0; rope < count; rope++) {
        for (int link = 0; link < links; link++) {
            carom_vec at = {20 + 3 * rope + 0.03 * link, 1 + 0.3 * link};
            plan_add(
                scene,
                (thing){
                    .radius = 0.05, .length = 0.2, .position = at, .angle = atan(10), .friction = FRICTION});
            if (link > 0) {
                plan_join(scene, scene->thing_count - 2, scene->thing_count - 1,
                          (carom_vec){at.x - 0.015, at.y - 0.15});
            }
        }
    }
}

static void draw_up_rope(plan *scene, double scale) {
    add_ropes(scene, scaled_count(scale), 15);
}

static void draw_up_twelve_ropes(plan *scene, double scale) {
    add_ropes(scene, scaled_count(12 * scale), 16);
}

const workload spikes[] = {
    {.name = "bouncy_boxes", draw_up_bouncy_boxes, 5, &out_of_room},
    {.name = "explosion", draw_up_explosion, 3, &out_of_room},
    {.name = "piston", draw_up_piston, 5, &out_of_room},
    {.name = "one_magnet", draw_up_one_magnet, 5, &out_of_room},
    {.name = "forty_ragdolls",
     draw_up_forty_ragdolls,
     5,
     &widest_gap,
     .second_quality = &overshoot,
     .look_every = 10},
    {.name = "rope", draw_up_rope, 5, &widest_gap, .look_every = 10},
    {.name = "twelve_ropes", draw_up_twelve_ropes, 5, &widest_gap, .look_every = 10},
    {0},
};
