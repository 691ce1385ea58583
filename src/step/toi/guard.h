/* The tunnelling guard. The solver is soft, and must not be a way through a wall. So where it may let a
 * part sink far, a circle well inside the part, its core, is swept against the other, and the body's
 * motion is clamped if that hits. */
#ifndef CAROM_STEP_TOI_GUARD_H
#define CAROM_STEP_TOI_GUARD_H

#include "sim/sim.h"

/* Between two dynamic bodies, the guard only keeps one from passing right through the other. Two that are
 * clamped could stop each other by turns for ever, so it gives up once either is crushed. */
ALWAYS_INLINE bool may_pass_through(const struct sim *sim, const struct part *a, const struct part *b,
                                    double time) {
    f64x2 velocity = f64x2_between(&sim->paths.at[a->body].trajectory.initial.velocity,
                                   &sim->paths.at[b->body].trajectory.initial.velocity);
    const body_scratch *scratch_a = &sim->scratch.at[a->body];
    const body_scratch *scratch_b = &sim->scratch.at[b->body];
    return f64x2_dot(velocity, velocity) * squared(sim->slice.seconds - time) >
               squared((a->inscribed_radius + b->inscribed_radius) / 2) &&
           !(scratch_a->flags & scratch_b->flags & SLICE_CLAMPED &&
             max_u32(scratch_a->clamp_count, scratch_b->clamp_count) >= MAX_CLAMPS);
}

/* The part as it collides in a guard search: a dynamic one shrinks to a circle well inside it. */
INTERNAL sweep core_sweep(const struct sim *sim, const struct part *part);

INTERNAL bool needs_guard(const struct sim *sim, const struct part *a, const struct part *b, double time);

/* The solver has let a body sink as far as its core. One that was always stopped dead at a wall could never
 * turn or slide out from under its load, so it first gets a chance to. */
INTERNAL void handle_guard(struct sim *sim, const toi_event *event);

#endif
