/* Swept AABBs, which hold a part along its body's path for the rest of a slice, and the fat AABBs that the
 * broad phase keeps around them. */
#ifndef CAROM_SIM_SWEPT_AABB_H
#define CAROM_SIM_SWEPT_AABB_H

#include "sim/sim.h"

/* How a body moves from the start of its path to the end of the slice. */
typedef struct swept_bounds {
    f64x2 travel;
    f64x2 low, high; /* the box that its centre of mass stays in, about where it starts */
} swept_bounds;

ALWAYS_INLINE swept_bounds bounds_along(f64x2 travel, f64x2 bulge) {
    f64x2 zero = f64x2_splat(0);
    return (swept_bounds){travel, f64x2_add(f64x2_min(travel, zero), f64x2_min(bulge, zero)),
                          f64x2_add(f64x2_max(travel, zero), f64x2_max(bulge, zero))};
}

/* Each coordinate bends one way only, so it stays between its chord and its first tangent. Without drag
 * it is a parabola, which gets a quarter as far from the chord. */
ALWAYS_INLINE swept_bounds bounds_of(const struct trajectory *trajectory, double seconds) {
    f64x2 travel = trajectory_travel(trajectory, drag_factors_for(trajectory->drag, seconds));
    f64x2 bend = f64x2_sub(f64x2_scale(f64x2_load(&trajectory->initial.velocity), seconds), travel);
    return bounds_along(travel, f64x2_scale(bend, trajectory->drag != 0 ? 1 : 0.25));
}

ALWAYS_INLINE aabb swept_circle_aabb(f64x2 center, swept_bounds bounds, double radius) {
    return aabb_around_f64x2(f64x2_add(center, bounds.low), f64x2_add(center, bounds.high), radius);
}

/* For a body that starts at `frame`, and turns by no more than `turn`. A point of the part stays within
 * max_extent * turn of where it is, and within max_extent of the centre of mass. */
ALWAYS_INLINE aabb swept_hull_aabb(const struct sim *sim, const struct part *part, pose frame, f64x2 center,
                                   double turn, swept_bounds bounds, double margin) {
    hull outline = part_hull(sim, part);
    f64x2 sway = f64x2_splat(part->max_extent * turn);
    f64x2 arm = f64x2_splat(part->max_extent);
    f64x2 low;
    f64x2 high;
    hull_span_f64x2(&outline, frame, &low, &high);
    low = f64x2_max(f64x2_sub(low, sway), f64x2_sub(center, arm));
    high = f64x2_min(f64x2_add(high, sway), f64x2_add(center, arm));
    return aabb_around_f64x2(f64x2_add(low, bounds.low), f64x2_add(high, bounds.high), part->radius + margin);
}

ALWAYS_INLINE aabb swept_part_aabb(const struct sim *sim, const struct part *part,
                                   const struct trajectory *trajectory, swept_bounds bounds, double margin) {
    f64x2 center = f64x2_load(&trajectory->initial.center);
    if (part->flags & PART_CENTERED) {
        return swept_circle_aabb(center, bounds, part->radius + margin);
    }
    sweep moving = part_sweep(sim, part);
    double seconds = sim->slice.seconds - trajectory->start;
    return swept_hull_aabb(sim, part, sweep_frame(&moving, &trajectory->initial), center,
                           max_spin(trajectory, &trajectory->initial, seconds) * seconds, bounds, margin);
}

/* A part's box as the broad phase must have it. */
ALWAYS_INLINE aabb proxy_aabb(const struct sim *sim, const struct part *part, aabb box) {
    return part->flags & PART_WRAPS ? wrapped_aabb(&sim->broad.wrap, box) : box;
}

/* Where there are few bodies, few pairs come of a larger box. */
static inline bool few_are_awake(const struct sim *sim) {
    return sim->awake.count <= LANES;
}

/* Among many bodies, one that is fast, or is ballistic and will soon be hit, leaves any AABB. A fat one
 * would only give it more pairs. */
ALWAYS_INLINE bool needs_fat_aabb(bool few, uint32_t mode, const struct part *part, f64x2 travel) {
    return few ||
           f64x2_norm1(travel) < (mode == MODE_BALLISTIC ? FAT_AABB_BALLISTIC_TRAVEL : FAT_AABB_TRAVEL) *
                                     part->inscribed_radius;
}

/* A swept AABB with room for the next few slices, so that its pairs need not be searched for in each. */
ALWAYS_INLINE aabb fatten_aabb(const struct sim *sim, aabb swept, const struct part *part, f64x2 travel) {
    double size = part->inscribed_radius + sim->tolerance.contact_margin;
    bool few = few_are_awake(sim);
    f64x2 max = f64x2_splat((few ? 32 : 2) * size);
    f64x2 zero = f64x2_splat(0);
    f64x2 ahead = f64x2_max(f64x2_sub(zero, max), f64x2_min(f64x2_scale(travel, few ? 16 : 2), max));
    return aabb_around_f64x2(f64x2_add(f64x2_of((vec){swept.min_x, swept.min_y}), f64x2_min(ahead, zero)),
                             f64x2_add(f64x2_of((vec){swept.max_x, swept.max_y}), f64x2_max(ahead, zero)),
                             FAT_AABB_MARGIN * size);
}

/* Fits a body's AABBs to a path that it has just begun. */
INTERNAL void update_swept_aabbs(struct sim *sim, uint32_t id);

/* Whether the rest of a part's path leaves its swept AABB. */
INTERNAL bool leaves_swept_aabb(const struct sim *sim, uint32_t part_id);

/* SLICE_FAST and SLICE_LEFT_AABB, as they apply to a part on the solver's path. That goes no further than
 * `furthest`, and no more than `astray` outside of what the predicted path swept. */
ALWAYS_INLINE uint32_t flags_of_solved_part(const struct sim *sim, uint32_t part_id, double furthest,
                                            double astray, bool in_pile) {
    float inner = sim->parts.at[part_id].inscribed_radius;
    double margin = sim->tolerance.contact_margin / 2 + (in_pile ? PILE_MARGIN * inner : 0);
    return (3 * furthest > inner ? SLICE_FAST : 0) |
           (min_f64(furthest, astray) > margin && leaves_swept_aabb(sim, part_id) ? SLICE_LEFT_AABB : 0);
}

/* Fits a body's AABBs to where it stands. */
INTERNAL void reset_aabbs(struct sim *sim, uint32_t id);
/* The AABB of a part that stands still, with the contact margin. */
INTERNAL aabb static_aabb(const struct sim *sim, const struct part *part);

#endif
