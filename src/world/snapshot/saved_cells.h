/* The cell parts of a saved world. Only those that a contact names are kept. */
#ifndef CAROM_WORLD_SNAPSHOT_SAVED_CELLS_H
#define CAROM_WORLD_SNAPSHOT_SAVED_CELLS_H

#include "world/snapshot/codec.h"
#include "world/world.h"

/* `part_rank` has NONE for each cell part. Those that are written get a rank too, and all are counted again.
 * A reader makes the parts, and leaves no empty place, so that a rank is an index. False if out of memory. */
INTERNAL bool pass_cell_parts(codec *stream, carom_world *world, index_array *part_rank);

#endif
