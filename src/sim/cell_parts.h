/* Cell parts: ordinary parts for the cells of a tiles shape that something is near. They are a cache. A slice
 * has one for every cell that a swept AABB overlaps, and they lie in the order of their cells, among the
 * parts of their shape. So, as with fat AABBs, results do not depend on which others there happen to be.
 *
 * Making them renumbers parts, so it is done only between the stages that hold none. A slice whose impacts
 * send a body toward cells that have no parts is dropped, and taken again with them. */
#ifndef CAROM_SIM_CELL_PARTS_H
#define CAROM_SIM_CELL_PARTS_H

#include "sim/cells.h"

/* Each of these notes the cells that lack parts, and then sets slice.cells_missing. */

/* Of one map, near a box of the world. */
INTERNAL void want_cells(struct sim *sim, const tile_map *map, aabb box);
/* Under a body's swept AABBs. It uses the broad phase's queries. */
INTERNAL void want_cells_under(struct sim *sim, uint32_t id);
/* For all that is awake, with a margin that makes most later calls find nothing. */
INTERNAL void want_cells_for_slice(struct sim *sim);

/* Makes parts for what has been wanted since slice.wanted_cells was emptied. If that sets
 * slice.cells_evicted, ask again: cells that had parts, and so were not noted, may have lost them. False if
 * out of memory. */
INTERNAL bool make_wanted_cells(struct sim *sim);
/* The same for the pieces in slice.cell_pieces, in any order. */
INTERNAL bool make_cell_parts(struct sim *sim, tile_map *map);

/* The part that the contacts of something a query found would name. NONE for a cell that has none. */
INTERNAL uint32_t part_of_placed(const struct sim *sim, const placed_part *placed);

/* After a cell's number has changed. A part that the cell no longer has stays until it is evicted, but meets
 * nothing, so its contacts end as any others do. */
INTERNAL void refilter_cell(struct sim *sim, const tile_map *map, uint32_t cell);

#endif
