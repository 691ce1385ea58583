#include "math/elementary.h"
#include "play/session.h"

void input_hold(session *self, input_source source, uint32_t inputs) {
    held_inputs *held = &self->held;
    held->pressed |= inputs & ~held->inputs[source];
    held->inputs[source] = inputs;
}

static uint32_t all_held(const held_inputs *held) {
    return held->inputs[FROM_KEYS] | held->inputs[FROM_CONTROLS] | held->inputs[FROM_GAMEPAD];
}

bool input_is_held(const session *self, input which) {
    return all_held(&self->held) >> which & 1U;
}

static const motor_button *find_button(const level *level, input which) {
    EACH (motor_button, button, level->config.buttons) {
        if (button->input == (int32_t)which) {
            return button;
        }
    }
    return NULL;
}

bool input_has_motor(const session *self, input which) {
    return find_button(self->level, which) != NULL;
}

static carom_mover_def player_mover(const level *level) {
    carom_mover_def mover = carom_mover_def_default();
    carom_mover_get(level->world, level->player->body, &mover, NULL);
    return mover;
}

const char *input_label(const session *self, input which) {
    static const char *const top_down[] = {"Left", "Right", "Up", "Down", NULL};
    static const char *const side_view[] = {"Left", "Right", NULL, NULL, "Jump"};
    static const char *const rocket[] = {"Turn left", "Turn right", NULL, NULL, "Thrust"};
    const level *level = self->level;
    const motor_button *button = find_button(level, which);
    if (button) {
        return button->label;
    }
    if (!level->player) {
        return NULL;
    }
    carom_mover_def mover = player_mover(level);
    if (which == INPUT_DOWN && mover.drop_through) {
        return "Down";
    }
    bool from_above = vec_is_zero(level->settings.gravity) && vec_is_zero(mover.up);
    return (!level->player->has_mover ? rocket : from_above ? top_down : side_view)[which];
}

static double amount_of(uint32_t inputs, input which) {
    return inputs >> which & 1U;
}

static void steer_rocket(const level *level, double steering, bool thrust) {
    carom_thruster_def thruster = carom_thruster_def_default();
    carom_bool present = 0;
    carom_body_state state;
    if (carom_body_read(level->world, level->player->body, &state, sizeof state) != CAROM_OK) {
        return;
    }
    carom_thruster_get(level->world, state.body, &thruster, &present);
    if (thruster.throttle != thrust || (thrust && !thruster.on)) {
        thruster.throttle = thrust;
        thruster.on = 1;
        carom_thruster_set(level->world, state.body, &thruster);
    }
    if (steering != 0) {
        carom_body_apply_torque(level->world, state.body,
                                steering * level_screen_down(level).y * level->config.turn * state.inertia);
    }
}

static void steer_player(const level *level, uint32_t inputs, vec stick) {
    stick.x = clamp_f64(stick.x + amount_of(inputs, INPUT_RIGHT) - amount_of(inputs, INPUT_LEFT), -1, 1);
    stick.y = clamp_f64(stick.y + amount_of(inputs, INPUT_DOWN) - amount_of(inputs, INPUT_UP), -1, 1);
    bool rising = inputs & (1U << INPUT_ACTION | 1U << INPUT_UP);
    if (!level->player->has_mover) {
        steer_rocket(level, stick.x, rising);
        return;
    }
    double gravity = 0;
    bool upright = level_down(level, &gravity).x == 0 && gravity > 0;
    carom_mover_def mover = player_mover(level);
    bool side_view = gravity > 0 || !vec_is_zero(mover.up);
    /* Down would shorten the stick and slow a run, so it is passed on only when it may start a drop. */
    bool drops = mover.drop_through && rising && stick.y > 0;
    vec move = {stick.x,
                (upright || mover.align_to_gravity) && !drops ? 0 : stick.y * level_screen_down(level).y};
    carom_mover_steer(level->world, level->player->body, move, side_view && rising);
}

/* The speeds of the buttons that are held add up. */
static void run_motor(const level *level, const driven_joint *motor, uint32_t inputs) {
    double speed = 0;
    double force = CAROM_AUTO;
    bool held = false;
    for (uint32_t i = 0; i < level->config.buttons.count; i++) {
        const motor_button *button = &level->config.buttons.at[i];
        if (motor->buttons >> i & inputs >> button->input & 1U) {
            held = true;
            speed += button->speed;
            force = max_f64(force, button->force);
        }
    }
    /* Where no button has a force, a slider may be setting it. */
    carom_joint_set_motor(level->world, motor->joint, held ? speed : motor->idle_speed,
                          force == CAROM_AUTO && motor->forced ? motor->idle_force : force);
}

/* Sets the velocity that reaches the patrol's position at the step's end, so no error builds up. */
static void move_patrol(carom_world *world, const actor *actor, double end_time, double seconds) {
    carom_body_state state;
    if (carom_body_read(world, actor->body, &state, sizeof state) == CAROM_OK) {
        double fraction = (1 - rot_from_angle(2 * PI * end_time / actor->patrol->period).cos) / 2;
        vec offset =
            vec_sub(vec_mul_add(actor->start_position, actor->patrol->travel, fraction), state.position);
        carom_body_set_velocity(world, actor->body, vec_scale(offset, 1 / seconds), state.spin);
    }
}

void controllers_step(session *self, double time, double seconds) {
    const level *level = self->level;
    held_inputs *held = &self->held;
    bool playing = self->game.score.outcome == STAGE_PLAYING;
    uint32_t inputs = playing ? (all_held(held) | held->pressed) & ~(1U << INPUT_REWIND) : 0;
    held->pressed = 0;
    held->has_acted |= inputs != 0 || !vec_is_zero(held->stick);
    if (level->player && held->has_acted) {
        steer_player(level, inputs, playing ? held->stick : ZERO_VEC);
    }
    EACH (const driven_joint, motor, level->driven) {
        run_motor(level, motor, inputs);
    }
    for (uint32_t i = 0; level->config.patrols.count > 0 && i < level->actors.list.count; i++) {
        if (level->actors.list.at[i].patrol) {
            move_patrol(level->world, &level->actors.list.at[i], time + seconds - level->settings.time,
                        seconds);
        }
    }
}
