/* The velocities that a group's joints allow form a subspace. An impulse's effect is projected onto it,
 * measuring by kinetic energy, so the joints do no work. Gram-Schmidt finds the forbidden directions, and
 * passes over joints that repeat one another. */
#include "step/toi/impact_joints.h"

#include "sim/joint_list.h"
#include "step/joints/frame.h"

enum { MAX_PROJECTED_ROWS = 3 * MAX_IMPACT_BODIES };

typedef struct jointed_group {
    const struct sim *sim;
    impact_response *response;
    uint32_t row_count;
    spatial_vec rows[MAX_PROJECTED_ROWS][MAX_IMPACT_BODIES]; /* impulses, orthonormal */
} jointed_group;

static bool gather_group(const struct sim *sim, impact_response *response) {
    for (uint32_t i = 0; i < response->count; i++) {
        uint32_t owner = response->bodies[i];
        if (!is_dynamic(sim, owner)) {
            continue;
        }
        EACH_JOINT (id, sim, owner) {
            const struct joint *joint = &sim->joints.at[id];
            uint32_t other = joint->body[0] + joint->body[1] - owner;
            if (!transmits_impacts(sim, id) || !is_dynamic(sim, other) ||
                place_in_response(response, other) < response->count) {
                continue;
            }
            if (response->count == MAX_IMPACT_BODIES) {
                return false;
            }
            for (int row = 0; row < IMPACT_ROWS; row++) {
                response->changes[row][response->count] = (spatial_vec){{0, 0}, 0};
            }
            response->bodies[response->count++] = other;
        }
    }
    return true;
}

static spatial_vec change_from(const jointed_group *group, uint32_t place, spatial_vec impulse) {
    const struct body *body = &group->sim->bodies.at[group->response->bodies[place]];
    return (spatial_vec){vec_scale(impulse.linear, body->inverse_mass),
                         impulse.angular * body->inverse_inertia};
}

static double spatial_dot(spatial_vec a, spatial_vec b) {
    return dot(a.linear, b.linear) + a.angular * b.angular;
}

static double group_product(const jointed_group *group, const spatial_vec *a, const spatial_vec *b) {
    double sum = 0;
    for (uint32_t i = 0; i < group->response->count; i++) {
        sum += spatial_dot(a[i], change_from(group, i, b[i]));
    }
    return sum;
}

static void add_constraint_row(jointed_group *group, const struct joint *joint, jacobian along) {
    uint32_t count = group->response->count;
    if (group->row_count == MAX_PROJECTED_ROWS) {
        return;
    }
    spatial_vec *row = group->rows[group->row_count];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = group->response->bodies[i];
        row[i] = id == joint->body[0]   ? (spatial_vec){vec_negate(along.linear_a), -along.angular_a}
                 : id == joint->body[1] ? (spatial_vec){along.linear, along.angular_b}
                                        : (spatial_vec){{0, 0}, 0};
    }
    double whole = group_product(group, row, row);
    for (uint32_t earlier = 0; earlier < group->row_count; earlier++) {
        double shared = group_product(group, row, group->rows[earlier]);
        for (uint32_t i = 0; i < count; i++) {
            row[i] = spatial_mul_add(row[i], group->rows[earlier][i], -shared);
        }
    }
    double left = group_product(group, row, row);
    if (left > 1e-9 * whole) {
        for (uint32_t i = 0; i < count; i++) {
            row[i] = spatial_mul_add((spatial_vec){{0, 0}, 0}, row[i], 1 / sqrt(left));
        }
        group->row_count++;
    }
}

/* A taut rope or a reached limit holds only against a blow that pulls on it. */
static bool resists(const jointed_group *group, const struct joint *joint, const row_def *def,
                    const jacobian *along) {
    if (def->kind != ROW_LOWER_LIMIT && def->kind != ROW_UPPER_LIMIT) {
        return def->kind == ROW_EQUAL;
    }
    double speed = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t place = place_in_response(group->response, joint->body[side]);
        spatial_vec direction = {side ? along->linear : along->linear_a,
                                 side ? along->angular_b : along->angular_a};
        speed += place < group->response->count
                     ? (side ? 1 : -1) * spatial_dot(direction, group->response->changes[FIRST_NORMAL][place])
                     : 0;
    }
    return speed * joint->forces[def->force] < 0;
}

static void add_joint_to_basis(jointed_group *group, const struct joint *joint, double time) {
    motion a = trajectory_at(&group->sim->paths.at[joint->body[0]].trajectory, time);
    motion b = trajectory_at(&group->sim->paths.at[joint->body[1]].trajectory, time);
    joint_frame frame = frame_of_joint(group->sim, joint, &a, &b);
    row_def defs[MAX_JOINT_ROWS];
    for (uint32_t i = 0, count = joint_row_defs(joint, defs); i < count; i++) {
        jacobian along = joint_jacobian(&frame, defs[i].axis);
        if (resists(group, joint, &defs[i], &along)) {
            add_constraint_row(group, joint, along);
        }
    }
}

static void project_changes(const jointed_group *group, spatial_vec *changes) {
    for (uint32_t row = 0; row < group->row_count; row++) {
        double violation = 0;
        for (uint32_t i = 0; i < group->response->count; i++) {
            violation += spatial_dot(group->rows[row][i], changes[i]);
        }
        for (uint32_t i = 0; i < group->response->count; i++) {
            changes[i] = spatial_mul_add(changes[i], change_from(group, i, group->rows[row][i]), -violation);
        }
    }
}

void project_onto_joints(const struct sim *sim, double time, impact_response *response) {
    if (!gather_group(sim, response)) {
        response->count = 2;
        return;
    }
    jointed_group group;
    group.sim = sim;
    group.response = response;
    group.row_count = 0;
    for (uint32_t i = 0; i < response->count; i++) {
        uint32_t owner = response->bodies[i];
        if (!is_dynamic(sim, owner)) {
            continue;
        }
        EACH_JOINT (id, sim, owner) {
            const struct joint *joint = &sim->joints.at[id];
            if (lists_joint(sim, owner, joint) && transmits_impacts(sim, id)) {
                add_joint_to_basis(&group, joint, time);
            }
        }
    }
    for (int row = 0; row < IMPACT_ROWS; row++) {
        project_changes(&group, response->changes[row]);
    }
}
