#include "view/prediction.h"

#include "util/palette.h"
#include "view/bodies.h"

#define DOT_SPACING 9.0 /* points, at the least */

/* Fills the view's waypoints, and returns how many there are. */
static uint32_t predict(view *self, const carom_launch_def *launch) {
    uint32_t count = 0;
    if (launch->duration > 0) {
        carom_world_predict(self->session->level->world, launch, self->waypoints, sizeof *self->waypoints,
                            MAX_WAYPOINTS, &count);
    }
    return min_u32(count, MAX_WAYPOINTS);
}

/* A prediction takes no notice of other dynamic bodies, so it is good only until it meets one. If this
 * stretch of it does, `to` is cut short there. */
static bool meets_dynamic_body(const level *level, const actor *actor, vec from, vec *to) {
    carom_query_def query = carom_query_def_default();
    query.ignore = actor->body;
    query.from = vec_add(from, level_shift_toward(level, from, *to));
    query.to = *to;
    carom_shape_def probe = carom_circle(0.99 * actor->half_width); /* just clear of what it rolls on */
    carom_hit hit;
    carom_world_cast(level->world, &query, &probe, &hit, sizeof hit);
    const struct actor *met = actors_find(&level->actors, hit.body);
    if (!met || met->type != CAROM_DYNAMIC || hit.fraction == 0) {
        return false;
    }
    *to = vec_lerp(query.from, *to, hit.fraction);
    return true;
}

void prediction_draw_aim(view *self, const actor *actor, vec velocity) {
    const level *level = self->session->level;
    const camera *camera = &self->camera;
    carom_launch_def launch = carom_launch_def_default();
    launch.body = actor->body;
    launch.velocity = velocity;
    launch.duration = level->config.aim_time;
    uint32_t count = predict(self, &launch);
    carom_waypoint *path = self->waypoints;
    vec last_dot = camera_to_screen(camera, actor->state->drawn_position);
    bool ended = false;
    for (uint32_t i = 0; i < count && !ended; i++) {
        bool hits = path[i].hit.bits != 0;
        ended = meets_dynamic_body(level, actor, i > 0 ? path[i - 1].position : actor->state->position,
                                   &path[i].position) ||
                (hits && game_takes_away(self->session, actor, actors_find(&level->actors, path[i].hit)));
        vec at = camera_to_screen(camera, path[i].position);
        uint32_t color = color_faded(PAPER, 0.9 - 0.75 * path[i].time / launch.duration);
        if (ended || (hits && vec_distance(at, last_dot) > 2)) {
            draw_ring(&self->draw_list, at, actor->half_width * camera->scale, 1.25, color);
            last_dot = at;
        } else if (vec_distance(at, last_dot) > DOT_SPACING) {
            draw_disc(&self->draw_list, at, 2.2, color);
            last_dot = at;
        }
    }
}

/* It is stroked in pieces, each fainter than the last. Across an edge that wraps it runs on outside the
 * bounds, where the view's other images show it. */
static void draw_path(view *self, const actor *actor) {
    enum { WAYPOINTS_IN_A_PIECE = 24 };
    carom_launch_def launch = carom_launch_def_default();
    launch.body = actor->body;
    launch.velocity = actor->state->velocity;
    launch.spin = actor->state->spin;
    launch.duration = actor->look->path;
    launch.max_bounces = 1;
    uint32_t count = predict(self, &launch);
    vec last = actor->state->drawn_position;
    for (uint32_t first = 0; first < count; first += WAYPOINTS_IN_A_PIECE) {
        path_add(&self->draw_list, camera_to_screen(&self->camera, last));
        for (uint32_t i = first; i < min_u32(first + WAYPOINTS_IN_A_PIECE, count); i++) {
            vec next = self->waypoints[i].position;
            last = vec_add(next, level_shift_toward(self->session->level, next, last));
            path_add(&self->draw_list, camera_to_screen(&self->camera, last));
        }
        path_stroke(&self->draw_list, 1.5,
                    color_faded(actor->color, 0.6 - 0.5 * self->waypoints[first].time / launch.duration));
    }
}

void prediction_draw_paths(view *self) {
    EACH (actor, actor, self->session->level->actors.list) {
        if (actor->look->path > 0 && actor->state && actor->state->enabled && !actor->state->asleep) {
            draw_path(self, actor);
        }
    }
}
