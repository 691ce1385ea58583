/* Scenes whose right answer is known from mechanics. Every one runs on default settings: no flag on a
 * body, no extra sub-steps. Set CAROM_SEED to a number above 0 to vary their parameters. */
#ifndef CAROM_TESTS_TRUTH_TRUTH_H
#define CAROM_TESTS_TRUTH_TRUTH_H

#include "support/lab.h"

#include <stdlib.h>

static inline test_random random_for_line(int line) {
    const char *seed = getenv("CAROM_SEED");
    uint64_t number = seed ? strtoull(seed, NULL, 10) : 0;
    return (test_random){number << 32 | (uint64_t)line};
}

static inline double vary_on_line(double value, int line) {
    test_random random = random_for_line(line);
    return random.state >> 32 ? value * test_random_between(&random, 0.85, 1.15) : value;
}

/* The value itself or, with a seed, one up to 15% away. */
#define VARY(value) vary_on_line(value, __LINE__)
/* A source of random numbers that depends on the seed. */
#define VARIED_RANDOM() random_for_line(0)

/* Runs a case at 30, 60, 144 and 240 steps a second. */
static inline void at_every_rate(void (*run)(double rate)) {
    static const double rates[] = {30, 60, 144, 240};
    for (size_t i = 0; i < LENGTH_OF(rates); i++) {
        test_context("%g Hz", rates[i]);
        run(rates[i]);
    }
}

/* The same, in metres and in pixels by turns. `m` is a metre in the world's unit. */
static inline void at_every_rate_and_scale(void (*run)(carom_world *world, double m)) {
    static const double rates[] = {30, 60, 60, 144, 240};
    for (size_t i = 0; i < LENGTH_OF(rates); i++) {
        bool pixels = i % 2 == 0;
        test_context("%g Hz, in %s", rates[i], pixels ? "pixels" : "metres");
        carom_world *world = WORLD(.rate = rates[i], .pixels = pixels);
        run(world, pixels ? 100 : 1);
        carom_world_destroy(world);
    }
}

/* Makes a test `name` of the case `name_in`. */
#define AT_EVERY_RATE_AND_SCALE(name)                                                                        \
    static void name(void) {                                                                                 \
        at_every_rate_and_scale(name##_in);                                                                  \
    }

/* How far a body goes from rest in t seconds, under an acceleration and a drag. */
static inline double run_up(double acceleration, double drag, double t) {
    return acceleration / drag * (t + expm1(-drag * t) / drag);
}

#endif
