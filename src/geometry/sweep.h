/* When two hulls in flight first touch, by conservative advancement: find a plane that parts them,
 * move on by the least time in which anything could reach it, and look again. */
#ifndef CAROM_GEOMETRY_SWEEP_H
#define CAROM_GEOMETRY_SWEEP_H

#include "geometry/flight.h"
#include "geometry/manifold.h"

/* A hull carried by a flight. */
typedef struct sweep {
    hull shape;
    const flight *way;
    vec local_center; /* the centre of mass, in the hull's frame */
    double arm;       /* from there to the furthest of the hull's points; at 0, turning changes nothing */
    double known_angle;
    rot known_rotation; /* of known_angle, to save working it out */
} sweep;

typedef struct sweep_rules {
    double from, until; /* times */
    double touch;       /* a gap that counts as none */
    double slack;       /* how much deeper a touch that is not closing may get before another look */
    double still_speed; /* a touch that closes more slowly than this is no impact */
    seam_rules seams;   /* its velocity is filled in as needed */
    double *least_gap;  /* NULL, or lowered to each gap that is measured */
} sweep_rules;

typedef enum sweep_outcome {
    SWEEP_MISS,
    SWEEP_HIT,
    SWEEP_UNFINISHED /* nothing happens before the time given; search on from there */
} sweep_outcome;

ALWAYS_INLINE pose sweep_frame(const sweep *moving, const motion *now) {
    bool known = moving->arm == 0 || now->angle == moving->known_angle;
    rot rotation = known ? moving->known_rotation : rot_from_angle(now->angle);
    return (pose){vec_sub(now->center, rotate(rotation, moving->local_center)), rotation};
}

ALWAYS_INLINE placed sweep_place(const sweep *moving, const motion *now) {
    return (placed){moving->shape, sweep_frame(moving, now)};
}

/* The manifold at the given motions, with the seam rules told how the two are moving. */
INTERNAL void sweep_collide(const sweep *a, const motion *now_a, const sweep *b, const motion *now_b,
                            double reach, seam_rules seams, manifold *out);

/* The first time at which the two touch and are closing. */
INTERNAL sweep_outcome find_impact(const sweep *a, const sweep *b, const sweep_rules *rules, double *time);
/* The same for two discs about their centres of mass. */
INTERNAL sweep_outcome find_disc_impact(const flight *a, const flight *b, double radii,
                                        const sweep_rules *rules, double *time);

/* For sensors: the first time at which the two overlap, and at which they no longer do. */
INTERNAL sweep_outcome find_entry(const sweep *a, const sweep *b, const sweep_rules *rules, double *time);
INTERNAL sweep_outcome find_exit(const sweep *a, const sweep *b, const sweep_rules *rules, double *time);

#endif
