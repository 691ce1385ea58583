/* Moving contacts into the solver's lanes, and the results back out. */
#ifndef CAROM_STEP_SEATING_H
#define CAROM_STEP_SEATING_H

#include "step/sim.h"

/* The first colour that neither has yet, or COLORS. Either way both then have some bit set. */
ALWAYS_INLINE uint32_t take_color(uint32_t *a, uint32_t *b) {
    uint32_t used = (*a | *b) & ((1U << COLORS) - 1);
    uint32_t bit = (used + 1) & ~used;
    *a |= bit;
    *b |= bit;
    return lowest_bit(bit);
}

/* The same for any two bodies. An immovable one has no colours to keep. */
ALWAYS_INLINE uint32_t take_bodies_color(tally *a, tally *b) {
    uint32_t none = 0;
    return take_color(a->mode == MODE_FIXED ? &none : &a->colors, b->mode == MODE_FIXED ? &none : &b->colors);
}

/* The lane after this one, within a colour. */
static inline uint32_t lanes_taken(uint32_t color) {
    return color < COLORS ? 1 : LANES;
}

/* Gives a lane to each seated contact, or only to those of jammed bodies, and a slot to each body that
 * they name or that is marked TALLY_SEATED. Makes room for `more_slots` further stand-ins. */
INTERNAL bool seat_contacts(sim *world, bool only_jammed, uint32_t more_slots);

/* Stores the contacts' forces, marks and joins the bodies that were pushed, and reports what began to
 * touch. */
INTERNAL void unseat_contacts(sim *world);

#endif
