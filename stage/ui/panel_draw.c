/* Draws the panel's widgets. */
#include "math/elementary.h"
#include "ui/ui.h"
#include "util/palette.h"
#include "util/text.h"

#define ACCENT SKY

/* ---- Icons, about 14 points across ---- */

static void draw_triangle(draw_list *out, vec base, double length, uint32_t color) {
    path_add(out, (vec){base.x, base.y - 6.5});
    path_add(out, (vec){base.x + length, base.y});
    path_add(out, (vec){base.x, base.y + 6.5});
    path_fill(out, color);
}

static void draw_vertical_bar(draw_list *out, vec at, double offset, uint32_t color) {
    draw_box(out, rect_at(at.x + offset, at.y - 6, 3, 12), 1, color);
}

static void draw_turning_arrow(draw_list *out, vec at, uint32_t color) {
    enum { PIECES = 14 };
    for (int i = 0; i <= PIECES; i++) {
        path_add(out, vec_add(at, rotate(rot_from_angle(-2.2 + 4.9 * i / PIECES), (vec){6, 0})));
    }
    path_stroke(out, 2, color);
    path_add(out, vec_add(at, (vec){-7.5, -8}));
    path_add(out, vec_add(at, (vec){-7.5, -1}));
    path_add(out, vec_add(at, (vec){-0.5, -1}));
    path_fill(out, color);
}

static void draw_icon(draw_list *out, const stage_control *info, vec at, uint32_t color) {
    if (text_equal(info->id, "pause") && info->value != 0) {
        draw_triangle(out, (vec){at.x - 4, at.y}, 11, color);
    } else if (text_equal(info->id, "pause")) {
        draw_vertical_bar(out, at, -5, color);
        draw_vertical_bar(out, at, 2, color);
    } else if (text_equal(info->id, "step")) {
        draw_triangle(out, (vec){at.x - 6, at.y}, 9, color);
        draw_vertical_bar(out, at, 3, color);
    } else if (text_equal(info->id, "rewind")) {
        draw_triangle(out, (vec){at.x - 1, at.y}, -8, color);
        draw_triangle(out, (vec){at.x + 7, at.y}, -8, color);
    } else if (text_equal(info->id, "reset")) {
        draw_turning_arrow(out, at, color);
    } else {
        draw_text(out, at, 28, (font){10.5, color, STAGE_CENTERED | STAGE_BOLD}, "0.2×");
    }
}

static void draw_fold_icon(draw_list *out, vec at, bool folded) {
    draw_box(out, rect_at(at.x - 8, at.y - 7, 16, 14), 3, MIST);
    draw_box(out, rect_at(at.x - 6, at.y - 5, folded ? 12 : 7, 10), 1, SHADE);
}

/* ---- Widgets ---- */

static void draw_track(draw_list *out, const widget *item, const stage_control *info, bool hovered) {
    rect track = panel_track(item);
    double fraction =
        info->max > info->min ? clamp_f64((info->value - info->min) / (info->max - info->min), 0, 1) : 1;
    vec knob = {track.min.x + fraction * rect_size(track).x, rect_center(track).y};
    draw_box(out, track, 2, color_lerp(DUSK, SLATE, 0.5));
    draw_box(out, (rect){track.min, {knob.x, track.max.y}}, 2, ACCENT);
    draw_disc(out, knob, 11, color_faded(ACCENT, hovered ? 0.25 : 0));
    draw_disc(out, knob, 6.5, PAPER);
}

static void draw_slider(draw_list *out, const widget *item, const stage_control *info, bool hovered) {
    bool in_bar = item->kind == WIDGET_TIMELINE;
    double y = in_bar ? rect_center(item->area).y : item->area.min.y + 11;
    double width = rect_size(item->area).x;
    draw_track(out, item, info, hovered);
    draw_text(out, (vec){item->area.min.x, y}, in_bar ? 0 : 0.56 * width, (font){12, PAPER, 0}, info->label);
    draw_text(out, (vec){item->area.max.x, y}, in_bar ? 58 : 0.42 * width,
              (font){12, MIST, STAGE_RIGHT_ALIGNED}, info->reading);
}

static uint32_t face_color(bool selected, bool hovered) {
    return color_lerp(selected ? color_lerp(DUSK, ACCENT, 0.36) : color_lerp(DUSK, SLATE, 0.2), PAPER,
                      hovered ? 0.08 : 0);
}

static void draw_chip(draw_list *out, const widget *item, const stage_control *info, bool hovered) {
    bool selected = info->value != 0;
    bool is_pill = info->kind == STAGE_CHOICE;
    rect area = item->area;
    double y = rect_center(area).y;
    double key_width = max_f64(text_width(info->shortcut, 10), 14);
    double end = area.max.x - 6 - (info->shortcut[0] || info->removable ? key_width : 0);
    draw_box(out, area, is_pill ? 13 : 6, face_color(selected, hovered));
    double start = area.min.x + (is_pill ? 6 : 10);
    draw_text(out, (vec){is_pill ? (start + end) / 2 : start, y}, end - start,
              (font){12, selected ? PAPER : MIST, is_pill ? STAGE_CENTERED : 0}, info->label);
    draw_text(out, (vec){area.max.x - 4 - key_width / 2, y}, key_width,
              (font){10, selected ? MIST : STEEL, STAGE_CENTERED}, info->shortcut);
}

static void draw_name_field(draw_list *out, const widget *item, const char *name) {
    char text[MAX_LABEL_BYTES + 4];
    TEXT_FORMAT(text, "%s|", name);
    draw_box(out, item->area, 6, ACCENT);
    draw_box(out, rect_inflate(item->area, -1), 5, NIGHT);
    draw_text(out, (vec){item->area.min.x + 10, rect_center(item->area).y}, rect_size(item->area).x - 20,
              (font){12, name[0] ? PAPER : STEEL, 0}, name[0] ? text : "Type a name, then press Enter");
}

static void draw_tooltip(ui *self, const widget *item, const char *label, const char *shortcut) {
    char text[80];
    TEXT_FORMAT(text, "%s  (%s)", label, shortcut);
    double width = round(text_width(text, 11.5)) + 20;
    double left = round(clamp_f64(rect_center(item->area).x - width / 2, 6, self->size.x - width - 6));
    rect card = rect_at(left, item->area.min.y - 36, width, 26);
    draw_card(&self->view->draw_list, card, STEEL);
    draw_text(&self->view->draw_list, rect_center(card), width - 8, (font){11.5, PAPER, STAGE_CENTERED},
              text);
}

static void draw_control(ui *self, const widget *item, bool hovered) {
    draw_list *out = &self->view->draw_list;
    const stage_control *info = &self->controls.at[item->control].info;
    vec middle = rect_center(item->area);
    if (item->kind == WIDGET_ICON) {
        draw_box(out, item->area, 8, face_color(info->value != 0, hovered));
        draw_icon(out, info, middle, PAPER);
        if (hovered && !self->panel.pressed) {
            draw_tooltip(self, item, info->label, info->shortcut);
        }
    } else if (item->kind == WIDGET_CHIP) {
        draw_chip(out, item, info, hovered);
    } else if (item->kind == WIDGET_REMOVE) {
        draw_text(out, (vec){middle.x - 1, middle.y}, 14, (font){13, hovered ? CORAL : MIST, STAGE_CENTERED},
                  "×");
    } else {
        draw_slider(out, item, info, hovered);
    }
}

static void draw_widget(ui *self, const widget *item) {
    draw_list *out = &self->view->draw_list;
    const panel *panel = &self->panel;
    bool hovered = panel->pressed ? item->kind == panel->active.kind && item->control == panel->active.control
                                  : rect_contains(item->area, panel->pointer);
    double width = rect_size(item->area).x;
    if (item->control != NONE) {
        draw_control(self, item, hovered);
    } else if (item->kind == WIDGET_HEADING) {
        draw_text(out, (vec){item->area.min.x, item->area.max.y - 13}, width, (font){10, STEEL, STAGE_BOLD},
                  item->text);
    } else if (item->kind == WIDGET_NAME) {
        draw_name_field(out, item, panel->name);
    } else if (item->kind == WIDGET_FOLD) {
        draw_box(out, item->area, 8, face_color(false, hovered));
        draw_fold_icon(out, rect_center(item->area), panel->folded);
        if (hovered) {
            draw_tooltip(self, item, item->text, "Tab");
        }
    } else {
        draw_box(out, item->area, 6, hovered ? STEEL : SLATE);
        draw_box(out, rect_inflate(item->area, -1), 5, SHADE);
        draw_text(out, rect_center(item->area), width - 12,
                  (font){12, hovered ? PAPER : MIST, STAGE_CENTERED}, item->text);
    }
}

void panel_draw(ui *self) {
    const panel *panel = &self->panel;
    draw_list *out = &self->view->draw_list;
    panel_lay_out(self);
    double height = panel->side.max.y;
    draw_box(out, panel->side, 0, SHADE);
    if (!panel->folded && panel->height > height) {
        double fraction = height / panel->height;
        draw_box(out, rect_at(self->size.x - 6, panel->scroll * fraction + 3, 3, height * fraction - 6), 1.5,
                 SLATE);
    }
    for (uint32_t i = panel->bar_widgets; i < panel->widgets.count; i++) {
        draw_widget(self, &panel->widgets.at[i]);
    }
    /* The bar comes last, since it and its tooltips may lie over the side. */
    draw_box(out, panel->bar, 0, SHADE);
    draw_box(out, rect_at(0, panel->bar.min.y, panel->bar.max.x, 1), 0, DUSK);
    draw_box(out, rect_at(panel->side.min.x, 0, 1, height), 0, DUSK);
    for (uint32_t i = 0; i < panel->bar_widgets; i++) {
        draw_widget(self, &panel->widgets.at[i]);
    }
}
