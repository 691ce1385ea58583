#include "view/overlays.h"

#include "util/palette.h"
#include "view/bodies.h"
#include "view/tiles.h"

#define ARROW_SECONDS 0.15 /* an arrow reaches where the body would be by then */

/* Beyond this many, arrows and contacts are thinned out evenly: they would hide what they describe. */
enum { MAX_OVERLAYS = 1500 };

/* The convex pieces that a polygon collides as. */
static void draw_pieces(const view *self, const draw_context *context, carom_shape shape) {
    carom_shape_state state;
    carom_shape_read(self->session->level->world, shape, &state, sizeof state);
    for (uint32_t piece = 0; state.pieces > 1 && piece < state.pieces; piece++) {
        vec corners[32];
        uint32_t count = 0;
        carom_shape_read_piece(self->session->level->world, shape, piece, corners, COUNT_OF(corners), &count);
        for (uint32_t i = 0; count > 0 && count <= COUNT_OF(corners) && i <= count; i++) {
            path_add(context->out, context_to_screen(context, corners[i % count]));
        }
        path_stroke(context->out, 1, color_faded(MINT, 0.3));
    }
}

static void outline_body(view *self, const actor *actor) {
    const actor_table *actors = &self->session->level->actors;
    draw_context context = body_draw_context(self, actor);
    for (uint32_t i = 0; i < actor->drawables.count; i++) {
        const drawable *item = &actor_drawables(actors, actor)[i];
        uint32_t color = item->sensor ? AMBER : actor->type == CAROM_DYNAMIC ? PAPER : MINT;
        if (item->kind == DRAWABLE_TILES) {
            tiles_draw(self, actor, &context, item, (tile_paint){.edge = MINT, .width = 1});
            tiles_draw(self, actor, &context, item, (tile_paint){.sensors = true, .edge = AMBER, .width = 1});
            continue;
        }
        if (item->kind == DRAWABLE_POLYGON) {
            draw_pieces(self, &context, item->shape);
        } else if (item->kind == DRAWABLE_LINE && item->radius > 0) {
            draw_filled(&context, item, color_faded(color, 0.35));
        }
        draw_outlined(&context, item, 1, color);
    }
}

static void draw_outlines(view *self, rect visible) {
    EACH (actor, actor, self->session->level->actors.list) {
        if (body_is_visible(actor, visible)) {
            outline_body(self, actor);
        }
    }
}

static void draw_contacts(view *self, rect visible) {
    const level *level = self->session->level;
    level_read_contacts(self->session->level, self->session->heap);
    uint32_t visible_count = 0;
    EACH (carom_contact, contact, level->contacts) {
        visible_count += rect_contains(visible, contact->point);
    }
    uint32_t turn = 0;
    EACH (carom_contact, contact, level->contacts) {
        if (rect_contains(visible, contact->point) && turn++ % (1 + visible_count / MAX_OVERLAYS) == 0) {
            vec at = camera_to_screen(&self->camera, contact->point);
            vec normal = camera_direction(&self->camera, contact->normal);
            draw_segment(&self->draw_list, vec_mul_add(at, normal, -7), vec_mul_add(at, normal, 7), 1.25,
                         PAPER);
            draw_disc(&self->draw_list, at, 3.4, INK);
            draw_disc(&self->draw_list, at, 2.4, PAPER);
        }
    }
}

static void draw_arrows(view *self, rect visible) {
    const camera *camera = &self->camera;
    uint32_t visible_count = 0;
    EACH (actor, actor, self->session->level->actors.list) {
        visible_count += body_is_visible(actor, visible);
    }
    uint32_t turn = 0;
    EACH (actor, actor, self->session->level->actors.list) {
        if (body_is_visible(actor, visible) && turn++ % (1 + visible_count / MAX_OVERLAYS) == 0) {
            vec at = camera_to_screen(camera, actor->state->drawn_position);
            vec flight =
                vec_scale(camera_direction(camera, actor->state->velocity), ARROW_SECONDS * camera->scale);
            if (vec_length(flight) > 3) {
                draw_arrow(&self->draw_list, at, vec_add(at, flight), 1.75, PAPER);
            }
        }
    }
}

static void draw_sleepers(view *self, rect visible) {
    const camera *camera = &self->camera;
    EACH (actor, actor, self->session->level->actors.list) {
        if (body_is_visible(actor, visible) && actor->type == CAROM_DYNAMIC && actor->state->asleep &&
            actor->half_width * camera->scale > 7) {
            draw_text(&self->draw_list, camera_to_screen(camera, actor->state->drawn_position), 12,
                      (font){11, PAPER, STAGE_CENTERED | STAGE_BOLD}, "z");
        }
    }
}

/* The mark shows while the selection matters: it is being inspected, or it is what a kick or an aim will
 * move. */
static bool marks_selection(const view *self) {
    const level *level = self->session->level;
    bool is_target =
        !level->pointer_target && level->config.kick + level->config.pull + level->config.aim > 0;
    return self->overlays[OVERLAY_PLOTS] ||
           (self->has_picked && (self->session->playback.paused || is_target));
}

void overlays_draw(view *self) {
    const camera *camera = &self->camera;
    const actor *selected = self->session->level->selected;
    rect visible = camera_visible_area(camera);
    if (self->overlays[OVERLAY_OUTLINES]) {
        draw_outlines(self, visible);
    }
    if (self->overlays[OVERLAY_ARROWS]) {
        draw_arrows(self, visible);
    }
    if (self->overlays[OVERLAY_SLEEP]) {
        draw_sleepers(self, visible);
    }
    if (self->overlays[OVERLAY_CONTACTS]) {
        draw_contacts(self, visible);
    }
    if (marks_selection(self) && selected && selected->state) {
        vec at = camera_to_screen(camera, selected->state->drawn_position);
        double radius = selected->bounding_radius * camera->scale + 5;
        draw_ring(&self->draw_list, at, radius, 4.5,
                  color_faded(INK, 0.7)); /* so that it shows on bright bodies */
        draw_ring(&self->draw_list, at, radius, 2, PAPER);
    }
}
