/* A time of impact between the parts' cores. */
#include "step/toi/guard.h"

#include "base/sort.h"
#include "sim/ground.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "step/toi/fallback.h"
#include "step/toi/impact_outcome.h"

static double core_radius(const struct sim *sim, const struct part *part) {
    return max_f64(part->inscribed_radius / 2, min_f64(sim->tolerance.contact_margin / 4, part->max_extent));
}

sweep core_sweep(const struct sim *sim, const struct part *part) {
    sweep moving = part_sweep(sim, part);
    if (is_dynamic(sim, part->body)) {
        moving.shape = (hull){&part->centroid, &part->centroid, 1, false, core_radius(sim, part)};
        moving.max_extent = vec_distance(part->centroid, moving.local_center);
    }
    return moving;
}

static bool is_guarded_from(const struct sim *sim, const body_scratch *rider, uint32_t wall) {
    if (sim->bodies.at[wall].type == CAROM_STATIC) {
        return true;
    }
    return rider->clamp_count < MAX_CLAMPS && !(rider->flags & SLICE_CLAMPED && rider->leader == wall);
}

bool needs_guard(const struct sim *sim, const struct part *a, const struct part *b, double time) {
    const body_scratch *scratch_a = &sim->scratch.at[a->body];
    const body_scratch *scratch_b = &sim->scratch.at[b->body];
    if (scratch_a->mode == MODE_IMMOVABLE || scratch_b->mode == MODE_IMMOVABLE) {
        return scratch_a->mode == MODE_IMMOVABLE ? is_guarded_from(sim, scratch_b, a->body)
                                                 : is_guarded_from(sim, scratch_a, b->body);
    }
    return may_pass_through(sim, a, b, time);
}

void handle_guard(struct sim *sim, const toi_event *event) {
    const struct part *a = &sim->parts.at[key_high(event->key)];
    const struct part *b = &sim->parts.at[key_low(event->key)];
    sweep core_a = core_sweep(sim, a);
    sweep core_b = core_sweep(sim, b);
    motion state_a = trajectory_at(core_a.trajectory, event->time);
    motion state_b = trajectory_at(core_b.trajectory, event->time);
    bring_together(sim, a, &state_a, b, &state_b);
    manifold found;
    sweep_collide(&core_a, &state_a, &core_b, &state_b, sim->tolerance.slop, (seam_rules){0}, &found);
    bool a_rides = is_dynamic(sim, a->body);
    /* A body that passes into a solid comes out of it again, but nothing brings it back through a line. */
    bool solid = (a_rides ? b : a)->point_count > 2;
    if (!rules_of_pair(sim, a, b, found.normal, found.gap, false).collides ||
        (solid && meets_inner_edge(sim, event->key, &state_a, &state_b, &found))) {
        return;
    }
    uint32_t rider = a_rides ? a->body : b->body;
    uint32_t wall = a_rides ? b->body : a->body;
    /* The body is too deep by now for a one-way part to take it as one that came from above. */
    if (found.count > 0 && (a->flags | b->flags) & PART_ONE_WAY) {
        land_pair(sim, event->key, event->time, found.points[0].at, found.normal);
    }
    if (found.count > 0 && !is_dynamic(sim, wall) && sim->scratch.at[rider].clamp_count == 0) {
        clamp_normal_speed(sim, rider, wall, found.points[0].at,
                           a_rides ? vec_negate(found.normal) : found.normal, event->time);
    } else {
        clamp_pair(sim, event->key, NULL, event->time);
    }
}
