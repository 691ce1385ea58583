/* A Tiled map and its layers. */
#include "import/text.h"
#include "import/tiled.h"

/* What a gid means in one layer. */
typedef struct cell_kind {
    uint32_t entry; /* in the legend */
    draft_body own; /* has a source if each such cell is a body of its own */
} cell_kind;

typedef struct tile_layer {
    tiled_reader *reader;
    const tiled_layer *layer;
    grid *grid;
    table kinds;  /* by gid */
    table bodies; /* by the tiles' class */
} tile_layer;

/* A tag belongs to a body, so a layer has a body for each class of tile. */
static draft_body *body_of_class(tile_layer *self, const char *class) {
    import_job *job = self->reader->job;
    const tiled_layer *layer = self->layer;
    void **slot = table_slot_of_text(job, &self->bodies, class);
    if (!*slot) {
        const char *name = *class ? job_format(job, "%s/%s", layer->name, class) : layer->name;
        *slot = draft_add_body(self->reader->draft, (draft_body){.source = layer->source,
                                                                 .name = name,
                                                                 .tag = *class ? class : layer->class,
                                                                 .position = layer->offset,
                                                                 .settings = layer->settings});
    }
    return *slot;
}

static cell_kind describe_gid(tile_layer *self, uint32_t gid) {
    tiled_reader *reader = self->reader;
    const tiled_layer *layer = self->layer;
    placed_tile placed = tiled_find_tile(&reader->tilesets, gid, layer->source);
    vec size = placed.set->fits_grid ? reader->cell_size : placed.tile->size;
    cell_entry entry = {.figures = tiled_tile_figures(reader, placed, size, layer->settings, (settings){0}),
                        .number = gid,
                        .inherited = layer->settings};
    if (entry.figures.count == 0) {
        job_note(reader->job, "layers with tiles that have no collision (see --solid)", layer->name);
        return (cell_kind){0};
    }
    EACH (figure, each, entry.figures) {
        each->frame.origin.y += reader->cell_size.y;
    }
    cell_kind kind = {.entry = self->grid->legend.count};
    if (settings_say_moving(placed.tile->settings)) {
        kind.own = (draft_body){.source = layer->source, .name = "", .tag = placed.tile->class};
        kind.own.settings = settings_merge(reader->job, layer->settings, placed.tile->settings);
    } else {
        entry.body = body_of_class(self, placed.tile->class);
        for (uint32_t i = 0; i < placed.tile->settings.count; i++) {
            const setting *each = &placed.tile->settings.at[i];
            if (each->owner == FOR_BODY && !same(each->key, "type")) {
                job_note(reader->job, "properties left out, as a static tile is no body of its own",
                         each->key);
            }
        }
    }
    JOB_PUSH(reader->job, &self->grid->legend, entry);
    return kind;
}

static const cell_kind *kind_of_gid(tile_layer *self, uint32_t gid) {
    import_job *job = self->reader->job;
    void **slot = table_slot(job, &self->kinds, &gid, sizeof gid);
    if (!*slot) {
        cell_kind *kind = JOB_NEW(job, cell_kind);
        *kind = describe_gid(self, gid);
        *slot = kind;
    }
    return *slot;
}

static void add_moving_tile(tile_layer *self, const cell_kind *kind, uint32_t cell) {
    draft *made = self->reader->draft;
    vec size = self->grid->cell_size;
    uint32_t column = cell % self->grid->columns;
    uint32_t row = cell / self->grid->columns;
    draft_body body = kind->own;
    body.position = vec_add(vec_add(self->layer->offset, self->grid->origin),
                            (vec){(column + 0.5) * size.x, (row + 0.5) * size.y});
    draft_add_figures(made, draft_add_body(made, body), &self->grid->legend.at[kind->entry].figures,
                      affine_move(vec_scale(size, -0.5)), (settings){0});
}

static void read_tile_layer(tiled_reader *reader, const tiled_layer *layer) {
    if (settings_say_not_solid(layer->settings)) {
        job_note(reader->job, "layers left out, as they say that they are not solid", layer->name);
        return;
    }
    tile_layer self = {.reader = reader, .layer = layer};
    self.grid = tiled_read_cells(layer->source, reader->cell_size, reader->is_infinite);
    if (self.grid->cells.count > 0) {
        draft_show(reader->draft, vec_add(layer->offset, self.grid->origin),
                   (vec){self.grid->columns * reader->cell_size.x, self.grid->rows * reader->cell_size.y});
    }
    for (uint32_t i = 0; i < self.grid->cells.count; i++) {
        if (self.grid->cells.at[i] != 0) {
            const cell_kind *kind = kind_of_gid(&self, self.grid->cells.at[i]);
            self.grid->cells.at[i] = kind->entry;
            if (kind->own.source) {
                add_moving_tile(&self, kind, i);
            }
        }
    }
    draft_add_grid(reader->draft, self.grid);
}

static tiled_layer enter_layer(import_job *job, const tiled_layer *group, const node *source) {
    tiled_layer layer = {.source = source, .name = node_text(source, "name")};
    layer.class = node_child(source, "class") ? node_text(source, "class") : group->class;
    layer.offset =
        vec_add(group->offset, (vec){node_number(source, "offsetx", 0), node_number(source, "offsety", 0)});
    layer.settings = settings_merge(job, group->settings, tiled_properties(source, FOR_BODY | FOR_SHAPE));
    if (job_names_solid(job, layer.name)) {
        layer.settings = settings_with(job, layer.settings, (setting){FOR_IMPORTER, "solid", "true"});
    }
    if (node_number(source, "parallaxx", 1) != 1 || node_number(source, "parallaxy", 1) != 1) {
        job_note(job, "layers whose parallax was left out", layer.name);
    }
    return layer;
}

static void read_layers(tiled_reader *self, const tiled_layer *group) {
    static const char *const xml_layers[] = {"layer", "objectgroup", "imagelayer", "group", NULL};
    bool is_json = group->source->file->is_json;
    EACH_CHILD(source, group->source, is_json ? "layers" : NULL) {
        if (!is_json && !is_among(source->name, xml_layers)) {
            continue;
        }
        const char *kind = is_json ? node_text(source, "type") : source->name;
        tiled_layer layer = enter_layer(self->job, group, source);
        if (same(kind, tiled_key(source, "layer", "tilelayer"))) {
            read_tile_layer(self, &layer);
        } else if (same(kind, "objectgroup")) {
            EACH_CHILD(each, source, tiled_key(source, "object", "objects")) {
                tiled_read_object(self, &layer, each);
            }
        } else if (same(kind, "group")) {
            read_layers(self, &layer);
        } else if (same(kind, "imagelayer")) {
            job_note(self->job, "image layers left out", layer.name);
        } else {
            node_fail(source,
                      "this layer's type is \"%.40s\"; use tilelayer, objectgroup, imagelayer or group",
                      kind);
        }
    }
}

void read_tiled(draft *self, const node *map) {
    const node *orientation = node_require(map, "orientation");
    if (!same(orientation->text, "orthogonal")) {
        node_fail(orientation, "this map is %.40s, and only orthogonal maps can be imported",
                  orientation->text);
    }
    const char *infinite = node_text(map, "infinite");
    tiled_reader reader = {
        .draft = self, .job = self->job, .is_infinite = same(infinite, tiled_key(map, "1", "true"))};
    reader.cell_size = (vec){node_size(map, "tilewidth"), node_size(map, "tileheight")};
    draft_set_world(self, tiled_properties(map, FOR_WORLD), reader.cell_size.y);
    if (!reader.is_infinite) {
        draft_show(self, (vec){0, 0},
                   (vec){node_size(map, "width") * reader.cell_size.x,
                         node_size(map, "height") * reader.cell_size.y});
    }
    reader.tilesets = tiled_read_tilesets(&reader, map);
    read_layers(&reader, &(tiled_layer){.source = map, .name = "", .class = ""});
}
