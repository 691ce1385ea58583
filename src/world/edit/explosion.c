/* A body is pushed straight away from the explosion, as seen from its own nearest point. Its silhouette from
 * there is cut into strips, and each gets an impulse by its distance. So the result does not depend on how
 * the outline is cut into parts, and a plank that is struck near one end spins. */
#include "world/edit/explosion.h"

#include "base/sort.h"
#include "world/edit/bodies.h"

enum { SILHOUETTE_STRIPS = 64 }; /* a bit for each */

/* An explosion and one body. */
typedef struct blast {
    const struct sim *sim;
    const carom_explosion_def *def;
    uint32_t body;
    vec center;
    vec direction; /* of the push */
    double gap;    /* to the body */
} blast;

static bool is_exposed(const blast *at, uint32_t part_id) {
    return !(at->sim->parts.at[part_id].flags & PART_SENSOR) &&
           at->sim->broad.proxies.at[part_id].layers & at->def->mask;
}

/* False if it is out of reach. From within, the push is toward the centre of mass. */
static bool aim_blast(blast *at) {
    double radius =
        at->sim->tolerance.zero_gap; /* only a round hull is measured to a corner, not to a face */
    posed_hull source = {{&at->center, &at->center, 1, false, radius}, {ZERO_VEC, IDENTITY_ROT}};
    at->gap = HUGE_VAL;
    EACH_PART (part_id, at->sim, at->body) {
        posed_hull target = posed_part(at->sim, &at->sim->parts.at[part_id]);
        manifold found;
        collide(&source, &target, HUGE_VAL, &(seam_rules){0}, &found);
        if (is_exposed(at, part_id) && found.gap + radius < at->gap) {
            at->gap = found.gap + radius;
            at->direction = found.normal;
        }
    }
    if (at->gap >= -at->sim->tolerance.seam_height) {
        return at->gap < at->def->radius;
    }
    vec offset = vec_sub(at->sim->bodies.at[at->body].motion.center, at->center);
    at->direction = vec_unit(offset);
    at->gap = 0;
    return vec_length(offset) > at->sim->tolerance.zero_gap;
}

/* The least and the greatest that a part is to the side of the push, as x and y, within the radius. */
static vec silhouette_of_part(const blast *at, uint32_t part_id) {
    posed_hull part = posed_part(at->sim, &at->sim->parts.at[part_id]);
    pose view = {at->center, {.cos = at->direction.x, .sin = at->direction.y}};
    vec min;
    vec max;
    hull_span(&part.shape, pose_between(view, part.frame), &min, &max);
    double reach = sqrt(max_f64(squared(at->def->radius) - squared(at->gap), 0));
    vec span = {max_f64(min.y - part.shape.radius, -reach), min_f64(max.y + part.shape.radius, reach)};
    return is_exposed(at, part_id) && span.x < span.y ? span : (vec){HUGE_VAL, -HUGE_VAL};
}

static spatial_vec impulse_of_blast(const blast *at) {
    vec whole = {HUGE_VAL, -HUGE_VAL};
    EACH_PART (part_id, at->sim, at->body) {
        vec span = silhouette_of_part(at, part_id);
        whole = (vec){min_f64(whole.x, span.x), max_f64(whole.y, span.y)};
    }
    double width = (whole.y - whole.x) / SILHOUETTE_STRIPS;
    uint64_t covered = 0;
    EACH_PART (part_id, at->sim, at->body) {
        vec span = silhouette_of_part(at, part_id);
        for (int strip = 0; strip < SILHOUETTE_STRIPS && span.x < span.y; strip++) {
            double side = whole.x + (strip + 0.5) * width;
            covered |= (uint64_t)(span.x <= side && side <= span.y) << strip;
        }
    }
    double middle = cross(at->direction, vec_sub(at->sim->bodies.at[at->body].motion.center, at->center));
    spatial_vec sum = {ZERO_VEC, 0};
    for (; covered != 0; covered &= covered - 1) {
        double side = whole.x + (lowest_bit_64(covered) + 0.5) * width;
        double impulse = at->def->impulse * width * (1 - vec_length((vec){at->gap, side}) / at->def->radius);
        sum.linear = vec_mul_add(sum.linear, at->direction, impulse);
        sum.angular += (middle - side) * impulse;
    }
    return sum;
}

void explode(struct sim *sim, const carom_explosion_def *def, uint32_t carrier, uint32_t only) {
    vec center = to_world(body_pose(&sim->bodies.at[carrier]), def->position);
    index_array near =
        broadphase_query(&sim->broad, aabb_around(center, center, def->radius), 1U << TREE_DYNAMIC);
    EACH (uint32_t, id, near) {
        *id = sim->parts.at[*id].body;
    }
    sort_without_repeats(&near);
    EACH (uint32_t, id, near) {
        blast at = {sim, def, *id,
                    .center = point_near(&sim->broad.wrap, center, sim->bodies.at[*id].motion.center)};
        if (*id == carrier || (only != NONE && *id != only) || !aim_blast(&at)) {
            continue;
        }
        const struct body *body = &sim->bodies.at[*id];
        spatial_vec impulse = impulse_of_blast(&at);
        vec velocity = vec_mul_add(body->motion.velocity, impulse.linear, body->inverse_mass);
        double spin = body->motion.spin + impulse.angular * body->inverse_inertia;
        set_body_velocity(sim, *id, vec_clamp_length(velocity, INPUT_LIMIT / 2),
                          clamp_f64(spin, -INPUT_LIMIT, INPUT_LIMIT));
    }
}
