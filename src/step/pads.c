#include "step/pads.h"

/* In rad/s. A stiffer pad is taken as this stiff, which bounds its cost: a bounce still takes under 2 ms. */
#define QUICKEST_PAD 2000.0
/* Radians of the spring's swing in one steady push. */
#define PAD_PHASE 0.1

/* The middle of the pressed part of a face. */
static vec pressing_point(const manifold *found, vec otherwise) {
    vec sum = ZERO_VEC;
    double weight = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        double depth = greater(-found->points[i].gap, 0);
        sum = vec_along(sum, vec_sub(found->points[i].at, otherwise), depth);
        weight += depth;
    }
    return weight > 0 ? vec_along(otherwise, sum, 1 / weight) : otherwise;
}

bool press_pad(const sim *world, uint64_t key, const motion *now, double time, vec acceleration,
               pad_press *out) {
    const part *pad = &world->parts.at[key_high(key)];
    const part *rider = &world->parts.at[key_low(key)];
    if (!(pad->flags & PART_PAD)) {
        return false;
    }
    sweep below = part_sweep(world, pad);
    sweep above = part_sweep(world, rider);
    motion base = flight_at(below.way, time);
    manifold found;
    sweep_collide(&below, &base, &above, now, HUGE_VAL, (seam_rules){0}, &found);
    vec point = pressing_point(&found, now->center);

    const body *item = &world->bodies.at[rider->body];
    out->normal = found.normal;
    out->lever = rider->flags & PART_CENTERED ? 0 : cross(vec_sub(point, now->center), found.normal);
    out->depth = -found.gap;
    out->speed =
        dot(found.normal, vec_sub(point_velocity(&base, point), now->velocity)) - out->lever * now->spin;
    out->inverse_mass = item->inverse_mass + item->inverse_inertia * squared(out->lever);

    const effect *spring = part_effect(world, pad);
    double frequency = sqrt(spring->pad_stiffness * out->inverse_mass);
    double slowed = lesser(1, QUICKEST_PAD / frequency); /* keeps the damping ratio */
    frequency *= slowed;
    out->stiffness = spring->pad_stiffness * slowed * slowed;
    out->damping = lesser(spring->pad_damping * slowed, 2 * QUICKEST_PAD / out->inverse_mass);

    double sag = greater(-dot(acceleration, found.normal), 0) / squared(frequency);
    double swing = squared(out->speed) + squared(frequency * (greater(out->depth, 0) - sag));
    bool pressed = -dot(acceleration, found.normal) > world->state.limits.pressing;
    out->lively = !pressed || swing > squared(world->state.limits.rest_speed);
    /* An eighth of the way to the solid middle, too, since meeting that cuts a push short. */
    double crossing = greater(pad->inner / 8 / (fabs(out->speed) + 1e-100), 1e-4 / QUICKEST_PAD);
    double swinging = PAD_PHASE / (frequency + out->damping * out->inverse_mass);
    out->steady_for = out->lively ? lesser(swinging, crossing) : HUGE_VAL;
    return true;
}

/* The mean force between two depths. Where the spring is not being followed, it is the force at the
 * end, which settles instead of ringing. */
static double pad_force(const pad_press *press, double end, double seconds, bool followed) {
    double from = greater(press->depth, 0);
    double to = greater(end, 0);
    double spring = to;
    if (followed) {
        bool inside = press->depth >= 0 && end >= 0;
        spring = inside || end == press->depth ? (from + to) / 2
                                               : (to * to - from * from) / (2 * (end - press->depth));
    }
    return greater(press->stiffness * spring + press->damping * (to - from) / seconds, 0);
}

void apply_pad(const body *item, const pad_press *press, const motion *now, double seconds, push *sum) {
    double inward = -dot(vec_along(sum->acceleration, now->velocity, -sum->drag), press->normal);
    double unopposed = press->depth + (press->speed + inward * seconds / 2) * seconds;
    double yield = press->inverse_mass * seconds * seconds / 2;
    bool followed = press->lively && seconds <= 2 * press->steady_for;
    /* More force means less depth, and less depth means less force: bisect for where they agree. */
    double low = 0;
    double high = pad_force(press, unopposed, seconds, followed);
    for (int halving = 0; halving < 48 && high > 0; halving++) {
        double middle = (low + high) / 2;
        if (pad_force(press, unopposed - middle * yield, seconds, followed) > middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    sum->acceleration = vec_along(sum->acceleration, press->normal, high * item->inverse_mass);
    sum->angular_acceleration += high * press->lever * item->inverse_inertia;
}
