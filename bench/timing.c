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

/* Keeps the worst of each flaw. The first `kicks` of the scene's kicks have been given. */
static void look_for_flaws(const workload *load, entrant *runner, void *built, size_t kicks) {
    const plan *scene = runner->scene;
    thing *now = zeroed(scene->thing_count, sizeof *now);
    bool finite = true;
    for (size_t i = 0; i < scene->thing_count; i++) {
        now[i] = scene->things[i];
        runner->physics->read(built, i, &now[i]);
        finite &= isfinite(now[i].position.x + now[i].position.y + now[i].angle) != 0;
    }
    for (size_t i = 0; i < kicks; i++) {
        now[scene->kicks[i].target].kicked = true;
    }
    runner->flaw = finite ? fmax(runner->flaw, load->quality->measure(scene, now)) : INFINITY;
    if (load->second_quality) {
        runner->second_flaw = fmax(runner->second_flaw, load->second_quality->measure(scene, now));
    }
    free(now);
}

static double bytes_held(void *built) {
    carom_world_stats stats;
    insist(our_world(built), carom_world_read(our_world(built), &stats, sizeof stats));
    return (double)stats.bytes;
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

/* The first step is left out, as part of loading, and the clock stands still during a look for flaws. */
static void run_once(const method *how, const workload *load, entrant *runner, int run, double *least_costs) {
    const engine *physics = runner->physics;
    void *built = physics->build(runner->scene, runner->threads);
    for (size_t step = 0; step <= steps_in(how, load->warm_up); step++) {
        physics->step(built);
    }
    size_t steps = steps_in(how, load->seconds);
    const plan *scene = runner->scene;
    size_t kicks = 0;
    double total = 0;
    double before = clock_seconds(how);
    for (size_t step = 0; step < steps; step++) {
        for (; kicks < scene->kick_count && scene->kicks[kicks].step <= step; kicks++) {
            physics->apply(built, &scene->kicks[kicks]);
        }
        if (load->play) {
            load->play(physics, built, scene, step);
        }
        physics->step(built);
        double after = clock_seconds(how);
        least_costs[step] =
            run == 0 || after - before < least_costs[step] ? after - before : least_costs[step];
        total += after - before;
        before = after;
        bool due = step + 1 == steps || (load->look_every && (step + 1) % load->look_every == 0);
        if (run == 0 && load->quality && due) {
            look_for_flaws(load, runner, built, kicks);
            before = clock_seconds(how);
        }
    }
    runner->mean_step[run] = total / (double)steps - cost_of_clock(how);
    if (physics == &our_engine) {
        runner->bytes = bytes_held(built);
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
