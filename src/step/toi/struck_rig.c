/* A breadth-first search from the two bodies. As in the solver, its reverse is the order of elimination. */
#include "step/toi/struck_rig.h"

#include "sim/joint_list.h"
#include "solver/rig_layout.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"

#include <string.h>

/* A joint that an impact has overloaded is gone only when the slice ends, but carries nothing till then. */
static bool transmits_impacts(const struct sim *sim, uint32_t id) {
    EACH (const uint32_t, broken, sim->slice.overloaded) {
        if (*broken == id) {
            return false;
        }
    }
    return kind_of_joint(sim->joints.at[id].type)->is_rigid;
}

/* Joints that the solver has iterated over give as springs do, so they pass nothing on at once. */
static bool is_rigid_link(const struct sim *sim, uint32_t id) {
    return is_dynamic(sim, id) && sim->bodies.at[id].flags & BODY_JOINTED &&
           (sim->scratch.at[id].flags & (SLICE_JOINTED | SLICE_DIRECT)) != SLICE_JOINTED;
}

/* Lists the nearest bodies, as many as the budget allows. The solver passes the blow on to any others. */
static bool list_struck_bodies(struct sim *sim, const uint32_t pair[2]) {
    struck_rig *struck = &sim->slice.struck;
    uint32_t reach = max_u32(sim->slice.link_budget, MIN_STRUCK_LINKS);
    if (!array_reserve(&sim->heap, &struck->bodies, min_u32(reach, sim->bodies.count)) ||
        !array_reserve(&sim->heap, &struck->links, sim->bodies.count)) {
        return false;
    }
    while (struck->links.count < sim->bodies.count) {
        array_append(&struck->links, NONE);
    }
    for (int side = 0; side < 2; side++) {
        array_append(&struck->bodies, pair[side]);
        struck->links.at[pair[side]] = is_rigid_link(sim, pair[side]) ? 0 : NONE;
    }
    for (uint32_t i = 0; i < struck->bodies.count; i++) {
        uint32_t owner = struck->bodies.at[i];
        if (struck->links.at[owner] == NONE) {
            continue;
        }
        EACH_JOINT (id, sim, owner) {
            uint32_t other = sim->joints.at[id].body[0] + sim->joints.at[id].body[1] - owner;
            if (struck->bodies.count < reach && struck->links.at[other] == NONE &&
                is_rigid_link(sim, other) && transmits_impacts(sim, id)) {
                struck->links.at[other] = 0;
                array_append(&struck->bodies, other);
            }
        }
    }
    sim->slice.link_budget -= min_u32(struck->bodies.count, sim->slice.link_budget);
    return true;
}

/* A body in a pile already has the velocity that it ends the slice with, which suits its joints there. */
static body_placement placement_at(const struct sim *sim, uint32_t id, double time) {
    time = sim->scratch.at[id].mode == MODE_PILE ? sim->slice.seconds : time;
    motion state = trajectory_at(&sim->paths.at[id].trajectory, time);
    return placement_in(&sim->bodies.at[id], &state);
}

static bool add_struck_links(struct sim *sim, double time) {
    struck_rig *struck = &sim->slice.struck;
    if (!array_reserve(&sim->heap, &struck->set.links, struck->bodies.count)) {
        return false;
    }
    for (uint32_t place = struck->bodies.count; place-- > 0;) {
        uint32_t id = struck->bodies.at[place];
        if (struck->links.at[id] == NONE) {
            continue;
        }
        const struct body *body = &sim->bodies.at[id];
        struck->links.at[id] = struck->set.links.count;
        rig_link *link = &struck->set.links.at[struck->set.links.count++];
        link->id = id;
        link->index = place;
        link->mass = 1 / body->inverse_mass;
        link->inertia = body->inverse_inertia > 0 ? 1 / body->inverse_inertia : 0;
        link->added_inertia = 0;
        link->initial = placement_at(sim, id, time);
    }
    struck->group.links.end = struck->set.links.count;
    return struck->set.links.count > 0;
}

/* A rope or a limit holds only if it bore a load in the last solve. Motors and springs give way. */
static bool resists_blows(const struct joint *joint, const row_def *def) {
    bool one_sided = def->kind == ROW_LOWER_LIMIT || def->kind == ROW_UPPER_LIMIT;
    return one_sided ? joint->forces[def->force] != 0 : def->kind == ROW_EQUAL;
}

static bool add_struck_rows(struct sim *sim, uint32_t id, double time, rig_stiffness stiffness) {
    struck_rig *struck = &sim->slice.struck;
    const struct joint *joint = &sim->joints.at[id];
    rig_row row = {.block = NONE, .state = HOLDING};
    body_placement at[2];
    for (int side = 0; side < 2; side++) {
        uint32_t link = row.link[side] = struck->links.at[joint->body[side]];
        if (link == NONE && is_dynamic(sim, joint->body[side])) {
            return true;
        }
        at[side] =
            link == NONE ? placement_at(sim, joint->body[side], time) : struck->set.links.at[link].initial;
    }
    if (!array_make_room(&sim->heap, &struck->set.rows, MAX_JOINT_ROWS) ||
        !array_make_room(&sim->heap, &struck->row_joints, MAX_JOINT_ROWS)) {
        return false;
    }
    joint_geometry geometry = geometry_of_joint(sim, joint);
    joint_frame frame = place_joint(&geometry, &at[0], &at[1]);
    row_def defs[MAX_JOINT_ROWS];
    for (const row_def *def = defs, *end = defs + joint_row_defs(joint, defs); def < end; def++) {
        if (resists_blows(joint, def)) {
            row.kind = def->kind;
            row.force = def->force;
            row.stiffness = def->axis == AXIS_ANGLE ? stiffness.angular : stiffness.linear;
            set_row_jacobian(&row, joint_jacobian(&frame, def->axis));
            array_append(&struck->set.rows, row);
            array_append(&struck->row_joints, id);
        }
    }
    struck->breakable |= joint->breakable || is_winch(joint);
    return true;
}

static bool add_struck_joints(struct sim *sim, double time) {
    struck_rig *struck = &sim->slice.struck;
    rig_stiffness stiffness = stiffness_of_rig(&struck->set, struck->group.links);
    EACH (const rig_link, link, struck->set.links) {
        EACH_JOINT (id, sim, link->id) {
            if (lists_joint(sim, link->id, &sim->joints.at[id]) && transmits_impacts(sim, id) &&
                !add_struck_rows(sim, id, time, stiffness)) {
                return false;
            }
        }
    }
    return true;
}

static bool lay_out_matrix(struct sim *sim) {
    rig_set *set = &sim->slice.struck.set;
    size_t size = set->links.count * sizeof(column_pattern);
    if (!array_reserve(&sim->heap, &sim->slice.spare, size)) {
        return false;
    }
    column_pattern *patterns = memset(sim->slice.spare.at, 0, size);
    EACH (const rig_row, row, set->rows) {
        uint32_t later = max_u32(row->link[0], row->link[1]);
        if (later != NONE && !add_to_pattern(&patterns[min_u32(row->link[0], row->link[1])], later)) {
            return false;
        }
    }
    if (!lay_out_blocks(&sim->heap, set, sim->slice.struck.group.links, patterns)) {
        return false;
    }
    EACH (rig_row, row, set->rows) {
        bool couples = row->link[0] != NONE && row->link[1] != NONE;
        row->block = couples ? block_between(set, row->link[0], row->link[1]) : NONE;
    }
    return true;
}

void find_struck_rig(struct sim *sim, const uint32_t pair[2], double time) {
    struck_rig *struck = &sim->slice.struck;
    struck->bodies.count = struck->row_joints.count = 0;
    struck->set.links.count = struck->set.blocks.count = struck->set.rows.count = 0;
    struck->group = (rig){0};
    struck->breakable = false;
    if (list_struck_bodies(sim, pair) && add_struck_links(sim, time) && add_struck_joints(sim, time) &&
        lay_out_matrix(sim)) {
        struck->group.rows.end = struck->set.rows.count;
    }
    EACH (const uint32_t, id, struck->bodies) {
        struck->links.at[*id] = NONE;
    }
}
