/* Moving bodies and contacts into the solver's lanes, and the results back out. */
#ifndef CAROM_STEP_SEATING_H
#define CAROM_STEP_SEATING_H

#include "step/sim.h"

/* Picks the first colour that neither body has yet, or COLORS, and marks the bodies as the solver's. */
ALWAYS_INLINE uint32_t take_color(tally *a, tally *b) {
    uint32_t color = lowest_bit(~(a->colors | b->colors));
    tally *notes[2] = {a, b};
    for (int side = 0; side < 2; side++) {
        if (notes[side]->mode != MODE_FIXED) {
            notes[side]->colors |= color < COLORS ? 1U << color : 0;
            notes[side]->flags |= TALLY_SEATED | TALLY_BOUND;
        }
    }
    return color;
}

/* The lane after this one, within a colour. */
static inline uint32_t lanes_taken(uint32_t color) {
    return color < COLORS ? 1 : LANES;
}

/* Gives a slot to each body that the seats name or that is marked TALLY_SEATED, and a lane to each seat.
 * Makes room for `more_slots` further stand-ins. */
INTERNAL bool seat_contacts(sim *world, const seat *seats, uint32_t count, uint32_t more_slots);

/* A dynamic body's slot. An immovable one gets a new stand-in each time, so that no two lanes share it. */
INTERNAL uint32_t slot_for(sim *world, uint32_t id);

/* Stores the contacts' forces, marks the bodies that were pushed, and reports what began to touch. */
INTERNAL void unseat_contacts(sim *world);

#endif
