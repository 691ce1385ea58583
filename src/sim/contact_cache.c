/* Binary search in the sorted list, and short linked lists for new and sleeping contacts. */
#include "sim/contact_cache.h"

#include "base/sort.h"

#include <string.h>

uint32_t contact_lower_bound(const contact_array *contacts, uint64_t key) {
    uint32_t first = 0;
    uint32_t count = contacts->count;
    while (count > 1) {
        first += contacts->at[first + count / 2 - 1].key < key ? count / 2 : 0;
        count -= count / 2;
    }
    return first + (count == 1 && contacts->at[first].key < key);
}

static uint32_t side_body(const struct sim *sim, uint64_t key, uint32_t side) {
    return sim->parts.at[side ? key_low(key) : key_high(key)].body;
}

/* The body in whose lists to look for a pair: the one likely to have the fewer. */
static uint32_t listing_body(const struct sim *sim, uint64_t key) {
    uint32_t a = side_body(sim, key, 0);
    uint32_t b = side_body(sim, key, 1);
    if (is_dynamic(sim, a) && is_dynamic(sim, b)) {
        return sim->parts.at[key_high(key)].flags & PART_SENSOR ? b : a;
    }
    return is_dynamic(sim, a) || sim->bodies.at[b].type == CAROM_STATIC ? a : b;
}

static struct contact *find_awake_contact(const struct sim *sim, uint64_t key) {
    uint32_t place = contact_lower_bound(&sim->contacts, key);
    if (place < sim->contacts.count && sim->contacts.at[place].key == key) {
        return &sim->contacts.at[place];
    }
    uint32_t index =
        sim->slice.new_contacts.count > 0 ? sim->scratch.at[listing_body(sim, key)].first_new_contact : NONE;
    for (; index != NONE; index = sim->slice.new_contacts.at[index].next) {
        if (sim->slice.new_contacts.at[index].contact.key == key) {
            return &sim->slice.new_contacts.at[index].contact;
        }
    }
    return NULL;
}

static uint32_t find_sleeping_contact(const struct sim *sim, uint64_t key) {
    uint32_t link =
        sim->sleeping_contacts.count > 0 ? sim->first_sleeping_contact.at[listing_body(sim, key)] : NONE;
    while (link != NONE && sim->sleeping_contacts.at[link / 2].contact.key != key) {
        link = sim->sleeping_contacts.at[link / 2].next[link % 2];
    }
    return link == NONE ? NONE : link / 2;
}

const struct contact *find_contact(const struct sim *sim, uint64_t key) {
    const struct contact *awake = find_awake_contact(sim, key);
    uint32_t sleeping = awake ? NONE : find_sleeping_contact(sim, key);
    return sleeping == NONE ? awake : &sim->sleeping_contacts.at[sleeping].contact;
}

struct contact *find_or_add_contact(struct sim *sim, uint64_t key) {
    struct contact *found = find_awake_contact(sim, key);
    if (found || !array_make_room(&sim->heap, &sim->slice.new_contacts, 1)) {
        return found;
    }
    uint32_t *first = &sim->scratch.at[listing_body(sim, key)].first_new_contact;
    new_contact added = {{.key = key, .manifold = NONE}, *first, find_sleeping_contact(sim, key)};
    added.contact =
        added.replaces == NONE ? added.contact : sim->sleeping_contacts.at[added.replaces].contact;
    *first = sim->slice.new_contacts.count;
    array_append(&sim->slice.new_contacts, added);
    return &sim->slice.new_contacts.at[*first].contact;
}

void keep_new_contacts(struct sim *sim) {
    EACH (new_contact, added, sim->slice.new_contacts) {
        sim->scratch.at[listing_body(sim, added->contact.key)].first_new_contact = NONE;
        if (added->replaces != NONE) {
            sim->sleeping_contacts.at[added->replaces].contact = added->contact;
        } else if (added->contact.flags & (CONTACT_TOUCHING | CONTACT_LOADED)) {
            array_append(&sim->incoming, added->contact);
        }
    }
    sim->slice.new_contacts.count = 0;
}

static bool contact_before(const void *a, const void *b) {
    return ((const struct contact *)a)->key < ((const struct contact *)b)->key;
}

bool merge_incoming_contacts(struct sim *sim) {
    contact_array *list = &sim->contacts;
    uint32_t fresh = sim->incoming.count;
    if (fresh == 0 || !array_make_room(&sim->heap, list, fresh)) {
        return fresh == 0;
    }
    sort_records(sim->incoming.at, list->at + list->count, fresh, sizeof(struct contact), contact_before);
    /* From the back, moving each run of the list up past the newcomers that go before it. */
    contact_array unmoved = *list;
    list->count += fresh;
    for (; fresh > 0; fresh--) {
        uint32_t place = contact_lower_bound(&unmoved, sim->incoming.at[fresh - 1].key);
        memmove(list->at + place + fresh, list->at + place, (unmoved.count - place) * sizeof(struct contact));
        list->at[place + fresh - 1] = sim->incoming.at[fresh - 1];
        unmoved.count = place;
    }
    sim->incoming.count = 0;
    return true;
}

void sleep_contact(struct sim *sim, struct contact pair) {
    uint32_t index = sim->counters.free_sleeping_contact;
    if (index == NONE) {
        ASSERT(sim->sleeping_contacts.count < sim->sleeping_contacts.capacity);
        index = sim->sleeping_contacts.count++;
    } else {
        sim->counters.free_sleeping_contact = sim->sleeping_contacts.at[index].next[0];
    }
    sleeping_contact *sleeping = &sim->sleeping_contacts.at[index];
    sleeping->contact = pair;
    sleeping->contact.manifold = NONE;
    sleeping->contact.mean_force = pair.forces.normal[0] + pair.forces.normal[1];
    sleeping->contact.flags &= ~(uint32_t)CONTACT_IN_SOLVER;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *first = &sim->first_sleeping_contact.at[side_body(sim, pair.key, side)];
        sleeping->next[side] = *first;
        sleeping->previous[side] = NONE;
        if (*first != NONE) {
            sim->sleeping_contacts.at[*first / 2].previous[*first % 2] = 2 * index + side;
        }
        *first = 2 * index + side;
    }
}

bool can_contact_sleep(const struct sim *sim, uint64_t key) {
    const proxy *a = &sim->broad.proxies.at[key_high(key)];
    const proxy *b = &sim->broad.proxies.at[key_low(key)];
    uint32_t trees = 1U << a->tree | 1U << b->tree;
    bool can_meet = trees & DYNAMIC_TREES ||
                    (trees & KINEMATIC_TREES && tree_is_among(b->tree, trees_crossed_by(&sim->broad, a)));
    return !is_awake(sim, a->owner) && !is_awake(sim, b->owner) && can_meet &&
           aabb_overlap(a->swept, b->swept);
}

void sleep_contacts(struct sim *sim) {
    uint32_t kept = 0;
    EACH (struct contact, pair, sim->contacts) {
        if (!can_contact_sleep(sim, pair->key)) {
            sim->contacts.at[kept++] = *pair;
        } else if (pair->flags & (CONTACT_TOUCHING | CONTACT_LOADED)) {
            sleep_contact(sim, *pair);
        }
    }
    sim->contacts.count = kept;
}

struct contact wake_contact(struct sim *sim, uint32_t id) {
    uint32_t index = sim->first_sleeping_contact.at[id] / 2;
    sleeping_contact *sleeping = &sim->sleeping_contacts.at[index];
    struct contact pair = sleeping->contact;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t next = sleeping->next[side];
        uint32_t previous = sleeping->previous[side];
        if (next != NONE) {
            sim->sleeping_contacts.at[next / 2].previous[next % 2] = previous;
        }
        if (previous != NONE) {
            sim->sleeping_contacts.at[previous / 2].next[previous % 2] = next;
        } else {
            sim->first_sleeping_contact.at[side_body(sim, pair.key, side)] = next;
        }
    }
    sleeping->contact.key = 0; /* no pair has that */
    sleeping->next[0] = sim->counters.free_sleeping_contact;
    sim->counters.free_sleeping_contact = index;
    array_append(&sim->incoming, pair);
    return pair;
}

void visit_contacts(struct sim *sim, void (*visit)(struct sim *sim, struct contact *pair, void *context),
                    void *context) {
    EACH (struct contact, pair, sim->contacts) {
        visit(sim, pair, context);
    }
    EACH (struct contact, pair, sim->incoming) {
        visit(sim, pair, context);
    }
    EACH (sleeping_contact, sleeping, sim->sleeping_contacts) {
        if (sleeping->contact.key != 0) {
            visit(sim, &sleeping->contact, context);
        }
    }
}
