#include "world/bounds.h"

#include "step/paths.h"
#include "step/report.h"
#include "step/sleep.h"
#include "world/calls.h"
#include "world/parts.h"
#include "world/shapes.h"

bool make_room_for_bounds(carom_world *world, const carom_world_def *def) {
    sim *inner = &world->sim;
    return !def->bounded || world->terms.bounded ||
           (slots_make_room(&inner->heap, &inner->shape_slots, 4, &inner->shapes.raw, sizeof(shape)) &&
            make_room_for_parts(inner, TREE_WALLS, 4, 8));
}

static hull wall_hull(const carom_world_def *def, int side, vec storage[2]) {
    bool at_max = side == CAROM_WALL_MAX_X || side == CAROM_WALL_MAX_Y;
    vec corner = at_max ? def->bounds_max : def->bounds_min;
    double inward = at_max ? -1 : 1;
    storage[0] = side <= CAROM_WALL_MAX_X ? (vec){corner.x, 0} : (vec){0, corner.y};
    storage[1] = side <= CAROM_WALL_MAX_X ? (vec){inward, 0} : (vec){0, inward};
    return (hull){storage, storage + 1, 1, true, 0};
}

static void move_wall(sim *world, uint32_t id, vec point) {
    uint32_t piece = world->shapes.at[id].first_part;
    world->points.at[world->parts.at[piece].first_point] = point;
    world->parts.at[piece].centroid = point;
    world->broad.proxies.at[piece].reach = resting_reach(world, &world->parts.at[piece]);
    broadphase_move(&world->broad, piece, world->broad.proxies.at[piece].reach);
    rouse_body(world, GROUND);
    wake_in_box(world, world->broad.proxies.at[piece].reach, NONE);
    forget_patches(world, GROUND);
}

void set_bounds(carom_world *world, const carom_world_def *def) {
    terms *kept = &world->terms;
    bool moved = !vec_equal(kept->bounds_min, def->bounds_min) ||
                 !vec_equal(kept->bounds_max, def->bounds_max) ||
                 kept->units_per_meter != def->units_per_meter;
    for (int side = 0; side < 4; side++) {
        vec storage[2];
        hull wall = wall_hull(def, side, storage);
        if (def->bounded && !kept->bounded) {
            kept->walls[side] = add_wall(world, &wall);
        } else if (!def->bounded && kept->bounded) {
            remove_shape(world, kept->walls[side]);
        } else if (def->bounded && moved) {
            move_wall(&world->sim, kept->walls[side], wall.points[0]);
        }
    }
    kept->bounded = (uint8_t)def->bounded;
    kept->bounds_min = def->bounds_min;
    kept->bounds_max = def->bounds_max;
}

carom_status carom_world_wall(carom_world *world, int32_t side, carom_shape *wall) {
    CLEAR(wall);
    TRY(need_world(world));
    if (side < CAROM_WALL_MIN_X || side > CAROM_WALL_MAX_Y) {
        return REFUSE(world, "side", "side is %d; use one of the CAROM_WALL_ constants", (int)side);
    }
    if (!world->terms.bounded) {
        return REFUSE(world, "bounded", "the world has no walls; set bounded first");
    }
    carom_shape handle = shape_handle(&world->sim, world->terms.walls[side]);
    DELIVER(wall, handle);
    return CAROM_OK;
}
