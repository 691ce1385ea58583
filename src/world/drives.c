#include "world/drives.h"

#include "step/forces.h"
#include "step/movers.h"
#include "step/report.h"
#include "step/senses.h"
#include "step/sleep.h"
#include "world/calls.h"

drive *claim_drive(sim *world, uint32_t id) {
    body *item = &world->bodies.at[id];
    if (item->drive == NONE) {
        item->drive = world->drives.count++;
        world->drives.at[item->drive] =
            (drive){.body = id, .gravity_scale = 1, .max_speed = CAROM_UNLIMITED, .feet = NO_FOOTING};
    }
    return &world->drives.at[item->drive];
}

static void fit_mover(sim *world, uint32_t id, bool fitted) {
    body *item = &world->bodies.at[id];
    world->state.movers += (uint32_t)fitted - ((item->flags & BODY_MOVER) != 0);
    set_flags(&item->flags, BODY_MOVER, fitted);
}

void drop_drive(sim *world, uint32_t id) {
    body *item = &world->bodies.at[id];
    if (item->drive != NONE) {
        drive last = world->drives.at[--world->drives.count];
        world->drives.at[item->drive] = last;
        world->bodies.at[last.body].drive = item->drive;
        item->drive = NONE;
        fit_mover(world, id, false);
    }
}

carom_status carom_thruster_set(carom_world *world, carom_body body, const carom_thruster_def *def) {
    uint32_t id;
    carom_thruster_def whole = {0};
    TRY(def ? find_dynamic_body(world, body, "have a thruster", &id) : find_own_body(world, body, &id));
    sim *inner = &world->sim;
    TRY(def ? def_accept(DEF_THRUSTER, def, &whole, &world->error) : CAROM_OK);
    TRY(need_memory(world, make_room_for_drive(inner)));
    drive *engine = claim_drive(inner, id);
    engine->has_thruster = def != NULL;
    engine->thruster = whole;
    weigh_body(inner, id);
    rouse_body(inner, id);
    return CAROM_OK;
}

carom_status carom_thruster_get(carom_world *world, carom_body body, carom_thruster_def *def,
                                carom_bool *fitted) {
    uint32_t id;
    CLEAR(fitted);
    TRY(find_body(world, body, &id));
    const drive *engine = drive_of(&world->sim, id);
    carom_bool has_one = engine && engine->has_thruster;
    TRY(has_one && def ? def_deliver(DEF_THRUSTER, &engine->thruster, def, &world->error) : CAROM_OK);
    DELIVER(fitted, has_one);
    return CAROM_OK;
}

void set_mover_input(sim *world, uint32_t id, vec move, bool jump) {
    drive *engine = drive_of(world, id);
    /* A stick that has been shortened may round to just over 1, and must not change when set again. */
    move = dot(move, move) > 1 + 1e-12 ? vec_unit(move) : move;
    if (jump && !engine->mover.jump) {
        engine->feet.since_press = 0;
    }
    if (jump != (engine->mover.jump != 0) || !vec_equal(move, engine->mover.move)) {
        rouse_body(world, id);
    }
    engine->mover.move = move;
    engine->mover.jump = jump;
}

carom_status carom_mover_set(carom_world *world, carom_body body, const carom_mover_def *def) {
    uint32_t id;
    carom_mover_def whole = {0};
    TRY(def ? find_dynamic_body(world, body, "have a mover", &id) : find_own_body(world, body, &id));
    sim *inner = &world->sim;
    TRY(def ? def_accept(DEF_MOVER, def, &whole, &world->error) : CAROM_OK);
    TRY(need_memory(world, make_room_for_drive(inner)));
    drive *engine = claim_drive(inner, id);
    set_mover_input(inner, id, whole.move, whole.jump);
    whole.move = engine->mover.move;
    engine->mover = whole;
    if (def) {
        inner->bodies.at[id].now.spin = 0;
    } else {
        engine->feet = NO_FOOTING;
    }
    fit_mover(inner, id, def != NULL);
    weigh_body(inner, id);
    rouse_body(inner, id);
    return CAROM_OK;
}

carom_status carom_mover_get(carom_world *world, carom_body body, carom_mover_def *def, carom_bool *fitted) {
    uint32_t id;
    CLEAR(fitted);
    TRY(find_body(world, body, &id));
    carom_bool has_one = (world->sim.bodies.at[id].flags & BODY_MOVER) != 0;
    TRY(has_one && def ? def_deliver(DEF_MOVER, &drive_of(&world->sim, id)->mover, def, &world->error)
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

carom_status carom_mover_read(carom_world *world, carom_body body, carom_mover_state *state, uint32_t size) {
    uint32_t id;
    deliver(state, size, NULL, 0);
    TRY(find_mover(world, body, &id));
    sim *inner = &world->sim;
    walker self = walker_for(inner, id, ALL_TREES);
    surroundings felt = feel_around(&self);
    const footing *feet = &self.engine->feet;
    uint32_t allowed = (uint32_t)self.engine->mover.air_jumps;
    carom_mover_state read = {
        .ground =
            felt.ground == NONE ? (carom_body){0} : body_handle(inner, inner->parts.at[felt.ground].body),
        .ground_normal = felt.ground == NONE && feet->stepping ? self.up : felt.ground_normal,
        .wall_normal = felt.wall_normal,
        .on_ground = felt.ground != NONE || feet->stepping,
        .on_wall = felt.wall != NONE,
        .on_ceiling = felt.on_ceiling,
        .air_jumps_left = (int32_t)(allowed - min_u32(feet->air_jumps_used, allowed)),
    };
    deliver(state, size, &read, sizeof read);
    return CAROM_OK;
}
