/* The velocities that a rig's joints allow form a subspace. An impulse's effect is projected onto it,
 * measuring by kinetic energy, so the joints do no work. That is a solve with the rig's sparse matrix, so it
 * takes time in proportion to the links. */
#include "step/toi/impact_joints.h"

#include "solver/rig_matrix.h"
#include "step/joints/frame.h"
#include "step/toi/struck_rig.h"

/* One solve lets a row slip by 1 / RIG_STIFFNESS, and a second by the square of that. */
enum { PROJECTION_ROUNDS = 2 };

static double speed_of_row(const rig_set *set, const rig_row *row) {
    double speed = 0;
    for (int side = 0; side < 2; side++) {
        speed +=
            row->link[side] == NONE ? 0 : dot3(&row->jacobian[side], &set->links.at[row->link[side]].unknown);
    }
    return speed;
}

/* The method of multipliers. From the changes of velocity that a and b would have alone, it leaves each
 * link's in its `unknown`. With `loads`, it leaves each row's impulse too. */
static void project_changes(const struck_rig *struck, const spatial_vec alone[2], bool loads) {
    EACH (rig_link, link, struck->set.links) {
        spatial_vec change = link->index < 2 ? alone[link->index] : (spatial_vec){{0, 0}, 0};
        link->unknown = (vec3){{change.linear.x, change.linear.y, change.angular}};
    }
    for (int round = 0; round < PROJECTION_ROUNDS; round++) {
        EACH (rig_link, link, struck->set.links) {
            const double *change = link->unknown.at;
            link->unknown =
                (vec3){{change[0] * link->mass, change[1] * link->mass, change[2] * link->inertia}};
        }
        substitute_rig(&struck->set, &struck->group);
        for (rig_row *row = struck->set.rows.at; loads && row < struck->set.rows.at + struck->set.rows.count;
             row++) {
            double more = row->state == HOLDING ? -row->stiffness * speed_of_row(&struck->set, row) : 0;
            row->impulse = round == 0 ? more : row->impulse + more;
        }
    }
}

/* A taut rope or a reached limit holds only against a blow that pulls on it. */
static bool release_rows(const struck_rig *struck) {
    bool any = false;
    EACH (rig_row, row, struck->set.rows) {
        if (row->kind == ROW_LOWER_LIMIT ? row->impulse < 0
                                         : row->kind == ROW_UPPER_LIMIT && row->impulse > 0) {
            row->state = AT_LOWER_BOUND;
            any = true;
        }
    }
    return any;
}

static void store_changes(const struck_rig *struck, const spatial_vec alone[2], spatial_vec *changes) {
    changes[0] = alone[0];
    changes[1] = alone[1];
    EACH (const rig_link, link, struck->set.links) {
        const double *change = link->unknown.at;
        changes[link->index] = (spatial_vec){{change[0], change[1]}, change[2]};
    }
}

void project_onto_joints(struct sim *sim, double time, impact_response *response) {
    struck_rig *struck = &sim->slice.struck;
    find_struck_rig(sim, response->bodies, time);
    uint32_t count = struck->bodies.count;
    if (struck->group.rows.end == 0 ||
        !array_reserve(&sim->heap, &struck->changes, (uint64_t)count * IMPACT_ROWS)) {
        struck->breakable = false;
        return;
    }
    uint32_t rounds = 0;
    do {
        factor_rig(&struck->set, &struck->group);
        project_changes(struck, response->pair_changes[FIRST_NORMAL], true);
    } while (++rounds < MAX_RIG_ROUNDS && release_rows(struck));
    response->count = count;
    response->bodies = struck->bodies.at;
    for (int row = 0; row < IMPACT_ROWS; row++) {
        if (row != FIRST_NORMAL) {
            project_changes(struck, response->pair_changes[row], false);
        }
        response->changes[row] = struck->changes.at + (size_t)row * count;
        store_changes(struck, response->pair_changes[row], response->changes[row]);
    }
}

static double share_of_rating(double load, double rating) {
    return rating == CAROM_UNLIMITED || load == 0 ? 0 : load / rating;
}

/* As a share of what breaks the joint, or makes it slip. */
static double struck_overload(const struct sim *sim, const struct joint *joint,
                              const float forces[JOINT_FORCES]) {
    vec force;
    double torque;
    load_of_forces(sim, joint, forces, &force, &torque);
    double rating = slips_before_breaking(joint) ? joint->motor_force : joint->break_force;
    return max_f64(share_of_rating(vec_length(force), rating),
                   share_of_rating(fabs(torque), joint->break_torque));
}

bool break_a_struck_joint(struct sim *sim, const impact_response *response,
                          const double impulse[IMPACT_ROWS]) {
    const struck_rig *struck = &sim->slice.struck;
    if (!struck->breakable) {
        return false;
    }
    spatial_vec alone[2];
    for (int side = 0; side < 2; side++) {
        alone[side] =
            sum_of_rows(impulse, response->pair_changes[FIRST_NORMAL][side],
                        response->pair_changes[SECOND_NORMAL][side], response->pair_changes[TANGENT][side]);
    }
    project_changes(struck, alone, true);
    uint32_t worst = NONE;
    double max_load = 1;
    for (uint32_t i = 0; i < struck->row_joints.count;) {
        uint32_t id = struck->row_joints.at[i];
        float forces[JOINT_FORCES] = {0};
        for (; i < struck->row_joints.count && struck->row_joints.at[i] == id; i++) {
            const rig_row *row = &struck->set.rows.at[i];
            forces[row->force] = (float)(row->impulse / sim->slice.seconds);
        }
        double load = struck_overload(sim, &sim->joints.at[id], forces);
        worst = load > max_load ? id : worst;
        max_load = max_f64(max_load, load);
    }
    return worst != NONE && array_push(&sim->heap, &sim->slice.overloaded, worst);
}
