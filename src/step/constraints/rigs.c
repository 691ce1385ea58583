/* A rigid row is a very stiff damper on the error of its speed. Stiffness is in proportion to the whole rig's
 * mass, so the error is the same small share whichever link bears the load. */
#include "step/constraints/rigs.h"

#include "sim/joint_list.h"
#include "solver/rig_layout.h"
#include "step/constraints/articulation_records.h"
#include "step/constraints/bodies.h"
#include "step/constraints/rig_order.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"
#include "step/joints/reels.h"
#include "step/joints/springs.h"

/* A rig as it is being filled in. */
typedef struct rig_builder {
    struct sim *sim;
    rig_set *set;
    rig *group;
    rig_stiffness stiffness; /* of a joint's rows */
    uint32_t ground;         /* the link that stands for every static body in its contacts, or NONE */
} rig_builder;

static void set_link(const struct sim *sim, rig_link *link, uint32_t id, uint32_t index) {
    const struct body *source = &sim->bodies.at[id];
    bool dynamic = source->type == CAROM_DYNAMIC;
    link->id = id;
    link->index = index;
    link->mass = dynamic ? 1 / source->inverse_mass : 0;
    link->inertia = dynamic && source->inverse_inertia > 0 ? 1 / source->inverse_inertia : 0;
    link->initial = placement_in(source, &source->motion);
    link->swings = false;
    link->displacement = link->applied = link->unknown = (vec3){{0, 0, 0}};
    link->added_inertia = link->added_impulse = link->moment = 0;
}

static void fill_links(rig_builder *builder) {
    const struct sim *sim = builder->sim;
    rig *group = builder->group;
    EACH_IN (rig_link, link, builder->set->links, group->links) {
        set_link(sim, link, link->id, sim->scratch.at[link->id].solver_index);
    }
    builder->stiffness = stiffness_of_rig(builder->set, group->links);
    group->max_added_inertia = builder->stiffness.angular;
}

/* Makes room for a joint's or a contact's rows, and for its immovable body. */
static bool make_room_for_rows(const rig_builder *builder) {
    memory *heap = &builder->sim->heap;
    return array_make_room(heap, &builder->set->rows, MAX_JOINT_ROWS + 1) &&
           array_make_room(heap, &builder->set->links, 1) &&
           array_make_room(heap, &builder->sim->solver.body_ids, 1);
}

static uint32_t place_in_rig(const rig_builder *builder, uint32_t id) {
    if (is_dynamic(builder->sim, id)) {
        return builder->sim->slice.rig_members.at[id].place;
    }
    set_link(builder->sim, &builder->set->links.at[builder->set->links.count], id,
             solver_index_for(builder->sim, id));
    return builder->set->links.count++;
}

static uint32_t place_in_contact(rig_builder *builder, uint32_t id) {
    if (builder->sim->bodies.at[id].type != CAROM_STATIC) {
        return place_in_rig(builder, id);
    }
    builder->ground = builder->ground == NONE ? place_in_rig(builder, GROUND) : builder->ground;
    return builder->ground;
}

/* A row between two links, with all else yet to be set. */
ALWAYS_INLINE rig_row row_between(const rig_builder *builder, uint32_t a, uint32_t b) {
    bool couples = max_u32(a, b) < builder->group->links.end;
    return (rig_row){{a, b}, couples ? block_between(builder->set, a, b) : NONE, .state = HOLDING};
}

/* The last slice's force is the first guess at the active set, and is no part of this slice's total. */
ALWAYS_INLINE void add_row(const rig_builder *builder, rig_row row, float force) {
    row.impulse = force * (double)builder->sim->solver.context.seconds;
    row.earlier = -row.impulse;
    row.state = (uint8_t)guess_row_state(row.impulse, row.lower, row.upper);
    array_append(&builder->set->rows, row);
}

static double max_impulse(const struct sim *sim, double rating) {
    return rating == CAROM_UNLIMITED ? HUGE_VAL : rating * sim->slice.seconds;
}

static void add_sway_row(const rig_builder *builder, const rig_row *beside, row_axis axis) {
    add_row(builder,
            (rig_row){{beside->link[0], beside->link[1]},
                      beside->block,
                      .axis = (uint8_t)axis,
                      .kind = ROW_SWAY,
                      .lower = -HUGE_VAL,
                      .upper = HUGE_VAL},
            0);
}

static void add_rows_of_joint(const rig_builder *builder, rigid_joint *made, const struct joint *joint) {
    const struct sim *sim = builder->sim;
    rig_row row = row_between(builder, made->link[0], made->link[1]);
    row_def defs[MAX_JOINT_ROWS];
    uint32_t count = joint_row_defs(joint, defs);
    for (const row_def *def = defs; def < defs + count; def++) {
        bool driven = def->kind == ROW_MOTOR || (def == defs && is_winch(joint));
        double max = driven ? joint->motor_force * sim->solver.context.seconds : HUGE_VAL;
        row.axis = def->axis;
        row.kind = def->kind;
        row.force = def->force;
        row.goal = def->target;
        row.stiffness = def->axis == AXIS_ANGLE ? builder->stiffness.angular : builder->stiffness.linear;
        row.lower = def->kind == ROW_LOWER_LIMIT ? 0 : -max;
        row.upper = def->kind == ROW_UPPER_LIMIT ? 0 : max;
        if (def->kind == ROW_SPRING) { /* no stiffer than a rigid row */
            spring_step spring = spring_of_joint(sim, joint);
            made->spring_rate = spring.damping > 0 ? spring.stiffness / spring.damping : 0;
            row.stiffness = min_f64(spring.damping, row.stiffness);
        }
        add_row(builder, row, joint->forces[def->force]);
    }
    if (defs[0].axis == AXIS_DISTANCE) {
        add_sway_row(builder, &row, AXIS_SIDEWAYS);
    } else if (defs[0].axis == AXIS_PULLEY) {
        add_sway_row(builder, &row, AXIS_SIDEWAYS_A);
        add_sway_row(builder, &row, AXIS_SIDEWAYS_B);
    }
}

static bool add_joint(const rig_builder *builder, uint32_t id) {
    struct sim *sim = builder->sim;
    rig_set *set = builder->set;
    const struct joint *joint = &sim->joints.at[id];
    if (!make_room_for_rows(builder) || !array_make_room(&sim->heap, &set->joints, 1)) {
        return false;
    }
    rigid_joint *made = &set->joints.at[set->joints.count++];
    made->id = id;
    made->breakable = joint->breakable;
    made->broken = false;
    made->geometry = geometry_of_joint(sim, joint);
    made->reel = reel_of_joint(sim, joint);
    if (joint->breakable) {
        builder->group->breakable = true;
        made->max_impulse = max_impulse(sim, joint->break_force);
        made->max_angular_impulse = max_impulse(sim, joint->break_torque);
        made->torque_shift = weld_shift(sim, joint, 1);
    }
    for (int side = 0; side < 2; side++) {
        made->link[side] = place_in_rig(builder, joint->body[side]);
        made->lever[side] = vec_length(made->geometry.local_anchor[side]);
        set->links.at[made->link[side]].swings |=
            made->lever[side] > 0 || (side == 0 && !vec_is_zero(made->geometry.local_axis));
    }
    made->rows.first = set->rows.count;
    add_rows_of_joint(builder, made, joint);
    made->rows.end = set->rows.count;
    return true;
}

/* A contact with an immovable body is far stiffer than a joint, so that where the two disagree, the wall
 * wins. */
static bool add_contact(rig_builder *builder, uint32_t index) {
    struct sim *sim = builder->sim;
    const contact_ref *ref = &sim->slice.refs.at[index];
    const contact_input *input = solver_input_of(sim, index);
    const contact_forces *forces = &sim->contacts.at[index].forces;
    rig_contact made = {index,           builder->set->rows.count, 1U + input->two_points,
                        input->friction, input->restitution,       input->rolling,
                        {0, 0}};
    if (!make_room_for_rows(builder) || !array_push(&sim->heap, &builder->set->contacts, made)) {
        return false;
    }
    vec normal = {input->normal_x, input->normal_y};
    uint32_t a = place_in_contact(builder, ref->body_a);
    rig_row row = row_between(builder, a, place_in_contact(builder, ref->body_b));
    row.stiffness = builder->stiffness.linear * (row.block == NONE ? RIG_CONTACT_STIFFNESS : 1);
    row.upper = HUGE_VAL;
    double load = 0;
    for (uint32_t point = 0; point < made.points; point++) {
        set_row_jacobian(
            &row, (jacobian){normal, input->rn_a[point], input->rn_b[point], input->gap[point], normal});
        add_row(builder, row, forces->normal[point]);
        load += forces->normal[point] * sim->solver.context.seconds;
    }
    set_row_jacobian(&row, (jacobian){vec_perp(normal), input->rt_a, input->rt_b, 0, vec_perp(normal)});
    row.stiffness = builder->stiffness.linear;
    row.target = input->surface_speed;
    row.upper = made.friction * load;
    row.lower = -row.upper;
    add_row(builder, row, forces->tangent);
    if (made.rolling > 0) {
        set_row_jacobian(&row, (jacobian){ZERO_VEC, 1, 1, 0, ZERO_VEC});
        row.stiffness = builder->stiffness.angular;
        row.target = 0;
        row.upper = made.rolling * load;
        row.lower = -row.upper;
        add_row(builder, row, forces->rolling);
    }
    return true;
}

static bool add_joints_of(const rig_builder *builder, uint32_t owner) {
    const struct sim *sim = builder->sim;
    EACH_JOINT (id, sim, owner) {
        const struct joint *joint = &sim->joints.at[id];
        if (kind_of_joint(joint->type)->is_rigid && lists_joint(sim, owner, joint) &&
            !add_joint(builder, id)) {
            return false;
        }
    }
    return true;
}

static bool fill_rig(struct sim *sim, rig *group) {
    rig_set *set = &sim->solver.rigs;
    rig_builder builder = {sim, set, group, .ground = NONE};
    fill_links(&builder);
    group->immovables.first = set->links.count;
    group->joints.first = set->joints.count;
    group->contacts.first = set->contacts.count;
    group->rows.first = set->rows.count;

    for (uint32_t place = group->links.first; place < group->links.end; place++) {
        uint32_t owner = set->links.at[place].id;
        group->shares_bodies |= is_shared_link(sim, owner);
        if (!add_joints_of(&builder, owner)) {
            return false;
        }
        EACH_RIG_CONTACT (index, sim, owner) {
            if (solver_input_of(sim, index)->direct && !add_contact(&builder, index)) {
                return false;
            }
        }
    }
    group->immovables.end = set->links.count;
    group->joints.end = set->joints.count;
    group->contacts.end = set->contacts.count;
    group->rows.end = set->rows.count;
    return true;
}

bool prepare_rigs(struct sim *sim) {
    EACH (rig, group, sim->solver.rigs.rigs) {
        if (!fill_rig(sim, group)) {
            return false;
        }
    }
    sim->stats.contacts += sim->solver.rigs.contacts.count;
    return true;
}

void keep_driven_rigs_awake(struct sim *sim) {
    const rig_set *set = &sim->solver.rigs;
    EACH (const rig_row, row, set->rows) {
        if (row->kind == ROW_MOTOR && motor_is_turning(rig_row_speed(set, row), row->goal)) {
            sim->scratch.at[set->links.at[min_u32(row->link[0], row->link[1])].id].flags |= SLICE_KEEP_AWAKE;
        }
    }
    EACH (const rigid_joint, solved, set->joints) {
        if (solved->reel.speed != 0 &&
            is_reeling(sim, &sim->joints.at[solved->id], set->rows.at[solved->rows.first].goal)) {
            sim->scratch.at[set->links.at[min_u32(solved->link[0], solved->link[1])].id].flags |=
                SLICE_KEEP_AWAKE;
        }
    }
}

static void store_joint(struct sim *sim, const rigid_joint *solved) {
    const rig_set *set = &sim->solver.rigs;
    struct joint *joint = &sim->joints.at[solved->id];
    EACH_IN (const rig_row, row, set->rows, solved->rows) {
        if (row->kind != ROW_SWAY) {
            joint->forces[row->force] = (float)((row->earlier + row->impulse) / sim->slice.seconds) + 0.0F;
        }
    }
    store_joint_lag(sim, joint, &solved->geometry, set->rows.at[solved->rows.first].goal);
    joint->overloaded |= solved->broken;
    sim->dirty.any_breakable |= joint->breakable;
}

static uint32_t store_some_pivots(void *context, uint32_t first, uint32_t end) {
    struct sim *sim = context;
    for (uint32_t i = first; i < end; i++) {
        store_pivots(sim, &sim->solver.articulations.all.at[i]);
    }
    return 0;
}

void store_rig_forces(struct sim *sim) {
    EACH (const rigid_joint, joint, sim->solver.rigs.joints) {
        store_joint(sim, joint);
    }
    parallel_for(sim->workers, store_some_pivots, sim, sim->solver.articulations.all.count, 4 * RIG_GRAIN);
}
