/* Each edit leaves the awake lists, proxies and paths in step with the body. */
#include "world/edit/bodies.h"

#include "sim/path.h"
#include "sim/sleep.h"
#include "world/edit/fields.h"
#include "world/edit/interpolation.h"
#include "world/edit/parts.h"

bool make_room_for_body(struct sim *sim) {
    memory *heap = &sim->heap;
    uint32_t count = sim->bodies.count + (sim->body_slots.reusable == 0);
    return pool_make_room(heap, &sim->body_slots, &sim->bodies) && array_reserve(heap, &sim->cold, count) &&
           array_reserve(heap, &sim->paths, count) && array_reserve(heap, &sim->scratch, count) &&
           array_reserve(heap, &sim->first_sleeping_contact, count) &&
           array_reserve(heap, &sim->awake, count) && array_reserve(heap, &sim->woken, count);
}

uint32_t add_body(struct sim *sim, int32_t type) {
    uint32_t id = pool_take(&sim->body_slots, &sim->bodies);
    sim->cold.count = sim->paths.count = sim->scratch.count = sim->first_sleeping_contact.count =
        sim->bodies.count;
    sim->bodies.at[id] = (struct body){.first_part = NONE,
                                       .controller = NONE,
                                       .flags = BODY_ROUND,
                                       .type = (uint8_t)type,
                                       .rotation = IDENTITY_ROT};
    sim->cold.at[id] = (body_cold){.given_mass = CAROM_AUTO,
                                   .given_inertia = CAROM_AUTO,
                                   .name = NONE,
                                   .tag = NONE,
                                   .first_shape = NONE,
                                   .last_shape = NONE,
                                   .first_joint = NONE,
                                   .first_dormant_joint = NONE,
                                   .center_of_mass = {CAROM_AUTO_XY, CAROM_AUTO_XY}};
    sim->first_sleeping_contact.at[id] = NONE;
    sim->counters.sleepers += type == CAROM_DYNAMIC;
    set_static_path(sim, id);
    return id;
}

void set_body_velocity(struct sim *sim, uint32_t id, vec velocity, double spin) {
    struct body *body = &sim->bodies.at[id];
    if (body->flags & BODY_MOVER) { /* neither the jump button nor a stair may take this rise away */
        mover_state *state = &controller_of(sim, id)->mover_state;
        if (dot(vec_sub(velocity, body->motion.velocity), state->up) > sim->tolerance.lasting_speed) {
            state->rising = false;
            state->stepping = STEPPING_NONE;
        }
    }
    body->motion.velocity = body->type == CAROM_STATIC ? ZERO_VEC : velocity;
    body->motion.spin = body->type == CAROM_STATIC || body->flags & BODY_MOVER ? 0 : spin;
    wake_body(sim, id);
}

void move_body(carom_world *world, uint32_t id, vec position, double angle, bool smooth) {
    struct sim *sim = &world->sim;
    struct body *body = &sim->bodies.at[id];
    body_controller *controller = controller_of(sim, id);
    motion was = body->motion;
    wake_around_fields(sim, id, NONE); /* they may have been holding something up */
    rot rotation = rot_from_angle(angle);
    body->motion.center = to_world((pose){position, rotation}, body->local_center);
    body->motion.angle = angle;
    body->rotation = keeps_rotation(body) ? rotation : IDENTITY_ROT;
    vec offset = vec_sub(body->motion.center, was.center);
    if (!smooth) {
        skip_interpolation(world, id);
        drop_target(sim, id);
    } else {
        shift_interpolation(world, id, offset, angle - was.angle);
    }
    if (body->flags & BODY_MOVER && !smooth) {
        controller->mover_state = INITIAL_MOVER_STATE;
    }
    if (controller && controller->target_steps > 0) {
        controller->target = vec_add(controller->target, offset);
        controller->target_angle += angle - was.angle;
    }
    wake_with_partners(sim, id);
    set_static_path(sim, id);
    wake_near_body(sim, id);
    wake_around_fields(sim, id, NONE);
}

void place_body(carom_world *world, uint32_t id, vec position, double angle) {
    const struct body *body = &world->sim.bodies.at[id];
    bool stays = vec_equal(position, body_pose(body).position);
    if (!stays || angle != body->motion.angle) {
        move_body(world, id, position, angle, stays);
    }
}

void change_type(struct sim *sim, uint32_t id, int32_t type) {
    struct body *body = &sim->bodies.at[id];
    remove_from_awake_set(sim, id);
    forget_manifolds(sim, id);
    body->type = (uint8_t)type;
    sim->counters.sleepers += is_asleep(sim, id);
    change_trees(sim, id);
    wake_body(sim, id);
    clear_flags(&body->flags, BODY_REPORT_WAKE);
}

void enable_body(struct sim *sim, uint32_t id, bool enabled) {
    if (enabled != is_enabled(sim, id)) {
        wake_around_fields(sim, id, NONE);
        set_enabled(sim, id, enabled);
        wake_around_fields(sim, id, NONE);
    }
}
