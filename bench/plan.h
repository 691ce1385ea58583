/* A scene as plain data, which any engine can build. Lengths are in metres, and y is up. */
#ifndef CAROM_BENCH_PLAN_H
#define CAROM_BENCH_PLAN_H

#include <carom/carom.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#define RATE 60
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MOST_CORNERS = 8 };

/* A body: a box if it has an extent, else a regular polygon if it has corners, else a capsule if it has a
 * length, else a circle. */
typedef struct thing {
    int32_t type;
    int corners;
    double radius;
    double length; /* between the centres of a capsule's ends, along x; with no radius it is a segment */
    carom_vec extent;
    bool hollow;   /* a box of four walls, each a metre thick, whose middle lines span the extent */
    bool l_shaped; /* two boxes, along the bottom and the left of the extent, each a third of it thick */
    carom_vec position, velocity;
    double angle, spin;
    double restitution, friction, rolling_resistance;
    double mass;  /* or 0 for a density of 1 */
    int layer;    /* things that share one from 1 to 31 pass through each other */
    bool one_way; /* solid from above only. Box2D has no such shape, so nothing may touch it */
    bool bullet;  /* Box2D is to sweep it against moving bodies too, as Carom does every body */
    bool kicked;  /* so far in a run */
} thing;

typedef struct hinge {
    size_t a, b; /* things */
    carom_vec pivot;
    bool welded;
    double lower, upper; /* limits of the angle turned since the start; none if they are equal */
    double motor_speed, motor_torque;
} hinge;

/* An impulse at a thing's centre of mass. */
typedef struct kick {
    size_t step; /* the timed step that it comes before */
    size_t target;
    carom_vec impulse;
} kick;

/* It accelerates each thing toward itself by strength * (1 - distance / radius). */
typedef struct magnet {
    carom_vec position;
    double radius, strength;
} magnet;

typedef struct plan {
    double gravity; /* downward */
    bool sleep;
    carom_vec room; /* walls from the origin to here, unless it is zero */
    bool own_walls; /* the room's walls are among the things */
    double wall_restitution, wall_friction;
    carom_vec *ground; /* a chain, from left to right */
    double ground_friction;
    magnet pull; /* unless it has no strength */
    thing *things;
    hinge *hinges;
    kick *kicks; /* in order of time */
    size_t ground_count, thing_count, hinge_count, kick_count;
    uint64_t random;
} plan;

void plan_add(plan *scene, thing item);
/* The result lasts until the next. */
hinge *plan_join(plan *scene, size_t a, size_t b, carom_vec pivot);
void plan_kick(plan *scene, double seconds, size_t target, carom_vec impulse);
void plan_free(plan *scene);

double plan_uniform(plan *scene, double low, double high);
double plan_gauss(plan *scene, double deviation);

/* The point at a distance and an angle from another. */
carom_vec polar_from(carom_vec origin, double distance, double angle);

/* The capsule whose ends have these centres. */
thing thing_between(carom_vec start, carom_vec end, double radius, double friction);
carom_vec thing_corner(const thing *item, int index);
/* Of a box: 1, or 2 if it is L-shaped, or 4 if it is hollow. */
int thing_slab_count(const thing *item);
void thing_slab(const thing *item, int index, carom_vec *extent, carom_vec *offset);

/* Like calloc, but it ends the program when there is no memory. */
void *zeroed(size_t count, size_t size);
_Noreturn void give_up(const char *why);

#endif
