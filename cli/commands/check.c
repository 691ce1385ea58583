/* carom check: loads scenes without running them, and prints their mistakes and warnings. */
#include "commands/command.h"
#include "host/stage_check.h"
#include "io/console.h"
#include "io/files.h"
#include "json/json.h"

#include <limits.h>
#include <stdio.h>

/* A world cannot tell a units_per_meter of 1 from none, but its scene can. */
static bool states_its_unit(memory *heap, const byte_array *bytes) {
    json_document document;
    carom_error error;
    bool is_stated = json_parse(&document, heap, bytes->at, bytes->count, &error) &&
                     json_exists(json_member(json_root(&document), "world.units_per_meter"));
    json_free(&document);
    return is_stated;
}

static void print_warnings(const char *path, memory *heap, const byte_array *bytes, carom_world *world) {
    carom_warning warnings[64];
    uint32_t count = 0;
    carom_world_read_warnings(world, warnings, sizeof *warnings, COUNT_OF(warnings), &count);
    for (uint32_t i = 0; i < min_u32(count, COUNT_OF(warnings)); i++) {
        if (warnings[i].kind != CAROM_WARNING_UNITS || !states_its_unit(heap, bytes)) {
            fprintf(stderr, "%s: warning: %s\n", path, warnings[i].message);
        }
    }
}

static int check_scene(const char *path) {
    memory heap = {0};
    byte_array bytes = {0};
    carom_world *world = NULL;
    int status = read_scene(path, NULL, &heap, &bytes);
    status = status == EXIT_DONE ? make_world(path, &bytes, NULL, &world) : status;
    status = status == EXIT_DONE ? check_stage(path, &bytes, world) : status;
    if (status == EXIT_DONE) {
        print_warnings(path, &heap, &bytes, world);
        carom_world_stats stats;
        carom_world_read(world, &stats, sizeof stats);
        printf("%s: ok, %s and %s\n", path, counted(stats.bodies, "body", "bodies").text,
               counted(stats.joints, "joint", "joints").text);
    }
    array_free(&heap, &bytes);
    carom_world_destroy(world);
    return status;
}

static int check_scenes(const void *settings, char *const *paths) {
    (void)settings;
    int worst = EXIT_DONE;
    for (; *paths; paths++) {
        int status = check_scene(*paths);
        worst = status > worst ? status : worst;
    }
    return worst;
}

const command check_command = {
    .name = "check",
    .operands = "SCENE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Loads each file without running it, and says what is wrong or looks wrong.",
    .examples = "carom check levels/*.json",
    .run = check_scenes,
};
