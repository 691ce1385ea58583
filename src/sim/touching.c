/* The boxes in the trees depend on history, so nearness is judged by where the parts are now. A world that is
 * saved and loaded then gives the same answer. */
#include "sim/touching.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/removed_contacts.h"
#include "sim/swept_aabb.h"

index_array list_touching_parts(struct sim *sim, uint32_t part_id) {
    aabb own = static_aabb(sim, &sim->parts.at[part_id]);
    aabb wider = aabb_around((vec){own.min_x, own.min_y}, (vec){own.max_x, own.max_y},
                             2 * sim->tolerance.contact_margin);
    index_array near = broadphase_query(&sim->broad, wider, ALL_TREES);
    uint32_t kept = 0;
    EACH (uint32_t, other, near) {
        const struct contact *pair = *other == part_id ? NULL : find_contact(sim, pair_key(part_id, *other));
        if (pair && pair->flags & CONTACT_TOUCHING && !has_removed_part(sim, pair) &&
            aabb_overlap(own, static_aabb(sim, &sim->parts.at[*other]))) {
            near.at[kept++] = *other;
        }
    }
    near.count = kept;
    sort_indices(near.at, near.count);
    return near;
}
