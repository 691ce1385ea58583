/* Which cells a slice needs parts for: those whose swept AABB could overlap that of another body's part. */
#include "sim/cell_parts.h"

/* From a box of the world, to that of a map's frame which holds each piece whose swept AABB may overlap it.
 */
static void box_for_map(const struct sim *sim, const tile_map *map, vec *min, vec *max) {
    const struct shape *tiles = &sim->shapes.at[map->shape];
    const struct body *owner = &sim->bodies.at[tiles->body];
    const struct part *outline = &sim->parts.at[tiles->first_part + MAP_BOX_PART];
    const motion *state = &owner->motion;
    vec travel = vec_scale(state->velocity, sim->slice.seconds);
    *min = vec_sub(*min, vec_max(travel, ZERO_VEC));
    *max = vec_sub(*max, vec_min(travel, ZERO_VEC));

    /* An AABB has the contact margin, and is rounded outward to floats. That of a piece that is turned is
     * larger than the piece, and one that spins is grown by how far it may sway. */
    double pad = 2 * sim->tolerance.contact_margin +
                 0x1p-21 * (vec_norm1(state->center) + vec_norm1(travel) + outline->max_extent);
    if (state->angle != 0 || state->spin != 0) {
        double turn = fabs(state->spin) * sim->slice.seconds;
        pad += vec_norm1(vec_sub(map->reach_max, map->reach_min));
        double arm = vec_norm1(vec_max(vec_sub(*max, state->center), vec_sub(state->center, *min))) + 2 * pad;
        pad += turn * (turn < 0.25 ? min_f64(2 * arm, outline->max_extent) : outline->max_extent);
    }
    *min = vec_sub(*min, (vec){pad, pad});
    *max = vec_add(*max, (vec){pad, pad});
    box_in_frame(posed_part(sim, outline).frame, min, max);
}

static bool lacks_part(void *context, const placed_part *found) {
    return part_of_placed(context, found) == NONE;
}

static void want_in_box(struct sim *sim, const tile_map *map, vec min, vec max, double margin) {
    vec size = sim->shapes.at[map->shape].extent;
    box_for_map(sim, map, &min, &max);
    cell_range needed =
        cells_in_box(sim, map, vec_mul_add(min, size, -margin), vec_mul_add(max, size, margin));
    if (visit_cells(sim, needed, lacks_part, sim)) {
        margin += SPARE_CELLS;
        cell_range wanted =
            cells_in_box(sim, map, vec_mul_add(min, size, -margin), vec_mul_add(max, size, margin));
        (void)array_push(&sim->heap, &sim->slice.wanted_cells, wanted);
        sim->slice.cells_missing = true;
    }
}

/* `margin` is in cells. */
static void want_with_margin(struct sim *sim, const tile_map *map, aabb box, double margin) {
    vec min = {box.min_x, box.min_y};
    vec max = {box.max_x, box.max_y};
    if (!wraps(&sim->broad.wrap)) {
        want_in_box(sim, map, min, max, margin);
        return;
    }
    const struct part *outline = &sim->parts.at[sim->shapes.at[map->shape].first_part + MAP_BOX_PART];
    const motion *state = &sim->bodies.at[outline->body].motion;
    double moves =
        (vec_norm1(state->velocity) + fabs(state->spin) * outline->max_extent) * sim->slice.seconds;
    vec nearest;
    image_range images = images_of_map(sim, map, posed_part(sim, outline).frame,
                                       moves + 2 * sim->tolerance.contact_margin, box, &nearest);
    for (int i = 0; i < image_count(&images); i++) {
        vec shift = vec_add(nearest, shift_of_image(&images, i));
        want_in_box(sim, map, vec_sub(min, shift), vec_sub(max, shift), margin);
    }
}

void want_cells(struct sim *sim, const tile_map *map, aabb box) {
    want_with_margin(sim, map, box, 0);
}

/* Two immovable parts meet only if one is a sensor, and cells never meet cells. */
static void want_for_pair(struct sim *sim, uint32_t box_id, uint32_t part_id, double margin) {
    const struct part *part = &sim->parts.at[part_id];
    if (!is_map_box(sim, box_id) || part->flags & (PART_CELL | PART_PROTOTYPE) ||
        part->body == sim->parts.at[box_id].body) {
        return;
    }
    const tile_map *map = map_of(sim, sim->parts.at[box_id].shape);
    if (is_dynamic(sim, part->body) || part->flags & PART_SENSOR || map->has_sensors) {
        want_with_margin(sim, map, sim->broad.proxies.at[part_id].swept, margin);
    }
}

static void want_for_body(struct sim *sim, uint32_t id, double margin) {
    EACH_PART (part_id, sim, id) {
        bool of_tiles = sim->parts.at[part_id].flags & (PART_CELL | PART_PROTOTYPE);
        if (of_tiles && !is_map_box(sim, part_id)) {
            continue;
        }
        index_array near = broadphase_query(&sim->broad, sim->broad.proxies.at[part_id].swept,
                                            of_tiles ? ALL_TREES : 1U << TREE_TILES);
        EACH (uint32_t, other, near) {
            want_for_pair(sim, of_tiles ? part_id : *other, of_tiles ? *other : part_id, margin);
        }
    }
}

void want_cells_under(struct sim *sim, uint32_t id) {
    want_for_body(sim, id, 0);
}

void want_cells_for_slice(struct sim *sim) {
    EACH (uint32_t, id, sim->awake) {
        want_for_body(sim, *id, CELL_MARGIN);
    }
}
