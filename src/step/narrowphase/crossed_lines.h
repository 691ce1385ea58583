/* Lines that cross. A blow in a pile can drive one dynamic chain through another. The separating axis test
 * sees one piece of each, so the two pieces at a corner would push opposite ways, and the chains would stay
 * hooked there. */
#ifndef CAROM_STEP_NARROWPHASE_CROSSED_LINES_H
#define CAROM_STEP_NARROWPHASE_CROSSED_LINES_H

#include "sim/sim.h"

/* A line is a part of two points. Two cross when they overlap by more than both their radii. */
ALWAYS_INLINE bool lines_cross(const struct part *a, const struct part *b, double gap) {
    return gap < -(a->radius + b->radius) && a->point_count == 2 && b->point_count == 2;
}

/* If the contact of this index, between two dynamic bodies, is such a one: makes all their lines that cross
 * push the same way, and takes from the solver the contacts that would push back. Their lines have no
 * friction meanwhile, or one cup that is wedged in another would stay there. */
INTERNAL void uncross_lines(struct sim *sim, uint32_t index);

#endif
