#include "io/file_watch.h"

#include "platform/platform.h"

bool file_watch_poll(file_watch *file) {
    uint64_t stamp = file->path[0] ? platform_file_stamp(file->path) : 0;
    bool changed = stamp != 0 && stamp != file->stamp;
    file->stamp = changed ? stamp : file->stamp;
    return changed;
}

bool watch_list_add(watch_list *list, const char *path) {
    file_watch added = {.stamp = platform_file_stamp(path)};
    snprintf(added.path, sizeof added.path, "%s", path);
    return array_push(&list->heap, &list->files, added);
}

bool watch_list_poll(watch_list *list) {
    bool changed = false;
    EACH (file_watch, file, list->files) {
        changed |= file_watch_poll(file);
    }
    return changed;
}

void watch_list_free(watch_list *list) {
    array_free(&list->heap, &list->files);
}
