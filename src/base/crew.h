/* Sharing loops among threads. One thread leads, and runs a step from end to end; the others stand by, and
 * take pieces of the loops that it shares out. The leader never waits for a thread to turn up, so a job
 * system may run them late, or one after the other. */
#ifndef CAROM_BASE_CREW_H
#define CAROM_BASE_CREW_H

#include "base/memory.h"
#include "carom/world.h"

typedef struct crew crew;

/* Works on a range of items, and returns flags. Its effect must not depend on how the items are split. */
typedef uint32_t crew_task(void *context, uint32_t first, uint32_t end);

/* With a NULL `run_jobs` it starts threads of its own. NULL where one thread is all that there can be, or
 * if out of memory. */
INTERNAL crew *crew_create(memory *heap, uint32_t threads, carom_job_runner *run_jobs, void *user);
INTERNAL void crew_destroy(memory *heap, crew *team);
INTERNAL uint32_t crew_size(const crew *team);

/* Calls `lead` with the crew standing by. */
INTERNAL void crew_gather(crew *team, void (*lead)(void *context), void *context);
INTERNAL uint32_t crew_split(crew *team, crew_task *task, void *context, uint32_t count, uint32_t grain);

/* For the leader, or for anyone if `team` is NULL. No piece has fewer than `grain` items. Returns the
 * flags of all the pieces. */
ALWAYS_INLINE uint32_t share_out(crew *team, crew_task *task, void *context, uint32_t count, uint32_t grain) {
    return team && count / 2 >= grain ? crew_split(team, task, context, count, grain)
                                      : task(context, 0, count);
}

#endif
