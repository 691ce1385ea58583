#include "step/solver.h"

#include "step/forces.h"
#include "step/joint_solver.h"
#include "step/seating.h"

#include <string.h>

/* Contacts and joints are springs of a quarter of the sub-step rate: any stiffer, and piles never calm. */
#define SPRING_FREQUENCY (SUBSTEP_RATE / 4)
#define CONTACT_DAMPING_RATIO 10.0
#define JOINT_DAMPING_RATIO 2.0

enum { JAM_PASSES = 256 };

/* A damped spring taken through one backward Euler step. */
static softness softness_of(double damping_ratio, double seconds) {
    double frequency = 2 * PI * SPRING_FREQUENCY;
    double damping = 2 * damping_ratio + seconds * frequency;
    double strength = seconds * frequency * damping;
    return (softness){(float)(frequency / damping), (float)(strength / (1 + strength))};
}

/* Returns the number of sub-steps. */
static uint32_t set_context(sim *world) {
    uint32_t substeps = (uint32_t)(world->now.seconds * SUBSTEP_RATE + 0.999);
    substeps = max_u32(substeps, 1);
    double seconds = world->now.seconds / substeps;
    world->solver.context = (solver_context){
        .seconds = (float)seconds,
        .rate = (float)(1 / seconds),
        .contact = softness_of(CONTACT_DAMPING_RATIO, seconds),
        .joint = softness_of(JOINT_DAMPING_RATIO, seconds),
        .max_push_speed = (float)world->state.limits.push_speed,
        .rest_speed = (float)world->state.limits.rest_speed,
    };
    return substeps;
}

static void run_contacts(sim *world, solver_pass pass) {
    const solver *work = &world->solver;
    for (uint32_t i = 0; i < work->batch_count; i++) {
        world->broad.code->contacts(&work->context, pass, &work->batches[i]);
    }
}

static void run_pass(sim *world, solver_pass pass) {
    if (world->awake_joints.count > 0) {
        run_joints(world, pass);
    }
    run_contacts(world, pass);
}

static bool is_jammed(const sim *world, uint32_t id) {
    return world->bodies.at[id].flags & BODY_JAMMED || !is_dynamic(world, id);
}

/* When a heavy body lands on a light one, their impacts come ever faster until both stick. One pass a
 * sub-step would take many slices to stop them, and the warm start would then throw them back up. So
 * such a small island is first brought to rest by many rigid passes, which are not warm-started from. */
static void settle_jams(sim *world) {
    solver *work = &world->solver;
    work->jammed.count = 0;
    EACH (seat, taken, world->now.seats) {
        if (is_jammed(world, taken->body_a) && is_jammed(world, taken->body_b)) {
            (void)array_push(&world->heap, &work->jammed, *taken);
        }
    }
    if (work->jammed.count == 0 || !seat_contacts(world, work->jammed.at, work->jammed.count, 0)) {
        return;
    }
    EACH (contact_block, block, work->blocks) {
        memset(block->point.impulse, 0, sizeof block->point.impulse);
        memset(block->tangent_impulse, 0, sizeof block->tangent_impulse);
        memset(block->rolling_impulse, 0, sizeof block->rolling_impulse);
    }
    EACH (lever_block, block, work->levers) {
        memset(block->second.impulse, 0, sizeof block->second.impulse);
    }
    run_contacts(world, PASS_PREPARE);
    for (int pass = 0; pass < JAM_PASSES; pass++) {
        run_contacts(world, PASS_RIGID);
    }
    for (uint32_t slot = 0; slot < work->owners.count; slot++) {
        quad velocity = work->velocity.at[slot];
        motion *first = &world->paths.at[work->owners.at[slot]].way.first;
        first->velocity = (vec){velocity.x, velocity.y};
        first->spin = velocity.z;
        tally *note = &world->tallies.at[work->owners.at[slot]];
        note->flags |= TALLY_PUSHED;
    }
}

/* A body with only soft springs on it drifts for half a sub-step before the first and after the last.
 * That makes the scheme Verlet's, which keeps a spring's energy and phase. */
static void drift_loose_bodies(sim *world, float share) {
    solver *work = &world->solver;
    float seconds = share * work->context.seconds;
    for (uint32_t slot = 0; slot < work->owners.count; slot++) {
        if (!(world->tallies.at[work->owners.at[slot]].flags & TALLY_BOUND)) {
            quad velocity = work->velocity.at[slot];
            quad *moved = &work->moved.at[slot];
            *moved = (quad){moved->x + seconds * velocity.x, moved->y + seconds * velocity.y,
                            moved->z + seconds * velocity.z, 0};
        }
    }
}

static void take_substeps(sim *world, uint32_t substeps) {
    solver *work = &world->solver;
    const kernels *code = world->broad.code;
    if (work->velocity.count % 2 != 0) {
        slot_for(world, GROUND);
    }
    run_pass(world, PASS_PREPARE);
    for (uint32_t substep = 0; substep < substeps; substep++) {
        run_contacts(world, PASS_BOUNCE);
        code->accelerate(&work->context, 0, work->velocity.count);
        if (substep == 0) {
            run_pass(world, PASS_WARM);
        }
        run_pass(world, PASS_SOFT);
        code->move(&work->context, 0, work->velocity.count);
        run_pass(world, PASS_RIGID);
    }
}

static void follow_solver(sim *world) {
    const solver *work = &world->solver;
    double rate = 1 / world->now.seconds;
    for (uint32_t slot = 0; slot < work->owners.count; slot++) {
        uint32_t id = work->owners.at[slot];
        if (!(world->tallies.at[id].flags & TALLY_PUSHED)) {
            continue;
        }
        quad moved = work->moved.at[slot];
        quad end = work->velocity.at[slot];
        if (!(fabsf(moved.x) + fabsf(moved.y) + fabsf(moved.z) + fabsf(end.x) + fabsf(end.y) + fabsf(end.z) <
              1e20F)) {
            world->tallies.at[id].flags |= TALLY_RUNAWAY;
            moved = end = (quad){0, 0, 0, 0};
        }
        /* Adding zero turns -0 into 0. A zero's sign is all that may differ between SIMD widths. */
        path *route = &world->paths.at[id];
        motion chord = {route->way.first.center,
                        {moved.x * rate + 0.0, moved.y * rate + 0.0},
                        route->way.first.angle,
                        moved.z * rate + 0.0};
        route->way = (flight){.first = chord};
        route->banked = (vec){(end.x + 0.0) - chord.velocity.x, (end.y + 0.0) - chord.velocity.y};
        route->banked_spin = (end.z + 0.0) - chord.spin;
    }
}

void run_solver(sim *world) {
    slice *now = &world->now;
    uint32_t substeps = set_context(world);
    world->counts.contacts = now->seats.count;
    if (world->state.any_jammed) {
        settle_jams(world);
    }
    uint32_t more_slots = mark_jointed_bodies(world);
    if (!seat_contacts(world, now->seats.at, now->seats.count, more_slots) || !seat_joints(world)) {
        return;
    }
    bool springs = world->solver.rows.count > 0;
    if (springs) {
        drift_loose_bodies(world, 0.5F);
    }
    take_substeps(world, substeps);
    if (springs) {
        drift_loose_bodies(world, -0.5F);
    }
    unseat_contacts(world);
    follow_solver(world);
}
