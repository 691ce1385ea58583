#include "view/view.h"

#include "util/noise.h"
#include "util/palette.h"
#include "view/bodies.h"
#include "view/draw_context.h"
#include "view/joints.h"

/* Lines closer than this many points would only be a haze. */
#define FINEST_GRID 8.0

static void draw_grid(view *self, rect shown, uint32_t color) {
    double pitch = self->session->level->config.grid * self->camera.scale;
    if (pitch < FINEST_GRID) {
        return;
    }
    vec zero = vec_sub(camera_to_screen(&self->camera, ZERO_VEC), shown.min);
    vec first = {shown.min.x + zero.x - pitch * floor(zero.x / pitch),
                 shown.min.y + zero.y - pitch * floor(zero.y / pitch)};
    vec size = rect_size(shown);
    for (int i = 0; i * pitch < size.x; i++) {
        draw_box(&self->draw_list,
                 rect_intersection(shown, rect_at(first.x + i * pitch - 0.5, shown.min.y, 1, size.y)), 0,
                 color);
    }
    for (int i = 0; i * pitch < size.y; i++) {
        draw_box(&self->draw_list,
                 rect_intersection(shown, rect_at(shown.min.x, first.y + i * pitch - 0.5, size.x, 1)), 0,
                 color);
    }
}

/* One star in each cell of a grid, which slides by at a fraction of the camera's speed. */
static void draw_stars(view *self, rect shown) {
    const camera *camera = &self->camera;
    double cell = max_f64(56, vec_length(rect_size(shown)) / 40);
    vec slid = vec_scale(camera_direction(camera, camera->center), -0.3 * camera->scale / camera->zoom);
    vec origin =
        vec_add(rect_center(camera->viewport), (vec){fmod(slid.x, 1024 * cell), fmod(slid.y, 1024 * cell)});
    for (int row = (int)floor((shown.min.y - origin.y) / cell); origin.y + row * cell < shown.max.y; row++) {
        for (int column = (int)floor((shown.min.x - origin.x) / cell); origin.x + column * cell < shown.max.x;
             column++) {
            uint32_t seed = 4 * (((uint32_t)row & 1023U) << 10 | ((uint32_t)column & 1023U));
            vec at = vec_mul_add(origin, (vec){column + noise_at(seed), row + noise_at(seed + 1)}, cell);
            double brightness = squared(noise_at(seed + 2));
            if (rect_contains(shown, at)) {
                draw_disc(&self->draw_list, at, 0.6 + 0.8 * brightness,
                          color_faded(PAPER, 0.15 + 0.55 * brightness));
            }
        }
    }
}

static void draw_backdrop(view *self) {
    const level *level = self->session->level;
    const camera *camera = &self->camera;
    draw_list *out = &self->draw_list;
    rect shown = camera_shown_area(camera, level);
    if (!vec_is_zero(level_period(level))) { /* beyond an edge there is no wall, and nothing to see */
        vec period = level_period(level);
        vec margin = vec_scale(rect_size(level->extent), 64);
        margin = (vec){period.x > 0 ? 0 : margin.x, period.y > 0 ? 0 : margin.y};
        rect open = {vec_sub(level->settings.bounds_min, margin),
                     vec_add(level->settings.bounds_max, margin)};
        shown = rect_intersection(shown, camera_rect_to_screen(camera, open));
    }
    draw_clip(out, shown);
    if (level->settings.bounded) {
        draw_box(out, shown, 0, level->config.wall_color);
        shown = rect_intersection(shown, camera_rect_to_screen(camera, (rect){level->settings.bounds_min,
                                                                              level->settings.bounds_max}));
    }
    if (!rect_has_area(shown)) {
        return;
    }
    draw_box(out, shown, 0, level->config.backdrop_color);
    draw_grid(self, shown, color_lerp(level->config.backdrop_color, PAPER, 0.035));
    if (level->config.stars) {
        draw_stars(self, shown);
    }
    draw_art(draw_context_at(out, camera, NULL, ZERO_VEC, 0), &level->config.art, level->config.backdrop_art);
}

/* Rings run toward a field that attracts, and away from one that repels. Gravity has no edge, so its rings
 * start well outside its planet, whose colour they take. */
static void draw_field(view *self, carom_field field) {
    enum { RINGS = 3 };
    draw_list *out = &self->draw_list;
    carom_field_def def = carom_field_def_default();
    if (carom_field_get(self->session->level->world, field, &def) != CAROM_OK || !def.on) {
        return;
    }
    vec at = body_point_on_screen(self, def.body, def.position);
    double radius = def.radius * self->camera.scale * (def.type == CAROM_GRAVITY ? 3 : 1);
    bool has_edge = def.type != CAROM_GRAVITY;
    const actor *planet = has_edge ? NULL : actors_find(&self->session->level->actors, def.body);
    uint32_t color = planet ? planet->color : def.strength < 0 ? ROSE : VIOLET;
    if (has_edge) {
        draw_disc(out, at, radius, color_faded(color, 0.09));
        draw_ring(out, at, radius, 1, color_faded(color, 0.3));
    } else {
        draw_glow(out, at, (vec){2 * radius, 2 * radius}, color_faded(color, 0.3));
    }
    for (int i = 0; def.strength != 0 && i < RINGS; i++) {
        double fraction = fmod(0.4 * self->effects.clock + (i + 0.5) / RINGS, 1);
        draw_ring(out, at, radius * (def.strength < 0 ? fraction : 1 - fraction), 1.5,
                  color_faded(color, (has_edge ? 1.4 : 0.5) * fraction * (1 - fraction)));
    }
    draw_glow(out, at, (vec){0.7 * radius, 0.7 * radius}, color_faded(color, 0.5));
    draw_disc(out, at, radius / 20, color);
}

static void draw_scenery(view *self) {
    EACH (carom_field, field, self->session->level->actors.fields) {
        draw_field(self, *field);
    }
    bodies_draw_zones(self);
    bodies_draw_solids(self, false);
}

static void draw_behind_bodies(view *self) {
    if (self->effects.enabled) {
        bodies_draw_shadows(self);
        effects_draw_trails(self);
    }
    prediction_draw_paths(self);
    joints_draw(self, false);
}

static void draw_moving_things(view *self) {
    bodies_draw_solids(self, true);
    joints_draw(self, true);
    bodies_draw_liquids(self);
    if (self->effects.enabled) {
        effects_draw_particles(self);
    }
}

/* Where the bounds wrap, a layer is drawn a period to each side too, so what crosses an edge shows on both.
 */
static void draw_with_images(view *self, void (*draw_layer)(view *)) {
    vec period = level_period(self->session->level);
    vec center = self->camera.center;
    for (int row = -(period.y > 0); row <= (period.y > 0); row++) {
        for (int column = -(period.x > 0); column <= (period.x > 0); column++) {
            self->camera.center = vec_add(center, (vec){column * period.x, row * period.y});
            draw_layer(self);
        }
    }
    self->camera.center = center;
}

/* An arrow at the edge of the picture, toward a body that is beyond it. */
static void point_to_unseen(view *self, const actor *actor) {
    const double inset = 6;
    const double length = 26;
    if (!actor || !actor->state || !actor->state->enabled) {
        return;
    }
    rect shown = camera_shown_area(&self->camera, self->session->level);
    vec at = camera_to_screen(&self->camera, actor->state->drawn_position);
    if (!rect_contains(rect_inflate(shown, actor->bounding_radius * self->camera.scale), at)) {
        vec tip = rect_clamp(rect_inflate(shown, -inset), at);
        draw_arrow(&self->draw_list, vec_mul_add(tip, vec_unit(vec_sub(tip, at)), length), tip, 3,
                   actor->color);
    }
}

void view_draw(view *self) {
    const level *level = self->session->level;
    draw_backdrop(self);
    draw_with_images(self, draw_scenery);
    draw_with_images(self, draw_behind_bodies);
    draw_with_images(self, draw_moving_things);
    overlays_draw(self);
    point_to_unseen(self, level->player ? level->player : level->pointer_target);
}
