/* Singly linked lists through the joints, two for each body. */
#include "sim/joint_list.h"

#include "base/sort.h"
#include "sim/sleep.h"

#include <string.h>

uint32_t joints_on(const struct sim *sim, uint32_t owner, uint32_t max) {
    uint32_t count = 0;
    EACH_JOINT (id, sim, owner) {
        if (++count == max) {
            break;
        }
    }
    return count;
}

bool is_lone_pendulum(const struct sim *sim, const struct joint *joint) {
    bool a_hangs = is_dynamic(sim, joint->body[0]);
    return a_hangs != is_dynamic(sim, joint->body[1]) && joints_on(sim, joint->body[!a_hangs], 2) == 1;
}

static bool is_dormant(const struct sim *sim, const struct joint *joint) {
    return !is_enabled(sim, joint->body[0]) || !is_enabled(sim, joint->body[1]);
}

/* Puts a joint in its bodies' lists, or takes it out. They run from new to old, however they came about. The
 * ground never moves or goes, so it keeps none. */
static void set_linked(struct sim *sim, uint32_t id, bool dormant, bool linked) {
    struct joint *joint = &sim->joints.at[id];
    for (int side = 0; side < 2; side++) {
        uint32_t owner = joint->body[side];
        if (owner == GROUND) {
            continue;
        }
        body_cold *cold = &sim->cold.at[owner];
        uint32_t *to_it = dormant ? &cold->first_dormant_joint : &cold->first_joint;
        while (*to_it != NONE && sim->joints.at[*to_it].serial > joint->serial) {
            to_it = &sim->joints.at[*to_it].next[sim->joints.at[*to_it].body[1] == owner];
        }
        joint->next[side] = linked ? *to_it : joint->next[side];
        *to_it = linked ? id : joint->next[side];
        set_flags(&sim->bodies.at[owner].flags, BODY_JOINTED, cold->first_joint != NONE);
        refresh_rotation(&sim->bodies.at[owner]);
        if (linked || is_dynamic(sim, owner)) {
            wake_body(sim, owner);
        }
    }
    sim->dirty.joints_stale = true;
}

void link_joint(struct sim *sim, uint32_t id) {
    set_linked(sim, id, is_dormant(sim, &sim->joints.at[id]), true);
}

void remove_joint(struct sim *sim, uint32_t id) {
    set_linked(sim, id, is_dormant(sim, &sim->joints.at[id]), false);
    slots_free(&sim->joint_slots, id);
    slots_recycle(&sim->joint_slots);
}

void relink_joints(struct sim *sim, uint32_t owner) {
    bool were_dormant = is_enabled(sim, owner);
    const body_cold *cold = &sim->cold.at[owner];
    for (uint32_t id = were_dormant ? cold->first_dormant_joint : cold->first_joint, next; id != NONE;
         id = next) {
        struct joint *joint = &sim->joints.at[id];
        next = joint->next[joint->body[1] == owner];
        if (is_dormant(sim, joint) != were_dormant) {
            set_linked(sim, id, were_dormant, false);
            memset(joint->forces, 0, sizeof joint->forces);
            link_joint(sim, id);
        }
    }
}

bool sort_joints(struct sim *sim, index_array *ids) {
    tree_scratch *scratch = &sim->broad.scratch;
    if (!array_reserve(&sim->heap, &scratch->keys, ids->count) ||
        !array_reserve(&sim->heap, &scratch->spare, ids->count)) {
        return false;
    }
    for (uint32_t i = 0; i < ids->count; i++) {
        scratch->keys.at[i] = sim->joints.at[ids->at[i]].serial << SLOT_BITS | ids->at[i];
    }
    sort_keys(scratch->keys.at, scratch->spare.at, ids->count);
    for (uint32_t i = 0; i < ids->count; i++) {
        ids->at[i] = handle_index(scratch->keys.at[i]);
    }
    return true;
}

bool list_awake_joints(struct sim *sim) {
    sim->awake_joints.count = 0;
    EACH (uint32_t, owner, sim->awake) {
        if (!(sim->bodies.at[*owner].flags & BODY_JOINTED) || !is_dynamic(sim, *owner)) {
            continue;
        }
        set_flags(&sim->bodies.at[*owner].flags, BODY_IN_NET, false);
        EACH_JOINT (id, sim, *owner) {
            if (lists_joint(sim, *owner, &sim->joints.at[id]) &&
                !array_push(&sim->heap, &sim->awake_joints, id)) {
                return false;
            }
        }
    }
    sim->dirty.joints_stale = !sort_joints(sim, &sim->awake_joints);
    return !sim->dirty.joints_stale;
}
