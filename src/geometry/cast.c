/* Rays against circles and polygons are in closed form; all else is conservative advancement. */
#include "geometry/cast.h"

enum { MAX_CAST_ITERATIONS = 64 }; /* a round shape that grazes a corner takes the most */

/* Conservative advancement: moves up to the separating plane, and looks again. */
static bool advance_cast(const posed_hull *moving, vec travel, const posed_hull *target, double furthest,
                         double zero_gap, cast_hit *hit) {
    posed_hull at = *moving;
    double fraction = 0;
    vec facing = ZERO_VEC;
    for (int round = 0; fraction <= furthest; round++) {
        manifold found;
        at.frame.position = vec_mul_add(moving->frame.position, travel, fraction);
        collide(target, &at, zero_gap, &(seam_rules){0}, &found);
        if (found.gap <= zero_gap || round == MAX_CAST_ITERATIONS) {
            /* Rounding may have put it on the far side of something with no thickness. */
            found.normal = round > 0 && dot(found.normal, travel) > 0 ? facing : found.normal;
            *hit = (cast_hit){fraction, deepest_point(&found, zero_gap, at.frame.position), found.normal,
                              found.gap};
            return true;
        }
        double closing = -dot(travel, found.normal);
        if (!(closing > 0)) {
            return false;
        }
        fraction += found.gap / closing;
        facing = found.normal;
    }
    return false;
}

/* These two take a ray that starts outside, in the target's frame. Infinity is a miss. */
static double ray_cast_circle(vec from, vec travel, const hull *circle, vec *normal) {
    vec apart = vec_sub(from, circle->points[0]);
    double approach = -dot(apart, travel);
    double discriminant = dot(travel, travel) * squared(circle->radius) - squared(cross(apart, travel));
    if (!(approach > 0) || discriminant < 0) {
        return HUGE_VAL;
    }
    double fraction = (dot(apart, apart) - squared(circle->radius)) / (approach + sqrt(discriminant));
    *normal = vec_unit(vec_mul_add(apart, travel, fraction));
    return fraction;
}

static double ray_cast_polygon(vec from, vec travel, const hull *polygon, vec *normal) {
    double enter = -HUGE_VAL;
    double leave = HUGE_VAL;
    for (uint32_t face = 0; face < polygon->count; face++) {
        double height = dot(polygon->normals[face], vec_sub(from, polygon->points[face]));
        double closing = -dot(polygon->normals[face], travel);
        if (height > 0 && !(closing > 0)) {
            return HUGE_VAL;
        }
        if (closing > 0 && height > enter * closing) {
            enter = height / closing;
            *normal = polygon->normals[face];
        } else if (closing < 0) {
            leave = min_f64(leave, height / closing);
        }
    }
    return enter <= leave ? enter : HUGE_VAL;
}

bool cast_hull(const posed_hull *moving, vec travel, const posed_hull *target, double furthest,
               double zero_gap, cast_hit *hit) {
    const hull *shape = &target->shape;
    bool is_ray = moving->shape.count == 1 && moving->shape.radius == 0;
    if (is_ray && (hull_is_circle(shape) || (shape->count > 2 && shape->radius == 0))) {
        vec start = to_world(moving->frame, moving->shape.points[0]);
        vec from = to_local(target->frame, start);
        vec along = unrotate(target->frame.rotation, travel);
        vec normal = ZERO_VEC;
        bool inside = shape->count == 1 && dot(vec_sub(from, shape->points[0]),
                                               vec_sub(from, shape->points[0])) <= squared(shape->radius);
        double fraction = inside              ? 0
                          : shape->count == 1 ? ray_cast_circle(from, along, shape, &normal)
                                              : ray_cast_polygon(from, along, shape, &normal);
        if (fraction > furthest) {
            return false;
        }
        if (fraction > 0) {
            *hit = (cast_hit){fraction, vec_mul_add(start, travel, fraction),
                              rotate(target->frame.rotation, normal), 0};
            return true;
        }
    }
    return advance_cast(moving, travel, target, furthest, zero_gap, hit);
}
