#include "ui/ui.h"

#define PULL_DELAY 0.3 /* real seconds of holding still */
#define GRAB_DELAY 0.5 /* the same, on the body that is aimed */
#define DOUBLE_TAP_SECONDS 0.5
/* In points: */
#define DRAG_DISTANCE 8.0
#define TOUCH_RADIUS 10.0
#define FULL_PULL_DISTANCE 60.0
#define FULL_AIM_DISTANCE 160.0

static vec pointer_position(const ui *self) {
    vec place = camera_to_world(&self->view->camera, self->gesture.at);
    const level *level = self->session->level;
    return level->has_fixed_extent ? rect_clamp(level->extent, place) : place;
}

static void select_actor(ui *self, actor *actor) {
    self->view->has_picked = true;
    if (actor != self->session->level->selected) {
        self->session->level->selected = actor;
        inspector_clear(self);
    }
}

static void grab(ui *self, const actor *actor, vec place) {
    if (self->session->level->config.grab && !self->session->playback.paused &&
        pointer_grab(self->session, actor, place)) {
        self->gesture.kind = GESTURE_DRAG;
    }
}

void gesture_press(ui *self, int32_t button, vec at) {
    gesture_cancel(self);
    gesture *gesture = &self->gesture;
    level *level = self->session->level;
    gesture->start = gesture->at = at;
    gesture->age = 0;
    gesture->kind = button == STAGE_PRIMARY ? GESTURE_UNDECIDED : GESTURE_PAN;
    vec place = camera_to_world(&self->view->camera, at);
    actor *actor = button == STAGE_PRIMARY
                       ? pointer_pick(self->session, place, TOUCH_RADIUS / self->view->camera.scale)
                       : NULL;
    bool is_target = actor && actor == level->pointer_target;
    bool is_inspecting = self->session->playback.paused || self->view->overlays[OVERLAY_PLOTS];
    gesture->selects_only =
        gesture->double_tap_left > 0 || (actor && (is_target || is_inspecting || !level->pointer_target));
    gesture->grabs_when_held = is_target && level->config.aim > 0 && pointer_body(self->session);
    if (actor) {
        select_actor(self, actor);
    }
    if (actor && !gesture->grabs_when_held) {
        grab(self, actor, place);
    }
}

void gesture_ignore_second_tap(ui *self) {
    self->gesture.double_tap_left = DOUBLE_TAP_SECONDS;
}

void gesture_move(ui *self, vec at) {
    gesture *gesture = &self->gesture;
    if (gesture->kind == GESTURE_UNDECIDED && vec_distance(at, gesture->start) > DRAG_DISTANCE) {
        gesture->kind =
            self->session->level->config.aim > 0 && pointer_body(self->session) ? GESTURE_AIM : GESTURE_PAN;
        if (gesture->kind == GESTURE_AIM) {
            pointer_reload(self->session);
        }
    }
    if (gesture->kind == GESTURE_PAN) {
        camera_pan(&self->view->camera, self->session->level, vec_sub(at, gesture->at));
    }
    gesture->at = at;
}

vec gesture_launch_velocity(const ui *self) {
    const gesture *gesture = &self->gesture;
    vec drawn = vec_sub(gesture->start, gesture->at);
    if (vec_length(drawn) <= DRAG_DISTANCE) {
        return ZERO_VEC;
    }
    drawn.y *= self->view->camera.flip;
    return vec_scale(vec_clamp_length(drawn, FULL_AIM_DISTANCE),
                     self->session->level->config.aim / FULL_AIM_DISTANCE);
}

void gesture_release(ui *self) {
    const actor *actor = pointer_body(self->session);
    const gesture *gesture = &self->gesture;
    if (actor && gesture->kind == GESTURE_AIM) {
        pointer_launch(self->session, gesture_launch_velocity(self));
    } else if (actor && gesture->kind == GESTURE_UNDECIDED && !gesture->selects_only &&
               self->session->level->config.kick > 0) {
        pointer_reload(self->session);
        vec toward = vec_sub(camera_to_world(&self->view->camera, gesture->at), actor->state->drawn_position);
        pointer_launch(self->session, vec_scale(vec_unit(toward), self->session->level->config.kick));
    }
    gesture_cancel(self);
}

void gesture_cancel(ui *self) {
    pointer_release(self->session);
    self->gesture.kind = GESTURE_NONE;
    self->key_aim.is_shown = false;
}

void gesture_advance(ui *self, double seconds) {
    gesture *gesture = &self->gesture;
    gesture->age += seconds;
    gesture->double_tap_left = max_f64(gesture->double_tap_left - seconds, 0);
    const actor *actor = pointer_body(self->session);
    /* In a paused world a pull would cost a shot and move nothing. */
    bool is_held = gesture->kind == GESTURE_UNDECIDED && actor && !self->session->playback.paused;
    if (is_held && gesture->grabs_when_held && gesture->age > GRAB_DELAY) {
        grab(self, actor, actor->state->center);
    } else if (is_held && !gesture->selects_only && gesture->age > PULL_DELAY &&
               self->session->level->config.pull > 0) {
        gesture->kind = GESTURE_DRAG;
        pointer_pull(self->session);
    }
    self->session->drag.target = pointer_position(self);
    self->session->drag.full_pull_distance = FULL_PULL_DISTANCE / self->view->camera.scale;
}
