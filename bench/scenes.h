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
    const flaw *second_quality; /* or NULL */
    size_t look_every;          /* steps between looks for the worst of each flaw; 0 looks only at the end */
    bool in_growth;             /* it has a row in the table of growth without being named */
} workload;

/* Each list ends with an entry that has no name. */
extern const workload races[];  /* the everyday kinds of load */
extern const workload cliffs[]; /* where an engine's short cuts might fail it */
extern const workload spikes[]; /* small scenes in which one step might be slow */

plan plan_for(const workload *load, double scale);

/* At least 1. */
int scaled_count(double count);
/* A grid of balls about 0.2 m wide and 0.3 m apart, from a corner; `like` gives their surface. */
void add_shower(plan *scene, int columns, int rows, carom_vec corner, thing like);
void draw_up_pit(plan *scene, double scale);
/* Walls with the surface of `like`. */
void wall_in(plan *scene, double width, double height, thing like);

/* The races that are in rigs.c and games.c. */
void draw_up_ragdolls(plan *scene, double scale);
void draw_up_worms(plan *scene, double scale);
void draw_up_carts(plan *scene, double scale);
void draw_up_raft(plan *scene, double scale);
void draw_up_toybox(plan *scene, double scale);
void draw_up_towers(plan *scene, double scale);

/* How long the scenes last whose ground or kicks must last as long. */
enum { CARTS_SECONDS = 120, TOYBOX_SECONDS = 200, TOWERS_SECONDS = 54 };

#endif
