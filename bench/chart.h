/* A bar chart of speed ratios, as SVG. */
#ifndef CAROM_BENCH_CHART_H
#define CAROM_BENCH_CHART_H

#include "timing.h"

enum { MOST_BARS = 64 };

typedef struct chart {
    size_t count;
    struct {
        const char *name;
        spread ratio;
    } bars[MOST_BARS];
} chart;

/* False if the file cannot be written. */
bool chart_write(const chart *ratios, const char *peer, const char *path);

#endif
