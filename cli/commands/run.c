/* carom run: steps a scene, and prints a report or rows. */
#include "commands/command.h"
#include "io/console.h"
#include "io/files.h"
#include "io/progress.h"
#include "output/report.h"
#include "output/rows.h"
#include "platform/platform.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { UNSET = -1 };
enum { FORMAT_REPORT, FORMAT_CSV, FORMAT_JSON, FORMAT_NONE /* a saved world takes standard output */ };

typedef struct run_settings {
    double time, rate;
    int32_t format, every, threads, simd;
    bool events, hash;
    const char *save;
} run_settings;

typedef struct run {
    run_settings options;
    const char *path;
    run_state state;
    progress progress;
    table rows;
    report report;
} run;

static bool prints_rows(const run_settings *options) {
    return options->format == FORMAT_CSV || options->format == FORMAT_JSON;
}

static int warn_of_overflows(run *job) {
    if (!run_state_read_events(&job->state)) {
        return fail_for_memory();
    }
    progress_clear(&job->progress);
    EACH (carom_event, event, job->state.events) {
        if (event->kind == CAROM_EVENT_OVERFLOW) {
            fprintf(stderr, "carom: warning: the body \"%s\" ran out of range at %.6g s, and was stopped\n",
                    run_state_label(&job->state, event->a).text, event->time);
        }
    }
    return EXIT_DONE;
}

static int take_step(run *job) {
    carom_status status = carom_world_step(job->state.world);
    if (status == CAROM_OK) {
        return EXIT_DONE;
    }
    if (status == CAROM_ERR_OVERFLOW) {
        return warn_of_overflows(job);
    }
    progress_clear(&job->progress);
    return fail("%s", carom_world_error(job->state.world)->message);
}

/* False if memory has run out or the output has failed. */
static bool record_step(run *job, uint64_t step, bool is_last) {
    const run_settings *options = &job->options;
    if (options->format == FORMAT_NONE) {
        return true;
    }
    if (options->format == FORMAT_REPORT) {
        bool read = run_state_read_events(&job->state);
        report_update(&job->report, &job->state);
        return read;
    }
    if (options->events) {
        run_state_read_events(&job->state);
        add_event_rows(&job->rows, &job->state);
    } else if (is_last || (options->every > 0 && step % (uint64_t)options->every == 0)) {
        add_state_rows(&job->rows, &job->state);
    } else {
        return true;
    }
    return table_flush(&job->rows);
}

static void start_output(run *job) {
    const run_settings *options = &job->options;
    job->progress = progress_start();
    if (options->format == FORMAT_REPORT) {
        report_start(&job->report, &job->state);
    }
    if (!prints_rows(options)) {
        return;
    }
    /* Rows that scroll by show progress well enough, and would break into the line. */
    job->progress.wanted &= !platform_is_terminal(stdout) || (options->every == 0 && !options->events);
    table_open(&job->rows, &job->state.heap, options->format == FORMAT_JSON,
               options->events ? "events" : "states", options->events ? event_columns : state_columns);
    if (!options->events) {
        add_state_rows(&job->rows, &job->state);
        table_flush(&job->rows);
    }
}

static void end_output(run *job, bool is_complete) {
    uint64_t bits = 0;
    char hash[17];
    bool shows_hash =
        is_complete && job->options.hash && carom_world_hash(job->state.world, &bits) == CAROM_OK;
    snprintf(hash, sizeof hash, "%08x%08x", (unsigned)(bits >> 32), (unsigned)bits);
    if (prints_rows(&job->options)) {
        table_close(&job->rows, shows_hash ? hash : NULL);
    } else if (is_complete && job->options.format == FORMAT_REPORT) {
        report_print(&job->report, &job->state, job->path);
    }
    if (shows_hash && job->options.format != FORMAT_JSON) {
        bool in_report = job->options.format == FORMAT_REPORT;
        fprintf(in_report ? stdout : stderr, "%shash %s\n", in_report ? "\n" : "", hash);
    }
}

/* If standard output fails this stops early, and leaves main to say so. */
static int simulate(run *job, uint64_t steps) {
    uint64_t first_step = run_state_stats(&job->state).step;
    int status = EXIT_DONE;
    bool going = true;
    start_output(job);
    for (uint64_t taken = 1; taken <= steps && going; taken++) {
        status = take_step(job);
        if (taken < steps) {
            progress_show(&job->progress, (double)taken / (double)steps);
        } else {
            progress_clear(&job->progress); /* before the last rows */
        }
        going = status == EXIT_DONE && record_step(job, first_step + taken, taken == steps);
    }
    progress_clear(&job->progress);
    end_output(job, going);
    return status == EXIT_DONE && job->state.heap.failed ? fail_for_memory() : status;
}

static int save_world(carom_world *world, const char *path) {
    size_t length = 0;
    void *bytes = NULL;
    carom_status status = carom_scene_save(world, NULL, 0, &length);
    if (status == CAROM_OK) {
        bytes = malloc(length);
        if (!bytes) {
            return fail_for_memory();
        }
        status = carom_scene_save(world, bytes, length, NULL);
    }
    int result = status == CAROM_OK ? write_output(path, bytes, length)
                                    : fail("cannot save %s: %s", path, carom_world_error(world)->message);
    free(bytes);
    return result;
}

static int run_world(run *job, bool is_saved) {
    const run_settings *options = &job->options;
    carom_world *world = job->state.world;
    /* A saved world may be replaced by its own future. */
    int status =
        options->save ? check_output("--save", options->save, is_saved ? NULL : job->path) : EXIT_DONE;
    if (status != EXIT_DONE) {
        return status;
    }
    carom_world_def def = carom_world_def_default();
    carom_world_get(world, &def);
    if (options->rate != UNSET && options->rate != def.rate) {
        def.rate = options->rate;
        if (carom_world_set(world, &def) != CAROM_OK) {
            return fail_on_scene(job->path, carom_world_error(world));
        }
    }
    if (!body_index_build(&job->state.order, &job->state.heap, world)) {
        return fail_for_memory();
    }
    status = simulate(job, (uint64_t)round(options->time * def.rate));
    bool is_complete = status == EXIT_DONE && fflush(stdout) == 0 && !ferror(stdout);
    return is_complete && options->save ? save_world(world, options->save) : status;
}

/* Whether the saved world is all that goes to standard output. A file gets it alone, so that it loads. A pipe
 * that is named by a path gets the report or the rows first, as from release 1.0. */
static bool save_takes_output(const char *path, bool asks_for_output) {
    return strcmp(path, "-") == 0 ? !asks_for_output
                                  : is_standard_output(path) && platform_file_stamp(path) != 0;
}

static int run_scene(const void *settings, char *const *operands) {
    run job = {.options = *(const run_settings *)settings, .path = operands[0]};
    run_settings *options = &job.options;
    bool wants_rows = options->events || options->every != UNSET;
    if (wants_rows && options->format == FORMAT_REPORT) {
        return refuse("--every and --events choose rows, and a report has none; use --format csv or json");
    }
    bool asks_for_output = wants_rows || options->format != UNSET;
    if (options->save && save_takes_output(options->save, asks_for_output)) {
        if (asks_for_output) {
            fprintf(stderr, "carom: warning: standard output is the saved world, so nothing is printed\n");
        }
        options->format = FORMAT_NONE;
    }
    options->format = options->format != UNSET ? options->format : wants_rows ? FORMAT_CSV : FORMAT_REPORT;
    options->every = options->every != UNSET ? options->every : 1;

    carom_world_def host = carom_world_def_default();
    host.threads = options->threads;
    host.simd = options->simd;
    bool is_saved = false;
    int status = load_world(job.path, &host, &job.state.world, &is_saved);
    if (status == EXIT_DONE) {
        status = run_world(&job, is_saved);
    }
    body_index_free(&job.state.order, &job.state.heap);
    array_free(&job.state.heap, &job.state.events);
    carom_world_destroy(job.state.world);
    return status;
}

static const char *const format_names[] = {"report", "csv", "json", NULL};
static const char *const simd_choices[] = {"best", "none", "128", NULL};

/* clang-format off */
#define AT(setting) offsetof(run_settings, setting)
static const option run_options[] = {
    {"--time", "SECONDS", "How long to simulate. The default is 10.", OPTION_NUMBER, AT(time), 0, 1e9, NULL},
    {"--rate", "HZ", "Steps a second, in place of the scene's.", OPTION_NUMBER, AT(rate), 1, 1e5, NULL},
    {"--format", NULL, "A short report, or a row for each state or event.", OPTION_CHOICE, AT(format), 0, 0, format_names},
    {"--every", "N", "Prints states every N steps; 0 for only the first and last.", OPTION_INTEGER, AT(every), 0, 1e9, NULL},
    {"--events", NULL, "Prints events in place of states.", OPTION_FLAG, AT(events), 0, 0, NULL},
    {"--save", "FILE", "Saves the world after the last step, to go on from later.", OPTION_TEXT, AT(save), 0, 0, NULL},
    {"--hash", NULL, "Prints a fingerprint of the last state.", OPTION_FLAG, AT(hash), 0, 0, NULL},
    {"--threads", "N", "The most threads that a step may use. The default is 1.", OPTION_INTEGER, AT(threads), 1, 64, NULL},
    {"--simd", NULL, "Which instructions to use. All give the same bits.", OPTION_CHOICE, AT(simd), 0, 0, simd_choices},
    {0},
};
/* clang-format on */

static const run_settings run_defaults = {
    .time = 10, .rate = UNSET, .format = UNSET, .every = UNSET, .threads = 1, .simd = CAROM_SIMD_BEST};

const command run_command = {
    .name = "run",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Simulates a scene or saved world, and prints what happens.",
    .examples = "carom run level.json --time 30\n"
                "carom run level.json --format csv --every 6 > states.csv\n"
                "carom run level.json --events --format json\n"
                "carom run level.json --time 5 --save level.world\n"
                "carom run level.world --time 5",
    .options = run_options,
    .defaults = &run_defaults,
    .settings_size = sizeof run_defaults,
    .run = run_scene,
};
