/* Gathers velocities into the solver's floats, and fits a path to the displacement that comes back. */
#include "step/constraints/bodies.h"

#include "sim/swept_aabb.h"

bool assign_solver_indices(struct sim *sim, uint32_t dummy_bodies) {
    struct solver *solver = &sim->solver;
    if (!array_make_room(&sim->heap, &solver->body_ids, (uint64_t)sim->awake.count + dummy_bodies + 1)) {
        return false;
    }
    uint32_t *body_ids = solver->body_ids.at;
    uint32_t count = solver->body_ids.count;
    solver->first_dynamic = count;
    EACH (uint32_t, id, sim->awake) {
        body_scratch *scratch = &sim->scratch.at[*id];
        scratch->flags |=
            scratch->colors != 0 ? SLICE_IN_SOLVER | SLICE_HARD_CONSTRAINED | SLICE_ITERATED : 0;
        scratch->solver_index = count;
        scratch->colors = 0;
        body_ids[count] = *id;
        count += (scratch->flags & SLICE_IN_SOLVER) != 0;
    }
    solver->end_dynamic = solver->body_ids.count = count;
    return true;
}

/* An immovable body's path has no forces, so its dummy body needs no case of its own. */
static uint32_t gather_some_bodies(void *restrict context, uint32_t first, uint32_t end) {
    const struct sim *sim = context;
    const solver_context to = sim->solver.context;
    for (uint32_t index = first; index < end; index++) {
        uint32_t id = sim->solver.body_ids.at[index];
        const struct body *body = &sim->bodies.at[id];
        const struct trajectory *trajectory = &sim->paths.at[id].trajectory;
        prefetch_later(trajectory, offsetof(struct trajectory, start), sizeof(struct path));
        prefetch_later(&body->inverse_mass, sizeof(double), sizeof *body);
        if (sim->scratch.at[id].flags & SLICE_PLAIN) { /* the rest, in the next cache line, is zeros */
            struct trajectory falling = {trajectory->initial, trajectory->acceleration, .drag = 0};
            solver_set_body(&to, index, &falling, body->inverse_mass, body->inverse_inertia);
        } else {
            solver_set_body(&to, index, trajectory, body->inverse_mass, body->inverse_inertia);
        }
    }
    return 0;
}

_Static_assert((int)GROUND == (int)EMPTY_BODY, "the ground has no mass and no velocity");

bool gather_bodies(struct sim *sim) {
    if (!solver_reserve_bodies(&sim->solver)) {
        return false;
    }
    parallel_for(sim->workers, gather_some_bodies, sim, sim->solver.body_ids.count, BODY_GRAIN);
    return true;
}

/* A straight line to where the solver left it. The rest of its last velocity is the offset. */
ALWAYS_INLINE uint32_t write_back_path(const struct solver *solver, uint32_t index, double rate,
                                       struct path *path, bool plain) {
    /* Adding zero turns -0 into 0. A zero's sign is all that may differ between SIMD widths. */
    const f32x4 *moved = &solver->displacement.at[index];
    const f32x4 *end = &solver->velocity.at[index];
    f64x2 chord = f64x2_mul_add(f64x2_splat(0), f64x2_of_f32x4(moved), rate);
    double spin = moved->z * rate + 0.0;
    f64x2 offset = f64x2_sub(f64x2_add(f64x2_of_f32x4(end), f64x2_splat(0)), chord);
    double spin_offset = (end->z + 0.0) - spin;
    bool overflowed =
        !(f64x2_sum(f64x2_add(f64x2_abs(chord), f64x2_abs(offset))) + fabs(spin) + fabs(spin_offset) < 1e20);
    if (overflowed) {
        chord = offset = f64x2_splat(0);
        spin = spin_offset = 0;
    }
    struct trajectory *trajectory = &path->trajectory;
    f64x2_store(&trajectory->initial.velocity, chord);
    trajectory->initial.spin = spin;
    f64x2_store(&trajectory->acceleration, f64x2_splat(0));
    if (!plain) {
        trajectory->drag = trajectory->angular_acceleration = trajectory->angular_drag = 0;
    }
    f64x2_store(&path->velocity_offset, offset);
    path->spin_offset = spin_offset;
    return overflowed ? SLICE_OVERFLOWED : 0;
}

static float last_gain(float end, float free_velocity, float damping, float delta_velocity) {
    return (end - free_velocity) + (delta_velocity + (damping - 1) * end);
}

/* The change of velocity and spin that a steady force made over the slice. A blow shows in the whole
 * change or in the last sub-step's, but not in both, so it is the smaller of the two. */
static spatial_vec steady_gain(const struct sim *sim, uint32_t index, const motion *was) {
    const struct solver *solver = &sim->solver;
    f32x4 end = solver->velocity.at[index];
    f32x4 free_velocity = solver->free_velocity.at[index];
    f32x4 damping = solver->damping.at[index];
    f32x4 delta_velocity = solver->delta_velocity.at[index];
    double substeps = sim->slice.seconds * solver->context.rate;
    spatial_vec whole = {vec_sub((vec){end.x, end.y}, was->velocity), end.z - was->spin};
    spatial_vec last = {{substeps * last_gain(end.x, free_velocity.x, damping.x, delta_velocity.x),
                         substeps * last_gain(end.y, free_velocity.y, damping.y, delta_velocity.y)},
                        substeps * last_gain(end.z, free_velocity.z, damping.z, delta_velocity.z)};
    /* A joint's force turns as its body swings, and then the last sub-step's points the wrong way. */
    double preference = sim->scratch.at[solver->body_ids.at[index]].flags & SLICE_JOINTED ? 2 : 1;
    vec linear = preference * dot(last.linear, last.linear) < dot(whole.linear, whole.linear) ? last.linear
                                                                                              : whole.linear;
    return (spatial_vec){vec_add(linear, ZERO_VEC),
                         (fabs(last.angular) < fabs(whole.angular) ? last.angular : whole.angular) + 0.0};
}

/* Outside a pile, the straight line is made exact for a steady force. */
static void refine_path(const struct sim *sim, spatial_vec steady, uint32_t flags, struct path *path) {
    double seconds = sim->slice.seconds;
    motion *first = &path->trajectory.initial;
    vec gain = steady.linear;
    double spin_gain = steady.angular;
    /* Semi-implicit Euler moved each sub-step at its final velocity, where the mean is what is true.
     * Joints allow for that themselves. */
    double lead = flags & SLICE_JOINTED ? 0 : sim->solver.context.seconds / seconds / 2;
    /* An impact must find the body at the speed that it has by then, so the path curves. But an impact
     * parts it from dynamic bodies that it rests on, so then it takes at once all the momentum that they
     * gave up. And a mover's force is only right as a mean over the slice. */
    bool curves =
        flags & SLICE_JOINTED || !(flags & (SLICE_TOUCHES_DYNAMIC | SLICE_UNCONVERGED | SLICE_FRICTIONLESS));
    double slowed = lead + (curves ? 0.5 : 0);
    double offset = lead - (curves ? 0.5 : 0);
    first->velocity = vec_mul_add(first->velocity, gain, -slowed);
    first->spin -= spin_gain * slowed;
    path->velocity_offset = vec_mul_add(path->velocity_offset, gain, offset);
    path->spin_offset += spin_gain * offset;
    path->trajectory.acceleration = vec_scale(gain, curves ? 1 / seconds : 0);
    path->trajectory.angular_acceleration = curves ? spin_gain / seconds : 0;
}

/* Whether contacts were still changing its speed sharply in the last sub-step. */
ALWAYS_INLINE bool is_unconverged(const struct solver *solver, uint32_t index) {
    f64x2 pushed = f64x2_sub(f64x2_of_f32x4(&solver->velocity.at[index]),
                             f64x2_of_f32x4(&solver->free_velocity.at[index]));
    return f64x2_norm1(pushed) >
           UNCONVERGED_ACCELERATION * solver->context.max_push_speed * solver->context.seconds;
}

ALWAYS_INLINE uint32_t flags_of_solved_path(const struct sim *sim, uint32_t id, bool in_pile) {
    const struct trajectory *trajectory = &sim->paths.at[id].trajectory;
    double seconds = sim->slice.seconds;
    double speed = f64x2_sum(f64x2_mul_add(f64x2_abs(f64x2_load(&trajectory->initial.velocity)),
                                           f64x2_abs(f64x2_load(&trajectory->acceleration)), seconds / 2));
    double spin = max_spin(trajectory, &trajectory->initial, seconds);
    uint32_t flags = 0;
    EACH_PART (part_id, sim, id) {
        double furthest = (speed + spin * sim->parts.at[part_id].max_extent) * seconds;
        flags |= flags_of_solved_part(sim, part_id, furthest, furthest, in_pile);
    }
    return flags;
}

/* The same for a plain body of a pile, whose path is straight, and was predicted from gravity alone. */
ALWAYS_INLINE uint32_t flags_of_plain_path(const struct sim *sim, uint32_t id, bool ball) {
    const motion *solved = &sim->paths.at[id].trajectory.initial;
    const struct body *body = &sim->bodies.at[id];
    double seconds = sim->slice.seconds;
    double speed = f64x2_norm1(f64x2_load(&solved->velocity));
    if (ball) {
        return flags_of_solved_part(sim, body->first_part, speed * seconds, HUGE_VAL, true);
    }
    double change = f64x2_norm1(f64x2_mul_add(f64x2_between(&solved->velocity, &body->motion.velocity),
                                              f64x2_load(&sim->settings.gravity), seconds / 2));
    double spin_gain = max_f64(fabs(solved->spin) - fabs(body->motion.spin), 0);
    uint32_t flags = 0;
    EACH_PART (part_id, sim, id) {
        double extent = sim->parts.at[part_id].max_extent;
        flags |= flags_of_solved_part(sim, part_id, (speed + fabs(solved->spin) * extent) * seconds,
                                      (change + spin_gain * extent) * seconds, true);
    }
    return flags;
}

/* With the constant `plain`, it is a plain body of a pile that the solver moved. */
ALWAYS_INLINE void write_back_body(struct sim *sim, uint32_t index, uint32_t id, double rate, bool in_pile,
                                   bool plain) {
    const struct solver *solver = &sim->solver;
    body_scratch *scratch = &sim->scratch.at[id];
    struct path *path = &sim->paths.at[id];
    uint32_t flags = scratch->flags;
    if (plain || flags & SLICE_SOLVER_MOVED) {
        spatial_vec steady =
            in_pile ? (spatial_vec){{0, 0}, 0} : steady_gain(sim, index, &path->trajectory.initial);
        flags |= !(flags & SLICE_JOINTED) && is_unconverged(solver, index) ? SLICE_UNCONVERGED : 0;
        flags |= write_back_path(solver, index, rate, path, plain);
        if (!in_pile && !(flags & SLICE_OVERFLOWED)) {
            refine_path(sim, steady, flags, path);
        }
    }
    scratch->flags = flags | (plain ? flags_of_plain_path(sim, id, flags & SLICE_BALL)
                              : in_pile || flags & SLICE_SOLVER_MOVED ? flags_of_solved_path(sim, id, in_pile)
                                                                      : 0);
}

NEVER_INLINE void write_back_any_body(struct sim *restrict sim, uint32_t index, uint32_t id, double rate) {
    write_back_body(sim, index, id, rate, sim->scratch.at[id].mode == MODE_PILE, false);
}

static uint32_t write_back_some_bodies(void *restrict context, uint32_t first, uint32_t end) {
    const uint32_t pushed_plain = SLICE_PLAIN | SLICE_SOLVER_MOVED;
    struct sim *sim = context;
    const struct solver *solver = &sim->solver;
    double rate = 1 / sim->slice.seconds;
    for (uint32_t index = solver->first_dynamic + first; index < solver->first_dynamic + end; index++) {
        uint32_t id = solver->body_ids.at[index];
        const body_scratch *scratch = &sim->scratch.at[id];
        PREFETCH_LATER(&sim->paths.at[id]);
        prefetch_later(&sim->bodies.at[id].first_part, sizeof(uint32_t), sizeof(struct body));
        if (scratch->mode == MODE_PILE && (scratch->flags & pushed_plain) == pushed_plain) {
            write_back_body(sim, index, id, rate, true, true);
        } else {
            write_back_any_body(sim, index, id, rate);
        }
    }
    return 0;
}

void write_back_bodies(struct sim *sim) {
    const struct solver *solver = &sim->solver;
    parallel_for(sim->workers, write_back_some_bodies, sim, solver->end_dynamic - solver->first_dynamic,
                 BODY_GRAIN);
}
