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

static void set_drive(const struct sim *sim, link_record *made, const struct joint *joint, double sign,
                      double stiffness) {
    const struct body *a = &sim->bodies.at[joint->body[0]];
    const struct body *b = &sim->bodies.at[joint->body[1]];
    bool is_weld = joint->type == CAROM_WELD;
    made->angle = sign * (b->motion.angle - a->motion.angle - joint->angle);
    if (is_weld && joint->spring_frequency == 0) {
        made->max_impulse = HUGE_VAL;
        return;
    }
    bool limited = !is_weld && joint->limited;
    made->lower = !limited ? -HUGE_VAL : sign > 0 ? joint->lower : -joint->upper;
    made->upper = !limited ? HUGE_VAL : sign > 0 ? joint->upper : -joint->lower;
    made->max_impulse = is_weld ? 0 : joint->motor_force * sim->solver.context.seconds;
    made->motor_speed = sign * joint->motor_speed;
    made->mobility = a->inverse_inertia + b->inverse_inertia;
    made->state = sign * (is_weld ? LEADING : guess_drive_state(joint, b->motion.spin - a->motion.spin));
    if (joint->spring_frequency > 0) { /* no stiffer than a weld */
        spring_step spring = spring_of_joint(sim, joint);
        made->spring_angle = sign * joint->spring_target;
        made->spring_rate = spring.damping > 0 ? spring.stiffness / spring.damping : 0;
        made->damping = min_f64(spring.damping, stiffness);
    }
}

/* The last slice's force sets the geometric stiffness, and is no part of this slice's total. */
static void set_pivot(const struct sim *sim, link_record *made, const articulation_link *link,
                      uint32_t parent, double stiffness) {
    const struct joint *joint = &sim->joints.at[link->joint];
    double sign = sign_of_pivot(link, joint);
    made->impulse =
        vec_scale((vec){joint->forces[FORCE_X], joint->forces[FORCE_Y]}, sign * sim->solver.context.seconds);
    made->earlier = vec_negate(made->impulse);
    made->lever[0] = link->lever[0];
    made->lever[1] = link->lever[1];
    made->apart = vec_sub(sim->bodies.at[link->id].motion.center, sim->bodies.at[parent].motion.center);
    set_drive(sim, made, joint, sign, stiffness);
}

/* A row of the contact along `direction`, with these lever arms on a and b. */
static row_record row_of_contact(const struct sim *sim, uint32_t index, vec direction, float arm_a,
                                 float arm_b) {
    const contact_ref *ref = &sim->slice.refs.at[index];
    bool is_b = is_dynamic(sim, ref->body_b);
    const motion *ground = &sim->paths.at[is_b ? ref->body_a : ref->body_b].trajectory.initial;
    double sign = is_b ? 1 : -1;
    return (row_record){
        .jacobian = {vec_scale(direction, sign), sign * (is_b ? arm_b : arm_a)},
        .ground_speed = -sign * (dot(direction, ground->velocity) + ground->spin * (is_b ? arm_a : arm_b))};
}

/* As add_contact does for a rig. The last slice's forces are the guess at the rows' states. */
static void write_contact(const struct sim *sim, lane_cursor at, uint32_t points, uint32_t index,
                          rig_stiffness stiffness) {
    const contact_input *input = solver_input_of(sim, index);
    const contact_forces *forces = &sim->contacts.at[index].forces;
    double seconds = sim->solver.context.seconds;
    vec normal = {input->normal_x, input->normal_y};
    double load = 0;
    for (uint32_t point = 0; point <= input->two_points; point++) {
        row_record row = row_of_contact(sim, index, normal, input->rn_a[point], input->rn_b[point]);
        row.stiffness = stiffness.linear * RIG_CONTACT_STIFFNESS;
        row.upper = HUGE_VAL;
        row.state = forces->normal[point] > 0 ? 0 : -1;
        row.coefficient = input->restitution;
        row.gap = input->gap[point];
        write_lanes(rows_on(at, point), &row, sizeof row);
        load += forces->normal[point] * seconds;
    }
    for (uint32_t rolls = 0; rolls <= (input->rolling > 0); rolls++) {
        row_record row = row_of_contact(sim, index, rolls ? ZERO_VEC : vec_perp(normal),
                                        rolls ? 1 : input->rt_a, rolls ? 1 : input->rt_b);
        row.stiffness = rolls ? stiffness.angular : stiffness.linear;
        row.coefficient = rolls ? input->rolling : input->friction;
        row.target = rolls ? 0 : input->surface_speed;
        row.upper = row.coefficient * load;
        row.lower = -row.upper;
        row.state = (int)guess_row_state((rolls ? forces->rolling : forces->tangent) * seconds, row.lower,
                                         row.upper) -
                    HOLDING;
        write_lanes(rows_on(at, points + rolls), &row, sizeof row);
    }
}

static rig_stiffness stiffness_of_links(const struct sim *sim, const articulation_link *links,
                                        uint32_t count) {
    rig_masses masses = no_masses(sim->bodies.at[links[count - 1].id].motion.center);
    for (uint32_t i = !is_dynamic(sim, links[0].id); i < count; i++) {
        const struct body *body = &sim->bodies.at[links[i].id];
        add_link_mass(&masses, 1 / body->inverse_mass,
                      body->inverse_inertia > 0 ? 1 / body->inverse_inertia : 0, body->motion.center);
    }
    return stiffness_for(masses);
}

void fill_articulation(const struct sim *sim, const articulation *group) {
    const articulation_block *block = &sim->solver.articulations.blocks.at[group->block];
    const articulation_link *links = sim->solver.articulations.links.at + group->first_link;
    lane_cursor at = cursor_of(&sim->solver.articulations, group, sim->solver.kernels->width64);
    rig_stiffness stiffness = stiffness_of_links(sim, links, group->link_count);
    write_lanes(at, &(articulation_record){.stiffness = stiffness.angular}, sizeof(articulation_record));
    for (uint32_t i = 0; i < group->link_count; i++) {
        const struct body *body = &sim->bodies.at[links[i].id];
        const motion *start = &sim->paths.at[links[i].id].trajectory.initial;
        link_record made = {.velocity = {start->velocity, start->spin},
                            .mass = body->inverse_mass > 0 ? 1 / body->inverse_mass : HUGE_VAL,
                            .inertia = body->inverse_inertia > 0 ? 1 / body->inverse_inertia : HUGE_VAL};
        if (i > 0) {
            set_pivot(sim, &made, &links[i], links[links[i].parent].id, stiffness.angular);
        }
        write_lanes(link_at(at, i), &made, sizeof made);
        for (uint32_t lane = 0; lane < at.copies; lane++) {
            block->nodes[i].body[group->lane + lane] =
                4 * (i == 0 ? group->root_index : sim->scratch.at[links[i].id].solver_index);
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
        row_record row;
        read_lane(rows_on(at, i), &row, offsetof(row_record, jacobian));
        last[i < points ? i : 2 + i - points] = stored_force(row.impulse, sim->solver.context.rate);
        impulse += i < points ? row.earlier + row.impulse : 0;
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
        link_record link;
        read_lane(link_at(at, i), &link, offsetof(link_record, velocity));
        struct joint *joint = &sim->joints.at[links[i].joint];
        double rate = sign_of_pivot(&links[i], joint) / sim->slice.seconds;
        double rigid = link.earlier_rigid + link.rigid;
        double limit =
            link.earlier_limit + (link.rigid - clamp_f64(link.rigid, -link.max_impulse, link.max_impulse));
        bool is_weld = joint->type == CAROM_WELD;
        joint->forces[FORCE_X] = stored_force(link.earlier.x + link.impulse.x, rate);
        joint->forces[FORCE_Y] = stored_force(link.earlier.y + link.impulse.y, rate);
        joint->forces[FORCE_MAIN] =
            stored_force(link.earlier_spring + link.spring + (is_weld ? rigid : 0), rate);
        joint->forces[FORCE_MOTOR] = stored_force(is_weld ? 0 : rigid - limit, rate);
        joint->forces[FORCE_LOWER] = max_f32(stored_force(limit, rate), 0);
        joint->forces[FORCE_UPPER] = min_f32(stored_force(limit, rate), 0);
    }
}
