/* The draft of a scene, which every format is read into: bodies and their shapes, in pixels, with y down. */
#ifndef CAROM_CLI_IMPORT_DRAFT_H
#define CAROM_CLI_IMPORT_DRAFT_H

#include "carom/carom.h"
#include "geometry/outline.h"
#include "import/affine.h"
#include "import/settings.h"

typedef enum figure_kind {
    FIGURE_BOX,     /* the unit square about the origin */
    FIGURE_ELLIPSE, /* the circle inside that square */
    FIGURE_POLYGON,
    FIGURE_CHAIN,
    FIGURE_LOOP, /* a closed chain */
    FIGURE_TILES
} figure_kind;

/* A shape that is yet to be written: an outline under an affine map. Copies share their points. */
typedef struct figure {
    figure_kind kind;
    uint32_t point_count;
    const vec *points;
    uint32_t hole_count;
    const uint32_t *hole_starts; /* in a polygon's points */
    double radius;               /* of a chain or a loop */
    const struct draft_tiles *tiles;
    affine frame;
    settings settings;
} figure;

typedef ARRAY(figure) figure_list;

typedef struct draft_body {
    const node *source;
    const char *name, *tag; /* "" for none */
    vec position;
    double angle;
    settings settings; /* only a body's keys are written */
    figure_list figures;
    uint32_t text_start; /* in the scene */
    struct draft_body *next;
} draft_body;

typedef struct draft {
    import_job *job;
    settings world;
    double units_per_meter;
    vec view_min, view_max;
    bool has_view;
    draft_body *first_body, *last_body;
    table names;
    uint32_t body_count, shape_count, corner_count, cell_count;
    carom_world *trial_world; /* in which fill.c tries outlines */
} draft;

/* Lengths are written to a millionth of a pixel, so that rounding errors do not show. */
static inline double tidy(double length) {
    return round(length * 1e6) / 1e6 + 0.0;
}

static inline vec tidy_point(vec point) {
    return (vec){tidy(point.x), tidy(point.y)};
}

/* draft.c */
/* Comes before any shape is made. `world` may give another scale than `units_per_meter`. */
void draft_set_world(draft *self, settings world, double units_per_meter);
/* Widens the view to take in a rectangle. */
void draft_show(draft *self, vec corner, vec size);
/* Adds a body like this one, with no shapes yet. A name that is taken gets a number. */
draft_body *draft_add_body(draft *self, draft_body body);
/* Counts a figure of this body against the limits. */
void draft_count_figure(draft *self, const draft_body *body, const figure *counted);
/* Adds the figure under a further map, with `inherited` below its own settings. */
void draft_add_figure(draft *self, draft_body *body, figure added, affine map, settings inherited);
void draft_add_figures(draft *self, draft_body *body, const figure_list *added, affine map,
                       settings inherited);

/* A box or an ellipse that fills the rectangle. */
figure figure_in_rectangle(figure_kind kind, vec corner, vec size);
/* A polygon, chain or loop through a copy of the points, rounded and without repeats. */
figure figure_through(import_job *job, figure_kind kind, const vec *points, uint32_t count);

/* fill.c */
typedef enum fill_rule { FILL_NONZERO, FILL_EVEN_ODD } fill_rule;

/* Appends polygons that cover what the outlines enclose. They may cross and hold one another. */
void fill_outlines(draft *self, const figure *outlines, uint32_t count, fill_rule rule,
                   figure_list *polygons);

/* grid.c */
typedef struct cell_entry {
    draft_body *body;                /* that its cells go to; NULL if they are empty */
    figure_list figures;             /* from the cell's least corner */
    uint32_t number;                 /* that the editor has for it */
    settings inherited;              /* what all entries of its body start from */
    const struct draft_tiles *tiles; /* that draft_add_grid has put it in, or NULL */
} cell_entry;

typedef struct grid {
    uint32_t columns, rows;
    vec cell_size;
    vec origin;        /* the first cell's least corner, in the frame of the legend's bodies */
    index_array cells; /* indices into the legend, row by row */
    ARRAY(cell_entry) legend;
} grid;

/* A tiles shape: the cells of a grid whose entries name it. */
typedef struct draft_tiles {
    const grid *grid;
    index_array legend;   /* the entries that are not plain whole cells */
    uint32_t shape_count; /* of those */
} draft_tiles;

/* An empty grid, whose legend has an empty entry 0. `source` takes the blame if it is too large. */
grid *grid_make(const node *source, int64_t columns, int64_t rows, vec cell_size);
/* Whether a figure of an entry is the box of the whole cell. */
bool fills_cell(const grid *cells, const figure *shape);
/* Gives the legend's bodies the shapes of their cells. The grid is then the draft's. */
void draft_add_grid(draft *self, grid *cells);

/* greedy_mesh.c */
/* Whether two entries are the same, or each is the same upright box of the same body. */
bool has_same_box(const cell_entry *entry, const cell_entry *other);
/* For the entries that have a body and no tiles. */
void draft_add_separate_cells(draft *self, grid *cells);

/* write_scene.c: the text is the job's. */
byte_array draft_write_scene(draft *self);

/* The readers. */
void read_tiled(draft *self, const node *map);
void read_ldtk(draft *self, const node *project);
void read_svg(draft *self, const node *drawing);

#endif
