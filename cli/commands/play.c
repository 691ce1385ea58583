/* carom play: the playground in a window, and its frame loop. */
#include "commands/command.h"
#include "desktop/audio_output.h"
#include "desktop/input.h"
#include "host/open_scene.h"
#include "io/console.h"
#include "platform/platform.h"

#include <stdlib.h>

typedef struct play_settings {
    const char *preset;
    double scale;
    int32_t threads;
    bool mute;
} play_settings;

typedef struct application {
    scene_files files;
    window window;
    input_state input;
    audio_output audio;
} application;

/* Where the display does not set the pace, this does. It wakes early, so as never to miss a refresh. */
static void wait_out_frame(const window *window, double started) {
    double spare = started + window_frame_seconds(window) - platform_seconds();
    if (spare > 0.002) {
        SDL_Delay((Uint32)(1000 * spare) - 1);
    }
}

/* The frame in which the player quits is finished too, so that a save asked for just before is made. */
static int run_frames(application *app, stage *self) {
    double last = platform_seconds();
    for (bool going = true; going;) {
        double started = platform_seconds();
        going = input_poll(&app->input, &app->window, &app->files);
        if (!window_fit(&app->window, self)) {
            return fail_for_memory();
        }
        double before = platform_seconds();
        stage_advance(self, started - last);
        double advancing = platform_seconds() - before;
        scene_files_update(&app->files);
        audio_output_feed(&app->audio, self, started - last);
        if (!window_paint(&app->window, self)) {
            return fail_for_memory();
        }
        stage_report_cost(self, advancing, platform_seconds() - started);
        window_present(&app->window);
        wait_out_frame(&app->window, started);
        last = started;
    }
    return EXIT_DONE;
}

static int play(application *app, stage *self, const play_settings *options, const char *path) {
    int status = scene_files_open(&app->files, self);
    status = status == EXIT_DONE ? scene_files_load(&app->files, path ? path : "bouncing-ball") : status;
    status = status == EXIT_DONE ? choose_preset(self, options->preset) : status;
    if (status == EXIT_DONE) {
        status = window_open(&app->window, self, options->scale);
    }
    if (status == EXIT_DONE) {
        stage_set(self, "sound", !options->mute);
        stage_notify(self, path ? "" : "Press ] or [ for the other scenes");
        if (!options->preset) { /* which is one of this very level's */
            scene_files_resume(&app->files);
        }
        audio_output_open(&app->audio);
        status = window_fit(&app->window, self) ? run_frames(app, self) : fail_for_memory();
    }
    window_close(&app->window);
    scene_files_close(&app->files);
    return status;
}

static int play_scene(const void *settings, char *const *operands) {
    const play_settings *options = settings;
    int32_t threads = options->threads > 0 ? options->threads : SDL_clamp(SDL_GetCPUCount() - 1, 1, 4);
    application *app = calloc(1, sizeof *app);
    stage *self = open_stage(STAGE_PANEL | STAGE_HUD, threads);
    int status = app && self ? play(app, self, options, operands[0]) : fail_for_memory();
    stage_destroy(self);
    free(app);
    return status;
}

/* clang-format off */
#define AT(setting) offsetof(play_settings, setting)
static const option play_options[] = {
    {"--preset", "NAME", "Starts with one of the scene's presets, or of your own.", OPTION_TEXT, AT(preset), 0, 0, NULL},
    {"--mute", NULL, "Starts with the sound off.", OPTION_FLAG, AT(mute), 0, 0, NULL},
    {"--scale", "FACTOR", "Magnifies the whole window. The default suits the display.", OPTION_NUMBER, AT(scale), 0.5, 4, NULL},
    {"--threads", "N", "The most threads that a step may use. The default is up to 4.", OPTION_INTEGER, AT(threads), 1, 64, NULL},
    {0},
};
/* clang-format on */

const command play_command = {
    .name = "play",
    .operands = "[SCENE]",
    .max_operands = 1,
    .summary = "Opens a window in which to play, inspect and tune a scene.",
    .examples = "carom play marble\n"
                "carom play bouncing-ball --preset Superball\n"
                "carom play level.json",
    .options = play_options,
    .settings_size = sizeof(play_settings),
    .run = play_scene,
};
