/* Scheduling a pair's next event. */
#ifndef CAROM_STEP_TOI_SEARCH_H
#define CAROM_STEP_TOI_SEARCH_H

#include "sim/sim.h"

typedef enum solver_hint { NOT_IN_SOLVER, IN_SOLVER, MAYBE_IN_SOLVER } solver_hint;

/* Queues the pair's next impact or crossing from `time` on, if it has one in the slice. */
INTERNAL void schedule_toi(struct sim *sim, uint64_t key, double time, solver_hint in_solver);

/* The same once its bounding circles have met. */
INTERNAL void schedule_approached_pair(struct sim *sim, uint64_t key, double time);

/* The same for the tunnelling guard alone. */
INTERNAL void schedule_guard(struct sim *sim, uint64_t key, double time);

/* Schedules again the pairs of each body that invalidate_events has listed. Returns how many neighbours
 * they had. */
INTERNAL uint64_t reschedule_changed(struct sim *sim, double time);

#endif
