/* Time of impact of two moving hulls, by conservative advancement: find a separating plane, move on by the
 * least time in which anything could reach it, and look again. */
#ifndef CAROM_GEOMETRY_TIME_OF_IMPACT_H
#define CAROM_GEOMETRY_TIME_OF_IMPACT_H

#include "geometry/manifold.h"
#include "geometry/trajectory.h"

/* A hull carried by a trajectory. */
typedef struct sweep {
    hull shape;
    const struct trajectory *trajectory;
    vec local_center;  /* the centre of mass, in the hull's frame */
    double max_extent; /* from there to the furthest of the hull's points; at 0, turning changes nothing */
    double known_angle;
    rot known_rotation; /* of known_angle, to save working it out */
} sweep;

typedef struct toi_input {
    double from, until;  /* seconds into the slice */
    double zero_gap;     /* a gap that counts as none */
    double slop;         /* how much deeper a touch that is not closing may get before another look */
    double impact_speed; /* a touch that closes more slowly than this is no impact */
    seam_rules seams;    /* its velocity is filled in as needed */
    double *min_gap;     /* NULL, or lowered to each gap that is measured */
} toi_input;

typedef enum toi_result {
    TOI_MISS,
    TOI_HIT,
    TOI_UNFINISHED /* nothing happens before the time given; search on from there */
} toi_result;

ALWAYS_INLINE pose sweep_frame(const sweep *moving, const motion *state) {
    bool known = moving->max_extent == 0 || state->angle == moving->known_angle;
    rot rotation = known ? moving->known_rotation : rot_from_angle(state->angle);
    return (pose){vec_sub(state->center, rotate(rotation, moving->local_center)), rotation};
}

ALWAYS_INLINE posed_hull posed_sweep(const sweep *moving, const motion *state) {
    return (posed_hull){moving->shape, sweep_frame(moving, state)};
}

/* Only the ground has seams. */
static inline void set_seam_velocity(seam_rules *seams, const motion *a, const motion *b) {
    if ((int)seams->a_is_ground | seams->b_is_ground) {
        vec rider = seams->a_is_ground ? b->center : a->center;
        seams->velocity = vec_sub(point_velocity(b, rider), point_velocity(a, rider));
    }
}

/* The manifold at the given motions, with the seam rules told how the two are moving. */
INTERNAL void sweep_collide(const sweep *a, const motion *state_a, const sweep *b, const motion *state_b,
                            double max_gap, seam_rules seams, manifold *out);

/* A quick proof that there is no impact. As both trajectories start, there is a positive gap along a normal
 * from a to b between two hulls that reach so far from their centres of mass. */
INTERNAL bool stays_separated(const struct trajectory *a, double extent_a, const struct trajectory *b,
                              double extent_b, vec normal, double gap, double seconds);

typedef struct time_span {
    double from, until;
} time_span;

/* Bounds on a time of impact: when circles about the two centres of mass may overlap. It is from infinity if
 * they never do. */
INTERNAL time_span bounding_circles_overlap(const struct trajectory *a, const struct trajectory *b,
                                            double radii, double from, double until);

/* The first time at which the two touch and are closing. */
INTERNAL toi_result time_of_impact(const sweep *a, const sweep *b, const toi_input *input, double *time);
/* The same for two circles about their centres of mass. */
INTERNAL toi_result circles_toi(const struct trajectory *a, const struct trajectory *b, double radii,
                                const toi_input *input, double *time);

static inline bool is_closing(vec normal, vec velocity_a, vec velocity_b, const toi_input *input) {
    /* Speeds that differ by less than this share of themselves differ only by rounding. */
    double noise = 1e-10 * (vec_norm1(velocity_a) + vec_norm1(velocity_b));
    return dot(normal, vec_sub(velocity_b, velocity_a)) < -(input->impact_speed + noise);
}

/* How long one point can be left alone. One that already touches may go `slop` deeper, unless it is
 * clearly leaving: then it is due back at the depth that it has now. */
static inline double safe_time(double gap, double speed, double acceleration, double slop, double zero_gap) {
    if (gap > zero_gap) {
        return time_to_close(gap, speed, acceleration);
    }
    bool leaving = speed > 0 && speed * speed > -4 * acceleration * zero_gap;
    return time_to_close(leaving ? 0 : slop, speed, acceleration);
}

/* And for two with the same acceleration and no drag, whose squared distance is a parabola. */
ALWAYS_INLINE toi_result circles_linear_toi(const struct trajectory *a, const struct trajectory *b,
                                            double radii, const toi_input *input, double *time) {
    motion state_a = dragless_trajectory_at(a, input->from);
    motion state_b = dragless_trajectory_at(b, input->from);
    f64x2 apart = f64x2_between(&state_a.center, &state_b.center);
    f64x2 velocity = f64x2_between(&state_a.velocity, &state_b.velocity);
    double distance_squared = f64x2_dot(apart, apart);
    *time = input->from;
    if (distance_squared <= squared(radii + input->zero_gap)) {
        return is_closing(vec_unit(vec_of(apart)), state_a.velocity, state_b.velocity, input) ? TOI_HIT
                                                                                              : TOI_MISS;
    }
    double room = distance_squared - radii * radii;
    double approach = -f64x2_dot(apart, velocity);
    double discriminant = approach * approach - f64x2_dot(velocity, velocity) * room;
    double divisor = approach + sqrt(fabs(discriminant));
    if (!((approach > 0) & (discriminant >= 0) & (room <= divisor * (input->until - input->from)))) {
        return TOI_MISS;
    }
    *time = min_f64(input->from + room / divisor, input->until);
    return TOI_HIT;
}

/* For sensors: the first time at which the two overlap, and at which they no longer do. */
INTERNAL toi_result time_of_entry(const sweep *a, const sweep *b, const toi_input *input, double *time);
INTERNAL toi_result time_of_exit(const sweep *a, const sweep *b, const toi_input *input, double *time);

#endif
