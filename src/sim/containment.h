/* A quick test for what is deep inside a sensor, as most things in a large zone are. */
#ifndef CAROM_SIM_CONTAINMENT_H
#define CAROM_SIM_CONTAINMENT_H

#include "geometry/circle_polygon.h"
#include "sim/sim.h"

/* Whether a disc is within a part of a static body. It may be false for one that is near a rounded edge. */
ALWAYS_INLINE bool holds_disc(const struct sim *sim, const struct part *part, vec center, double radius) {
    const struct body *owner = &sim->bodies.at[part->body];
    if (!FAST_PATHS || owner->type != CAROM_STATIC || part->flags & PART_PROTOTYPE) {
        return false;
    }
    hull outline = part_hull(sim, part);
    vec point = unrotate(owner->rotation, vec_sub(center, owner->motion.center));
    if (outline.count <= 2) {
        return vec_distance(point, part->centroid) + radius < outline.radius;
    }
    for (uint32_t face = 0; face < outline.count; face++) {
        if (!(height_over(&outline, face, point) < -radius)) {
            return false;
        }
    }
    return true;
}

/* Likewise, for a part's whole swept AABB. */
ALWAYS_INLINE bool holds_swept_aabb(const struct sim *sim, const struct part *part, uint32_t visitor) {
    aabb box = sim->broad.proxies.at[visitor].swept;
    vec half = {((double)box.max_x - box.min_x) / 2, ((double)box.max_y - box.min_y) / 2};
    return holds_disc(sim, part, vec_add((vec){box.min_x, box.min_y}, half), vec_length(half));
}

#endif
