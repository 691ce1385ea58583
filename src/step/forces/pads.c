/* A penalty spring, integrated by the discrete gradient: in each short interval the constant force is
 * solved for whose work is the change of the spring's energy. */
#include "step/forces/pads.h"

#include "base/sort.h"
#include "sim/images.h"

static double deepest(const double depth[2]) {
    return max_f64(depth[0], depth[1]);
}

static void measure_pad_contact(const struct part *rider, const manifold *found, const motion *base,
                                const motion *state, pad_contact *out) {
    out->normal = found->normal;
    for (uint32_t end = 0; end < 2; end++) {
        contact_point point = found->points[end ? found->count - 1 : 0];
        vec arm = vec_mul_add(vec_sub(point.at, state->center), found->normal, point.gap / 2 + rider->radius);
        arm = rider->flags & PART_CENTERED ? ZERO_VEC : arm;
        out->depth[end] = -point.gap;
        out->speed[end] = dot(found->normal, vec_sub(point_velocity(base, point.at), state->velocity));
        out->rn[end] = cross(arm, found->normal);
        out->rn_rate[end] = -dot(arm, found->normal) * (state->spin - base->spin);
    }
}

bool collide_pad(const struct sim *sim, uint64_t key, const motion *state, double time, vec acceleration,
                 pad_contact *out) {
    const struct part *pad = &sim->parts.at[key_high(key)];
    const struct part *rider = &sim->parts.at[key_low(key)];
    if (!(pad->flags & PART_PAD)) {
        return false;
    }
    sweep below = part_sweep(sim, pad);
    sweep above = part_sweep(sim, rider);
    motion base = trajectory_at(below.trajectory, time);
    if (pad->flags & PART_WRAPS) {
        base.center = vec_add(base.center, image_shift_in_motion(sim, pad, &base, rider, state));
    }
    manifold found;
    sweep_collide(&below, &base, &above, state, HUGE_VAL, (seam_rules){0}, &found);
    if (found.count == 0) {
        return false;
    }
    *out = (pad_contact){.force = 0};
    measure_pad_contact(rider, &found, &base, state, out);

    /* By the least mass that the body can seem to have, so that the spring is the same however it turns. */
    const struct body *body = &sim->bodies.at[rider->body];
    double inverse_mass = body->inverse_mass + body->inverse_inertia * squared(rider->max_extent);
    const shape_extras *spring = part_extras(sim, pad);
    double frequency = sqrt(spring->pad_stiffness * inverse_mass);
    double slowed = min_f64(1, MAX_PAD_FREQUENCY / frequency); /* keeps the damping ratio */
    frequency *= slowed;
    out->stiffness = spring->pad_stiffness * slowed * slowed;
    out->damping = min_f64(spring->pad_damping * slowed, 2 * MAX_PAD_FREQUENCY / inverse_mass);

    double speed = fabs(out->speed[0]) + fabs(state->spin) * rider->max_extent;
    double weight = -dot(acceleration, found.normal);
    double sag = max_f64(weight, 0) / (out->stiffness * body->inverse_mass);
    double swing =
        squared(speed) + out->stiffness * body->inverse_mass * squared(max_f64(deepest(out->depth), 0) - sag);
    out->bouncing = weight <= sim->tolerance.min_pressing || swing > squared(sim->tolerance.rest_speed);
    /* An eighth of the way to the solid middle, too, since meeting that cuts an interval short. */
    double crossing = pad->inscribed_radius / 8 / (speed + 1e-100);
    double turning = rider->max_extent > 0 ? PAD_TURN / (fabs(state->spin) + 1e-100) : HUGE_VAL;
    double swinging = PAD_PHASE / (frequency + out->damping * inverse_mass);
    out->steady_for = out->bouncing
                          ? min_f64(swinging, max_f64(min_f64(crossing, turning), 1e-4 / MAX_PAD_FREQUENCY))
                          : PAD_SETTLING_PHASE / frequency;
    return true;
}

/* One interval's constant force, to be solved for its size and for where between the two points it acts. */
typedef struct pad_problem {
    const pad_contact *contact;
    double seconds;
    bool followed;
    double rn[2];                /* half way through */
    double unopposed[2];         /* the depths that the points would end at */
    double yield, turning_yield; /* how far a unit of force, and of torque, takes the body */
} pad_problem;

/* The mean force between two depths. Where the spring is not being followed, it is the force at the
 * end, which settles instead of ringing. */
static double pad_force(const pad_problem *problem, double end) {
    const pad_contact *contact = problem->contact;
    double start = deepest(contact->depth);
    double from = max_f64(start, 0);
    double to = max_f64(end, 0);
    double spring = to;
    if (problem->followed) {
        bool inside = start >= 0 && end >= 0;
        spring = inside || end == start ? (from + to) / 2 : (to * to - from * from) / (2 * (end - start));
    }
    return max_f64(contact->stiffness * spring + contact->damping * (to - from) / problem->seconds, 0);
}

static double lever_at(const pad_problem *problem, double share) {
    return problem->rn[0] + (problem->rn[1] - problem->rn[0]) * share;
}

/* How much harder the spring would push than `force`, at the depths that force leads to. */
static double pad_shortfall(const pad_problem *problem, double share, double force, double end[2]) {
    for (int i = 0; i < 2; i++) {
        double yield = problem->yield + problem->turning_yield * problem->rn[i] * lever_at(problem, share);
        end[i] = problem->unopposed[i] - force * yield;
    }
    return pad_force(problem, deepest(end)) - force;
}

/* More force means less depth, and less depth means less force. The shortfall is mostly a straight line, so
 * false position finds its zero at once; every other round halves the range, in case it is not. */
static double solve_pad_force(const pad_problem *problem, double share, double end[2]) {
    double force[2] = {0, 0};
    double shortfall[2] = {pad_shortfall(problem, share, 0, end), 0};
    double enough = 1e-12 * shortfall[0];
    double guess = 2 * shortfall[0];
    for (int round = 0; round < 80 && guess > 0; round++) {
        double found = pad_shortfall(problem, share, guess, end);
        if (fabs(found) <= enough || (round == 0 && found > 0)) {
            break;
        }
        force[found < 0] = guess;
        shortfall[found < 0] = found;
        guess = force[0] +
                (force[1] - force[0]) * (round % 2 ? 0.5 : shortfall[0] / (shortfall[0] - shortfall[1]));
    }
    return guess;
}

/* The spring is as long as the deeper point makes it. This is the share of the interval for which that is
 * the second point; with the force placed so, its work is just what the spring stores. */
static double share_of_second(const pad_problem *problem, const double end[2]) {
    double before = problem->followed ? problem->contact->depth[1] - problem->contact->depth[0] : 0;
    double after = end[1] - end[0];
    return before == after ? after > 0 : (max_f64(after, 0) - max_f64(before, 0)) / (after - before);
}

static pad_problem make_pad_problem(const struct body *body, const pad_contact *contact, const motion *state,
                                    double seconds, const force_sum *others) {
    bool followed = contact->bouncing && seconds <= 2 * contact->steady_for;
    /* To settle, it looks a whole interval ahead along the last velocity, so that this dies away too. */
    double ahead = followed ? seconds : max_f64(seconds, contact->steady_for);
    double distance =
        seconds * (followed ? seconds / 2 : ahead); /* how far a unit of acceleration takes it */
    pad_problem problem = {contact, ahead, followed, .yield = body->inverse_mass * distance,
                           .turning_yield = body->inverse_inertia * distance};
    double inward = -dot(vec_mul_add(others->acceleration, state->velocity, -others->drag), contact->normal);
    double turn = state->spin * ahead + others->angular_acceleration * distance;
    for (int i = 0; i < 2; i++) {
        problem.rn[i] = contact->rn[i] + contact->rn_rate[i] * seconds / 2;
        problem.unopposed[i] =
            contact->depth[i] + contact->speed[i] * ahead + inward * distance - problem.rn[i] * turn;
    }
    return problem;
}

static void solve_pad(const pad_problem *problem, pad_contact *contact) {
    double end[2];
    double share = contact->depth[1] > contact->depth[0];
    contact->force = solve_pad_force(problem, share, end);
    double low = 0;
    double high = 1;
    bool settled = share_of_second(problem, end) == share;
    for (int halving = 0; halving < 24 && !settled; halving++) {
        share = (low + high) / 2;
        contact->force = solve_pad_force(problem, share, end);
        *(share_of_second(problem, end) > share ? &low : &high) = share;
    }
    contact->torque = contact->force * lever_at(problem, share);
}

static void add_pad_force(const struct body *body, const pad_contact *contact, double sign, force_sum *sum) {
    sum->acceleration =
        vec_mul_add(sum->acceleration, contact->normal, sign * contact->force * body->inverse_mass);
    sum->angular_acceleration += sign * contact->torque * body->inverse_inertia;
}

/* Several springs on one body each depend on the others, so they are solved in turn a few times. */
void apply_pads(const struct body *body, pad_contact *contacts, uint32_t count, const motion *state,
                double seconds, force_sum *sum) {
    for (int round = 0; round < (count > 1 ? 3 : 1); round++) {
        for (pad_contact *contact = contacts; contact < contacts + count; contact++) {
            add_pad_force(body, contact, -1, sum);
            pad_problem problem = make_pad_problem(body, contact, state, seconds, sum);
            solve_pad(&problem, contact);
            add_pad_force(body, contact, 1, sum);
        }
    }
}
