#include "ui/ui.h"

#include "ui/hud.h"

void ui_begin(ui *self) {
    self->gesture.kind = GESTURE_NONE;
    self->view->has_picked = false;
    key_aim_begin(self);
    inspector_clear(self);
    panel_begin(self);
    ui_update_camera(self, 0);
}

void ui_free(ui *self) {
    array_free(self->session->heap, &self->controls);
    array_free(self->session->heap, &self->panel.widgets);
}

void ui_update_camera(ui *self, double seconds) {
    camera *camera = &self->view->camera;
    const level *level = self->session->level;
    camera_set_viewport(camera, level,
                        inspector_inner_area(self, hud_inner_area(self, panel_inner_area(self))));
    /* Following a grabbed body would move the pointer's target too, and the two would run away. */
    if (self->session->drag.kind != DRAG_GRAB) {
        camera_follow(camera, level, seconds);
    }
}

void ui_handle_event(ui *self, const session_event *event) {
    bool ends_game =
        event->kind == SESSION_RULE_APPLIED && self->session->game.score.outcome != STAGE_PLAYING;
    if (event->kind == SESSION_STEPPED) {
        inspector_sample(self);
    } else if (event->kind == SESSION_PRESETS_CHANGED) {
        controls_rebuild(self);
    } else if (event->kind == SESSION_TIME_JUMPED || ends_game) {
        self->gesture.kind = GESTURE_NONE;
        self->key_aim.is_shown = false;
    } else if (event->kind == SESSION_RESET) {
        key_aim_begin(self);
        self->view->camera.follows |= json_exists(self->session->level->config.follow);
    }
}

void ui_draw(ui *self) {
    draw_clip(&self->view->draw_list, (rect){ZERO_VEC, self->size});
    gesture_draw(self);
    inspector_draw(self);
    if (self->parts & STAGE_HUD) {
        hud_draw(self);
    }
    if (self->parts & STAGE_PANEL) {
        panel_draw(self);
    }
}
