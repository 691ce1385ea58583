/* Running a scene against the clock. */
#ifndef CAROM_BENCH_TIMING_H
#define CAROM_BENCH_TIMING_H

#include "scenes.h"

enum { MOST_RUNS = 99 };

typedef struct method {
    int runs;
    double scale;   /* of the number of bodies */
    double seconds; /* the most that any scene runs for */
    bool cpu_time;  /* of the process, which other programs disturb less; it costs more to read */
} method;

double clock_seconds(const method *how);

typedef struct spread {
    double least, median, most;
} spread;

spread spread_of(const double *values, int count);
/* Of the ratios, run by run. */
spread ratio_of(const double *above, const double *below, int count);

/* An engine on a scene, over several runs. */
typedef struct entrant {
    const engine *physics;
    int threads;
    const plan *scene;

    double mean_step[MOST_RUNS]; /* seconds */
    /* Every run takes the same steps, so a step's cost is its least over the runs. This is the largest
     * such cost, which leaves out the moments when the machine was busy with something else. */
    double slowest_step;
    double flaw, second_flaw; /* the worst that were seen */
    double bytes;             /* that Carom held at the end */
} entrant;

/* They take turns, so that a drift in the machine's speed reaches them all. */
void run_in_turns(const method *how, const workload *load, entrant *entrants, size_t count);

#endif
