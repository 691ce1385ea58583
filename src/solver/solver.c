/* The sub-step loop. */
#include "solver/solver.h"

#include "solver/ground_friction.h"
#include "solver/joint_rows.h"
#include "solver/passes.h"
#include "solver/rig_solver.h"

/* A damped spring taken through one backward Euler step. */
static softness softness_of(double hertz, double damping_ratio, double seconds) {
    double frequency = 2 * PI * hertz;
    double damping = 2 * damping_ratio + seconds * frequency;
    double strength = seconds * frequency * damping;
    return (softness){(float)(frequency / damping), (float)(strength / (1 + strength))};
}

void solver_begin(struct solver *solver, double seconds, solver_tolerances tolerance) {
    solver->substeps = substeps_in(seconds);
    seconds /= solver->substeps;
    solver->context = (solver_context){
        .seconds = (float)seconds,
        .rate = (float)(1 / seconds),
        .circle_contact = softness_of(CIRCLE_CONTACT_FREQUENCY, CONTACT_DAMPING_RATIO, seconds),
        .polygon_contact = softness_of(POLYGON_CONTACT_FREQUENCY, CONTACT_DAMPING_RATIO, seconds),
        .joint = softness_of(JOINT_FREQUENCY, JOINT_DAMPING_RATIO, seconds),

        .max_push_speed = (float)tolerance.max_push_speed,
        .zero_gap = (float)tolerance.zero_gap,
        .rest_speed = (float)tolerance.rest_speed,
    };
    solver->body_ids.count = solver->point_blocks.count = solver->joints.count = solver->rows.count = 0;
    solver->batch_count = solver->sliding.count = 0;
    rig_set *set = &solver->rigs;
    set->rigs.count = set->links.count = set->blocks.count = set->rows.count = set->joints.count =
        set->contacts.count = 0;
    articulation_set *articulations = &solver->articulations;
    articulations->all.count = articulations->links.count = articulations->blocks.count =
        articulations->nodes.count = 0;
}

bool solver_reserve_bodies(struct solver *solver) {
    memory *heap = solver->heap;
    /* The passes over bodies take them in twos. */
    if (solver->body_ids.count % 2 != 0 && !array_push(heap, &solver->body_ids, EMPTY_BODY)) {
        return false;
    }
    uint32_t count = solver->body_ids.count;
    if (!array_reserve(heap, &solver->velocity, count) ||
        !array_reserve(heap, &solver->free_velocity, count) ||
        !array_reserve(heap, &solver->displacement, count) || !array_reserve(heap, &solver->damping, count) ||
        !array_reserve(heap, &solver->delta_velocity, count)) {
        return false;
    }
    solver->context.bodies =
        (solver_bodies){solver->velocity.at, solver->free_velocity.at, solver->displacement.at,
                        solver->damping.at, solver->delta_velocity.at};
    return true;
}

/* Contacts come after iterated joints, so that where a joint and a wall disagree, the wall wins. A rig has
 * its walls among its own rows, so it has the last word but for ground friction. That is bounded, and comes
 * both first and last, so that what it can hold neither loads its neighbours nor creeps. */
static void run_pass(struct solver *solver, solver_pass pass, uint32_t substep) {
    bool sliding = solver->sliding.count > 0 && pass != PASS_PREPARE;
    if (sliding) {
        pass_over_sliding_bodies(solver);
    }
    if (solver->rows.count + solver->point_blocks.count > 0) {
        run_joint_rows(solver, pass);
        pass_over_point_joints(solver, pass);
    }
    if (pass == PASS_SOLVE && substep == 0) {
        pass_over_rigs(solver, RIGS_WARM_START, 0);
    }
    pass_over_contacts(solver, pass);
    const rig_stage stages[] = {
        [PASS_PREPARE] = RIGS_PREPARE, [PASS_SOLVE] = RIGS_SOLVE, [PASS_RELAX] = RIGS_RELAX};
    pass_over_rigs(solver, stages[pass], substep);
    if (sliding) {
        pass_over_sliding_bodies(solver);
    }
}

void solver_run(struct solver *solver) {
    if (solver->body_ids.count == 0) {
        return;
    }
    run_pass(solver, PASS_PREPARE, 0);
    bool bounces = any_block_bounces(solver);
    for (uint32_t substep = 0; substep < solver->substeps; substep++) {
        if (bounces) {
            pass_over_contacts(solver, PASS_RESTITUTION);
        }
        integrate_velocities(solver);
        run_pass(solver, PASS_SOLVE, substep);
        integrate_positions(solver);
        run_pass(solver, PASS_RELAX, substep);
    }
    pass_over_rigs(solver, RIGS_RUN_UNSHARED, 0);
}
