/* How a mover leaves the ground, and what helps it on its way up. Each is for the start of a slice. */
#ifndef CAROM_STEP_CHARACTER_JUMPING_H
#define CAROM_STEP_CHARACTER_JUMPING_H

#include "step/character/mover_queries.h"

/* Starts or ends a drop through one-way platforms, and takes them out of the supports while it lasts. */
INTERNAL void update_drop(const mover_context *mover, mover_supports *supports);

/* Jumps if a press is waiting and it may, and cuts a jump short if the button has been let go. */
INTERNAL void update_jump(const mover_context *mover, const mover_supports *supports);

/* Shifts it aside if it is about to strike its head on the edge of a ceiling. */
INTERNAL void correct_corner(const mover_context *mover, double seconds);

#endif
