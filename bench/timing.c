#include "timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double clock_seconds(const method *how) {
    if (how->cpu_time) {
        return (double)clock() / CLOCKS_PER_SEC;
    }
    static time_t first; /* taken off, since a double cannot hold the nanoseconds since 1970 */
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    first = first ? first : now.tv_sec;
    return (double)(now.tv_sec - first) + 1e-9 * (double)now.tv_nsec;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

spread spread_of(const double *values, int count) {
    double sorted[MOST_RUNS];
    memcpy(sorted, values, (size_t)count * sizeof *values);
    qsort(sorted, (size_t)count, sizeof *sorted, ascending);
    return (spread){sorted[0], (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[count - 1]};
}

spread ratio_of(const double *above, const double *below, int count) {
    double ratios[MOST_RUNS];
    for (int i = 0; i < count; i++) {
        ratios[i] = above[i] / below[i];
    }
    return spread_of(ratios, count);
}

static void inspect_end(const workload *load, entrant *runner, void *built) {
    const plan *scene = runner->scene;
    if (load->quality) {
        thing *end = zeroed(scene->thing_count, sizeof *end);
        for (size_t i = 0; i < scene->thing_count; i++) {
            end[i] = scene->things[i];
            runner->physics->read(built, i, &end[i]);
        }
        runner->flaw = load->quality->measure(scene, end);
        free(end);
    }
    if (runner->physics == &our_engine) {
        carom_world_stats stats;
        insist(our_world(built), carom_world_read(our_world(built), &stats, sizeof stats));
        runner->bytes = (double)stats.bytes;
    }
}

static size_t steps_in(const method *how, double seconds) {
    return (size_t)ceil(fmin(seconds, how->seconds) * RATE);
}

/* What reading the clock adds to each step's time. That is a fifth of the shortest steps. */
static double cost_of_clock(const method *how) {
    enum { READINGS = 100, TRIES = 20 };
    double least = HUGE_VAL;
    for (int tries = 0; tries < TRIES; tries++) {
        double first = clock_seconds(how);
        double last = first;
        for (int reading = 0; reading < READINGS; reading++) {
            last = clock_seconds(how);
        }
        least = fmin(least, (last - first) / READINGS);
    }
    return least;
}

/* The first step is left out, as part of loading. */
static void run_once(const method *how, const workload *load, entrant *runner, int run, double *least_costs) {
    const engine *physics = runner->physics;
    void *built = physics->build(runner->scene, runner->threads);
    for (size_t step = 0; step <= steps_in(how, load->warm_up); step++) {
        physics->step(built);
    }
    size_t steps = steps_in(how, load->seconds);
    double start = clock_seconds(how);
    double before = start;
    for (size_t step = 0; step < steps; step++) {
        if (load->play) {
            load->play(physics, built, runner->scene, step);
        }
        physics->step(built);
        double after = clock_seconds(how);
        least_costs[step] =
            run == 0 || after - before < least_costs[step] ? after - before : least_costs[step];
        before = after;
    }
    runner->mean_step[run] = (before - start) / (double)steps - cost_of_clock(how);
    if (run == 0) {
        inspect_end(load, runner, built);
    }
    physics->destroy(built);
}

void run_in_turns(const method *how, const workload *load, entrant *entrants, size_t count) {
    size_t steps = steps_in(how, load->seconds);
    double *least_costs = zeroed(count * steps, sizeof *least_costs);
    for (int run = 0; run < how->runs; run++) {
        for (size_t i = 0; i < count; i++) {
            run_once(how, load, &entrants[i], run, least_costs + i * steps);
        }
    }
    for (size_t i = 0; i < count * steps; i++) {
        entrants[i / steps].slowest_step = fmax(entrants[i / steps].slowest_step, least_costs[i]);
    }
    free(least_costs);
}
