#include "accuracy.h"

#include <math.h>

#define G 10.0

/* Its top is y = 0. */
static void add_floor(plan *scene, double friction) {
    scene->gravity = G;
    plan_add(scene,
             (thing){.type = CAROM_STATIC, .extent = {200, 2}, .position = {0, -1}, .friction = friction});
}

static carom_vec free_fall(plan *scene) {
    scene->gravity = G;
    plan_add(scene, (thing){.radius = 0.2});
    return (carom_vec){0, -G / 2};
}

/* It lands after 1 s and 2.6 s, and tops out 0.64 s later. */
static carom_vec two_bounces(plan *scene) {
    add_floor(scene, 0);
    plan_add(scene, (thing){.radius = 0.2, .position = {0, 5.2}, .restitution = 0.8});
    return (carom_vec){0, 0.2 + 6.4 * 0.65 - G * 0.65 * 0.65 / 2};
}

static carom_vec hundred_bounces(plan *scene) {
    add_floor(scene, 0);
    plan_add(scene, (thing){.radius = 0.2, .position = {0, 5.2}, .restitution = 1});
    return (carom_vec){0, 5.2};
}

static carom_vec flat_bounce(plan *scene) {
    add_floor(scene, 0);
    plan_add(scene, (thing){.extent = {1, 0.5}, .position = {0, 5.25}, .restitution = 0.8});
    return (carom_vec){0, 0.25 + 0.8 * 0.8 * 5};
}

/* It has 1.9 m to cross, and goes 100 times there and back. */
static carom_vec rattle(plan *scene) {
    scene->room = (carom_vec){2, 1};
    plan_add(scene, (thing){.radius = 0.05, .position = {1, 0.5}, .velocity = {380, 0}, .restitution = 1});
    return (carom_vec){1, 0.5};
}

/* They touch after 0.105 s, along a line of slope -3/4. */
static carom_vec cut_shot(plan *scene) {
    plan_add(scene, (thing){.radius = 0.1, .position = {-1, 0.12}, .velocity = {8, 0}, .restitution = 1});
    plan_add(scene, (thing){.radius = 0.1, .restitution = 1});
    double travel = 8 * 0.8 * (0.5 - 0.105);
    return (carom_vec){0.8 * travel, -0.6 * travel};
}

static carom_vec cradle(plan *scene) {
    plan_add(scene, (thing){.radius = 0.1, .position = {-0.53, 0}, .velocity = {3, 0}, .restitution = 1});
    for (int i = 1; i < 5; i++) {
        plan_add(scene, (thing){.radius = 0.1, .position = {0.2 * i, 0}, .restitution = 1});
    }
    return (carom_vec){0.8 + 3 - 0.53, 0};
}

static carom_vec slide(plan *scene) {
    add_floor(scene, 0.4);
    plan_add(scene, (thing){.extent = {1, 0.4}, .position = {0, 0.2}, .velocity = {8, 0}, .friction = 0.4});
    return (carom_vec){8 * 8 / (2 * 0.4 * G), 0.2};
}

/* A disc rolls with 2/3 of the acceleration that it would slide with. */
static carom_vec roll_downhill(plan *scene) {
    const double angle = 0.4;
    carom_vec up = {sin(angle), cos(angle)};
    scene->gravity = G;
    plan_add(scene, (thing){.type = CAROM_STATIC,
                            .extent = {100, 2},
                            .position = {-1.25 * up.x, -1.25 * up.y},
                            .angle = -angle,
                            .friction = 0.8});
    plan_add(scene, (thing){.radius = 0.25, .friction = 0.8});
    double travel = G * sin(angle) * 3 * 3 / 3;
    return (carom_vec){travel * up.y, -travel * up.x};
}

static carom_vec cross_tiles(plan *scene) {
    scene->gravity = G;
    for (int i = 0; i < 60; i++) {
        plan_add(scene, (thing){.type = CAROM_STATIC, .extent = {1, 1}, .position = {i, -0.5}});
    }
    plan_add(scene, (thing){.extent = {0.8, 0.8}, .position = {1, 0.4}, .velocity = {10, 0}});
    return (carom_vec){51, 0.4};
}

static carom_vec roll_over_tiles(plan *scene) {
    scene->gravity = G;
    for (int i = 0; i < 160; i++) {
        plan_add(scene, (thing){.type = CAROM_STATIC,
                                .extent = {0.5, 0.5},
                                .position = {i / 2.0, -0.25},
                                .friction = 0.6});
    }
    plan_add(
        scene,
        (thing){
            .radius = 0.3, .position = {1, 0.3}, .velocity = {7.3, 0}, .spin = -7.3 / 0.3, .friction = 0.6});
    return (carom_vec){74, 0.3};
}

static carom_vec add_tower(plan *scene, int boxes) {
    add_floor(scene, 0.6);
    for (int i = 0; i < boxes; i++) {
        plan_add(scene, (thing){.extent = {1, 1}, .position = {0.01 * (i % 2), 0.5 + i}, .friction = 0.6});
    }
    return (carom_vec){0.01 * ((boxes - 1) % 2), boxes - 0.5};
}

static carom_vec tower(plan *scene) {
    return add_tower(scene, 12);
}

static carom_vec tall_tower(plan *scene) {
    return add_tower(scene, 30);
}

/* A swing from level lasts 4 K sqrt(I / (m g l)), where K is the elliptic integral at 45 degrees. The
 * length is chosen to make that 2 s. */
static carom_vec pendulum(plan *scene) {
    const double elliptic = 1.8540746773013719;
    const double radius = 0.05;
    double reduced = G * pow(2 / (4 * elliptic), 2);
    double length = (reduced + sqrt(reduced * reduced - 2 * radius * radius)) / 2;
    scene->gravity = G;
    plan_add(scene, (thing){.type = CAROM_STATIC, .radius = radius});
    plan_add(scene, (thing){.radius = radius, .position = {length, 0}});
    plan_join(scene, 0, 1, (carom_vec){0, 0});
    return (carom_vec){length, 0};
}

/* The ball has the mass of 100 links. */
static carom_vec loaded_chain(plan *scene) {
    scene->gravity = G;
    plan_add(scene, (thing){.type = CAROM_STATIC, .radius = 0.01});
    for (size_t i = 0; i < 20; i++) {
        plan_add(scene, (thing){.extent = {0.05, 0.25}, .position = {0, -0.25 * ((double)i + 0.5)}});
        plan_join(scene, i, i + 1, (carom_vec){0, -0.25 * (double)i});
    }
    plan_add(scene, (thing){.radius = 0.631, .position = {0, -5.631}});
    plan_join(scene, 20, 21, (carom_vec){0, -5});
    return (carom_vec){0, -5.631};
}

/* Planks of 1 m stand out from a wall, end to end. */
static void add_beam(plan *scene, size_t planks, bool welded, double limit) {
    scene->gravity = G;
    plan_add(scene, (thing){.type = CAROM_STATIC, .radius = 0.01});
    for (size_t i = 0; i < planks; i++) {
        plan_add(scene, (thing){.extent = {1, 0.25}, .position = {(double)i + 0.5, 0}});
        hinge *joint = plan_join(scene, i, i + 1, (carom_vec){(double)i, 0});
        joint->welded = welded;
        joint->lower = -limit;
        joint->upper = limit;
    }
}

static carom_vec welded_beam(plan *scene) {
    add_beam(scene, 10, true, 0);
    return (carom_vec){9.5, 0};
}

static carom_vec limited_arm(plan *scene) {
    add_beam(scene, 4, false, 0.1);
    return (carom_vec){cos(0.1) + cos(0.2) + cos(0.3) + cos(0.4) / 2,
                       -sin(0.1) - sin(0.2) - sin(0.3) - sin(0.4) / 2};
}

const problem problems[] = {
    {"A ball falls 5 m", free_fall, 1},
    {"A ball dropped 5 m bounces twice, with restitution 0.8", two_bounces, 3.25},
    {"The same ball bounces 100 times, with restitution 1", hundred_bounces, 200},
    {"A box dropped flat 5 m rebounds, with restitution 0.8", flat_bounce, 1.8},
    {"A ball at 380 m/s crosses a 2 m room 200 times", rattle, 1},
    {"A cut shot at 8 m/s sends a ball 2.5 m", cut_shot, 0.5},
    {"The last ball of Newton's cradle leaves at 3 m/s", cradle, 1},
    {"A block slides 8 m to a stop", slide, 3},
    {"A disc rolls 11.7 m down a slope", roll_downhill, 3},
    {"A box slides 50 m over separate tiles", cross_tiles, 5},
    {"A ball rolls 73 m over separate tiles", roll_over_tiles, 10},
    {"The top of a tower of 12 boxes stands for 30 s", tower, 30},
    {"The same with 30 boxes", tall_tower, 30},
    {"A pendulum let go from level swings 10 times", pendulum, 20},
    {"A chain of 20 links holds the weight of 100", loaded_chain, 5},
    {"The tip of a beam of 10 welded planks stands out from a wall", welded_beam, 10},
    {"An arm of 4 planks droops to its hinges' limits", limited_arm, 10},
    {0},
};

double problem_miss(const problem *asked, const engine *physics) {
    plan scene = {0};
    carom_vec answer = asked->pose(&scene);
    void *built = physics->build(&scene, 1);
    for (long steps = lround(asked->seconds * RATE); steps > 0; steps--) {
        physics->step(built);
    }
    thing last;
    physics->read(built, scene.thing_count - 1, &last);
    physics->destroy(built);
    plan_free(&scene);
    return hypot(last.position.x - answer.x, last.position.y - answer.y);
}
