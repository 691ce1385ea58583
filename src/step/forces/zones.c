/* A body is in a zone while their sensor contact is touching. */
#include "step/forces/zones.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/swept_aabb.h"

static void add_zone(zone_list *zones, uint64_t key) {
    for (uint32_t i = 0; i < zones->count; i++) {
        if (zones->keys[i] == key) {
            return;
        }
    }
    uint32_t at = zones->count;
    for (; at > 0 && zones->keys[at - 1] > key; at--) {
        zones->keys[at] = zones->keys[at - 1];
    }
    zones->keys[at] = key;
    zones->count = min_u32(zones->count + 1, MAX_ZONES);
}

/* A body may have left a zone unseen, past the budget. Until paths are predicted, swept AABBs are those of
 * the last slice, which a loaded world lacks, so whether the query still finds that zone must not matter. */
static bool aabbs_overlap_now(const struct sim *sim, const struct part *visitor, uint32_t zone) {
    aabb box = sim->broad.proxies.at[zone].swept;
    if (sim->broad.proxies.at[zone].tree != TREE_STATIC_SENSORS) {
        posed_hull moving = posed_part(sim, &sim->parts.at[zone]);
        box = proxy_aabb(sim, visitor, posed_hull_aabb(&moving, sim->tolerance.slop));
    }
    vec center = sim->bodies.at[visitor->body].motion.center;
    if (FAST_PATHS && visitor->flags == PART_CENTERED && aabb_overlap(aabb_around(center, center, 0), box)) {
        return true;
    }
    posed_hull at = posed_part(sim, visitor);
    return aabb_overlap(proxy_aabb(sim, visitor, posed_hull_aabb(&at, sim->tolerance.slop)), box);
}

void find_zones(struct sim *sim, uint32_t id, bool at_slice_start, zone_list *zones) {
    uint32_t trees = sim->slice.sensor_trees & SENSOR_TREES &
                     (sim->counters.any_dynamic_zone ? ALL_TREES : IMMOVABLE_TREES);
    EACH_PART (part_id, sim, id) {
        if (sim->parts.at[part_id].flags & PART_SENSOR) { /* it may see a zone, but feels none */
            continue;
        }
        index_array near = broadphase_query(&sim->broad, sim->broad.proxies.at[part_id].swept, trees);
        EACH (uint32_t, other, near) {
            const struct part *zone = &sim->parts.at[*other];
            if (zone->flags & (PART_ZONE | PART_PAD) &&
                contact_flags(sim, pair_key(part_id, *other)) & CONTACT_TOUCHING &&
                (!at_slice_start || aabbs_overlap_now(sim, &sim->parts.at[part_id], *other))) {
                add_zone(zones,
                         key_of(defining_shape(sim, zone)->first_part, zone->flags & PART_PAD ? part_id : 0));
            }
        }
    }
}

void apply_zones(struct sim *sim, uint32_t id, zone_list *zones, force_sum *sum) {
    double traction = 1;
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct part *zone = &sim->parts.at[key_high(zones->keys[i])];
        if (zone->flags & PART_ZONE) {
            const shape_extras *extras = part_extras(sim, zone);
            sum->acceleration = vec_add(sum->acceleration, extras->zone_acceleration);
            sum->drag += is_liquid(extras) ? 0 : extras->zone_drag;
            zones->any_liquid |= is_liquid(extras);
            traction *= extras->zone_traction;
        }
    }
    sim->paths.at[id].traction = (float)min_f64(traction, 1e6);
    set_slice_flags(&sim->scratch.at[id], SLICE_IN_ZONE, zones->count > 0);
}
