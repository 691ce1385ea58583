/* The scenes that are timed. */
#ifndef CAROM_BENCH_SCENES_H
#define CAROM_BENCH_SCENES_H

#include "engine.h"
#include "flaws.h"

typedef struct workload {
    const char *name;
    /* `scale` multiplies the number of bodies. */
    void (*draw_up)(plan *scene, double scale);
    double seconds;
    const flaw *quality; /* or NULL */
    double warm_up;      /* seconds that are run first, and not timed */
    /* What a game does before each step, which is timed with it; or NULL. */
    void (*play)(const engine *physics, void *built, const plan *scene, size_t step);
} workload;

/* Both lists end with an entry that has no name. */
extern const workload races[];  /* the everyday kinds of load */
extern const workload cliffs[]; /* where an engine's short cuts might fail it */

plan plan_for(const workload *load, double scale);

/* At least 1. */
int scaled_count(double count);
/* A grid of balls about 0.2 m wide and 0.3 m apart, from a corner; `like` gives their surface. */
void add_shower(plan *scene, int columns, int rows, carom_vec corner, thing like);
void draw_up_pit(plan *scene, double scale);

#endif
