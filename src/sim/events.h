/* The log of events that the user reads after a step. */
#ifndef CAROM_SIM_EVENTS_H
#define CAROM_SIM_EVENTS_H

#include "sim/sim.h"

/* Times are within the slice. Out of memory, each sets heap.failed, and this one returns NULL. */
INTERNAL carom_event *report_body(struct sim *sim, int32_t kind, uint32_t id, double time);
/* `normal` goes from the key's first part to its second. */
INTERNAL void report_pair(struct sim *sim, int32_t kind, uint64_t key, double time, vec point, vec normal);
INTERNAL void report_impact(struct sim *sim, uint64_t key, double time, vec point, vec normal, double speed,
                            double impulse);
/* Reports the end of a contact that was touching, as the slice begins. */
INTERNAL void report_contact_end(struct sim *sim, const struct contact *pair);

INTERNAL void report_removed_contact(struct sim *sim, const removed_contact *removed);

/* Gives the step's events their user values, before the slots of what was destroyed are used again. */
INTERNAL void add_user_values(struct sim *sim);
/* Where the events of the step that is being taken begin. */
INTERNAL uint32_t first_event_of_step(const struct sim *sim);

/* A shape of several parts begins to touch another once, and ends once. This drops the slice's events that
 * say otherwise. */
INTERNAL void merge_part_events(struct sim *sim);

/* Whether part b can enter a. */
static inline bool senses(const struct part *a, const struct part *b) {
    return a->flags & (b->flags & PART_SENSOR ? PART_SEES_SENSORS : PART_SENSOR);
}

/* Two sensors that see each other have each event twice, once from each side. */
static inline bool sense_each_other(const struct part *a, const struct part *b) {
    return a->flags & b->flags & PART_SEES_SENSORS;
}

/* Each cell that is a sensor is entered and left by itself. This is that cell, or NONE. */
static inline uint32_t sensor_cell(const struct sim *sim, const struct part *a, const struct part *b) {
    const struct part *cell = a->flags & PART_CELL ? a : b;
    return cell->flags & PART_SENSOR ? cell_of_part(sim, cell) : NONE;
}

/* In the events of a lasting contact a sensor comes first, and otherwise the older shape. A shape that is
 * reshaped gets newer parts, so their order would not name a pair at its end as it did at its beginning. */
static inline bool is_named_first(const struct sim *sim, const struct part *a, const struct part *b) {
    if (senses(a, b) != senses(b, a)) {
        return senses(a, b);
    }
    return sim->shapes.at[a->shape].serial < sim->shapes.at[b->shape].serial;
}

static inline carom_body body_handle(const struct sim *sim, uint32_t id) {
    return (carom_body){slot_handle(&sim->body_slots, sim->settings.world_id, id)};
}

static inline carom_shape shape_handle(const struct sim *sim, uint32_t id) {
    return (carom_shape){slot_handle(&sim->shape_slots, sim->settings.world_id, id)};
}

#endif
