/* Aims and shoots with the keys or a gamepad, in a scene that has no other use for them. Left and right turn
 * the aim, and up and down set its power. */
#ifndef CAROM_STAGE_UI_KEY_AIM_H
#define CAROM_STAGE_UI_KEY_AIM_H

#include "math/vec.h"

typedef struct ui ui;

typedef struct key_aim {
    bool is_shown;       /* from the first turn until the shot. The next aim starts where this one was */
    double angle;        /* on the screen, clockwise from the right */
    double power;        /* as a fraction of the scene's `aim` */
    double held_seconds; /* for which it has been moving */
} key_aim;

void key_aim_begin(ui *self);
/* Moves the aim by what is held, for so many real seconds. */
void key_aim_advance(ui *self, double seconds);
vec key_aim_velocity(const ui *self);
/* False if no aim is shown. */
bool key_aim_shoot(ui *self);

#endif
