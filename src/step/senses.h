/* What a mover feels around it, and what it would meet if it went some way. */
#ifndef CAROM_STEP_SENSES_H
#define CAROM_STEP_SENSES_H

#include "step/probe.h"

/* A mover, and what it measures its surroundings by. */
typedef struct walker {
    sim *world;
    uint32_t id;
    uint32_t trees;
    drive *engine;
    vec up;         /* zero where it is seen from above */
    double gravity; /* its size */
    double level;   /* the least that a walkable normal points up */
} walker;

typedef struct surroundings {
    uint32_t ground, wall; /* parts, or NONE */
    vec ground_normal, wall_normal;
    vec ground_velocity;
    double wall_force; /* in the last slice */
    bool on_ceiling;
} surroundings;

INTERNAL walker walker_for(sim *world, uint32_t id, uint32_t trees);

static inline bool is_walkable(const walker *self, vec normal) {
    return self->gravity > 0 && dot(normal, self->up) >= self->level;
}

INTERNAL surroundings feel_around(const walker *self);

/* What would stop the mover if it started `shift` from where it is, and went `travel`. */
INTERNAL probe feel_ahead(const walker *self, vec shift, vec travel);
/* The same for a ray from its centre. */
INTERNAL probe look_ahead(const walker *self, vec travel);

#endif
