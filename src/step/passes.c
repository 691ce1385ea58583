#include "step/passes.h"

/* Each is about a microsecond of work. */
enum { BLOCK_GRAIN = 32, SLOT_PAIR_GRAIN = 512 };

typedef struct errand {
    const kernels *code;
    const solver_context *context;
    solver_pass pass;
    const contact_batch *batch;
    pin_block *pins;
} errand;

static uint32_t solve_some_contacts(void *context, uint32_t first, uint32_t end) {
    const errand *job = context;
    const contact_batch *whole = job->batch;
    contact_batch share = {whole->blocks + first, whole->levers ? whole->levers + first : NULL,
                           whole->traits + first, end - first, true};
    job->code->contacts(job->context, job->pass, &share);
    return 0;
}

void pass_over_contacts(sim *world, solver_pass pass) {
    const solver *work = &world->solver;
    errand job = {world->broad.code, &work->context, pass, work->batches, NULL};
    for (; job.batch < work->batches + work->batch_count; job.batch++) {
        if (job.batch->independent) {
            share_out(world->hands, solve_some_contacts, &job, job.batch->count,
                      job.batch->levers ? BLOCK_GRAIN / 2 : BLOCK_GRAIN);
            continue;
        }
        for (uint32_t block = 0; block < job.batch->count; block++) {
            solve_some_contacts(&job, block, block + 1);
        }
    }
}

static uint32_t solve_some_pins(void *context, uint32_t first, uint32_t end) {
    const errand *job = context;
    job->code->pins(job->context, job->pass, job->pins + first, end - first);
    return 0;
}

void pass_over_pins(sim *world, solver_pass pass) {
    const solver *work = &world->solver;
    const uint32_t *first = work->first_pins;
    errand job = {world->broad.code, &work->context, pass, NULL, NULL};
    for (uint32_t color = 0; color <= COLORS && first[color] < work->pins.count; color++) {
        job.pins = work->pins.at + first[color];
        share_out(color < COLORS ? world->hands : NULL, solve_some_pins, &job,
                  first[color + 1] - first[color], BLOCK_GRAIN / 2);
    }
}

static uint32_t accelerate_some(void *context, uint32_t first, uint32_t end) {
    const sim *world = context;
    world->broad.code->accelerate(&world->solver.context, first, end);
    return 0;
}

void accelerate_slots(sim *world) {
    share_out(world->hands, accelerate_some, world, world->solver.owners.count / 2, SLOT_PAIR_GRAIN);
}

static uint32_t move_some(void *context, uint32_t first, uint32_t end) {
    const sim *world = context;
    world->broad.code->move(&world->solver.context, first, end);
    return 0;
}

void move_slots(sim *world) {
    share_out(world->hands, move_some, world, world->solver.owners.count / 2, SLOT_PAIR_GRAIN);
}

bool any_block_bounces(const solver *work) {
    EACH (const uint8_t, traits, work->traits) {
        if (*traits & BLOCK_BOUNCES) {
            return true;
        }
    }
    return false;
}
