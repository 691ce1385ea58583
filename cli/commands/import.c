/* carom import: writes a level from Tiled, LDtk or an SVG editor as a scene. */
#include "commands/command.h"
#include "io/console.h"
#include "io/editor_files.h"
#include "io/files.h"

#include <stdio.h>

typedef struct import_settings {
    const char *output, *solid, *level;
} import_settings;

static int write_scene(const char *path, const char *output, const import_result *result) {
    int status = write_output(output, result->scene.at, result->scene.count);
    if (status == EXIT_DONE) {
        fprintf(is_standard_output(output) ? stderr : stdout, "%s: made %s and %s\n%s", path,
                counted(result->bodies, "body", "bodies").text,
                counted(result->shapes, "shape", "shapes").text, result->notes.at);
    }
    return status;
}

static int run_import(const void *options, char *const *operands) {
    const import_settings *chosen = options;
    const char *path = operands[0];
    memory heap = {0};
    byte_array bytes = {0};
    import_result result = {0};
    int status = check_output("-o", chosen->output, path);
    status = status == EXIT_DONE ? read_input(path, &heap, &bytes) : status;
    import_request request = {path, bytes.at, bytes.count, .solid = chosen->solid, .level = chosen->level};
    status = status == EXIT_DONE ? import_file(&request, chosen->output, NULL, &heap, &result) : status;
    status = status == EXIT_DONE ? write_scene(path, chosen->output, &result) : status;
    array_free(&heap, &bytes);
    array_free(&heap, &result.scene);
    array_free(&heap, &result.notes);
    return status;
}

static const option import_options[] = {
    {"-o", "SCENE", "The scene to write. Standard output by default.", OPTION_TEXT,
     .offset = offsetof(import_settings, output)},
    {"--solid", "NAMES", "Layers whose every tile is solid; in LDtk also IntGrid values and entities.",
     OPTION_TEXT, .offset = offsetof(import_settings, solid)},
    {"--level", "NAME", "The one level or world to take from an LDtk project.", OPTION_TEXT,
     .offset = offsetof(import_settings, level)},
    {0},
};

const command import_command = {
    .name = "import",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Writes a Tiled map, an LDtk project or an SVG drawing as a scene.",
    .examples = "carom import cave.tmx --solid Ground,Walls -o cave.json\n"
                "carom import world.ldtk --level Entrance -o entrance.json\n"
                "carom import table.svg -o table.json",
    .options = import_options,
    .defaults = &(const import_settings){.output = "-"},
    .settings_size = sizeof(import_settings),
    .run = run_import,
};
