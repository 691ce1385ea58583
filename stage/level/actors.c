#include "level/actors.h"

#include "math/elementary.h"
#include "util/palette.h"
#include "json/advice.h"

#include <string.h>

static uint32_t *bucket_of(const actor_table *table, carom_body body) {
    uint32_t mask = table->buckets.count - 1;
    uint32_t at = (uint32_t)(body.bits * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (table->buckets.at[at] != NONE && table->list.at[table->buckets.at[at]].body.bits != body.bits) {
        at = (at + 1) & mask;
    }
    return &table->buckets.at[at];
}

actor *actors_find(const actor_table *table, carom_body body) {
    uint32_t index = *bucket_of(table, body);
    return index == NONE ? NULL : &table->list.at[index];
}

static carom_body_def def_of(carom_world *world, const actor *actor) {
    carom_body_def def = carom_body_def_default();
    carom_body_get(world, actor->body, &def);
    return def;
}

bool actor_is_named(carom_world *world, const actor *actor, json_value names) {
    carom_body_def def = def_of(world, actor);
    return names_match(names, def.name, def.tag);
}

bool actors_look_up(const actor_table *table, carom_world *world, json_value names, actor **first) {
    if (json_type_of(names) != JSON_STRING) {
        JSON_EACH(name, names) {
            if (!actors_look_up(table, world, name, first)) {
                return false;
            }
            first = NULL;
        }
        return true;
    }
    EACH (actor, actor, table->list) {
        if (actor_is_named(world, actor, names)) {
            if (first) {
                *first = actor;
            }
            return true;
        }
    }
    json_advice advice = {.word = json_string(names)};
    bool offered = false;
    for (uint32_t i = 0; i < min_u32(table->list.count, 1000); i++) {
        carom_body_def def = def_of(world, &table->list.at[i]);
        const char *words[] = {def.name, def.tag};
        for (size_t k = 0; k < COUNT_OF(words); k++) {
            if (words[k]) {
                json_advice_offer(&advice, words[k]);
                offered = true;
            }
        }
    }
    return json_fail(names, "no body has the name or tag %s; %s", json_describe(names).text,
                     offered ? json_advice_text(&advice) : "give one that name");
}

void actor_respawn(const actor *actor, carom_world *world) {
    carom_body_place(world, actor->body, actor->start_position, actor->start_angle);
    carom_body_set_velocity(world, actor->body, ZERO_VEC, 0);
}

void actors_refresh(actor_table *table, carom_world *world) {
    uint32_t total = 0;
    carom_world_read_bodies(world, table->states.at, sizeof *table->states.at, table->states.count, &total);
    /* Both lists are in the same order, but that of the states may have gaps. */
    uint32_t next = 0;
    EACH (actor, actor, table->list) {
        bool present = next < total && table->states.at[next].body.bits == actor->body.bits;
        actor->state = present ? &table->states.at[next++] : NULL;
    }
}

static bool read_legend(actor_table *table, memory *heap, carom_world *world, drawable *tiles,
                        carom_shape_def def) {
    uint32_t count = 0;
    carom_tiles_legend(world, tiles->shape, NULL, 0, &count);
    if (!array_resize(heap, &table->legend_handles, count)) {
        return false;
    }
    carom_tiles_legend(world, tiles->shape, table->legend_handles.at, count, NULL);
    tiles->legend.first = table->legends.items.count;
    def.kind = CAROM_BOX;
    def.offset = ZERO_VEC;
    rect area = EMPTY_RECT;
    for (uint32_t i = 0; i <= count; i++) {
        if (i > 0) {
            carom_shape_get(world, table->legend_handles.at[i - 1], &def);
        }
        const drawable *made = drawable_add(heap, &table->legends, &def);
        if (!made) {
            return false;
        }
        area = drawable_bounds(&table->legends, made, (pose){ZERO_VEC, IDENTITY_ROT}, area);
    }
    tiles->legend.count = count + 1;
    tiles->overhang = vec_length(vec_max(vec_negate(area.min), area.max));
    return true;
}

static bool read_shapes(actor_table *table, memory *heap, carom_world *world, actor *actor) {
    uint32_t count = 0;
    carom_body_shapes(world, actor->body, NULL, 0, &count);
    if (!array_resize(heap, &table->shape_handles, count)) {
        return false;
    }
    carom_body_shapes(world, actor->body, table->shape_handles.at, count, NULL);
    rect area = EMPTY_RECT;
    EACH (carom_shape, shape, table->shape_handles) {
        carom_shape_def def = carom_shape_def_default();
        carom_shape_get(world, *shape, &def);
        drawable *made = drawable_add(heap, &table->shapes, &def);
        if (!made) {
            return false;
        }
        made->shape = *shape;
        if (def.kind == CAROM_TILES && !read_legend(table, heap, world, made, def)) {
            return false;
        }
        actor->drawables.count++;
        area = drawable_bounds(&table->shapes, made, (pose){ZERO_VEC, IDENTITY_ROT}, area);
    }
    if (count > 0) {
        bool round = count == 1 && actor_drawables(table, actor)->kind == DRAWABLE_DISC &&
                     vec_is_zero(rect_center(area));
        actor->bounding_radius = round ? area.max.x : vec_length(vec_max(vec_negate(area.min), area.max));
        actor->half_width = min_f64(rect_size(area).x, rect_size(area).y) / 2;
    }
    return true;
}

bool actors_read_shapes(actor_table *table, memory *heap, carom_world *world) {
    table->shapes.items.count = table->shapes.points.count = 0;
    table->legends.items.count = table->legends.points.count = 0;
    bool read = true;
    EACH (actor, actor, table->list) {
        actor->drawables = (range){table->shapes.items.count, 0};
        read = read && read_shapes(table, heap, world, actor);
    }
    return read;
}

static void apply_config(actor *actor, carom_world *world, const config *config) {
    carom_body_def def = def_of(world, actor);
    actor->look = &config->looks.at[0];
    EACH (look, candidate, config->looks) {
        actor->look = names_match(candidate->bodies, def.name, def.tag) ? candidate : actor->look;
    }
    EACH (patrol, candidate, config->patrols) {
        actor->patrol = names_match(candidate->bodies, def.name, def.tag) ? candidate : actor->patrol;
    }
    for (uint32_t i = 0; i < config->rules.count; i++) {
        actor->subject_rules |= names_match(config->rules.at[i].bodies, def.name, def.tag) ? 1U << i : 0;
        actor->partner_rules |= names_match(config->rules.at[i].others, def.name, def.tag) ? 1U << i : 0;
    }
    if (actor->type == CAROM_DYNAMIC) {
        carom_thruster_def thruster = carom_thruster_def_default();
        carom_mover_def mover = carom_mover_def_default();
        carom_bool present = 0;
        actor->has_thruster =
            carom_thruster_get(world, actor->body, &thruster, &present) == CAROM_OK && present;
        actor->has_mover = carom_mover_get(world, actor->body, &mover, &present) == CAROM_OK && present;
    }
}

static uint32_t default_color(const actor_table *table, const actor *actor, uint32_t *next_color) {
    static const uint32_t brights[] = {CORAL, AMBER, MINT, SKY, VIOLET, ROSE};
    if (actor->type == CAROM_DYNAMIC) {
        return brights[(*next_color)++ % COUNT_OF(brights)];
    }
    const drawable *first = actor_drawables(table, actor);
    if (first && first->sensor) {
        return SKY;
    }
    return actor->type == CAROM_KINEMATIC || (first && first->kind == DRAWABLE_LINE) ? STEEL : SLATE;
}

/* The actors that share a look take its colours in turn, or blend them by where they start. */
static void color_actors(actor_table *table, const config *config, const look *shared) {
    rect spread = EMPTY_RECT;
    EACH (actor, actor, table->list) {
        spread = actor->look == shared ? rect_including(spread, actor->start_position, 1e-9) : spread;
    }
    uint32_t next_color = 0;
    EACH (actor, actor, table->list) {
        if (actor->look != shared) {
            continue;
        }
        if (shared->colors.count == 0) {
            actor->color = default_color(table, actor, &next_color);
            continue;
        }
        const uint32_t *colors = &config->colors.at[shared->colors.first];
        vec offset = vec_sub(actor->start_position, spread.min);
        double fraction =
            shared->blend == BLEND_X ? offset.x / rect_size(spread).x : offset.y / rect_size(spread).y;
        actor->color = shared->blend == BLEND_NONE ? colors[next_color++ % shared->colors.count]
                                                   : color_gradient(colors, shared->colors.count, fraction);
    }
}

static bool check_names(const actor_table *table, carom_world *world, const config *config) {
    bool known = true;
    EACH (look, candidate, config->looks) {
        known = known && actors_look_up(table, world, candidate->bodies, NULL);
    }
    EACH (patrol, candidate, config->patrols) {
        known = known && actors_look_up(table, world, candidate->bodies, NULL);
    }
    EACH (rule, rule, config->rules) {
        known = known && actors_look_up(table, world, rule->bodies, NULL) &&
                actors_look_up(table, world, rule->others, NULL);
    }
    EACH (actor, actor, table->list) {
        known = known && (!actor->patrol || actor->type == CAROM_KINEMATIC ||
                          json_fail(actor->patrol->bodies,
                                    "only kinematic bodies can patrol; give each \"type\": \"kinematic\""));
        known = known && (actor->look->path == 0 || actor->type == CAROM_DYNAMIC ||
                          json_fail(actor->look->bodies, "only a dynamic body has a \"path\" to predict"));
        for (uint32_t rules = actor->subject_rules; known && rules; rules &= rules - 1) {
            const rule *rule = &config->rules.at[lowest_bit(rules)];
            known = rule->when != WHEN_STRANDED || actor->has_thruster ||
                    json_fail(rule->bodies, "only a body with a \"thruster\" can be stranded");
        }
    }
    return known;
}

bool actors_configure(actor_table *table, carom_world *world, const config *config) {
    EACH (actor, actor, table->list) {
        apply_config(actor, world, config);
    }
    EACH (look, shared, config->looks) {
        color_actors(table, config, shared);
    }
    return check_names(table, world, config);
}

static bool list_actors(actor_table *out, memory *heap, carom_world *world) {
    uint32_t count = 0;
    carom_world_read_bodies(world, NULL, sizeof(carom_body_state), 0, &count);
    uint32_t buckets = 2;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    if (!array_resize(heap, &out->states, count) || !array_resize(heap, &out->list, count) ||
        !array_resize(heap, &out->buckets, buckets)) {
        return false;
    }
    memset(out->buckets.at, 0xFF, buckets * sizeof *out->buckets.at);
    carom_world_read_bodies(world, out->states.at, sizeof *out->states.at, count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        const carom_body_state *state = &out->states.at[i];
        out->list.at[i] = (actor){.body = state->body,
                                  .state = state,
                                  .type = state->type,
                                  .start_position = state->position,
                                  .start_angle = state->angle};
        *bucket_of(out, state->body) = i;
    }
    return true;
}

static bool list_joints_and_fields(actor_table *out, memory *heap, carom_world *world) {
    uint32_t joints = 0;
    uint32_t fields = 0;
    return carom_world_joints(world, NULL, 0, &joints) == CAROM_OK &&
           carom_world_fields(world, NULL, 0, &fields) == CAROM_OK &&
           array_resize(heap, &out->joints, joints) && array_resize(heap, &out->fields, fields) &&
           carom_world_joints(world, out->joints.at, joints, NULL) == CAROM_OK &&
           carom_world_fields(world, out->fields.at, fields, NULL) == CAROM_OK;
}

bool actors_create(actor_table *out, memory *heap, carom_world *world) {
    return list_actors(out, heap, world) && actors_read_shapes(out, heap, world) &&
           list_joints_and_fields(out, heap, world);
}

void actors_free(actor_table *table, memory *heap) {
    array_free(heap, &table->list);
    array_free(heap, &table->states);
    array_free(heap, &table->buckets);
    array_free(heap, &table->joints);
    array_free(heap, &table->fields);
    array_free(heap, &table->shape_handles);
    drawable_list_free(heap, &table->shapes);
    drawable_list_free(heap, &table->legends);
    array_free(heap, &table->legend_handles);
}
