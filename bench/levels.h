/* What the size of a level costs: the same bodies and the same ground near them, in levels small and large.
 */
#ifndef CAROM_BENCH_LEVELS_H
#define CAROM_BENCH_LEVELS_H

#include "timing.h"

typedef enum level_form { AS_TILES, AS_SHAPES_OF_ONE_BODY, AS_BODIES } level_form;

typedef struct level {
    const char *name;
    level_form form;
    uint32_t columns, rows;
} level;

/* The last has no name. */
extern const level levels[];

/* Times are in seconds, one for each run. */
typedef struct level_costs {
    double bytes;             /* of the world with its bodies, before any checkpoint */
    double making[MOST_RUNS]; /* up to the end of the first step */
    double step[MOST_RUNS], checkpoint[MOST_RUNS];
    double rollback[MOST_RUNS]; /* a restore, and eight steps with a checkpoint after each */
} level_costs;

void time_level(const method *how, const level *map, level_costs *costs);

#endif
