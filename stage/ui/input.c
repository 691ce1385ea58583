/* Routes a host's keys, pointer and gamepad to the panel, the controls, the gestures or the camera. */
#include "ui/hud.h"
#include "ui/ui.h"

#define STICK_DEAD_ZONE 0.2
#define KEY_ZOOM 1.25
#define SHORTEST_TAP (1.0 / 60) /* seconds that a key counts for, even if it is let go within a frame */

static const struct {
    int32_t key;
    input held;
} key_inputs[] = {
    {STAGE_KEY_LEFT, INPUT_LEFT},
    {'a', INPUT_LEFT},
    {STAGE_KEY_RIGHT, INPUT_RIGHT},
    {'d', INPUT_RIGHT},
    {STAGE_KEY_UP, INPUT_UP},
    {'w', INPUT_UP},
    {STAGE_KEY_DOWN, INPUT_DOWN},
    {'s', INPUT_DOWN},
    {' ', INPUT_ACTION},
    {'z', INPUT_REWIND},
    {STAGE_KEY_BACKSPACE, INPUT_REWIND},
};

/* Returns whether this key is one that holds an input. */
static bool hold_keys(ui *self, int32_t key) {
    uint32_t inputs = 0;
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(key_inputs); i++) {
        inputs |= self->session->held.keys[key_inputs[i].key] ? 1U << key_inputs[i].held : 0;
        known |= key_inputs[i].key == key;
    }
    input_hold(self->session, FROM_KEYS, inputs);
    return known;
}

static bool use_shortcut(ui *self, int32_t key, bool pressed) {
    if (key == ' ' && pressed && key_aim_shoot(self)) {
        return true;
    }
    if (key == ' ' && !input_label(self->session, INPUT_ACTION)) {
        key = 'p';
    }
    EACH (control, item, self->controls) {
        if (item->key == key) {
            controls_press(self, pressed ? item : NULL);
            return true;
        }
    }
    bool zooms = key == '=' || key == '+' || key == '-';
    bool folds = key == STAGE_KEY_TAB && self->parts & STAGE_PANEL;
    if (pressed && zooms) {
        camera_zoom(&self->view->camera, self->session->level, key == '-' ? 1 / KEY_ZOOM : KEY_ZOOM,
                    rect_center(self->view->camera.viewport));
    } else if (pressed && folds) {
        panel_fold(self);
    } else if (pressed && key == STAGE_KEY_ESCAPE) {
        gesture_cancel(self);
    }
    return zooms || folds;
}

bool ui_key(ui *self, int32_t key, bool down) {
    if (key == STAGE_KEY_PAGE_UP || key == STAGE_KEY_PAGE_DOWN) {
        double page = key == STAGE_KEY_PAGE_UP ? -0.8 * self->size.y : 0.8 * self->size.y;
        return panel_scroll(self, self->panel.pointer, down ? page : 0) || self->session->status.typing;
    }
    if (key <= 0 || key > STAGE_KEY_DOWN) {
        return false;
    }
    if (down && self->session->status.typing) {
        panel_key(self, key);
        return true;
    }
    bool pressed = down && !self->session->held.keys[key];
    self->session->held.keys[key] = down;
    bool holds = hold_keys(self, key);
    if (pressed && holds && key != ' ') {
        key_aim_advance(self, SHORTEST_TAP);
    }
    return use_shortcut(self, key, pressed) || holds;
}

void ui_gamepad(ui *self, double x, double y, uint32_t buttons) {
    vec stick = isfinite(x + y) ? vec_clamp_length((vec){x, y}, 1) : ZERO_VEC;
    double push = (vec_length(stick) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
    self->session->held.stick = push > 0 ? vec_scale(vec_unit(stick), push) : ZERO_VEC;

    uint32_t pressed = buttons & ~self->session->held.pad_buttons;
    self->session->held.pad_buttons = buttons;
    input_hold(self->session, FROM_GAMEPAD,
               (buttons & STAGE_PAD_ACTION ? 1U << INPUT_ACTION : 0) |
                   (buttons & STAGE_PAD_LEFT ? 1U << INPUT_LEFT : 0) |
                   (buttons & STAGE_PAD_RIGHT ? 1U << INPUT_RIGHT : 0) |
                   (buttons & STAGE_PAD_REWIND ? 1U << INPUT_REWIND : 0));
    if (pressed & STAGE_PAD_ACTION) {
        key_aim_shoot(self);
    }
    controls_press(self, pressed & STAGE_PAD_PAUSE ? controls_find(self, "pause") : NULL);
    controls_press(self, pressed & STAGE_PAD_RESET ? controls_find(self, "reset") : NULL);
    controls_press(self, pressed & STAGE_PAD_ACTION && hud_shows_outcome(self) ? controls_find(self, "next")
                                                                               : NULL);
}

void ui_pointer(ui *self, int32_t phase, int32_t button, double x, double y) {
    vec at = {clamp_f64(x, -1e6, 1e6), clamp_f64(y, -1e6, 1e6)};
    if (self->gesture.kind == GESTURE_NONE && panel_pointer(self, phase, button, at)) {
        return;
    }
    if (phase == STAGE_DOWN && button == STAGE_PRIMARY && hud_shows_outcome(self) &&
        rect_contains(hud_outcome_card(self), at)) {
        controls_press(self, controls_find(self, "next"));
        gesture_ignore_second_tap(self);
    } else if (phase == STAGE_DOWN) {
        gesture_press(self, button, at);
    } else if (phase == STAGE_CANCEL) {
        gesture_cancel(self);
    } else {
        gesture_move(self, at);
    }
    if (phase == STAGE_UP) {
        gesture_release(self);
        controls_refresh(self);
    }
}

void ui_zoom(ui *self, double factor, double x, double y) {
    if (isfinite(factor + x + y) && factor > 0 && !panel_scroll(self, (vec){x, y}, -300 * log(factor))) {
        camera_zoom(&self->view->camera, self->session->level, factor, (vec){x, y});
    }
}

void ui_pan(ui *self, double dx, double dy) {
    if (isfinite(dx + dy)) {
        camera_pan(&self->view->camera, self->session->level, (vec){dx, dy});
    }
}

void ui_release(ui *self) {
    self->session->held = (held_inputs){.has_acted = self->session->held.has_acted};
    panel_pointer(self, STAGE_CANCEL, STAGE_PRIMARY, ZERO_VEC);
    gesture_cancel(self);
}
