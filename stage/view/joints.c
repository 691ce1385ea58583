#include "view/joints.h"

#include "util/palette.h"
#include "view/bodies.h"

/* A joint as it is on the screen. */
typedef struct joint_picture {
    draw_list *out;
    vec a, b;
    double width;
} joint_picture;

/* A line that zigzags by `swing` widths, as a spring does. */
static void draw_link(const joint_picture *picture, vec from, vec to, double swing, uint32_t color) {
    enum { TURNS = 14 };
    vec side = vec_scale(vec_perp(vec_unit(vec_sub(to, from))), swing * picture->width);
    for (int turn = 0; turn <= TURNS; turn++) {
        double offset = turn < 2 || turn > TURNS - 2 ? 0 : turn % 2 ? 1 : -1;
        path_add(picture->out, vec_mul_add(vec_lerp(from, to, (double)turn / TURNS), side, offset));
    }
    path_stroke(picture->out, picture->width, color);
}

/* A slack rope sags as a parabola of its own length. `slack` is in points. */
static void draw_rope(const view *self, const joint_picture *picture, vec from, vec to, double slack) {
    enum { PIECES = 16 };
    double gravity = 0;
    vec down = vec_unit(camera_direction(&self->camera, level_down(self->session->level, &gravity)));
    double sag = slack > 0 && gravity > 0 ? sqrt(slack * (3 * vec_distance(from, to) + 2 * slack) / 8) : 0;
    for (int piece = 0; piece <= PIECES; piece++) {
        double share = (double)piece / PIECES;
        path_add(picture->out, vec_mul_add(vec_lerp(from, to, share), down, 4 * share * (1 - share) * sag));
    }
    path_stroke(picture->out, picture->width, MIST);
}

static void draw_pulley(const view *self, const joint_picture *picture, const carom_joint_def *def,
                        double slack) {
    vec wheels[2] = {camera_to_screen(&self->camera, def->ground_a),
                     camera_to_screen(&self->camera, def->ground_b)};
    draw_link(picture, picture->a, wheels[0], 0, MIST);
    draw_rope(self, picture, wheels[0], wheels[1], slack);
    draw_link(picture, wheels[1], picture->b, 0, MIST);
    for (int side = 0; side < 2; side++) {
        draw_disc(picture->out, wheels[side], 5 * picture->width, STEEL);
        draw_disc(picture->out, wheels[side], 1.8 * picture->width, color_faded(INK, 0.7));
    }
}

static void draw_lines(const view *self, const joint_picture *picture, carom_joint joint,
                       const carom_joint_def *def) {
    carom_joint_state state;
    carom_joint_read(self->session->level->world, joint, &state, sizeof state);
    double slack = (def->length - state.position) * self->camera.scale;
    bool slides = def->type == CAROM_SLIDER || def->type == CAROM_WHEEL;
    if (def->type == CAROM_PULLEY) {
        draw_pulley(self, picture, def, slack);
    } else if (def->type == CAROM_ROPE) {
        draw_rope(self, picture, picture->a, picture->b, slack);
    } else {
        bool springy = def->type == CAROM_SPRING || (slides && def->spring_frequency > 0);
        draw_link(picture, picture->a, picture->b, springy ? 4 : 0,
                  slides || def->type == CAROM_GEAR ? STEEL : MIST);
    }
    draw_disc(picture->out, picture->a, 2 * picture->width, MIST);
    draw_disc(picture->out, picture->b, 2 * picture->width, MIST);
}

void joints_draw(view *self, bool over_bodies) {
    const level *level = self->session->level;
    double width = clamp_f64(level->reference_speed * self->camera.scale / 900, 1, 6);
    EACH (carom_joint, joint, level->actors.joints) {
        carom_joint_def def = carom_joint_def_default();
        if (carom_joint_get(level->world, *joint, &def) != CAROM_OK || def.type == CAROM_WELD) {
            continue;
        }
        joint_picture picture = {&self->draw_list, body_point_on_screen(self, def.a, def.anchor_a),
                                 body_point_on_screen(self, def.b, def.anchor_b), width};
        if (over_bodies && (def.type == CAROM_HINGE || def.type == CAROM_WHEEL)) {
            const actor *pinned = actors_find(&level->actors, def.b);
            double room = pinned ? 0.45 * pinned->half_width * self->camera.scale : HUGE_VAL;
            draw_disc(picture.out, picture.b, min_f64(1.8 * width, room), color_faded(INK, 0.7));
        } else if (!over_bodies && def.type != CAROM_HINGE) {
            draw_lines(self, &picture, *joint, &def);
        }
    }
}
