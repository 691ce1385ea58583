/* How wrong a run is. Speed counts only beside these: less is better. */
#ifndef CAROM_BENCH_FLAWS_H
#define CAROM_BENCH_FLAWS_H

#include "plan.h"

typedef struct flaw {
    const char *name;
    /* `end` is the plan's things as the run has left them so far. */
    double (*measure)(const plan *scene, const thing *end);
} flaw;

/* The 99th percentile over touching balls, as a share of the smaller radius; infinite if one escaped. */
extern const flaw overlap;
/* Of kinetic energy, among equal balls. */
extern const flaw energy_drift;
/* By the body that moved most. */
extern const flaw distance_moved;
/* Bodies outside the first thing. */
extern const flaw escapes;
/* The mean distance between the two halves of a hinge. */
extern const flaw hinge_gap;
/* The greatest such distance. */
extern const flaw widest_gap;
/* The furthest that a hinge is past one of its limits. */
extern const flaw overshoot;
/* Bodies outside the room. */
extern const flaw out_of_room;
/* The 99th percentile over squares the size of the first thing, as a share of their side. */
extern const flaw square_overlap;
/* By the box that moved most, of those that stand in the list before a ball that is yet to be kicked. */
extern const flaw moved_unhit;

#endif
