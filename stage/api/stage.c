/* The calls of stage.h. This file alone sees the whole stage: it connects the parts, and orders a frame. */
#include "stage.h"

#include "api/measure.h"
#include "ui/ui.h"
#include "util/hash.h"
#include "util/palette.h"
#include "util/text.h"

#include <string.h>

#define MAX_FRAME_SECONDS 0.1
#define COST_SMOOTHING 8 /* frames, of an exponential moving average */

struct stage {
    memory heap;
    carom_world_def host;
    byte_array written;   /* the text that a call last returned */
    bool has_broken_edit; /* so the level is not what the scene's text now says */
    session session;
    view view;
    sound sound;
    ui ui;
};

static const char empty_scene[] = "{\"carom\": 1, \"stage\": {\"sliders\": [], \"hint\": \"\"}}";

static void dispatch_event(void *user, const session_event *event) {
    stage *self = user;
    effects_handle_event(&self->view, event);
    sound_handle_event(&self->sound, event);
    ui_handle_event(&self->ui, event);
}

static void connect_parts(stage *self) {
    self->session.heap = self->view.draw_list.heap = &self->heap;
    self->session.listener = dispatch_event;
    self->session.listener_user = self;
    self->view.session = self->sound.session = self->ui.session = &self->session;
    self->sound.camera = &self->view.camera;
    self->ui.view = &self->view;
    self->ui.sound = &self->sound;
}

stage *stage_create(uint32_t parts, const carom_world_def *host) {
    carom_world_def settings = host ? *host : carom_world_def_default();
    memory heap = {
        .allocate = settings.allocate, .release = settings.release, .user = settings.allocator_user};
    stage *self = memory_allocate(&heap, sizeof *self);
    if (!self) {
        return NULL;
    }
    memset(self, 0, sizeof *self);
    self->heap = heap;
    self->host = settings;
    connect_parts(self);
    self->view.effects.enabled = self->sound.enabled = true;
    self->view.camera.zoom = 1;
    self->session.is_touch = parts & STAGE_TOUCH;
    self->ui.parts = parts;
    self->ui.size = (vec){800, 600};
    self->ui.panel.pointer = (vec){-1, -1};
    if (stage_load(self, "", empty_scene, sizeof empty_scene - 1) != CAROM_OK) {
        stage_destroy(self);
        return NULL;
    }
    return self;
}

void stage_destroy(stage *self) {
    if (!self) {
        return;
    }
    ui_free(&self->ui);
    draw_list_free(&self->view.draw_list);
    session_free(&self->session);
    array_free(&self->heap, &self->written);
    memory heap = self->heap;
    memory_release(&heap, self);
}

carom_status stage_add_builtin(stage *self, const char *name, const void *bytes, size_t length) {
    return progress_add_builtin(&self->session, name, hash_bytes(bytes, length)) ? CAROM_OK
                                                                                 : CAROM_ERR_MEMORY;
}

static carom_status load(stage *self, const char *name, const void *bytes, size_t length, bool is_edit) {
    session *session = &self->session;
    stage_status *status = &session->status;
    char key[sizeof status->name]; /* `name` may point into the status or the store */
    TEXT_COPY(key, name ? name : "");
    status->wanted[0] = '\0';
    status->request = session->request = STAGE_WANTS_NOTHING;
    status->error = (carom_error){0};
    level *loaded = level_create(&self->heap, &self->host, bytes, length, &status->error);
    if (!loaded) {
        self->has_broken_edit |= is_edit;
        return status->error.status;
    }
    self->has_broken_edit = false;
    bool keeps_view = is_edit && camera_can_keep_view(session->level, loaded);
    session_begin(session, loaded, key, is_edit);
    effects_begin(&self->view);
    draw_list_reserve(&self->view.draw_list, loaded->actors.shapes.items.count,
                      loaded->actors.shapes.points.count);
    ui_begin(&self->ui);
    if (!keeps_view) {
        camera_fit(&self->view.camera, loaded);
    } else if (!loaded->camera_target) {
        loaded->camera_target = loaded->selected;
    }
    controls_refresh(&self->ui);
    return CAROM_OK;
}

carom_status stage_load(stage *self, const char *name, const void *bytes, size_t length) {
    return load(self, name, bytes, length, false);
}

carom_status stage_edit(stage *self, const char *name, const void *bytes, size_t length) {
    return load(self, name, bytes, length, true);
}

const char *stage_level_reached(const stage *self) {
    return progress_level_reached(&self->session);
}

/* ---- Input ---- */

void stage_resize(stage *self, double width, double height) {
    panel_resize(&self->ui, (vec){clamp_f64(width, 1, 1e5), clamp_f64(height, 1, 1e5)});
    ui_update_camera(&self->ui, 0);
}

void stage_pointer(stage *self, int32_t phase, int32_t button, double x, double y) {
    ui_pointer(&self->ui, phase, button, x, y);
}

void stage_zoom(stage *self, double factor, double x, double y) {
    ui_zoom(&self->ui, factor, x, y);
}

void stage_pan(stage *self, double dx, double dy) {
    ui_pan(&self->ui, dx, dy);
}

carom_bool stage_key(stage *self, int32_t key, carom_bool down) {
    return ui_key(&self->ui, key, down);
}

void stage_type(stage *self, const char *text) {
    panel_type(&self->ui, text);
}

void stage_gamepad(stage *self, double x, double y, uint32_t buttons) {
    ui_gamepad(&self->ui, x, y, buttons);
}

void stage_release(stage *self) {
    ui_release(&self->ui);
}

/* ---- A frame ---- */

void stage_advance(stage *self, double seconds) {
    seconds = seconds > 0 ? min_f64(seconds, MAX_FRAME_SECONDS) : 0;
    gesture_advance(&self->ui, seconds);
    key_aim_advance(&self->ui, seconds);
    double played = session_advance(&self->session, seconds);
    effects_advance(&self->view, played);
    ui_update_camera(&self->ui, seconds);
    sound_advance(&self->sound, seconds);
    controls_refresh(&self->ui);
}

void stage_report_cost(stage *self, double advance_seconds, double frame_seconds) {
    playback *playback = &self->session.playback;
    inspector *inspector = &self->ui.inspector;
    if (playback->steps > 0) {
        playback->step_cost +=
            (clamp_f64(advance_seconds, 0, 10) / playback->steps - playback->step_cost) / COST_SMOOTHING;
    }
    inspector->frame_cost += (clamp_f64(frame_seconds, 0, 10) - inspector->frame_cost) / COST_SMOOTHING;
}

const stage_picture *stage_draw(stage *self) {
    draw_list_begin(&self->view.draw_list, NIGHT);
    ui_update_camera(&self->ui, 0);
    view_draw(&self->view);
    ui_draw(&self->ui);
    return draw_list_end(&self->view.draw_list);
}

void stage_mix(stage *self, float *samples, uint32_t frames, double rate) {
    sound_mix(&self->sound, samples, frames, rate);
}

/* ---- Controls ---- */

const stage_control *stage_control_at(const stage *self, uint32_t index) {
    return index < self->ui.controls.count ? &self->ui.controls.at[index].info : NULL;
}

carom_status stage_set(stage *self, const char *id, double value) {
    const control *which = controls_find(&self->ui, id);
    if (!which || !isfinite(value)) {
        return CAROM_ERR_ARG;
    }
    controls_set(&self->ui, which, value);
    return CAROM_OK;
}

carom_status stage_save_preset(stage *self, const char *name, carom_bool replace) {
    return store_save_preset(&self->session, name, replace);
}

carom_status stage_remove_preset(stage *self, const char *name) {
    return store_remove_preset(&self->session, name);
}

/* A slider can take away what the config relies on, such as a motor's force, so the text is loaded to check
 * it. */
const char *stage_write_scene(stage *self) {
    carom_error error = {0};
    if (self->has_broken_edit) {
        error_set(&error, CAROM_ERR_FORMAT, NULL, "mend the mistake in its text first");
    } else if (!level_write_scene(self->session.level, &self->heap, &self->written)) {
        error_no_memory(&error);
    } else {
        level_destroy(
            level_create(&self->heap, &self->host, self->written.at, strlen(self->written.at), &error),
            &self->heap);
    }
    if (error.status == CAROM_OK) {
        return self->written.at;
    }
    char message[sizeof self->session.status.notice];
    TEXT_FORMAT(message, "The scene cannot be saved: %s", error.message);
    session_notify(&self->session, message);
    return NULL;
}

/* ---- What the host should know ---- */

const stage_status *stage_read(const stage *self) {
    return &self->session.status;
}

void stage_notify(stage *self, const char *message) {
    session_notify(&self->session, message ? message : "");
}

const char *stage_write_store(stage *self) {
    return store_write(&self->session, &self->written) ? self->written.at : NULL;
}

carom_status stage_read_store(stage *self, const char *text, size_t length) {
    return store_read(&self->session, text, length);
}

carom_world *stage_world(const stage *self) {
    return self->session.level->world;
}

void stage_project(const stage *self, double x, double y, stage_point *place) {
    vec at = camera_to_screen(&self->view.camera, (vec){x, y});
    *place = (stage_point){(float)at.x, (float)at.y};
}

bool stage_measure(const stage *self, carom_body body, measurement *taken) {
    return measure_body(self->session.level, body, taken);
}

measure_label stage_measure_label(const stage *self, int which) {
    return measure_label_of(self->session.level, which);
}
