/* Allocates nothing once there is room, so that the end of a slice can disable a body too. */
#include "sim/enabling.h"

#include "sim/joint_list.h"
#include "sim/path.h"
#include "sim/removed_contacts.h"
#include "sim/sleep.h"

bool make_room_in_trees(struct sim *sim, uint32_t id, int32_t type, bool enabled) {
    uint32_t entering[TREE_KINDS] = {0};
    EACH_PART (part_id, sim, id) {
        entering[tree_for(type, enabled, sim->parts.at[part_id].flags)]++;
    }
    return broadphase_make_room(&sim->heap, &sim->broad, 0, entering);
}

void change_trees(struct sim *sim, uint32_t id) {
    struct body *body = &sim->bodies.at[id];
    body_controller *controller = controller_of(sim, id);
    body->pile_slices = 0;
    clear_flags(&body->flags,
                BODY_RESTING | BODY_JAMMED | BODY_UNCONVERGED | BODY_IN_ZONE | BODY_OVERLAPPING);
    if (controller) {
        controller->force = ZERO_VEC;
        controller->torque = 0;
        controller->target_steps = 0;
        controller->mover_state = INITIAL_MOVER_STATE;
    }
    EACH_PART (part_id, sim, id) {
        tree_kind kind = tree_on_body(sim, id, sim->parts.at[part_id].flags);
        if (kind != sim->broad.proxies.at[part_id].tree) {
            broadphase_change_tree(&sim->broad, part_id, kind);
        }
    }
}

void set_enabled(struct sim *sim, uint32_t id, bool enabled) {
    if (!enabled) {
        wake_near_body(sim, id);
        remove_from_awake_set(sim, id);
        sever_contacts(sim, id);
        drop_target(sim, id);
    }
    sim->cold.at[id].disabled = !enabled;
    sim->counters.sleepers += is_asleep(sim, id);
    change_trees(sim, id);
    relink_joints(sim, id);
    EACH (uint32_t, index, sim->field_order) {
        struct field *field = &sim->fields.at[*index];
        field->on = field->given_on && is_enabled(sim, field->body);
    }
    wake_body(sim, id);
    clear_flags(&sim->bodies.at[id].flags, BODY_REPORT_WAKE);
    set_static_path(sim, id);
    wake_near_body(sim, id);
}
