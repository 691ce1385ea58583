#include "desktop/scene_files.h"

#include "host/open_scene.h"
#include "io/builtin_scenes.h"
#include "io/console.h"
#include "io/files.h"
#include "platform/platform.h"
#include "util/text.h"

#include <errno.h>
#include <string.h>

#define POLL_SECONDS 0.2

static void notify(const scene_files *files, const char *before, const char *path, const char *after) {
    char message[sizeof stage_read(files->stage)->notice];
    TEXT_FORMAT(message, "%s%s%s", before, path, after);
    stage_notify(files->stage, message);
}

int scene_files_open(scene_files *files, stage *self) {
    *files = (scene_files){.stage = self};
    store_file_open(&files->store, self);
    for (const builtin_scene *each = builtin_scenes; each->name; each++) {
        if (stage_add_builtin(self, each->name, each->bytes, each->length) != CAROM_OK) {
            return fail_for_memory();
        }
    }
    return EXIT_DONE;
}

void scene_files_close(scene_files *files) {
    watch_list_free(&files->named);
}

int scene_files_load(scene_files *files, const char *path) {
    file_watch scene = {.stamp = platform_file_stamp(path)};
    if (scene.stamp != 0) {
        snprintf(scene.path, sizeof scene.path, "%s", path);
    }
    watch_list named = {0};
    int status = open_scene(files->stage, path, &named);
    watch_list_free(status == EXIT_DONE ? &files->named : &named);
    if (status == EXIT_DONE) {
        files->scene = scene;
        files->named = named;
    }
    return status;
}

static void load_builtin(scene_files *files, const builtin_scene *scene) {
    if (stage_load(files->stage, scene->name, scene->bytes, scene->length) == CAROM_OK) {
        files->scene.path[0] = '\0';
        watch_list_free(&files->named);
    }
}

void scene_files_browse(scene_files *files, int direction) {
    ptrdiff_t count = 0;
    while (builtin_scenes[count].name) {
        count++;
    }
    const builtin_scene *current = builtin_named(stage_read(files->stage)->name);
    if (count > 0) {
        load_builtin(files,
                     &builtin_scenes[current ? (current - builtin_scenes + direction + count) % count : 0]);
    }
}

/* In the scene's folder, or in the current one if it is built in. */
static void path_beside_scene(const scene_files *files, char *path, const char *name, const char *suffix) {
    const char *scene = files->scene.path;
    snprintf(path, MAX_PATH_BYTES, "%.*s%s%s.json", (int)(file_name_of(scene) - scene), scene, name, suffix);
}

static void load_level(scene_files *files, const char *name) {
    char path[MAX_PATH_BYTES];
    path_beside_scene(files, path, name, "");
    if (files->scene.path[0] && platform_file_stamp(path) != 0) {
        scene_files_load(files, path);
    } else if (builtin_named(name)) {
        load_builtin(files, builtin_named(name));
    } else {
        notify(files, "The next level is missing: there is no ", path, "");
    }
}

void scene_files_resume(scene_files *files) {
    const char *reached = stage_level_reached(files->stage);
    if (reached) {
        load_level(files, reached);
    }
}

/* Under a name that no file has yet. */
static void save_scene(scene_files *files) {
    enum { MAX_COPIES = 10000 };
    const char *text = stage_write_scene(files->stage);
    if (!text) {
        return; /* the stage has said why */
    }
    char path[MAX_PATH_BYTES];
    FILE *claim = NULL;
    errno = EEXIST;
    for (int copy = 1; !claim && errno == EEXIST && copy <= MAX_COPIES; copy++) {
        char suffix[32] = "-tuned";
        if (copy > 1) {
            TEXT_FORMAT(suffix, "-tuned-%d", copy);
        }
        path_beside_scene(files, path, stage_read(files->stage)->name, suffix);
        claim = platform_create(path);
    }
    if (!claim) {
        notify(files, "Cannot save here: ", strerror(errno), "");
    } else if (fclose(claim) == 0 && replace_file(path, text, strlen(text)) == EXIT_DONE) {
        notify(files, "Saved ", path, "");
        printf("Saved %s\n", path);
        fflush(stdout);
    } else {
        platform_remove(path);
        notify(files, "Cannot write ", path, "");
    }
}

static void poll_files(scene_files *files) {
    store_file_read_changes(&files->store, files->stage);
    if (!file_watch_poll(&files->scene) && !(files->scene.path[0] && watch_list_poll(&files->named))) {
        return;
    }
    watch_list_free(&files->named);
    if (reload_scene(files->stage, files->scene.path, &files->named) == EXIT_DONE) {
        notify(files, "Reloaded ", file_name_of(files->scene.path), "");
    } else if (stage_read(files->stage)->error.status == CAROM_OK) { /* the stage never got the text */
        notify(files, "Cannot reload ", file_name_of(files->scene.path), "; the terminal says why");
    }
}

void scene_files_update(scene_files *files) {
    const stage_status *status = stage_read(files->stage);
    store_file_write_changes(&files->store, files->stage);
    if (status->request == STAGE_WANTS_SCENE) {
        load_level(files, status->wanted);
    } else if (status->request == STAGE_WANTS_SAVE) {
        save_scene(files);
    }
    if (platform_seconds() >= files->next_poll) {
        poll_files(files);
        files->next_poll = platform_seconds() + POLL_SECONDS;
    }
}
