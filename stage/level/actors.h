/* An actor is the playground's record of one body: how it is drawn, and which rules name it. There is one for
 * each body that the scene starts with. A rule may destroy a body and a rewind may bring it back, so an actor
 * outlives its body. The table also lists the scene's joints and fields. */
#ifndef CAROM_STAGE_LEVEL_ACTORS_H
#define CAROM_STAGE_LEVEL_ACTORS_H

#include "carom/carom.h"
#include "level/config.h"
#include "math/elementary.h"

typedef struct actor {
    carom_body body;
    const carom_body_state *state; /* as of the last actors_refresh; NULL while the body is gone */
    const look *look;
    const patrol *patrol; /* or NULL */
    range drawables;
    uint32_t color;
    uint32_t subject_rules, partner_rules; /* a bit for each rule that is "for" it, and "with" it */
    int32_t type;
    bool has_thruster, has_mover;
    vec start_position;
    double start_angle;
    double bounding_radius; /* of its drawables, from its origin */
    double half_width;      /* half of its narrower side */

    /* For the effects alone. */
    float since_impact; /* seconds */
    float impact_strength;
    vec impact_normal;
} actor;

typedef struct actor_table {
    ARRAY(actor) list;
    ARRAY(carom_body_state) states;
    index_array buckets; /* a hash table from body to actor, with linear probing */
    drawable_list shapes, legends;
    ARRAY(carom_joint) joints;
    ARRAY(carom_field) fields;
    ARRAY(carom_shape) shape_handles, legend_handles; /* scratch */
} actor_table;

/* False if memory runs out. Free `out` even then. */
bool actors_create(actor_table *out, memory *heap, carom_world *world);
/* Gives each actor its look, patrol and rules. Fails, through the config's document, on a name that no body
 * has. */
bool actors_configure(actor_table *table, carom_world *world, const config *config);
void actors_free(actor_table *table, memory *heap);

/* Reads every body's state. */
void actors_refresh(actor_table *table, carom_world *world);
/* For when a shape has changed its size. If memory runs out, some actors are left with no drawables. */
bool actors_read_shapes(actor_table *table, memory *heap, carom_world *world);

/* NULL for the bounds. */
actor *actors_find(const actor_table *table, carom_body body);
bool actor_is_named(carom_world *world, const actor *actor, json_value names);
/* Fails unless every one of the names is some body's name or tag. `first` may be NULL. */
bool actors_look_up(const actor_table *table, carom_world *world, json_value names, actor **first);

/* Puts its body back where it started, at rest. */
void actor_respawn(const actor *actor, carom_world *world);

/* Where a body that exists is drawn. */
static inline pose actor_pose(const actor *actor) {
    return (pose){actor->state->drawn_position, rot_from_angle(actor->state->drawn_angle)};
}

static inline const drawable *actor_drawables(const actor_table *table, const actor *actor) {
    return actor->drawables.count ? &table->shapes.items.at[actor->drawables.first] : NULL;
}

#endif
