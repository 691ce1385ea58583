/* The timeline bar and the panel beside the scene: the list of controls, laid out as widgets. */
#ifndef CAROM_STAGE_UI_PANEL_H
#define CAROM_STAGE_UI_PANEL_H

#include "level/config.h"
#include "stage.h"

typedef struct ui ui;

typedef enum widget_kind {
    WIDGET_HEADING,
    WIDGET_ICON,     /* in the bar */
    WIDGET_TIMELINE, /* the same */
    WIDGET_FOLD,     /* the same */
    WIDGET_SLIDER,
    WIDGET_CHIP,
    WIDGET_REMOVE, /* the cross on one of the player's presets */
    WIDGET_NEW_PRESET,
    WIDGET_NAME, /* takes its place while the player types */
    WIDGET_SAVE_SCENE
} widget_kind;

typedef struct widget {
    widget_kind kind;
    uint32_t control; /* an index, or NONE */
    rect area;
    const char *text; /* for one with no control */
} widget;

typedef struct panel {
    ARRAY(widget) widgets; /* those of the bar come first */
    uint32_t bar_widgets;
    rect bar, side;
    bool folded;
    double scroll, height; /* of all that the side holds */
    vec pointer;
    bool pressed;  /* the press began on the panel, so the rest of it is the panel's too */
    widget active; /* what it began on; a heading if nothing */
    char name[MAX_LABEL_BYTES + 1];
    bool may_replace; /* the player has been told that the name is taken */
} panel;

void panel_begin(ui *self);
/* Sets the screen's size. The side folds when the screen becomes narrow, and unfolds when it widens. */
void panel_resize(ui *self, vec size);
/* The part of the screen that it does not cover. */
rect panel_inner_area(const ui *self);
void panel_lay_out(ui *self);
void panel_draw(ui *self);
/* The stretch of a slider or the timeline along which its knob runs. */
rect panel_track(const widget *item);

void panel_fold(ui *self);
void panel_type(ui *self, const char *text);
void panel_key(ui *self, int32_t key);
/* Each of these is true if the panel took it. */
bool panel_pointer(ui *self, int32_t phase, int32_t button, vec at);
bool panel_scroll(ui *self, vec at, double points);

#endif
