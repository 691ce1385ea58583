/* Setting bodies on their paths, and keeping their boxes around those paths. */
#ifndef CAROM_STEP_PATHS_H
#define CAROM_STEP_PATHS_H

#include "step/sim.h"

/* Starts every awake body on the path that it would take if it met nothing. */
INTERNAL void launch_awake_bodies(sim *world);

/* Starts a free body on a new path, at a time within the slice. Returns when its forces next change. */
INTERNAL double relaunch_body(sim *world, uint32_t id, const motion *from, double time);

/* Fits a body's boxes to a path that it has just begun. */
INTERNAL void update_reach(sim *world, uint32_t id);
/* TALLY_FAST and TALLY_STRAYED, as they apply to a body on the solver's path. */
INTERNAL uint32_t judge_solved_path(const sim *world, uint32_t id);

/* Gives a body the path and the boxes of standing where it is, as it has when it is not awake. */
INTERNAL void stand_still(sim *world, uint32_t id);
/* Just the boxes. */
INTERNAL void refit_body(sim *world, uint32_t id);
/* The box of one such part. */
INTERNAL aabb resting_reach(const sim *world, const part *piece);

/* A body's motion at a time in the slice, with the banked velocity counted in. */
ALWAYS_INLINE motion true_motion(const path *route, double time) {
    motion now = flight_at(&route->way, time);
    duo_store(&now.velocity, duo_add(duo_load(&now.velocity), duo_load(&route->banked)));
    now.spin += route->banked_spin;
    return now;
}

#endif
