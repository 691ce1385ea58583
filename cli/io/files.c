#include "io/files.h"

#include "io/builtin_scenes.h"
#include "io/bytes.h"
#include "io/console.h"
#include "io/editor_files.h"
#include "platform/platform.h"
#include "scene/saved.h"
#include "json/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* What a file holds, or 0 where that is not known before reading it. */
static size_t length_of(FILE *file) {
    long length = file != stdin && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    return length > 0 && fseek(file, 0, SEEK_SET) == 0 ? (size_t)length : 0;
}

static int read_stream(const char *path, FILE *file, memory *heap, byte_array *bytes) {
    size_t expected = platform_is_special(path) ? 0 : length_of(file);
    while (expected <= JSON_MAX_BYTES && bytes->count <= JSON_MAX_BYTES) {
        if (!array_make_room(heap, bytes, bytes->count == 0 ? expected + 4096 : 1)) {
            return fail_for_memory();
        }
        bytes->count += (uint32_t)fread(bytes->at + bytes->count, 1, bytes->capacity - bytes->count, file);
        if (ferror(file)) {
            return refuse("cannot read %s: %s", path, strerror(errno));
        }
        if (feof(file)) {
            return EXIT_DONE;
        }
    }
    fprintf(stderr, "%s:1:1: the file is larger than the limit of %d MiB\n", path, JSON_MAX_BYTES >> 20);
    return EXIT_REFUSED;
}

int read_input(const char *path, memory *heap, byte_array *bytes) {
    if (strcmp(path, "-") == 0) {
        return read_stream(path, stdin, heap, bytes);
    }
    const builtin_scene *builtin = builtin_for_operand(path);
    if (builtin) {
        return append_bytes(heap, bytes, builtin->bytes, builtin->length) ? EXIT_DONE : fail_for_memory();
    }
    FILE *file = platform_open(path, "rb");
    if (!file) {
        int status = refuse("cannot read %s: %s", path, strerror(errno));
        builtin_print_names(path);
        return status;
    }
    int status = read_stream(path, file, heap, bytes);
    fclose(file);
    return status;
}

int read_scene(const char *path, watch_list *named, memory *heap, byte_array *bytes) {
    int status = read_input(path, heap, bytes);
    if (status != EXIT_DONE || !import_recognizes(path, bytes->at, bytes->count)) {
        return status;
    }
    import_result result;
    import_request request = {.path = path, .bytes = bytes->at, .length = bytes->count};
    status = import_file(&request, NULL, named, heap, &result);
    if (status == EXIT_DONE) {
        if (result.notes.at[0]) {
            fprintf(stderr, "%s:\n%s", path, result.notes.at);
        }
        array_free(heap, &result.notes);
        array_free(heap, bytes);
        *bytes = result.scene;
    }
    return status;
}

int make_world(const char *path, const byte_array *bytes, const carom_world_def *host, carom_world **world) {
    carom_error error;
    return carom_scene_load(bytes->at, bytes->count, host, world, &error) == CAROM_OK
               ? EXIT_DONE
               : fail_on_scene(path, &error);
}

int load_world(const char *path, const carom_world_def *host, carom_world **world, bool *is_saved) {
    memory heap = {0};
    byte_array bytes = {0};
    int status = read_scene(path, NULL, &heap, &bytes);
    status = status == EXIT_DONE ? make_world(path, &bytes, host, world) : status;
    if (is_saved) {
        *is_saved = saved_is_container(bytes.at, bytes.count);
    }
    array_free(&heap, &bytes);
    return status;
}

/* A new file in the same folder as the one that it is to replace, since a rename cannot cross disks. */
typedef struct temp_file {
    char *target, *path;
    FILE *file;
} temp_file;

static bool temp_file_open(temp_file *made, const char *path) {
    enum { SUFFIX_ROOM = 32, MAX_TRIES = 100 };
    *made = (temp_file){.target = platform_resolve_links(path)};
    size_t size = made->target ? strlen(made->target) + SUFFIX_ROOM : 0;
    made->path = made->target ? malloc(size) : NULL;
    for (unsigned long tries = 0; made->path && !made->file && tries < MAX_TRIES; tries++) {
        snprintf(made->path, size, "%s.%lu.tmp", made->target, platform_process_id() + tries);
        made->file = platform_create(made->path);
        if (!made->file && errno != EEXIST) {
            break;
        }
    }
    return made->file != NULL;
}

/* Closes the file, then puts it in place or throws it away. Keeps the errno of the first failure. */
static bool temp_file_close(temp_file *made, bool keep) {
    int cause = errno;
    bool kept = made->file && fclose(made->file) == 0 && keep && platform_replace(made->path, made->target);
    cause = keep ? errno : cause;
    if (made->file && !kept) {
        platform_remove(made->path);
    }
    free(made->path);
    free(made->target);
    errno = cause;
    return kept;
}

static int fail_to_write(const char *path) {
    return fail("cannot write %s: %s", path, strerror(errno));
}

bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || platform_is_stream(path, stdout);
}

/* Standard output or standard error, if the path names one; or else NULL. */
static FILE *standard_stream(const char *path) {
    return is_standard_output(path) ? stdout : platform_is_stream(path, stderr) ? stderr : NULL;
}

int check_output(const char *option, const char *path, const char *scene_path) {
    if (scene_path && strcmp(path, "-") != 0 && platform_is_same_file(path, scene_path)) {
        return refuse("%s would overwrite the scene %s; give another name", option, scene_path);
    }
    if (standard_stream(path)) {
        return EXIT_DONE;
    }
    if (!platform_may_overwrite(path)) {
        return fail_to_write(path);
    }
    if (platform_is_special(path)) {
        return EXIT_DONE;
    }
    temp_file trial;
    bool opened = temp_file_open(&trial, path);
    temp_file_close(&trial, false);
    return opened ? EXIT_DONE : fail_to_write(path);
}

/* A rename would put a plain file in the place of a pipe or a device. It appends, since a descriptor such as
 * /dev/fd/3 may be a log that the shell has opened. */
static bool write_through(const char *path, const void *bytes, size_t length) {
    FILE *file = platform_open(path, "ab");
    if (!file) {
        return false;
    }
    bool written = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

int replace_file(const char *path, const void *bytes, size_t length) {
    temp_file made;
    bool written = temp_file_open(&made, path) && fwrite(bytes, 1, length, made.file) == length &&
                   platform_flush_to_disk(made.file);
    return temp_file_close(&made, written) ? EXIT_DONE : fail_to_write(path);
}

int write_output(const char *path, const void *bytes, size_t length) {
    FILE *stream = standard_stream(path);
    if (!stream && !platform_is_special(path)) {
        return replace_file(path, bytes, length);
    }
    bool written = stream ? fwrite(bytes, 1, length, stream) == length && fflush(stream) == 0
                          : write_through(path, bytes, length);
    return written ? EXIT_DONE : fail_to_write(stream == stdout ? "the output" : path);
}
