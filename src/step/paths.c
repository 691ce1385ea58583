#include "step/paths.h"

void stand_still(sim *world, uint32_t id) {
    const body *item = &world->bodies.at[id];
    world->paths.at[id] = (path){.way.first = {item->now.center, {0, 0}, item->now.angle, 0}};
    body_mode mode = item->type != CAROM_DYNAMIC ? MODE_FIXED
                     : item->crowd_slices > 0    ? MODE_CROWD
                                                 : MODE_HELD;
    world->tallies.at[id] = (tally){.flags = TALLY_ASLEEP | (item->flags & BODY_MOVER ? TALLY_SLICK : 0),
                                    .mode = (uint8_t)mode,
                                    .island = id,
                                    .first_met = NONE};
    refit_body(world, id);
    if (item->drive != NONE) {
        world->drives.at[item->drive].mirrored = world->drives.at[item->drive].acceleration;
    }
}

double set_driven_path(sim *world, uint32_t id, const motion *from, double time, bool whole) {
    motion now = *from;
    push pushed = push_on(world, id, &now, time, whole);
    set_path(world, id, &now, time, &pushed);
    return pushed.until;
}
