/* What a mover stands on and touches, and what it would hit if it went some way. */
#ifndef CAROM_STEP_CHARACTER_MOVER_QUERIES_H
#define CAROM_STEP_CHARACTER_MOVER_QUERIES_H

#include "sim/mover_rules.h"
#include "sim/shape_cast.h"

/* A mover, and what it measures its surroundings by. */
typedef struct mover_context {
    struct sim *sim;
    uint32_t id;
    uint32_t trees;
    body_controller *controller;
    vec up; /* zero where it is seen from above */
    vec gravity;
    double min_ground_cos; /* the least that a walkable normal points up */
    uint32_t platform;     /* a body that is taken to move as it did in the last slice, or NONE */
} mover_context;

typedef struct mover_supports {
    uint32_t ground, wall; /* parts, or NONE. In the crotch of two steep slopes, one is level ground */
    vec ground_normal, wall_normal;
    vec ground_point, ground_velocity;
    double wall_force; /* in the last slice */
    bool on_ceiling, on_dynamic, crushed;
} mover_supports;

INTERNAL void find_up(const struct sim *sim, uint32_t id, vec *up, vec *gravity);
INTERNAL mover_context make_mover_context(struct sim *sim, uint32_t id, uint32_t trees);

static inline bool is_walkable(const mover_context *mover, vec normal) {
    return dot(normal, mover->up) >= mover->min_ground_cos;
}

static inline bool is_steep(const mover_context *mover, vec normal) {
    return dot(normal, mover->up) > STEEP_SLOPE_TILT && !is_walkable(mover, normal);
}

static inline motion *motion_of(const mover_context *mover) {
    return &mover->sim->bodies.at[mover->id].motion;
}

static inline const struct body *body_of_part(const mover_context *mover, uint32_t part_id) {
    return &mover->sim->bodies.at[mover->sim->parts.at[part_id].body];
}

static inline void set_speed_along(vec *velocity, vec direction, double speed) {
    *velocity = vec_mul_add(*velocity, direction, speed - dot(*velocity, direction));
}

/* From its centre to its furthest point in a direction. */
INTERNAL double reach_of(const mover_context *mover, vec direction);

/* A move that would take it out of range is not made. */
INTERNAL void shift_mover(const mover_context *mover, vec shift, vec velocity);

INTERNAL mover_supports find_supports(const mover_context *mover);
/* For the game. A platform may have stopped or turned since the step, as each move to a pose does, and its
 * rider is still on it, since the next slice will take it along. */
INTERNAL mover_supports find_supports_between_steps(mover_context mover);

/* What would stop the mover if it started `shift` from where it is, and went `travel`. */
INTERNAL shape_cast cast_mover(const mover_context *mover, vec shift, vec travel);
/* The same for a ray from a point in the world. */
INTERNAL shape_cast cast_mover_ray(const mover_context *mover, vec from, vec travel);

#endif
