/* One table for each def says what its fields are: name, scene key, type, range and meaning. Checking
 * input, reading and writing scenes, the schema and the reference page all work from these tables. */
#ifndef CAROM_DEFS_PROPERTY_H
#define CAROM_DEFS_PROPERTY_H

#include "base/internal.h"
#include "carom/carom.h"

typedef enum property_type {
    PROPERTY_NUMBER,       /* double, from min to max */
    PROPERTY_OPTIONAL,     /* the same, or CAROM_AUTO or CAROM_UNLIMITED, which a scene says by silence */
    PROPERTY_VEC,          /* carom_vec, each part from min to max */
    PROPERTY_OPTIONAL_VEC, /* the same, or CAROM_AUTO_XY, which a scene says by silence */
    PROPERTY_FLAG,         /* carom_bool */
    PROPERTY_CHOICE,       /* int32_t, an index into `choices` */
    PROPERTY_INTEGER,      /* int32_t, from min to max */
    PROPERTY_LAYERS,       /* uint32_t, a bit for each layer */
    PROPERTY_AXES,         /* carom_axes */
    PROPERTY_WORD,         /* uint64_t, any value */
    PROPERTY_TEXT,         /* const char *: NULL, or UTF-8 of at most max bytes */
    PROPERTY_BODY          /* carom_body, which a scene gives by name */
} property_type;

typedef struct property {
    const char *name; /* of the C field */
    const char *key;  /* in a scene, with a dot for nesting; NULL if a scene has its own way, or none */
    uint16_t offset;
    property_type type;
    double min, max;
    const char *const *choices; /* ends with NULL */
    const char *meaning;
} property;

typedef enum def_kind {
    DEF_WORLD,
    DEF_BODY,
    DEF_SHAPE,
    DEF_THRUSTER,
    DEF_MOVER,
    DEF_JOINT,
    DEF_FIELD,
    DEF_ACTION,
    DEF_QUERY,
    DEF_LAUNCH,
    DEF_EXPLOSION,
    DEF_VIEW,
    DEF_KINDS
} def_kind;

typedef struct def_table {
    const char *name; /* the middle of carom_NAME_def */
    const void *defaults;
    const property *properties;
    uint32_t size;  /* of the def */
    uint32_t count; /* of the properties */
} def_table;

INTERNAL const def_table *def_table_of(def_kind kind);

/* Lays a caller's def, which may be an older and shorter one, over the defaults in `whole`, and
 * checks each property against its range. */
INTERNAL carom_status def_accept(def_kind kind, const void *given, void *whole, carom_error *error);
/* The same for the def of a world that is yet to be made, which may be NULL for the defaults. */
INTERNAL carom_status def_accept_new_world(const carom_world_def *given, carom_world_def *full,
                                           carom_error *error);
/* Copies as much of `whole` as the caller's def has room for. */
INTERNAL carom_status def_deliver(def_kind kind, const void *whole, void *out, carom_error *error);

static inline bool is_vec_property(const property *what) {
    return what->type == PROPERTY_VEC || what->type == PROPERTY_OPTIONAL_VEC;
}

/* Of its field, in bytes. */
INTERNAL size_t property_size(const property *what);

/* For a number or a vector of a whole def. */
INTERNAL bool differs_from_default(const def_table *table, const void *def, const property *field);

/* Checks one value at `value` against a property's type and range. */
INTERNAL carom_status property_check(const property *what, const void *value, carom_error *error);
/* The same for an argument that is in no def. */
INTERNAL carom_status check_number(const char *name, double value, double min, double max,
                                   carom_error *error);
INTERNAL carom_status check_vec(const char *name, carom_vec value, carom_error *error);

#endif
