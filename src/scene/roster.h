/* A world's bodies in order, and the way back from a handle to its place in that order. */
#ifndef CAROM_SCENE_ROSTER_H
#define CAROM_SCENE_ROSTER_H

#include "base/memory.h"
#include "carom/carom.h"

typedef struct body_roster {
    ARRAY(carom_body_state) states;
    index_array table; /* indices into `states`, hashed by handle */
} body_roster;

/* `roster` starts as all zero. False if the allocator refuses; free it either way. */
INTERNAL bool roster_take(body_roster *roster, memory *heap, carom_world *world);
/* Reads the states again, of a world that has gained and lost no body. */
INTERNAL void roster_refresh(body_roster *roster, carom_world *world);
/* NONE for a body that is in no list: the null handle, or the owner of the walls. */
INTERNAL uint32_t roster_index(const body_roster *roster, carom_body handle);
INTERNAL void roster_free(body_roster *roster, memory *heap);

#endif
