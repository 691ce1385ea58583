/* Material mixing, one-way platforms and filtering by joints. */
#include "sim/pair_rules.h"

float combine_values(float a, float b, uint32_t mode) {
    switch (mode) {
    case CAROM_COMBINE_AVERAGE:
        return (a + b) / 2;
    case CAROM_COMBINE_MINIMUM:
        return min_f32(a, b);
    case CAROM_COMBINE_PRODUCT:
        return a * b;
    default:
        return max_f32(a, b);
    }
}

/* `outward` is the contact's normal, out of the platform. */
static bool platform_lets_through(const struct sim *sim, const struct part *platform,
                                  const struct part *rider, vec outward, double gap) {
    if (!(platform->flags & PART_ONE_WAY)) {
        return false;
    }
    vec solid_side =
        rotate(body_rotation(&sim->bodies.at[platform->body]), vec_unit(part_extras(sim, platform)->one_way));
    /* A body that came up through it and fell back within one slice is a little way in. */
    double deepest = max_f64(2 * sim->tolerance.seam_height, rider->inscribed_radius / 8);
    return dot(outward, solid_side) < ONE_WAY_MIN_COS || gap < -deepest;
}

void apply_special_rules(const struct sim *sim, const struct part *a, const struct part *b, vec normal,
                         double gap, pair_rules *rules) {
    rules->collides &= !platform_lets_through(sim, a, b, normal, gap) &&
                       !platform_lets_through(sim, b, a, vec_negate(normal), gap);
    rules->surface_speed = surface_speed_of(sim, a) + surface_speed_of(sim, b);
}

bool joined_without_collision(const struct sim *sim, uint32_t body_a, uint32_t body_b) {
    /* An immovable body may have very many joints, so look through the other's. */
    uint32_t own = is_dynamic(sim, body_a) ? body_a : body_b;
    uint32_t other = body_a + body_b - own;
    EACH_JOINT (id, sim, own) {
        const struct joint *joint = &sim->joints.at[id];
        if (!joint->collide && (joint->body[0] == other || joint->body[1] == other)) {
            return true;
        }
    }
    return false;
}
