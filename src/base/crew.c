#include "base/crew.h"

#include "base/float_mode.h"
#include "base/threads.h"

#ifdef HAS_THREADS

#include <stdatomic.h>

enum {
    MOST_HANDS = 64,
    MOST_PIECES_EACH = 8,
    SPINS_BEFORE_YIELDING = 2000,
    SPINS_BEFORE_SLEEPING = 2200 /* a few tenths of a millisecond, which bridges steps taken back to back */
};

/* A thread. Each has a run of pieces that it takes first, so that it keeps finding its data in its cache. */
typedef struct hand {
    _Alignas(64) atomic_uint pieces_left;
    crew *team;
    os_thread thread;
} hand;

struct crew {
    /* The loop being shared. Only a thread that holds an unfinished piece reads this. */
    crew_task *task;
    void *context;
    uint32_t count, hands_used, pieces_each;
    atomic_uint unfinished, flags;

    _Alignas(64) atomic_bool gathered;
    atomic_bool dismissed;
    atomic_uint arrivals; /* of jobs */
    uint32_t size;
    uint32_t leader; /* a hand */
    void (*lead)(void *context);
    void *lead_context;
    carom_job_runner *run_jobs;
    void *jobs_user;
    doorbell bell;
    hand hands[];
};

static void wait_a_little(uint32_t spins) {
    if (spins < SPINS_BEFORE_YIELDING) {
        spin_once();
    } else {
        thread_yield();
    }
}

/* Returns how many it took. */
static uint32_t take_pieces_of(crew *team, uint32_t owner, uint32_t *flags) {
    atomic_uint *pieces_left = &team->hands[owner].pieces_left;
    uint32_t taken = 0;
    for (unsigned left = atomic_load(pieces_left); left > 0; left = atomic_load(pieces_left)) {
        if (!atomic_compare_exchange_weak(pieces_left, &left, left - 1)) {
            continue;
        }
        uint64_t place = (owner + team->size - team->leader) % team->size;
        uint64_t piece = (place + 1) * team->pieces_each - left;
        uint64_t pieces = (uint64_t)team->hands_used * team->pieces_each;
        *flags |= team->task(team->context, (uint32_t)(team->count * piece / pieces),
                             (uint32_t)(team->count * (piece + 1) / pieces));
        taken++;
    }
    return taken;
}

static void take_pieces(crew *team, uint32_t own) {
    for (uint32_t i = 0; i < team->size; i++) {
        uint32_t flags = 0;
        uint32_t taken = take_pieces_of(team, (own + i) % team->size, &flags);
        if (flags != 0) {
            atomic_fetch_or(&team->flags, flags);
        }
        if (taken > 0) {
            atomic_fetch_sub(&team->unfinished, taken);
        }
    }
}

uint32_t crew_split(crew *team, crew_task *task, void *context, uint32_t count, uint32_t grain) {
    uint32_t used = min_u32(team->size, count / grain);
    uint32_t each = min_u32(max_u32(count / grain / used / 2, 1), MOST_PIECES_EACH);
    team->task = task;
    team->context = context;
    team->count = count;
    team->hands_used = used;
    team->pieces_each = each;
    atomic_store_explicit(&team->flags, 0, memory_order_relaxed);
    atomic_store_explicit(&team->unfinished, used * each, memory_order_relaxed);
    for (uint32_t place = used; place-- > 0;) {
        atomic_store_explicit(&team->hands[(team->leader + place) % team->size].pieces_left, each,
                              memory_order_release);
    }
    take_pieces(team, team->leader);
    for (uint32_t spins = 0; atomic_load(&team->unfinished) > 0; spins++) {
        wait_a_little(spins);
    }
    return atomic_load(&team->flags);
}

static void stand_by(crew *team, uint32_t own) {
    for (uint32_t spins = 0; atomic_load(&team->gathered); spins++) {
        if (atomic_load(&team->hands[own].pieces_left) > 0) {
            take_pieces(team, own);
            spins = 0;
        }
        wait_a_little(spins);
    }
}

/* False if the crew is dismissed instead. */
static bool wait_until_gathered(crew *team) {
    for (uint32_t spins = 0; spins < SPINS_BEFORE_SLEEPING; spins++) {
        if (atomic_load(&team->gathered)) {
            return true;
        }
        wait_a_little(spins);
    }
    doorbell_lock(&team->bell);
    while (!atomic_load(&team->gathered) && !atomic_load(&team->dismissed)) {
        doorbell_wait(&team->bell);
    }
    doorbell_unlock(&team->bell);
    return !atomic_load(&team->dismissed);
}

static thread_result THREAD_CALL serve(void *argument) {
    hand *self = argument;
    (void)float_mode_enter();
    while (wait_until_gathered(self->team)) {
        stand_by(self->team, (uint32_t)(self - self->team->hands));
    }
    return 0;
}

static void announce(crew *team, atomic_bool *news) {
    doorbell_lock(&team->bell);
    atomic_store(news, true);
    doorbell_unlock(&team->bell);
    doorbell_ring(&team->bell);
}

/* The first job to start leads, so the work gets done however the jobs are run. */
static void report_for_work(uint32_t index, void *context) {
    crew *team = context;
    float_mode games_mode = float_mode_enter();
    if (atomic_fetch_add(&team->arrivals, 1) == 0) {
        team->leader = index;
        team->lead(team->lead_context);
        atomic_store(&team->gathered, false);
    }
    stand_by(team, index);
    float_mode_leave(games_mode);
}

void crew_gather(crew *team, void (*lead)(void *context), void *context) {
    team->lead = lead;
    team->lead_context = context;
    atomic_store(&team->arrivals, 0);
    announce(team, &team->gathered);
    if (team->run_jobs) {
        team->run_jobs(report_for_work, team, team->size, team->jobs_user);
    } else {
        report_for_work(0, team);
    }
}

crew *crew_create(memory *heap, uint32_t threads, carom_job_runner *run_jobs, void *user) {
    threads = min_u32(threads, MOST_HANDS);
    crew *team = threads > 1 ? memory_allocate(heap, sizeof(crew) + threads * sizeof(hand)) : NULL;
    if (!team) {
        return NULL;
    }
    *team = (crew){.run_jobs = run_jobs, .jobs_user = user, .bell = DOORBELL_INITIALIZER};
    for (; team->size < threads; team->size++) {
        hand *hired = &team->hands[team->size];
        atomic_init(&hired->pieces_left, 0);
        hired->team = team;
        if (!run_jobs && team->size > 0 && !thread_start(&hired->thread, serve, hired)) {
            break;
        }
    }
    return team;
}

void crew_destroy(memory *heap, crew *team) {
    if (!team) {
        return;
    }
    announce(team, &team->dismissed);
    for (uint32_t i = 1; i < team->size && !team->run_jobs; i++) {
        thread_join(team->hands[i].thread);
    }
    doorbell_destroy(&team->bell);
    memory_release(heap, team);
}

uint32_t crew_size(const crew *team) {
    return team ? team->size : 1;
}

#else /* a crew is never made */

/* NOLINTBEGIN(misc-unused-parameters) */
crew *crew_create(memory *heap, uint32_t threads, carom_job_runner *run_jobs, void *user) {
    (void)heap, (void)threads, (void)run_jobs, (void)user;
    return NULL;
}

void crew_destroy(memory *heap, crew *team) {
    (void)heap, (void)team;
}

uint32_t crew_size(const crew *team) {
    (void)team;
    return 1;
}

void crew_gather(crew *team, void (*lead)(void *context), void *context) {
    (void)team;
    lead(context);
}

uint32_t crew_split(crew *team, crew_task *task, void *context, uint32_t count, uint32_t grain) {
    (void)team, (void)grain;
    return task(context, 0, count);
}
/* NOLINTEND(misc-unused-parameters) */

#endif
