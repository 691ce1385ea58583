/* Each wall is a half-plane, and a shape of the GROUND body. */
#include "world/edit/bounds.h"

#include "base/number.h"
#include "sim/sleep.h"
#include "sim/swept_aabb.h"
#include "world/checks.h"
#include "world/edit/parts.h"
#include "world/edit/shapes.h"

bool make_room_for_bounds(carom_world *world, const carom_world_def *def) {
    struct sim *sim = &world->sim;
    return !def->bounded || world->settings.bounded ||
           (slots_make_room(&sim->heap, &sim->shape_slots, 4, &sim->shapes.raw, sizeof(struct shape)) &&
            make_room_for_parts(sim, (uint32_t[TREE_KINDS]){[TREE_WALLS] = 4}, 8));
}

static hull wall_hull(const carom_world_def *def, int side, vec storage[2]) {
    bool at_max = side == CAROM_WALL_MAX_X || side == CAROM_WALL_MAX_Y;
    vec corner = at_max ? def->bounds_max : def->bounds_min;
    double inward = at_max ? -1 : 1;
    if (side <= CAROM_WALL_MAX_X ? def->wrap.x : def->wrap.y) { /* beyond where any body can be */
        corner = vec_scale((vec){inward, inward}, -64 * INPUT_LIMIT);
    }
    storage[0] = side <= CAROM_WALL_MAX_X ? (vec){corner.x, 0} : (vec){0, corner.y};
    storage[1] = side <= CAROM_WALL_MAX_X ? (vec){inward, 0} : (vec){0, inward};
    return (hull){storage, storage + 1, 1, true, 0};
}

static void move_wall(struct sim *sim, uint32_t id, vec point) {
    uint32_t part_id = sim->shapes.at[id].first_part;
    sim->points.at[sim->parts.at[part_id].first_point] = point;
    sim->parts.at[part_id].centroid = point;
    note_static_edit(sim);
    sim->broad.proxies.at[part_id].swept = static_aabb(sim, &sim->parts.at[part_id]);
    broadphase_move(&sim->broad, part_id, sim->broad.proxies.at[part_id].swept);
    wake_with_partners(sim, GROUND);
    wake_near_part(sim, part_id);
    forget_manifolds(sim, GROUND);
}

static wrapping wrapping_of(const carom_world_def *def) {
    if (!def->bounded || !(def->wrap.x || def->wrap.y)) {
        return (wrapping){.on = false};
    }
    vec size = vec_sub(def->bounds_max, def->bounds_min);
    return (wrapping){
        def->bounds_min, def->bounds_max, {def->wrap.x ? size.x : 0, def->wrap.y ? size.y : 0}, true};
}

static bool same_wrapping(const wrapping *a, const wrapping *b) {
    return vec_equal(a->min, b->min) && vec_equal(a->max, b->max) && vec_equal(a->period, b->period);
}

carom_status check_piece_fits(carom_world *world, const wrapping *wrap, const hull *piece,
                              const char *field) {
    vec mean = ZERO_VEC;
    for (uint32_t i = 0; i < piece->count; i++) {
        mean = vec_mul_add(mean, piece->points[i], 1.0 / piece->count);
    }
    double width = 2 * (hull_max_extent(piece, mean) + piece->radius);
    double most = shortest_period(wrap) / 2;
    return width <= most ? CAROM_OK
                         : REFUSE(world, field,
                                  "a dynamic body has a piece %s across, over half of the bounds that wrap; "
                                  "use at most %s",
                                  number_text(width).text, number_text(most).text);
}

carom_status check_body_fits(carom_world *world, const wrapping *wrap, uint32_t id, const char *field) {
    const struct sim *sim = &world->sim;
    for (uint32_t each = wraps(wrap) ? sim->bodies.at[id].first_part : NONE; each != NONE;
         each = sim->parts.at[each].next) {
        const struct part *part = &sim->parts.at[each];
        hull piece = part_hull(sim, part);
        piece.radius = piece.count == 2 ? sim->shapes.at[part->shape].radius : piece.radius;
        TRY(part->flags & PART_SENSOR ? CAROM_OK : check_piece_fits(world, wrap, &piece, field));
    }
    return CAROM_OK;
}

carom_status check_bodies_fit_bounds(carom_world *world, const carom_world_def *def) {
    const struct sim *sim = &world->sim;
    if (!WITH_WRAPPING) {
        return def->wrap.x || def->wrap.y ? REFUSE_IN_SMALL_DOWNLOAD(world, "wrap", "wrap") : CAROM_OK;
    }
    wrapping wrap = wrapping_of(def);
    for (uint32_t id = 0; !same_wrapping(&wrap, &sim->broad.wrap) && id < sim->bodies.count; id++) {
        TRY(slot_is_live(&sim->body_slots, id) && is_dynamic(sim, id)
                ? check_body_fits(world, &wrap, id, "wrap")
                : CAROM_OK);
    }
    return CAROM_OK;
}

static void set_wrapping(struct sim *sim, wrapping wrap) {
    if (!WITH_WRAPPING || same_wrapping(&wrap, &sim->broad.wrap)) {
        return;
    }
    sim->broad.wrap = wrap;
    note_static_edit(sim);
    EACH (struct part, part, sim->parts) {
        set_flags(&part->flags, PART_WRAPS, wrap.on);
    }
    for (uint32_t id = 0; id < sim->bodies.count; id++) {
        if (slot_is_live(&sim->body_slots, id)) {
            wake_with_partners(sim, id);
            reset_aabbs(sim, id);
        }
    }
}

void set_bounds(carom_world *world, const carom_world_def *def) {
    world_settings *settings = &world->settings;
    bool moved = !vec_equal(settings->bounds_min, def->bounds_min) ||
                 !vec_equal(settings->bounds_max, def->bounds_max) ||
                 settings->units_per_meter != def->units_per_meter || settings->wrap.x != def->wrap.x ||
                 settings->wrap.y != def->wrap.y;
    set_wrapping(&world->sim, wrapping_of(def));
    for (int side = 0; side < 4; side++) {
        vec storage[2];
        hull wall = wall_hull(def, side, storage);
        if (def->bounded && !settings->bounded) {
            settings->walls[side] = add_wall(world, &wall);
        } else if (!def->bounded && settings->bounded) {
            remove_shape(world, settings->walls[side]);
        } else if (def->bounded && moved) {
            move_wall(&world->sim, settings->walls[side], wall.points[0]);
        }
    }
    settings->bounded = (uint8_t)def->bounded;
    settings->bounds_min = def->bounds_min;
    settings->bounds_max = def->bounds_max;
    settings->wrap = def->wrap;
}
