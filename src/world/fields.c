#include "world/fields.h"

#include "step/magnets.h"
#include "world/calls.h"

/* Every awake body asks every field for its pull. */
enum { MOST_FIELDS = 256 };

void wake_around_fields(sim *world, uint32_t carrier, uint32_t only) {
    EACH (uint32_t, id, world->field_order) {
        const field *magnet = &world->fields.at[*id];
        const body *item = &world->bodies.at[magnet->body];
        bool moving = item->flags & BODY_AWAKE && item->rest_time == 0;
        if (magnet->on && (carrier == NONE ? moving : magnet->body == carrier)) {
            wake_in_field(world, magnet, only);
        }
    }
}

static carom_status find_field(carom_world *world, carom_field handle, uint32_t *id) {
    return world ? find_slot(world, &world->sim.field_slots, "field", handle.bits, id) : CAROM_ERR_ARG;
}

static carom_field field_handle(const sim *world, uint32_t id) {
    return (carom_field){slot_handle(&world->field_slots, world->state.world_id, id)};
}

/* Gives the field that a def describes, but for its name. */
static carom_status accept_field_def(carom_world *world, const carom_field_def *def, field *made,
                                     label_copy *name) {
    carom_field_def whole;
    uint32_t carrier;
    TRY(def_accept(DEF_FIELD, def, &whole, &world->error));
    TRY(find_body_or_ground(world, "body", whole.body, &carrier));
    *made = (field){carrier,           NONE,           whole.mask,   (uint8_t)whole.type,
                    (uint8_t)whole.on, whole.position, whole.radius, whole.strength};
    *name = copy_label(whole.name);
    return CAROM_OK;
}

carom_status carom_field_create(carom_world *world, const carom_field_def *def, carom_field *field) {
    struct field made;
    label_copy name;
    CLEAR(field);
    TRY(need_world(world));
    sim *inner = &world->sim;
    TRY(accept_field_def(world, def, &made, &name));
    TRY(check_limit(world, "a world", "fields", inner->field_order.count + 1, MOST_FIELDS));
    TRY(need_slot(world, &inner->field_slots, "fields"));
    TRY(need_memory(world, pool_make_room(&inner->heap, &inner->field_slots, &inner->fields) &&
                               array_make_room(&inner->heap, &inner->field_order, 1)));
    TRY(need_room_for_labels(world, name.given));
    uint32_t id = pool_take(&inner->field_slots, &inner->fields);
    set_label(&world->labels, &made.name, &name);
    inner->fields.at[id] = made;
    array_append(&inner->field_order, id);
    wake_in_field(inner, &made, NONE);
    carom_field handle = field_handle(inner, id);
    DELIVER(field, handle);
    return CAROM_OK;
}

/* Destroys one field, and those on one body. Either may be NONE. */
static void destroy_fields(carom_world *world, uint32_t chosen, uint32_t carrier) {
    sim *inner = &world->sim;
    uint32_t kept = 0;
    EACH (uint32_t, id, inner->field_order) {
        field *magnet = &inner->fields.at[*id];
        if (*id != chosen && magnet->body != carrier) {
            inner->field_order.at[kept++] = *id;
            continue;
        }
        wake_in_field(inner, magnet, NONE);
        set_label(&world->labels, &magnet->name, NULL);
        slots_free(&inner->field_slots, *id);
    }
    inner->field_order.count = kept;
    slots_recycle(&inner->field_slots);
}

void destroy_fields_on(carom_world *world, uint32_t carrier) {
    destroy_fields(world, NONE, carrier);
}

carom_status carom_field_destroy(carom_world *world, carom_field field) {
    uint32_t id;
    TRY(find_field(world, field, &id));
    destroy_fields(world, id, NONE);
    return CAROM_OK;
}

carom_status carom_field_get(carom_world *world, carom_field field, carom_field_def *def) {
    uint32_t id;
    TRY(find_field(world, field, &id));
    const struct field *magnet = &world->sim.fields.at[id];
    carom_field_def whole = {
        .type = magnet->type,
        .mask = magnet->mask,
        .on = magnet->on,
        .name = label_text(&world->labels, magnet->name),
        .body = handle_unless_ground(&world->sim, magnet->body),
        .position = magnet->position,
        .radius = magnet->radius,
        .strength = magnet->strength,
    };
    return def_deliver(DEF_FIELD, &whole, def, &world->error);
}

carom_status carom_field_set(carom_world *world, carom_field field, const carom_field_def *def) {
    uint32_t id;
    struct field made;
    label_copy name;
    TRY(find_field(world, field, &id));
    TRY(accept_field_def(world, def, &made, &name));
    TRY(need_room_for_labels(world, name.given));
    struct field *magnet = &world->sim.fields.at[id];
    made.name = magnet->name;
    set_label(&world->labels, &made.name, &name);
    wake_in_field(&world->sim, magnet, NONE);
    *magnet = made;
    wake_in_field(&world->sim, magnet, NONE);
    return CAROM_OK;
}

carom_status carom_world_fields(carom_world *world, carom_field *fields, uint32_t capacity, uint32_t *total) {
    listing list = start_listing(fields, sizeof *fields, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    EACH (uint32_t, id, world->sim.field_order) {
        carom_field handle = field_handle(&world->sim, *id);
        list_record(&list, &handle, sizeof handle);
    }
    return CAROM_OK;
}
