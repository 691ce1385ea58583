/* playground.json, which holds the player's progress and presets. It is watched, so that two windows keep
 * each other's. */
#ifndef CAROM_CLI_DESKTOP_STORE_FILE_H
#define CAROM_CLI_DESKTOP_STORE_FILE_H

#include "io/file_watch.h"
#include "stage.h"

typedef struct store_file {
    file_watch watch;
    uint32_t written_version;
} store_file;

/* Finds the file and reads it. Call it before the first scene. */
void store_file_open(store_file *file, stage *stage);
void store_file_read_changes(store_file *file, stage *stage);
void store_file_write_changes(store_file *file, stage *stage);

#endif
