/* A dense array, from which a record is removed by moving the last into its place. */
#include "world/edit/controllers.h"

#include "sim/mover_rules.h"
#include "sim/sleep.h"

body_controller *claim_controller(struct sim *sim, uint32_t id) {
    struct body *body = &sim->bodies.at[id];
    if (body->controller == NONE) {
        body->controller = sim->controllers.count++;
        sim->controllers.at[body->controller] = (body_controller){
            .body = id, .gravity_scale = 1, .max_speed = CAROM_UNLIMITED, .mover_state = INITIAL_MOVER_STATE};
    }
    return &sim->controllers.at[body->controller];
}

void set_mover_flag(struct sim *sim, uint32_t id, bool fitted) {
    struct body *body = &sim->bodies.at[id];
    sim->counters.movers += (uint32_t)fitted - ((body->flags & BODY_MOVER) != 0);
    set_flags(&body->flags, BODY_MOVER, fitted);
}

void drop_controller(struct sim *sim, uint32_t id) {
    struct body *body = &sim->bodies.at[id];
    if (body->controller != NONE) {
        body_controller last = sim->controllers.at[--sim->controllers.count];
        sim->controllers.at[body->controller] = last;
        sim->bodies.at[last.body].controller = body->controller;
        body->controller = NONE;
        set_mover_flag(sim, id, false);
    }
}

void set_mover_input(struct sim *sim, uint32_t id, vec move, bool jump) {
    body_controller *controller = controller_of(sim, id);
    /* A stick that has been shortened may round to just over 1, and must not change when set again. */
    move = dot(move, move) > 1 + 1e-12 ? vec_unit(move) : move;
    if (jump && !controller->mover.jump) {
        controller->mover_state.since_press = 0;
    }
    if (jump != (controller->mover.jump != 0) || !vec_equal(move, controller->mover.move)) {
        wake_body(sim, id);
    }
    controller->mover.move = move;
    controller->mover.jump = jump;
}

void launch_mover(struct sim *sim, uint32_t id, vec velocity, double duration, double gravity_scale) {
    mover_state *state = &controller_of(sim, id)->mover_state;
    leave_ground(state);
    state->rising = false;
    state->launch_time_left = duration;
    state->launch_gravity_scale = gravity_scale;
    sim->bodies.at[id].motion.velocity = velocity;
    wake_body(sim, id);
}
