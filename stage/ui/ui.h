/* The user interface around and over the world: controls, gestures, the HUD, the inspector and the panel. */
#ifndef CAROM_STAGE_UI_UI_H
#define CAROM_STAGE_UI_UI_H

#include "audio/sound.h"
#include "ui/controls.h"
#include "ui/gesture.h"
#include "ui/inspector.h"
#include "ui/key_aim.h"
#include "ui/panel.h"
#include "view/view.h"

struct ui {
    session *session;
    view *view;
    sound *sound;
    uint32_t parts; /* as given to stage_create */
    vec size;       /* of the screen, in points */

    control_list controls;
    gesture gesture;
    key_aim key_aim;
    inspector inspector;
    panel panel;
};

/* For a session that has a new level. */
void ui_begin(ui *self);
void ui_free(ui *self);
/* Gives the camera what the panel, the HUD and the inspector leave of the screen, and moves it on by
 * `seconds`. */
void ui_update_camera(ui *self, double seconds);
void ui_handle_event(ui *self, const session_event *event);
void ui_draw(ui *self);

/* input.c: each is as the call of stage.h with the same ending. */
bool ui_key(ui *self, int32_t key, bool down);
void ui_gamepad(ui *self, double x, double y, uint32_t buttons);
void ui_pointer(ui *self, int32_t phase, int32_t button, double x, double y);
void ui_zoom(ui *self, double factor, double x, double y);
void ui_pan(ui *self, double dx, double dy);
void ui_release(ui *self);

#endif
