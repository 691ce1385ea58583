/* Seeing what is wrong: debug drawing, and warnings of likely mistakes. Neither changes the world. */
#ifndef CAROM_DEBUG_H
#define CAROM_DEBUG_H

#include "base.h"

/* What to draw. */
typedef struct carom_view_def {
    uint32_t size;
    uint32_t mask;       /* the layers whose shapes and contacts are drawn; default UINT32_MAX */
    carom_bool shapes;   /* each convex piece, with a spoke on a circle that can turn; default 1 */
    carom_bool joints;   /* anchors, links, axes and limits; default 1 */
    carom_bool contacts; /* the points and normals of lasting contacts; default 1 */
    carom_bool fields;   /* the centre and radius of each field that is on; default 1 */
    carom_vec min;       /* the corner of the view with the least x and y; default (-1e12, -1e12) */
    carom_vec max;       /* the opposite corner; default (1e12, 1e12) */
    double dot_radius;   /* of an anchor or a contact; CAROM_AUTO is 4 cm; default CAROM_AUTO */
} carom_view_def;

CAROM_API void carom_view_def_init(carom_view_def *def, uint32_t size);

static inline carom_view_def carom_view_def_default(void) {
    carom_view_def def;
    carom_view_def_init(&def, sizeof def);
    return def;
}

/* What a mark stands for. Later releases may add roles, and each has a colour. */
enum {
    CAROM_MARK_STATIC = 0,    /* a shape of a static body, or a wall: green */
    CAROM_MARK_KINEMATIC = 1, /* a shape of a kinematic body: blue */
    CAROM_MARK_AWAKE = 2,     /* a shape of a dynamic body: orange */
    CAROM_MARK_ASLEEP = 3,    /* the same while it sleeps: grey */
    CAROM_MARK_DISABLED = 4,  /* a shape of a disabled body: brown */
    CAROM_MARK_SENSOR = 5,    /* a sensor, a zone or a pad's spring: yellow */
    CAROM_MARK_FIELD = 6,     /* a field, or an edge at which the world wraps: violet */
    CAROM_MARK_JOINT = 7,     /* a joint: cyan */
    CAROM_MARK_CONTACT = 8    /* a contact: red */
};

/* A line or a circle, in the world's frame. */
typedef struct carom_mark {
    int32_t role;   /* a CAROM_MARK_ constant */
    uint32_t color; /* of its role, as 0xRRGGBB; it shows on black and on white */
    carom_vec from; /* a line's start, or a circle's centre */
    carom_vec to;   /* a line's end, or the centre again */
    double radius;  /* of a circle; 0 for a line */
} carom_mark;

/* Lists the lines and circles that picture the world, with each body at its drawn pose. Those outside the
 * view are left out, and the rest are not clipped. A NULL view means the defaults. It allocates nothing.
 * Errors: ARG if the view's `max` is less than its `min`. */
CAROM_API carom_status carom_world_read_marks(carom_world *world, const carom_view_def *view,
                                              carom_mark *marks, uint32_t stride, uint32_t capacity,
                                              uint32_t *total);

/* The kinds of warning. Later releases may add kinds. */
enum {
    CAROM_WARNING_UNITS = 0,    /* the bodies are as large as pixels make them, and units_per_meter is 1 */
    CAROM_WARNING_DEGREES = 1,  /* an angle is a round number of more than a turn */
    CAROM_WARNING_NO_EFFECT = 2 /* a key is set on something that makes no use of it */
};

/* One likely mistake, which may have been made many times. */
typedef struct carom_warning {
    int32_t kind;      /* a CAROM_WARNING_ constant */
    uint32_t count;    /* how many things have it */
    carom_body body;   /* the first of them, or its body; else null */
    carom_shape shape; /* the first, if they are shapes; else null */
    carom_joint joint; /* the first, if they are joints; else null */
    char key[48];      /* at fault, as a scene spells it */
    char message[448]; /* UTF-8: what looks wrong, and what would be right */
} carom_warning;

/* Lists the likely mistakes in the world as it now is, at most 64. It looks at every body, shape and joint,
 * so call it once a level is built, and not in every frame. It allocates nothing. */
CAROM_API carom_status carom_world_read_warnings(carom_world *world, carom_warning *warnings, uint32_t stride,
                                                 uint32_t capacity, uint32_t *total);

#endif
