/* A moving box crosses the grid in strips, across the axis along which it passes the most cells. */
#include "sim/cells.h"

#include "base/sort.h"

uint32_t legend_lower_bound(const struct sim *sim, uint64_t key) {
    uint32_t first = 0;
    for (uint32_t end = sim->legend.count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (sim->legend.at[middle].key < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

vec center_of_cell(const struct sim *sim, const tile_map *map, uint32_t cell) {
    const struct shape *tiles = &sim->shapes.at[map->shape];
    return vec_add(tiles->offset,
                   (vec){(column_of(cell) + 0.5) * tiles->extent.x, (row_of(cell) + 0.5) * tiles->extent.y});
}

placed_part place_part(const struct sim *sim, uint32_t part_id) {
    const struct part *part = &sim->parts.at[part_id];
    if (!(part->flags & PART_CELL)) {
        return (placed_part){part_id, NONE, ZERO_VEC};
    }
    cell_piece own = piece_of_cell_part(sim, part);
    return (placed_part){sim->shapes.at[own.shape].first_part + own.piece, own.cell,
                         center_of_cell(sim, map_of(sim, part->shape), own.cell)};
}

posed_hull posed_placed_part(const struct sim *sim, const placed_part *placed) {
    posed_hull at = posed_part(sim, &sim->parts.at[placed->id]);
    at.frame.position = is_in_cell(placed) ? to_world(at.frame, placed->shift) : at.frame.position;
    return at;
}

sweep placed_sweep(const struct sim *sim, const placed_part *placed) {
    sweep moving = part_sweep(sim, &sim->parts.at[placed->id]);
    moving.local_center = vec_sub(moving.local_center, placed->shift);
    moving.max_extent += vec_norm1(placed->shift);
    return moving;
}

/* How many of a line of cells have their centres before a place, which is in cells from the line's start. */
static uint32_t centers_before(double place, uint32_t count) {
    return place > 0 ? (uint32_t)min_f64(place + 0.5, count) : 0;
}

cell_range cells_in_box(const struct sim *sim, const tile_map *map, vec min, vec max) {
    const struct shape *tiles = &sim->shapes.at[map->shape];
    vec slop = {sim->tolerance.slop, sim->tolerance.slop};
    min = vec_sub(vec_sub(min, tiles->offset), vec_add(map->reach_max, slop));
    max = vec_sub(vec_sub(max, tiles->offset), vec_sub(map->reach_min, slop));
    return (cell_range){tiles->map, centers_before(min.x / tiles->extent.x, map->columns),
                        centers_before(max.x / tiles->extent.x, map->columns),
                        centers_before(min.y / tiles->extent.y, map->rows),
                        centers_before(max.y / tiles->extent.y, map->rows)};
}

void box_in_frame(pose frame, vec *min, vec *max) {
    rot turn = frame.rotation;
    if (turn.sin == 0 && turn.cos > 0) { /* this keeps the finite side of a wall's box */
        *min = vec_sub(*min, frame.position);
        *max = vec_sub(*max, frame.position);
        return;
    }
    vec half = vec_scale(vec_sub(*max, *min), 0.5 + 0x1p-40);
    vec center = to_local(frame, vec_lerp(*min, *max, 0.5));
    half = (vec){fabs(turn.cos) * half.x + fabs(turn.sin) * half.y,
                 fabs(turn.sin) * half.x + fabs(turn.cos) * half.y};
    *min = vec_sub(center, half);
    *max = vec_add(center, half);
}

static bool visit_cell(const struct sim *sim, const tile_map *map, uint32_t cell, part_visitor *visit,
                       void *context) {
    uint64_t key = key_of(map->shape, *number_of_cell(sim, map, cell));
    placed_part found = {sim->shapes.at[map->shape].first_part, cell, center_of_cell(sim, map, cell)};
    uint32_t first = legend_lower_bound(sim, key);
    uint32_t place = first;
    for (; place < sim->legend.count && sim->legend.at[place].key == key; place++) {
        const struct shape *entry = &sim->shapes.at[sim->legend.at[place].shape];
        for (found.id = entry->first_part; found.id < entry->first_part + entry->part_count; found.id++) {
            if (visit(context, &found)) {
                return true;
            }
        }
    }
    return place == first && visit(context, &found);
}

bool visit_cells(const struct sim *sim, cell_range range, part_visitor *visit, void *context) {
    const tile_map *map = &sim->maps.at[range.map];
    for (uint32_t row = range.row; row < range.end_row; row++) {
        const uint32_t *numbers = number_of_cell(sim, map, cell_at(0, row));
        for (uint32_t column = range.column; column < range.end_column; column++) {
            if (numbers[column] != 0 && visit_cell(sim, map, cell_at(column, row), visit, context)) {
                return true;
            }
        }
    }
    return false;
}

/* A search in the frame of a map's body. */
typedef struct grid_walk {
    const struct sim *sim;
    const tile_map *map;
    vec min, max, travel;
} grid_walk;

/* Between two shares of the travel. */
static cell_range cells_passed(const grid_walk *walk, double from, double to) {
    vec first = vec_scale(walk->travel, from);
    vec last = vec_scale(walk->travel, to);
    return cells_in_box(walk->sim, walk->map, vec_add(walk->min, vec_min(first, last)),
                        vec_add(walk->max, vec_max(first, last)));
}

static bool visit_strips(const grid_walk *walk, const part_search *search) {
    const tile_map *map = walk->map;
    cell_range all = cells_passed(walk, 0, *search->share);
    vec size = walk->sim->shapes.at[map->shape].extent;
    bool by_columns = fabs(walk->travel.x) * size.y > fabs(walk->travel.y) * size.x;
    vec axis = {by_columns, !by_columns};
    double speed = dot(walk->travel, axis);
    double slop = 2 * walk->sim->tolerance.slop;
    uint32_t first = by_columns ? all.column : all.row;
    uint32_t end = by_columns ? all.end_column : all.end_row;
    for (uint32_t i = first; i < end; i++) {
        uint32_t strip = speed > 0 ? i : first + end - 1 - i;
        vec center = center_of_cell(walk->sim, map, cell_at(strip, strip));
        double at_min = (dot(vec_sub(vec_add(center, map->reach_min), walk->max), axis) - slop) / speed;
        double at_max = (dot(vec_sub(vec_add(center, map->reach_max), walk->min), axis) + slop) / speed;
        double enters = max_f64(min_f64(at_min, at_max), 0);
        if (enters > *search->share) {
            break;
        }
        cell_range range = cells_passed(walk, enters, clamp_f64(max_f64(at_min, at_max), 0, *search->share));
        *(by_columns ? &range.column : &range.row) = strip;
        *(by_columns ? &range.end_column : &range.end_row) = strip + 1;
        if (visit_cells(walk->sim, range, search->visit, search->context)) {
            return true;
        }
    }
    return false;
}

static bool visit_image(const struct sim *sim, const tile_map *map, pose frame, const part_search *search) {
    aabb box = search->box;
    grid_walk walk = {
        sim, map, {box.min_x, box.min_y}, {box.max_x, box.max_y}, unrotate(frame.rotation, search->travel)};
    box_in_frame(frame, &walk.min, &walk.max);
    return vec_is_zero(walk.travel)
               ? visit_cells(sim, cells_passed(&walk, 0, 0), search->visit, search->context)
               : visit_strips(&walk, search);
}

image_range images_of_map(const struct sim *sim, const tile_map *map, pose frame, double margin, aabb box,
                          vec *nearest) {
    const struct part *outline = &sim->parts.at[sim->shapes.at[map->shape].first_part + MAP_BOX_PART];
    posed_hull at = {part_hull(sim, outline), frame};
    vec middle = {((double)box.min_x + box.max_x) / 2, ((double)box.min_y + box.max_y) / 2};
    *nearest = wrap_shift(&sim->broad.wrap, vec_sub(to_world(frame, outline->centroid), middle));
    at.frame.position = vec_add(frame.position, *nearest);
    return images_over(sim, false, posed_hull_aabb(&at, margin), box);
}

typedef struct image_search {
    const part_search *search;
    vec shift; /* in the body's frame */
} image_search;

static bool visit_shifted(void *context, const placed_part *found) {
    const image_search *image = context;
    placed_part shifted = {found->id, found->cell, vec_add(found->shift, image->shift)};
    return image->search->visit(image->search->context, &shifted);
}

bool visit_map(const struct sim *sim, const tile_map *map, pose frame, const part_search *search) {
    if (!wraps(&sim->broad.wrap)) {
        return visit_image(sim, map, frame, search);
    }
    aabb box = search->box;
    vec nearest;
    box = aabb_union(box, aabb_around(vec_add((vec){box.min_x, box.min_y}, search->travel),
                                      vec_add((vec){box.max_x, box.max_y}, search->travel), 0));
    image_range images = images_of_map(sim, map, frame, sim->tolerance.slop, box, &nearest);
    for (int i = 0; i < image_count(&images); i++) {
        vec shift = vec_add(nearest, shift_of_image(&images, i));
        part_search shifted = *search;
        shifted.visit = visit_shifted;
        shifted.context = &(image_search){search, unrotate(frame.rotation, shift)};
        if (visit_image(sim, map, (pose){vec_add(frame.position, shift), frame.rotation}, &shifted)) {
            return true;
        }
    }
    return false;
}

bool visit_part(const struct sim *sim, uint32_t part_id, const part_search *search) {
    const struct part *part = &sim->parts.at[part_id];
    if (!(part->flags & (PART_CELL | PART_PROTOTYPE))) {
        return search->visit(search->context, &(placed_part){part_id, NONE, ZERO_VEC});
    }
    return is_map_box(sim, part_id) &&
           visit_map(sim, map_of(sim, part->shape), posed_part(sim, part).frame, search);
}
