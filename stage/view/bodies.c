#include "view/bodies.h"

#include "math/elementary.h"
#include "util/noise.h"
#include "util/palette.h"
#include "view/tiles.h"

#define FLASH_SECONDS 0.18
#define SQUASH_SECONDS 0.3
/* In points. A body smaller than this is drawn flat. */
#define SMALLEST_DETAILED 5.0

bool body_is_visible(const actor *actor, rect visible) {
    return actor->state && actor->state->enabled &&
           rect_contains(rect_inflate(visible, 4 * actor->bounding_radius), actor->state->drawn_position);
}

vec body_point_on_screen(const view *self, carom_body body, vec local) {
    const actor *actor = actors_find(&self->session->level->actors, body);
    return camera_to_screen(&self->camera,
                            actor && actor->state ? to_world(actor_pose(actor), local) : local);
}

uint32_t speed_color(double fraction) {
    static const uint32_t scale[] = {0x3F7DF5FFU, SKY, MINT, AMBER, 0xFF4538FFU};
    return color_gradient(scale, COUNT_OF(scale), fraction);
}

double top_speed(const level *level) {
    return (level->crowded ? 0.16 : 0.6) * level->reference_speed;
}

uint32_t body_color(const view *self, const actor *actor) {
    uint32_t color = actor->color;
    if (actor->type == CAROM_DYNAMIC && self->overlays[OVERLAY_SLEEP] && actor->state->asleep) {
        return STEEL;
    }
    if (actor->type == CAROM_DYNAMIC && self->overlays[OVERLAY_SPEED]) {
        return speed_color(vec_length(actor->state->velocity) / top_speed(self->session->level));
    }
    bool flashes = actor->look->flash < 0 ? actor->type == CAROM_DYNAMIC : actor->look->flash;
    if (flashes && actor->impact_strength > 0 && actor->since_impact < FLASH_SECONDS) {
        color = color_lerp(color, PAPER,
                           min_f64(1.6 * actor->impact_strength, 0.8) *
                               (1 - actor->since_impact / FLASH_SECONDS));
    }
    return color;
}

draw_context body_draw_context(view *self, const actor *actor) {
    return draw_context_at(&self->draw_list, &self->camera, &self->session->level->actors.shapes,
                           actor->state->drawn_position, actor->state->drawn_angle);
}

/* ---- Zones ---- */

/* Chevrons that drift with the wind through the middle of the zone. */
static void draw_wind(view *self, const actor *actor, const drawable *zone, uint32_t color) {
    enum { CHEVRONS = 4 };
    rect area = camera_rect_to_screen(&self->camera, drawable_bounds(&self->session->level->actors.shapes,
                                                                     zone, actor_pose(actor), EMPTY_RECT));
    vec size = rect_size(area);
    vec along = camera_direction(&self->camera, vec_unit(zone->wind));
    double length =
        0.8 * min_f64(size.x / max_f64(fabs(along.x), 1e-9), size.y / max_f64(fabs(along.y), 1e-9));
    double arm = min_f64(size.x, size.y) / 6;
    for (int i = 0; i < CHEVRONS; i++) {
        double fraction = fmod(0.5 * self->effects.clock + (i + 0.5) / CHEVRONS, 1);
        vec tip = vec_mul_add(rect_center(area), along, (fraction - 0.5) * length + 0.3 * arm);
        vec tail = vec_mul_add(tip, along, -0.6 * arm);
        path_add(&self->draw_list, vec_mul_add(tail, vec_perp(along), arm));
        path_add(&self->draw_list, tip);
        path_add(&self->draw_list, vec_mul_add(tail, vec_perp(along), -arm));
        path_stroke(&self->draw_list, 2, color_faded(color, 2.4 * fraction * (1 - fraction)));
    }
}

void bodies_draw_zones(view *self) {
    rect visible = camera_visible_area(&self->camera);
    EACH (actor, actor, self->session->level->actors.list) {
        const drawable *drawables = actor_drawables(&self->session->level->actors, actor);
        for (uint32_t i = 0; i < actor->drawables.count; i++) {
            bool is_tiles = drawables[i].kind == DRAWABLE_TILES;
            if ((!drawables[i].sensor && !is_tiles) || actor->look->style == STYLE_HIDDEN ||
                !body_is_visible(actor, visible)) {
                continue;
            }
            draw_context context = body_draw_context(self, actor);
            if (is_tiles) {
                uint32_t color = drawables[i].sensor ? actor->color : SKY;
                tiles_draw(self, actor, &context, &drawables[i],
                           (tile_paint){true, color_faded(color, 0.2), color_faded(color, 0.45), false, 1});
            } else {
                draw_filled(&context, &drawables[i], color_faded(actor->color, 0.2));
                draw_outlined(&context, &drawables[i], 1, color_faded(actor->color, 0.45));
                if (!vec_is_zero(drawables[i].wind)) {
                    draw_wind(self, actor, &drawables[i], actor->color);
                }
            }
        }
    }
}

/* A liquid is drawn again in front of the bodies, so that what is under its surface looks it. */
void bodies_draw_liquids(view *self) {
    rect visible = camera_visible_area(&self->camera);
    EACH (actor, actor, self->session->level->actors.list) {
        const drawable *drawables = actor_drawables(&self->session->level->actors, actor);
        for (uint32_t i = 0; i < actor->drawables.count; i++) {
            if (drawables[i].liquid && actor->look->style != STYLE_HIDDEN &&
                body_is_visible(actor, visible)) {
                draw_context context = body_draw_context(self, actor);
                draw_filled(&context, &drawables[i], color_faded(actor->color, 0.35));
            }
        }
    }
}

/* ---- Shadows ---- */

/* Casts a ray down. It misses if the floor is more than a screen away, or a dynamic body is in the way. */
static carom_hit floor_under(const level *level, const actor *actor, vec down, double aside) {
    carom_query_def ray = carom_query_def_default();
    ray.ignore = actor->body;
    ray.from = vec_mul_add(actor->state->drawn_position, vec_perp(down), aside);
    ray.to = vec_mul_add(ray.from, down, level->camera_size.y);
    carom_hit hit;
    carom_world_cast(level->world, &ray, NULL, &hit, sizeof hit);
    const struct actor *under = actors_find(&level->actors, hit.body);
    return hit.fraction > 0 && (!under || under->type != CAROM_DYNAMIC) ? hit : (carom_hit){0};
}

/* The shadow shrinks and fades with the height, and needs a level floor of some width to lie on. */
static void draw_floor_shadow(view *self, const actor *actor, vec down) {
    const camera *camera = &self->camera;
    carom_hit left = floor_under(self->session->level, actor, down, -0.8 * actor->half_width);
    carom_hit right = floor_under(self->session->level, actor, down, 0.8 * actor->half_width);
    bool is_level =
        fabs(left.point.y - right.point.y) < 0.2 * actor->half_width && fabs(left.normal.y) > 0.99;
    if (left.body.bits != 0 && right.body.bits != 0 && is_level) {
        double width = 3.4 * actor->half_width * camera->scale * (1 - 0.6 * left.fraction);
        draw_glow(&self->draw_list, camera_to_screen(camera, vec_lerp(left.point, right.point, 0.5)),
                  (vec){width, width / 4}, color_faded(INK, 0.9 * (1 - left.fraction)));
    }
}

void bodies_draw_shadows(view *self) {
    double gravity = 0;
    vec down = level_down(self->session->level, &gravity);
    rect visible = camera_visible_area(&self->camera);
    EACH (actor, actor, self->session->level->actors.list) {
        if (actor->type != CAROM_DYNAMIC || !actor->look->shadow || !actor->state || !actor->state->enabled) {
            continue;
        }
        if (gravity > 0) {
            draw_floor_shadow(self, actor, down);
        } else if (body_is_visible(actor, visible)) {
            double radius = actor->half_width * self->camera.scale;
            vec at = vec_mul_add(camera_to_screen(&self->camera, actor->state->drawn_position),
                                 (vec){0.2, 0.4}, radius);
            draw_glow(&self->draw_list, at, (vec){3.2 * radius, 3.2 * radius}, color_faded(INK, 0.75));
        }
    }
}

/* ---- Flames ---- */

static void draw_flame(view *self, const actor *actor, const nozzle *jet) {
    static const vec tongue[] = {{-0.02, 0.6}, {0.12, 0.95}, {0.3, 1},      {0.6, 0.6},   {1, 0},
                                 {0.6, -0.6},  {0.3, -1},    {0.12, -0.95}, {-0.02, -0.6}};
    static const uint32_t layers[] = {CORAL, AMBER, PAPER};
    vec root = camera_to_screen(&self->camera, jet->at);
    vec along = camera_direction(&self->camera, jet->direction);
    double width = 0.45 * actor->half_width * self->camera.scale;
    double length = width * (2 + 4 * jet->throttle) *
                    (0.8 + 0.4 * noise_at((uint32_t)fmod(40 * self->effects.clock, 1e6)));
    draw_glow(&self->draw_list, vec_mul_add(root, along, length / 3), (vec){2.5 * length, 2.5 * length},
              color_faded(CORAL, 0.25));
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++) {
        double fraction = 1 - 0.3 * (double)layer;
        for (size_t i = 0; i < COUNT_OF(tongue); i++) {
            vec point = vec_mul_add(root, along, tongue[i].x * length * fraction);
            path_add(&self->draw_list, vec_mul_add(point, vec_perp(along), tongue[i].y * width * fraction));
        }
        path_fill(&self->draw_list, layers[layer]);
    }
}

/* ---- Solids ---- */

/* Lit from the top left, with a band that turns with it. */
static void draw_ball(const draw_context *context, const drawable *disc, uint32_t color, bool banded) {
    static const vec band[] = {{0.42, -0.907}, {0.574, -0.819}, {0.709, -0.705}}; /* one end of it */
    vec center = context_to_screen(context, disc->at);
    double radius = disc->radius * context->scale;
    draw_scaled_disc(context, center, disc->radius, color_lerp(color, INK, 0.24));
    draw_scaled_disc(context, vec_mul_add(center, (vec){-0.06, -0.09}, radius), 0.87 * disc->radius, color);
    for (size_t i = 0; banded && i < 2 * COUNT_OF(band); i++) {
        vec corner = vec_scale(band[i % COUNT_OF(band)], i < COUNT_OF(band) ? disc->radius : -disc->radius);
        path_add(context->out, context_to_screen(context, vec_add(disc->at, corner)));
    }
    path_fill(context->out, color_faded(color == PAPER ? STEEL : PAPER, 0.5));
    draw_glow(context->out, vec_mul_add(center, (vec){-0.3, -0.38}, radius),
              (vec){0.9 * radius, 0.8 * radius}, color_faded(PAPER, 0.5));
}

/* Two plates with springs between them. The one that is pressed gives way. */
static void draw_pad(const view *self, const draw_context *context, const drawable *pad, uint32_t color) {
    enum { SPRINGS = 3, TURNS = 5 };
    carom_shape_state state;
    carom_shape_read(self->session->level->world, pad->shape, &state, sizeof state);
    vec corner = context_vertex(context, pad, 0);
    vec across = vec_sub(context_vertex(context, pad, 1), corner);
    vec rise = vec_sub(context_vertex(context, pad, 3), corner);
    double height = vec_length(rise);
    double plate = min_f64(height, vec_length(across)) / 5;
    double depth = state.pad_depth * context->scale;
    vec near = vec_mul_add(corner, rise, (plate / 2 + max_f64(-depth, 0)) / height);
    vec far = vec_mul_add(corner, rise, 1 - (plate / 2 + max_f64(depth, 0)) / height);
    for (int spring = 0; spring < SPRINGS; spring++) {
        for (int turn = 0; turn <= TURNS; turn++) {
            double sway = turn % TURNS == 0 ? 0 : turn % 2 ? 0.22 : -0.22;
            path_add(context->out, vec_mul_add(vec_lerp(near, far, (double)turn / TURNS), across,
                                               (spring + 0.5 + sway) / SPRINGS));
        }
        path_stroke(context->out, plate / 3, MIST);
    }
    vec inset = vec_scale(vec_unit(across), plate / 2);
    for (int side = 0; side < 2; side++) {
        vec start = side ? far : near;
        bool on_top = side ? far.y < near.y : near.y <= far.y;
        draw_segment(context->out, vec_add(start, inset), vec_sub(vec_add(start, across), inset), plate,
                     on_top ? color : STEEL);
    }
}

/* Squares of the backdrop's grid, or of a size to suit, laid over the drawable's extent. */
static void draw_tiles(const view *self, const draw_context *context, const drawable *item, uint32_t color) {
    enum { MAX_TILES = 2000 };
    rect area = drawable_bounds(context->list, item, (pose){ZERO_VEC, IDENTITY_ROT}, EMPTY_RECT);
    vec size = rect_size(area);
    double side =
        self->session->level->config.grid > 0 ? self->session->level->config.grid : min_f64(size.x, size.y);
    vec counts = {max_f64(round(size.x / side), 1), max_f64(round(size.y / side), 1)};
    if (counts.x * counts.y > MAX_TILES || side * context->scale < SMALLEST_DETAILED) {
        return;
    }
    vec tile = {size.x / counts.x, size.y / counts.y};
    for (int row = 0; row < (int)counts.y; row++) {
        for (int column = 0; column < (int)counts.x; column++) {
            rect face =
                rect_inflate(rect_at(area.min.x + column * tile.x, area.min.y + row * tile.y, tile.x, tile.y),
                             -0.05 * side);
            vec corners[] = {face.min, {face.max.x, face.min.y}, face.max, {face.min.x, face.max.y}};
            for (size_t i = 0; i < COUNT_OF(corners); i++) {
                path_add(context->out, context_to_screen(context, corners[i]));
            }
            path_fill(context->out, color_lerp(color, PAPER,
                                               0.05 + 0.06 * noise_at((uint32_t)(row * 131 + column) +
                                                                      item->points.first)));
        }
    }
}

/* Seen from the side, a static body has an edge where one could stand. */
static void draw_top_edges(const draw_context *context, const drawable *item, double width, uint32_t color) {
    double outward = cross(context->x, context->y) > 0 ? 1 : -1;
    for (uint32_t i = 0; i + 1 < item->points.count; i++) {
        vec from = context_vertex(context, item, i);
        vec to = context_vertex(context, item, i + 1);
        if (vec_unit(vec_sub(to, from)).x * outward > 0.5 && drawable_has_edge(context->list, item, i)) {
            path_add(context->out, (vec){from.x, from.y + width / 2});
            path_add(context->out, (vec){to.x, to.y + width / 2});
        } else {
            path_stroke(context->out, width, color);
        }
    }
    path_stroke(context->out, width, color);
}

/* A line as the top of solid ground, which goes down to the bottom of the view. */
static void draw_ground(const view *self, const draw_context *context, const drawable *line, uint32_t color) {
    double bottom = self->camera.viewport.max.y;
    for (uint32_t i = 0; i < line->points.count; i++) {
        vec point = context_vertex(context, line, i);
        bottom = max_f64(bottom, point.y);
        path_add(context->out, point);
    }
    path_add(context->out, (vec){context_vertex(context, line, line->points.count - 1).x, bottom});
    path_add(context->out, (vec){context_vertex(context, line, 0).x, bottom});
    path_fill(context->out, color);
}

static void draw_block(const view *self, const draw_context *context, const actor *actor,
                       const drawable *item, uint32_t color) {
    uint32_t edge = actor->look->edge_color;
    double width = clamp_f64(self->session->level->reference_speed * context->scale / 500, 1, 8);
    bool is_closed = item->kind != DRAWABLE_LINE;
    if (item->kind == DRAWABLE_TILES) {
        bool from_side = !vec_is_zero(self->session->level->settings.gravity);
        edge = edge || !from_side ? edge : color_lerp(color, PAPER, 0.2);
        tiles_draw(self, actor, context, item,
                   (tile_paint){false, color, edge, from_side, from_side ? width : width / 2});
        return;
    }
    if (!is_closed && actor->look->style == STYLE_GROUND) {
        draw_ground(self, context, item, color);
        color = edge ? edge : color_lerp(color, PAPER, 0.2);
    }
    draw_filled(context, item, color);
    if (item->kind == DRAWABLE_POLYGON && actor->look->style == STYLE_TILES) {
        draw_tiles(self, context, item, color);
    }
    if (item->kind == DRAWABLE_POLYGON && actor->type != CAROM_DYNAMIC &&
        !vec_is_zero(self->session->level->settings.gravity)) {
        draw_top_edges(context, item, min_f64(width, actor->half_width * context->scale),
                       edge ? edge : color_lerp(color, PAPER, 0.2));
    } else if (is_closed && (edge || (actor->type == CAROM_DYNAMIC && actor->look->style == STYLE_BALL))) {
        draw_outlined(context, item, width / 2, edge ? edge : color_lerp(color, INK, 0.4));
    }
}

/* The eyes look where the body is going. */
static void draw_eyes(const view *self, const draw_context *context, const actor *actor) {
    double size = actor->half_width * context->scale;
    vec gaze = vec_clamp_length(vec_scale(camera_direction(&self->camera, actor->state->velocity),
                                          8 / self->session->level->reference_speed),
                                1);
    for (int side = -1; side <= 1; side += 2) {
        vec at = vec_mul_add(vec_mul_add(context->origin, (vec){0.36 * side, -0.3}, size), gaze, 0.22 * size);
        draw_disc(context->out, at, 0.29 * size, PAPER);
        draw_disc(context->out, vec_mul_add(at, gaze, 0.11 * size), 0.15 * size, INK);
    }
}

/* Squash and stretch: a body stretches along its velocity, and wobbles along its last impact's normal. */
static void squash(const view *self, draw_context *context, const actor *actor) {
    const camera *camera = &self->camera;
    double amount = actor->look->squash;
    double left = actor->impact_strength > 0 ? max_f64(1 - actor->since_impact / SQUASH_SECONDS, 0) : 0;
    double relative_speed =
        min_f64(vec_length(actor->state->velocity) / self->session->level->reference_speed, 1);
    draw_context_squash(context, camera_direction(camera, vec_unit(actor->state->velocity)),
                        1 + 0.2 * amount * relative_speed * (1 - left));
    double press =
        0.36 * amount * actor->impact_strength * squared(left) * rot_from_angle(3 * PI * (1 - left)).cos;
    vec normal = camera_direction(camera, actor->impact_normal);
    draw_context_squash(context, normal, 1 - press);
    context->origin = vec_mul_add(context->origin, normal, -press * actor->half_width * camera->scale);
}

static void draw_body(view *self, const actor *actor) {
    const look *style = actor->look;
    const drawable *drawables = actor_drawables(&self->session->level->actors, actor);
    uint32_t color = body_color(self, actor);
    draw_context context = body_draw_context(self, actor);
    bool detailed = actor->bounding_radius * context.scale >= SMALLEST_DETAILED;
    nozzle jet;
    if (level_nozzle(self->session->level, actor, &jet)) {
        draw_flame(self, actor, &jet);
    }
    /* A squashed box would cut into its neighbours. */
    bool soft = actor->has_mover || (actor->drawables.count == 1 && drawables->kind == DRAWABLE_DISC);
    if (self->effects.enabled && detailed && soft && actor->type == CAROM_DYNAMIC && style->squash > 0) {
        squash(self, &context, actor);
    }
    for (uint32_t i = 0; style->style != STYLE_HIDDEN && i < actor->drawables.count; i++) {
        const drawable *item = &drawables[i];
        if (item->sensor && item->kind != DRAWABLE_TILES) {
            continue;
        }
        if (item->kind == DRAWABLE_PAD) {
            draw_pad(self, &context, item, color);
        } else if (!detailed && item->kind != DRAWABLE_TILES) {
            draw_filled(&context, item, color);
        } else if (item->kind == DRAWABLE_DISC && style->style != STYLE_PLAIN &&
                   actor->type == CAROM_DYNAMIC) {
            draw_ball(&context, item, color,
                      style->style == STYLE_BALL && style->art.count == 0 && actor->state->inertia > 0);
        } else {
            draw_block(self, &context, actor, item, color);
        }
    }
    draw_art(context, &self->session->level->config.art, style->art);
    if (style->style == STYLE_EYES) {
        draw_eyes(self, &context, actor);
    }
}

void bodies_draw_solids(view *self, bool dynamic) {
    rect visible = camera_visible_area(&self->camera);
    EACH (actor, actor, self->session->level->actors.list) {
        /* Artwork may reach any distance from its body. */
        if ((actor->type == CAROM_DYNAMIC) == dynamic &&
            (body_is_visible(actor, visible) || (actor->state && actor->look->art.count > 0))) {
            draw_body(self, actor);
        }
    }
}
