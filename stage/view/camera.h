/* The camera: the transform from the world to the screen, and its panning, zooming and following. */
#ifndef CAROM_STAGE_VIEW_CAMERA_H
#define CAROM_STAGE_VIEW_CAMERA_H

#include "level/level.h"

typedef struct camera {
    rect viewport;     /* on the screen */
    vec center, speed; /* in the world */
    double zoom;       /* 1 fits the scene */
    double scale;      /* points for each unit */
    double flip;       /* -1 where y is drawn upward, else 1 */
    bool follows;      /* the level's camera_target */
    vec resisted_pan;  /* points of the current pan that following has ignored */
    double since_pan;  /* real seconds */
} camera;

/* Whether an edited level takes up much the same area, so that the zoom and the centre still make sense. */
bool camera_can_keep_view(const level *old, const level *edited);
void camera_set_viewport(camera *camera, const level *level, rect viewport);
/* Shows the whole level, or follows the body that the scene names. */
void camera_fit(camera *camera, const level *level);
/* Eases toward the followed body, if there is one, with a critically damped spring. */
void camera_follow(camera *camera, const level *level, double seconds);
/* While following, it ignores a short pan, which is likely a slip. A longer one ends the following. */
void camera_pan(camera *camera, const level *level, vec points);
void camera_zoom(camera *camera, const level *level, double factor, vec about);

static inline vec camera_direction(const camera *camera, vec direction) {
    return (vec){direction.x, direction.y * camera->flip};
}

static inline vec camera_to_screen(const camera *camera, vec place) {
    return vec_mul_add(rect_center(camera->viewport),
                       camera_direction(camera, vec_sub(place, camera->center)), camera->scale);
}

static inline vec camera_to_world(const camera *camera, vec at) {
    return vec_mul_add(camera->center, camera_direction(camera, vec_sub(at, rect_center(camera->viewport))),
                       1 / camera->scale);
}

static inline rect camera_rect_to_screen(const camera *camera, rect area) {
    return rect_between(camera_to_screen(camera, area.min), camera_to_screen(camera, area.max));
}

/* The part of the viewport that the scene fills. */
static inline rect camera_shown_area(const camera *camera, const level *level) {
    return level->has_fixed_extent
               ? rect_intersection(camera->viewport, camera_rect_to_screen(camera, level->extent))
               : camera->viewport;
}

/* The part of the world in the viewport. */
static inline rect camera_visible_area(const camera *camera) {
    return rect_between(camera_to_world(camera, camera->viewport.min),
                        camera_to_world(camera, camera->viewport.max));
}

#endif
