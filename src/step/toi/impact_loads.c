/* What a body's joints gave it is what it got, less what it was hit with. A body with one joint left says
 * what that carried, so a tree is worked out from its leaves. In a loop, joints are taken to share equally.
 */
#include "step/toi/impact_loads.h"

#include "step/joints/frame.h"

/* The loads that are still to be shared out among a group's joints. */
typedef struct load_sharing {
    const impact_response *response;
    spatial_vec
        unexplained[MAX_IMPACT_BODIES]; /* what each body got from joints whose load is not yet known */
    bool done[MAX_IMPACT_BODIES];
    uint32_t worst;
    double max_load; /* as a share of what breaks it */
} load_sharing;

/* Whether a joint's load is unknown. Its other body's place is put in `other`. */
static bool is_open_joint(const struct sim *sim, const load_sharing *loads, uint32_t id, uint32_t owner,
                          uint32_t *other) {
    uint32_t body = sim->joints.at[id].body[0] + sim->joints.at[id].body[1] - owner;
    *other = is_dynamic(sim, body) ? place_in_response(loads->response, body) : loads->response->count;
    return transmits_impacts(sim, id) && (*other == loads->response->count || !loads->done[*other]);
}

static uint32_t count_open_joints(const struct sim *sim, const load_sharing *loads, uint32_t place) {
    uint32_t count = 0;
    uint32_t other;
    EACH_JOINT (id, sim, loads->response->bodies[place]) {
        count += is_open_joint(sim, loads, id, loads->response->bodies[place], &other);
    }
    return count;
}

static double share_of_rating(const struct sim *sim, double impulse, double rating) {
    return rating == CAROM_UNLIMITED || impulse == 0 ? 0 : impulse / (rating * sim->slice.seconds);
}

static vec lever_on(const struct sim *sim, const struct joint *joint, uint32_t owner) {
    const struct body *body = &sim->bodies.at[owner];
    return vec_sub(to_world(body_pose(body), joint->anchor[joint->body[1] == owner]), body->motion.center);
}

static void rate_load(const struct sim *sim, load_sharing *loads, uint32_t id, double force, double torque) {
    const struct joint *joint = &sim->joints.at[id];
    double rating = slips_before_breaking(joint) ? joint->motor_force : joint->break_force;
    double share =
        max_f64(share_of_rating(sim, force, rating), share_of_rating(sim, fabs(torque), joint->break_torque));
    loads->worst = share > loads->max_load ? id : loads->worst;
    loads->max_load = max_f64(loads->max_load, share);
}

/* Rates a joint that gave `owner` this load, and returns what its other body gave up. A gear's or a pulley's
 * two bodies get different loads, by its one row's Jacobian. */
static spatial_vec pass_load(const struct sim *sim, load_sharing *loads, uint32_t id, uint32_t owner,
                             spatial_vec load) {
    const struct joint *joint = &sim->joints.at[id];
    const joint_kind *kind = kind_of_joint(joint->type);
    int side = joint->body[1] == owner;
    if (joint->type == CAROM_GEAR || joint->type == CAROM_PULLEY) {
        joint_frame frame = current_joint_frame(sim, joint);
        jacobian along = joint_jacobian(&frame, kind->reported_axis);
        spatial_vec ends[2] = {{along.linear_a, along.angular_a}, {along.linear, along.angular_b}};
        bool gear = joint->type == CAROM_GEAR;
        double impulse = gear ? load.angular / ends[side].angular
                              : dot(load.linear, ends[side].linear) / squared(frame.weight[side]);
        rate_load(sim, loads, id, gear ? 0 : fabs(impulse) * joint->ratio, gear ? impulse * joint->ratio : 0);
        return spatial_mul_add((spatial_vec){{0, 0}, 0}, ends[!side], impulse);
    }
    bool turns = !kind->turns_freely || (joint->limited && joint->type == CAROM_HINGE);
    rate_load(sim, loads, id, vec_length(load.linear),
              turns ? load.angular - cross(lever_on(sim, joint, owner), load.linear) : 0);
    vec apart =
        vec_sub(sim->bodies.at[owner].motion.center, sim->bodies.at[joint->body[!side]].motion.center);
    return (spatial_vec){load.linear, load.angular + cross(apart, load.linear)};
}

/* Gears bear no force. They share the torque that the other joints' forces do not account for. */
static void share_load(const struct sim *sim, load_sharing *loads, uint32_t place) {
    uint32_t owner = loads->response->bodies[place];
    spatial_vec whole = loads->unexplained[place];
    uint32_t gears = 0;
    uint32_t others = 0;
    vec levers = ZERO_VEC;
    uint32_t other;
    EACH_JOINT (id, sim, owner) {
        if (is_open_joint(sim, loads, id, owner, &other)) {
            bool gear = sim->joints.at[id].type == CAROM_GEAR;
            gears += gear;
            others += !gear;
            levers = gear ? levers : vec_add(levers, lever_on(sim, &sim->joints.at[id], owner));
        }
    }
    double geared = gears > 0 ? whole.angular - cross(levers, whole.linear) / max_u32(others, 1) : 0;
    EACH_JOINT (id, sim, owner) {
        if (!is_open_joint(sim, loads, id, owner, &other)) {
            continue;
        }
        spatial_vec load =
            sim->joints.at[id].type == CAROM_GEAR
                ? (spatial_vec){{0, 0}, geared / gears}
                : (spatial_vec){vec_scale(whole.linear, 1.0 / others), (whole.angular - geared) / others};
        load = pass_load(sim, loads, id, owner, load);
        if (other < loads->response->count) {
            loads->unexplained[other] = spatial_mul_add(loads->unexplained[other], load, 1);
        }
    }
    loads->done[place] = true;
}

bool break_a_struck_joint(struct sim *sim, const impact_response *response, const spatial_vec *changes,
                          const spatial_vec direct[2]) {
    load_sharing loads = {response, .worst = NONE, .max_load = 1};
    for (uint32_t i = 0; i < response->count; i++) {
        const struct body *body = &sim->bodies.at[response->bodies[i]];
        loads.done[i] = body->type != CAROM_DYNAMIC;
        if (!loads.done[i]) {
            spatial_vec got = {vec_scale(changes[i].linear, 1 / body->inverse_mass),
                               body->inverse_inertia > 0 ? changes[i].angular / body->inverse_inertia : 0};
            loads.unexplained[i] = i < 2 ? spatial_mul_add(got, direct[i], -1) : got;
        }
    }
    for (uint32_t next = 0; next != NONE;) {
        uint32_t fewest = NONE;
        next = NONE;
        for (uint32_t i = 0; i < response->count; i++) {
            uint32_t count = loads.done[i] ? NONE : count_open_joints(sim, &loads, i);
            next = count < fewest ? i : next;
            fewest = min_u32(fewest, count);
        }
        if (next != NONE) {
            share_load(sim, &loads, next);
        }
    }
    return loads.worst != NONE && array_push(&sim->heap, &sim->slice.overloaded, loads.worst);
}
