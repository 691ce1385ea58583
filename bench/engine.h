/* What the benchmark asks of an engine. */
#ifndef CAROM_BENCH_ENGINE_H
#define CAROM_BENCH_ENGINE_H

#include "plan.h"

typedef struct engine {
    const char *name;
    void *(*build)(const plan *scene, int threads);
    void (*destroy)(void *built);
    void (*step)(void *built);
    /* Destroys the body of a thing, and makes another in its place. */
    void (*replace)(void *built, size_t index, const thing *item);
    /* The share of the way at which a ray first meets something, or 1. */
    double (*cast)(void *built, carom_vec from, carom_vec to);
    /* Brings a thing's position, angle and velocity up to date. */
    void (*read)(void *built, size_t index, thing *item);
    void (*apply)(void *built, const kick *push);
} engine;

extern const engine our_engine;
/* The world inside what our_engine built. */
carom_world *our_world(void *built);
carom_body our_body(void *built, size_t index);
/* Ends the program with the world's error, if there is one. */
void insist(carom_world *world, carom_status status);

/* Linked in only where Box2D is installed. */
extern const engine box2d_engine;

#endif
