/* Small scenes whose answer is known from mechanics, to set two engines' errors side by side. */
#ifndef CAROM_BENCH_ACCURACY_H
#define CAROM_BENCH_ACCURACY_H

#include "engine.h"

typedef struct problem {
    const char *story;
    /* Returns where the last thing should be at the end. */
    carom_vec (*pose)(plan *scene);
    double seconds;
} problem;

/* It ends with an entry that has no story. */
extern const problem problems[];

/* How far from that the engine leaves it, in metres. */
double problem_miss(const problem *asked, const engine *physics);

#endif
