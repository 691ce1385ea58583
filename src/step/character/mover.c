/* What a mover does before and after each slice, in order. */
#include "step/character/mover.h"

#include "sim/sleep.h"
#include "sim/swept_aabb.h"
#include "step/character/footing.h"
#include "step/character/jumping.h"

/* Its context, whose up and gravity are kept for the forces and contacts of the slice. */
static mover_context orient_mover(struct sim *sim, uint32_t id, uint32_t trees) {
    mover_context mover = make_mover_context(sim, id, trees);
    mover.controller->mover_state.up = mover.up;
    mover.controller->mover_state.gravity = mover.gravity;
    return mover;
}

static void stand_on(const mover_context *mover, const mover_supports *supports) {
    mover_state *state = &mover->controller->mover_state;
    state->ground = supports->ground == NONE ? NONE : mover->sim->parts.at[supports->ground].body;
    state->ground_normal = state->stepping && supports->ground == NONE ? mover->up : supports->ground_normal;
    state->grips = supports->on_dynamic && dot(mover->gravity, mover->up) < 0;
    if (supports->ground != NONE) {
        state->ground_velocity = supports->ground_velocity;
    }
    if (!vec_is_zero(state->ground_normal)) {
        state->since_ground = 0;
        state->air_jumps_used = 0;
        state->rising = false;
    }
}

/* A platform that starts, stops or turns round between steps takes its rider with it, if it is still there.
 */
static mover_supports ride_platform(const mover_context *mover) {
    const struct sim *sim = mover->sim;
    const mover_state *state = &mover->controller->mover_state;
    vec *velocity = &motion_of(mover)->velocity;
    if (state->ground != NONE && slot_is_live(&sim->body_slots, state->ground) &&
        sim->bodies.at[state->ground].type == CAROM_KINEMATIC) {
        vec own = *velocity;
        *velocity =
            vec_add(own, vec_sub(sim->bodies.at[state->ground].motion.velocity, state->platform_velocity));
        mover_supports supports = find_supports(mover);
        if (supports.ground != NONE && sim->parts.at[supports.ground].body == state->ground) {
            return supports;
        }
        *velocity = own;
    }
    return find_supports(mover);
}

static void handle_wall(const mover_context *mover, const mover_supports *supports) {
    const carom_mover_def *rules = &mover->controller->mover;
    mover_state *state = &mover->controller->mover_state;
    if (!(dot(world_stick(mover->controller, mover->up), supports->wall_normal) < 0) ||
        state->launch_time_left > 0) {
        return;
    }
    if (body_of_part(mover, supports->wall)->type == CAROM_DYNAMIC) {
        double acceleration = supports->wall_force * mover->sim->bodies.at[mover->id].inverse_mass;
        state->resistance = vec_scale(supports->wall_normal, min_f64(acceleration, rules->acceleration));
    } else if (is_steep(mover, supports->wall_normal)) {
        state->steep_slope = supports->wall_normal;
    }
    vec *velocity = &motion_of(mover)->velocity;
    state->sliding = state->ground == NONE && rules->wall_slide_speed != CAROM_UNLIMITED;
    if (state->sliding) {
        set_speed_along(velocity, mover->up, max_f64(dot(*velocity, mover->up), -rules->wall_slide_speed));
    }
}

static void watch_for_wall(const mover_context *mover, double seconds) {
    const carom_mover_def *rules = &mover->controller->mover;
    mover_state *state = &mover->controller->mover_state;
    vec velocity = vec_mul_add(motion_of(mover)->velocity, world_stick(mover->controller, mover->up),
                               rules->acceleration * seconds);
    set_speed_along(&velocity, mover->up, 0);
    if (!rules->soft_stop || rules->acceleration == 0 || vec_is_zero(velocity)) {
        return;
    }
    vec travel =
        vec_scale(velocity, min_f64(vec_length(velocity) / (2 * rules->acceleration), 10) + 2 * seconds);
    /* Starting a little off the ground, or off the wall that it slides along, it is blind to their seams. */
    vec clear = vec_is_zero(mover->up) ? find_supports(mover).wall_normal : mover->up;
    shape_cast ahead = cast_mover(mover, vec_scale(clear, mover->sim->tolerance.seam_height), travel);
    if (ahead.part_id != NONE && ahead.hit.fraction > 0 && !is_walkable(mover, ahead.hit.normal) &&
        body_of_part(mover, ahead.part_id)->type == CAROM_STATIC) {
        state->wall_ahead = ahead.hit.normal;
        state->wall_distance = -dot(ahead.hit.normal, travel) * ahead.hit.fraction;
    }
}

static void begin_side_view(const mover_context *mover, double seconds) {
    mover_state *state = &mover->controller->mover_state;
    mover_supports supports = ride_platform(mover);
    update_drop(mover, &supports);
    stand_on(mover, &supports);
    if (supports.wall != NONE) {
        state->since_wall = 0;
        state->last_wall = supports.wall_normal;
    }
    update_jump(mover, &supports);
    if (vec_is_zero(state->ground_normal)) {
        correct_corner(mover, seconds);
    } else if (step_up(mover, &supports, seconds)) {
        state->stepping = STEPPING_UP;
        state->ground_normal = mover->up;
        state->grips = false;
        return;
    }
    state->stepping = state->stepping && supports.ground == NONE ? STEPPING_DOWN : STEPPING_NONE;
    handle_wall(mover, &supports);
}

static void begin_mover(const mover_context *mover, double seconds) {
    mover_state *state = &mover->controller->mover_state;
    state->steep_slope = state->wall_ahead = state->resistance = ZERO_VEC;
    state->sliding = false;
    if (vec_is_zero(mover->up)) {
        leave_ground(state);
    } else {
        begin_side_view(mover, seconds);
    }
    state->ground_speed = vec_distance(motion_of(mover)->velocity, state->ground_velocity);
    watch_for_wall(mover, seconds);
}

/* The angle is set, with no spin, so contacts see a body that does not turn. */
static void align_to_gravity(const mover_context *mover) {
    struct body *body = &mover->sim->bodies.at[mover->id];
    vec top = rotate(body_rotation(body), vec_unit(mover->controller->mover.up));
    double most = MAX_ALIGN_SPIN * mover->sim->slice.seconds;
    double turn = clamp_f64(angle_of((vec){dot(top, mover->up), cross(top, mover->up)}), -most, most);
    if (fabs(turn) > 1e-12 && fabs(body->motion.angle + turn) <= INPUT_LIMIT) {
        body->motion.angle += turn;
        refresh_rotation(body);
        reset_aabbs(mover->sim, mover->id);
        body->rest_time = fabs(turn) < most ? body->rest_time : 0;
    }
}

static void finish_mover(const mover_context *mover) {
    mover_state *state = &mover->controller->mover_state;
    double seconds = mover->sim->slice.seconds;
    state->since_ground = min_f64(state->since_ground + seconds, LONG_AGO);
    state->since_wall = min_f64(state->since_wall + seconds, LONG_AGO);
    state->since_press = min_f64(state->since_press + seconds, LONG_AGO);
    /* So that rounding does not draw a launch out by a slice. */
    state->launch_time_left =
        state->launch_time_left > seconds * (1 + 1e-6) ? state->launch_time_left - seconds : 0;
    if (state->launch_time_left > 0) { /* asleep, it would never count down */
        wake_body(mover->sim, mover->id);
    }
    if (vec_is_zero(mover->up)) {
        return;
    }
    if (mover->controller->mover.align_to_gravity) {
        align_to_gravity(mover);
    }
    mover_supports supports = find_supports(mover);
    if (state->stepping != STEPPING_UP) {
        bool lost = supports.ground == NONE && !vec_is_zero(state->ground_normal);
        bool snapped = lost && snap_to_ground(mover);
        supports = lost ? find_supports(mover) : supports;
        state->stepping = snapped && supports.ground == NONE ? STEPPING_DOWN : STEPPING_NONE;
    }
    stand_on(mover, &supports);
    if (state->ground != NONE) {
        state->platform_velocity = mover->sim->bodies.at[state->ground].motion.velocity;
    }
}

void begin_movers(struct sim *sim, uint32_t trees, double seconds) {
    EACH (uint32_t, id, sim->awake) {
        if (sim->bodies.at[*id].flags & BODY_MOVER) {
            mover_context mover = orient_mover(sim, *id, trees);
            begin_mover(&mover, seconds);
        }
    }
}

void finish_movers(struct sim *sim, uint32_t trees) {
    EACH (uint32_t, id, sim->awake) {
        if (sim->bodies.at[*id].flags & BODY_MOVER) {
            mover_context mover = orient_mover(sim, *id, trees);
            finish_mover(&mover);
        }
    }
}
