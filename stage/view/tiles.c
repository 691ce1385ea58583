/* All the polygons are filled as one path, so that no seam shows between them. The path goes down the left of
 * the view, and out along each row and back; filled, those ways cancel. */
#include "view/tiles.h"

#include "util/noise.h"
#include "util/palette.h"

/* In points. Smaller cells are sampled, and have no edges. */
#define SMALLEST_CELL 2.0
#define SMALLEST_FACE 8.0

typedef struct tile_painter {
    const draw_context *context;
    carom_world *world;
    const drawable_list *legends;
    const drawable *tiles;
    carom_shape_def def;
    tile_paint paint;
    pose frame; /* of the body */
    uint32_t column, end_column, row, end_row, stride;
    bool has_neighbours; /* other tiles, or shapes of other cells, may reach into an empty cell */
    vec pen;             /* where the last edge ended */
} tile_painter;

static vec corner_of(const tile_painter *painter, double column, double row) {
    return vec_add(painter->def.offset, (vec){column * painter->def.extent.x, row * painter->def.extent.y});
}

static uint32_t number_at(const tile_painter *painter, uint32_t column, uint32_t row) {
    bool inside = column < painter->def.columns && row < painter->def.rows;
    return inside ? painter->def.cells[(size_t)row * painter->def.columns + column] : 0;
}

/* The drawables of a number. The legend's first is the whole cell, and the rest are sorted by number. */
static range drawables_of(const tile_painter *painter, uint32_t number) {
    range legend = painter->tiles->legend;
    const drawable *items = painter->legends->items.at;
    uint32_t end = legend.first + legend.count;
    range found = {legend.first, 0};
    for (uint32_t last = end; found.first < last;) {
        uint32_t middle = (found.first + last) / 2;
        found.first = items[middle].tile < number ? middle + 1 : found.first;
        last = items[middle].tile < number ? last : middle;
    }
    while (found.first + found.count < end && items[found.first + found.count].tile == number) {
        found.count++;
    }
    return number == 0 ? (range){0, 0} : found.count > 0 ? found : (range){legend.first, 1};
}

static bool is_painted(const tile_painter *painter, const drawable *item) {
    return item->sensor == painter->paint.sensors && !item->in_no_layer;
}

static bool is_whole(const tile_painter *painter, uint32_t number) {
    return number != 0 && drawables_of(painter, number).first == painter->tiles->legend.first;
}

static draw_context context_of_cell(const tile_painter *painter, uint32_t column, uint32_t row) {
    draw_context cell = *painter->context;
    cell.list = painter->legends;
    cell.origin = context_to_screen(painter->context, corner_of(painter, column + 0.5, row + 0.5));
    return cell;
}

static void add_corner_to_path(const tile_painter *painter, uint32_t column, uint32_t row) {
    path_add(painter->context->out,
             context_to_screen(painter->context, corner_of(painter, min_u32(column, painter->def.columns),
                                                           min_u32(row, painter->def.rows))));
}

/* A run of whole cells is one rectangle. Returns the column after what it added. */
static uint32_t add_cells_to_path(const tile_painter *painter, uint32_t column, uint32_t row) {
    uint32_t end = column + painter->stride;
    range own = drawables_of(painter, number_at(painter, column, row));
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        const drawable *item = &painter->legends->items.at[i];
        if (!is_painted(painter, item) || item->kind != DRAWABLE_POLYGON) {
            continue;
        }
        add_corner_to_path(painter, column, row);
        if (item->tile == 0 || painter->stride > 1) {
            while (end < painter->end_column &&
                   is_painted(painter, &painter->legends->items.at[painter->tiles->legend.first]) &&
                   is_whole(painter, number_at(painter, end, row))) {
                end += painter->stride;
            }
            add_corner_to_path(painter, end, row);
            add_corner_to_path(painter, end, row + painter->stride);
            add_corner_to_path(painter, column, row + painter->stride);
            add_corner_to_path(painter, column, row);
            break;
        }
        draw_context cell = context_of_cell(painter, column, row);
        for (uint32_t k = 0; k < item->points.count; k++) {
            path_add(cell.out, context_vertex(&cell, item, k));
        }
        add_corner_to_path(painter, column, row);
    }
    return end;
}

static void fill_polygons(const tile_painter *painter) {
    for (uint32_t row = painter->row; row < painter->end_row; row += painter->stride) {
        add_corner_to_path(painter, painter->column, row);
        for (uint32_t column = painter->column; column < painter->end_column;) {
            column = add_cells_to_path(painter, column, row);
        }
        add_corner_to_path(painter, painter->column, row);
    }
    path_fill(painter->context->out, painter->paint.fill);
}

/* A lighter square in each whole cell, so that the grid shows. */
static void draw_faces(const tile_painter *painter) {
    static const vec corners[] = {{0.06, 0.06}, {0.94, 0.06}, {0.94, 0.94}, {0.06, 0.94}};
    draw_list *out = painter->context->out;
    for (uint32_t row = painter->row; row < painter->end_row; row++) {
        for (uint32_t column = painter->column; column < painter->end_column; column++) {
            if (!is_whole(painter, number_at(painter, column, row))) {
                continue;
            }
            for (size_t i = 0; i < COUNT_OF(corners); i++) {
                path_add(out, context_to_screen(painter->context, corner_of(painter, column + corners[i].x,
                                                                            row + corners[i].y)));
            }
            path_fill(out,
                      color_lerp(painter->paint.fill, PAPER, 0.02 + 0.06 * noise_at(row * 131 + column)));
        }
    }
}

static bool is_tiles(carom_world *world, carom_shape shape) {
    carom_shape_def def = carom_shape_def_default();
    return carom_shape_get(world, shape, &def) == CAROM_OK && def.kind == CAROM_TILES;
}

/* Whether these tiles, or other solid ones, go on beyond an edge, which is in the body's frame. */
static bool is_inner_edge(const tile_painter *painter, vec from, vec to) {
    vec size = painter->def.extent;
    vec beyond = vec_mul_add(vec_lerp(from, to, 0.5), vec_perp(vec_unit(vec_sub(from, to))),
                             min_f64(size.x, size.y) / 64);
    vec place = vec_sub(beyond, painter->def.offset);
    uint32_t number = number_at(painter, (uint32_t)clamp_f64(place.x / size.x + 1, 0, 1e6) - 1,
                                (uint32_t)clamp_f64(place.y / size.y + 1, 0, 1e6) - 1);
    if (is_whole(painter, number) &&
        is_painted(painter, &painter->legends->items.at[painter->tiles->legend.first])) {
        return true;
    }
    if (number == 0 && !painter->has_neighbours) {
        return false;
    }
    carom_query_def query = carom_query_def_default();
    query.from = to_world(painter->frame, beyond);
    query.solids = !painter->paint.sensors;
    query.sensors = painter->paint.sensors;
    carom_shape found[8];
    uint32_t count = 0;
    carom_world_overlap(painter->world, &query, NULL, found, COUNT_OF(found), &count);
    bool inner = false;
    for (uint32_t i = 0; i < min_u32(count, COUNT_OF(found)); i++) {
        inner |= found[i].bits == painter->tiles->shape.bits ||
                 (query.solids && is_tiles(painter->world, found[i]));
    }
    return inner;
}

static void stroke_edges(tile_painter *painter, const drawable *item, vec center) {
    const draw_context *context = painter->context;
    const tile_paint *paint = &painter->paint;
    const vec *points = painter->legends->points.at + item->points.first;
    double outward = cross(context->x, context->y) > 0 ? 1 : -1;
    vec inset = {0, paint->tops_only ? paint->width / 2 : 0};
    for (uint32_t i = 0; i + 1 < item->points.count; i++) {
        vec ends[2] = {vec_add(center, points[i]), vec_add(center, points[i + 1])};
        vec from = vec_add(context_to_screen(context, ends[0]), inset);
        vec to = vec_add(context_to_screen(context, ends[1]), inset);
        if ((paint->tops_only && vec_unit(vec_sub(to, from)).x * outward <= 0.5) ||
            !drawable_has_edge(painter->legends, item, i) || is_inner_edge(painter, ends[0], ends[1])) {
            continue;
        }
        if (!(vec_distance(from, painter->pen) < 0.01)) {
            path_stroke(context->out, paint->width, paint->edge);
            path_add(context->out, from);
        }
        path_add(context->out, to);
        painter->pen = to;
    }
}

/* The edges of a cell's polygons, and all of its discs and lines. */
static void draw_details(tile_painter *painter, uint32_t column, uint32_t row) {
    const tile_paint *paint = &painter->paint;
    range own = drawables_of(painter, number_at(painter, column, row));
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        const drawable *item = &painter->legends->items.at[i];
        if (is_painted(painter, item) && item->kind == DRAWABLE_POLYGON && paint->edge != 0) {
            stroke_edges(painter, item, corner_of(painter, column + 0.5, row + 0.5));
        } else if (is_painted(painter, item) && item->kind != DRAWABLE_POLYGON) {
            draw_context cell = context_of_cell(painter, column, row);
            path_stroke(cell.out, paint->width, paint->edge);
            painter->pen = (vec){HUGE_VAL, 0};
            draw_filled(&cell, item, paint->fill);
            draw_outlined(&cell, item, paint->width, paint->tops_only ? 0 : paint->edge);
        }
    }
}

static void find_cells_in_view(tile_painter *painter, rect visible) {
    rect area = EMPTY_RECT;
    for (int i = 0; i < 4; i++) {
        vec corner = {i % 2 ? visible.max.x : visible.min.x, i / 2 ? visible.max.y : visible.min.y};
        area = rect_including(area, vec_sub(to_local(painter->frame, corner), painter->def.offset),
                              painter->tiles->overhang);
    }
    vec size = painter->def.extent;
    uint32_t stride = painter->stride =
        (uint32_t)clamp_f64(1 + SMALLEST_CELL / (min_f64(size.x, size.y) * painter->context->scale), 1, 1e5);
    painter->column = (uint32_t)clamp_f64(area.min.x / size.x, 0, painter->def.columns) / stride * stride;
    painter->row = (uint32_t)clamp_f64(area.min.y / size.y, 0, painter->def.rows) / stride * stride;
    painter->end_column = (uint32_t)clamp_f64(area.max.x / size.x + 1, 0, painter->def.columns);
    painter->end_row = (uint32_t)clamp_f64(area.max.y / size.y + 1, 0, painter->def.rows);
}

static bool legend_overhangs(const tile_painter *painter) {
    vec half = vec_scale(painter->def.extent, 0.501);
    range legend = painter->tiles->legend;
    for (uint32_t i = legend.first; i < legend.first + legend.count; i++) {
        range points = painter->legends->items.at[i].points;
        for (uint32_t k = points.first; k < points.first + points.count; k++) {
            vec point = painter->legends->points.at[k];
            if (fabs(point.x) > half.x || fabs(point.y) > half.y) {
                return true;
            }
        }
    }
    return false;
}

void tiles_draw(const view *self, const actor *owner, const draw_context *context, const drawable *tiles,
                tile_paint paint) {
    const level *level = self->session->level;
    tile_painter painter = {
        context, level->world,        &level->actors.legends, tiles, carom_shape_def_default(),
        paint,   .pen = {HUGE_VAL, 0}};
    if (carom_shape_get(level->world, tiles->shape, &painter.def) != CAROM_OK) {
        return;
    }
    painter.frame = (pose){owner->state->position, rot_from_angle(owner->state->angle)};
    painter.has_neighbours = painter.legends->items.count > tiles->legend.count || legend_overhangs(&painter);
    find_cells_in_view(&painter, camera_visible_area(&self->camera));
    fill_polygons(&painter);
    if (owner->look->style == STYLE_TILES &&
        is_painted(&painter, &painter.legends->items.at[tiles->legend.first]) &&
        min_f64(painter.def.extent.x, painter.def.extent.y) * context->scale >= SMALLEST_FACE) {
        draw_faces(&painter);
    }
    for (uint32_t row = painter.row; painter.stride == 1 && row < painter.end_row; row++) {
        for (uint32_t column = painter.column; column < painter.end_column; column++) {
            draw_details(&painter, column, row);
        }
    }
    path_stroke(context->out, paint.width, paint.edge);
}
