/* Conservative advancement with a second-order bound: along the separating plane's normal, each point's
 * gap is at least gap + speed t + acceleration t^2 / 2, and the first root of that is a safe time. */
#include "geometry/time_of_impact.h"

enum {
    MAX_TOI_ITERATIONS = 24, /* a hit takes about four */
    EXIT_SAMPLES = 16,       /* the closest that time_of_exit looks, as a share of the time searched */
    EXIT_HALVINGS = 36
};

/* Leaves the turning out. */
ALWAYS_INLINE motion center_at(const struct trajectory *trajectory, double time) {
    return trajectory_after(trajectory, drag_factors_for(trajectory->drag, time - trajectory->start),
                            (drag_factors){0, 0, 0});
}

/* Two sweeps at one time. */
typedef struct posed_pair {
    motion states[2];
    posed_hull at[2];
} posed_pair;

static void pose_pair(const sweep *a, const sweep *b, double time, posed_pair *out) {
    out->states[0] = trajectory_at(a->trajectory, time);
    out->states[1] = trajectory_at(b->trajectory, time);
    out->at[0] = posed_sweep(a, &out->states[0]);
    out->at[1] = posed_sweep(b, &out->states[1]);
}

static void collide_pair(const posed_pair *pair, double max_gap, seam_rules seams, manifold *out) {
    set_seam_velocity(&seams, &pair->states[0], &pair->states[1]);
    collide(&pair->at[0], &pair->at[1], max_gap, &seams, out);
}

void sweep_collide(const sweep *a, const motion *state_a, const sweep *b, const motion *state_b,
                   double max_gap, seam_rules seams, manifold *out) {
    posed_pair pair = {{*state_a, *state_b}, {posed_sweep(a, state_a), posed_sweep(b, state_b)}};
    collide_pair(&pair, max_gap, seams, out);
}

/* The least that b's acceleration away from a, along a fixed normal, can be in the next `seconds`. */
ALWAYS_INLINE double least_acceleration(vec normal, const struct trajectory *a, const motion *state_a,
                                        const struct trajectory *b, const motion *state_b, double seconds) {
    double from_a = -dot(normal, net_acceleration(a, state_a));
    double from_b = dot(normal, net_acceleration(b, state_b));
    if (a->drag + b->drag == 0) {
        return from_a + from_b;
    }
    return from_a - max_f64(from_a, 0) * min_f64(1, a->drag * seconds) + from_b -
           max_f64(from_b, 0) * min_f64(1, b->drag * seconds);
}

/* How long the manifold's plane, turning with its owner, is sure to keep the two apart. */
static double plane_safe_time(const sweep *const sweeps[2], const posed_pair *pair, const manifold *found,
                              double seconds, double slop, double zero_gap) {
    int own = found->b_owns_plane;
    const sweep *owner = sweeps[own];
    const sweep *other = sweeps[!own];
    motion frame = pair->states[own];
    motion rider = pair->states[!own];
    vec normal = own ? vec_negate(found->normal) : found->normal;
    double acceleration =
        least_acceleration(normal, owner->trajectory, &frame, other->trajectory, &rider, seconds);

    double frame_speedup =
        owner->max_extent > 0 ? fabs(net_angular_acceleration(owner->trajectory, &frame)) : 0;
    frame.spin = owner->max_extent > 0 ? frame.spin : 0;
    if (frame.spin != 0 || frame_speedup != 0) {
        vec pull_a = net_acceleration(owner->trajectory, &frame);
        vec pull_b = net_acceleration(other->trajectory, &rider);
        double pull = owner->trajectory->drag == other->trajectory->drag
                          ? vec_distance(pull_a, pull_b)
                          : vec_length(pull_a) + vec_length(pull_b);
        double spin = max_spin(owner->trajectory, &frame, seconds);
        double speed = vec_distance(rider.velocity, frame.velocity) + pull * seconds;
        double distance = vec_distance(rider.center, frame.center) + speed * seconds;
        acceleration -=
            pull * min_f64(2, spin * seconds) + 2 * spin * speed + (spin * spin + frame_speedup) * distance;
    }
    double speedup = frame_speedup + fabs(net_angular_acceleration(other->trajectory, &rider));
    double relative_spin = fabs(rider.spin - frame.spin) + speedup * seconds;
    acceleration -= (squared(relative_spin) + speedup) * other->max_extent;

    const posed_hull *points = &pair->at[!own];
    double radii = owner->shape.radius + other->shape.radius;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < points->shape.count; i++) {
        vec point = to_world(points->frame, points->shape.points[i]);
        double gap = dot(normal, vec_sub(point, found->plane_point)) - radii;
        double speed = dot(normal, vec_sub(point_velocity(&rider, point), point_velocity(&frame, point)));
        least = min_f64(least, safe_time(gap, speed, acceleration, slop, zero_gap));
    }
    return least;
}

/* Linear extrapolation of the centre of mass, from the start of the trajectory. */
ALWAYS_INLINE f64x2 extrapolated_center(const struct trajectory *trajectory, double time) {
    return f64x2_mul_add(f64x2_load(&trajectory->initial.center), f64x2_load(&trajectory->initial.velocity),
                         time - trajectory->start);
}

/* Drag only lessens the net acceleration, so the initial one gives a bound. */
ALWAYS_INLINE double max_extrapolation_error(const struct trajectory *trajectory, double time) {
    double pull = vec_norm1(net_acceleration(trajectory, &trajectory->initial));
    return pull * squared(time - trajectory->start) / 2;
}

/* The circles are taken to go straight on, and are grown by as much as their paths may bend. */
time_span bounding_circles_overlap(const struct trajectory *a, const struct trajectory *b, double radii,
                                   double from, double until) {
    f64x2 apart = f64x2_sub(extrapolated_center(b, from), extrapolated_center(a, from));
    f64x2 velocity = f64x2_between(&a->initial.velocity, &b->initial.velocity);
    double reach_squared =
        squared(radii + max_extrapolation_error(a, until) + max_extrapolation_error(b, until));
    f64x2 at_last = f64x2_mul_add(apart, velocity, until - from);
    double room = f64x2_dot(apart, apart) - reach_squared;
    if (room <= 0 && f64x2_dot(at_last, at_last) <= reach_squared) {
        return (time_span){from, until};
    }
    double approach = -f64x2_dot(apart, velocity);
    double speed_squared = f64x2_dot(velocity, velocity);
    double discriminant = approach * approach - speed_squared * room;
    if (room > 0 && !(approach > 0 && discriminant >= 0)) {
        return (time_span){HUGE_VAL, until};
    }
    double sum = approach + sqrt(discriminant);
    return (time_span){room > 0 ? from + room / sum : from, min_f64(from + sum / speed_squared, until)};
}

bool stays_separated(const struct trajectory *a, double extent_a, const struct trajectory *b, double extent_b,
                     vec normal, double gap, double seconds) {
    double speed = dot(normal, vec_sub(b->initial.velocity, a->initial.velocity)) -
                   max_spin(a, &a->initial, seconds) * extent_a -
                   max_spin(b, &b->initial, seconds) * extent_b;
    double acceleration = min_f64(least_acceleration(normal, a, &a->initial, b, &b->initial, seconds), 0);
    return gap + (speed + acceleration * seconds / 2) * seconds > 0;
}

static bool any_point_closing(const posed_pair *pair, const manifold *found, const toi_input *input) {
    for (uint32_t i = 0; i < found->count; i++) {
        vec at = found->points[i].at;
        if (found->points[i].gap <= input->zero_gap &&
            is_closing(found->normal, point_velocity(&pair->states[0], at),
                       point_velocity(&pair->states[1], at), input)) {
            return true;
        }
    }
    return false;
}

static toi_result advance_to_touch(const sweep *a, const sweep *b, const toi_input *input, bool must_close,
                                   double *time) {
    const sweep *const sweeps[2] = {a, b};
    *time = input->from;
    for (int round = 0; *time <= input->until; round++) {
        if (round == MAX_TOI_ITERATIONS) {
            return TOI_UNFINISHED;
        }
        posed_pair pair;
        manifold found;
        pose_pair(a, b, *time, &pair);
        collide_pair(&pair, must_close ? input->zero_gap : -HUGE_VAL, input->seams, &found);
        if (input->min_gap) {
            *input->min_gap = min_f64(*input->min_gap, found.gap);
        }
        if (must_close ? any_point_closing(&pair, &found, input) : found.gap <= input->zero_gap) {
            return TOI_HIT;
        }
        bool at_seam = found.gap <= input->zero_gap && found.count == 0;
        double slop = at_seam ? max_f64(input->seams.allowance / 2, input->slop) : input->slop;
        *time += plane_safe_time(sweeps, &pair, &found, input->until - *time, slop, input->zero_gap);
    }
    return TOI_MISS;
}

static bool never_turns(const struct trajectory *trajectory) {
    return trajectory->initial.spin == 0 && trajectory->angular_acceleration == 0;
}

/* As the boxes of a stack have while it falls. */
static bool same_trajectory(const struct trajectory *a, const struct trajectory *b) {
    return vec_equal(a->initial.velocity, b->initial.velocity) &&
           vec_equal(a->acceleration, b->acceleration) && a->start == b->start && a->drag == b->drag &&
           never_turns(a) && never_turns(b);
}

toi_result time_of_impact(const sweep *a, const sweep *b, const toi_input *input, double *time) {
    return same_trajectory(a->trajectory, b->trajectory) ? TOI_MISS
                                                         : advance_to_touch(a, b, input, true, time);
}

toi_result time_of_entry(const sweep *a, const sweep *b, const toi_input *input, double *time) {
    return advance_to_touch(a, b, input, false, time);
}

toi_result circles_toi(const struct trajectory *a, const struct trajectory *b, double radii,
                       const toi_input *input, double *time) {
    if (vec_equal(a->acceleration, b->acceleration) && a->drag == 0 && b->drag == 0) {
        return circles_linear_toi(a, b, radii, input, time);
    }
    *time = input->from;
    for (int round = 0; *time <= input->until; round++) {
        if (round == MAX_TOI_ITERATIONS) {
            return TOI_UNFINISHED;
        }
        motion state_a = center_at(a, *time);
        motion state_b = center_at(b, *time);
        vec apart = vec_of(f64x2_between(&state_a.center, &state_b.center));
        vec normal = vec_unit(apart);
        double gap = dot(apart, normal) - radii;
        if (gap <= input->zero_gap && is_closing(normal, state_a.velocity, state_b.velocity, input)) {
            return TOI_HIT;
        }
        *time += safe_time(gap, dot(normal, vec_of(f64x2_between(&state_a.velocity, &state_b.velocity))),
                           least_acceleration(normal, a, &state_a, b, &state_b, input->until - *time),
                           input->slop, input->zero_gap);
    }
    return TOI_MISS;
}

static double gap_at(const sweep *a, const sweep *b, double time) {
    posed_pair pair;
    pose_pair(a, b, time, &pair);
    return gap_between(&pair.at[0], &pair.at[1]);
}

/* The most that any of a sweep's points can move in a second. */
static double max_speed(const sweep *moving, const toi_input *input) {
    motion state = trajectory_at(moving->trajectory, input->from);
    double seconds = input->until - input->from;
    return vec_length(state.velocity) + vec_length(moving->trajectory->acceleration) * seconds +
           max_spin(moving->trajectory, &state, seconds) * moving->max_extent;
}

toi_result time_of_exit(const sweep *a, const sweep *b, const toi_input *input, double *time) {
    double clear = 2 * input->zero_gap; /* more than time_of_entry asks for, so the two cannot chatter */
    double speed = max_speed(a, input) + max_speed(b, input);
    double shortest = (input->until - input->from) / EXIT_SAMPLES;
    double inside = input->from;
    *time = input->from;
    for (int sample = 0;; sample++) {
        double depth = clear - gap_at(a, b, *time);
        if (depth < 0) {
            break;
        }
        inside = *time;
        if (sample > EXIT_SAMPLES || depth >= speed * (input->until - inside)) {
            return TOI_MISS;
        }
        *time = min_f64(inside + max_f64(depth / speed, shortest), input->until);
    }
    for (int halving = 0; halving < EXIT_HALVINGS && inside < *time; halving++) {
        double middle = (inside + *time) / 2;
        if (gap_at(a, b, middle) > clear) {
            *time = middle;
        } else {
            inside = middle;
        }
    }
    return TOI_HIT;
}
