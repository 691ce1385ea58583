/* Tiles in a scene. A row is text, with a character for each cell, or a list of numbers. "." is number 0, "#"
 * is 1, a digit is itself, and any other character is its ASCII code. */
#ifndef CAROM_SCENE_TILES_H
#define CAROM_SCENE_TILES_H

#include "scene/loader.h"

/* Reads the size into `def`, and the cells onto the end of loader->plan.cells. */
INTERNAL bool scene_plan_cells(scene_loader *loader, json_value tiles, carom_shape_def *def);
/* Of a member of a legend. */
INTERNAL bool scene_read_tile_number(json_value member, uint32_t *number);

/* What the shapes of a legend start from: the material and the filter of their tiles. */
INTERNAL carom_shape_def scene_start_of_legend(const carom_shape_def *tiles);

/* Writes the members "size" and "rows". `in_legend` says which of the first 128 numbers the legend has. */
INTERNAL void scene_write_cells(json_writer *json, const carom_shape_def *def, const bool in_legend[128]);
/* As the key of a member of a legend. */
INTERNAL void scene_write_tile_number(json_writer *json, uint32_t number);

#endif
