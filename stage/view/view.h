/* How a session's world is drawn: the camera, effects and overlays, and the draw list that they fill. A view
 * never changes the world. */
#ifndef CAROM_STAGE_VIEW_VIEW_H
#define CAROM_STAGE_VIEW_VIEW_H

#include "play/session.h"
#include "view/camera.h"
#include "view/draw_list.h"
#include "view/effects.h"
#include "view/overlays.h"
#include "view/prediction.h"

struct view {
    const session *session;
    camera camera;
    effects effects;
    bool overlays[OVERLAY_COUNT];
    bool has_picked; /* the player, and not the scene, chose the selected body */
    draw_list draw_list;
    carom_waypoint waypoints[MAX_WAYPOINTS]; /* scratch, for a prediction */
};

/* Draws the world in layers, from the backdrop to the overlays. It leaves the draw list clipped. */
void view_draw(view *self);

#endif
