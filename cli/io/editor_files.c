#include "io/editor_files.h"

#include "io/console.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

static const char *read_whole(FILE *file, memory *heap, byte_array *bytes) {
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0) {
        return strerror(errno);
    }
    if (length > IMPORT_MAX_FILE_BYTES) {
        return "it is larger than the limit of 128 MiB";
    }
    if (!array_reserve(heap, bytes, (size_t)length + 1)) {
        return strerror(ENOMEM);
    }
    bytes->count = (uint32_t)fread(bytes->at, 1, (size_t)length, file);
    return ferror(file) ? strerror(errno) : NULL;
}

_Static_assert(IMPORT_MAX_FILE_BYTES >> 20 == 128, "read_whole names the limit");

typedef struct disk_reader {
    const char *output;
    watch_list *named;
} disk_reader;

/* Only plain files: a level that names a pipe or a device must not make the command wait on it. */
static const char *read_named_file(const char *path, memory *heap, byte_array *bytes, void *user) {
    const disk_reader *reader = user;
    if (reader->named && !watch_list_add(reader->named, path)) {
        return strerror(ENOMEM);
    }
    if (reader->output && platform_is_same_file(path, reader->output)) {
        return "-o would overwrite it; give another name";
    }
    if (platform_is_special(path)) {
        return "it is not a plain file";
    }
    FILE *file = platform_open(path, "rb");
    if (!file) {
        return strerror(errno);
    }
    const char *obstacle = read_whole(file, heap, bytes);
    fclose(file);
    return obstacle;
}

int import_file(const import_request *request, const char *output, watch_list *named, memory *heap,
                import_result *result) {
    import_request from_disk = *request;
    from_disk.read_file = read_named_file;
    from_disk.user = &(disk_reader){output, named};
    return import_level(&from_disk, heap, result) ? EXIT_DONE
                                                  : fail_on_scene(result->error_path, &result->error);
}
