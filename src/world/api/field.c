/* Creating, changing and destroying fields. */
#include "defs/property.h"
#include "step/forces/fields.h"
#include "world/checks.h"
#include "world/edit/fields.h"

/* Every awake body asks every field for its pull. */
enum { MAX_FIELDS = 256 };

static carom_status find_field(carom_world *world, carom_field handle, uint32_t *id) {
    TRY(need_world(world));
    return find_slot(world, &world->sim.field_slots, "field", handle.bits, id);
}

static carom_field field_handle(const struct sim *sim, uint32_t id) {
    return (carom_field){slot_handle(&sim->field_slots, sim->settings.world_id, id)};
}

/* Gives the field that a def describes, but for its name. */
static carom_status accept_field_def(carom_world *world, const carom_field_def *def, struct field *made,
                                     label_copy *name) {
    carom_field_def full;
    uint32_t carrier;
    TRY(def_accept(DEF_FIELD, def, &full, &world->error));
    TRY(find_body_or_ground(world, "body", full.body, &carrier));
    *made = (struct field){carrier,
                           NONE,
                           full.mask,
                           (uint8_t)full.type,
                           full.on && is_enabled(&world->sim, carrier),
                           full.position,
                           full.radius,
                           full.strength,
                           full.on};
    *name = copy_label(full.name);
    return CAROM_OK;
}

carom_status carom_field_create(carom_world *world, const carom_field_def *def, carom_field *field) {
    struct field made;
    label_copy name;
    CLEAR(field);
    TRY(need_world(world));
    struct sim *sim = &world->sim;
    TRY(accept_field_def(world, def, &made, &name));
    TRY(check_limit(world, "a world", "fields", sim->field_order.count + 1, MAX_FIELDS));
    TRY(need_slot(world, &sim->field_slots, "fields"));
    TRY(need_memory(world, pool_make_room(&sim->heap, &sim->field_slots, &sim->fields) &&
                               array_make_room(&sim->heap, &sim->field_order, 1)));
    TRY(need_room_for_labels(world, name.given));
    uint32_t id = pool_take(&sim->field_slots, &sim->fields);
    set_label(&world->labels, &made.name, &name);
    sim->fields.at[id] = made;
    array_append(&sim->field_order, id);
    wake_in_field(sim, &made, NONE);
    carom_field handle = field_handle(sim, id);
    DELIVER(field, handle);
    return CAROM_OK;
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
    const struct field *record = &world->sim.fields.at[id];
    carom_field_def full = {
        .type = record->type,
        .mask = record->mask,
        .on = record->given_on,
        .name = label_text(&world->labels, record->name),
        .body = handle_unless_ground(&world->sim, record->body),
        .position = record->position,
        .radius = record->radius,
        .strength = record->strength,
    };
    return def_deliver(DEF_FIELD, &full, def, &world->error);
}

carom_status carom_field_set(carom_world *world, carom_field field, const carom_field_def *def) {
    uint32_t id;
    struct field made;
    label_copy name;
    TRY(find_field(world, field, &id));
    TRY(accept_field_def(world, def, &made, &name));
    TRY(need_room_for_labels(world, name.given));
    struct field *record = &world->sim.fields.at[id];
    made.name = record->name;
    set_label(&world->labels, &made.name, &name);
    wake_in_field(&world->sim, record, NONE);
    *record = made;
    wake_in_field(&world->sim, record, NONE);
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
