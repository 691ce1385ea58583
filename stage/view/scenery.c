#include "view/scenery.h"

#include "palette.h"
#include "state.h"
#include "view/bodies.h"
#include "view/brush.h"

/* Lines, or rows of stars, closer than this many points would only be a haze. */
#define FINEST_GRID 8.0

static void draw_grid(stage *self, rect shown, uint32_t color) {
    double pitch = self->show->plan.grid * self->camera.scale;
    if (pitch < FINEST_GRID) {
        return;
    }
    vec zero = vec_sub(camera_to_screen(&self->camera, ZERO_VEC), shown.min);
    vec first = {shown.min.x + zero.x - pitch * floor(zero.x / pitch),
                 shown.min.y + zero.y - pitch * floor(zero.y / pitch)};
    vec size = rect_size(shown);
    for (int i = 0; i * pitch < size.x; i++) {
        draw_box(&self->picture,
                 rect_shared(shown, rect_at(first.x + i * pitch - 0.5, shown.min.y, 1, size.y)), 0, color);
    }
    for (int i = 0; i * pitch < size.y; i++) {
        draw_box(&self->picture,
                 rect_shared(shown, rect_at(shown.min.x, first.y + i * pitch - 0.5, size.x, 1)), 0, color);
    }
}

/* One star in each cell of a grid, which slides by at a fraction of the camera's speed. */
static void draw_stars(stage *self, rect shown) {
    const camera *eye = &self->camera;
    double cell = greater(56, vec_length(rect_size(shown)) / 40);
    vec slid = vec_scale(camera_turn(eye, eye->center), -0.3 * eye->scale / eye->zoom);
    vec origin =
        vec_add(rect_middle(eye->viewport), (vec){fmod(slid.x, 1024 * cell), fmod(slid.y, 1024 * cell)});
    for (int row = (int)floor((shown.min.y - origin.y) / cell); origin.y + row * cell < shown.max.y; row++) {
        for (int column = (int)floor((shown.min.x - origin.x) / cell); origin.x + column * cell < shown.max.x;
             column++) {
            uint32_t seed = 4 * (((uint32_t)row & 1023U) << 10 | ((uint32_t)column & 1023U));
            vec at = vec_along(origin, (vec){column + noise_at(seed), row + noise_at(seed + 1)}, cell);
            double brightness = squared(noise_at(seed + 2));
            if (rect_holds(shown, at)) {
                draw_disc(&self->picture, at, 0.6 + 0.8 * brightness,
                          color_faded(PAPER, 0.15 + 0.55 * brightness));
            }
        }
    }
}

static void draw_backdrop(stage *self) {
    const show *on = self->show;
    const camera *eye = &self->camera;
    picture *out = &self->picture;
    rect shown =
        on->framed ? rect_shared(eye->viewport, camera_rect_to_screen(eye, on->area)) : eye->viewport;
    draw_clip(out, shown);
    if (on->settings.bounded) {
        draw_box(out, shown, 0, on->plan.wall_color);
        shown = rect_shared(
            shown, camera_rect_to_screen(eye, (rect){on->settings.bounds_min, on->settings.bounds_max}));
    }
    if (!rect_has_area(shown)) {
        return;
    }
    draw_box(out, shown, 0, on->plan.backdrop_color);
    draw_grid(self, shown, color_mixed(on->plan.backdrop_color, PAPER, 0.035));
    if (on->plan.stars) {
        draw_stars(self, shown);
    }
    brush_art(brush_at(out, eye, NULL, ZERO_VEC, 0), &on->plan.art, on->plan.scenery);
}

/* Rings run toward a magnet that attracts, and away from one that repels. */
static void draw_field(stage *self, carom_field field) {
    enum { RINGS = 3 };
    picture *out = &self->picture;
    carom_field_def def = carom_field_def_default();
    if (carom_field_get(self->show->world, field, &def) != CAROM_OK || !def.on) {
        return;
    }
    const actor *carrier = cast_find(&self->show->cast, def.body);
    vec at = camera_to_screen(
        &self->camera, carrier && carrier->now ? to_world(actor_pose(carrier), def.position) : def.position);
    double radius = def.radius * self->camera.scale;
    uint32_t color = def.strength < 0 ? ROSE : VIOLET;
    draw_disc(out, at, radius, color_faded(color, 0.09));
    draw_ring(out, at, radius, 1, color_faded(color, 0.3));
    for (int i = 0; def.strength != 0 && i < RINGS; i++) {
        double share = fmod(0.4 * self->effects.clock + (i + 0.5) / RINGS, 1);
        draw_ring(out, at, radius * (def.strength < 0 ? share : 1 - share), 1.5,
                  color_faded(color, 1.4 * share * (1 - share)));
    }
    draw_glow(out, at, (vec){0.7 * radius, 0.7 * radius}, color_faded(color, 0.5));
    draw_disc(out, at, radius / 20, color);
}

/* Its anchors go where their bodies are drawn, which is between steps. */
static vec anchor_on_screen(const stage *self, carom_body body, vec anchor) {
    const actor *who = cast_find(&self->show->cast, body);
    return camera_to_screen(&self->camera, who && who->now ? to_world(actor_pose(who), anchor) : anchor);
}

static void draw_joint(stage *self, carom_joint joint, bool over_bodies) {
    enum { TURNS = 14 };
    picture *out = &self->picture;
    carom_joint_def def = carom_joint_def_default();
    if (carom_joint_get(self->show->world, joint, &def) != CAROM_OK) {
        return;
    }
    vec a = anchor_on_screen(self, def.a, def.anchor_a);
    vec b = anchor_on_screen(self, def.b, def.anchor_b);
    double width = clamped(self->show->pace * self->camera.scale / 900, 1, 6);
    if (over_bodies || def.type == CAROM_HINGE || def.type == CAROM_WELD) {
        draw_disc(out, b, 1.8 * width,
                  over_bodies && def.type == CAROM_HINGE ? color_faded(INK, 0.7) : NO_COLOR);
        return;
    }
    vec side = vec_scale(vec_perp(vec_unit(vec_sub(b, a))), def.type == CAROM_SPRING ? 4 * width : 0);
    for (int turn = 0; turn <= TURNS; turn++) {
        path_add(out, vec_along(vec_lerp(a, b, (double)turn / TURNS), side,
                                turn < 2 || turn > TURNS - 2 ? 0
                                : turn % 2                   ? 1
                                                             : -1));
    }
    path_stroke(out, width, def.type == CAROM_SLIDER ? STEEL : MIST);
    draw_disc(out, a, 2 * width, MIST);
    draw_disc(out, b, 2 * width, MIST);
}

/* ---- The pointer ---- */

static void draw_predicted_path(stage *self, const actor *who, vec velocity) {
    const camera *eye = &self->camera;
    carom_launch_def launch = carom_launch_def_default();
    launch.body = who->body;
    launch.velocity = velocity;
    launch.duration = self->show->plan.aim_time;
    carom_waypoint *path = self->gesture.path;
    uint32_t count = 0;
    if (launch.duration > 0) {
        carom_world_predict(self->show->world, &launch, path, sizeof *path, MOST_WAYPOINTS, &count);
    }
    vec last_dot = camera_to_screen(eye, who->now->drawn_position);
    for (uint32_t i = 0; i < min_u32(count, MOST_WAYPOINTS); i++) {
        vec at = camera_to_screen(eye, path[i].position);
        uint32_t color = color_faded(PAPER, 0.9 - 0.75 * path[i].time / launch.duration);
        if (path[i].hit.bits != 0 && vec_distance(at, last_dot) > 2) {
            draw_ring(&self->picture, at, who->thickness * eye->scale, 1.25, color);
            last_dot = at;
        } else if (vec_distance(at, last_dot) > 9) {
            draw_disc(&self->picture, at, 2.2, color);
            last_dot = at;
        }
        const actor *struck = cast_find(&self->show->cast, path[i].hit);
        if (struck && struck->type == CAROM_DYNAMIC) {
            break; /* what follows depends on that body too */
        }
    }
}

static void draw_aim(stage *self, const actor *who) {
    const gesture *hand = &self->gesture;
    vec velocity = gesture_launch_velocity(self);
    if (vec_is_zero(velocity)) {
        return;
    }
    double power = vec_length(velocity) / self->show->plan.aim;
    uint32_t color = color_along((const uint32_t[]){MINT, AMBER, CORAL}, 3, power);
    vec body = camera_to_screen(&self->camera, who->now->drawn_position);
    vec back = vec_unit(vec_sub(hand->at, hand->start));
    double gap = who->thickness * self->camera.scale + 6;
    draw_predicted_path(self, who, velocity);
    draw_segment(&self->picture, hand->start, hand->at, 1.5, color_faded(PAPER, 0.2));
    draw_ring(&self->picture, hand->at, 7, 1.5, color);
    draw_segment(&self->picture, vec_along(body, back, gap), vec_along(body, back, gap + 70 * power), 5,
                 color);
}

static void draw_gesture(stage *self) {
    const gesture *hand = &self->gesture;
    const actor *who = gesture_subject(self);
    carom_joint_def grip = carom_joint_def_default();
    vec held = hand->at;
    if (hand->kind == GESTURE_AIM && who) {
        draw_aim(self, who);
        return;
    }
    if (hand->kind == GESTURE_PULL && who) {
        held = camera_to_screen(&self->camera, who->now->drawn_position);
    } else if (hand->kind == GESTURE_GRAB &&
               carom_joint_get(self->show->world, hand->grab, &grip) == CAROM_OK) {
        held = anchor_on_screen(self, grip.b, grip.anchor_b);
    } else {
        return;
    }
    draw_segment(&self->picture, held, hand->at, 2, color_faded(PAPER, 0.45));
    draw_glow(&self->picture, hand->at, (vec){56, 56}, color_faded(PAPER, 0.2));
    draw_ring(&self->picture, hand->at, 7, 2, PAPER);
}

void scenery_draw(stage *self) {
    const show *on = self->show;
    bool lively = self->options[OPTION_EFFECTS];
    draw_backdrop(self);
    EACH (carom_field, field, on->fields) {
        draw_field(self, *field);
    }
    bodies_draw_zones(self);
    bodies_draw_solids(self, false);
    if (lively) {
        bodies_draw_shadows(self);
        effects_draw_trails(self);
    }
    EACH (carom_joint, joint, on->joints) {
        draw_joint(self, *joint, false);
    }
    bodies_draw_solids(self, true);
    EACH (carom_joint, joint, on->joints) {
        draw_joint(self, *joint, true);
    }
    if (lively) {
        effects_draw_sparks(self);
    }
    inspect_draw_overlays(self);
    draw_clip(&self->picture, (rect){ZERO_VEC, self->size});
    draw_gesture(self);
}
