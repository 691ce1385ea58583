/* carom-bench: the command line. */
#include "tables.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: carom-bench [TABLE ...] [SCENE ...] [OPTION ...]\n"
    "Times Carom, and Box2D if that was installed when this was built. Prints Markdown.\n"
    "With no names it prints every table. A scene alone gives its row of race, cliffs or spikes.\n"
    "The table of growth has four scenes, unless others are named.\n\n"
    "  --runs N      times each scene is run (3)\n"
    "  --scale F     multiplies the number of bodies (1)\n"
    "  --seconds S   the most simulated time for any scene\n"
    "  --threads N   for the table of threads (2)\n"
    "  --cpu         count the processor's time, not the wall's; for a busy machine\n"
    "  --alone       leave out Box2D\n"
    "  --chart FILE  draw the ratios of race and cliffs as SVG\n";

enum { MOST_NAMES = 32 };

typedef struct request {
    session bench;
    const char *chart_path;
    bool table_named[TABLES];
    const char *scene_names[MOST_NAMES];
    size_t scenes_named;
} request;

static void print_usage(FILE *out) {
    fprintf(out, "%s\nTables:", usage);
    for (size_t i = 0; i < TABLES; i++) {
        fprintf(out, " %s", tables[i].name);
    }
    for (size_t i = 0; i < CONTESTS; i++) {
        fprintf(out, "\nScenes of %s:", tables[i].name);
        for (const workload *load = tables[i].scenes; load->name; load++) {
            fprintf(out, " %s", load->name);
        }
    }
    fputs("\n", out);
}

static _Noreturn void refuse(const char *word) {
    fprintf(stderr, "carom-bench: \"%s\" is unknown, or its value is missing or out of range\n\n", word);
    print_usage(stderr);
    exit(2);
}

static double number_after(char **word, double least, double most) {
    char *end = NULL;
    double value = word[1] ? strtod(word[1], &end) : NAN;
    if (!(value >= least && value <= most) || *end) {
        refuse(*word);
    }
    return value;
}

static void read_name(request *asked, const char *name) {
    for (size_t i = 0; i < TABLES; i++) {
        if (strcmp(name, tables[i].name) == 0) {
            asked->table_named[i] = true;
            return;
        }
        for (const workload *load = tables[i].scenes; load && load->name; load++) {
            if (strcmp(name, load->name) == 0 && asked->scenes_named < MOST_NAMES) {
                asked->scene_names[asked->scenes_named++] = load->name;
                return;
            }
        }
    }
    refuse(name);
}

static void read_words(request *asked, char **word) {
    method *how = &asked->bench.how;
    for (; *word; word++) {
        if (strcmp(*word, "--runs") == 0) {
            how->runs = (int)number_after(word++, 1, MOST_RUNS);
        } else if (strcmp(*word, "--scale") == 0) {
            how->scale = number_after(word++, 1e-3, 100);
        } else if (strcmp(*word, "--seconds") == 0) {
            how->seconds = number_after(word++, 1e-3, 1e6);
        } else if (strcmp(*word, "--threads") == 0) {
            asked->bench.threads = (int)number_after(word++, 1, 64);
        } else if (strcmp(*word, "--cpu") == 0) {
            how->cpu_time = true;
        } else if (strcmp(*word, "--alone") == 0) {
            asked->bench.peer = NULL;
        } else if (strcmp(*word, "--chart") == 0 && word[1]) {
            asked->chart_path = *++word;
        } else {
            read_name(asked, *word);
        }
    }
}

static bool wants_table(const request *asked, size_t index) {
    bool any = false;
    for (size_t i = 0; i < TABLES; i++) {
        any |= asked->table_named[i];
    }
    return any ? asked->table_named[index] : asked->scenes_named == 0 || index < CONTESTS;
}

static bool wants_scene(const request *asked, const table *which, const workload *load) {
    bool named = asked->scenes_named == 0 && (!which->slow || load->in_growth);
    for (size_t i = 0; i < asked->scenes_named; i++) {
        named |= asked->scene_names[i] == load->name;
    }
    return named;
}

static void print_table(request *asked, const table *which) {
    if (!which->scenes) {
        printf("\n%s\n", which->heading);
        which->print(&asked->bench, NULL);
        return;
    }
    int rows = 0;
    size_t first_bar = asked->bench.ratios.count;
    for (const workload *load = which->scenes; load->name; load++) {
        if (wants_scene(asked, which, load)) {
            if (rows++ == 0) {
                printf("\n%s\n", which->heading);
            }
            which->print(&asked->bench, load);
            fflush(stdout);
        }
    }
    print_summary(&asked->bench.ratios, first_bar);
}

static void draw_chart(const session *bench, const char *path) {
    if (bench->ratios.count == 0) {
        fputs("carom-bench: no chart was drawn; it needs Box2D, and a row of race or cliffs\n", stderr);
    } else if (!chart_write(&bench->ratios, bench->peer->name, path)) {
        give_up("the chart cannot be written; check its folder");
    }
}

int main(int argc, char **argv) {
    request asked = {.bench = {.how = {.runs = 3, .scale = 1, .seconds = INFINITY}, .threads = 2}};
#ifdef CAROM_BENCH_BOX2D
    asked.bench.peer = &box2d_engine;
#endif
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    read_words(&asked, argv + 1);
    printf("Carom %s%s. ", carom_version(), asked.bench.peer ? " beside Box2D" : " alone");
    printf(asked.bench.how.runs > 1 ? "Times are medians of %d runs; ratios give their range too.\n"
                                    : "Times are of %d run.\n",
           asked.bench.how.runs);
    for (size_t i = 0; i < TABLES; i++) {
        if (wants_table(&asked, i)) {
            print_table(&asked, &tables[i]);
        }
    }
    if (asked.chart_path) {
        draw_chart(&asked.bench, asked.chart_path);
    }
    return EXIT_SUCCESS;
}
