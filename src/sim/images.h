/* Where the bounds wrap, each part has an image in every period. Two parts meet by their nearest images
 * (the minimum image convention), so whatever measures a pair first shifts one of the two. A level rectangle
 * that is as long as the period, such as a floor or a sea, joins up with its own images. It is slid to lie
 * under the other part, which so never meets its ends. */
#ifndef CAROM_SIM_IMAGES_H
#define CAROM_SIM_IMAGES_H

#include "sim/sim.h"

/* What takes a part, posed at `at`, to its image nearest to another hull. */
INTERNAL vec image_shift(const struct sim *sim, const struct part *part, const posed_hull *at,
                         const posed_hull *other);
/* The same for a part in some motion, and another in its own. */
INTERNAL vec image_shift_in_motion(const struct sim *sim, const struct part *part, const motion *state,
                                   const struct part *other, const motion *other_state);

ALWAYS_INLINE posed_hull image_near(const struct sim *sim, const struct part *part, posed_hull at,
                                    const posed_hull *other) {
    if (part->flags & PART_WRAPS) {
        at.frame.position = vec_add(at.frame.position, image_shift(sim, part, &at, other));
    }
    return at;
}

/* posed_part, for the image that is nearest to a hull. */
ALWAYS_INLINE posed_hull posed_part_near(const struct sim *sim, const struct part *part,
                                         const posed_hull *other) {
    return image_near(sim, part, posed_part(sim, part), other);
}

/* point_velocity, for a point that may be on any image of the body. */
static inline vec velocity_near(const struct sim *sim, const motion *state, vec point) {
    return point_velocity(state, point_near(&sim->broad.wrap, point, state->center));
}

/* Of a pair, the one that is shifted: the less movable, else the second. */
static inline int shifted_side(const struct sim *sim, const struct part *a, const struct part *b) {
    return !(sim->bodies.at[a->body].type == CAROM_STATIC ||
             (!is_dynamic(sim, a->body) && is_dynamic(sim, b->body)));
}

/* Shifts one of two motions so that the parts are as near as they can be. Returns the shift. */
ALWAYS_INLINE vec bring_together(const struct sim *sim, const struct part *a, motion *state_a,
                                 const struct part *b, motion *state_b) {
    if (!(a->flags & PART_WRAPS)) {
        return ZERO_VEC;
    }
    int side = shifted_side(sim, a, b);
    motion *moved = side ? state_b : state_a;
    vec shift = image_shift_in_motion(sim, side ? b : a, moved, side ? a : b, side ? state_a : state_b);
    moved->center = vec_add(moved->center, shift);
    return shift;
}

/* posed_part for both of a pair, likewise. */
static inline void pose_together(const struct sim *sim, const struct part *a, posed_hull *at_a,
                                 const struct part *b, posed_hull *at_b) {
    int side = shifted_side(sim, a, b);
    *(side ? at_a : at_b) = posed_part(sim, side ? a : b);
    *(side ? at_b : at_a) = posed_part_near(sim, side ? b : a, side ? at_a : at_b);
}

/* The images of one box that overlap another. */
typedef struct image_range {
    vec period;
    int first[2], count[2]; /* in periods, along x and y */
} image_range;

/* Of a part whose box is `own`, as far as MAX_WRAPS from there. */
INTERNAL image_range images_over(const struct sim *sim, bool only_itself, aabb own, aabb other);

static inline int image_count(const image_range *range) {
    return range->count[0] * range->count[1];
}

static inline vec shift_of_image(const image_range *range, int index) {
    int column = range->first[0] + index % range->count[0];
    int row = range->first[1] + index / range->count[0];
    return (vec){column * range->period.x, row * range->period.y};
}

#endif
