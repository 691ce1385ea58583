/* The benchmark's results, printed as Markdown tables. */
#ifndef CAROM_BENCH_TABLES_H
#define CAROM_BENCH_TABLES_H

#include "chart.h"

typedef struct session {
    method how;
    const engine *peer; /* or NULL */
    int threads;        /* for the table of threads */
    chart ratios;       /* of the rows printed so far */
} session;

typedef struct table {
    const char *name;
    const char *heading;
    const workload *scenes; /* a row for each; NULL if the table has rows of its own */
    void (*print)(session *bench, const workload *load);
    bool slow; /* unless scenes are named, it has only those that are `in_growth` */
} table;

/* The first tables are the contests, which between them have every scene once. */
enum { TABLES = 8, CONTESTS = 3 };

extern const table tables[TABLES];

/* A line on the chart's bars from `first` on, if there are several: their geometric mean, and the losses. */
void print_summary(const chart *ratios, size_t first);

#endif
