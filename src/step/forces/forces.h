/* Every force on a body besides its contacts and joints, as one acceleration that holds for a while. */
#ifndef CAROM_STEP_FORCES_FORCES_H
#define CAROM_STEP_FORCES_FORCES_H

#include "sim/sim.h"
#include "step/forces/force_sum.h"

/* Gravity and the body's own acceleration. */
INTERNAL vec steady_acceleration(const struct sim *sim, uint32_t id);

/* Turns a body's own acceleration away from what it hit, if it is set to. */
INTERNAL void mirror_acceleration(struct sim *sim, uint32_t id, vec away);

/* At the end of a slice: burns fuel, keeps what was mirrored, and applies top and stop speeds. */
INTERNAL void finish_controller(struct sim *sim, uint32_t id, motion *end);

ALWAYS_INLINE void set_path(struct sim *sim, uint32_t id, const motion *from, double time,
                            const force_sum *forces) {
    struct path *path = &sim->paths.at[id];
    set_motion(&path->trajectory.initial, from);
    f64x2_store(&path->trajectory.acceleration, f64x2_of(forces->acceleration));
    path->trajectory.start = time;
    path->trajectory.drag = forces->drag;
    path->trajectory.angular_acceleration = forces->angular_acceleration;
    path->trajectory.angular_drag = forces->angular_drag;
    f64x2_store(&path->velocity_offset, f64x2_splat(0));
    path->spin_offset = 0;
}

INTERNAL double set_forced_path(struct sim *sim, uint32_t id, const motion *from, double time, bool whole);

/* Starts a dynamic body on the path that it would take if it met nothing, and returns when its forces next
 * change. With `whole`, they are the mean over the whole slice, and SLICE_VARYING_FORCE says if that is not
 * exact. */
ALWAYS_INLINE double set_ballistic_path(struct sim *sim, uint32_t id, const motion *from, double time,
                                        bool whole) {
    const struct body *body = &sim->bodies.at[id];
    if (body->controller != NONE || sim->scratch.at[id].flags & SLICE_IN_ZONE || sim->field_order.count > 0) {
        return set_forced_path(sim, id, from, time, whole);
    }
    set_path(sim, id, from, time,
             &(force_sum){sim->settings.gravity, body->drag, 0, body->angular_drag, HUGE_VAL});
    return HUGE_VAL;
}

#endif
