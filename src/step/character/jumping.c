/* Coyote time, jump buffering, variable jump height, wall and air jumps, and corner correction. */
#include "step/character/jumping.h"

#include "base/sort.h"
#include "sim/sleep.h"

static bool wants_to_jump(const mover_context *mover) {
    const mover_state *state = &mover->controller->mover_state;
    return state->since_press <= mover->controller->mover.jump_buffer && state->launch_time_left == 0;
}

/* Whether a round foot is so little below a platform's top that the corner of the next piece could catch it.
 */
static bool is_near_platform_top(const mover_context *mover) {
    double radius = 0;
    EACH_PART (own, mover->sim, mover->id) {
        radius = max_f64(radius, mover->sim->parts.at[own].radius);
    }
    vec sunk = vec_scale(mover->up, radius * (1 - mover->min_ground_cos));
    return radius > 0 && is_walkable(mover, cast_mover(mover, sunk, vec_negate(sunk)).hit.normal);
}

/* A drop lasts while a platform could still hold the mover and nothing else does. After that it is too deep
 * in the platform to be stopped. */
void update_drop(const mover_context *mover, mover_supports *supports) {
    mover_state *state = &mover->controller->mover_state;
    bool begins = mover->controller->mover.drop_through && wants_to_jump(mover) &&
                  dot(world_stick(mover->controller, mover->up), mover->up) < -DROP_STICK;
    bool under_way = state->dropping;
    if (under_way) {
        state->dropping = false;
        *supports = find_supports(mover);
    } else if (!begins) {
        return;
    }
    state->dropping = supports->ground != NONE || (under_way && is_near_platform_top(mover));
    mover_supports others = find_supports(mover);
    state->dropping &= others.ground == NONE;
    if (state->dropping) {
        *supports = others;
        state->since_press = begins ? LONG_AGO : state->since_press;
        leave_ground(state);
    }
}

static bool lies_flat_on_something(const mover_context *mover, uint32_t id) {
    const struct sim *sim = mover->sim;
    const uint32_t flat = CONTACT_LOADED | CONTACT_TWO_POINTS;
    EACH (const struct contact, pair, sim->contacts) {
        uint32_t a = sim->parts.at[key_high(pair->key)].body;
        uint32_t b = sim->parts.at[key_low(pair->key)].body;
        if ((pair->flags & flat) == flat && (a == id || b == id) && a + b - id != mover->id) {
            return true;
        }
    }
    return false;
}

/* The reaction to a jump. The mover always gets its whole height, so ground that is lighter than it is thrown
 * no faster than it jumps. A crate on the floor passes the push on, where an impulse would make it bounce. */
static void push_off(const mover_context *mover, const mover_supports *supports, double speed) {
    struct sim *sim = mover->sim;
    uint32_t id = sim->parts.at[supports->ground].body;
    struct body *base = &sim->bodies.at[id];
    if (base->type != CAROM_DYNAMIC || !is_awake(sim, id) || lies_flat_on_something(mover, id)) {
        return;
    }
    vec foot = point_near(&mover->sim->broad.wrap, supports->ground_point, base->motion.center);
    double arm = cross(vec_sub(foot, base->motion.center), mover->up);
    double impulse = speed / max_f64(sim->bodies.at[mover->id].inverse_mass,
                                     base->inverse_mass + base->inverse_inertia * arm * arm);
    base->motion.velocity = vec_mul_add(base->motion.velocity, mover->up, -impulse * base->inverse_mass);
    base->motion.spin -= impulse * arm * base->inverse_inertia;
}

static void try_to_jump(const mover_context *mover, const mover_supports *supports) {
    const carom_mover_def *rules = &mover->controller->mover;
    mover_state *state = &mover->controller->mover_state;
    vec *velocity = &motion_of(mover)->velocity;
    double rise = dot(*velocity, mover->up);
    double speed = sqrt(2 * max_f64(-dot(mover->gravity, mover->up), 0) * rules->jump_height);
    if (speed == 0) {
        return;
    }
    if (state->since_ground <= rules->coyote_time) {
        speed += max_f64(dot(state->ground_velocity, mover->up), 0);
    } else if (state->since_wall <= rules->wall_coyote_time && rules->wall_jump_speed > 0) {
        vec across = vec_perp(mover->up);
        set_speed_along(velocity, across,
                        dot(across, state->last_wall) < 0 ? -rules->wall_jump_speed : rules->wall_jump_speed);
        state->ground_velocity = ZERO_VEC;
    } else if (state->air_jumps_used < (uint32_t)rules->air_jumps) {
        state->air_jumps_used++;
    } else {
        return;
    }
    if (supports->ground != NONE && speed > rise) {
        push_off(mover, supports, speed - rise);
    }
    set_speed_along(velocity, mover->up, max_f64(speed, rise));
    leave_ground(state);
    state->since_press = LONG_AGO;
    state->rising = true;
}

void update_jump(const mover_context *mover, const mover_supports *supports) {
    const carom_mover_def *rules = &mover->controller->mover;
    mover_state *state = &mover->controller->mover_state;
    if (wants_to_jump(mover)) {
        try_to_jump(mover, supports);
    }
    vec *velocity = &motion_of(mover)->velocity;
    double rise = dot(*velocity, mover->up);
    if (state->rising && rise > 0 && !rules->jump) {
        set_speed_along(velocity, mover->up, rise * rules->jump_cut);
    }
    state->rising = state->rising && rise > 0 && rules->jump;
}

/* The least shift to one side that lets it rise by `rise`, or infinity. It goes the whole way aside, then up,
 * and then back as far as it can. */
static double clearance(const mover_context *mover, vec side, vec rise) {
    double margin = mover->sim->tolerance.contact_margin;
    double most = mover->controller->mover.corner_correction + margin;
    most *= cast_mover(mover, ZERO_VEC, vec_scale(side, most)).hit.fraction;
    vec aside = vec_scale(side, most);
    if (cast_mover(mover, aside, rise).part_id != NONE) {
        return HUGE_VAL;
    }
    double spare = most * cast_mover(mover, vec_add(aside, rise), vec_negate(aside)).hit.fraction;
    return most - max_f64(spare - margin, 0);
}

void correct_corner(const mover_context *mover, double seconds) {
    vec velocity = motion_of(mover)->velocity;
    double travel = dot(velocity, mover->up) * seconds;
    if (mover->controller->mover.corner_correction == 0 || !(travel > 0)) {
        return;
    }
    shape_cast above = cast_mover(mover, ZERO_VEC, vec_scale(velocity, seconds));
    if (above.part_id == NONE || dot(above.hit.normal, mover->up) > -STEEP_SLOPE_TILT) {
        return;
    }
    /* A round head is past the corner only when its widest part is. */
    vec across = vec_perp(mover->up);
    vec rise = vec_scale(mover->up, travel + reach_of(mover, across));
    double drift = dot(vec_sub(velocity, mover->controller->mover_state.ground_velocity), across);
    double least = HUGE_VAL;
    for (int sign = -1; sign <= 1; sign += 2) {
        /* It is not moved against the way that it is going. */
        bool allowed = sign * drift > -mover->sim->tolerance.lasting_speed;
        double shift = allowed ? clearance(mover, vec_scale(across, sign), rise) : HUGE_VAL;
        least = shift < fabs(least) ? sign * shift : least;
    }
    if (fabs(least) < HUGE_VAL) {
        shift_mover(mover, vec_scale(across, least), velocity);
    }
}
