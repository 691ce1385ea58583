/* Where there are too many pairs, it tries tight AABBs, then a shorter slice, and at last leaves out some
 * pairs of dynamic bodies. Pairs with a sensor take no part in that. */
#include "step/find_pairs.h"

#include "collide/pairs.h"
#include "sim/swept_aabb.h"
#include "step/begin.h"

/* Whether the awake solid parts' swept AABBs are mostly travel, so that a shorter slice would shrink them. */
NEVER_INLINE bool aabbs_are_mostly_travel(const struct sim *sim) {
    double stretched = 0;
    double resting = 0;
    EACH (uint32_t, id, sim->awake) {
        EACH_PART (part_id, sim, *id) {
            if (!(sim->parts.at[part_id].flags & (PART_SENSOR | PART_CELL | PART_PROTOTYPE))) {
                stretched += aabb_half_perimeter(sim->broad.proxies.at[part_id].swept);
                resting += aabb_half_perimeter(static_aabb(sim, &sim->parts.at[part_id]));
            }
        }
    }
    return stretched > 1.5 * resting;
}

/* Far from the origin floats are coarse, and rounding alone gives a small part's AABB more neighbours, in
 * proportion to its area. Those are no sign of crowding, so the limit is raised by as many. */
NEVER_INLINE uint32_t pairs_from_rounding(const struct sim *sim) {
    uint64_t pairs = 0;
    EACH (uint32_t, id, sim->awake) {
        vec spacing =
            vec_of(f64x2_scale(f64x2_binade(f64x2_load(&sim->bodies.at[*id].motion.center)), 0x1p-23));
        EACH_PART (part_id, sim, *id) {
            double width = 2 * (sim->parts.at[part_id].inscribed_radius + sim->tolerance.contact_margin);
            double growth = min_f64((1 + spacing.x / width) * (1 + spacing.y / width), MAX_ROUNDING_GROWTH);
            pairs += sim->broad.proxies.at[part_id].tree == TREE_DYNAMIC
                         ? (uint32_t)(MAX_PAIRS_PER_PART * (growth - 1))
                         : 0;
        }
    }
    return pairs < INT32_MAX ? (uint32_t)pairs : INT32_MAX;
}

/* A dynamic part in a tree that is not searched has to find its own pairs. */
static void mark_awake_parts_moved(struct sim *sim) {
    EACH (uint32_t, id, sim->awake) {
        EACH_PART (part_id, sim, *id) {
            broadphase_mark_moved(&sim->broad, part_id);
        }
    }
}

/* Returns whether the pairs are within the limit. */
static bool try_pairs(struct sim *sim, uint32_t limit) {
    broadphase *broad = &sim->broad;
    uint32_t trees = sim->slice.trees | sim->slice.sensor_trees;
    if (!(trees & DYNAMIC_TREES) && broad->moved.count > 0) {
        mark_awake_parts_moved(sim);
        EACH_PART (part_id, sim, sim->predicted) { /* it may have fallen asleep */
            broadphase_mark_moved(broad, part_id);
        }
    }
    if ((broad->moved.count == 0 && broad->pairs.count <= limit) ||
        update_pairs(&sim->heap, sim->workers, broad, trees, limit, false) != PAIRS_TOO_MANY) {
        return true;
    }
    uint32_t raised = limit + pairs_from_rounding(sim);
    return (raised > limit &&
            update_pairs(&sim->heap, sim->workers, broad, trees, raised, false) != PAIRS_TOO_MANY) ||
           !broadphase_shrink_fat_aabbs(&sim->heap, broad) ||
           update_pairs(&sim->heap, sim->workers, broad, trees, raised, false) != PAIRS_TOO_MANY;
}

static void fit_solid_pairs_to_limit(struct sim *sim) {
    step_progress *progress = &sim->clock.progress;
    uint32_t limit = BASE_MAX_PAIRS + MAX_PAIRS_PER_PART * sim->broad.trees[TREE_DYNAMIC].living;
    limit *= wraps(&sim->broad.wrap) && limit < INT32_MAX / WRAPPED_PAIRS_FACTOR ? WRAPPED_PAIRS_FACTOR : 1;
    while (!try_pairs(sim, limit)) {
        if (progress->slice_ticks == 1 || !aabbs_are_mostly_travel(sim)) {
            if (broadphase_shrink_fat_aabbs(&sim->heap, &sim->broad)) {
                update_pairs(&sim->heap, sim->workers, &sim->broad,
                             sim->slice.trees | sim->slice.sensor_trees, limit, true);
            }
            sim->slice.trees &= IMMOVABLE_TREES;
            sim->stats.over_budget = true;
            return;
        }
        progress->slice_ticks /= 2;
        sim->slice.seconds = seconds_in(sim, progress->slice_ticks);
        predict_paths(sim);
    }
}

void find_pairs(struct sim *sim) {
    fit_solid_pairs_to_limit(sim);
    if (sim->broad.sensor_overflow && ration_sensor_pairs(&sim->heap, &sim->broad)) {
        sim->slice.sensor_trees &= IMMOVABLE_TREES;
        sim->stats.over_budget = true;
    }
}
