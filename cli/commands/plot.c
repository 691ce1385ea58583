/* carom plot: measures bodies at each step, and writes a chart. */
#include "commands/command.h"
#include "host/open_scene.h"
#include "io/console.h"
#include "io/files.h"
#include "io/progress.h"
#include "output/chart.h"
#include "util/text.h"

#include <math.h>
#include <stdlib.h>

typedef struct plot_settings {
    const char *output, *body, *preset;
    double time;
    int32_t threads;
} plot_settings;

static void add_series(chart *chart, carom_world *world, carom_body body, uint32_t index) {
    carom_body_def def = carom_body_def_default();
    carom_body_get(world, body, &def);
    series *line = &chart->series[chart->series_count++];
    line->body = body;
    TEXT_FORMAT(line->name, "%u", (unsigned)index);
    if (def.name) {
        TEXT_COPY(line->name, def.name);
    }
}

/* The one that was asked for, by name or index; or else the first dynamic ones. */
static int choose_bodies(chart *chart, carom_world *world, const char *name) {
    carom_body named = {0};
    if (name) {
        carom_body_find(world, name, &named);
    }
    uint32_t count = 0;
    carom_world_read_bodies(world, NULL, sizeof(carom_body_state), 0, &count);
    carom_body_state *states = calloc((size_t)count + 1, sizeof *states);
    if (!states) {
        return fail_for_memory();
    }
    carom_world_read_bodies(world, states, sizeof *states, count, NULL);
    for (uint32_t i = 0; i < count && chart->series_count < MAX_SERIES; i++) {
        bool asked_for =
            named.bits ? named.bits == states[i].body.bits : text_equal(name, text_number(i, 0).text);
        if (name ? asked_for : states[i].type == CAROM_DYNAMIC) {
            add_series(chart, world, states[i].body, i);
        }
    }
    free(states);
    if (chart->series_count > 0) {
        return EXIT_DONE;
    }
    return name ? refuse("--body is \"%s\", and no body has that name or index", name)
                : refuse("the scene has no dynamic body to plot");
}

static void measure(chart *chart, stage *self, double seconds) {
    carom_world_def def = carom_world_def_default();
    carom_world_get(stage_world(self), &def);
    uint64_t steps = (uint64_t)fmax(round(seconds * def.rate), 1);
    chart->start = def.time;
    chart->end = def.time + (double)steps / def.rate;
    progress line = progress_start();
    stage_set(self, "effects", 0);
    for (uint64_t step = 0; step <= steps; step++) {
        for (uint32_t i = 0; i < chart->series_count; i++) {
            measurement taken;
            if (stage_measure(self, chart->series[i].body, &taken)) {
                chart_add(chart, &chart->series[i], &taken);
            }
        }
        progress_show(&line, (double)step / (double)steps);
        stage_set(self, "step", step < steps);
    }
    progress_clear(&line);
}

static int plot(chart *chart, stage *self, const plot_settings *options, const char *path) {
    int status = open_scene(self, path, NULL);
    status = status == EXIT_DONE ? choose_preset(self, options->preset) : status;
    status = status == EXIT_DONE ? choose_bodies(chart, stage_world(self), options->body) : status;
    status = status == EXIT_DONE ? check_output("-o", options->output, path) : status;
    if (status != EXIT_DONE) {
        return status;
    }
    measure(chart, self, options->time);
    memory heap = {0};
    byte_array svg = {0};
    if (!chart_write_svg(chart, self, &heap, &svg)) {
        status = fail_for_memory();
    } else {
        status = write_output(options->output, svg.at, svg.count);
    }
    array_free(&heap, &svg);
    return status;
}

static int plot_scene(const void *settings, char *const *operands) {
    const plot_settings *options = settings;
    chart *chart = calloc(1, sizeof *chart);
    stage *self = open_stage(0, options->threads);
    int status = chart && self ? plot(chart, self, options, operands[0]) : fail_for_memory();
    stage_destroy(self);
    free(chart);
    return status;
}

/* clang-format off */
#define AT(setting) offsetof(plot_settings, setting)
static const option plot_options[] = {
    {"-o", "FILE", "Where to write the SVG. The default is -, standard output.", OPTION_TEXT, AT(output), 0, 0, NULL},
    {"--time", "SECONDS", "How long to simulate. The default is 10.", OPTION_NUMBER, AT(time), 0, 1e9, NULL},
    {"--body", "NAME", "The body to plot. The default is the first six dynamic ones.", OPTION_TEXT, AT(body), 0, 0, NULL},
    {"--preset", "NAME", "Uses one of the scene's presets.", OPTION_TEXT, AT(preset), 0, 0, NULL},
    {"--threads", "N", "The most threads that a step may use. The default is 1.", OPTION_INTEGER, AT(threads), 1, 64, NULL},
    {0},
};
/* clang-format on */

static const plot_settings plot_defaults = {.output = "-", .time = 10, .threads = 1};

const command plot_command = {
    .name = "plot",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Plots height, speed and energy against time, as SVG.",
    .examples = "carom plot bouncing-ball --time 6 -o ball.svg\n"
                "carom plot level.json > level.svg",
    .options = plot_options,
    .defaults = &plot_defaults,
    .settings_size = sizeof plot_defaults,
    .run = plot_scene,
};
