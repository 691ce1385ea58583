/* Turns a level from an editor into the text of a scene. It prints nothing, and opens no file by itself.
 *
 *     file ──► document ──► tiled, ldtk or svg ──► draft ──► scene text
 */
#ifndef CAROM_CLI_IMPORT_IMPORT_H
#define CAROM_CLI_IMPORT_IMPORT_H

#include "base/memory.h"
#include "carom/base.h"

enum {
    IMPORT_MAX_FILE_BYTES = 128 << 20,
    IMPORT_MAX_MEMORY = 1 << 30,
    IMPORT_MAX_DEPTH = 64,
    IMPORT_MAX_LAYER_CELLS = 1 << 24,
    IMPORT_MAX_CELLS = 1 << 25,  /* of all tiles shapes together */
    IMPORT_MAX_SHAPES = 1000000, /* and as many bodies, or elements of an SVG */
    IMPORT_MAX_CORNERS = 4000000,
    IMPORT_MAX_STEPS = 500000000 /* of reading: cells, nodes and edges looked at, repeats included */
};

typedef struct import_request {
    const char *path; /* for messages, and to find the files that this one names */
    const char *bytes;
    size_t length;
    const char *solid; /* names with commas between them, or NULL */
    const char *level; /* of an LDtk project, or NULL */
    /* Reads a file that another names. Returns NULL, or the reason why it could not. */
    const char *(*read_file)(const char *path, memory *heap, byte_array *bytes, void *user);
    void *user;
} import_request;

typedef struct import_result {
    byte_array scene;
    byte_array notes; /* a line for each kind of thing that was left out or changed, with a closing zero */
    uint32_t bodies, shapes;
    carom_error error;
    char error_path[1024]; /* the file that the error's line and column are in */
} import_result;

/* The scene has been loaded once, so it is known to be good. If this succeeds, free the result's arrays,
 * which are in `heap`. */
bool import_level(const import_request *request, memory *heap, import_result *result);

/* Whether a file that was given as a scene is an editor's. It needs none of the importer's libraries. */
bool import_recognizes(const char *path, const char *bytes, size_t length);

#endif
