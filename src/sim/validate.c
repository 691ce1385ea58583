/* Walks every list, and counts again what the simulation keeps count of. It allocates nothing. */
#include "sim/validate.h"

#include "sim/cell_parts.h"
#include "sim/contact_cache.h"
#include "sim/enabling.h"
#include "sim/removed_contacts.h"

#ifdef HAS_VALIDATOR

#define EXPECT(condition)                                                                                    \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            return #condition;                                                                               \
        }                                                                                                    \
    } while (0)

static bool is_live_part(const struct sim *sim, uint32_t id) {
    return !(sim->parts.at[id].flags & PART_REMOVED);
}

static const char *validate_shapes_of(const struct sim *sim, uint32_t id) {
    uint32_t previous = NONE;
    for (uint32_t each = sim->cold.at[id].first_shape; each != NONE; each = sim->shapes.at[each].next) {
        EXPECT(sim->shapes.at[each].body == id && sim->shapes.at[each].previous == previous);
        previous = each;
    }
    EXPECT(previous == sim->cold.at[id].last_shape);
    uint32_t parts = 0;
    uint32_t newer = NONE;
    EACH_PART (part_id, sim, id) {
        const struct part *part = &sim->parts.at[part_id];
        EXPECT(part->body == id && is_live_part(sim, part_id) && sim->shapes.at[part->shape].newer == newer);
        newer = part_id == sim->shapes.at[part->shape].first_part ? part->shape : newer;
        parts++;
    }
    EXPECT(parts == sim->cold.at[id].part_count);
    return NULL;
}

static const char *validate_body(const struct sim *sim, uint32_t id) {
    const struct body *body = &sim->bodies.at[id];
    const body_scratch *scratch = &sim->scratch.at[id];
    bool dynamic = body->type == CAROM_DYNAMIC;
    bool awake = body->flags & BODY_AWAKE;
    EXPECT(isfinite(vec_norm1(body->motion.center) + vec_norm1(body->motion.velocity) + body->motion.angle +
                    body->motion.spin));
    EXPECT(dynamic ? body->inverse_mass > 0 : body->inverse_mass == 0 && body->inverse_inertia == 0);
    EXPECT(!awake || (body->flags & BODY_LISTED && body->type != CAROM_STATIC));
    EXPECT(is_enabled(sim, id) || (!awake && sim->cold.at[id].first_joint == NONE));
    EXPECT(awake || !is_enabled(sim, id) || (vec_is_zero(body->motion.velocity) && body->motion.spin == 0));
    EXPECT(awake || (scratch->flags & SLICE_ASLEEP && scratch->island == id));
    EXPECT(awake || vec_equal(sim->paths.at[id].trajectory.initial.center, body->motion.center));
    EXPECT(!(scratch->flags & SLICE_NEEDS_TOI) && scratch->first_new_contact == NONE);
    EXPECT(body->controller == NONE ? !(body->flags & BODY_MOVER) : controller_of(sim, id)->body == id);
    EXPECT(!(body->flags & BODY_JOINTED) == (sim->cold.at[id].first_joint == NONE));
    EACH_JOINT (joint_id, sim, id) {
        const struct joint *joint = &sim->joints.at[joint_id];
        EXPECT(slot_is_live(&sim->joint_slots, joint_id) && (joint->body[0] == id) != (joint->body[1] == id));
    }
    EACH_DORMANT_JOINT (joint_id, sim, id) {
        const struct joint *joint = &sim->joints.at[joint_id];
        EXPECT(slot_is_live(&sim->joint_slots, joint_id));
        EXPECT(!is_enabled(sim, joint->body[0]) || !is_enabled(sim, joint->body[1]));
    }
    return validate_shapes_of(sim, id);
}

static const char *validate_bodies(const struct sim *sim) {
    uint32_t sleepers = 0;
    uint32_t movers = 0;
    uint32_t listed = 0;
    for (uint32_t id = 0; id < sim->bodies.count; id++) {
        listed += (sim->bodies.at[id].flags & BODY_LISTED) != 0;
        if (!slot_is_live(&sim->body_slots, id)) {
            continue;
        }
        const char *fault = validate_body(sim, id);
        if (fault) {
            return fault;
        }
        sleepers += is_asleep(sim, id);
        movers += (sim->bodies.at[id].flags & BODY_MOVER) != 0;
    }
    EXPECT(sleepers == sim->counters.sleepers && movers == sim->counters.movers);
    EXPECT(listed == sim->awake.count);
    for (uint32_t i = 0; i < sim->awake.count; i++) {
        EXPECT(sim->bodies.at[sim->awake.at[i]].flags & BODY_LISTED);
        EXPECT(i == 0 || i >= sim->counters.awake_sorted || sim->awake.at[i - 1] < sim->awake.at[i]);
    }
    return NULL;
}

/* A search for its piece finds a cell part. */
static bool is_in_order(const struct sim *sim, uint32_t id) {
    placed_part placed = place_part(sim, id);
    return part_of_placed(sim, &placed) == id;
}

static const char *validate_parts(const struct sim *sim) {
    const broadphase *broad = &sim->broad;
    EXPECT(broad->proxies.count == sim->parts.count);
    for (uint32_t id = 0; id < sim->parts.count; id++) {
        const struct part *part = &sim->parts.at[id];
        const proxy *own = &broad->proxies.at[id];
        if (!is_live_part(sim, id)) {
            continue;
        }
        const struct shape *shape = &sim->shapes.at[part->shape];
        EXPECT(slot_is_live(&sim->shape_slots, part->shape) && shape->body == part->body);
        EXPECT(id >= shape->first_part && id < shape->first_part + shape->part_count);
        EXPECT(own->owner == part->body && own->active == is_awake(sim, part->body));
        EXPECT(own->tree == tree_on_body(sim, part->body, part->flags));
        EXPECT(!(part->flags & PART_CELL) || is_in_order(sim, id));
        EXPECT(broad->trees[own->tree].items.at[own->leaf] == id);
        EXPECT(aabb_contains(broadphase_fat_aabb(broad, id), own->swept));
    }
    uint32_t zones = 0;
    EACH (const shape_extras, extras, sim->extras) {
        const struct shape *shape = &sim->shapes.at[extras->shape];
        EXPECT(shape->extras == (uint32_t)(extras - sim->extras.at));
        zones += shape->zone || extras->pad_stiffness > 0;
    }
    EXPECT(zones == sim->counters.zones);
    return NULL;
}

static bool filter_holds(collision_filter all, collision_filter one) {
    return !(one.layers & ~all.layers) && !(one.mask & ~all.mask) && all.sees_sensors >= one.sees_sensors &&
           (all.group == one.group || all.group == SEVERAL_GROUPS || (all.group == 0 && one.group < 0));
}

static const char *validate_trees(const broadphase *broad) {
    for (const tree *boxes = broad->trees; boxes < broad->trees + TREE_KINDS; boxes++) {
        uint32_t living = 0;
        for (uint32_t leaf = 0; leaf < boxes->items.count; leaf++) {
            if (boxes->items.at[leaf] == NONE) {
                continue;
            }
            living++;
            for (uint32_t node = boxes->first_bottom + leaf / LANES; node > 0; node = (node - 1) / LANES) {
                EXPECT(aabb_contains(node_box(&boxes->nodes.at[(node - 1) / LANES], (node - 1) % LANES),
                                     tree_box(boxes, leaf)));
                EXPECT(filter_holds(boxes->filters.at[(node - 1) / LANES],
                                    filter_of_proxy(broad, boxes->items.at[leaf])));
            }
        }
        EXPECT(living == boxes->living && boxes->filters.count == boxes->nodes.count);
    }
    for (uint32_t i = 1; i < broad->pairs.count; i++) {
        EXPECT(broad->pairs.at[i - 1] < broad->pairs.at[i]);
    }
    return NULL;
}

/* Unless one of its bodies is about to wake it. */
static bool may_stay_asleep(const struct sim *sim, const struct contact *contact) {
    unsigned flags = sim->bodies.at[sim->parts.at[key_high(contact->key)].body].flags |
                     sim->bodies.at[sim->parts.at[key_low(contact->key)].body].flags;
    return flags & BODY_WOKEN || (can_contact_sleep(sim, contact->key) && !has_removed_part(sim, contact));
}

static const char *validate_contacts(const struct sim *sim) {
    uint64_t last_key = 0;
    EACH (const struct contact, contact, sim->contacts) {
        EXPECT(contact->key > last_key && key_high(contact->key) < key_low(contact->key));
        EXPECT(key_low(contact->key) < sim->parts.count);
        EXPECT(contact->manifold == NONE || contact->manifold < sim->manifolds.count);
        EXPECT(sim->dirty.any_removed_part || !has_removed_part(sim, contact));
        EXPECT(!(contact->flags & (CONTACT_ENDED | CONTACT_WAKES | CONTACT_DEEP)));
        last_key = contact->key;
    }
    EXPECT(sim->slice.new_contacts.count == 0);
    for (uint32_t id = 0; id < sim->bodies.count; id++) {
        uint32_t previous = NONE;
        for (uint32_t link = sim->first_sleeping_contact.at[id]; link != NONE;) {
            const sleeping_contact *sleeping = &sim->sleeping_contacts.at[link / 2];
            uint32_t part_id = link % 2 ? key_low(sleeping->contact.key) : key_high(sleeping->contact.key);
            EXPECT(sim->parts.at[part_id].body == id && sleeping->previous[link % 2] == previous);
            EXPECT(!is_awake(sim, id) || sim->bodies.at[id].flags & BODY_WOKEN);
            EXPECT(may_stay_asleep(sim, &sleeping->contact));
            previous = link;
            link = sleeping->next[link % 2];
        }
    }
    return NULL;
}

const char *validate_sim(const struct sim *sim) {
    const char *fault = validate_bodies(sim);
    fault = fault ? fault : validate_parts(sim);
    fault = fault ? fault : validate_trees(&sim->broad);
    return fault ? fault : validate_contacts(sim);
}

#undef EXPECT

#endif
