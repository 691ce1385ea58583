/* What in the state can change with no call of note_static_edit. */
#ifndef CAROM_WORLD_SNAPSHOT_CHANGES_H
#define CAROM_WORLD_SNAPSHOT_CHANGES_H

#include "world/world.h"

/* What an array has an item for. */
typedef enum item_kind {
    BODY_ITEMS,
    SHAPE_ITEMS,
    EXTRAS_ITEMS,
    PART_ITEMS,
    PROXY_ITEMS,
    POINT_ITEMS,
    FIXED_ITEMS,   /* none can change */
    CHANGING_ITEMS /* any can */
} item_kind;

/* CHANGING_ITEMS unless it is known to be otherwise, so a new array of the state is always copied. */
INTERNAL item_kind kind_of_items(const carom_world *world, const raw_array *array);

typedef void items_visitor(void *context, item_kind kind, uint32_t first, uint32_t count);

/* Of the items that there are now, those that can change between now and the next static edit. */
INTERNAL void visit_items_that_can_change(const struct sim *sim, items_visitor *visit, void *context);

/* Roughly how many bytes cannot change. It takes constant time. */
INTERNAL size_t estimate_fixed_size(const struct sim *sim);

#endif
