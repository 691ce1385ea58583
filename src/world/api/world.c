/* Making a world, and reading and changing its settings. */
#include "base/number.h"
#include "defs/property.h"
#include "kernels/choose.h"
#include "sim/events.h"
#include "sim/sleep.h"
#include "world/checks.h"
#include "world/edit/bodies.h"
#include "world/edit/bounds.h"
#include "world/snapshot/state.h"

#include <string.h>

const char *carom_version(void) {
    return CAROM_VERSION;
}

static tolerances tolerances_for(double meter, double given_rest_speed) {
    double rest_speed = given_rest_speed == CAROM_AUTO ? REST_SPEED * meter : given_rest_speed;
    return (tolerances){
        .zero_gap = ZERO_GAP * meter,
        .slop = SLOP * meter,
        .contact_margin = CONTACT_MARGIN * meter,
        .seam_height = SEAM_HEIGHT * meter,
        .rest_speed = rest_speed,
        .lasting_speed = max_f64(rest_speed, MIN_LASTING_SPEED * meter),
        .impact_speed = IMPACT_SPEED * meter,
        .drift_speed = DRIFT_SPEED * meter,
        .sleep_speed = SLEEP_SPEED * meter,
        .max_push_speed = MAX_PUSH_SPEED * meter,
        .min_pressing = MIN_PRESSING * meter,
        .square_meter = meter * meter,
    };
}

static carom_status check_settings(carom_world *world, const carom_world_def *def) {
    const carom_world_def *host = &world->host;
    const char *fixed = def->id != host->id             ? "id"
                        : def->simd != host->simd       ? "simd"
                        : def->threads != host->threads ? "threads"
                        : def->allocate != host->allocate || def->release != host->release ||
                                def->allocator_user != host->allocator_user
                            ? "allocate"
                        : def->run_jobs != host->run_jobs || def->jobs_user != host->jobs_user ? "run_jobs"
                                                                                               : NULL;
    if (fixed) {
        return REFUSE(world, fixed, "%s is fixed once the world exists; start from carom_world_get", fixed);
    }
    if (def->units_per_meter != world->settings.units_per_meter && world->sim.body_slots.living > 1) {
        return REFUSE(world, "units_per_meter",
                      "units_per_meter is fixed once there are bodies; set it first");
    }
    if (def->bounded && !(def->bounds_min.x < def->bounds_max.x && def->bounds_min.y < def->bounds_max.y)) {
        return REFUSE(world, "bounds_max",
                      "bounds_max is (%s, %s); make each part larger than that of (%s, %s)",
                      number_text(def->bounds_max.x).text, number_text(def->bounds_max.y).text,
                      number_text(def->bounds_min.x).text, number_text(def->bounds_min.y).text);
    }
    return check_bodies_fit_bounds(world, def);
}

/* The new text may be part of the old, which then needs no more room. */
static bool keep_stage(carom_world *world, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    if (!array_resize(&world->sim.heap, &world->stage, size)) {
        return false;
    }
    if (text) {
        memmove(world->stage.at, text, size);
    }
    return true;
}

static void wake_everything(struct sim *sim) {
    for (uint32_t id = 0; id < sim->bodies.count; id++) {
        if (slot_is_live(&sim->body_slots, id) && is_dynamic(sim, id)) {
            wake_body(sim, id);
        }
    }
}

static carom_status apply_settings(carom_world *world, const carom_world_def *def) {
    struct sim *sim = &world->sim;
    TRY(check_settings(world, def));
    TRY(need_memory(world, make_room_for_bounds(world, def) && keep_stage(world, def->stage)));
    if (!vec_equal(def->gravity, sim->settings.gravity) || (sim->settings.may_sleep && !def->sleep) ||
        def->contact_hook != sim->contact_hook || def->contact_user != sim->contact_user) {
        wake_everything(&world->sim);
    }
    sim->contact_hook = def->contact_hook;
    sim->contact_user = def->contact_user;
    if (def->rate != sim->settings.rate || def->step != sim->clock.step ||
        def->time != step_start_time(sim)) {
        sim->clock.epoch_step = sim->clock.step = def->step;
        sim->clock.epoch_time = def->time;
        world->clock.frame++;
    }
    sim->settings.gravity = def->gravity;
    sim->settings.rate = def->rate;
    sim->settings.step_seconds = 1 / def->rate;
    sim->settings.impact_budget = def->impact_budget;
    sim->settings.may_sleep = def->sleep;
    sim->tolerance = tolerances_for(def->units_per_meter, def->rest_speed);
    set_bounds(world, def);
    world->settings.units_per_meter = def->units_per_meter;
    world->settings.rest_speed = def->rest_speed;
    world->settings.y_axis = def->y_axis;
    world->clock.time_scale = def->time_scale;
    world->clock.max_frame_time = def->max_frame_time;
    world->clock.paused = def->paused;
    return CAROM_OK;
}

static carom_status init_world(carom_world *world, const carom_world_def *def) {
    world->host = *def;
    world->clock.frame = 1;
    world->sim.settings.world_id = def->id;
    world->sim.counters.free_sleeping_contact = NONE;
    world->sim.broad.kernels = choose_kernels(def->simd);
    world->sim.pool =
        thread_pool_create(&world->sim.heap, (uint32_t)def->threads, def->run_jobs, def->jobs_user);
    TRY(need_memory(world, !world->sim.heap.failed && make_room_for_body(&world->sim)));
    add_body(&world->sim, CAROM_STATIC);
    return apply_settings(world, def);
}

carom_status carom_world_create(const carom_world_def *def, carom_world **world, carom_error *error) {
    CLEAR(error);
    if (!world) {
        return error_set(error, CAROM_ERR_ARG, "world",
                         "world is NULL; pass the address of a pointer to fill");
    }
    *world = NULL;
    carom_world_def full;
    TRY(def_accept_new_world(def, &full, error));
    memory heap = {full.allocate, full.release, full.allocator_user, 0, false};
    carom_world *made = memory_allocate(&heap, sizeof *made);
    if (!made) {
        return error_no_memory(error);
    }
    memset(made, 0, sizeof *made);
    made->sim.heap = heap;
    carom_status status = init_world(made, &full);
    if (status != CAROM_OK) {
        DELIVER(error, made->error);
        carom_world_destroy(made);
        return status;
    }
    *world = made;
    return CAROM_OK;
}

void carom_world_destroy(carom_world *world) {
    if (need_world(world) != CAROM_OK || need_idle(world) != CAROM_OK) {
        return;
    }
    while (world->checkpoints) {
        carom_checkpoint_destroy(world, world->checkpoints);
    }
    carom_history_limit(world, 0);
    free_arrays(world);
    thread_pool_destroy(&world->sim.heap, world->sim.pool);
    memory heap = world->sim.heap;
    memory_release(&heap, world);
}

carom_status carom_world_get(carom_world *world, carom_world_def *def) {
    TRY(need_world(world));
    const struct sim *sim = &world->sim;
    carom_world_def full = world->host;
    full.stage = world->stage.count > 0 ? world->stage.at : NULL;
    full.y_axis = world->settings.y_axis;
    full.sleep = sim->settings.may_sleep;
    full.bounded = world->settings.bounded;
    full.paused = world->clock.paused;
    full.units_per_meter = world->settings.units_per_meter;
    full.gravity = sim->settings.gravity;
    full.rate = sim->settings.rate;
    full.rest_speed = world->settings.rest_speed;
    full.impact_budget = sim->settings.impact_budget;
    full.bounds_min = world->settings.bounds_min;
    full.bounds_max = world->settings.bounds_max;
    full.wrap = world->settings.wrap;
    full.time_scale = world->clock.time_scale;
    full.max_frame_time = world->clock.max_frame_time;
    full.contact_hook = sim->contact_hook;
    full.contact_user = sim->contact_user;
    full.step = sim->clock.step;
    full.time = step_start_time(sim);
    return def_deliver(DEF_WORLD, &full, def, &world->error);
}

carom_status carom_world_set(carom_world *world, const carom_world_def *def) {
    carom_world_def full;
    TRY(need_world(world));
    TRY(def_accept(DEF_WORLD, def, &full, &world->error));
    return apply_settings(world, &full);
}

const carom_error *carom_world_error(const carom_world *world) {
    static const carom_error no_world = {CAROM_ERR_ARG, 0, 0, "world",
                                         "world is NULL; make one with carom_world_create"};
    static const carom_error in_hook = {CAROM_ERR_BUSY, 0, 0, "",
                                        "a contact hook may not use its world; use what it is told"};
    return !world ? &no_world : world->clock.stepping ? &in_hook : &world->error;
}

carom_status carom_world_read(carom_world *world, carom_world_stats *stats, uint32_t size) {
    deliver(stats, size, NULL, 0);
    TRY(need_world(world));
    const struct sim *sim = &world->sim;
    uint32_t awake = 0;
    EACH (uint32_t, id, sim->awake) {
        awake += is_awake(sim, *id);
    }
    carom_world_stats read = {
        .step = sim->clock.step,
        .time = step_start_time(sim),
        .bytes = sim->heap.held,
        .bodies = sim->body_slots.living - 1,
        .awake_bodies = awake,
        .shapes = sim->shape_slots.living - (world->settings.bounded ? 4 : 0),
        .joints = sim->joint_slots.living,
        .contacts = sim->stats.contacts,
        .impacts = sim->stats.impacts,
        .searches = sim->stats.searches,
        .held_back = sim->stats.held_back,
        .slices = sim->stats.slices,
        .over_budget = sim->stats.over_budget != 0,
        .simd_width = sim->broad.kernels->width,
        .threads = (int32_t)thread_pool_size(sim->pool),
    };
    deliver(stats, size, &read, sizeof read);
    return CAROM_OK;
}

carom_status carom_world_wall(carom_world *world, int32_t side, carom_shape *wall) {
    CLEAR(wall);
    TRY(need_world(world));
    if (side < CAROM_WALL_MIN_X || side > CAROM_WALL_MAX_Y) {
        return REFUSE(world, "side", "side is %d; use one of the CAROM_WALL_ constants", (int)side);
    }
    if (!world->settings.bounded) {
        return REFUSE(world, "bounded", "the world has no walls; set bounded first");
    }
    carom_shape handle = shape_handle(&world->sim, world->settings.walls[side]);
    DELIVER(wall, handle);
    return CAROM_OK;
}
