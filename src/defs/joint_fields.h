/* Which fields of a joint's def each kind of joint uses. */
#ifndef CAROM_DEFS_JOINT_FIELDS_H
#define CAROM_DEFS_JOINT_FIELDS_H

#include "defs/property.h"

/* Whether a kind uses the field at this offset in the def. */
INTERNAL bool joint_uses(int32_t type, size_t offset);

#define JOINT_USES(type, field) joint_uses(type, offsetof(carom_joint_def, field))

/* A field that is not at its default, on a kind that has no use for it. */
typedef struct unused_joint_field {
    const property *field; /* NULL if there is none */
    const char *instead;   /* the scene key that does its job on this kind, or NULL */
    bool refused;          /* false if release 1.0 took it, so that it must still be taken */
} unused_joint_field;

/* The first such field after `after`, which is NULL to begin with. The def is whole, and in range. */
INTERNAL unused_joint_field next_unused_joint_field(const carom_joint_def *def, const property *after);

#endif
