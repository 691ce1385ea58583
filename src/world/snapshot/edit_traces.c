/* Things go by their slots, which handles.c has made the same in the loaded world. */
#include "world/snapshot/edit_traces.h"

#include "defs/property.h"
#include "sim/events.h"
#include "sim/removed_contacts.h"
#include "world/edit/actions.h"

#include <string.h>

static uint32_t pass_shape_of_contact(codec *stream, struct sim *sim, uint32_t id) {
    id = pass_u32(stream, id, sim->shapes.count - 1);
    if (!slot_is_live(&sim->shape_slots, id)) {
        uint32_t owner = sim->shapes.at[id].body =
            pass_u32(stream, sim->shapes.at[id].body, sim->bodies.count - 1);
        sim->shapes.at[id].user = pass_u64(stream, sim->shapes.at[id].user);
        sim->counters.any_user = true;
        if (!slot_is_live(&sim->body_slots, owner)) {
            sim->cold.at[owner].user = pass_u64(stream, sim->cold.at[owner].user);
            struct body *body = &sim->bodies.at[owner];
            body->type = pass_u8(stream, body->type, CAROM_KINEMATIC);
            body->motion.center = pass_vec(stream, body->motion.center);
        }
    }
    return id;
}

static removed_contact pass_removed_contact(codec *stream, struct sim *sim, removed_contact item) {
    uint32_t a = pass_shape_of_contact(stream, sim, key_high(item.shapes));
    uint32_t b = pass_shape_of_contact(stream, sim, key_low(item.shapes));
    stream->failed |= sim->shapes.at[a].body == sim->shapes.at[b].body;
    item.shapes = key_of(a, b);
    item.sensors = pass_u8(stream, item.sensors, 2);
    item.cell = pass_u32(stream, item.cell, UINT32_MAX);
    item.by_cell = pass_u8(stream, item.by_cell, 1);
    item.loaded = pass_u8(stream, item.loaded, 1);
    item.severed = pass_u8(stream, item.severed, 1);
    return item;
}

static bool write_removed_contacts(codec *stream, struct sim *sim) {
    removed_contact_array list = {0};
    bool listed = list_removed_contacts(sim, &list);
    pass_u32(stream, list.count, UINT32_MAX);
    EACH (removed_contact, each, list) {
        pass_removed_contact(stream, sim, *each);
    }
    array_free(&sim->heap, &list);
    return listed;
}

bool pass_removed_contacts(codec *stream, struct sim *sim) {
    if (stream->out) {
        return write_removed_contacts(stream, sim);
    }
    uint32_t left = pass_u32(stream, 0, sim->shapes.count > 0 ? UINT32_MAX : 0);
    sim->dirty.any_removed_part = left > 0;
    sim->counters.settlings++; /* what loading has disabled had no contacts */
    for (; left > 0 && !stream->failed; left--) {
        removed_contact item = pass_removed_contact(stream, sim, (removed_contact){0});
        if (!array_push(&sim->heap, &sim->removed_contacts, item)) {
            return false;
        }
    }
    return true;
}

static void pass_action(codec *stream, const struct sim *sim, carom_action_def *action) {
    action->body = body_handle(sim, pass_u32(stream, handle_index(action->body.bits), sim->bodies.count - 1));
    action->type = pass_u8(stream, (uint8_t)action->type, UINT8_MAX);
    action->at = pass_double(stream, action->at);
    action->vector = pass_vec(stream, action->vector);
    action->amount = pass_double(stream, action->amount);
}

static bool has_living_body(const struct sim *sim, const carom_action_def *action) {
    return slot_of(&sim->body_slots, sim->settings.world_id, action->body.bits) != NONE;
}

static bool is_blocked(const struct sim *sim, const carom_action_def *action) {
    return has_living_body(sim, action) && target_of(sim, action) == NONE;
}

/* Their count; then for each pending action, whether it is blocked, and if so the action. */
static void write_blocked_actions(codec *stream, carom_world *world) {
    const struct sim *sim = &world->sim;
    sort_actions(world);
    uint32_t blocked = 0;
    for (uint32_t i = world->settings.next_action; i < world->actions.count; i++) {
        blocked += is_blocked(sim, &world->actions.at[i]);
    }
    pass_u32(stream, blocked, UINT32_MAX);
    for (uint32_t i = world->settings.next_action; blocked > 0; i++) {
        carom_action_def *action = &world->actions.at[i];
        if (has_living_body(sim, action) && pass_u8(stream, is_blocked(sim, action), 1)) {
            pass_action(stream, sim, action);
            blocked--;
        }
    }
}

/* A merge: the scene's actions are moved up to make room, and taken back down as their turns come. */
static bool read_blocked_actions(codec *stream, carom_world *world) {
    struct sim *sim = &world->sim;
    uint32_t blocked = pass_u32(stream, 0, UINT32_MAX);
    stream->failed |= blocked > stream->left / sizeof(vec);
    if (blocked == 0 || stream->failed) {
        return true;
    }
    uint32_t count = world->actions.count + blocked;
    if (!array_reserve(&sim->heap, &world->actions, 2 * (uint64_t)count)) {
        return false;
    }
    carom_action_def *list = world->actions.at;
    memmove(list + blocked, list, world->actions.count * sizeof *list);
    world->actions.count = count;
    world->settings.actions_unsorted = true; /* a forged order is then of no account */
    for (uint32_t i = 0; blocked > 0 && !stream->failed; i++) {
        if (pass_u8(stream, 0, 1)) {
            carom_action_def action = carom_action_def_default();
            pass_action(stream, sim, &action);
            stream->failed |= def_accept(DEF_ACTION, &action, &list[i], NULL) != CAROM_OK ||
                              handle_index(action.body.bits) == GROUND || !is_blocked(sim, &action);
            blocked--;
        } else if (i + blocked < count) {
            list[i] = list[i + blocked];
        } else {
            stream->failed = true;
        }
    }
    return true;
}

bool pass_blocked_actions(codec *stream, carom_world *world) {
    return stream->out ? (write_blocked_actions(stream, world), true) : read_blocked_actions(stream, world);
}
