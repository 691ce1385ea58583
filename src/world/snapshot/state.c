/* Tables of the world's members by offset. The state holds no pointers, so a copy is a few memcpy calls. */
#include "world/snapshot/state.h"

#include <string.h>

/* A member of a world. */
typedef struct member {
    uint16_t offset;
    uint16_t size; /* of the member, or of one item of an array */
} member;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define VALUE(name)                                                                                          \
    { offsetof(carom_world, name), sizeof((carom_world *)0)->name }
#define ITEMS(name)                                                                                          \
    { offsetof(carom_world, name), sizeof *((carom_world *)0)->name.at }
#define POOL_VALUES(name) VALUE(sim.name.reusable), VALUE(sim.name.living)
#define POOL_ITEMS(name) ITEMS(sim.name.generations), ITEMS(sim.name.vacant)
#define TREE_VALUES(kind)                                                                                    \
    VALUE(sim.broad.trees[kind].first_bottom), VALUE(sim.broad.trees[kind].living),                          \
        VALUE(sim.broad.trees[kind].quality)
#define TREE_ITEMS(kind)                                                                                     \
    ITEMS(sim.broad.trees[kind].nodes), ITEMS(sim.broad.trees[kind].items),                                  \
        ITEMS(sim.broad.trees[kind].filters)
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
static const member state_values[] = {
    VALUE(sim.settings), VALUE(sim.tolerance), VALUE(sim.clock), VALUE(sim.counters), VALUE(sim.dirty),
    VALUE(sim.stats), VALUE(settings), VALUE(labels.name_count), VALUE(labels.collected),
    VALUE(sim.broad.wrap),
    POOL_VALUES(body_slots), POOL_VALUES(shape_slots), POOL_VALUES(joint_slots), POOL_VALUES(field_slots),
    TREE_VALUES(TREE_DYNAMIC), TREE_VALUES(TREE_KINEMATIC), TREE_VALUES(TREE_STATIC), TREE_VALUES(TREE_WALLS),
    TREE_VALUES(TREE_DYNAMIC_SENSORS), TREE_VALUES(TREE_KINEMATIC_SENSORS), TREE_VALUES(TREE_STATIC_SENSORS),
    TREE_VALUES(TREE_TILES),
    TREE_VALUES(TREE_DISABLED), VALUE(sim.broad.grouped), VALUE(sim.broad.seeing),
};

static const member state_arrays[] = {
    POOL_ITEMS(body_slots), POOL_ITEMS(shape_slots), POOL_ITEMS(joint_slots), POOL_ITEMS(field_slots),
    ITEMS(sim.bodies), ITEMS(sim.cold), ITEMS(sim.paths), ITEMS(sim.scratch), ITEMS(sim.controllers),
    ITEMS(sim.shapes), ITEMS(sim.extras), ITEMS(sim.parts), ITEMS(sim.points),
    ITEMS(sim.joints), ITEMS(sim.fields), ITEMS(sim.field_order),
    TREE_ITEMS(TREE_DYNAMIC), TREE_ITEMS(TREE_KINEMATIC), TREE_ITEMS(TREE_STATIC), TREE_ITEMS(TREE_WALLS),
    TREE_ITEMS(TREE_DYNAMIC_SENSORS), TREE_ITEMS(TREE_KINEMATIC_SENSORS), TREE_ITEMS(TREE_STATIC_SENSORS),
    TREE_ITEMS(TREE_TILES), ITEMS(sim.maps), ITEMS(sim.legend), ITEMS(sim.cell_numbers),
    TREE_ITEMS(TREE_DISABLED), ITEMS(sim.broad.groups),
    ITEMS(sim.broad.proxies), ITEMS(sim.broad.marks), ITEMS(sim.broad.moved), ITEMS(sim.broad.pairs),
    ITEMS(sim.awake), ITEMS(sim.woken), ITEMS(sim.awake_joints),
    ITEMS(sim.contacts), ITEMS(sim.incoming), ITEMS(sim.manifolds), ITEMS(sim.sleeping_contacts), ITEMS(sim.first_sleeping_contact),
    ITEMS(sim.removed_contacts),
    ITEMS(labels.texts), ITEMS(labels.named), ITEMS(actions),
};

static const member scratch_arrays[] = {
    ITEMS(sim.broad.queue),
    ITEMS(sim.broad.moved_lanes[TREE_DYNAMIC]), ITEMS(sim.broad.moved_lanes[TREE_KINEMATIC]),
    ITEMS(sim.broad.moved_lanes[TREE_STATIC]), ITEMS(sim.broad.moved_lanes[TREE_WALLS]),
    ITEMS(sim.broad.moved_lanes[TREE_DYNAMIC_SENSORS]), ITEMS(sim.broad.moved_lanes[TREE_KINEMATIC_SENSORS]),
    ITEMS(sim.broad.moved_lanes[TREE_STATIC_SENSORS]), ITEMS(sim.broad.moved_lanes[TREE_DISABLED]),
    ITEMS(sim.broad.scratch.keys), ITEMS(sim.broad.scratch.spare), ITEMS(sim.broad.scratch.boxes),
    ITEMS(sim.slice.old_contacts), ITEMS(sim.slice.old_manifolds), ITEMS(sim.slice.refs), ITEMS(sim.slice.inputs),
    ITEMS(sim.slice.classes), ITEMS(sim.slice.chunks), ITEMS(sim.slice.island_edges),
    ITEMS(sim.slice.queue), ITEMS(sim.slice.new_contacts), ITEMS(sim.slice.woken),
    ITEMS(sim.slice.overloaded), ITEMS(sim.slice.changed), ITEMS(sim.slice.part_events), ITEMS(sim.slice.spare),
    ITEMS(sim.slice.blocked), ITEMS(sim.slice.shifts), ITEMS(sim.slice.island_masses), ITEMS(sim.slice.stopped),
    ITEMS(sim.solver.velocity), ITEMS(sim.solver.free_velocity), ITEMS(sim.solver.displacement), ITEMS(sim.solver.damping),
    ITEMS(sim.solver.delta_velocity), ITEMS(sim.solver.body_ids), ITEMS(sim.solver.point_colors), ITEMS(sim.solver.blocks),
    ITEMS(sim.solver.polygon_blocks), ITEMS(sim.solver.block_flags), ITEMS(sim.solver.point_blocks),
    ITEMS(sim.solver.point_joints), ITEMS(sim.solver.previous), ITEMS(sim.solver.checked), ITEMS(sim.solver.joints), ITEMS(sim.solver.rows),
    ITEMS(sim.solver.rigs.rigs), ITEMS(sim.solver.rigs.links), ITEMS(sim.solver.rigs.blocks), ITEMS(sim.solver.rigs.rows),
    ITEMS(sim.solver.rigs.joints), ITEMS(sim.solver.rigs.contacts), ITEMS(sim.slice.rig_queue), ITEMS(sim.slice.rig_members),
    ITEMS(sim.solver.articulations.all), ITEMS(sim.solver.articulations.links), ITEMS(sim.solver.articulations.order),
    ITEMS(sim.solver.articulations.spare), ITEMS(sim.solver.articulations.blocks), ITEMS(sim.solver.articulations.nodes),
    ITEMS(sim.solver.articulations.records), ITEMS(sim.solver.articulations.scratch),
    ITEMS(sim.slice.next_rig_contacts), ITEMS(sim.slice.struck.bodies), ITEMS(sim.slice.struck.changes),
    ITEMS(sim.slice.struck.links), ITEMS(sim.slice.struck.set.links), ITEMS(sim.slice.struck.set.blocks),
    ITEMS(sim.slice.struck.set.rows), ITEMS(sim.slice.struck.row_joints),
    ITEMS(sim.solver.sliding), ITEMS(sim.slice.clipped[0]), ITEMS(sim.slice.clipped[1]), ITEMS(sim.slice.wrapped),
    ITEMS(sim.broad.moved_lanes[TREE_TILES]), ITEMS(sim.slice.wanted_cells), ITEMS(sim.slice.cell_pieces),
    ITEMS(sim.slice.new_part_ids), ITEMS(sim.slice.piece_part_ids),
    ITEMS(sim.events), ITEMS(sim.keyframes),
    ITEMS(prediction.awake), ITEMS(prediction.woken), ITEMS(prediction.awake_joints), ITEMS(prediction.first_sleeping_contact),
    ITEMS(prediction.moved), ITEMS(prediction.contacts), ITEMS(prediction.incoming), ITEMS(prediction.manifolds),
    ITEMS(prediction.sleeping_contacts), ITEMS(prediction.pairs), ITEMS(prediction.marks), ITEMS(prediction.events),
    ITEMS(prediction.keyframes), ITEMS(prediction.saved_bodies), ITEMS(prediction.old_contacts), ITEMS(prediction.old_manifolds),
    ITEMS(prediction.removed_contacts),
    ITEMS(stage), ITEMS(clock.previous), ITEMS(outline), ITEMS(normals), ITEMS(pieces.corners),
    ITEMS(pieces.sizes), ITEMS(found), ITEMS(hits),
};
/* clang-format on */

#undef VALUE
#undef ITEMS
#undef POOL_VALUES
#undef POOL_ITEMS
#undef TREE_VALUES
#undef TREE_ITEMS

/* A copy is a header, of the arrays' counts and the values, and then the arrays. */
typedef uint32_t array_counts[COUNT_OF(state_arrays)];

static raw_array *array_in(const carom_world *world, member which) {
    return (raw_array *)((char *)world + which.offset);
}

size_t state_header_size(void) {
    size_t size = sizeof(array_counts);
    for (size_t i = 0; i < COUNT_OF(state_values); i++) {
        size += state_values[i].size;
    }
    return size;
}

size_t state_size(const carom_world *world) {
    size_t size = state_header_size();
    for (size_t i = 0; i < COUNT_OF(state_arrays); i++) {
        size += (size_t)array_in(world, state_arrays[i])->count * state_arrays[i].size;
    }
    return size;
}

static size_t copy_bytes(void *to, const void *from, size_t size) {
    if (size > 0) {
        memcpy(to, from, size);
    }
    return size;
}

void state_copy_header_out(const carom_world *world, char *bytes) {
    for (size_t i = 0; i < COUNT_OF(state_arrays); i++) {
        bytes += copy_bytes(bytes, &array_in(world, state_arrays[i])->count, sizeof(uint32_t));
    }
    for (size_t i = 0; i < COUNT_OF(state_values); i++) {
        bytes += copy_bytes(bytes, (const char *)world + state_values[i].offset, state_values[i].size);
    }
}

void state_copy_out(const carom_world *world, char *bytes) {
    state_copy_header_out(world, bytes);
    for (copied_array array = {0}; next_copied_array(world, bytes, &array);) {
        copy_bytes(bytes + array.start, array.now->at, array.size);
    }
}

/* Arrays never shrink, so those that must have spare room, such as the awake list, still have it. */
bool state_copy_header_in(carom_world *world, const char *bytes) {
    array_counts counts;
    bytes += copy_bytes(counts, bytes, sizeof counts);
    for (size_t i = 0; i < COUNT_OF(state_arrays); i++) {
        raw_array *array = array_in(world, state_arrays[i]);
        if (counts[i] > array->capacity &&
            !raw_array_grow(&world->sim.heap, array, state_arrays[i].size, counts[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(state_values); i++) {
        bytes += copy_bytes((char *)world + state_values[i].offset, bytes, state_values[i].size);
    }
    for (size_t i = 0; i < COUNT_OF(state_arrays); i++) {
        array_in(world, state_arrays[i])->count = counts[i];
    }
    world->sim.events.count = 0;
    world->clock.frame++;
    return true;
}

bool next_copied_array(const carom_world *world, const char *copy, copied_array *array) {
    uint32_t index = array->next;
    if (index == COUNT_OF(state_arrays)) {
        return false;
    }
    uint32_t count;
    memcpy(&count, copy + index * sizeof count, sizeof count);
    size_t item_size = state_arrays[index].size;
    *array = (copied_array){array_in(world, state_arrays[index]), item_size,
                            index == 0 ? state_header_size() : array->start + array->size, count * item_size,
                            index + 1};
    return true;
}

void free_arrays(carom_world *world) {
    for (size_t i = 0; i < COUNT_OF(state_arrays); i++) {
        raw_array_free(&world->sim.heap, array_in(world, state_arrays[i]));
    }
    for (size_t i = 0; i < COUNT_OF(scratch_arrays); i++) {
        raw_array_free(&world->sim.heap, array_in(world, scratch_arrays[i]));
    }
}
