/* A quick test for what is deep inside a sensor, as most things in a large zone are. */
#ifndef CAROM_SIM_CONTAINMENT_H
#define CAROM_SIM_CONTAINMENT_H

#include "base/sort.h"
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

/* Whether a pair is a static sensor and a solid part whose whole swept AABB is within it. */
ALWAYS_INLINE bool is_deep_in_sensor(const struct sim *sim, uint64_t key) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    if (!((a->flags ^ b->flags) & PART_SENSOR)) {
        return false;
    }
    bool first = a->flags & PART_SENSOR;
    aabb box = sim->broad.proxies.at[first ? key_low(key) : key_high(key)].swept;
    vec half = {((double)box.max_x - box.min_x) / 2, ((double)box.max_y - box.min_y) / 2};
    return holds_disc(sim, first ? a : b, vec_add((vec){box.min_x, box.min_y}, half), vec_length(half));
}

#endif
