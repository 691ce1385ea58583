/* Scattering copies of a body over an area. The area is cut into cells that each hold one copy at any
 * angle, so copies never need testing against each other, and the work is linear. */
#include "base/number.h"
#include "base/sort.h"
#include "math/elementary.h"
#include "scene/loader.h"
#include "world/api/query.h"

#include <stdio.h>

enum {
    /* More cells than this would look no more random, and would only cost time where they are blocked. */
    SCATTER_CELLS_FOR_EACH_COPY = 8,
    SCATTER_SPARE_CELLS = 1024,
    SCATTER_MAX_OBSTACLES = 20000000,
    SCATTER_CHEAP_CORNERS = 128
};

typedef struct scatter_grid {
    scatter_def def;
    double reach; /* from the origin of an unscaled copy to its furthest point */
    uint32_t columns, rows;
    vec pitch; /* from one cell to the next; a cell is smaller by the gap */
} scatter_grid;

/* SplitMix64. */
static uint64_t scatter_bits(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15U;
    return mix_bits(*state);
}

static double scatter_between(uint64_t *state, double low, double high) {
    return low + (high - low) * ((double)(scatter_bits(state) >> 11) * 0x1p-53);
}

static vec scatter_arrow(uint64_t *state, vec lengths) {
    double length = scatter_between(state, lengths.x, lengths.y);
    return rotate(rot_from_angle(scatter_between(state, -PI, PI)), (vec){length, 0});
}

/* Each cell has random numbers of its own, so what it holds does not depend on which others are used. */
typedef struct scatter_spot {
    uint64_t random;
    double scale;
    vec position;
} scatter_spot;

static scatter_spot scatter_spot_in(const scatter_grid *grid, uint32_t cell) {
    uint64_t seed = grid->def.seed;
    uint64_t mixed = scatter_bits(&seed) + cell;
    scatter_spot spot = {.random = scatter_bits(&mixed)};
    spot.scale = scatter_between(&spot.random, grid->def.scale.x, grid->def.scale.y);
    double margin = grid->reach * spot.scale;
    uint32_t row = cell / grid->columns;
    vec corner = {grid->pitch.x * (cell % grid->columns), grid->pitch.y * row};
    spot.position = vec_add(grid->def.area_min, corner);
    spot.position.x += scatter_between(&spot.random, margin, grid->pitch.x - grid->def.gap - margin);
    spot.position.y += scatter_between(&spot.random, margin, grid->pitch.y - grid->def.gap - margin);
    return spot;
}

static double scatter_reach(const body_plan *plan) {
    double max_gap = 0;
    EACH (shape_plan, planned, plan->shapes) {
        const carom_shape_def *def = &planned->def;
        pose frame = {def->offset, rot_from_angle(def->angle)};
        if (def->kind == CAROM_CIRCLE) {
            max_gap = max_f64(max_gap, vec_length(def->offset) + def->radius);
        } else if (def->kind == CAROM_ELLIPSE) {
            max_gap = max_f64(max_gap, vec_length(def->offset) + max_f64(def->extent.x, def->extent.y) / 2);
        } else if (def->kind == CAROM_BOX) {
            vec center = unrotate(frame.rotation, def->offset);
            vec corner = vec_mul_add((vec){fabs(center.x), fabs(center.y)}, def->extent, 0.5);
            max_gap = max_f64(max_gap, vec_length(corner));
        }
        for (uint32_t i = 0; i < def->point_count; i++) {
            vec point = to_world(frame, plan->points.at[planned->first_point + i]);
            max_gap = max_f64(max_gap, vec_length(point) + def->radius);
        }
    }
    return max_gap;
}

static scatter_grid scatter_grid_for(const scatter_def *def, double max_gap) {
    scatter_grid grid = {.def = *def, .reach = max_gap, .columns = 1};
    vec span = vec_add(vec_sub(def->area_max, def->area_min), (vec){def->gap, def->gap});
    /* A little less, so that rounding does not cost an area that fits exactly a row. */
    double least_pitch = max_f64(2 * max_gap * def->scale.y + def->gap, INPUT_LEAST) * (1 - 1e-12);
    vec fit = {floor(span.x / least_pitch), floor(span.y / least_pitch)};
    if (fit.x < 1 || fit.y < 1) {
        return grid;
    }
    double most = (double)def->count * SCATTER_CELLS_FOR_EACH_COPY + SCATTER_SPARE_CELLS;
    if (fit.x * fit.y > most) {
        fit.x = clamp_f64(floor(sqrt(most * fit.x / fit.y)), 1, most);
        fit.y = min_f64(fit.y, floor(most / fit.x));
    }
    grid.columns = (uint32_t)fit.x;
    grid.rows = (uint32_t)fit.y;
    grid.pitch = (vec){span.x / fit.x, span.y / fit.y};
    return grid;
}

static bool scatter_test_cell(scene_loader *loader, json_value source, const scatter_grid *grid,
                              uint32_t cell, bool *is_free) {
    scatter_spot spot = scatter_spot_in(grid, cell);
    carom_query_def query = carom_query_def_default();
    query.from = spot.position;
    /* A copy may just touch a wall along the edge of its area. */
    carom_shape_def disc = carom_circle(grid->reach * spot.scale * (1 - 1e-6));
    uint32_t near = count_parts_near(loader->world, spot.position, disc.radius);
    loader->obstacles += near;
    if (loader->obstacles > SCATTER_MAX_OBSTACLES) {
        return json_fail(source, "this scatter's area is too crowded to search; use an emptier one");
    }
    uint32_t found = 0;
    carom_status status =
        near == 0 ? CAROM_OK
                  : carom_world_overlap(loader->world, &query, disc.radius >= INPUT_LEAST ? &disc : NULL,
                                        NULL, 0, &found);
    *is_free = found == 0;
    return scene_accepted(loader, status, source, FORM_SCATTER);
}

/* Shuffles the cells only as far as it takes to find enough free ones, and keeps those, in order. */
static bool scatter_choose_cells(scene_loader *loader, json_value source, const scatter_grid *grid,
                                 index_array *cells) {
    uint32_t total = grid->columns * grid->rows;
    uint32_t wanted = (uint32_t)grid->def.count;
    if (!array_reserve(loader->heap, cells, total)) {
        return json_fail_for_memory(loader->document);
    }
    for (uint32_t i = 0; i < total; i++) {
        cells->at[i] = i;
    }
    uint64_t random = ~grid->def.seed;
    for (uint32_t tried = 0; tried < total && cells->count < wanted; tried++) {
        uint32_t drawn = tried + (uint32_t)(scatter_bits(&random) % (total - tried));
        uint32_t cell = cells->at[drawn];
        cells->at[drawn] = cells->at[tried];
        bool is_free = false;
        if (!scatter_test_cell(loader, source, grid, cell, &is_free)) {
            return false;
        }
        if (is_free) {
            array_append(cells, cell);
        }
    }
    if (cells->count < wanted) {
        return json_fail(json_find_field(source, &loader->forms[FORM_SCATTER], "count", source),
                         "the area has room for %u of these, not %u; use a larger area, a smaller body or a "
                         "lower count",
                         (unsigned)cells->count, (unsigned)wanted);
    }
    sort_indices(cells->at, cells->count);
    return true;
}

static bool scatter_build_copy(scene_loader *loader, const scatter_grid *grid, uint32_t cell,
                               uint32_t number) {
    const scatter_def *ranges = &grid->def;
    scatter_spot spot = scatter_spot_in(grid, cell);
    carom_body_def def = loader->plan.def;
    char name[288];
    if (def.name) {
        (void)snprintf(name, sizeof name, "%s-%u", def.name, (unsigned)number);
        def.name = name;
    }
    def.position = spot.position;
    def.angle += scatter_between(&spot.random, ranges->angle.x, ranges->angle.y);
    def.spin += scatter_between(&spot.random, ranges->spin.x, ranges->spin.y);
    def.velocity.x += scatter_between(&spot.random, ranges->velocity_min.x, ranges->velocity_max.x);
    def.velocity.y += scatter_between(&spot.random, ranges->velocity_min.y, ranges->velocity_max.y);
    def.velocity = vec_add(def.velocity, scatter_arrow(&spot.random, ranges->speed));
    def.acceleration = vec_add(def.acceleration, scatter_arrow(&spot.random, ranges->acceleration));
    return scene_build_body(loader, &def, spot.scale);
}

bool scene_read_scatter(scene_loader *loader, json_value source, scatter_def *def) {
    *def = *(const scatter_def *)scene_form_of(FORM_SCATTER).defaults;
    if (!json_bind(source, &loader->forms[FORM_SCATTER], def)) {
        return false;
    }
    if (def->area_max.x <= def->area_min.x || def->area_max.y <= def->area_min.y) {
        return json_fail(json_find_field(source, &loader->forms[FORM_SCATTER], "area", source),
                         "a scatter needs an \"area\" whose \"max\" is above its \"min\", in x and in y");
    }
    if (!json_exists(json_member(source, "body"))) {
        return json_fail(source, "a scatter needs a \"body\" to copy");
    }
    json_value position = json_member(source, "body.position");
    return !json_exists(position) ||
           json_fail(json_key(position), "a scatter places its copies itself; remove \"position\"");
}

/* In shapes and corners. Cutting a polygon into pieces takes time that grows as the square of its corners. */
static uint64_t scatter_cost_of_copy(const body_plan *plan) {
    uint64_t cost = 0;
    EACH (shape_plan, planned, plan->shapes) {
        uint64_t corners = planned->def.kind == CAROM_ELLIPSE ? ELLIPSE_CORNERS : planned->def.point_count;
        cost +=
            1 + corners * (1 + (planned->def.kind == CAROM_POLYGON ? corners / SCATTER_CHEAP_CORNERS : 0));
    }
    return cost;
}

bool scene_load_scatter(scene_loader *loader, json_value source) {
    scatter_def def;
    if (!scene_read_scatter(loader, source, &def) || !scene_plan_body(loader, json_member(source, "body"))) {
        return false;
    }
    if (loader->plan.cells.count > 0) {
        return json_fail(source, "tiles cannot be scattered; put them in \"bodies\"");
    }
    loader->scattered += (uint64_t)def.count * scatter_cost_of_copy(&loader->plan);
    if (loader->scattered > SCENE_MAX_SCATTERED) {
        return json_fail(source, "this scatters the equal of %s shapes and corners, and the limit is %d",
                         count_text(loader->scattered).text, SCENE_MAX_SCATTERED);
    }
    def.scale = (vec){min_f64(def.scale.x, def.scale.y), max_f64(def.scale.x, def.scale.y)};
    scatter_grid grid = scatter_grid_for(&def, scatter_reach(&loader->plan));
    index_array cells = {0};
    bool loaded = scatter_choose_cells(loader, source, &grid, &cells);
    for (uint32_t i = 0; loaded && i < cells.count; i++) {
        loaded = scatter_build_copy(loader, &grid, cells.at[i], i);
    }
    array_free(loader->heap, &cells);
    return loaded;
}
