/* Islands: bodies that lean on one another or are jointed, as a forest of links to lower indices. */
#ifndef CAROM_STEP_ISLANDS_H
#define CAROM_STEP_ISLANDS_H

#include "step/sim.h"

/* Rem's algorithm: both climb, the higher first, and each is hung on the other's branch as it goes. */
ALWAYS_INLINE void join_islands(tally *notes, uint32_t a, uint32_t b) {
    while (notes[a].island != notes[b].island) {
        uint32_t high = notes[a].island > notes[b].island ? a : b;
        b = a + b - high;
        a = notes[high].island;
        notes[high].island = notes[b].island;
        if (a == high) {
            return;
        }
    }
}

/* Any two bodies. Something immovable joins no island, but keeps its rider awake if it moves. */
static inline void lean_together(sim *world, uint32_t a, uint32_t b) {
    tally *notes = world->tallies.at;
    if ((notes[a].flags | notes[b].flags) & TALLY_ASLEEP) {
        return;
    }
    if (notes[a].mode == MODE_FIXED || notes[b].mode == MODE_FIXED) {
        notes[notes[a].mode == MODE_FIXED ? b : a].flags |= TALLY_RESTLESS;
        return;
    }
    join_islands(notes, a, b);
    notes[a].flags |= TALLY_LEANS;
    notes[b].flags |= TALLY_LEANS;
    world->now.any_island = true;
}

#endif
