/* The window's scene files: reloads an edited one, finds the next level and saves tuned copies. */
#ifndef CAROM_CLI_DESKTOP_SCENE_FILES_H
#define CAROM_CLI_DESKTOP_SCENE_FILES_H

#include "desktop/store_file.h"

typedef struct scene_files {
    stage *stage;
    file_watch scene;
    watch_list named; /* the tilesets, templates and levels that an editor's file names */
    store_file store;
    double next_poll; /* on the platform's clock */
} scene_files;

/* Reads the store. Call it before the first scene. Each int is an exit status, and any error has been
 * printed. */
int scene_files_open(scene_files *files, stage *self);
void scene_files_close(scene_files *files);
/* `path` is a SCENE operand. */
int scene_files_load(scene_files *files, const char *path);
/* Goes to the level that the player had reached, if the scene is the first of a game. */
void scene_files_resume(scene_files *files);
/* To the next built-in scene, or with a `direction` of -1 to the one before. */
void scene_files_browse(scene_files *files, int direction);
/* After each stage_advance: does what the stage asks, and now and then looks for edits. */
void scene_files_update(scene_files *files);

#endif
