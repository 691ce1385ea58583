/* Copies of a world's state that the user holds. Each is a baseline, or a delta from one that it shares. */
#include "world/checks.h"
#include "world/snapshot/baseline.h"

typedef struct buffer {
    void *bytes;
    size_t capacity;
} buffer;

typedef struct shared_baseline {
    size_t users;
    buffer room;
} shared_baseline;

struct carom_checkpoint {
    carom_world *world;
    carom_checkpoint *previous, *next;
    shared_baseline *base;
    buffer delta;
    bool has_delta;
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

/* What the buffer held is lost if it grows. */
static bool make_room_in(memory *heap, buffer *room, size_t size) {
    if (size <= room->capacity) {
        return true;
    }
    size += size / 8; /* contacts come and go */
    void *bytes = memory_allocate(heap, size);
    if (bytes) {
        memory_release(heap, room->bytes);
        *room = (buffer){bytes, size};
    }
    return bytes != NULL;
}

/* A baseline is freed when its last user leaves it. */
static void use_baseline(carom_checkpoint *checkpoint, shared_baseline *base) {
    carom_world *world = checkpoint->world;
    shared_baseline *left = checkpoint->base;
    checkpoint->base = base;
    if (base) {
        base->users++;
    }
    if (left && --left->users == 0) {
        world->baseline = world->baseline == left ? NULL : world->baseline;
        memory_release(&world->sim.heap, left->room.bytes);
        memory_release(&world->sim.heap, left);
    }
}

static bool take_delta(carom_world *world, carom_checkpoint *checkpoint, size_t size) {
    if (!make_room_in(&world->sim.heap, &checkpoint->delta, size)) {
        return false;
    }
    delta_write(world, world->baseline->room.bytes, checkpoint->delta.bytes);
    checkpoint->has_delta = true;
    use_baseline(checkpoint, world->baseline);
    return true;
}

/* Over its own, unless another checkpoint needs that. */
static bool take_baseline(carom_world *world, carom_checkpoint *checkpoint) {
    memory *heap = &world->sim.heap;
    shared_baseline *base = checkpoint->base;
    if (!base || base->users > 1) {
        base = memory_allocate(heap, sizeof *base);
        if (!base) {
            return false;
        }
        *base = (shared_baseline){0};
    }
    if (!make_room_in(heap, &base->room, baseline_size(world))) {
        memory_release(heap, base->users == 0 ? base : NULL);
        return false;
    }
    baseline_write(world, base->room.bytes);
    checkpoint->has_delta = false;
    use_baseline(checkpoint, base);
    world->baseline = base;
    return true;
}

carom_status carom_checkpoint_take(carom_world *world, carom_checkpoint **checkpoint) {
    TRY(need_world(world));
    if (!checkpoint) {
        return REFUSE(world, "checkpoint", "checkpoint is NULL; pass the address of a pointer to fill");
    }
    TRY(*checkpoint ? check_owner(world, *checkpoint) : CAROM_OK);
    carom_checkpoint *taken = *checkpoint ? *checkpoint : add_checkpoint(world);
    size_t delta_size = world->baseline ? delta_prepare(world, world->baseline->room.bytes) : 0;
    if (!taken || !(delta_size > 0 ? take_delta(world, taken, delta_size) : take_baseline(world, taken))) {
        carom_checkpoint_destroy(world, *checkpoint ? NULL : taken);
        return need_memory(world, false);
    }
    *checkpoint = taken;
    return CAROM_OK;
}

carom_status carom_checkpoint_restore(carom_world *world, const carom_checkpoint *checkpoint) {
    TRY(need_world(world));
    TRY(need_idle(world));
    TRY(check_owner(world, checkpoint));
    const char *delta = checkpoint->has_delta ? checkpoint->delta.bytes : NULL;
    TRY(need_memory(world, baseline_restore(world, checkpoint->base->room.bytes, delta)));
    world->baseline = checkpoint->base;
    return CAROM_OK;
}

void carom_checkpoint_destroy(carom_world *world, carom_checkpoint *checkpoint) {
    if (!checkpoint || checkpoint->world != world || need_world(world) != CAROM_OK) {
        return;
    }
    *(checkpoint->previous ? &checkpoint->previous->next : &world->checkpoints) = checkpoint->next;
    if (checkpoint->next) {
        checkpoint->next->previous = checkpoint->previous;
    }
    use_baseline(checkpoint, NULL);
    memory_release(&world->sim.heap, checkpoint->delta.bytes);
    memory_release(&world->sim.heap, checkpoint);
}
