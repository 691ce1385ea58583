/* Draws the gesture in progress: an aim with its predicted path, a pull or a grab. */
#include "ui/ui.h"
#include "util/palette.h"
#include "view/bodies.h"

static uint32_t color_of_power(const ui *self, vec velocity) {
    return color_gradient((const uint32_t[]){MINT, AMBER, CORAL}, 3,
                          vec_length(velocity) / self->session->level->config.aim);
}

/* The path ahead of the body, and a cue behind it that grows with the power. */
static void draw_aim(ui *self, const actor *actor, vec velocity) {
    const camera *camera = &self->view->camera;
    double power = vec_length(velocity) / self->session->level->config.aim;
    vec body = camera_to_screen(camera, actor->state->drawn_position);
    vec back = camera_direction(camera, vec_unit(vec_negate(velocity)));
    double gap = actor->half_width * camera->scale + 6;
    draw_clip(&self->view->draw_list, camera->viewport);
    prediction_draw_aim(self->view, actor, velocity);
    draw_clip(&self->view->draw_list, (rect){ZERO_VEC, self->size});
    draw_segment(&self->view->draw_list, vec_mul_add(body, back, gap),
                 vec_mul_add(body, back, gap + 70 * power), 5, color_of_power(self, velocity));
}

static void draw_pointer_aim(ui *self, const actor *actor) {
    const gesture *gesture = &self->gesture;
    vec velocity = gesture_launch_velocity(self);
    if (!vec_is_zero(velocity)) {
        draw_segment(&self->view->draw_list, gesture->start, gesture->at, 1.5, color_faded(PAPER, 0.2));
        draw_ring(&self->view->draw_list, gesture->at, 7, 1.5, color_of_power(self, velocity));
        draw_aim(self, actor, velocity);
    }
}

void gesture_draw(ui *self) {
    const gesture *gesture = &self->gesture;
    const actor *actor = pointer_body(self->session);
    carom_joint_def grip = carom_joint_def_default();
    vec held;
    if (gesture->kind == GESTURE_AIM && actor) {
        draw_pointer_aim(self, actor);
        return;
    }
    if (self->key_aim.is_shown && actor) {
        draw_aim(self, actor, key_aim_velocity(self));
    }
    if (self->session->drag.kind == DRAG_PULL && actor) {
        held = camera_to_screen(&self->view->camera, actor->state->drawn_position);
    } else if (self->session->drag.kind == DRAG_GRAB &&
               carom_joint_get(self->session->level->world, self->session->drag.joint, &grip) == CAROM_OK) {
        held = body_point_on_screen(self->view, grip.b, grip.anchor_b);
    } else {
        return;
    }
    draw_segment(&self->view->draw_list, held, gesture->at, 2, color_faded(PAPER, 0.45));
    draw_glow(&self->view->draw_list, gesture->at, (vec){56, 56}, color_faded(PAPER, 0.2));
    draw_ring(&self->view->draw_list, gesture->at, 7, 2, PAPER);
}
