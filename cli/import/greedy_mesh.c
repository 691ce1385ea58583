/* Cells that cannot be tiles, as separate shapes. Like boxes that touch become one, by greedy meshing: each
 * grows as wide as it can, and then as tall. */
#include "import/draft.h"

#include <string.h>

/* The entry's one figure, if that is an upright box. */
static const figure *lone_box(const cell_entry *entry) {
    const figure *only = entry->figures.count == 1 ? entry->figures.at : NULL;
    return only && only->kind == FIGURE_BOX && affine_is_upright(only->frame) ? only : NULL;
}

bool has_same_box(const cell_entry *entry, const cell_entry *other) {
    if (entry == other || entry->body != other->body) {
        return entry == other;
    }
    const figure *a = lone_box(entry);
    const figure *b = lone_box(other);
    return a && b && vec_equal(a->frame.origin, b->frame.origin) &&
           vec_equal(affine_extent(a->frame), affine_extent(b->frame)) &&
           settings_same_for_shape(a->settings, b->settings);
}

/* How many of up to `most` cells in a row have the entry's box. */
static uint32_t run_length(const grid *self, const cell_entry *entry, const uint32_t *cells, uint32_t most) {
    uint32_t length = 0;
    while (length < most && has_same_box(entry, &self->legend.at[cells[length]])) {
        length++;
    }
    return length;
}

/* The box of the largest block that starts at this cell, whose cells it empties. One-way boxes stay a cell
 * tall, since each row is a floor. */
static figure take_block(grid *self, const cell_entry *entry, uint32_t column, uint32_t row) {
    figure box = *lone_box(entry);
    vec size = affine_extent(box.frame);
    uint32_t *first = &self->cells.at[row * self->columns + column];
    uint32_t most_columns = size.x >= self->cell_size.x ? self->columns - column : 1;
    uint32_t most_rows =
        size.y >= self->cell_size.y && !settings_say_one_way(box.settings) ? self->rows - row : 1;
    uint32_t width = run_length(self, entry, first, most_columns);
    uint32_t height = 0;
    for (; height < most_rows; height++) {
        uint32_t *run = first + (size_t)height * self->columns;
        if (run_length(self, entry, run, width) < width) {
            break;
        }
        memset(run, 0, width * sizeof *run);
    }
    vec growth = {(width - 1) * self->cell_size.x, (height - 1) * self->cell_size.y};
    box.frame = affine_place(vec_add(size, growth), vec_mul_add(box.frame.origin, growth, 0.5));
    return box;
}

void draft_add_separate_cells(draft *self, grid *cells) {
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        const cell_entry *entry = &cells->legend.at[cells->cells.at[i]];
        if (!entry->body || entry->tiles) {
            continue;
        }
        uint32_t column = i % cells->columns;
        uint32_t row = i / cells->columns;
        affine place =
            affine_move(vec_add(cells->origin, (vec){column * cells->cell_size.x, row * cells->cell_size.y}));
        if (lone_box(entry)) {
            draft_add_figure(self, entry->body, take_block(cells, entry, column, row), place, (settings){0});
        } else {
            draft_add_figures(self, entry->body, &entry->figures, place, (settings){0});
        }
    }
}
