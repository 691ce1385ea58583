/* Turns a grid of cells into tiles shapes. Each body gets its own, as large as the whole grid, so that a cell
 * has the column, the row and the number that it has in the editor. */
#include "import/draft.h"
#include "import/text.h"
#include "world/edit/tiles.h"

#include <string.h>

grid *grid_make(const node *source, int64_t columns, int64_t rows, vec cell_size) {
    import_job *job = source->file->job;
    if ((double)columns * (double)rows > IMPORT_MAX_LAYER_CELLS) {
        node_fail(source, "this layer spans %.0f by %.0f cells, which is more than the limit of %d cells",
                  (double)columns, (double)rows, IMPORT_MAX_LAYER_CELLS);
    }
    grid *made = JOB_NEW(job, grid);
    *made = (grid){.columns = (uint32_t)columns, .rows = (uint32_t)rows, .cell_size = cell_size};
    uint32_t count = made->columns * made->rows;
    job_spend(job, count);
    JOB_NEED(job, array_reserve(&job->heap, &made->cells, count + 1));
    memset(made->cells.at, 0, count * sizeof *made->cells.at);
    made->cells.count = count;
    JOB_PUSH(job, &made->legend, (cell_entry){0});
    return made;
}

bool fills_cell(const grid *cells, const figure *shape) {
    return shape->kind == FIGURE_BOX && affine_is_upright(shape->frame) &&
           vec_equal(tidy_point(affine_extent(shape->frame)), cells->cell_size) &&
           vec_equal(tidy_point(vec_scale(shape->frame.origin, 2)), cells->cell_size);
}

/* What keeps an entry out of a tiles shape, as a note, or NULL. */
static const char *obstacle_to_tiles(const grid *cells, const cell_entry *entry) {
    settings of_body = entry->body->settings;
    if (settings_say_moving(of_body) && !same(settings_get(of_body, "type"), "\"kinematic\"")) {
        return "layers made of separate shapes, as tiles cannot be dynamic";
    }
    EACH (figure, each, entry->figures) {
        if (settings_have(each->settings, FOR_SHAPE, "pad.")) {
            return "layers with separate shapes, as tiles cannot be pads";
        }
    }
    return max_u32(cells->columns, cells->rows) > MAX_MAP_SIDE || entry->figures.count > MAX_LEGEND_SHAPES
               ? "layers with separate shapes, as they are past the limits of tiles"
               : NULL;
}

static draft_tiles *add_tiles(draft *self, const grid *cells, const cell_entry *entry) {
    self->cell_count += cells->cells.count;
    if (self->cell_count > IMPORT_MAX_CELLS) {
        node_fail(entry->body->source, "this makes more than the limit of %d cells in all", IMPORT_MAX_CELLS);
    }
    draft_tiles *added = JOB_NEW(self->job, draft_tiles);
    added->grid = cells;
    figure shape = {FIGURE_TILES, .tiles = added};
    draft_add_figure(self, entry->body, shape, affine_identity(), entry->inherited);
    return added;
}

/* A number that the legend lacks fills its cell with the tiles' own settings. */
static bool needs_legend(const grid *cells, const cell_entry *entry) {
    const figure *first = entry->figures.at;
    return entry->figures.count > 1 || !fills_cell(cells, first) ||
           !settings_same_for_shape(first->settings, entry->inherited);
}

/* A body that lies across two zones feels both. So tiles that are the same zone share the first's number. */
static const cell_entry *find_same_zone(import_job *job, const grid *cells, const cell_entry *entry) {
    if (settings_have(entry->figures.at->settings, FOR_SHAPE, "zone.")) {
        for (const cell_entry *other = cells->legend.at; other < entry; other++) {
            job_spend(job, 1 + entry->figures.at->settings.count);
            if (has_same_box(entry, other)) {
                return other;
            }
        }
    }
    return NULL;
}

/* A body whose legend is full goes on in another tiles shape. There is no seam between the two. */
static void enter_in_tiles(draft *self, const grid *cells, cell_entry *entry, draft_tiles **latest) {
    bool listed = needs_legend(cells, entry);
    const cell_entry *same_zone = listed ? find_same_zone(self->job, cells, entry) : NULL;
    if (same_zone) {
        entry->tiles = same_zone->tiles;
        entry->number = same_zone->number;
        return;
    }
    if (!*latest || (listed && ((*latest)->legend.count == MAX_LEGEND_NUMBERS ||
                                (*latest)->shape_count + entry->figures.count > MAX_LEGEND_SHAPES))) {
        *latest = add_tiles(self, cells, entry);
    }
    entry->tiles = *latest;
    if (listed) {
        JOB_PUSH(self->job, &(*latest)->legend, (uint32_t)(entry - cells->legend.at));
        (*latest)->shape_count += entry->figures.count;
        EACH (figure, each, entry->figures) {
            draft_count_figure(self, entry->body, each);
        }
    }
}

void draft_add_grid(draft *self, grid *cells) {
    table latest = {0}; /* the tiles of each body */
    bool any_separate = false;
    EACH (cell_entry, entry, cells->legend) {
        const char *obstacle = entry->body ? obstacle_to_tiles(cells, entry) : NULL;
        if (obstacle) {
            job_note(self->job, obstacle, entry->body->name);
            any_separate = true;
        } else if (entry->body) {
            uintptr_t key = (uintptr_t)entry->body;
            void **slot = table_slot(self->job, &latest, &key, sizeof key);
            draft_tiles *tiles = *slot;
            enter_in_tiles(self, cells, entry, &tiles);
            *slot = tiles;
        }
    }
    if (any_separate) {
        draft_add_separate_cells(self, cells);
    }
    if (latest.count == 0) {
        array_free(&self->job->heap, &cells->cells);
    }
}
