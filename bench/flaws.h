/* How wrong a run's end is. Speed counts only beside these: less is better. */
#ifndef CAROM_BENCH_FLAWS_H
#define CAROM_BENCH_FLAWS_H

#include "plan.h"

typedef struct flaw {
    const char *name;
    /* `end` is the plan's things as the run left them. */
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

#endif
