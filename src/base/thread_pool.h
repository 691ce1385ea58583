/* A thread pool with a parallel for. The main worker runs a step from end to end, and the others take
 * chunks of its loops. It never waits for a worker to start, so a game's job system may run them late, or
 * one after the other. */
#ifndef CAROM_BASE_THREAD_POOL_H
#define CAROM_BASE_THREAD_POOL_H

#include "base/memory.h"
#include "carom/world.h"

typedef struct thread_pool thread_pool;

/* Whether a pool that may be NULL has workers. A constant in WebAssembly, so that the download has no code
 * for them. */
static inline bool has_workers(const thread_pool *pool) {
#ifdef __wasm__
    return (void)pool, false;
#else
    return pool != NULL;
#endif
}

/* Works on a range of items, and returns flags. Its effect must not depend on how the items are split. */
typedef uint32_t parallel_task(void *context, uint32_t first, uint32_t end);

/* With a NULL `run_jobs` it starts threads of its own. NULL where one thread is all that there can be, or
 * if out of memory. */
INTERNAL thread_pool *thread_pool_create(memory *heap, uint32_t threads, carom_job_runner *run_jobs,
                                         void *user);
INTERNAL void thread_pool_destroy(memory *heap, thread_pool *pool);
INTERNAL uint32_t thread_pool_size(const thread_pool *pool);

/* Calls `main_task` while the other workers wait for its loops. */
INTERNAL void thread_pool_run(thread_pool *pool, void (*main_task)(void *context), void *context);
INTERNAL uint32_t thread_pool_split(thread_pool *pool, parallel_task *task, void *context, uint32_t count,
                                    uint32_t grain);

/* Runs `task` over `count` items, in chunks of at least `grain`, and returns the chunks' flags ored
 * together. Only the main worker may call it, unless `pool` is NULL: then the loop is serial. */
ALWAYS_INLINE uint32_t parallel_for(thread_pool *pool, parallel_task *task, void *context, uint32_t count,
                                    uint32_t grain) {
    return has_workers(pool) && count / 2 >= grain ? thread_pool_split(pool, task, context, count, grain)
                                                   : task(context, 0, count);
}

#endif
