/* Motion clamping: a body follows another's path, or slides along a wall, for the rest of the slice. The
 * velocity that it loses goes into its offset, so momentum is kept. */
#include "step/toi/fallback.h"

#include "base/sort.h"
#include "sim/images.h"
#include "sim/path.h"
#include "sim/sleep.h"
#include "step/toi/redirect.h"

bool charge_event(struct sim *sim, uint64_t key, double collapse) {
    bool within_limit = true;
    for (int side = 0; side < 2; side++) {
        body_scratch *scratch = &sim->scratch.at[sim->parts.at[side ? key_low(key) : key_high(key)].body];
        if (scratch->mode != MODE_IMMOVABLE && !(scratch->flags & SLICE_ASLEEP)) {
            scratch->collapse_count += (float)collapse;
            within_limit &= scratch->collapse_count <= MAX_COLLAPSE_COUNT;
        }
    }
    return --sim->slice.budget >= 0 && within_limit;
}

/* Sends a body straight on at a given velocity, whatever its true one. */
static void clamp_motion(struct sim *sim, uint32_t id, vec velocity, double spin, double time) {
    ASSERT(is_dynamic(sim, id));
    struct path *path = &sim->paths.at[id];
    motion truth = true_motion(path, time);
    bool turns_unseen = sim->bodies.at[id].flags & BODY_ROUND;
    path->trajectory = (struct trajectory){
        .initial = {truth.center, velocity, truth.angle, turns_unseen ? truth.spin : spin}, .start = time};
    set_velocity_offset(path, &truth, time);
    sim->scratch.at[id].mode = MODE_PILE;
    invalidate_events(sim, id);
}

/* An immovable body leads, else a link of a rig, which would be torn from it; else one that is clamped
 * already, else one in a pile, else the slower. */
static bool leads(const struct sim *sim, uint32_t a, uint32_t b, double time) {
    int rank[2];
    double speed[2];
    for (int side = 0; side < 2; side++) {
        const body_scratch *scratch = &sim->scratch.at[side ? b : a];
        bool link = scratch->mode == MODE_PILE && scratch->flags & SLICE_JOINTED;
        rank[side] = scratch->mode == MODE_IMMOVABLE  ? 5
                     : link                           ? 3 + ((scratch->flags & SLICE_CLAMPED) != 0)
                     : scratch->flags & SLICE_CLAMPED ? 2
                                                      : scratch->mode == MODE_PILE;
        speed[side] = vec_length(trajectory_at(&sim->paths.at[side ? b : a].trajectory, time).velocity);
    }
    return rank[0] != rank[1] ? rank[0] > rank[1] : speed[0] <= speed[1];
}

/* The chord to the same spot on a turning body at the slice's end. Along the tangent, things would leave
 * a fast drum through its wall. */
static vec velocity_to_ride(const struct trajectory *carrier, vec point, double time, double until) {
    motion from = trajectory_at(carrier, time);
    if (from.spin == 0 || !(until - time > 1e-12)) {
        return point_velocity(&from, point);
    }
    vec arm = vec_sub(point, from.center);
    vec swing = vec_sub(rotate(rot_from_angle(from.spin * (until - time)), arm), arm);
    return vec_mul_add(from.velocity, swing, 1 / (until - time));
}

static void record_clamp(struct sim *sim, uint32_t follower, uint32_t leader) {
    body_scratch *following = &sim->scratch.at[follower];
    following->flags |= SLICE_CLAMPED;
    following->leader = leader;
    following->clamp_count = (uint8_t)min_u32(following->clamp_count + 1U, UINT8_MAX);
    sim->stats.held_back++;
}

void clamp_pair(struct sim *sim, uint64_t key, const vec *normal, double time) {
    uint32_t a = sim->parts.at[key_high(key)].body;
    uint32_t b = sim->parts.at[key_low(key)].body;
    wake_in_slice(sim, a);
    wake_in_slice(sim, b);
    if (sim->heap.failed) {
        return;
    }
    uint32_t leader = leads(sim, a, b, time) ? a : b;
    uint32_t follower = a + b - leader;
    body_scratch *lead = &sim->scratch.at[leader];
    const struct trajectory *trajectory = &sim->paths.at[leader].trajectory;
    if (lead->mode == MODE_IMMOVABLE) {
        vec point = trajectory_at(&sim->paths.at[follower].trajectory, time).center;
        point = point_near(&sim->broad.wrap, point, trajectory->initial.center);
        double spin = sim->bodies.at[follower].inverse_inertia > 0 ? trajectory->initial.spin : 0;
        clamp_motion(sim, follower, velocity_to_ride(trajectory, point, time, sim->slice.seconds), spin,
                     time);
    } else {
        vec velocity = trajectory_at(trajectory, time).velocity;
        if (lead->mode != MODE_PILE) {
            clamp_motion(sim, leader, velocity, 0, time);
        }
        if (normal) {
            vec own = trajectory_at(&sim->paths.at[follower].trajectory, time).velocity;
            velocity = vec_mul_add(own, *normal, dot(*normal, vec_sub(velocity, own)));
        }
        lead->leader = lead->flags & SLICE_CLAMPED ? lead->leader : follower;
        lead->flags |= SLICE_CLAMPED;
        clamp_motion(sim, follower, velocity, 0, time);
    }
    record_clamp(sim, follower, leader);
}

void clamp_normal_speed(struct sim *sim, uint32_t id, uint32_t wall, vec point, vec outward, double time) {
    motion own = trajectory_at(&sim->paths.at[id].trajectory, time);
    motion walls = trajectory_at(&sim->paths.at[wall].trajectory, time);
    double sinking = dot(vec_sub(velocity_near(sim, &walls, point), point_velocity(&own, point)), outward);
    /* A little more, or rounding might trip the guard again. */
    double clearing = sim->tolerance.zero_gap / sim->slice.seconds;
    clamp_motion(sim, id, vec_mul_add(own.velocity, outward, sinking + clearing), own.spin, time);
    record_clamp(sim, id, NONE);
}

void bend_path(struct sim *sim, uint32_t id, vec change, double time) {
    motion own = trajectory_at(&sim->paths.at[id].trajectory, time);
    clamp_motion(sim, id, vec_add(own.velocity, change), own.spin, time);
    sim->scratch.at[id].mode = MODE_RESTING;
}
