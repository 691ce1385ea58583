/* Reading where bodies are. */
#include "sim/events.h"
#include "sim/mass.h"
#include "world/checks.h"
#include "world/edit/interpolation.h"

#include <float.h>
#include <string.h>

static carom_body_state state_of_body(const carom_world *world, uint32_t id) {
    const struct sim *sim = &world->sim;
    const struct body *body = &sim->bodies.at[id];
    motion drawn = interpolated_motion(world, id);
    double mass = body->type == CAROM_DYNAMIC ? mass_with_fuel(sim, id) : 0;
    return (carom_body_state){
        .body = body_handle(sim, id),
        .user = sim->cold.at[id].user,
        .position = origin_at(body, &body->motion),
        .angle = body->motion.angle,
        .velocity = body->motion.velocity,
        .spin = body->motion.spin,
        .drawn_position = origin_at(body, &drawn),
        .drawn_angle = drawn.angle,
        .center = body->motion.center,
        .mass = mass,
        .inertia = body->inverse_inertia > 0 ? sim->cold.at[id].inertia * (mass / sim->cold.at[id].mass) : 0,
        .type = body->type,
        .asleep = is_asleep(sim, id),
        .enabled = is_enabled(sim, id),
    };
}

carom_status carom_body_read(carom_world *world, carom_body body, carom_body_state *state, uint32_t size) {
    uint32_t id;
    deliver(state, size, NULL, 0);
    TRY(find_body(world, body, &id));
    carom_body_state read = state_of_body(world, id);
    deliver(state, size, &read, sizeof read);
    return CAROM_OK;
}

carom_status carom_world_read_bodies(carom_world *world, carom_body_state *states, uint32_t stride,
                                     uint32_t capacity, uint32_t *total) {
    listing list = start_listing(states, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    for (uint32_t id = GROUND + 1; id < world->sim.bodies.count && list.count < capacity; id++) {
        if (slot_is_live(&world->sim.body_slots, id)) {
            carom_body_state read = state_of_body(world, id);
            list_record(&list, &read, sizeof read);
        }
    }
    uint32_t count = world->sim.body_slots.living - 1;
    DELIVER(total, count);
    return CAROM_OK;
}

/* A sum, so that the slots that bodies happen to have do not count. */
carom_status carom_world_hash(carom_world *world, uint64_t *hash) {
    CLEAR(hash);
    TRY(need_world(world));
    uint64_t sum = mix_bits(~world->sim.clock.step);
    for (uint32_t id = GROUND + 1; id < world->sim.bodies.count; id++) {
        const motion *state = &world->sim.bodies.at[id].motion;
        double numbers[] = {state->center.x,   state->center.y, state->velocity.x,
                            state->velocity.y, state->angle,    state->spin};
        uint64_t own = 1;
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            uint64_t bits;
            /* Signed zeros, and numbers that a game's floating-point mode may flush, count as 0. */
            numbers[i] = fabs(numbers[i]) < DBL_MIN ? 0 : numbers[i];
            memcpy(&bits, &numbers[i], sizeof bits);
            own = mix_bits(own + bits);
        }
        sum += slot_is_live(&world->sim.body_slots, id) ? own : 0;
    }
    DELIVER(hash, sum);
    return CAROM_OK;
}
