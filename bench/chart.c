#include "chart.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 760, LEFT = 140, RIGHT = 60, TOP = 64, ROW = 24, BOTTOM = 32 };

/* Powers of two at the ends of the axis. */
typedef struct axis {
    int low, high;
} axis;

static double x_of(axis span, double ratio) {
    return LEFT + (WIDTH - LEFT - RIGHT) * (log2(ratio) - span.low) / (span.high - span.low);
}

static axis axis_for(const chart *ratios) {
    axis span = {-1, 1};
    for (size_t i = 0; i < ratios->count; i++) {
        span.low = (int)fmin(span.low, floor(log2(fmax(ratios->bars[i].ratio.least, 1e-3))));
        span.high = (int)fmax(span.high, ceil(log2(fmin(ratios->bars[i].ratio.most, 1e6))));
    }
    return span;
}

static void draw_grid(FILE *file, axis span, int bottom) {
    double even = x_of(span, 1);
    fprintf(file, "<text x='%.1f' y='%d' text-anchor='end'>&#8592; Carom is slower</text>\n", even - 8,
            TOP - 8);
    fprintf(file, "<text x='%.1f' y='%d'>Carom is faster &#8594;</text>\n", even + 8, TOP - 8);
    for (int power = span.low; power <= span.high; power++) {
        double x = x_of(span, exp2(power));
        fprintf(file, "<path d='M%.1f %dV%d' stroke='%s'/>\n", x, TOP, bottom, power ? "#e2e5e9" : "#24292f");
        fprintf(file, "<text x='%.1f' y='%d' text-anchor='middle'>%g&#215;</text>\n", x, bottom + 18,
                exp2(power));
    }
}

/* It grows from the line of equal speed, and carries a whisker for its spread. */
static void draw_bar(FILE *file, axis span, int middle, const char *name, spread ratio) {
    double even = x_of(span, 1);
    double end = x_of(span, ratio.median);
    double most = x_of(span, ratio.most);
    fprintf(file, "<text x='%d' y='%d' text-anchor='end'>%s</text>\n", LEFT - 10, middle + 4, name);
    fprintf(file, "<path d='M%.1f %dH%.1f' stroke='%s' stroke-width='16'/>\n", even, middle, end,
            ratio.median >= 1 ? "#4c8ed9" : "#e08a3c");
    if (ratio.least < ratio.most) {
        fprintf(file, "<path d='M%.1f %dv8v-4H%.1fv4v-8' stroke='#24292f' fill='none'/>\n",
                x_of(span, ratio.least), middle - 4, most);
    }
    fprintf(file, "<text x='%.1f' y='%d'>%.*f&#215;</text>\n", fmax(most, even) + 6, middle + 4,
            ratio.median < 2 ? 2 : 1, ratio.median);
}

bool chart_write(const chart *ratios, const char *peer, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    int bottom = TOP + ROW * (int)ratios->count;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
            "font-size='13' fill='#24292f'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, bottom + BOTTOM);
    fprintf(file,
            "<text x='%d' y='28' font-size='15'>%s's time over Carom's (median and range of runs)</text>\n",
            LEFT, peer);
    axis span = axis_for(ratios);
    draw_grid(file, span, bottom);
    for (size_t i = 0; i < ratios->count; i++) {
        draw_bar(file, span, TOP + ROW * (int)i + ROW / 2, ratios->bars[i].name, ratios->bars[i].ratio);
    }
    fputs("</svg>\n", file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
