/* The records of a tiles shape. */
#ifndef CAROM_SIM_TILE_MAP_H
#define CAROM_SIM_TILE_MAP_H

#include "base/memory.h"
#include "math/vec.h"

/* A tiles shape's parts are the prototype of a whole cell, a box around all that the map can hold, and then
 * its cell parts. */
enum { WHOLE_CELL_PART, MAP_BOX_PART, FIRST_CELL_PART };

typedef struct tile_map {
    uint32_t shape;
    uint32_t columns, rows;
    uint32_t first_number;    /* in sim.cell_numbers, row by row */
    vec reach_min, reach_max; /* the box that holds every prototype, about the centre of a cell */
    bool has_sensors;

    /* For sim/cell_parts.h: */
    uint32_t part_room;  /* so many places in the list of parts are kept for its cell parts */
    uint32_t part_limit; /* past so many, those that are not needed are evicted */
    uint32_t first_point, next_point, end_point; /* the block of sim.points that they are given out from */
} tile_map;

/* A shape that stands in the cells of one number. sim.legend has them all, sorted by key. */
typedef struct legend_entry {
    uint64_t key; /* the tiles shape, and the number */
    uint32_t shape;
} legend_entry;

/* One convex piece of one cell. They are ordered by these fields, in turn. */
typedef struct cell_piece {
    uint32_t cell;  /* from cell_at */
    uint32_t shape; /* of the legend; for a whole cell, the tiles shape itself */
    uint32_t piece; /* of that shape */
} cell_piece;

typedef ARRAY(cell_piece) cell_piece_array;

/* A rectangle of one map's cells. The ends are one past the last. */
typedef struct cell_range {
    uint32_t map;
    uint32_t column, end_column, row, end_row;
} cell_range;

static inline uint32_t cell_at(uint32_t column, uint32_t row) {
    return row << 16 | column;
}

/* Both are -1 for NONE. */
static inline int32_t column_of(uint32_t cell) {
    return cell == NONE ? -1 : (int32_t)(cell & 0xFFFF);
}

static inline int32_t row_of(uint32_t cell) {
    return cell == NONE ? -1 : (int32_t)(cell >> 16);
}

#endif
