/* The commands that need libraries, in a build that lacks them. Each says what it would take to have it. */
#include "commands/command.h"
#include "host/stage_check.h"
#include "io/console.h"
#include "io/editor_files.h"

#define UNAVAILABLE_COMMAND(word, needs)                                                                     \
    static int explain_##word(const void *settings, char *const *operands) {                                 \
        (void)settings;                                                                                      \
        (void)operands;                                                                                      \
        return fail("this build has no " #word " command; build it again with " needs);                      \
    }                                                                                                        \
    const command word##_command = {.name = #word,                                                           \
                                    .operands = "SCENE",                                                     \
                                    .summary = "Is not in this build.",                                      \
                                    .examples = "",                                                          \
                                    .takes_anything = true,                                                  \
                                    .run = explain_##word}

#ifndef CAROM_HAS_PLAY
UNAVAILABLE_COMMAND(play, "-DCAROM_PLAYGROUND=ON, and SDL2, cairo, Pango and cgif installed");
#endif
#ifndef CAROM_HAS_RENDER
UNAVAILABLE_COMMAND(render, "-DCAROM_PLAYGROUND=ON, and cairo, Pango and cgif installed");
#endif
#ifndef CAROM_HAS_IMPORT
UNAVAILABLE_COMMAND(import, "Expat, zlib and zstd installed");

int import_file(const import_request *request, const char *output, watch_list *named, memory *heap,
                import_result *result) {
    (void)request;
    (void)output;
    (void)named;
    (void)heap;
    (void)result;
    return explain_import(NULL, NULL);
}
#endif
#ifndef CAROM_HAS_PLOT
UNAVAILABLE_COMMAND(plot, "-DCAROM_PLAYGROUND=ON");

int check_stage(const char *path, const byte_array *bytes, carom_world *world) {
    (void)path;
    (void)bytes;
    (void)world;
    return EXIT_DONE;
}
#endif
