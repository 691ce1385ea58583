/* Scheduling actions, and listing them. */
#include "defs/property.h"
#include "world/checks.h"
#include "world/edit/actions.h"

#include <string.h>

static void forget_taken_actions(carom_world *world) {
    uint32_t taken = world->settings.next_action;
    if (taken > world->actions.count / 2) {
        world->actions.count -= taken;
        memmove(world->actions.at, world->actions.at + taken,
                world->actions.count * sizeof(carom_action_def));
        world->settings.next_action = 0;
    }
}

carom_status carom_world_schedule(carom_world *world, const carom_action_def *def) {
    carom_action_def full;
    uint32_t id = GROUND;
    TRY(need_world(world));
    TRY(def_accept(DEF_ACTION, def, &full, &world->error));
    bool in_the_open = full.type == CAROM_ACTION_EXPLODE && full.body.bits == 0;
    TRY(in_the_open ? CAROM_OK : find_own_body(world, full.body, &id));
    const char *lack = lack_for_action(&world->sim, id, full.type);
    if (lack) {
        return REFUSE(world, "body", "this action needs a body with %s", lack);
    }
    if (full.type != CAROM_ACTION_LAUNCH && (full.duration != 0 || full.gravity_scale != 1)) {
        return REFUSE(world, full.duration != 0 ? "duration" : "gravity_scale",
                      "only a launch has a duration or a gravity_scale");
    }
    forget_taken_actions(world);
    uint32_t count = world->actions.count;
    TRY(need_memory(world, array_reserve(&world->sim.heap, &world->actions, 2 * ((uint64_t)count + 1))));
    world->settings.actions_unsorted |= count > 0 && full.at < world->actions.at[count - 1].at;
    array_append(&world->actions, full);
    return CAROM_OK;
}

carom_status carom_world_read_actions(carom_world *world, carom_action_def *actions, uint32_t stride,
                                      uint32_t capacity, uint32_t *total) {
    listing list = start_listing(actions, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    sort_actions(world);
    for (uint32_t i = world->settings.next_action; i < world->actions.count; i++) {
        carom_action_def action = world->actions.at[i];
        action.size = min_u32(stride, sizeof action);
        if (target_of(&world->sim, &action) != NONE) {
            list_record(&list, &action, sizeof action);
        }
    }
    return CAROM_OK;
}
