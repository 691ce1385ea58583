#include "math/elementary.h"
#include "ui/ui.h"

/* A held key moves the aim ever faster, so that a tap is a fine adjustment. These are for each second. */
#define SLOWEST_TURN 0.15
#define FASTEST_TURN 2.0
#define SECONDS_TO_FASTEST 1.2
#define POWER_FOR_A_RADIAN 0.5
#define LEAST_POWER 0.05

void key_aim_begin(ui *self) {
    bool from_above = vec_is_zero(self->session->level->settings.gravity);
    self->key_aim = (key_aim){.angle = from_above ? 0 : -PI / 6, .power = 0.7};
}

static bool can_aim(const ui *self) {
    const level *level = self->session->level;
    return level->config.aim > 0 && !level->player && level->config.buttons.count == 0 &&
           pointer_body(self->session) && self->gesture.kind == GESTURE_NONE;
}

static double held_axis(const session *session, input less, input more) {
    return (double)input_is_held(session, more) - (double)input_is_held(session, less);
}

void key_aim_advance(ui *self, double seconds) {
    key_aim *aim = &self->key_aim;
    vec stick = vec_add(self->session->held.stick, (vec){held_axis(self->session, INPUT_LEFT, INPUT_RIGHT),
                                                         held_axis(self->session, INPUT_UP, INPUT_DOWN)});
    aim->is_shown &= can_aim(self);
    if (vec_is_zero(stick) || !can_aim(self)) {
        aim->held_seconds = 0;
        return;
    }
    if (!aim->is_shown) {
        aim->is_shown = true;
        pointer_reload(self->session);
    }
    aim->held_seconds += seconds;
    double haste = squared(min_f64(aim->held_seconds / SECONDS_TO_FASTEST, 1));
    double turn = (SLOWEST_TURN + (FASTEST_TURN - SLOWEST_TURN) * haste) * seconds;
    aim->angle += stick.x * turn;
    aim->power = clamp_f64(aim->power - stick.y * turn * POWER_FOR_A_RADIAN, LEAST_POWER, 1);
}

vec key_aim_velocity(const ui *self) {
    rot turn = rot_from_angle(self->key_aim.angle);
    return vec_scale(camera_direction(&self->view->camera, (vec){turn.cos, turn.sin}),
                     self->key_aim.power * self->session->level->config.aim);
}

bool key_aim_shoot(ui *self) {
    if (!self->key_aim.is_shown) {
        return false;
    }
    self->key_aim.is_shown = false;
    pointer_launch(self->session, key_aim_velocity(self));
    controls_refresh(self);
    return true;
}
