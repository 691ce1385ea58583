/* Recognises what one pointer is doing to the world: a kick, pull, aim, grab or pan. */
#ifndef CAROM_STAGE_UI_GESTURE_H
#define CAROM_STAGE_UI_GESTURE_H

#include "math/vec.h"
#include "stage.h"

typedef struct ui ui;

typedef enum gesture_kind {
    GESTURE_NONE,
    GESTURE_UNDECIDED, /* a click if it ends now, a pull if it stays, and an aim or pan if it moves */
    GESTURE_DRAG,      /* a pull or a grab, as session.drag says */
    GESTURE_AIM,
    GESTURE_PAN
} gesture_kind;

typedef struct gesture {
    gesture_kind kind;
    vec start, at;          /* on the screen */
    double age;             /* real seconds */
    bool selects_only;      /* a click or a hold moves nothing */
    bool grabs_when_held;   /* it began on the body that is aimed, so it aims if it moves first */
    double double_tap_left; /* real seconds for which a tap is taken for the second of two */
} gesture;

void gesture_press(ui *self, int32_t button, vec at);
/* After a tap on a button that then vanishes, so that a double tap does not kick the ball behind it. */
void gesture_ignore_second_tap(ui *self);
void gesture_move(ui *self, vec at);
void gesture_release(ui *self);
void gesture_cancel(ui *self);
/* Before the world steps: times a hold, and gives the session the pointer's place. */
void gesture_advance(ui *self, double seconds);
/* The velocity that releasing an aim would give. Zero if the aim is too short to count. */
vec gesture_launch_velocity(const ui *self);
void gesture_draw(ui *self);

#endif
