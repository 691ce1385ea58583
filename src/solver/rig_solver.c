/* Takes each rig through a pass. Velocities are doubles meanwhile, since the impulses on a light link all but
 * cancel. */
#include "solver/rig_solver.h"

#include "solver/rig_pass.h"
#include "solver/rig_rows.h"
#include "solver/rig_stiffness.h"
#include "solver/rig_substeps.h"

static vec3 widened(f32x4 value) {
    return (vec3){{value.x, value.y, value.z}};
}

static f32x4 narrowed(const vec3 *value, float w) {
    return (f32x4){(float)value->at[0], (float)value->at[1], (float)value->at[2], w};
}

static void read_displacements(const struct solver *solver, index_range links) {
    EACH_IN (rig_link, link, solver->rigs.links, links) {
        link->displacement = widened(solver->displacement.at[link->index]);
    }
}

static void read_velocities(const struct solver *solver, index_range links) {
    EACH_IN (rig_link, link, solver->rigs.links, links) {
        link->velocity = widened(solver->velocity.at[link->index]);
    }
}

static void write_velocities(const struct solver *solver, index_range links) {
    EACH_IN (const rig_link, link, solver->rigs.links, links) {
        solver->velocity.at[link->index] = narrowed(&link->velocity, solver->velocity.at[link->index].w);
    }
}

/* With the free velocities, which tell what the rows did in the last sub-step. */
static void write_displacements(const struct solver *solver, index_range links) {
    EACH_IN (const rig_link, link, solver->rigs.links, links) {
        vec3 coasting = link->velocity;
        add_scaled3(&coasting, &link->applied, -1);
        solver->displacement.at[link->index] = narrowed(&link->displacement, 0);
        solver->free_velocity.at[link->index] = narrowed(&coasting, solver->velocity.at[link->index].w);
    }
}

static void prepare_rig(const struct solver *solver, rig *group) {
    read_velocities(solver, group->links);
    read_velocities(solver, group->immovables);
    place_rig(&solver->rigs, group);
    stiffen_rig(&solver->rigs, group, solver->context.seconds, 0);
    group->steady_swing = group->swing * squared(solver->context.rate);
}

static void solve_shared_rig(const struct solver *solver, rig *group) {
    aim_rig(&solver->rigs, group, &solver->context, PASS_SOLVE);
    read_velocities(solver, group->links);
    solve_rig(&solver->rigs, group, &solver->context);
    write_velocities(solver, group->links);
}

static void solve_shared_rig_again(const struct solver *solver, rig *group) {
    read_velocities(solver, group->links);
    settle_rig(&solver->rigs, group, &solver->context, PASS_SOLVE);
    write_velocities(solver, group->links);
}

static void relax_shared_rig(const struct solver *solver, rig *group) {
    read_displacements(solver, group->links);
    read_displacements(solver, group->immovables);
    place_rig(&solver->rigs, group);
    read_velocities(solver, group->links);
    relax_rig(&solver->rigs, group, &solver->context);
    write_velocities(solver, group->links);
}

static void run_unshared_rig(const struct solver *solver, rig *group) {
    take_rig_substeps(solver, group);
    write_velocities(solver, group->links);
    write_displacements(solver, group->links);
}

typedef struct rig_task {
    const struct solver *solver;
    rig_stage stage;
    uint32_t substep;
} rig_task;

static uint32_t pass_over_some_rigs(void *context, uint32_t first, uint32_t end) {
    const rig_task *task = context;
    const struct solver *solver = task->solver;
    for (rig *group = solver->rigs.rigs.at + first; group < solver->rigs.rigs.at + end; group++) {
        if (task->stage != RIGS_PREPARE && group->shares_bodies == (task->stage == RIGS_RUN_UNSHARED)) {
            continue;
        }
        switch (task->stage) {
        case RIGS_PREPARE:
            prepare_rig(solver, group);
            break;
        case RIGS_WARM_START:
            solve_shared_rig(solver, group);
            break;
        case RIGS_SOLVE:
            (task->substep == 0 ? solve_shared_rig_again : solve_shared_rig)(solver, group);
            break;
        case RIGS_RELAX:
            relax_shared_rig(solver, group);
            break;
        case RIGS_RUN_UNSHARED:
            run_unshared_rig(solver, group);
            break;
        }
    }
    return 0;
}

/* Each share of the blocks has scratch space of its own. */
static uint32_t pass_over_some_articulations(void *context, uint32_t first, uint32_t end) {
    const rig_task *task = context;
    const struct solver *solver = task->solver;
    const articulation_set *set = &solver->articulations;
    for (size_t share = first; share < end; share++) {
        for (size_t i = share * set->blocks.count / set->shares;
             i < (share + 1) * set->blocks.count / set->shares; i++) {
            if ((set->blocks.at[i].substeps > 0) == (task->stage == RIGS_RUN_UNSHARED)) {
                solver->kernels->articulations(&solver->context, task->stage, task->substep, solver->substeps,
                                               &set->blocks.at[i],
                                               set->scratch.at + set->scratch.count / set->shares * share);
            }
        }
    }
    return 0;
}

void pass_over_rigs(struct solver *solver, rig_stage stage, uint32_t substep) {
    if (solver->articulations.blocks.count > 0 && stage != RIGS_PREPARE) {
        parallel_for(solver->workers, pass_over_some_articulations, &(rig_task){solver, stage, substep},
                     solver->articulations.shares, 1);
    }
    if (solver->rigs.rigs.count > 0) {
        parallel_for(solver->workers, pass_over_some_rigs, &(rig_task){solver, stage, substep},
                     solver->rigs.rigs.count, RIG_GRAIN);
    }
}
