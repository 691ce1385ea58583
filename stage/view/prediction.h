/* Draws where bodies will go, as carom_world_predict tells it. */
#ifndef CAROM_STAGE_VIEW_PREDICTION_H
#define CAROM_STAGE_VIEW_PREDICTION_H

#include "level/actors.h"

typedef struct view view;

enum { MAX_WAYPOINTS = 1024 };

/* Dots along the path that a launch would take, and a ring at each impact. */
void prediction_draw_aim(view *self, const actor *actor, vec velocity);
/* A line ahead of each body whose look has a `path`, as far as its first impact. */
void prediction_draw_paths(view *self);

#endif
