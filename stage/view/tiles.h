/* Draws the cells of a tiles shape that are in view. They are read from the world in each frame, so a cell
 * that is set or rewound shows at once. */
#ifndef CAROM_STAGE_VIEW_TILES_H
#define CAROM_STAGE_VIEW_TILES_H

#include "view/draw_context.h"
#include "view/view.h"

/* What is drawn of each cell. A colour of 0 leaves that out. */
typedef struct tile_paint {
    bool sensors; /* the cells that are sensors, or else the solid ones */
    uint32_t fill;
    uint32_t edge; /* of the outer edges */
    bool tops_only;
    double width; /* of those, in points */
} tile_paint;

void tiles_draw(const view *self, const actor *owner, const draw_context *context, const drawable *tiles,
                tile_paint paint);

#endif
