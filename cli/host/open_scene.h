/* Loads a scene into a stage, for play, render and plot. Each int is an exit status, and any error has been
 * printed. */
#ifndef CAROM_CLI_HOST_OPEN_SCENE_H
#define CAROM_CLI_HOST_OPEN_SCENE_H

#include "io/file_watch.h"
#include "stage.h"

/* NULL if memory runs out. */
stage *open_stage(uint32_t parts, int32_t threads);
/* `path` is a SCENE operand. `named` is as for read_scene. */
int open_scene(stage *self, const char *path, watch_list *named);
/* For a file that has changed since it was opened. */
int reload_scene(stage *self, const char *path, watch_list *named);
/* For --preset, whose `name` may be NULL, and for each word of --show. */
int choose_preset(stage *self, const char *name);
int choose_overlay(stage *self, const char *name);

/* Where a path's last part starts. */
const char *file_name_of(const char *path);

#endif
