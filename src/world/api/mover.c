/* Fitting, steering and reading a character controller. */
#include "defs/property.h"
#include "sim/events.h"
#include "sim/mass.h"
#include "sim/sleep.h"
#include "step/character/mover_queries.h"
#include "world/checks.h"
#include "world/edit/controllers.h"

carom_status carom_mover_set(carom_world *world, carom_body body, const carom_mover_def *def) {
    uint32_t id;
    carom_mover_def full = {0};
    TRY(def ? find_dynamic_body(world, body, "have a mover", &id) : find_own_body(world, body, &id));
    struct sim *sim = &world->sim;
    TRY(def ? def_accept(DEF_MOVER, def, &full, &world->error) : CAROM_OK);
    if (full.align_to_gravity && vec_is_zero(full.up)) {
        return REFUSE(world, "align_to_gravity",
                      "align_to_gravity needs up: the body's top, in its own frame");
    }
    TRY(need_memory(world, make_room_for_controller(sim)));
    body_controller *controller = claim_controller(sim, id);
    set_mover_input(sim, id, full.move, full.jump);
    full.move = controller->mover.move;
    controller->mover = full;
    if (def) {
        sim->bodies.at[id].motion.spin = 0;
        find_up(sim, id, &controller->mover_state.up, &controller->mover_state.gravity);
    } else {
        controller->mover_state = INITIAL_MOVER_STATE;
    }
    set_mover_flag(sim, id, def != NULL);
    update_inverse_mass(sim, id);
    wake_body(sim, id);
    return CAROM_OK;
}

carom_status carom_mover_get(carom_world *world, carom_body body, carom_mover_def *def, carom_bool *fitted) {
    uint32_t id;
    CLEAR(fitted);
    TRY(find_body(world, body, &id));
    carom_bool has_one = (world->sim.bodies.at[id].flags & BODY_MOVER) != 0;
    TRY(has_one && def ? def_deliver(DEF_MOVER, &controller_of(&world->sim, id)->mover, def, &world->error)
                       : CAROM_OK);
    DELIVER(fitted, has_one);
    return CAROM_OK;
}

static carom_status find_mover(carom_world *world, carom_body handle, uint32_t *id) {
    TRY(find_body(world, handle, id));
    return world->sim.bodies.at[*id].flags & BODY_MOVER
               ? CAROM_OK
               : REFUSE(world, "body", "the body has no mover; fit one with carom_mover_set");
}

carom_status carom_mover_steer(carom_world *world, carom_body body, carom_vec move, carom_bool jump) {
    uint32_t id;
    TRY(find_mover(world, body, &id));
    TRY(check_vec("move", move, &world->error));
    set_mover_input(&world->sim, id, move, jump != 0);
    return CAROM_OK;
}

carom_status carom_mover_launch(carom_world *world, carom_body body, carom_vec velocity, double duration,
                                double gravity_scale) {
    uint32_t id;
    TRY(find_mover(world, body, &id));
    TRY(check_vec("velocity", velocity, &world->error));
    TRY(check_number("duration", duration, 0, INPUT_LIMIT, &world->error));
    TRY(check_number("gravity_scale", gravity_scale, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    launch_mover(&world->sim, id, velocity, duration, gravity_scale);
    return CAROM_OK;
}

carom_status carom_mover_read(carom_world *world, carom_body body, carom_mover_state *state, uint32_t size) {
    uint32_t id;
    deliver(state, size, NULL, 0);
    TRY(find_mover(world, body, &id));
    struct sim *sim = &world->sim;
    mover_context mover = make_mover_context(sim, id, ALL_TREES);
    mover_supports supports = find_supports_between_steps(mover);
    const mover_state *kept = &mover.controller->mover_state;
    bool stepping = kept->stepping && is_enabled(sim, id);
    uint32_t allowed = (uint32_t)mover.controller->mover.air_jumps;
    carom_mover_state read = {
        .ground =
            supports.ground == NONE ? (carom_body){0} : body_handle(sim, sim->parts.at[supports.ground].body),
        .ground_normal = supports.ground == NONE && stepping ? mover.up : supports.ground_normal,
        .wall_normal = supports.wall_normal,
        .on_ground = supports.ground != NONE || stepping,
        .on_wall = supports.wall != NONE,
        .on_ceiling = supports.on_ceiling,
        .air_jumps_left = (int32_t)(allowed - min_u32(kept->air_jumps_used, allowed)),
        .up = mover.up,
        .launch_time_left = kept->launch_time_left,
        .crushed = supports.crushed,
        .dropping = kept->dropping,
    };
    deliver(state, size, &read, sizeof read);
    return CAROM_OK;
}
