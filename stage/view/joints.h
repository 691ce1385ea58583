/* Drawing joints. */
#ifndef CAROM_STAGE_VIEW_JOINTS_H
#define CAROM_STAGE_VIEW_JOINTS_H

#include "view/view.h"

/* Lines go under the moving bodies, and pins over them. */
void joints_draw(view *self, bool over_bodies);

#endif
