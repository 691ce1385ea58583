/* Prepare, solve, store. */
#include "step/constraints/solve.h"

#include "step/constraints/articulations.h"
#include "step/constraints/bodies.h"
#include "step/constraints/contacts.h"
#include "step/constraints/forces.h"
#include "step/constraints/jam.h"
#include "step/constraints/joint_rows.h"
#include "step/constraints/joints.h"
#include "step/constraints/overlap.h"
#include "step/constraints/rig_order.h"
#include "step/constraints/rigs.h"

/* A body with only soft springs on it drifts for half a sub-step before the first and after the last.
 * That makes the scheme Verlet's, which keeps a spring's energy and phase. */
static void drift_spring_bodies(struct sim *sim, float share) {
    struct solver *solver = &sim->solver;
    float seconds = share * solver->context.seconds;
    for (uint32_t index = solver->first_dynamic; index < solver->end_dynamic; index++) {
        if (!(sim->scratch.at[solver->body_ids.at[index]].flags & SLICE_HARD_CONSTRAINED)) {
            f32x4 velocity = solver->velocity.at[index];
            f32x4 *moved = &solver->displacement.at[index];
            *moved = (f32x4){moved->x + seconds * velocity.x, moved->y + seconds * velocity.y,
                             moved->z + seconds * velocity.z, moved->w};
        }
    }
}

static void begin_solver(struct sim *sim) {
    const tolerances *tolerance = &sim->tolerance;
    sim->solver.heap = &sim->heap;
    sim->solver.kernels = sim->broad.kernels;
    sim->solver.workers = sim->workers;
    solver_begin(&sim->solver, sim->slice.seconds,
                 (solver_tolerances){tolerance->zero_gap, tolerance->rest_speed, tolerance->max_push_speed});
}

void solve_constraints(struct sim *sim) {
    if (sim->heap.failed || (!sim->slice.any_in_solver && sim->awake_joints.count == 0)) {
        return;
    }
    if (sim->dirty.any_jammed) {
        begin_solver(sim);
        solve_jams(sim);
    }
    begin_solver(sim);
    uint32_t more_dummies = mark_jointed_bodies(sim);
    if (!find_rigs(sim) || !prepare_contacts(sim, false, more_dummies) || !prepare_joints(sim) ||
        !prepare_rigs(sim) || !prepare_articulations(sim) || !gather_bodies(sim) || !prepare_forces(sim)) {
        return;
    }
    bool springs = sim->solver.rows.count > 0;
    if (springs) {
        drift_spring_bodies(sim, 0.5F);
    }
    solver_run(&sim->solver);
    if (springs) {
        drift_spring_bodies(sim, -0.5F);
    }
    if (sim->slice.any_overlap) {
        undo_overlaps(sim);
    }
    finish_articulations(sim);
    store_contacts(sim);
    keep_driven_rigs_awake(sim);
    keep_driven_joints_awake(sim);
    write_back_bodies(sim);
}
