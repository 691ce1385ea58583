/* What is done when impacts cannot be taken one by one.
 *
 * Inelastic collapse: lossy bounces can come infinitely often in a finite time. So each impact adds 1 -
 * restitution to a count on each of its bodies, and past a limit the pair is clamped. The same is done
 * past the slice's budget, when time of impact does not converge, and when the guard trips. */
#ifndef CAROM_STEP_TOI_FALLBACK_H
#define CAROM_STEP_TOI_FALLBACK_H

#include "sim/sim.h"

/* Charges one event to the slice's budget, and adds to the collapse count of the pair's bodies. False if
 * either has run out. */
INTERNAL bool charge_event(struct sim *sim, uint64_t key, double collapse);

/* For the rest of the slice one body follows the other's path. Both become MODE_PILE. Given a contact's
 * normal, it follows a dynamic body along that alone: one that was dragged along would push its own
 * neighbours, and so on through a whole crowd. */
INTERNAL void clamp_pair(struct sim *sim, uint64_t key, const vec *normal, double time);

/* A milder way, at an immovable wall: the body loses only the speed with which `point` goes into it. */
INTERNAL void clamp_normal_speed(struct sim *sim, uint32_t id, uint32_t wall, vec point, vec outward,
                                 double time);

/* Milder still: the body goes straight on with a change to its path's velocity, and has impacts as before. */
INTERNAL void bend_path(struct sim *sim, uint32_t id, vec change, double time);

#endif
