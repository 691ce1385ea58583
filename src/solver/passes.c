/* A parallel for over each colour. */
#include "solver/passes.h"

typedef struct pass_task {
    const kernels *kernels;
    const solver_context *context;
    solver_pass pass;
    const contact_batch *batch;
    point_block *point_blocks;
} pass_task;

static uint32_t solve_some_contacts(void *context, uint32_t first, uint32_t end) {
    const pass_task *task = context;
    const contact_batch *whole = task->batch;
    contact_batch share = {whole->blocks + first,
                           whole->polygon_blocks ? whole->polygon_blocks + first : NULL,
                           whole->block_flags + first, end - first, whole->independent};
    task->kernels->contacts(task->context, task->pass, &share, 1);
    return 0;
}

void pass_over_contacts(struct solver *solver, solver_pass pass) {
    if (!has_workers(solver->workers)) {
        solver->kernels->contacts(&solver->context, pass, solver->batches, solver->batch_count);
        return;
    }
    pass_task task = {solver->kernels, &solver->context, pass, solver->batches, NULL};
    for (; task.batch < solver->batches + solver->batch_count; task.batch++) {
        parallel_for(task.batch->independent ? solver->workers : NULL, solve_some_contacts, &task,
                     task.batch->count, task.batch->polygon_blocks ? BLOCK_GRAIN / 2 : BLOCK_GRAIN);
    }
}

static uint32_t solve_some_point_joints(void *context, uint32_t first, uint32_t end) {
    const pass_task *task = context;
    task->kernels->point_joints(task->context, task->pass, task->point_blocks + first, end - first);
    return 0;
}

void pass_over_point_joints(struct solver *solver, solver_pass pass) {
    const uint32_t *first = solver->first_point_blocks;
    pass_task task = {solver->kernels, &solver->context, pass, NULL, NULL};
    for (uint32_t color = 0; color <= COLORS && first[color] < solver->point_blocks.count; color++) {
        task.point_blocks = solver->point_blocks.at + first[color];
        parallel_for(color < COLORS ? solver->workers : NULL, solve_some_point_joints, &task,
                     first[color + 1] - first[color], BLOCK_GRAIN / 2);
    }
}

static uint32_t integrate_some_velocities(void *context, uint32_t first, uint32_t end) {
    const struct solver *solver = context;
    solver->kernels->integrate_velocities(&solver->context, first, end);
    return 0;
}

void integrate_velocities(struct solver *solver) {
    parallel_for(solver->workers, integrate_some_velocities, solver, solver->body_ids.count / 2,
                 BODY_PAIR_GRAIN);
}

static uint32_t integrate_some_positions(void *context, uint32_t first, uint32_t end) {
    const struct solver *solver = context;
    solver->kernels->integrate_positions(&solver->context, first, end);
    return 0;
}

void integrate_positions(struct solver *solver) {
    parallel_for(solver->workers, integrate_some_positions, solver, solver->body_ids.count / 2,
                 BODY_PAIR_GRAIN);
}

bool any_block_bounces(const struct solver *solver) {
    EACH (const uint8_t, block_flags, solver->block_flags) {
        if (*block_flags & BLOCK_BOUNCES) {
            return true;
        }
    }
    return false;
}
