/* The panel's layout, and what the pointer and keys do to it. */
#include "base/utf8.h"
#include "ui/ui.h"
#include "util/text.h"

#include <string.h>

#define PADDING 16.0
#define GAP 6.0
#define CHIP_HEIGHT 26.0
#define SLIDER_HEIGHT 40.0
#define ICON_SIZE 34.0
#define CROSS_WIDTH 22.0
#define NARROWEST_BAR 360.0 /* that holds its icons and a timeline */

void panel_begin(ui *self) {
    self->panel.active = (widget){.kind = WIDGET_HEADING, .control = NONE};
    self->session->status.typing = 0;
    (void)array_reserve(self->session->heap, &self->panel.widgets, 256);
}

static bool is_narrow(vec screen) {
    return screen.x < STAGE_PANEL_WIDTH + NARROWEST_BAR;
}

void panel_resize(ui *self, vec size) {
    if (is_narrow(size) != is_narrow(self->size)) {
        self->panel.folded = is_narrow(size);
        self->session->status.typing = 0;
    }
    self->size = size;
}

rect panel_inner_area(const ui *self) {
    rect room = {ZERO_VEC, self->size};
    if (self->parts & STAGE_PANEL) {
        room.max = vec_max(
            vec_sub(room.max, (vec){self->panel.folded ? 0 : STAGE_PANEL_WIDTH, STAGE_BAR_HEIGHT}), ZERO_VEC);
    }
    return room;
}

rect panel_track(const widget *item) {
    double y = item->kind == WIDGET_SLIDER ? item->area.max.y - 12 : rect_center(item->area).y;
    double reading = item->kind == WIDGET_SLIDER ? 0 : 64;
    return (rect){{item->area.min.x + 7, y - 2},
                  {max_f64(item->area.max.x - 7 - reading, item->area.min.x + 8), y + 2}};
}

/* ---- Layout ---- */

static void add_widget(ui *self, widget_kind kind, uint32_t index, rect area, const char *text) {
    (void)array_push(self->session->heap, &self->panel.widgets, ((widget){kind, index, area, text}));
}

static void lay_out_bar(ui *self) {
    rect bar = self->panel.bar;
    double x = 10;
    double y = rect_center(bar).y - ICON_SIZE / 2;
    double end = bar.max.x - 10 - ICON_SIZE;
    for (uint32_t i = 0; i < self->controls.count; i++) {
        const stage_control *info = &self->controls.at[i].info;
        if (info->group == STAGE_GROUP_TIME && info->kind == STAGE_SLIDER) {
            add_widget(self, WIDGET_TIMELINE, i, rect_at(x + 8, y, end - x - 14, ICON_SIZE), NULL);
        } else if (info->group == STAGE_GROUP_TIME) {
            add_widget(self, WIDGET_ICON, i, rect_at(x, y, ICON_SIZE, ICON_SIZE), NULL);
            x += ICON_SIZE + 4;
        }
    }
    add_widget(self, WIDGET_FOLD, NONE, rect_at(end, y, ICON_SIZE, ICON_SIZE), "Panel");
}

/* Flow layout: widgets fill a row from the left, and then wrap. */
typedef struct flow_layout {
    double left, width;
    vec cursor;
    double line_height;
} flow_layout;

static rect flow_place(flow_layout *layout, double width, double height) {
    width = min_f64(width, layout->width);
    if (layout->cursor.x + width > layout->left + layout->width + 0.5) {
        layout->cursor = (vec){layout->left, layout->cursor.y + layout->line_height};
    }
    rect area = rect_at(layout->cursor.x, layout->cursor.y, width, height);
    layout->cursor.x += width + GAP;
    layout->line_height = height + (height == CHIP_HEIGHT ? GAP : 0);
    return area;
}

static void lay_out_control(ui *self, flow_layout *layout, uint32_t index) {
    const stage_control *info = &self->controls.at[index].info;
    if (info->kind == STAGE_SLIDER) {
        add_widget(self, WIDGET_SLIDER, index, flow_place(layout, layout->width, SLIDER_HEIGHT), NULL);
        return;
    }
    double natural_width = round(text_width(info->label, 12)) + 20 + (info->removable ? CROSS_WIDTH - 8 : 0);
    rect area = flow_place(layout, info->kind == STAGE_CHOICE ? natural_width : (layout->width - GAP) / 2,
                           CHIP_HEIGHT);
    add_widget(self, WIDGET_CHIP, index, area, NULL);
    if (info->removable) {
        add_widget(self, WIDGET_REMOVE, index, (rect){{area.max.x - CROSS_WIDTH, area.min.y}, area.max},
                   NULL);
    }
}

static void lay_out_saving(ui *self, flow_layout *layout) {
    layout->cursor.x = HUGE_VAL;
    if (self->session->status.typing) {
        add_widget(self, WIDGET_NAME, NONE, flow_place(layout, layout->width, CHIP_HEIGHT), NULL);
        return;
    }
    add_widget(self, WIDGET_NEW_PRESET, NONE, flow_place(layout, (layout->width - GAP) / 2, CHIP_HEIGHT),
               "Save preset…");
    add_widget(self, WIDGET_SAVE_SCENE, NONE, flow_place(layout, (layout->width - GAP) / 2, CHIP_HEIGHT),
               "Save as scene");
}

/* Returns the height of it all. */
static double lay_out_side(ui *self) {
    static const char *const headings[] = {
        [STAGE_GROUP_PLAY] = "PLAY",       [STAGE_GROUP_GAME] = "GAME",       [STAGE_GROUP_TUNE] = "TUNE",
        [STAGE_GROUP_PRESETS] = "PRESETS", [STAGE_GROUP_INSPECT] = "INSPECT", [STAGE_GROUP_VIEW] = "VIEW"};
    double left = self->panel.side.min.x + PADDING;
    flow_layout layout = {left, STAGE_PANEL_WIDTH - 2 * PADDING, {left, 4 - self->panel.scroll}, 0};
    int32_t group = STAGE_GROUP_TIME;
    for (uint32_t i = 0; i < self->controls.count; i++) {
        const stage_control *info = &self->controls.at[i].info;
        /* The outcome's card has the button for going on. */
        if (!headings[info->group] || text_equal(info->id, "next")) {
            continue;
        }
        if (info->group != group) {
            if (group == STAGE_GROUP_PRESETS) {
                lay_out_saving(self, &layout);
            }
            group = info->group;
            add_widget(self, WIDGET_HEADING, NONE, flow_place(&layout, layout.width, 32), headings[group]);
        }
        lay_out_control(self, &layout, i);
    }
    return layout.cursor.y + layout.line_height + self->panel.scroll + GAP;
}

void panel_lay_out(ui *self) {
    panel *panel = &self->panel;
    rect room = panel_inner_area(self);
    bool is_bar_below = is_narrow(self->size);
    panel->bar = (rect){{0, room.max.y}, {is_bar_below ? self->size.x : room.max.x, self->size.y}};
    panel->side = (rect){{room.max.x, 0}, {self->size.x, is_bar_below ? room.max.y : self->size.y}};
    panel->widgets.count = 0;
    lay_out_bar(self);
    panel->bar_widgets = panel->widgets.count;
    if (panel->folded) {
        return;
    }
    panel->height = lay_out_side(self);
    double scroll = clamp_f64(panel->scroll, 0, panel->height - panel->side.max.y);
    if (scroll != panel->scroll) {
        panel->scroll = scroll;
        panel->widgets.count = panel->bar_widgets;
        lay_out_side(self);
    }
}

/* ---- Input ---- */

static bool is_over_panel(const ui *self, vec at) {
    return rect_contains((rect){ZERO_VEC, self->size}, at) && !rect_contains(panel_inner_area(self), at);
}

void panel_fold(ui *self) {
    self->panel.folded = !self->panel.folded;
    self->session->status.typing = 0;
    ui_update_camera(self, 0);
}

bool panel_scroll(ui *self, vec at, double points) {
    if (!is_over_panel(self, at)) {
        return false;
    }
    self->panel.scroll += points;
    panel_lay_out(self);
    return true;
}

void panel_type(ui *self, const char *text) {
    panel *panel = &self->panel;
    if (self->session->status.typing && text && !strpbrk(text, "\t\n\r")) {
        size_t length = strlen(panel->name);
        text_format(panel->name + length, sizeof panel->name - length, "%s", text);
        panel->may_replace = false;
    }
}

static void save_named_preset(ui *self) {
    panel *panel = &self->panel;
    const preset *old = tuning_find_preset(&self->session->level->tuning, panel->name);
    if (old && old->is_users && !panel->may_replace) {
        panel->may_replace = true;
        session_notify(self->session, "You have a preset of that name. Press Enter again to replace it.");
    } else if (store_save_preset(self->session, panel->name, panel->may_replace) == CAROM_OK) {
        self->session->status.typing = 0;
    }
}

void panel_key(ui *self, int32_t key) {
    panel *panel = &self->panel;
    if (key == STAGE_KEY_ENTER) {
        save_named_preset(self);
    } else if (key == STAGE_KEY_ESCAPE) {
        self->session->status.typing = 0;
    } else if (key == STAGE_KEY_BACKSPACE && panel->name[0]) {
        panel->name[utf8_valid_length(panel->name, strlen(panel->name) - 1)] = '\0';
        panel->may_replace = false;
    }
}

static const control *control_of(const ui *self, const widget *item) {
    return item->control < self->controls.count ? &self->controls.at[item->control] : NULL;
}

static void drag_knob(ui *self, const widget *item, const control *which) {
    const stage_control *info = &which->info;
    rect track = panel_track(item);
    double fraction = clamp_f64((self->panel.pointer.x - track.min.x) / rect_size(track).x, 0, 1);
    double value = info->min + fraction * (info->max - info->min);
    controls_set(self, which, fraction == 0 || fraction == 1 ? value : round_to_step(value, info->step));
}

static void click(ui *self, const widget *item, const control *which) {
    if (item->kind == WIDGET_FOLD) {
        panel_fold(self);
    } else if (item->kind == WIDGET_NEW_PRESET) {
        self->panel.name[0] = '\0';
        self->panel.may_replace = false;
        self->session->status.typing = 1;
    } else if (item->kind == WIDGET_SAVE_SCENE) {
        self->session->request = STAGE_WANTS_SAVE;
    } else if (item->kind == WIDGET_REMOVE && which) {
        store_remove_preset(self->session, which->info.label);
    } else {
        controls_press(self, which);
    }
}

static void press(ui *self) {
    panel *panel = &self->panel;
    panel_lay_out(self);
    panel->pressed = true;
    /* The bar hides whatever of the side has scrolled under it. */
    uint32_t count = rect_contains(panel->bar, panel->pointer) ? panel->bar_widgets : panel->widgets.count;
    for (const widget *item = panel->widgets.at; item < panel->widgets.at + count; item++) {
        panel->active = rect_contains(item->area, panel->pointer) ? *item : panel->active;
    }
}

bool panel_pointer(ui *self, int32_t phase, int32_t button, vec at) {
    panel *panel = &self->panel;
    if (!(self->parts & STAGE_PANEL)) {
        return false;
    }
    panel->pointer = phase == STAGE_CANCEL ? (vec){-1, -1} : at;
    bool over = is_over_panel(self, at);
    if (phase == STAGE_DOWN && over && button == STAGE_PRIMARY) {
        press(self);
    }
    if (phase == STAGE_DOWN && panel->active.kind != WIDGET_NAME) {
        self->session->status.typing = 0;
    }
    if (!panel->pressed) {
        return over && phase == STAGE_DOWN;
    }
    widget item = panel->active;
    const control *which = control_of(self, &item);
    bool ends = phase == STAGE_UP || phase == STAGE_CANCEL;
    if (which && which->info.kind == STAGE_HOLD) {
        controls_set(self, which, !ends);
    } else if (which && which->info.kind == STAGE_SLIDER && !ends) {
        drag_knob(self, &item, which);
    } else if (phase == STAGE_UP && rect_contains(item.area, at) &&
               !(which && which->info.kind == STAGE_SLIDER)) {
        click(self, &item, which);
    }
    if (ends) {
        panel->pressed = false;
        panel->active = (widget){.kind = WIDGET_HEADING, .control = NONE};
    }
    return true;
}
