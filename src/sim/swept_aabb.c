/* Refitting a body's AABBs after its path has changed. */
#include "sim/swept_aabb.h"

static aabb wall_aabb(const hull *wall, double margin) {
    vec inward = wall->normals[0];
    vec min = {inward.x < 0 ? wall->points[0].x : 0, inward.y < 0 ? wall->points[0].y : 0};
    vec max = {inward.x > 0 ? wall->points[0].x : 0, inward.y > 0 ? wall->points[0].y : 0};
    aabb box = aabb_around(min, max, margin);
    return (aabb){inward.x < 0 ? box.min_x : -FAR_AWAY, inward.y < 0 ? box.min_y : -FAR_AWAY,
                  inward.x > 0 ? box.max_x : FAR_AWAY, inward.y > 0 ? box.max_y : FAR_AWAY};
}

aabb static_aabb(const struct sim *sim, const struct part *part) {
    posed_hull at = posed_part(sim, part);
    double margin = sim->tolerance.contact_margin;
    if (at.shape.endless) {
        return wall_aabb(&at.shape, margin);
    }
    return proxy_aabb(sim, part, posed_hull_aabb(&at, margin));
}

void reset_aabbs(struct sim *sim, uint32_t id) {
    EACH_PART (part_id, sim, id) {
        aabb swept = static_aabb(sim, &sim->parts.at[part_id]);
        sim->broad.proxies.at[part_id].swept = swept;
        sim->broad.proxies.at[part_id].active = is_awake(sim, id);
        sim->broad.proxies.at[part_id].role = ROLE_NONE;
        if (!aabb_contains(broadphase_fat_aabb(&sim->broad, part_id), swept)) {
            broadphase_move(&sim->broad, part_id, swept);
        }
    }
}

bool leaves_swept_aabb(const struct sim *sim, uint32_t part_id) {
    const struct part *moving = &sim->parts.at[part_id];
    const struct trajectory *trajectory = &sim->paths.at[moving->body].trajectory;
    aabb box = swept_part_aabb(sim, moving, trajectory, bounds_of(trajectory, sim->slice.seconds), 0);
    return !aabb_contains(sim->broad.proxies.at[part_id].swept, box);
}

void update_swept_aabbs(struct sim *sim, uint32_t id) {
    const struct trajectory *trajectory = &sim->paths.at[id].trajectory;
    swept_bounds bounds = bounds_of(trajectory, sim->slice.seconds - trajectory->start);
    EACH_PART (part_id, sim, id) {
        const struct part *moving = &sim->parts.at[part_id];
        aabb box =
            proxy_aabb(sim, moving, swept_part_aabb(sim, moving, trajectory, bounds, sim->tolerance.slop));
        sim->broad.proxies.at[part_id].swept = box;
        f64x2 travel = f64x2_scale(f64x2_load(&trajectory->initial.velocity), sim->slice.seconds);
        if (!needs_fat_aabb(few_are_awake(sim), sim->scratch.at[id].mode, moving, travel)) {
            broadphase_move(&sim->broad, part_id, box);
        } else if (!aabb_contains(broadphase_fat_aabb(&sim->broad, part_id), box)) {
            broadphase_move(&sim->broad, part_id, fatten_aabb(sim, box, moving, travel));
        }
    }
}
