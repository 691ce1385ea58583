/* What the files that read Tiled's formats share. */
#ifndef CAROM_CLI_IMPORT_TILED_H
#define CAROM_CLI_IMPORT_TILED_H

#include "import/draft.h"

typedef struct tile {
    const char *class;
    vec size;
    settings settings;
    figure_list figures; /* its collision shapes, from the top left corner of its picture */
} tile;

typedef struct tileset {
    int64_t tile_count; /* 0 if the file does not say, or if its ids may have gaps */
    vec offset;         /* of every picture */
    vec alignment;      /* the point of a tile object that its x and y give, as shares of its size */
    bool fits_grid, keeps_aspect;
    tile plain;  /* what a tile is if the file says nothing of it */
    table tiles; /* by id */
} tileset;

/* A tile as a cell or an object shows it. */
typedef struct placed_tile {
    const tileset *set;
    const tile *tile;
    uint32_t gid; /* with its flip flags */
} placed_tile;

typedef struct tileset_use {
    int64_t first_gid;
    tileset *set;
} tileset_use;

typedef ARRAY(tileset_use) tileset_list;

typedef struct tiled_reader {
    draft *draft;
    import_job *job;
    vec cell_size;
    bool is_infinite;
    tileset_list tilesets; /* of the map */
    table parsed;          /* tilesets, by their nodes */
} tiled_reader;

/* A layer, with what it has from the groups that it is in. */
typedef struct tiled_layer {
    const node *source;
    const char *name, *class;
    vec offset;
    settings settings;
} tiled_layer;

/* The name that a list's items have in this node's format. */
static inline const char *tiled_key(const node *parent, const char *in_xml, const char *in_json) {
    return parent->file->is_json ? in_json : in_xml;
}

/* tiled_properties.c */
settings tiled_properties(const node *owner, unsigned owners);
/* From an object whose members are the properties, as in JSON before Tiled 1.2. */
settings tiled_property_members(const node *members, unsigned owners);
/* Of a tile or an object: Tiled 1.9 calls it "class", and other versions "type". */
const char *tiled_class(const node *owner);

/* tiled_tileset.c */
/* Those of a map or a template. */
tileset_list tiled_read_tilesets(tiled_reader *self, const node *owner);
placed_tile tiled_find_tile(const tileset_list *tilesets, uint32_t gid, const node *user);
/* The tile's shapes as drawn in a rectangle of this size, from that rectangle's bottom left corner. They have
 * its settings, over `inherited` and under `overrides`. */
figure_list tiled_tile_figures(tiled_reader *self, placed_tile placed, vec size, settings inherited,
                               settings overrides);

/* tiled_objects.c */
void tiled_read_object(tiled_reader *self, const tiled_layer *layer, const node *source);
void tiled_read_collision_shapes(tiled_reader *self, const node *group, figure_list *figures);

/* tiled_cells.c: a tile layer's gids, in a grid with no legend yet. */
grid *tiled_read_cells(const node *layer, vec cell_size, bool is_infinite);

#endif
