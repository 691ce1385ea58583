/* Reading the cells of a tiles shape where they lie in its grid. The parts of its legend are prototypes,
 * which collide with nothing, and a cell is those parts moved to its centre. Queries see cells in this way
 * only, so they do not depend on which cells a step has made parts for. */
#ifndef CAROM_SIM_CELLS_H
#define CAROM_SIM_CELLS_H

#include "sim/images.h"

/* What a query meets: an ordinary part, or a prototype in a cell. */
typedef struct placed_part {
    uint32_t id;
    uint32_t cell; /* NONE for an ordinary part */
    vec shift; /* to the cell's centre, in the body's frame; where the bounds wrap, to that of the image found
                */
} placed_part;

static inline bool is_in_cell(const placed_part *placed) {
    return WITH_TILES && placed->cell != NONE;
}

/* True ends the search. */
typedef bool part_visitor(void *context, const placed_part *found);

static inline tile_map *map_of(const struct sim *sim, uint32_t shape_id) {
    return &sim->maps.at[sim->shapes.at[shape_id].map];
}

static inline bool is_map_box(const struct sim *sim, uint32_t part_id) {
    const struct shape *shape = &sim->shapes.at[sim->parts.at[part_id].shape];
    return WITH_TILES && shape->kind == CAROM_TILES && part_id == shape->first_part + MAP_BOX_PART;
}

/* The shape that the user knows a part by. */
static inline uint32_t public_shape(const struct sim *sim, uint32_t part_id) {
    uint32_t id = sim->parts.at[part_id].shape;
    return sim->parts.at[part_id].flags & (PART_CELL | PART_PROTOTYPE) && sim->shapes.at[id].tile != 0
               ? sim->shapes.at[id].legend_of
               : id;
}

/* Of a prototype in a cell. */
static inline cell_piece piece_of_placed(const struct sim *sim, const placed_part *placed) {
    uint32_t shape = sim->parts.at[placed->id].shape;
    return (cell_piece){placed->cell, shape, placed->id - sim->shapes.at[shape].first_part};
}

static inline uint32_t *number_of_cell(const struct sim *sim, const tile_map *map, uint32_t cell) {
    return &sim->cell_numbers.at[map->first_number + (cell >> 16) * map->columns + (cell & 0xFFFF)];
}

/* The place in sim.legend of the first entry whose key is not less than this. */
INTERNAL uint32_t legend_lower_bound(const struct sim *sim, uint64_t key);

INTERNAL vec center_of_cell(const struct sim *sim, const tile_map *map, uint32_t cell);
/* A cell part becomes its prototype, in its cell. */
INTERNAL placed_part place_part(const struct sim *sim, uint32_t part_id);
INTERNAL posed_hull posed_placed_part(const struct sim *sim, const placed_part *placed);
INTERNAL sweep placed_sweep(const struct sim *sim, const placed_part *placed);

/* A placed part as the image that is nearest to what was searched around. */
static inline posed_hull placed_near(const struct sim *sim, const placed_part *placed,
                                     const posed_hull *other) {
    return is_in_cell(placed) ? posed_placed_part(sim, placed)
                              : posed_part_near(sim, &sim->parts.at[placed->id], other);
}

static inline posed_hull placed_near_point(const struct sim *sim, const placed_part *placed, vec point) {
    return placed_near(sim, placed, &(posed_hull){{&point, &point, 1, false, 0}, {ZERO_VEC, IDENTITY_ROT}});
}

/* Where the bounds wrap: the images of a map, at `frame` and grown by `margin`, that overlap a box. They are
 * counted from the image that is shifted by `*nearest`. */
INTERNAL image_range images_of_map(const struct sim *sim, const tile_map *map, pose frame, double margin,
                                   aabb box, vec *nearest);

/* The cells that may reach into a box of the body's frame. */
INTERNAL cell_range cells_in_box(const struct sim *sim, const tile_map *map, vec min, vec max);
/* The box of a body's frame that holds one of the world's. */
INTERNAL void box_in_frame(pose frame, vec *min, vec *max);

/* Visits their pieces, row by row. Each of these returns whether a visit ended it. */
INTERNAL bool visit_cells(const struct sim *sim, cell_range range, part_visitor *visit, void *context);

/* A box of the world that moves by a share of `travel`. A visit may lessen that share. */
typedef struct part_search {
    aabb box;
    vec travel;
    const double *share;
    part_visitor *visit;
    void *context;
} part_search;

/* Visits the cells along a search, with the map's body at `frame`. */
INTERNAL bool visit_map(const struct sim *sim, const tile_map *map, pose frame, const part_search *search);
/* Visits what a part that was found in a tree stands for: itself, or for the box of a map, the cells along
 * the search, nearest first. Prototypes and cell parts stand for nothing. */
INTERNAL bool visit_part(const struct sim *sim, uint32_t part_id, const part_search *search);

#endif
