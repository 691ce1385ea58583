/* Timing what a game asks of Carom besides steps. Each result is in seconds, one for each run. */
#ifndef CAROM_BENCH_CALLS_H
#define CAROM_BENCH_CALLS_H

#include "timing.h"

/* From a scene's text to the end of its first step. */
void time_loading(const method *how, const plan *scene, double *seconds);

/* Of one call, in the pit. Only the first is with no balls in it. */
typedef struct timeline_costs {
    double empty_prediction[MOST_RUNS], full_prediction[MOST_RUNS];
    double step[MOST_RUNS], checkpoint[MOST_RUNS], restore[MOST_RUNS];
} timeline_costs;

void time_timeline(const method *how, timeline_costs *costs);

#endif
