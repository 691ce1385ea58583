#include "defs/property.h"
#include "harness.h"

#include <math.h>
#include <string.h>

/* Room for any def, aligned for any. */
typedef struct any_def {
    double words[64];
} any_def;

static any_def defaults_of(def_kind kind) {
    any_def def = {{0}};
    memcpy(&def, def_table_of(kind)->defaults, def_table_of(kind)->size);
    return def;
}

static void every_default_is_accepted_unchanged(void) {
    for (def_kind kind = 0; kind < DEF_KINDS; kind++) {
        const def_table *table = def_table_of(kind);
        any_def whole;
        test_context("%s", table->name);
        REQUIRE(table->size <= sizeof whole);
        CHECK_OK(def_accept(kind, table->defaults, &whole, NULL));
        CHECK(memcmp(&whole, table->defaults, table->size) == 0);
    }
}

static void rows_share_no_field_and_no_key(void) {
    for (def_kind kind = 0; kind < DEF_KINDS; kind++) {
        const def_table *table = def_table_of(kind);
        for (const property *a = table->properties; a < table->properties + table->count; a++) {
            test_context("%s.%s", table->name, a->name);
            for (const property *b = table->properties; b < a; b++) {
                CHECK(a->offset != b->offset);
                CHECK(!a->key || !b->key || strcmp(a->key, b->key) != 0);
            }
        }
    }
}

/* A field that a later release put in padding would not change the size, and so would be read as garbage. */
static void no_def_ends_in_padding(void) {
    for (def_kind kind = 0; kind < DEF_KINDS; kind++) {
        const def_table *table = def_table_of(kind);
        const property *last = table->properties;
        for (const property *row = last; row < table->properties + table->count; row++) {
            last = row->offset > last->offset ? row : last;
        }
        test_context("%s.%s", table->name, last->name);
        /* Pointers are not rows. */
        size_t end_of_pointers = kind == DEF_WORLD ? offsetof(carom_world_def, contact_user) + sizeof(void *)
                                 : kind == DEF_SHAPE ? offsetof(carom_shape_def, cells) + sizeof(void *)
                                                     : 0;
        size_t end = last->offset + property_size(last);
        CHECK_EQUAL(end < end_of_pointers ? end_of_pointers : end, table->size);
    }
}

static void check_refused(def_kind kind, const property *row, double value) {
    any_def def = defaults_of(kind);
    any_def whole;
    carom_error error = {0};
    memcpy((char *)&def + row->offset, &value, sizeof value);
    test_context("%s.%s = %g", def_table_of(kind)->name, row->name, value);
    CHECK_EQUAL(def_accept(kind, &def, &whole, &error), CAROM_ERR_ARG);
    CHECK_TEXT(error.field, row->name);
    CHECK_CONTAINS(error.message, "; use ");
}

static void every_number_out_of_range_is_refused_by_name(void) {
    for (def_kind kind = 0; kind < DEF_KINDS; kind++) {
        const def_table *table = def_table_of(kind);
        for (const property *row = table->properties; row < table->properties + table->count; row++) {
            if (row->type == PROPERTY_NUMBER || row->type == PROPERTY_OPTIONAL || is_vec_property(row)) {
                check_refused(kind, row, NAN);
                check_refused(kind, row, INFINITY);
                check_refused(kind, row, row->min - 0.5);
                check_refused(kind, row, row->max + 0.5);
            }
        }
    }
}

static void a_def_of_unknown_size_is_refused(void) {
    carom_body_def unset = {0};
    carom_body_def whole;
    carom_error error = {0};
    CHECK_EQUAL(def_accept(DEF_BODY, &unset, &whole, &error), CAROM_ERR_ARG);
    CHECK_CONTAINS(error.message, "carom_body_def_default()");
    CHECK_EQUAL(def_accept(DEF_BODY, NULL, &whole, &error), CAROM_ERR_ARG);
}

static void every_preset_is_a_valid_material(void) {
    for (uint32_t i = 0; carom_preset_name(i); i++) {
        carom_shape_def def = carom_circle(1);
        carom_shape_def whole;
        CHECK_OK(carom_shape_def_use_preset(&def, carom_preset_name(i)));
        CHECK_OK(def_accept(DEF_SHAPE, &def, &whole, NULL));
        CHECK(def.restitution > 0 && def.restitution < 1);
    }
    carom_shape_def def = carom_circle(1);
    CHECK_EQUAL(carom_shape_def_use_preset(&def, "cheese"), CAROM_ERR_ARG);
}

TEST_MAIN(TEST(every_default_is_accepted_unchanged), TEST(rows_share_no_field_and_no_key),
          TEST(no_def_ends_in_padding), TEST(every_number_out_of_range_is_refused_by_name),
          TEST(a_def_of_unknown_size_is_refused), TEST(every_preset_is_a_valid_material))
