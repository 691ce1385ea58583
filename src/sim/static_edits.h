/* A checkpoint leaves out the records of static bodies, which no step writes. Whatever else may have written
 * one says so here, and the next checkpoint then finds out where by comparing: see world/snapshot/baseline.h.
 */
#ifndef CAROM_SIM_STATIC_EDITS_H
#define CAROM_SIM_STATIC_EDITS_H

#include "sim/sim.h"

static inline void note_static_edit(struct sim *sim) {
    sim->broad.static_edits++;
}

/* The bounds' body is never left out. */
static inline void note_edit_of_body(struct sim *sim, uint32_t id) {
    if (id != GROUND && sim->bodies.at[id].type == CAROM_STATIC) {
        note_static_edit(sim);
    }
}

#endif
