/* The log of events that the user reads after a step. */
#ifndef CAROM_STEP_REPORT_H
#define CAROM_STEP_REPORT_H

#include "step/sim.h"

/* Times are within the slice. Each returns NULL if out of memory. */
INTERNAL carom_event *report_body(sim *world, int32_t kind, uint32_t id, double time);
/* `normal` goes from the key's first part to its second. A sensor is put first. */
INTERNAL carom_event *report_pair(sim *world, int32_t kind, uint64_t key, double time, vec point, vec normal);
INTERNAL void report_impact(sim *world, uint64_t key, double time, vec point, vec normal, double speed,
                            double impulse);
/* Reports the end of a contact that was touching, as the slice begins. */
INTERNAL void report_parting(sim *world, const contact *pair);

/* A shape of several pieces begins to touch another once, and ends once. This drops the slice's events
 * that say otherwise. */
INTERNAL void merge_piece_events(sim *world);

static inline carom_body body_handle(const sim *world, uint32_t id) {
    return (carom_body){slot_handle(&world->body_slots, world->state.world_id, id)};
}

static inline carom_shape shape_handle(const sim *world, uint32_t id) {
    return (carom_shape){slot_handle(&world->shape_slots, world->state.world_id, id)};
}

#endif
