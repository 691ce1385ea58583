/* Notices that a file has changed, by polling its time and size. */
#ifndef CAROM_CLI_IO_FILE_WATCH_H
#define CAROM_CLI_IO_FILE_WATCH_H

#include "base/memory.h"

enum { MAX_PATH_BYTES = 4096 };

typedef struct file_watch {
    char path[MAX_PATH_BYTES]; /* "" if there is none */
    uint64_t stamp;            /* of the file as it was last seen */
} file_watch;

/* True once for each change. An editor may remove a file for a moment as it saves, which is no change yet. */
bool file_watch_poll(file_watch *file);

/* All zero is an empty list. */
typedef struct watch_list {
    memory heap;
    ARRAY(file_watch) files;
} watch_list;

/* For a file that is about to be read, and may not be there yet. False if out of memory. */
bool watch_list_add(watch_list *list, const char *path);
/* Whether any has changed. */
bool watch_list_poll(watch_list *list);
void watch_list_free(watch_list *list);

#endif
