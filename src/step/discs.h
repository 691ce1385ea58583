/* Short cuts for discs about their centres of mass, which are what there are most of. */
#ifndef CAROM_STEP_DISCS_H
#define CAROM_STEP_DISCS_H

#include "step/sim.h"

/* The largest gap at which the solver takes two parts of a crowd: as far as they might close. But a far
 * contact's straight-line gap is a poor guess, so no more than their own size. */
ALWAYS_INLINE double crowd_reach(const sim *world, double sizes, double speed) {
    return world->state.limits.skin + lesser(0.05 * sizes + speed * world->now.seconds, sizes);
}

/* `apart` goes from a's centre to b's. */
ALWAYS_INLINE bool discs_within(duo apart, const part *a, const part *b, double gap) {
    return duo_dot(apart, apart) <= squared(a->radius + b->radius + gap);
}

typedef struct disc_touch {
    vec normal;
    double gap;
    double rim_a, rim_b; /* from each centre to the middle of the gap, along the normal */
} disc_touch;

ALWAYS_INLINE disc_touch touch_of_discs(duo apart, const part *a, const part *b) {
    double distance = sqrt(duo_dot(apart, apart));
    double gap = distance - (a->radius + b->radius);
    vec normal = distance > 1e-100 ? vec_of(duo_scale(apart, 1 / distance)) : (vec){0, 1};
    return (disc_touch){normal, gap, a->radius + gap / 2, -(b->radius + gap / 2)};
}

/* Whether the pair is a free ball and a static part, one of whose faces keeps the ball more than the skin
 * away, from its path's start to `until`. */
ALWAYS_INLINE bool flies_past(const sim *world, const part *a, const part *b, double until) {
    bool a_is_disc = a->point_count == 0;
    if (a_is_disc == (b->point_count == 0)) {
        return false;
    }
    const part *ball = a_is_disc ? a : b;
    const part *fixed = a_is_disc ? b : a;
    const body *owner = &world->bodies.at[fixed->body];
    if (!is_free_ball(&world->tallies.at[ball->body]) || owner->type != CAROM_STATIC ||
        fixed->flags & PART_SENSOR || fixed->point_count > FEW_POINTS) {
        return false;
    }
    const flight *way = &world->paths.at[ball->body].way;
    double seconds = until - way->start;
    placed at = part_placed(world, fixed);
    vec from = to_local(at.frame, way->first.center);
    duo travel =
        duo_of(unrotate(at.frame.rotation, vec_of(flight_travel(way, drag_factors_for(0, seconds)))));
    double bulge = vec_taxicab(way->acceleration) * seconds * seconds / 8;
    double clearance = 0;
    for (uint32_t face = 0; face < fixed->point_count; face++) {
        duo normal = duo_load(&at.shape.normals[face]);
        double height = duo_dot(normal, duo_sub(duo_of(from), duo_load(&at.shape.points[face])));
        clearance = greater(clearance, lesser(height, height + duo_dot(normal, travel)));
    }
    return clearance > ball->radius + fixed->radius + bulge + world->state.limits.skin;
}

#endif
