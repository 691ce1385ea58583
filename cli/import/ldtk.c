/* An LDtk project, or one of its level files: IntGrid layers and entities, each level at its place in the
 * world. */
#include "import/draft.h"
#include "import/text.h"
#include "json/advice.h"

enum { DEFAULT_GRID_SIZE = 16 };

typedef struct ldtk_reader {
    draft *draft;
    import_job *job;
    const node *project;
    const node *first;  /* the first level that was read */
    json_advice advice; /* the names that --level could have been */
} ldtk_reader;

typedef struct ldtk_layer {
    const node *source;
    const char *name; /* LEVEL/LAYER */
    vec origin;
    bool is_named_solid;
} ldtk_layer;

static const setting sensor_setting = {FOR_SHAPE, "sensor", "true"};

static vec pair_of(const node *parent, const char *name) {
    const node *list = node_require(parent, name);
    double numbers[2];
    if (!parse_numbers(list->text, numbers, 2)) {
        node_fail(list, "%s should be a list of two numbers", name);
    }
    return (vec){numbers[0], numbers[1]};
}

static bool is_name_field(const node *field) {
    return same_ignoring_case(node_text(field, "__identifier"), "name");
}

static const char *name_of_entity(const node *entity) {
    EACH_CHILD(field, entity, "fieldInstances") {
        if (is_name_field(field) && *node_text(field, "__value")) {
            return node_text(field, "__value");
        }
    }
    return node_text(entity, "iid");
}

static settings read_fields(const node *owner, unsigned owners) {
    settings found = {0};
    EACH_CHILD(field, owner, "fieldInstances") {
        const node *value = node_child(field, "__value");
        if (value && !((owners & FOR_BODY) && is_name_field(field))) {
            settings_read(&found, owners, node_text(field, "__identifier"), value);
        }
    }
    return found;
}

/* Most entities mark a place, so one is a sensor unless it is called solid, is one-way or moves. */
static void read_entity(ldtk_reader *self, const ldtk_layer *layer, const node *entity) {
    import_job *job = self->job;
    const char *kind = node_text(entity, "__identifier");
    settings given = read_fields(entity, FOR_BODY | FOR_SHAPE);
    bool is_solid = job_names_solid(job, kind) || layer->is_named_solid || settings_say_solid(given) ||
                    settings_say_moving(given) || settings_say_one_way(given);
    double cell = node_number(layer->source, "__gridSize", DEFAULT_GRID_SIZE);
    vec size = {node_number(entity, "width", cell), node_number(entity, "height", cell)};
    vec pivot = node_child(entity, "__pivot") ? pair_of(entity, "__pivot") : (vec){0, 0};
    vec centre = vec_add(pair_of(entity, "px"), (vec){(0.5 - pivot.x) * size.x, (0.5 - pivot.y) * size.y});
    draft_body *body = draft_add_body(self->draft, (draft_body){.source = entity,
                                                                .name = name_of_entity(entity),
                                                                .tag = kind,
                                                                .position = vec_add(layer->origin, centre),
                                                                .settings = given});
    if (size.x <= 0 || size.y <= 0) {
        job_note(job, "entities with no area, which get no shape", kind);
        return;
    }
    figure box = figure_in_rectangle(FIGURE_BOX, vec_scale(size, -0.5), size);
    box.settings = given;
    settings sensor = {&sensor_setting, !is_solid || settings_say_not_solid(given)};
    draft_add_figure(self->draft, body, box, affine_identity(), sensor);
}

static grid *grid_of(const ldtk_layer *layer) {
    double size = node_size(layer->source, "__gridSize");
    return grid_make(layer->source, node_size(layer->source, "__cWid"), node_size(layer->source, "__cHei"),
                     (vec){size, size});
}

/* Adds a body, and a legend entry of whole cells for it. Returns the entry's index. */
static uint32_t add_entry(ldtk_reader *self, grid *cells, draft_body body, uint32_t number, bool is_solid) {
    figure box = figure_in_rectangle(FIGURE_BOX, (vec){0, 0}, cells->cell_size);
    box.settings = (settings){&sensor_setting, !is_solid};
    cell_entry entry = {
        .body = draft_add_body(self->draft, body), .number = number, .inherited = box.settings};
    JOB_PUSH(self->job, &entry.figures, box);
    JOB_PUSH(self->job, &cells->legend, entry);
    return cells->legend.count - 1;
}

/* The identifier that the project gives an IntGrid value, or else its number. Before LDtk 0.9 the values
 * have no numbers, and count from 1. */
static const char *name_of_value(const ldtk_reader *self, const ldtk_layer *layer, double value) {
    int64_t uid = node_integer(layer->source, "layerDefUid", -1);
    EACH_CHILD(definition, node_child(self->project, "defs"), "layers") {
        double place = 0;
        EACH_CHILD(each, node_integer(definition, "uid", 0) == uid ? definition : NULL, "intGridValues") {
            if (node_number(each, "value", ++place) == value && *node_text(each, "identifier")) {
                return node_text(each, "identifier");
            }
        }
    }
    return job_format(self->job, "%.15g", value);
}

/* With no --solid every value is solid. With it, those that it does not name are sensors. */
static uint32_t add_value(ldtk_reader *self, const ldtk_layer *layer, grid *cells, double value) {
    import_job *job = self->job;
    const char *tag = name_of_value(self, layer, value);
    bool is_solid = job_names_solid(job, tag) || layer->is_named_solid || !job->request->solid;
    job_note(job, is_solid ? "IntGrid values made solid (see --solid)" : "IntGrid values made sensors", tag);
    const char *name = job_format(job, "%s/%s", layer->name, tag);
    draft_body body = {.source = layer->source, .name = name, .tag = tag, .position = layer->origin};
    return add_entry(self, cells, body, (uint32_t)value, is_solid);
}

/* `entries` has the legend's index for each value that has been met. */
static void set_cell(ldtk_reader *self, const ldtk_layer *layer, grid *cells, table *entries, double cell,
                     double value) {
    if (cell < 0 || cell >= cells->cells.count) {
        node_fail(layer->source, "this layer has more cells than the %u by %u that it should have",
                  (unsigned)cells->columns, (unsigned)cells->rows);
    }
    if (value == 0) {
        return;
    }
    if (value < 0 || value > UINT32_MAX || value != floor(value)) {
        node_fail(layer->source, "cell %.0f is %.15g, which is no IntGrid value", cell + 1, value);
    }
    void **slot = table_slot(self->job, entries, &value, sizeof value);
    if (!*slot) {
        uint32_t *entry = JOB_NEW(self->job, uint32_t);
        *entry = add_value(self, layer, cells, value);
        *slot = entry;
    }
    cells->cells.at[(uint32_t)cell] = *(uint32_t *)*slot;
}

static void read_int_grid(ldtk_reader *self, const ldtk_layer *layer) {
    grid *cells = grid_of(layer);
    table entries = {0};
    const node *csv = node_child(layer->source, "intGridCsv");
    uint32_t count = 0;
    for (const char *rest = csv ? skip_space(csv->text) : ""; *rest; count++) {
        double value = 0;
        if (!take_number(&rest, &value)) {
            node_fail(csv, "cell %u is not a number: \"%.20s\"", (unsigned)count + 1, rest);
        }
        set_cell(self, layer, cells, &entries, count, value);
    }
    if (csv && count < cells->cells.count) {
        node_fail(csv, "this layer has fewer cells than the %u by %u that it should have",
                  (unsigned)cells->columns, (unsigned)cells->rows);
    }
    /* Before LDtk 0.8: only the cells that are set, with values from 0. */
    EACH_CHILD(each, csv ? NULL : layer->source, "intGrid") {
        set_cell(self, layer, cells, &entries, node_number(each, "coordId", 0),
                 node_number(each, "v", 0) + 1);
    }
    draft_add_grid(self->draft, cells);
}

/* A layer of pictures that --solid names: every cell that has a tile is solid. */
static void read_solid_tiles(ldtk_reader *self, const ldtk_layer *layer) {
    grid *cells = grid_of(layer);
    draft_body body = {.source = layer->source, .name = layer->name, .tag = "", .position = layer->origin};
    uint32_t solid = add_entry(self, cells, body, 1, true);
    bool is_automatic = same(node_text(layer->source, "__type"), "AutoLayer");
    EACH_CHILD(each, layer->source, is_automatic ? "autoLayerTiles" : "gridTiles") {
        vec centre = vec_mul_add(pair_of(each, "px"), cells->cell_size, 0.5);
        vec cell = {floor(centre.x / cells->cell_size.x), floor(centre.y / cells->cell_size.y)};
        if (cell.x >= 0 && cell.x < cells->columns && cell.y >= 0 && cell.y < cells->rows) {
            cells->cells.at[(uint32_t)cell.y * cells->columns + (uint32_t)cell.x] = solid;
        } else {
            job_note(self->job, "layers with tiles outside their level, which were left out", layer->name);
        }
    }
    draft_add_grid(self->draft, cells);
}

static void read_layer(ldtk_reader *self, const char *level_name, vec corner, const node *source) {
    const char *name = node_text(source, "__identifier");
    const char *kind = node_text(source, "__type");
    vec offset = {node_number(source, "__pxTotalOffsetX", node_number(source, "pxOffsetX", 0)),
                  node_number(source, "__pxTotalOffsetY", node_number(source, "pxOffsetY", 0))};
    ldtk_layer layer = {source, job_format(self->job, "%s/%s", level_name, name), vec_add(corner, offset),
                        job_names_solid(self->job, name)};
    if (same(kind, "IntGrid")) {
        read_int_grid(self, &layer);
    } else if (same(kind, "Entities")) {
        EACH_CHILD(entity, source, "entityInstances") {
            read_entity(self, &layer, entity);
        }
    } else if (!same(kind, "Tiles") && !same(kind, "AutoLayer")) {
        node_fail(source, "this layer's type is \"%.40s\"; use IntGrid, Entities, Tiles or AutoLayer", kind);
    } else if (layer.is_named_solid) {
        read_solid_tiles(self, &layer);
    } else {
        job_note(self->job, "layers of pictures left out (see --solid)", name);
    }
}

/* The first level's fields set the world's keys. */
static void read_level(ldtk_reader *self, const node *listed, vec corner) {
    const node *path = listed == self->project ? NULL : node_child(listed, "externalRelPath");
    const node *source =
        path && !node_child(listed, "layerInstances") ? document_open(path, "level") : listed;
    vec size = {node_size(source, "pxWid"), node_size(source, "pxHei")};
    settings world = read_fields(source, self->first ? 0 : FOR_WORLD);
    if (!self->first) {
        double cell = node_number(node_child(source, "layerInstances"), "__gridSize", DEFAULT_GRID_SIZE);
        draft_set_world(self->draft, world, node_number(self->project, "defaultGridSize", cell));
        self->first = listed;
    }
    draft_show(self->draft, corner, size);
    EACH_CHILD(layer, source, "layerInstances") {
        read_layer(self, node_text(source, "identifier"), corner, layer);
    }
}

/* Levels of other worlds and at other depths would overlap those that are read. */
static bool is_wanted(ldtk_reader *self, const node *listed, bool is_wanted_world) {
    const char *wanted = self->job->request->level;
    const char *name = node_text(listed, "identifier");
    json_advice_offer(&self->advice, name);
    if (wanted && !is_wanted_world) {
        return same(name, wanted);
    }
    bool is_beside = is_wanted_world && (!self->first || node_number(listed, "worldDepth", 0) ==
                                                             node_number(self->first, "worldDepth", 0));
    if (!is_beside) {
        job_note(self->job, "levels left out, as they are in another world or at another depth (see --level)",
                 name);
    }
    return is_beside;
}

/* A linear layout gives its levels no places, so they go end to end. Files before LDtk 0.6 have no layout. */
static void read_world(ldtk_reader *self, const node *world, bool is_wanted_world) {
    const char *layout = node_text(world, "worldLayout");
    bool is_column = same(layout, "LinearVertical");
    bool is_linear = is_column || same(layout, "LinearHorizontal") || !*layout;
    vec next = {0, 0};
    EACH_CHILD(listed, world, "levels") {
        if (is_wanted(self, listed, is_wanted_world)) {
            vec placed = {node_number(listed, "worldX", 0), node_number(listed, "worldY", 0)};
            read_level(self, listed, is_linear ? next : placed);
            next = is_column ? (vec){0, self->draft->view_max.y} : (vec){self->draft->view_max.x, 0};
        }
    }
}

void read_ldtk(draft *self, const node *project) {
    const char *wanted = self->job->request->level;
    ldtk_reader reader = {self, self->job, project, .advice.word = wanted ? wanted : ""};
    if (node_child(project, "pxWid") && is_wanted(&reader, project, !wanted)) {
        vec placed = {node_number(project, "worldX", 0), node_number(project, "worldY", 0)};
        read_level(&reader, project, vec_equal(placed, (vec){-1, -1}) ? (vec){0, 0} : placed);
    }
    read_world(&reader, project, !wanted);
    EACH_CHILD(world, project, "worlds") {
        const char *name = node_text(world, "identifier");
        json_advice_offer(&reader.advice, name);
        read_world(&reader, world, wanted ? same(name, wanted) : !reader.first);
    }
    if (!reader.first && wanted) {
        job_fail(self->job, "--level is \"%s\"; %s", wanted, json_advice_text(&reader.advice));
    }
    if (!reader.first) {
        job_fail(self->job, "this project has no levels");
    }
}
