/* Copies of a world's state that the user holds. */
#include "world/checks.h"
#include "world/snapshot/state.h"

struct carom_checkpoint {
    carom_world *world;
    carom_checkpoint *previous, *next;
    char *bytes;
    size_t capacity;
};

static carom_status check_owner(carom_world *world, const carom_checkpoint *checkpoint) {
    return checkpoint && checkpoint->world == world
               ? CAROM_OK
               : REFUSE(world, "checkpoint", "checkpoint is NULL or another world's; take one of this world");
}

static carom_checkpoint *add_checkpoint(carom_world *world) {
    carom_checkpoint *made = memory_allocate(&world->sim.heap, sizeof *made);
    if (made) {
        *made = (carom_checkpoint){.world = world, .next = world->checkpoints};
        if (made->next) {
            made->next->previous = made;
        }
        world->checkpoints = made;
    }
    return made;
}

static bool make_room_in(carom_checkpoint *checkpoint, size_t size) {
    if (size <= checkpoint->capacity) {
        return true;
    }
    size += size / 8; /* contacts come and go */
    char *bytes = memory_allocate(&checkpoint->world->sim.heap, size);
    if (bytes) {
        memory_release(&checkpoint->world->sim.heap, checkpoint->bytes);
        checkpoint->bytes = bytes;
        checkpoint->capacity = size;
    }
    return bytes != NULL;
}

carom_status carom_checkpoint_take(carom_world *world, carom_checkpoint **checkpoint) {
    TRY(need_world(world));
    if (!checkpoint) {
        return REFUSE(world, "checkpoint", "checkpoint is NULL; pass the address of a pointer to fill");
    }
    TRY(*checkpoint ? check_owner(world, *checkpoint) : CAROM_OK);
    carom_checkpoint *taken = *checkpoint ? *checkpoint : add_checkpoint(world);
    if (!taken || !make_room_in(taken, state_size(world))) {
        carom_checkpoint_destroy(world, *checkpoint ? NULL : taken);
        return need_memory(world, false);
    }
    state_copy_out(world, taken->bytes);
    *checkpoint = taken;
    return CAROM_OK;
}

carom_status carom_checkpoint_restore(carom_world *world, const carom_checkpoint *checkpoint) {
    TRY(need_world(world));
    TRY(need_idle(world));
    TRY(check_owner(world, checkpoint));
    return need_memory(world, state_copy_in(world, checkpoint->bytes));
}

void carom_checkpoint_destroy(carom_world *world, carom_checkpoint *checkpoint) {
    if (!checkpoint || checkpoint->world != world || need_world(world) != CAROM_OK) {
        return;
    }
    *(checkpoint->previous ? &checkpoint->previous->next : &world->checkpoints) = checkpoint->next;
    if (checkpoint->next) {
        checkpoint->next->previous = checkpoint->previous;
    }
    memory_release(&world->sim.heap, checkpoint->bytes);
    memory_release(&world->sim.heap, checkpoint);
}
