/* A list that is sorted by time when it is next needed. */
#include "world/edit/actions.h"

#include "base/sort.h"
#include "sim/sleep.h"
#include "world/edit/bodies.h"
#include "world/edit/controllers.h"
#include "world/edit/explosion.h"

static bool action_before(const void *a, const void *b) {
    return ((const carom_action_def *)a)->at < ((const carom_action_def *)b)->at;
}

void sort_actions(carom_world *world) {
    if (world->settings.actions_unsorted) {
        uint32_t next = world->settings.next_action;
        sort_records(world->actions.at + next, world->actions.at + world->actions.count,
                     world->actions.count - next, sizeof(carom_action_def), action_before);
        world->settings.actions_unsorted = false;
    }
}

const char *lack_for_action(const struct sim *sim, uint32_t id, int32_t type) {
    const body_controller *controller = controller_of(sim, id);
    if (type == CAROM_ACTION_EXPLODE) {
        return NULL;
    }
    if (type == CAROM_ACTION_IMPULSE) {
        return is_dynamic(sim, id) ? NULL : "the dynamic type";
    }
    if (type == CAROM_ACTION_THROTTLE) {
        return controller && controller->has_thruster ? NULL : "a thruster";
    }
    return sim->bodies.at[id].flags & BODY_MOVER ? NULL : "a mover";
}

uint32_t target_of(const struct sim *sim, const carom_action_def *action) {
    uint32_t id = action->body.bits == 0
                      ? GROUND
                      : slot_of(&sim->body_slots, sim->settings.world_id, action->body.bits);
    return id == NONE || lack_for_action(sim, id, action->type) ? NONE : id;
}

static void take_action(struct sim *sim, uint32_t id, const carom_action_def *action) {
    const struct body *body = &sim->bodies.at[id];
    body_controller *controller = controller_of(sim, id);
    switch (action->type) {
    case CAROM_ACTION_IMPULSE:
        if (is_enabled(sim, id)) {
            set_body_velocity(sim, id, vec_mul_add(body->motion.velocity, action->vector, body->inverse_mass),
                              body->motion.spin);
        }
        break;
    case CAROM_ACTION_MOVE:
        set_mover_input(sim, id, action->vector, controller->mover.jump);
        break;
    case CAROM_ACTION_JUMP:
        set_mover_input(sim, id, controller->mover.move, action->amount != 0);
        break;
    case CAROM_ACTION_LAUNCH:
        launch_mover(sim, id, action->vector, action->duration, action->gravity_scale);
        break;
    default:
        controller->thruster.throttle = action->amount;
        wake_body(sim, id);
        break;
    }
}

void take_actions(carom_world *world, uint32_t only) {
    sort_actions(world);
    /* A time such as 0.1 is meant to be that of step 6, whichever way the two are rounded. */
    double now = step_start_time(&world->sim) + 1e-6 / world->sim.settings.rate;
    for (uint32_t *next = &world->settings.next_action;
         *next < world->actions.count && world->actions.at[*next].at <= now; ++*next) {
        const carom_action_def *action = &world->actions.at[*next];
        uint32_t id = target_of(&world->sim, action);
        if (id != NONE && action->type == CAROM_ACTION_EXPLODE) {
            carom_explosion_def def = {.mask = action->explosion_mask,
                                       .position = action->explosion_position,
                                       .radius = action->explosion_radius,
                                       .impulse = action->explosion_impulse};
            explode(&world->sim, &def, id, only);
        } else if (id != NONE && (only == NONE || id == only)) {
            take_action(&world->sim, id, action);
        }
    }
}
