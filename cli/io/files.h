/* Reads scenes and writes results. Each int is an exit status, and any error has been printed. */
#ifndef CAROM_CLI_IO_FILES_H
#define CAROM_CLI_IO_FILES_H

#include "base/memory.h"
#include "carom/carom.h"
#include "io/file_watch.h"

/* A path of "-" is standard input, and one that no file has may name a built-in scene.
 * Free `bytes` even if this fails. */
int read_input(const char *path, memory *heap, byte_array *bytes);
/* The same, but an editor's level is imported, and gives the text of its scene. The files that it names are
 * added to `named`, unless that is NULL. */
int read_scene(const char *path, watch_list *named, memory *heap, byte_array *bytes);
int make_world(const char *path, const byte_array *bytes, const carom_world_def *host, carom_world **world);
/* Both of those. `host` may be NULL, and so may `is_saved`, which says whether the file was a saved world. */
int load_world(const char *path, const carom_world_def *host, carom_world **world, bool *is_saved);

/* Whether the path is "-", or another name of standard output, such as /dev/stdout. */
bool is_standard_output(const char *path);
/* Finds out before long work whether its result could be written to the `path` that `option` names. Refuses
 * if that is the file at `scene_path`, which may be NULL. */
int check_output(const char *option, const char *path, const char *scene_path);
/* Writes to a path that the user gave. A stream, pipe or device is written to, and a file is replaced. */
int write_output(const char *path, const void *bytes, size_t length);
/* Whatever happens, a file that was there is either whole or wholly replaced. */
int replace_file(const char *path, const void *bytes, size_t length);

#endif
