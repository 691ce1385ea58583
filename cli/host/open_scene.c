#include "host/open_scene.h"

#include "host/stage_check.h"
#include "io/console.h"
#include "io/files.h"
#include "util/text.h"
#include "json/advice.h"

#include <string.h>

stage *open_stage(uint32_t parts, int32_t threads) {
    carom_world_def host = carom_world_def_default();
    host.threads = threads;
    return stage_create(parts, &host);
}

const char *file_name_of(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

typedef carom_status scene_loader(stage *self, const char *name, const void *bytes, size_t length);

static int load_file(stage *self, const char *path, watch_list *named, scene_loader *load) {
    const char *file = file_name_of(path);
    const char *dot = strrchr(file, '.');
    char name[sizeof stage_read(self)->name];
    TEXT_FORMAT(name, "%.*s", (int)(dot && dot > file ? (size_t)(dot - file) : strlen(file)), file);

    memory heap = {0};
    byte_array bytes = {0};
    int status = read_scene(path, named, &heap, &bytes);
    if (status == EXIT_DONE && load(self, name, bytes.at, bytes.count) != CAROM_OK) {
        status = fail_on_scene(path, &stage_read(self)->error);
    }
    array_free(&heap, &bytes);
    return status;
}

int open_scene(stage *self, const char *path, watch_list *named) {
    return load_file(self, path, named, stage_load);
}

int reload_scene(stage *self, const char *path, watch_list *named) {
    return load_file(self, path, named, stage_edit);
}

int check_stage(const char *path, const byte_array *bytes, carom_world *world) {
    carom_world_def def = carom_world_def_default();
    carom_world_get(world, &def);
    if (!def.stage) {
        return EXIT_DONE;
    }
    stage *self = open_stage(0, 1);
    int status = self ? EXIT_DONE : fail_for_memory();
    if (self && stage_load(self, "checked", bytes->at, bytes->count) != CAROM_OK) {
        status = fail_on_scene(path, &stage_read(self)->error);
    }
    stage_destroy(self);
    return status;
}

/* Sets to 1 the control of this group that has this name, as `option` asked. */
static int choose_control(stage *self, int32_t group, const char *option, const char *name) {
    json_advice advice = {.word = name};
    bool offered = false;
    for (uint32_t i = 0; stage_control_at(self, i); i++) {
        const stage_control *each = stage_control_at(self, i);
        const char *word = group == STAGE_GROUP_PRESETS ? each->label : each->id;
        if (each->group == group && strcmp(word, name) == 0) {
            stage_set(self, each->id, 1);
            return EXIT_DONE;
        }
        if (each->group == group) {
            json_advice_offer(&advice, word);
            offered = true;
        }
    }
    return refuse("%s is \"%s\"; %s", option, name,
                  offered ? json_advice_text(&advice) : "this scene has none");
}

int choose_preset(stage *self, const char *name) {
    return name ? choose_control(self, STAGE_GROUP_PRESETS, "--preset", name) : EXIT_DONE;
}

int choose_overlay(stage *self, const char *name) {
    return choose_control(self, STAGE_GROUP_INSPECT, "--show", name);
}
