/* Joints are listed by their serial numbers, since slots are reused. */
#include "world/edit/joints.h"

#include "sim/joint_list.h"

void destroy_joint(carom_world *world, uint32_t id) {
    set_label(&world->labels, &world->sim.joints.at[id].name, NULL);
    remove_joint(&world->sim, id);
}

bool list_joints(carom_world *world) {
    struct sim *sim = &world->sim;
    world->found.count = 0;
    if (!array_reserve(&sim->heap, &world->found, sim->joint_slots.living)) {
        return false;
    }
    for (uint32_t id = 0; id < sim->joints.count; id++) {
        if (slot_is_live(&sim->joint_slots, id)) {
            array_append(&world->found, id);
        }
    }
    return sort_joints(sim, &world->found);
}

bool list_joints_on(carom_world *world, uint32_t owner) {
    struct sim *sim = &world->sim;
    world->found.count = 0;
    EACH_JOINT (id, sim, owner) {
        if (!array_push(&sim->heap, &world->found, id)) {
            return false;
        }
    }
    EACH_DORMANT_JOINT (id, sim, owner) {
        if (!array_push(&sim->heap, &world->found, id)) {
            return false;
        }
    }
    return sort_joints(sim, &world->found);
}
