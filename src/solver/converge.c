/* Projected Gauss-Seidel with Nesterov's acceleration: after each pass the impulses and velocities are
 * carried on by a share of their last change. One is linear in the other, so they still agree. The share
 * starts again from nothing whenever the kinetic energy, which the passes minimise, rises. */
#include "solver/converge.h"

#include "solver/passes.h"

#include <string.h>

enum { IMPULSES_IN_BLOCK = 4 * LANES };

/* Twice the kinetic energy of the bodies' centres. */
static double linear_energy(const struct solver *solver) {
    double sum = 0;
    for (uint32_t index = solver->first_dynamic; index < solver->end_dynamic; index++) {
        f32x4 velocity = solver->velocity.at[index];
        sum += (squared(velocity.x) + squared(velocity.y)) / velocity.w;
    }
    return sum;
}

/* The squared distance from other velocities, weighted by mass. Unlike the change of kinetic energy, it does
 * not depend on how fast the island as a whole moves. */
static double distance_from(const struct solver *solver, const f32x4 *others) {
    double sum = 0;
    for (uint32_t index = solver->first_dynamic; index < solver->end_dynamic; index++) {
        f32x4 velocity = solver->velocity.at[index];
        sum += (squared(velocity.x - others[index].x) + squared(velocity.y - others[index].y)) / velocity.w;
    }
    return sum;
}

/* For one run of LANES floats in each of `count` records. Returns the end of `previous`. */
static float *extrapolate(const struct solver *solver, void *records, size_t size, uint32_t count,
                          size_t offset, float *previous, float share) {
    if (count > 0) {
        solver->kernels->extrapolate((float *)records + offset / sizeof(float), size / sizeof(float), count,
                                     previous, share);
    }
    return previous + (size_t)count * LANES;
}

static void extrapolate_all(struct solver *solver, float share) {
    const size_t impulses[] = {offsetof(contact_block, point.impulse),
                               offsetof(contact_block, tangent_impulse),
                               offsetof(contact_block, rolling_impulse)};
    float *previous = solver->previous.at;
    for (size_t i = 0; i < COUNT_OF(impulses); i++) {
        previous = extrapolate(solver, solver->blocks.at, sizeof(contact_block), solver->blocks.count,
                               impulses[i], previous, share);
    }
    previous =
        extrapolate(solver, solver->polygon_blocks.at, sizeof(polygon_block), solver->polygon_blocks.count,
                    offsetof(polygon_block, second.impulse), previous, share);
    extrapolate(solver, solver->velocity.at, 2 * sizeof(f32x4), solver->body_ids.count / 2, 0, previous,
                share);
}

static void clear_impulses(struct solver *solver) {
    EACH (contact_block, block, solver->blocks) {
        memset(block->point.impulse, 0, sizeof block->point.impulse);
        memset(block->tangent_impulse, 0, sizeof block->tangent_impulse);
        memset(block->rolling_impulse, 0, sizeof block->rolling_impulse);
    }
    EACH (polygon_block, block, solver->polygon_blocks) {
        memset(block->second.impulse, 0, sizeof block->second.impulse);
    }
}

bool solver_converge(struct solver *solver) {
    uint64_t values = (uint64_t)solver->blocks.count * IMPULSES_IN_BLOCK + 4ULL * solver->body_ids.count;
    if (!array_resize(solver->heap, &solver->previous, values) ||
        !array_reserve(solver->heap, &solver->checked, solver->end_dynamic)) {
        return false;
    }
    memset(solver->previous.at, 0, solver->previous.count * sizeof(float));
    clear_impulses(solver);
    pass_over_contacts(solver, PASS_PREPARE);
    extrapolate_all(solver, 0);
    double last_energy = HUGE_VAL;
    float streak = 0;
    for (uint32_t left = (uint32_t)JAM_PASSES; left > 0; left--) {
        if (left % JAM_CHECK_INTERVAL == 0) {
            /* The free velocities are still those from before the first pass. */
            bool converged =
                left < JAM_PASSES && distance_from(solver, solver->checked.at) <=
                                         JAM_TOLERANCE * distance_from(solver, solver->free_velocity.at);
            left = converged ? 2 : left;
            memcpy(solver->checked.at, solver->velocity.at, solver->end_dynamic * sizeof(f32x4));
        }
        pass_over_contacts(solver, PASS_RELAX);
        double energy = linear_energy(solver);
        /* The last two are plain, which leaves no impulse below zero. */
        streak = energy > last_energy || left <= 2 ? 0 : streak + 1;
        last_energy = energy;
        extrapolate_all(solver, streak / (streak + 3));
    }
    return true;
}
