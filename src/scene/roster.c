#include "scene/roster.h"

#include <string.h>

/* The entry that holds the body's index, or else the empty one where it would go. */
static uint32_t *roster_entry(const body_roster *roster, carom_body handle) {
    uint64_t hash = handle.bits * 0x9E3779B97F4A7C15U >> 32;
    uint32_t at = (uint32_t)(hash * roster->table.count >> 32);
    while (roster->table.at[at] != NONE && roster->states.at[roster->table.at[at]].body.bits != handle.bits) {
        at = at + 1 < roster->table.count ? at + 1 : 0;
    }
    return &roster->table.at[at];
}

bool roster_take(body_roster *roster, memory *heap, carom_world *world) {
    uint32_t count = 0;
    carom_world_read_bodies(world, NULL, sizeof(carom_body_state), 0, &count);
    if (!array_resize(heap, &roster->states, count) || !array_resize(heap, &roster->table, 2 * count + 1)) {
        return false;
    }
    roster_refresh(roster, world);
    memset(roster->table.at, 0xFF, roster->table.count * sizeof *roster->table.at);
    for (uint32_t i = 0; i < count; i++) {
        *roster_entry(roster, roster->states.at[i].body) = i;
    }
    return true;
}

void roster_refresh(body_roster *roster, carom_world *world) {
    carom_world_read_bodies(world, roster->states.at, sizeof(carom_body_state), roster->states.count, NULL);
}

uint32_t roster_index(const body_roster *roster, carom_body handle) {
    return *roster_entry(roster, handle);
}

void roster_free(body_roster *roster, memory *heap) {
    array_free(heap, &roster->states);
    array_free(heap, &roster->table);
}
