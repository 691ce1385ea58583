/* Cuts a step into slices, and runs the stages of each. */
#include "step/step.h"

#include "sim/cell_parts.h"
#include "sim/events.h"
#include "sim/stop_on_hit.h"
#include "step/begin.h"
#include "step/character/mover.h"
#include "step/constraints/solve.h"
#include "step/find_pairs.h"
#include "step/finish.h"
#include "step/narrowphase/classify.h"
#include "step/pending.h"
#include "step/targets.h"
#include "step/toi/event_loop.h"
#include "step/wrap.h"

/* A fast path, for most slices of a prediction: only ballistic balls are awake, and nothing is near them. */
ALWAYS_INLINE bool is_free_flight(const struct sim *sim) {
    return !sim->heap.failed && sim->slice.only_ballistic_balls && nothing_is_near(sim);
}

/* New cell parts may be sensors, or on a body that moves, so the slice then begins again. */
NEVER_INLINE void find_cells(struct sim *sim, uint32_t trees) {
    want_cells_for_slice(sim);
    if (!sim->slice.cells_missing) {
        return;
    }
    while (sim->slice.cells_missing && make_wanted_cells(sim) && sim->slice.cells_evicted) {
        want_cells_for_slice(sim);
    }
    begin_slice(sim, trees);
    bool any_moves = false;
    EACH (cell_range, range, sim->slice.wanted_cells) {
        any_moves |= is_awake(sim, sim->shapes.at[sim->maps.at[range->map].shape].body);
    }
    if (any_moves) {
        predict_paths(sim);
    }
    broadphase_rebuild_if_needed(&sim->heap, &sim->broad);
}

/* The stages of a slice. One that runs out of memory sets heap.failed, and the later ones then do nothing:
 * a slice happens whole or not at all. */
ALWAYS_INLINE bool try_slice(struct sim *sim, uint32_t trees) {
    begin_slice(sim, trees);
    predict_paths(sim);
    if (has_tiles(sim)) {
        find_cells(sim, trees);
    }
    find_pairs(sim);
    if (is_free_flight(sim)) {
        advance_bodies(sim);
        return true;
    }
    update_contacts(sim);
    solve_constraints(sim);
    solve_impacts(sim);
    if (sim->heap.failed || sim->slice.cells_missing) {
        abort_slice(sim);
        return false;
    }
    finish_slice(sim);
    return true;
}

/* One that lacked cell parts is taken again, as if for the first time. */
static bool run_slice(struct sim *sim, uint32_t trees) {
    step_stats stats = sim->stats;
    while (!try_slice(sim, trees)) {
        if (sim->heap.failed || !make_wanted_cells(sim)) {
            return false;
        }
        sim->stats = stats;
    }
    return true;
}

static void end_step(struct sim *sim) {
    if (sim->controllers.count > 0) {
        EACH (uint32_t, id, sim->awake) {
            uint32_t index = sim->bodies.at[*id].controller;
            if (index != NONE) {
                sim->controllers.at[index].force = ZERO_VEC;
                sim->controllers.at[index].torque = 0;
            }
        }
    }
    if (sim->counters.any_target) {
        arrive_at_targets(sim);
    }
    if (sim->counters.any_user) {
        add_user_values(sim);
    }
    if (wraps(&sim->broad.wrap)) {
        wrap_events(sim);
    }
    slots_recycle(&sim->body_slots);
    slots_recycle(&sim->shape_slots);
    sim->clock.progress = (step_progress){0};
    sim->clock.step++;
    sim->slice.start = 0;
}

static bool take_slices(struct sim *sim, uint32_t trees) {
    step_progress *progress = &sim->clock.progress;
    sim->heap.failed = false;
    if (!is_mid_step(sim)) {
        uint32_t slices = sim->settings.rate >= MIN_SLICE_RATE
                              ? 1
                              : (uint32_t)(MIN_SLICE_RATE / sim->settings.rate + 0.999);
        *progress = (step_progress){.ticks = slices * TICKS_PER_SLICE, .slice_ticks = TICKS_PER_SLICE};
        sim->stats = (step_stats){0};
        if (sim->counters.any_target) {
            aim_at_targets(sim);
        }
    }
    for (;;) {
        sim->slice.start = seconds_in(sim, progress->ticks_done);
        sim->slice.wanted_cells.count = 0;
        sim->slice.cells_missing = false;
        if ((wraps(&sim->broad.wrap) && !wrap_bodies(sim)) || !flush_pending(sim)) {
            return false;
        }
        if (progress->ticks_done == progress->ticks) {
            end_step(sim);
            return true;
        }
        if (sim->counters.movers > 0 && !progress->movers_ready) {
            begin_movers(sim, trees, seconds_in(sim, progress->slice_ticks));
            progress->movers_ready = true;
        }
        if (!run_slice(sim, trees)) {
            return false;
        }
        if (sim->counters.movers > 0) {
            finish_movers(sim, trees);
        }
        if (sim->slice.stopped.count > 0) {
            disable_stopped_bodies(sim);
        }
        progress->movers_ready = false;
        progress->ticks_done += progress->slice_ticks;
        sim->stats.slices++;
    }
}

typedef struct step_task {
    struct sim *sim;
    uint32_t trees;
    bool taken;
} step_task;

static void run_step_task(void *context) {
    step_task *order = context;
    order->taken = take_slices(order->sim, order->trees);
}

bool take_step(struct sim *sim, uint32_t trees) {
    if (!has_workers(sim->pool) || sim->awake.count < MIN_BODIES_FOR_THREADS) {
        return take_slices(sim, trees);
    }
    step_task order = {sim, trees, false};
    sim->workers = sim->pool;
    thread_pool_run(sim->pool, run_step_task, &order);
    sim->workers = NULL;
    return order.taken;
}
