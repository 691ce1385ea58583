/* A pivot measures its link against the parent, and a joint measures b against a. So where the link is a, all
 * signs are turned round. The same goes for a contact. */
#include "step/constraints/articulation_records.h"

#include "solver/rig_layout.h"
#include "step/constraints/contacts.h"
#include "step/constraints/rig_order.h"
#include "step/joints/kinds.h"
#include "step/joints/springs.h"

static double sign_of_pivot(const articulation_link *link, const struct joint *joint) {
    return link->id == joint->body[1] ? 1 : -1;
}

/* What bore a load in the last slice is likely to go on as it ended. `spin` is b's less a's. */
static drive_state guess_drive_state(const struct joint *joint, double spin) {
    double limit_force = joint->forces[FORCE_LOWER] + joint->forces[FORCE_UPPER];
    if (joint->limited && limit_force != 0 && fabs(spin) < HELD_SPIN) {
        return limit_force > 0 ? AT_LOWER_LIMIT : AT_UPPER_LIMIT;
    }
    bool strained = fabsf(joint->forces[FORCE_MOTOR]) >= joint->motor_force / 8;
    double lag = joint->motor_speed - spin;
    return joint->motor_force > 0 && (!strained || fabs(lag) < HELD_SPIN) ? AT_MOTOR_SPEED
           : lag > 0                                                      ? LAGGING
                                                                          : LEADING;
}

static void set_drive(const struct sim *sim, lane_cursor made, const struct joint *joint, double sign,
                      double stiffness) {
    const struct body *a = &sim->bodies.at[joint->body[0]];
    const struct body *b = &sim->bodies.at[joint->body[1]];
    bool is_weld = joint->type == CAROM_WELD;
    OF_LINK(made, angle) = sign * (b->motion.angle - a->motion.angle - joint->angle);
    if (is_weld && joint->spring_frequency == 0) {
        OF_LINK(made, max_impulse) = HUGE_VAL;
        return;
    }
    bool limited = !is_weld && joint->limited;
    OF_LINK(made, lower) = !limited ? -HUGE_VAL : sign > 0 ? joint->lower : -joint->upper;
    OF_LINK(made, upper) = !limited ? HUGE_VAL : sign > 0 ? joint->upper : -joint->lower;
    OF_LINK(made, max_impulse) = is_weld ? 0 : joint->motor_force * sim->solver.context.seconds;
    OF_LINK(made, motor_speed) = sign * joint->motor_speed;
    OF_LINK(made, mobility) = a->inverse_inertia + b->inverse_inertia;
    OF_LINK(made, state) =
        sign * (is_weld ? LEADING : guess_drive_state(joint, b->motion.spin - a->motion.spin));
    if (joint->spring_frequency > 0) { /* no stiffer than a weld */
        spring_step spring = spring_of_joint(sim, joint);
        OF_LINK(made, spring_angle) = sign * joint->spring_target;
        OF_LINK(made, spring_rate) = spring.damping > 0 ? spring.stiffness / spring.damping : 0;
        OF_LINK(made, damping) = min_f64(spring.damping, stiffness);
    }
}

/* Into a lane, from the place of its x. */
ALWAYS_INLINE void set_vector(double *first, size_t width, vec value) {
    first[0] = value.x;
    first[width] = value.y;
}

/* The last slice's force sets the geometric stiffness, and is no part of this slice's total. */
static void set_pivot(const struct sim *sim, lane_cursor made, const articulation_link *link, uint32_t parent,
                      double stiffness) {
    const struct joint *joint = &sim->joints.at[link->joint];
    double sign = sign_of_pivot(link, joint);
    vec impulse =
        vec_scale((vec){joint->forces[FORCE_X], joint->forces[FORCE_Y]}, sign * sim->solver.context.seconds);
    set_vector(&OF_LINK(made, impulse), made.width, impulse);
    set_vector(&OF_LINK(made, earlier), made.width, vec_negate(impulse));
    set_vector(&OF_LINK(made, lever[0]), made.width, link->lever[0]);
    set_vector(&OF_LINK(made, lever[1]), made.width, link->lever[1]);
    set_vector(&OF_LINK(made, apart), made.width,
               vec_sub(sim->bodies.at[link->id].motion.center, sim->bodies.at[parent].motion.center));
    set_drive(sim, made, joint, sign, stiffness);
}

/* A link's side of a contact with an immovable body. */
typedef struct contact_side {
    bool is_b;
    const motion *ground;
} contact_side;

/* Along `direction`, with these lever arms on a and b. */
ALWAYS_INLINE void set_jacobian(lane_cursor row, contact_side side, vec direction, float arm_a, float arm_b) {
    double sign = side.is_b ? 1 : -1;
    set_vector(&OF_ROW(row, jacobian.linear), row.width, vec_scale(direction, sign));
    OF_ROW(row, jacobian.angular) = sign * (side.is_b ? arm_b : arm_a);
    OF_ROW(row, ground_speed) =
        -sign * (dot(direction, side.ground->velocity) + side.ground->spin * (side.is_b ? arm_a : arm_b));
}

/* As add_contact does for a rig. The last slice's forces are the guess at the rows' states. */
static void write_contact(const struct sim *sim, lane_cursor at, uint32_t points, uint32_t index,
                          rig_stiffness stiffness) {
    const contact_ref *ref = &sim->slice.refs.at[index];
    const contact_input *input = &sim->slice.inputs.at[ref->input];
    const contact_forces *forces = &sim->contacts.at[index].forces;
    bool is_b = is_dynamic(sim, ref->body_b);
    contact_side side = {is_b, &sim->paths.at[is_b ? ref->body_a : ref->body_b].trajectory.initial};
    double seconds = sim->solver.context.seconds;
    vec normal = {input->normal_x, input->normal_y};
    double load = 0;
    for (uint32_t point = 0; point <= input->two_points; point++) {
        lane_cursor row = rows_on(at, point);
        set_jacobian(row, side, normal, input->rn_a[point], input->rn_b[point]);
        OF_ROW(row, stiffness) = stiffness.linear * RIG_CONTACT_STIFFNESS;
        OF_ROW(row, upper) = HUGE_VAL;
        OF_ROW(row, state) = (forces->normal[point] > 0) - 1;
        OF_ROW(row, coefficient) = input->restitution;
        OF_ROW(row, gap) = input->gap[point];
        load += forces->normal[point] * seconds;
    }
    for (uint32_t rolls = 0; rolls <= (input->rolling > 0); rolls++) {
        lane_cursor row = rows_on(at, points + rolls);
        double coefficient = rolls ? input->rolling : input->friction;
        double bound = coefficient * load;
        set_jacobian(row, side, rolls ? ZERO_VEC : vec_perp(normal), rolls ? 1 : input->rt_a,
                     rolls ? 1 : input->rt_b);
        OF_ROW(row, stiffness) = rolls ? stiffness.angular : stiffness.linear;
        OF_ROW(row, coefficient) = coefficient;
        OF_ROW(row, target) = rolls ? 0 : input->surface_speed;
        OF_ROW(row, lower) = -bound;
        OF_ROW(row, upper) = bound;
        OF_ROW(row, state) =
            (int)guess_row_state((rolls ? forces->rolling : forces->tangent) * seconds, -bound, bound) -
            HOLDING;
    }
}

/* Returns the stiffness that suits their masses. */
static rig_stiffness set_links(const struct sim *sim, lane_cursor at, const articulation_link *links,
                               uint32_t count) {
    rig_masses masses = no_masses(sim->bodies.at[links[count - 1].id].motion.center);
    for (uint32_t i = 0; i < count; i++) {
        const struct body *body = &sim->bodies.at[links[i].id];
        const motion *start = &sim->paths.at[links[i].id].trajectory.initial;
        lane_cursor made = link_at(at, i);
        double mass = body->inverse_mass > 0 ? 1 / body->inverse_mass : HUGE_VAL;
        double inertia = body->inverse_inertia > 0 ? 1 / body->inverse_inertia : HUGE_VAL;
        set_vector(&OF_LINK(made, velocity.linear), made.width, start->velocity);
        OF_LINK(made, velocity.angular) = start->spin;
        OF_LINK(made, mass) = mass;
        OF_LINK(made, inertia) = inertia;
        if (body->type == CAROM_DYNAMIC) {
            add_link_mass(&masses, mass, inertia < HUGE_VAL ? inertia : 0, body->motion.center);
        }
    }
    return stiffness_for(masses);
}

void fill_articulation(const struct sim *sim, const articulation *group) {
    const articulation_block *block = &sim->solver.articulations.blocks.at[group->block];
    const articulation_link *links = sim->solver.articulations.links.at + group->first_link;
    lane_cursor at = cursor_of(&sim->solver.articulations, group, sim->solver.kernels->width64);
    rig_stiffness stiffness = set_links(sim, at, links, group->link_count);
    IN_LANE(at, articulation_record, stiffness) = stiffness.angular;
    for (uint32_t i = 0; i < group->link_count; i++) {
        if (i > 0) {
            set_pivot(sim, link_at(at, i), &links[i], links[links[i].parent].id, stiffness.angular);
        }
        uint32_t body = 4 * (i == 0 ? group->root_index : sim->scratch.at[links[i].id].solver_index);
        for (uint32_t lane = group->lane; lane < MAX_WIDTH64; lane++) { /* unused lanes must read something */
            block->nodes[i].body[lane] = body;
        }
        lane_cursor rows = rows_on(link_at(at, group->link_count), block->nodes[i].first_row);
        EACH_DIRECT_CONTACT (index, sim, &links[i]) {
            write_contact(sim, rows, block->points, index, stiffness);
            rows = rows_on(rows, block->contact_rows);
        }
    }
}

/* Adding zero turns -0 into 0. */
static float stored_force(double impulse, double rate) {
    return (float)(impulse * rate) + 0.0F;
}

static void store_contact_rows(struct sim *sim, lane_cursor at, uint32_t points, uint32_t index) {
    float last[4] = {0};
    double impulse = 0;
    for (uint32_t i = 0; i < points + 1 + (solver_input_of(sim, index)->rolling > 0); i++) {
        lane_cursor row = rows_on(at, i);
        last[i < points ? i : 2 + i - points] = stored_force(OF_ROW(row, impulse), sim->solver.context.rate);
        impulse += i < points ? OF_ROW(row, earlier) + OF_ROW(row, impulse) : 0;
    }
    store_direct_contact(sim, index, (contact_forces){{last[0], last[1]}, last[2], last[3]}, (float)impulse);
}

void store_articulation_contacts(struct sim *sim, const articulation *group) {
    const articulation_block *block = &sim->solver.articulations.blocks.at[group->block];
    const articulation_link *links = sim->solver.articulations.links.at + group->first_link;
    lane_cursor at = cursor_of(&sim->solver.articulations, group, sim->solver.kernels->width64);
    for (uint32_t i = 0; i < group->link_count; i++) {
        lane_cursor rows = rows_on(link_at(at, group->link_count), block->nodes[i].first_row);
        EACH_DIRECT_CONTACT (index, sim, &links[i]) {
            store_contact_rows(sim, rows, block->points, index);
            rows = rows_on(rows, block->contact_rows);
        }
    }
}

void store_pivots(struct sim *sim, const articulation *group) {
    const articulation_link *links = sim->solver.articulations.links.at + group->first_link;
    lane_cursor at = cursor_of(&sim->solver.articulations, group, sim->solver.kernels->width64);
    for (uint32_t i = 1; i < group->link_count; i++) {
        lane_cursor link = link_at(at, i);
        struct joint *joint = &sim->joints.at[links[i].joint];
        double rate = sign_of_pivot(&links[i], joint) / sim->slice.seconds;
        double rigid = OF_LINK(link, earlier_rigid) + OF_LINK(link, rigid);
        double limit = OF_LINK(link, earlier_limit) +
                       (OF_LINK(link, rigid) - clamp_f64(OF_LINK(link, rigid), -OF_LINK(link, max_impulse),
                                                         OF_LINK(link, max_impulse)));
        bool is_weld = joint->type == CAROM_WELD;
        joint->forces[FORCE_X] = stored_force(OF_LINK(link, earlier.x) + OF_LINK(link, impulse.x), rate);
        joint->forces[FORCE_Y] = stored_force(OF_LINK(link, earlier.y) + OF_LINK(link, impulse.y), rate);
        joint->forces[FORCE_MAIN] =
            stored_force(OF_LINK(link, earlier_spring) + OF_LINK(link, spring) + (is_weld ? rigid : 0), rate);
        joint->forces[FORCE_MOTOR] = stored_force(is_weld ? 0 : rigid - limit, rate);
        joint->forces[FORCE_LOWER] = max_f32(stored_force(limit, rate), 0);
        joint->forces[FORCE_UPPER] = min_f32(stored_force(limit, rate), 0);
    }
}
