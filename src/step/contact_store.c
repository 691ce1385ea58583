#include "step/contact_store.h"

#include <string.h>

uint32_t contact_place(const contact_array *contacts, uint64_t key) {
    uint32_t first = 0;
    uint32_t count = contacts->count;
    while (count > 1) {
        first += contacts->at[first + count / 2 - 1].key < key ? count / 2 : 0;
        count -= count / 2;
    }
    return first + (count == 1 && contacts->at[first].key < key);
}

static uint32_t side_body(const sim *world, uint64_t key, uint32_t side) {
    return world->parts.at[side ? key_low(key) : key_high(key)].body;
}

/* The body in whose lists to look for a pair: the one likely to have the fewer. */
static uint32_t listing_body(const sim *world, uint64_t key) {
    uint32_t a = side_body(world, key, 0);
    uint32_t b = side_body(world, key, 1);
    return is_dynamic(world, a) || world->bodies.at[b].type == CAROM_STATIC ? a : b;
}

static contact *find_awake_contact(const sim *world, uint64_t key) {
    uint32_t place = contact_place(&world->contacts, key);
    if (place < world->contacts.count && world->contacts.at[place].key == key) {
        return &world->contacts.at[place];
    }
    uint32_t index = world->now.met.count > 0 ? world->tallies.at[listing_body(world, key)].first_met : NONE;
    for (; index != NONE; index = world->now.met.at[index].next) {
        if (world->now.met.at[index].made.key == key) {
            return &world->now.met.at[index].made;
        }
    }
    return NULL;
}

static uint32_t find_dormant_contact(const sim *world, uint64_t key) {
    uint32_t link = world->dormant.count > 0 ? world->first_dormant.at[listing_body(world, key)] : NONE;
    while (link != NONE && world->dormant.at[link / 2].kept.key != key) {
        link = world->dormant.at[link / 2].next[link % 2];
    }
    return link == NONE ? NONE : link / 2;
}

const contact *find_contact(const sim *world, uint64_t key) {
    const contact *awake = find_awake_contact(world, key);
    uint32_t dormant = awake ? NONE : find_dormant_contact(world, key);
    return dormant == NONE ? awake : &world->dormant.at[dormant].kept;
}

contact *claim_contact(sim *world, uint64_t key) {
    contact *found = find_awake_contact(world, key);
    if (found || !array_make_room(&world->heap, &world->now.met, 1)) {
        return found;
    }
    uint32_t *first = &world->tallies.at[listing_body(world, key)].first_met;
    met_contact met = {{.key = key, .patch = NONE}, *first, find_dormant_contact(world, key)};
    met.made = met.replaces == NONE ? met.made : world->dormant.at[met.replaces].kept;
    *first = world->now.met.count;
    array_append(&world->now.met, met);
    return &world->now.met.at[*first].made;
}

void keep_met_contacts(sim *world) {
    EACH (met_contact, met, world->now.met) {
        world->tallies.at[listing_body(world, met->made.key)].first_met = NONE;
        if (met->replaces != NONE) {
            world->dormant.at[met->replaces].kept = met->made;
        } else if (met->made.flags & (CONTACT_TOUCHING | CONTACT_LOADED)) {
            array_append(&world->incoming, met->made);
        }
    }
    world->now.met.count = 0;
}

static bool contact_before(const void *a, const void *b) {
    return ((const contact *)a)->key < ((const contact *)b)->key;
}

bool merge_incoming_contacts(sim *world) {
    contact_array *list = &world->contacts;
    uint32_t fresh = world->incoming.count;
    if (!array_make_room(&world->heap, list, fresh)) {
        return false;
    }
    sort_records(world->incoming.at, list->at + list->count, fresh, sizeof(contact), contact_before);
    /* From the back, moving each run of the list up past the newcomers that go before it. */
    contact_array unmoved = *list;
    list->count += fresh;
    for (; fresh > 0; fresh--) {
        uint32_t place = contact_place(&unmoved, world->incoming.at[fresh - 1].key);
        memmove(list->at + place + fresh, list->at + place, (unmoved.count - place) * sizeof(contact));
        list->at[place + fresh - 1] = world->incoming.at[fresh - 1];
        unmoved.count = place;
    }
    world->incoming.count = 0;
    return true;
}

void shelve_contact(sim *world, contact pair) {
    uint32_t index = world->state.free_dormant;
    if (index == NONE) {
        index = world->dormant.count++;
    } else {
        world->state.free_dormant = world->dormant.at[index].next[0];
    }
    dormant_contact *shelved = &world->dormant.at[index];
    shelved->kept = pair;
    shelved->kept.patch = NONE;
    shelved->kept.flags &= ~(uint32_t)CONTACT_SEATED;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *first = &world->first_dormant.at[side_body(world, pair.key, side)];
        shelved->next[side] = *first;
        shelved->previous[side] = NONE;
        if (*first != NONE) {
            world->dormant.at[*first / 2].previous[*first % 2] = 2 * index + side;
        }
        *first = 2 * index + side;
    }
}

void shelve_contacts(sim *world) {
    uint32_t kept = 0;
    EACH (contact, pair, world->contacts) {
        if (is_awake(world, side_body(world, pair->key, 0)) ||
            is_awake(world, side_body(world, pair->key, 1))) {
            world->contacts.at[kept++] = *pair;
        } else if (pair->flags & (CONTACT_TOUCHING | CONTACT_LOADED)) {
            shelve_contact(world, *pair);
        }
    }
    world->contacts.count = kept;
}

contact unshelve_contact(sim *world, uint32_t id) {
    uint32_t index = world->first_dormant.at[id] / 2;
    dormant_contact *shelved = &world->dormant.at[index];
    contact pair = shelved->kept;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t next = shelved->next[side];
        uint32_t previous = shelved->previous[side];
        if (next != NONE) {
            world->dormant.at[next / 2].previous[next % 2] = previous;
        }
        if (previous != NONE) {
            world->dormant.at[previous / 2].next[previous % 2] = next;
        } else {
            world->first_dormant.at[side_body(world, pair.key, side)] = next;
        }
    }
    shelved->kept.key = 0; /* no pair has that */
    shelved->next[0] = world->state.free_dormant;
    world->state.free_dormant = index;
    array_append(&world->incoming, pair);
    return pair;
}

void visit_contacts(sim *world, void (*visit)(sim *world, contact *pair, void *context), void *context) {
    EACH (contact, pair, world->contacts) {
        visit(world, pair, context);
    }
    EACH (contact, pair, world->incoming) {
        visit(world, pair, context);
    }
    EACH (dormant_contact, shelved, world->dormant) {
        if (shelved->kept.key != 0) {
            visit(world, &shelved->kept, context);
        }
    }
}
