/* Races of many small rigs. */
#include "scenes.h"

#include <math.h>

/* Ground with a point each metre, whose height is the sum of three waves. */
static void add_hills(plan *scene, double left, double right, double height, double wavelength) {
    static const double harmonics[] = {1, 2.3, 4.1};
    scene->ground_friction = 0.8;
    scene->ground_count = (size_t)(ceil(right) - floor(left)) + 1;
    scene->ground = zeroed(scene->ground_count, sizeof *scene->ground);
    for (const double *harmonic = harmonics; harmonic < harmonics + LENGTH_OF(harmonics); harmonic++) {
        double phase = plan_uniform(scene, 0, 2 * PI);
        for (size_t i = 0; i < scene->ground_count; i++) {
            carom_vec *point = &scene->ground[i];
            point->x = floor(left) + (double)i;
            point->y += height / *harmonic * sin(2 * PI * *harmonic * point->x / wavelength + phase);
        }
    }
}

typedef struct limb {
    size_t parent;     /* the first limb has none */
    double start, end; /* heights above the hips; it is hinged at its start */
    double radius, lower, upper;
} limb;

/* Seen from the side. */
static const limb doll[] = {
    {0, 0, 0.22, 0.11, 0, 0},             /* belly */
    {0, 0.22, 0.48, 0.12, -0.7, 0.25},    /* chest */
    {1, 0.6, 0.72, 0.09, -0.6, 0.5},      /* head */
    {1, 0.48, 0.18, 0.05, -0.9, 2.4},     /* left arm */
    {3, 0.18, -0.12, 0.04, -0.05, 2.2},   /* forearm */
    {0, 0, -0.43, 0.075, -0.4, 1.9},      /* thigh */
    {5, -0.43, -0.86, 0.055, -2.2, 0.05}, /* shin */
    {1, 0.48, 0.18, 0.05, -0.9, 2.4},     /* right arm */
    {7, 0.18, -0.12, 0.04, -0.05, 2.2},   /* forearm */
    {0, 0, -0.43, 0.075, -0.4, 1.9},      /* thigh */
    {9, -0.43, -0.86, 0.055, -2.2, 0.05}, /* shin */
};

static void add_doll(plan *scene, carom_vec hips, int layer) {
    size_t first = scene->thing_count;
    double up = PI / 2 + plan_uniform(scene, -3, 3);
    double drift = plan_uniform(scene, -1, 1);
    for (size_t i = 0; i < LENGTH_OF(doll); i++) {
        carom_vec start = polar_from(hips, doll[i].start, up);
        thing bone = thing_between(start, polar_from(hips, doll[i].end, up), doll[i].radius, 0.4);
        bone.layer = layer;
        bone.velocity.x = drift;
        plan_add(scene, bone);
        if (i > 0) {
            hinge *pin = plan_join(scene, first + doll[i].parent, first + i, start);
            pin->lower = doll[i].lower;
            pin->upper = doll[i].upper;
            pin->motor_torque = 0.2 * doll[i].radius;
        }
    }
}

/* Dolls with friction in their joints tumble through pegs. A doll does not collide with itself. */
void draw_up_ragdolls(plan *scene, double scale) {
    enum { ROWS = 10 };
    int columns = scaled_count(30 * scale);
    double width = 2.6 * columns;
    scene->gravity = 10;
    add_hills(scene, -20, width + 20, 0.5, 17);
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < scaled_count(width / 3.9); column++) {
            carom_vec at = {3.9 * column + 1.95 * (row % 2), 5 + 3 * row};
            plan_add(scene, (thing){.type = CAROM_STATIC, .radius = 0.25, .position = at, .friction = 0.2});
        }
    }
    for (int column = 0; column < columns; column++) {
        for (int row = 0; row < ROWS; row++) {
            carom_vec hips = {2.6 * column + plan_uniform(scene, -0.3, 0.3), 17 + 2.2 * row};
            add_doll(scene, hips, 1 + (column * ROWS + row) % 31);
        }
    }
}

static void add_worm(plan *scene, carom_vec middle, double slant) {
    enum { LINKS = 14 };
    for (int i = -LINKS / 2; i < LINKS / 2; i++) {
        carom_vec start = polar_from(middle, 0.25 * i, slant);
        plan_add(scene, thing_between(start, polar_from(start, 0.25, slant), 0.07, 0.4));
        if (i > -LINKS / 2) {
            hinge *pin = plan_join(scene, scene->thing_count - 2, scene->thing_count - 1, start);
            pin->lower = -0.45;
            pin->upper = 0.45;
        }
    }
}

/* Chains whose links bend only so far land aslant, and buckle into a heap. */
void draw_up_worms(plan *scene, double scale) {
    int columns = scaled_count(40 * scale);
    scene->gravity = 10;
    wall_in(scene, 0.8 * columns + 2.2, 30, (thing){.friction = 0.4});
    for (int column = 0; column < columns; column++) {
        for (int row = 0; row < 5; row++) {
            carom_vec middle = {1.5 + 0.8 * column + plan_uniform(scene, -0.1, 0.1), 2 + 3.4 * row};
            add_worm(scene, middle, (row % 2 ? -1 : 1) * plan_uniform(scene, 0.95, 1.05));
        }
    }
}

/* A convoy, with a motor in each wheel, drives over hills at about 5 m/s. */
void draw_up_carts(plan *scene, double scale) {
    enum { MARGIN = 20, SPACING = 7 }; /* metres */
    int count = scaled_count(100 * scale);
    double left = -(SPACING * count + 5 * CARTS_SECONDS) / 2.0;
    scene->gravity = 10;
    add_hills(scene, left - MARGIN, 100 - left, 1, 60);
    for (int i = 0; i < count; i++) {
        carom_vec at = scene->ground[MARGIN + SPACING * i];
        size_t chassis = scene->thing_count;
        plan_add(scene, (thing){.extent = {2.2, 0.4}, .position = {at.x, at.y + 1.2}, .friction = 0.4});
        for (int end = -1; end <= 1; end += 2) {
            carom_vec hub = {at.x + 0.9 * end, at.y + 0.95};
            plan_add(scene, (thing){.radius = 0.4, .position = hub, .friction = 0.9});
            hinge *axle = plan_join(scene, chassis, scene->thing_count - 1, hub);
            axle->motor_speed = -12.5;
            axle->motor_torque = 2;
        }
    }
}
