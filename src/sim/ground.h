/* Inner edges of the ground. Tiles, the links of a chain and the pieces of a concave polygon are separate
 * parts, but must act as one surface. A point of a part's surface is hidden, for a normal, if another part
 * touches that point and reaches beyond it along that normal. This is worked out from where parts are when it
 * is asked, so it holds for any level, and no edit has to keep it up to date. */
#ifndef CAROM_SIM_GROUND_H
#define CAROM_SIM_GROUND_H

#include "sim/cells.h"

/* One immovable part, with the rest of the ground that it belongs to: all static parts, or those of its own
 * kinematic body. One-way parts hide nothing. */
typedef struct ground {
    const struct sim *sim;
    placed_part part;
    collision_filter filter;  /* of what meets it: a part that this would not meet hides nothing */
    double tolerance;         /* parts that are nearer than this touch */
    const struct part *rider; /* what meets it, unless that is a query */
} ground;

/* In sim/contact_hook.c. Whether the game's hook lets a dynamic part pass through a piece of ground. */
INTERNAL bool hook_lets_through(const struct sim *sim, const placed_part *placed, const struct part *rider);

/* As a dynamic part meets it. */
INTERNAL ground ground_under(const struct sim *sim, uint32_t ground_id, uint32_t rider_id);

/* `normal` points out of the part. It uses no shared buffer. */
INTERNAL bool is_hidden(const ground *surface, vec point, vec normal);
/* Whether all of a manifold's points are, but for one that is further off. `outward` is 1 if its normal
 * points out of the ground, else -1. */
INTERNAL bool is_manifold_hidden(const ground *surface, const manifold *found, double outward);

/* A face, by a point on it and its outward normal. */
typedef struct ground_face {
    vec point, normal;
    uint32_t index;
} ground_face;

/* The point of a face that is nearest to `point`, short of its ends by the tolerance. */
INTERNAL ground_face nearest_on_face(const posed_hull *at, uint32_t face, vec point, double tolerance);

/* Whether the point is within some part of the ground. */
INTERNAL bool is_buried(const ground *surface, vec point);
/* The nearest face that is not hidden. It looks within `distance` first, and then ever further, for a bounded
 * time. */
INTERNAL bool find_exit(const ground *surface, vec point, double distance, ground_face *nearest);

/* Whether a dynamic part, in these motions of the key's two bodies, has run into an inner edge of the ground,
 * which it must pass over. That is asked only if it is sunk, or would just graze the part: a body that goes
 * squarely into a corner must be stopped, though each side of the corner hides the other. */
INTERNAL bool meets_inner_edge(const struct sim *sim, uint64_t key, const motion *a, const motion *b,
                               const manifold *found);

#endif
