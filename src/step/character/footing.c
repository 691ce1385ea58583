/* Shape casts: up, forward and down to find a ledge, and down to find the ground again. */
#include "step/character/footing.h"

#include "sim/images.h"

/* How far the mover must rise to stand on what it finds when it comes down from `height`, `stride` ahead.
 * Negative infinity if it cannot stand there. `rise` gets the speed at which that ground goes up. A round
 * foot may stand on a point above its sole, and that much is `perch`. */
static double lift_onto(const mover_context *mover, vec forward, double stride, double height, double perch,
                        double *rise) {
    double seam = mover->sim->tolerance.seam_height;
    double depth = height + reach_of(mover, forward);
    vec from = vec_mul_add(vec_scale(mover->up, height), forward, stride);
    shape_cast ledge = cast_mover(mover, from, vec_scale(mover->up, -depth));
    if (ledge.part_id == NONE) {
        return -HUGE_VAL;
    }
    const struct body *base = body_of_part(mover, ledge.part_id);
    *rise = dot(velocity_near(mover->sim, &base->motion, ledge.hit.point), mover->up);
    /* A round foot comes down on the ledge's corner, and its normal says nothing of the top. A ray does. */
    vec above = vec_mul_add(vec_mul_add(ledge.hit.point, forward, seam), mover->up, 4 * seam);
    shape_cast top = cast_mover_ray(mover, above, vec_scale(mover->up, -8 * seam));
    double corner = dot(vec_sub(ledge.hit.point, motion_of(mover)->center), mover->up) +
                    reach_of(mover, vec_negate(mover->up));
    if (top.hit.fraction > 0 && is_walkable(mover, top.hit.normal) &&
        dot(top.hit.normal, ledge.hit.normal) < SAME_FACE_MIN_COS) {
        if (corner <= height) {
            return corner;
        }
        if (corner > height + perch) { /* too high, though the foot could roll over it from up there */
            return -HUGE_VAL;
        }
    }
    /* A loose ledge shifts, so it is cleared by a little. */
    double spare = base->type == CAROM_DYNAMIC ? mover->sim->tolerance.contact_margin / 2 : 0;
    return is_walkable(mover, ledge.hit.normal) ? height - max_f64(ledge.hit.fraction * depth - spare, 0)
                                                : -HUGE_VAL;
}

bool step_up(const mover_context *mover, const mover_supports *supports, double seconds) {
    const carom_mover_def *rules = &mover->controller->mover;
    const mover_state *state = &mover->controller->mover_state;
    double seam = mover->sim->tolerance.seam_height;
    vec across = vec_perp(mover->up);
    double speed = dot(across, vec_sub(motion_of(mover)->velocity, state->ground_velocity));
    double heading =
        state->launch_time_left > 0 ? speed : dot(world_stick(mover->controller, mover->up), across);
    if (rules->step_height == 0 || fabs(heading) < 1e-9) {
        return false;
    }
    vec forward = vec_scale(across, heading < 0 ? -1 : 1);
    double travel =
        (max_f64(heading < 0 ? -speed : speed, 0) + rules->acceleration * seconds) * seconds + seam;
    /* Along the ground, since a ledge may stand on a slope. */
    vec normal = vec_is_zero(state->ground_normal) ? mover->up : state->ground_normal;
    vec way = vec_scale(vec_perp(normal), heading < 0 ? -travel : travel);
    shape_cast ahead = cast_mover(mover, vec_scale(mover->up, seam), way);
    bool blocked = ahead.part_id != NONE &&
                   !(is_walkable(mover, ahead.hit.normal) &&
                     is_face_normal(mover->sim, &mover->sim->parts.at[ahead.part_id], ahead.hit.normal));
    blocked |= dot(supports->wall_normal, forward) < 0; /* by a lip too low for that cast */
    bool held = state->stepping == STEPPING_UP && supports->ground == NONE;
    if (!blocked && !held) {
        return false;
    }
    double height =
        seam + (blocked ? rules->step_height + max_f64(dot(way, mover->up), 0) * ahead.hit.fraction : 0);
    height *= cast_mover(mover, ZERO_VEC, vec_scale(mover->up, height)).hit.fraction;
    double room = travel + 2 * reach_of(mover, forward);
    room =
        room * cast_mover(mover, vec_scale(mover->up, height), vec_scale(forward, room)).hit.fraction - seam;
    /* The nearest place to stand, so that it takes one stair at a time. A bevelled edge needs a longer
     * stride. */
    double lift = -HUGE_VAL;
    double rise = 0;
    double perch = supports->ground == NONE
                       ? 0
                       : dot(vec_sub(supports->ground_point, motion_of(mover)->center), mover->up) +
                             reach_of(mover, vec_negate(mover->up));
    double least = blocked ? mover->sim->tolerance.contact_margin : -seam;
    double stride = travel + seam;
    while (lift < least && room > 0) {
        lift = lift_onto(mover, forward, min_f64(stride, room), height, perch, &rise);
        room = stride < room ? room : 0;
        stride *= 2;
    }
    if (lift >= least) {
        vec velocity = motion_of(mover)->velocity;
        set_speed_along(&velocity, mover->up, rise);
        shift_mover(mover, vec_scale(mover->up, max_f64(lift, 0)), velocity);
    }
    return lift >= least;
}

/* A force is lifting it, or a blow has sped it up and away. Glancing off a wall or a bump does neither. */
static bool was_thrown(const mover_context *mover, vec relative) {
    const struct sim *sim = mover->sim;
    const mover_state *state = &mover->controller->mover_state;
    double walking = state->ground_speed + mover->controller->mover.acceleration * sim->slice.seconds;
    return dot(sim->paths.at[mover->id].trajectory.acceleration, state->ground_normal) >
               sim->tolerance.min_pressing ||
           (vec_length(relative) > walking &&
            dot(relative, state->ground_normal) > sim->tolerance.lasting_speed);
}

/* A steep slope is a wall, so what has run up one goes back to its foot, and stops. */
static void return_to_foot(const mover_context *mover, const shape_cast *slope, double drop) {
    vec onto = vec_scale(slope->travel, slope->hit.fraction);
    vec downhill =
        vec_scale(vec_perp(slope->hit.normal), cross(mover->up, slope->hit.normal) < 0 ? -drop : drop);
    shape_cast foot = cast_mover(mover, onto, downhill);
    if (is_walkable(mover, foot.hit.normal)) {
        shift_mover(mover, vec_mul_add(onto, downhill, foot.hit.fraction),
                    velocity_near(mover->sim, &body_of_part(mover, foot.part_id)->motion, foot.hit.point));
    }
}

/* Whether a round foot that comes off this corner will find ground no more than `drop` below it. */
static bool has_tread_below(const mover_context *mover, const cast_hit *corner, double drop) {
    vec away = vec_scale(vec_perp(mover->up), cross(mover->up, corner->normal) < 0 ? -1 : 1);
    vec arm = vec_sub(corner->point, motion_of(mover)->center);
    double clear = reach_of(mover, vec_negate(away)) + dot(arm, away) + mover->sim->tolerance.seam_height;
    cast_hit tread =
        cast_mover(mover, vec_scale(away, clear), vec_scale(mover->up, dot(arm, mover->up) - drop)).hit;
    return is_walkable(mover, tread.normal) && dot(vec_sub(corner->point, tread.point), mover->up) <= drop;
}

bool snap_to_ground(const mover_context *mover) {
    const mover_state *state = &mover->controller->mover_state;
    double seam = mover->sim->tolerance.seam_height;
    vec relative = vec_sub(motion_of(mover)->velocity, state->ground_velocity);
    if (was_thrown(mover, relative)) {
        return false;
    }
    double drop =
        max_f64(mover->controller->mover.step_height, 2 * state->ground_speed * mover->sim->slice.seconds) +
        2 * seam;
    vec down = vec_scale(mover->up, -drop);
    vec across = vec_perp(mover->up);
    shape_cast below = cast_mover(mover, ZERO_VEC, down);
    bool climbing = dot(relative, across) * dot(below.hit.normal, across) < 0;
    if (climbing && is_steep(mover, below.hit.normal)) {
        if (body_of_part(mover, below.part_id)->type != CAROM_DYNAMIC) {
            return_to_foot(mover, &below, drop);
        }
        return false;
    }
    /* Over an edge there is no ground under its centre. */
    double sole = reach_of(mover, vec_negate(mover->up));
    double overhang = reach_of(mover, across) * min_f64(sqrt(1 / squared(mover->min_ground_cos) - 1), 2);
    vec plumb = vec_scale(mover->up, -(drop + sole + overhang));
    if (below.part_id == NONE || cast_mover_ray(mover, motion_of(mover)->center, plumb).part_id == NONE) {
        return false;
    }
    bool walkable = is_walkable(mover, below.hit.normal);
    if (!walkable && !has_tread_below(mover, &below.hit, drop)) {
        return false;
    }
    vec normal = walkable ? below.hit.normal : mover->up;
    double extremes = dot(relative, vec_perp(state->ground_normal));
    vec velocity = vec_mul_add(state->ground_velocity, vec_perp(normal), extremes);
    set_speed_along(
        &velocity, normal,
        dot(velocity_near(mover->sim, &body_of_part(mover, below.part_id)->motion, below.hit.point), normal));
    shift_mover(mover, vec_scale(down, below.hit.fraction), velocity);
    return true;
}
