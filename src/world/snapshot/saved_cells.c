/* For each tiles shape, by its slot: a count, and that many pieces. */
#include "world/snapshot/saved_cells.h"

#include "base/sort.h"
#include "sim/cell_parts.h"
#include "sim/contact_cache.h"
#include "sim/removed_contacts.h"
#include "world/edit/parts.h"

static void rank_parts_of_contact(struct sim *sim, struct contact *pair, void *context) {
    uint32_t *rank = context;
    if (!has_removed_part(sim, pair)) {
        rank[key_high(pair->key)] = rank[key_low(pair->key)] = 0;
    }
}

static cell_piece pass_piece(codec *stream, const struct sim *sim, const tile_map *map, cell_piece piece) {
    uint32_t column = pass_u32(stream, (uint32_t)column_of(piece.cell), map->columns - 1);
    piece.cell = cell_at(column, pass_u32(stream, (uint32_t)row_of(piece.cell), map->rows - 1));
    piece.shape = pass_u32(stream, piece.shape, sim->shapes.count - 1);
    const struct shape *entry = &sim->shapes.at[piece.shape];
    bool whole = piece.shape == map->shape;
    stream->failed |= !whole && (!slot_is_live(&sim->shape_slots, piece.shape) || entry->tile == 0 ||
                                 entry->legend_of != map->shape);
    piece.piece = pass_u32(stream, piece.piece, whole ? WHOLE_CELL_PART : entry->part_count - 1);
    return piece;
}

static void write_cell_parts(codec *stream, const struct sim *sim, uint32_t tiles_id, const uint32_t *rank) {
    const struct shape *tiles = &sim->shapes.at[tiles_id];
    uint32_t end = tiles->first_part + tiles->part_count;
    uint32_t count = 0;
    for (uint32_t id = tiles->first_part + FIRST_CELL_PART; id < end; id++) {
        count += rank[id] != NONE;
    }
    pass_u32(stream, count, UINT32_MAX);
    for (uint32_t id = tiles->first_part + FIRST_CELL_PART; id < end; id++) {
        if (rank[id] != NONE) {
            pass_piece(stream, sim, map_of(sim, tiles_id), piece_of_cell_part(sim, &sim->parts.at[id]));
        }
    }
}

static bool read_cell_parts(codec *stream, struct sim *sim, tile_map *map) {
    sim->heap.failed = false;
    sim->slice.cell_pieces.count = 0;
    for (uint32_t left = pass_u32(stream, 0, UINT32_MAX); left > 0 && !stream->failed; left--) {
        (void)array_push(&sim->heap, &sim->slice.cell_pieces, pass_piece(stream, sim, map, (cell_piece){0}));
    }
    return stream->failed || make_cell_parts(sim, map);
}

bool pass_cell_parts(codec *stream, carom_world *world, index_array *part_rank) {
    struct sim *sim = &world->sim;
    if (!has_tiles(sim)) {
        return true;
    }
    visit_contacts(sim, rank_parts_of_contact, part_rank->at);
    uint32_t count = 0;
    EACH (uint32_t, rank, *part_rank) {
        *rank = *rank == NONE ? NONE : count++;
    }
    for (uint32_t id = 0; id < sim->shapes.count; id++) {
        if (!slot_is_live(&sim->shape_slots, id) || sim->shapes.at[id].kind != CAROM_TILES) {
            continue;
        }
        if (stream->out) {
            write_cell_parts(stream, sim, id, part_rank->at);
        } else if (!read_cell_parts(stream, sim, map_of(sim, id))) {
            return false;
        }
    }
    return stream->out || compact_parts(world);
}
