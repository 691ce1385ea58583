/* Stepping, and the fixed-step accumulator that turns real time into steps. */
#include "base/float_mode.h"
#include "base/number.h"
#include "base/sort.h"
#include "defs/property.h"
#include "sim/validate.h"
#include "step/step.h"
#include "step/targets.h"
#include "world/checks.h"
#include "world/edit/actions.h"
#include "world/edit/fields.h"
#include "world/edit/interpolation.h"
#include "world/edit/parts.h"

/* In one frame. A scene's rate, time scale and frame time could together ask for a billion. */
#define MAX_STEPS_DUE 10000.0

static carom_status report_overflow(carom_world *world) {
    uint32_t id = world->sim.overflowed;
    const char *name = label_text(&world->labels, world->sim.cold.at[id].name);
    return error_set(&world->error, CAROM_ERR_OVERFLOW, "",
                     "the body %s%s%s passed %s in place or speed, and was stopped; look for a force or a "
                     "restitution that is too large",
                     name ? "\"" : "at index ", name ? name : number_text(id - 1).text, name ? "\"" : "",
                     number_text(INPUT_LIMIT).text);
}

static carom_status report_unfinished_step(carom_world *world) {
    if (!world->sim.broad.pair_overflow) {
        return error_set(&world->error, CAROM_ERR_MEMORY, "", "out of memory; step again to go on from here");
    }
    world->sim.broad.pair_overflow = false;
    return error_set(
        &world->error, CAROM_ERR_LIMIT, "",
        "over a million pairs of moving and immovable shapes are near; thin them out or slow them");
}

/* Adds to the events. */
static carom_status step_world(carom_world *world) {
    struct sim *sim = &world->sim;
    float_mode caller_mode = float_mode_enter();
    world->clock.frame++;
    if (!is_mid_step(sim)) {
        sim->overflowed = NONE;
        sim->keyframes.count = 0;
        if (world->actions.count > 0) {
            take_actions(world, NONE);
        }
        if (sim->field_order.count > 0) {
            wake_around_fields(sim, NONE, NONE);
        }
    }
    world->clock.stepping = sim->contact_hook != NULL;
    bool taken = take_step(sim, ALL_TREES);
    world->clock.stepping = false;
    float_mode_leave(caller_mode);
    if (!taken) {
        return report_unfinished_step(world);
    }
    if (world->settings.removed_parts > 64 + sim->parts.count / 2) {
        compact_parts(world); /* out of memory, it can wait */
    }
#ifdef CAROM_ASSERTS
    ASSERT(!validate_sim(sim));
#endif
    return sim->overflowed == NONE ? CAROM_OK : report_overflow(world);
}

carom_status carom_world_step(carom_world *world) {
    TRY(need_world(world));
    TRY(need_idle(world));
    world->sim.events.count = is_mid_step(&world->sim) ? world->sim.events.count : 0;
    return step_world(world);
}

static bool keyframe_before(const void *a, const void *b) {
    return ((const keyframe *)a)->body < ((const keyframe *)b)->body;
}

/* A step that keeps what is needed to draw any moment in it. Short of memory, bodies are drawn as it ends. */
static carom_status step_with_keyframes(carom_world *world) {
    struct sim *sim = &world->sim;
    sim->keep_keyframes = !is_mid_step(sim) && keep_previous_motions(world);
    carom_status status = step_world(world);
    sim->keep_keyframes = false;
    keyframe_array *keyframes = &sim->keyframes;
    if (is_mid_step(sim) || !array_make_room(&sim->heap, keyframes, keyframes->count)) {
        world->clock.frame++;
    } else if (keyframes->count > 0) {
        sort_records(keyframes->at, keyframes->at + keyframes->count, keyframes->count, sizeof(keyframe),
                     keyframe_before);
    }
    return status;
}

static void call_hook(carom_world *world, carom_step_hook *hook, void *user) {
    const struct sim *sim = &world->sim;
    world->clock.in_hook = true;
    hook(&(carom_step_info){world, sim->clock.step, step_start_time(sim), 1 / sim->settings.rate}, user);
    world->clock.in_hook = false;
}

carom_status carom_world_advance(carom_world *world, double seconds, carom_step_hook *hook, void *user,
                                 uint32_t *steps) {
    const double whole_step = 1 - 1e-9; /* sixty frames of 1/60 s are sixty steps, however they round */
    CLEAR(steps);
    TRY(need_world(world));
    TRY(need_idle(world));
    TRY(check_number("seconds", seconds, 0, INPUT_LIMIT, &world->error));
    game_clock *clock = &world->clock;
    struct sim *sim = &world->sim;
    sim->events.count = is_mid_step(sim) ? sim->events.count : 0;
    double paid_for = min_f64(seconds, clock->max_frame_time) * clock->time_scale * sim->settings.rate;
    clock->due += clock->paused ? 0 : min_f64(paid_for, MAX_STEPS_DUE);
    if (sim->counters.any_target && clock->due >= whole_step && !clock->paused && !is_mid_step(sim)) {
        spread_moves(sim, (uint32_t)(clock->due + (1 - whole_step)));
    }
    carom_status outcome = CAROM_OK;
    for (uint32_t taken = 1; clock->due >= whole_step && !clock->paused; taken++) {
        if (hook && !is_mid_step(sim)) {
            call_hook(world, hook, user);
        }
        carom_status status = clock->due - 1 >= whole_step ? step_world(world) : step_with_keyframes(world);
        if (is_mid_step(sim)) {
            return status;
        }
        outcome = status == CAROM_OK ? outcome : status;
        clock->due -= 1;
        DELIVER(steps, taken);
    }
    clock->due = min_f64(clock->due, 1); /* a hook may have paused */
    return outcome;
}
