/* Draws bodies, with their zones, shadows and flames. */
#ifndef CAROM_STAGE_VIEW_BODIES_H
#define CAROM_STAGE_VIEW_BODIES_H

#include "view/draw_context.h"
#include "view/view.h"

/* As it is now: with any flash, and as the inspector would have it. */
uint32_t body_color(const view *self, const actor *actor);
/* From blue at 0 to red at 1. */
uint32_t speed_color(double fraction);
/* The speed that is drawn red. */
double top_speed(const level *level);
/* A point in the frame of a body as that is drawn, or in the world's if the body is null. */
vec body_point_on_screen(const view *self, carom_body body, vec local);
/* For the drawables of a body that exists. */
draw_context body_draw_context(view *self, const actor *actor);
/* Whether the body exists, and may be seen in this part of the world. */
bool body_is_visible(const actor *actor, rect visible);

/* The layers of the world, from the back. */
void bodies_draw_zones(view *self);
void bodies_draw_solids(view *self, bool dynamic);
void bodies_draw_shadows(view *self);
void bodies_draw_liquids(view *self);

#endif
