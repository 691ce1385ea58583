/* New parts are merged in among the old. When a map has twice as many as it last needed, those that are not
 * wanted and have no contact are evicted. */
#include "sim/cell_parts.h"

#include "base/sort.h"
#include "sim/enabling.h"
#include "sim/renumber.h"
#include "sim/swept_aabb.h"

static bool piece_before(const void *first, const void *second) {
    const cell_piece *a = first;
    const cell_piece *b = second;
    return a->cell != b->cell ? a->cell < b->cell : key_of(a->shape, a->piece) < key_of(b->shape, b->piece);
}

static cell_piece piece_at(const struct sim *sim, uint32_t part_id) {
    return piece_of_cell_part(sim, &sim->parts.at[part_id]);
}

/* The first of a shape's cell parts that is not before a piece, or the end of its parts. */
static uint32_t part_lower_bound(const struct sim *sim, const struct shape *tiles, cell_piece sought) {
    uint32_t first = tiles->first_part + FIRST_CELL_PART;
    for (uint32_t end = tiles->first_part + tiles->part_count; first < end;) {
        uint32_t middle = (first + end) / 2;
        cell_piece there = piece_at(sim, middle);
        if (piece_before(&there, &sought)) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static uint32_t find_cell_part(const struct sim *sim, const struct shape *tiles, cell_piece sought) {
    uint32_t id = part_lower_bound(sim, tiles, sought);
    if (id == tiles->first_part + tiles->part_count) {
        return NONE;
    }
    cell_piece there = piece_at(sim, id);
    return piece_before(&sought, &there) ? NONE : id;
}

uint32_t part_of_placed(const struct sim *sim, const placed_part *placed) {
    return is_in_cell(placed) ? find_cell_part(sim, &sim->shapes.at[public_shape(sim, placed->id)],
                                               piece_of_placed(sim, placed))
                              : placed->id;
}

static uint32_t prototype_of(const struct sim *sim, cell_piece piece) {
    return sim->shapes.at[piece.shape].first_part + piece.piece;
}

static bool is_prototype(void *context, const placed_part *found) {
    return found->id == *(const uint32_t *)context;
}

/* Its prototype's, if the cell still has that piece. */
static collision_filter filter_of_piece(const struct sim *sim, const tile_map *map, cell_piece piece) {
    uint32_t prototype = prototype_of(sim, piece);
    uint32_t column = (uint32_t)column_of(piece.cell);
    uint32_t row = (uint32_t)row_of(piece.cell);
    cell_range own = {sim->shapes.at[map->shape].map, column, column + 1, row, row + 1};
    return visit_cells(sim, own, is_prototype, &prototype) ? filter_of_proxy(&sim->broad, prototype)
                                                           : make_filter(0, 0, 0, false);
}

void refilter_cell(struct sim *sim, const tile_map *map, uint32_t cell) {
    const struct shape *tiles = &sim->shapes.at[map->shape];
    for (uint32_t id = part_lower_bound(sim, tiles, (cell_piece){cell, 0, 0});
         id < tiles->first_part + tiles->part_count && piece_at(sim, id).cell == cell; id++) {
        broadphase_set_filter(&sim->broad, id, filter_of_piece(sim, map, piece_at(sim, id)));
    }
}

/* Sorts slice.cell_pieces, and leaves each once. */
static bool sort_pieces(struct sim *sim) {
    cell_piece_array *list = &sim->slice.cell_pieces;
    if (sim->heap.failed || !array_make_room(&sim->heap, list, list->count + 1ULL)) {
        return false;
    }
    sort_records(list->at, list->at + list->count, list->count, sizeof *list->at, piece_before);
    uint32_t kept = 0;
    EACH (cell_piece, each, *list) {
        if (kept == 0 || piece_before(&list->at[kept - 1], each)) {
            list->at[kept++] = *each;
        }
    }
    list->count = kept;
    return true;
}

static void keep_pieces_of_contact(struct sim *sim, const tile_map *map, uint64_t key) {
    for (int side = 0; side < 2 && key != 0; side++) {
        const struct part *part = &sim->parts.at[side ? key_low(key) : key_high(key)];
        if ((part->flags & (PART_CELL | PART_REMOVED)) == PART_CELL && part->shape == map->shape) {
            (void)array_push(&sim->heap, &sim->slice.cell_pieces, piece_of_cell_part(sim, part));
        }
    }
}

static bool keep_pieces_in_contact(struct sim *sim, const tile_map *map) {
    part_lists lists[2];
    for (uint32_t i = all_part_lists(sim, lists); i-- > 0;) {
        EACH (struct contact, pair, *lists[i].contacts) {
            keep_pieces_of_contact(sim, map, pair->key);
        }
        EACH (struct contact, pair, *lists[i].incoming) {
            keep_pieces_of_contact(sim, map, pair->key);
        }
        EACH (sleeping_contact, sleeping, *lists[i].sleeping) {
            keep_pieces_of_contact(sim, map, sleeping->contact.key);
        }
    }
    return sort_pieces(sim);
}

/* What the pieces in slice.cell_pieces take: all of them, or those that have no part. */
typedef struct demand {
    uint32_t parts;
    uint64_t points;
    uint32_t entering[TREE_KINDS];
} demand;

static demand measure_demand(const struct sim *sim, const tile_map *map, bool all) {
    demand sum = {0};
    const struct shape *tiles = &sim->shapes.at[map->shape];
    EACH (cell_piece, piece, sim->slice.cell_pieces) {
        if (all || find_cell_part(sim, tiles, *piece) == NONE) {
            const struct part *prototype = &sim->parts.at[prototype_of(sim, *piece)];
            sum.parts++;
            sum.points += 2 * prototype->point_count + 1;
            sum.entering[tree_on_body(sim, tiles->body, (prototype->flags & PART_SENSOR) | PART_CELL)]++;
        }
    }
    return sum;
}

/* For twice what is needed now. The block of points is then given out afresh. */
static bool make_room_for_cells(struct sim *sim, tile_map *map, const demand *needed) {
    uint32_t limit = 2 * needed->parts + MIN_CELL_PARTS;
    uint64_t points = 2 * needed->points + 9 * (uint64_t)MIN_CELL_PARTS; /* a box takes 9 */
    uint32_t end = sim->shapes.at[map->shape].first_part + FIRST_CELL_PART + map->part_room;
    if (limit > map->part_room) {
        uint32_t more = max_u32(limit - map->part_room, map->part_room / 2);
        if (!insert_empty_parts(sim, end, more)) {
            return false;
        }
        map->part_room += more;
    }
    map->part_limit = limit;
    if (points > map->end_point - map->first_point) {
        if (!array_resize(&sim->heap, &sim->points, sim->points.count + 3 * points / 2)) {
            return false;
        }
        map->first_point = map->next_point = sim->points.count - (uint32_t)(3 * points / 2);
        map->end_point = sim->points.count;
    }
    return true;
}

/* A merge of the parts with slice.cell_pieces. It leaves the parts' new numbers in slice.new_part_ids, and
 * those of the pieces in slice.piece_part_ids. Returns the end of the parts. */
static uint32_t merge_pieces(struct sim *sim, const struct shape *tiles, bool evicts) {
    slice *slice = &sim->slice;
    uint32_t first = tiles->first_part + FIRST_CELL_PART;
    uint32_t next = first;
    uint32_t piece = 0;
    for (uint32_t old = 0; old < slice->new_part_ids.count; old++) {
        cell_piece own = piece_at(sim, first + old);
        while (piece < slice->cell_pieces.count && piece_before(&slice->cell_pieces.at[piece], &own)) {
            slice->piece_part_ids.at[piece++] = next++;
        }
        bool wanted = piece < slice->cell_pieces.count && !piece_before(&own, &slice->cell_pieces.at[piece]);
        if (wanted) {
            slice->piece_part_ids.at[piece++] = next;
        } else if (evicts) {
            broadphase_remove(&sim->broad, first + old);
        }
        slice->new_part_ids.at[old] = wanted || !evicts ? next++ : NONE;
    }
    while (piece < slice->cell_pieces.count) {
        slice->piece_part_ids.at[piece++] = next++;
    }
    return next;
}

/* Gives a part its prototype's outline, moved to its cell. */
static void store_cell_outline(struct sim *sim, tile_map *map, struct part *part, cell_piece piece) {
    const struct part *prototype = &sim->parts.at[prototype_of(sim, piece)];
    const vec *from = sim->points.at + prototype->first_point;
    vec *to = sim->points.at + map->next_point;
    vec center = center_of_cell(sim, map, piece.cell);
    uint32_t count = prototype->point_count;
    for (uint32_t i = 0; i < count; i++) {
        to[i] = vec_add(from[i], center);
        to[count + i] = from[count + i];
    }
    to[2 * (size_t)count] = ZERO_VEC;
    memcpy(to + 2 * (size_t)count, &piece, sizeof piece);
    part->centroid = vec_add(prototype->centroid, center);
    part->first_point = map->next_point;
    map->next_point += 2 * count + 1;
}

static void add_cell_part(struct sim *sim, tile_map *map, uint32_t id, cell_piece piece) {
    struct part *part = &sim->parts.at[id];
    *part = sim->parts.at[prototype_of(sim, piece)];
    part->shape = map->shape;
    clear_flags(&part->flags, PART_PROTOTYPE);
    part->flags |= PART_CELL | PART_SIBLINGS;
    store_cell_outline(sim, map, part, piece);
    measure_part(sim, part);
    proxy made = {static_aabb(sim, part), part->body,
                  .tree = tree_on_body(sim, part->body, part->flags) & TREE_MASK,
                  .active = is_awake(sim, part->body)};
    broadphase_place(&sim->broad, id, made, filter_of_piece(sim, map, piece));
    if (sim->set_aside) { /* the world's own pairs must be found too */
        sim->set_aside->marks->at[id] = PROXY_MOVED;
        array_append(sim->set_aside->moved, id);
    }
}

/* The body's list runs through a shape's parts from the last to the first. */
static void link_cell_parts(struct sim *sim, struct shape *tiles, uint32_t end) {
    sim->cold.at[tiles->body].part_count += end - tiles->first_part - tiles->part_count;
    tiles->part_count = end - tiles->first_part;
    for (uint32_t id = tiles->first_part + FIRST_CELL_PART; id < end; id++) {
        sim->parts.at[id].next = id - 1;
    }
    *link_to_parts(sim, tiles) = end - 1;
}

bool make_cell_parts(struct sim *sim, tile_map *map) {
    slice *slice = &sim->slice;
    struct shape *tiles = &sim->shapes.at[map->shape];
    uint32_t old_count = tiles->part_count - FIRST_CELL_PART;
    if (!sort_pieces(sim)) {
        return false;
    }
    demand needed = measure_demand(sim, map, false);
    if (needed.parts == 0) {
        return true;
    }
    bool evicts =
        old_count + needed.parts > map->part_limit || needed.points > map->end_point - map->next_point;
    if (evicts) {
        slice->cells_evicted = true;
        if (!keep_pieces_in_contact(sim, map)) {
            return false;
        }
        needed = measure_demand(sim, map, true);
    }
    if ((evicts && !make_room_for_cells(sim, map, &needed)) ||
        !broadphase_make_room(&sim->heap, &sim->broad, 0, needed.entering) ||
        !array_resize(&sim->heap, &slice->new_part_ids, old_count) ||
        !array_resize(&sim->heap, &slice->piece_part_ids, slice->cell_pieces.count)) {
        return false;
    }
    uint32_t end = merge_pieces(sim, tiles, evicts);
    renumber_parts(sim, tiles->first_part + FIRST_CELL_PART, &slice->new_part_ids);
    map->next_point = evicts ? map->first_point : map->next_point;
    for (uint32_t i = 0; i < slice->cell_pieces.count; i++) {
        uint32_t id = slice->piece_part_ids.at[i];
        if (sim->parts.at[id].flags & PART_REMOVED) {
            add_cell_part(sim, map, id, slice->cell_pieces.at[i]);
        } else if (evicts) {
            store_cell_outline(sim, map, &sim->parts.at[id], slice->cell_pieces.at[i]);
        }
    }
    link_cell_parts(sim, tiles, end);
    return true;
}

/* Ends the search when memory runs out, or there are more than a slice could have pairs with. */
static bool list_piece(void *context, const placed_part *found) {
    struct sim *sim = context;
    if (sim->slice.cell_pieces.count > BASE_MAX_IMMOVABLE_PAIRS + 64ULL * sim->slice.wanted_cells.count) {
        sim->heap.failed = sim->broad.pair_overflow = true;
    }
    return sim->heap.failed || !array_push(&sim->heap, &sim->slice.cell_pieces, piece_of_placed(sim, found));
}

/* All that the slice has wanted is listed each time, so that none of it is evicted and the slice gets on. */
bool make_wanted_cells(struct sim *sim) {
    sim->slice.cells_evicted = false;
    for (uint32_t map = 0; WITH_TILES && map < sim->maps.count; map++) {
        sim->slice.cell_pieces.count = 0;
        EACH (cell_range, range, sim->slice.wanted_cells) {
            if (range->map == map) {
                visit_cells(sim, *range, list_piece, sim);
            }
        }
        if (sim->slice.cell_pieces.count > 0 && !make_cell_parts(sim, &sim->maps.at[map])) {
            break;
        }
    }
    sim->slice.cells_missing = false;
    return !sim->heap.failed;
}
