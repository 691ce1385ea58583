/* carom render: paints the playground to a PNG or a GIF, with no display. */
#include "commands/command.h"
#include "graphics/gif.h"
#include "host/open_scene.h"
#include "io/console.h"
#include "io/files.h"
#include "io/progress.h"
#include "math/vec.h"
#include "util/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* The stage moves on by no more than this at a time, so that trails are as smooth as in the window. */
#define MAX_TICK_SECONDS (1.0 / 50)

enum { MAX_PIXELS_ACROSS = 8192 };

enum { FORMAT_UNSET = -1, FORMAT_PNG, FORMAT_GIF };

static const char *const image_formats[] = {"png", "gif", NULL};

typedef struct render_settings {
    const char *output, *preset, *show;
    double time, from;
    int32_t format, width, fps, threads;
} render_settings;

typedef struct render_job {
    const render_settings *options;
    stage *stage;
    canvas canvas;
    double scale;   /* pixels for each point */
    double elapsed; /* seconds */
    progress progress;
    memory heap;
    byte_array bytes;
} render_job;

static bool paint_at(render_job *job, double time) {
    double start = job->elapsed;
    uint64_t ticks = (uint64_t)max_f64(ceil((time - start) / MAX_TICK_SECONDS - 1e-6), 0);
    for (uint64_t tick = 0; tick < ticks; tick++) {
        stage_advance(job->stage, (time - start) / (double)ticks);
        job->elapsed += (time - start) / (double)ticks;
        progress_show(&job->progress, job->elapsed / job->options->time);
    }
    return canvas_paint(&job->canvas, stage_draw(job->stage), job->scale);
}

static bool render_gif(render_job *job, uint64_t frames) {
    double fps = job->options->fps;
    gif encoder;
    bool going = gif_open(&encoder, &job->canvas, &job->heap, &job->bytes);
    for (uint64_t frame = 0; frame < frames && going; frame++) {
        /* A GIF counts in hundredths of a second, so each frame is taken at the time that it will show at. */
        double shown = round(100 * (double)frame / fps);
        double hidden = round(100 * (double)(frame + 1) / fps);
        going = paint_at(job, job->options->from + shown / 100) &&
                gif_add_frame(&encoder, &job->canvas, (uint16_t)(hidden - shown));
    }
    return gif_close(&encoder) && going;
}

static int turn_on_overlays(stage *self, const char *list) {
    int status = EXIT_DONE;
    while (list && *list && status == EXIT_DONE) {
        char word[64];
        size_t length = strcspn(list, ",");
        TEXT_FORMAT(word, "%.*s", (int)length, list);
        status = choose_overlay(self, word);
        list += length + (list[length] == ',');
    }
    return status;
}

static int write_image(render_job *job, bool animated) {
    const render_settings *options = job->options;
    const stage_status *scene = stage_read(job->stage);
    int width = options->width > 0 ? options->width : (int)scene->width;
    job->scale = width / (double)scene->width;
    int height = (int)max_f64(round(scene->height * job->scale), 1);
    if (height > MAX_PIXELS_ACROSS) {
        return refuse("--width %d makes the image %d high; the most is %d", width, height, MAX_PIXELS_ACROSS);
    }
    uint64_t frames =
        animated ? (uint64_t)max_f64(round((options->time - options->from) * options->fps), 1) : 1;
    stage_resize(job->stage, scene->width, scene->height);
    stage_set(job->stage, "fit", 1);
    job->progress = progress_start();
    bool made =
        canvas_resize(&job->canvas, width, height) &&
        (animated ? render_gif(job, frames)
                  : paint_at(job, options->time) && canvas_write_png(&job->canvas, &job->heap, &job->bytes));
    progress_clear(&job->progress);
    int status = made ? write_output(options->output, job->bytes.at, job->bytes.count) : fail_for_memory();
    if (status == EXIT_DONE && !is_standard_output(options->output)) {
        printf("Wrote %s: %d by %d, %s, %u kB\n", options->output, width, height,
               counted(frames, "frame", "frames").text, (unsigned)(job->bytes.count / 1000 + 1));
    }
    return status;
}

/* In upper or lower case. */
static bool has_extension(const char *path, const char *extension) {
    const char *at = strrchr(path, '.');
    while (at && *at && tolower((unsigned char)*at) == *extension) {
        at++;
        extension++;
    }
    return at && !*at && !*extension;
}

static int render_scene(const void *settings, char *const *operands) {
    const render_settings *options = settings;
    if (!options->output) {
        return refuse("name the file to write, as in: -o scene.png");
    }
    int32_t named = has_extension(options->output, ".gif")   ? FORMAT_GIF
                    : has_extension(options->output, ".png") ? FORMAT_PNG
                                                             : FORMAT_UNSET;
    int32_t format = options->format != FORMAT_UNSET ? options->format : named;
    if (format == FORMAT_UNSET && !is_standard_output(options->output)) {
        return refuse("-o is \"%s\"; end it in .png for a picture, or in .gif for an animation",
                      options->output);
    }
    if (named != FORMAT_UNSET && named != format) {
        return refuse("-o is \"%s\", but --format is %s; make them agree", options->output,
                      image_formats[format]);
    }
    if (options->from > options->time) {
        return refuse("--from is %g; it must be no later than --time, which is %g", options->from,
                      options->time);
    }
    render_job job = {.options = options, .stage = open_stage(0, options->threads)};
    int status = job.stage ? open_scene(job.stage, operands[0], NULL) : fail_for_memory();
    status = status == EXIT_DONE ? choose_preset(job.stage, options->preset) : status;
    status = status == EXIT_DONE ? turn_on_overlays(job.stage, options->show) : status;
    status = status == EXIT_DONE ? check_output("-o", options->output, operands[0]) : status;
    status = status == EXIT_DONE ? write_image(&job, format == FORMAT_GIF) : status;
    array_free(&job.heap, &job.bytes);
    canvas_free(&job.canvas);
    stage_destroy(job.stage);
    return status;
}

/* clang-format off */
#define AT(setting) offsetof(render_settings, setting)
static const option render_options[] = {
    {"-o", "FILE", "A .png of the last moment, or a .gif of the whole time; - is standard output.", OPTION_TEXT, AT(output), 0, 0, NULL},
    {"--format", NULL, "For a FILE with neither ending. Standard output is png by default.", OPTION_CHOICE, AT(format), 0, 0, image_formats},
    {"--time", "SECONDS", "How long to play the scene. The default is 5.", OPTION_NUMBER, AT(time), 0, 1e6, NULL},
    {"--from", "SECONDS", "When an animation starts. The default is 0.", OPTION_NUMBER, AT(from), 0, 1e6, NULL},
    {"--fps", "N", "An animation's frames a second. The default is 50.", OPTION_INTEGER, AT(fps), 1, 50, NULL},
    {"--width", "PIXELS", "The image's width. The default suits the scene.", OPTION_INTEGER, AT(width), 16, MAX_PIXELS_ACROSS, NULL},
    {"--preset", "NAME", "Uses one of the scene's presets.", OPTION_TEXT, AT(preset), 0, 0, NULL},
    {"--show", "LIST", "Overlays, from speed,arrows,outlines,contacts,sleep,plots.", OPTION_TEXT, AT(show), 0, 0, NULL},
    {"--threads", "N", "The most threads that a step may use. The default is 1.", OPTION_INTEGER, AT(threads), 1, 64, NULL},
    {0},
};
/* clang-format on */

static const render_settings render_defaults = {.format = FORMAT_UNSET, .time = 5, .fps = 50, .threads = 1};

const command render_command = {
    .name = "render",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Draws a scene as a picture or an animation, with no display.",
    .examples = "carom render bouncing-ball --time 2 -o ball.png\n"
                "carom render level.json --time 1 --width 320 --show speed,arrows -o level.gif",
    .options = render_options,
    .defaults = &render_defaults,
    .settings_size = sizeof render_defaults,
    .run = render_scene,
};
