/* Reading what a shape is made of, and what it touches. */
#include "base/sort.h"
#include "sim/cells.h"
#include "sim/events.h"
#include "sim/images.h"
#include "sim/touching.h"
#include "world/checks.h"

static void enclose_part(const carom_world *world, const posed_hull *at, carom_shape_state *state) {
    vec min = world->settings.bounds_min;
    vec max = world->settings.bounds_max;
    if (at->shape.endless) { /* its face */
        vec point = at->shape.points[0];
        bool upright = at->shape.normals[0].x != 0;
        min = upright ? (vec){point.x, min.y} : (vec){min.x, point.y};
        max = upright ? (vec){point.x, max.y} : (vec){max.x, point.y};
    } else {
        hull_span(&at->shape, at->frame, &min, &max);
    }
    vec radius = {at->shape.radius, at->shape.radius};
    state->min = vec_min(state->min, vec_sub(min, radius));
    state->max = vec_max(state->max, vec_add(max, radius));
}

static void note_pad_depth(const struct sim *sim, const posed_hull *pad, const struct shape *shape,
                           uint32_t rider, double *depth) {
    posed_hull above = posed_part_near(sim, &sim->parts.at[rider], pad);
    manifold found;
    collide(pad, &above, -HUGE_VAL, &(seam_rules){0}, &found);
    vec top = rotate(pad->frame.rotation, rotate(rot_from_angle(shape->angle), (vec){0, 1}));
    double pressed = max_f64(-found.gap, 0) * dot(found.normal, top);
    *depth = fabs(pressed) > fabs(*depth) ? pressed : *depth;
}

/* Lists the shapes that a part touches in world->found. */
static bool note_touches(carom_world *world, uint32_t part_id, const posed_hull *at,
                         carom_shape_state *state) {
    struct sim *sim = &world->sim;
    const struct part *own = &sim->parts.at[part_id];
    index_array near = list_touching_parts(sim, part_id);
    EACH (uint32_t, other, near) {
        if (sim->parts.at[*other].flags & PART_SENSOR && !senses(own, &sim->parts.at[*other])) {
            continue;
        }
        if (own->flags & PART_PAD) {
            note_pad_depth(sim, at, &sim->shapes.at[own->shape], *other, &state->pad_depth);
        }
        if (!array_push(&sim->heap, &world->found, sim->parts.at[*other].shape)) {
            return false;
        }
    }
    return true;
}

static uint32_t count_pieces(const struct shape *shape) {
    return shape->kind == CAROM_TILES ? 0 : shape->part_count;
}

carom_status carom_shape_read(carom_world *world, carom_shape shape, carom_shape_state *state,
                              uint32_t size) {
    uint32_t id;
    deliver(state, size, NULL, 0);
    TRY(find_shape(world, shape, &id));
    const struct sim *sim = &world->sim;
    const struct shape *record = &sim->shapes.at[id];
    carom_shape_state read = {.body = body_handle(sim, record->body),
                              .min = {HUGE_VAL, HUGE_VAL},
                              .max = {-HUGE_VAL, -HUGE_VAL},
                              .piece_radius = record->kind == CAROM_ELLIPSE
                                                  ? sim->parts.at[record->first_part].radius
                                                  : record->radius,
                              .pieces = count_pieces(record)};
    world->found.count = 0;
    for (uint32_t part_id = record->first_part; part_id < record->first_part + record->part_count;
         part_id++) {
        posed_hull at = posed_part(sim, &sim->parts.at[part_id]);
        if (record->kind != CAROM_TILES || is_map_box(sim, part_id)) {
            enclose_part(world, &at, &read);
        }
        TRY(need_memory(world, note_touches(world, part_id, &at, &read)));
    }
    sort_without_repeats(&world->found);
    read.touching = world->found.count;
    deliver(state, size, &read, sizeof read);
    return CAROM_OK;
}

carom_status carom_shape_touching(carom_world *world, carom_shape shape, carom_shape *shapes,
                                  uint32_t capacity, uint32_t *total) {
    listing list = start_listing(shapes, sizeof *shapes, capacity, total);
    carom_shape_state state;
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    TRY(carom_shape_read(world, shape, &state, sizeof state)); /* which leaves them in world->found */
    EACH (uint32_t, id, world->found) {
        carom_shape handle = shape_handle(&world->sim, *id);
        list_record(&list, &handle, sizeof handle);
    }
    return CAROM_OK;
}

carom_status carom_shape_read_piece(carom_world *world, carom_shape shape, uint32_t part_id,
                                    carom_vec *corners, uint32_t capacity, uint32_t *total) {
    uint32_t id;
    listing list = start_listing(corners, sizeof *corners, capacity, total);
    TRY(find_shape(world, shape, &id));
    TRY(check_listing(world, &list));
    const struct shape *record = &world->sim.shapes.at[id];
    TRY(check_index(world, "piece", part_id, count_pieces(record)));
    hull outline = part_hull(&world->sim, &world->sim.parts.at[record->first_part + part_id]);
    vec face[2];
    if (outline.endless) {
        carom_shape_state box = {.min = {HUGE_VAL, HUGE_VAL}, .max = {-HUGE_VAL, -HUGE_VAL}};
        enclose_part(world, &(posed_hull){outline, {ZERO_VEC, IDENTITY_ROT}}, &box);
        face[0] = box.min;
        face[1] = box.max;
        outline = (hull){face, face, 2, false, 0};
    }
    for (uint32_t i = 0; i < outline.count; i++) {
        list_record(&list, &outline.points[i], sizeof(vec));
    }
    return CAROM_OK;
}
