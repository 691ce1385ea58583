/* The zones and pads that a body is in. */
#ifndef CAROM_STEP_FORCES_ZONES_H
#define CAROM_STEP_FORCES_ZONES_H

#include "sim/sim.h"
#include "step/forces/force_sum.h"

enum { MAX_ZONES = 16 }; /* and pad contacts, that act on one body at once: the earliest made */

typedef struct zone_list {
    uint64_t keys[MAX_ZONES + 1]; /* a zone's first part, or a pad's and the body's; sorted */
    uint32_t count;
    bool any_liquid; /* apply_zones sets it */
} zone_list;

static inline bool is_liquid(const shape_extras *zone) {
    return WITH_LIQUIDS && (zone->zone_density > 0 || !vec_is_zero(zone->zone_flow));
}

/* Fills a list that is empty. */
INTERNAL void find_zones(struct sim *sim, uint32_t id, bool at_slice_start, zone_list *zones);
/* Adds their acceleration to `sum`, and the drag of those that are not liquids, and notes their traction. */
INTERNAL void apply_zones(struct sim *sim, uint32_t id, zone_list *zones, force_sum *sum);

#endif
