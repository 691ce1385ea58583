/* Shapes: the outline and surface of a body. */
#ifndef CAROM_SHAPE_H
#define CAROM_SHAPE_H

#include "base.h"

/* The kinds of outline, and the fields that each uses. */
enum {
    CAROM_CIRCLE = 0,  /* radius */
    CAROM_BOX = 1,     /* extent; radius rounds the corners and keeps the size */
    CAROM_CAPSULE = 2, /* two points, the centres of its ends, and radius */
    CAROM_POLYGON = 3, /* points, convex or concave, in either order, and holes; radius grows it outward */
    CAROM_SEGMENT = 4, /* two points; two-sided, with no thickness; 1 cm thick on a dynamic body */
    CAROM_CHAIN = 5,   /* points joined by segments, a loop if `closed`; radius thickens it */
    CAROM_WALL = 6,    /* a wall of the bounds; only the world makes these */
    CAROM_ELLIPSE = 7, /* extent */
    CAROM_TILES = 8    /* a grid of cells, each of size `extent`; not on a dynamic body, and with no angle */
};

/* How two surfaces' values combine. Where they disagree, the mode later in this list wins. */
enum {
    CAROM_COMBINE_DEFAULT = 0, /* the larger restitution; the geometric mean of the frictions */
    CAROM_COMBINE_AVERAGE = 1, /* the arithmetic mean */
    CAROM_COMBINE_MINIMUM = 2, /* the smaller */
    CAROM_COMBINE_PRODUCT = 3, /* one times the other */
    CAROM_COMBINE_MAXIMUM = 4  /* the larger */
};

typedef struct carom_shape_def {
    uint32_t size;

    /* Outline, in the body's frame: turned by `angle`, then moved by `offset`. */
    int32_t kind;            /* default CAROM_CIRCLE */
    carom_bool closed;       /* a chain's last point joins its first; default 0 */
    uint32_t point_count;    /* the length of `points`; default 0 */
    const carom_vec *points; /* of a capsule, polygon, segment or chain; default NULL */
    uint64_t user;           /* for the game's own use; default 0 */
    double radius;           /* its meaning depends on the kind; default 0 */
    carom_vec extent;        /* a box's or an ellipse's full width and height; default (0, 0) */
    carom_vec offset;        /* moves the outline; default (0, 0) */
    double angle;            /* turns the outline, in radians; default 0 */

    /* Material. */
    double restitution;          /* rebound speed over approach speed; above 1 is a bumper; default 0 */
    double friction;             /* Coulomb's coefficient; default 0.5 */
    double density;              /* mass for each square metre; default 1 */
    double rolling_resistance;   /* resisting torque = this * normal force * radius; default 0 */
    double surface_speed;        /* a conveyor's speed, the way a positive spin turns; default 0 */
    int32_t restitution_combine; /* default CAROM_COMBINE_DEFAULT */
    int32_t friction_combine;    /* default CAROM_COMBINE_DEFAULT */

    /* Collision filter: two shapes collide only if each one's mask has a bit of the other's layers. */
    uint32_t layers; /* a bit for each layer that it is in; default 1 */
    uint32_t mask;   /* a bit for each layer that it collides with; default UINT32_MAX */

    /* A one-way platform is solid only to what lands on the side that faces this direction. */
    carom_vec one_way; /* in the body's frame; zero is solid all round; default (0, 0) */

    /* A sensor stops nothing and reports what enters and leaves. It weighs nothing, unless the body
     * has only sensors. */
    carom_bool sensor; /* makes it a sensor; default 0 */

    /* A zone is a sensor that acts on the dynamic bodies that touch it. */
    carom_bool zone;             /* makes it a zone; default 0 */
    carom_vec zone_acceleration; /* wind, in the world's frame; default (0, 0) */
    double zone_drag;            /* 1/s, added to the body's; default 0 */
    double zone_traction;        /* scales friction, and a mover's grip; default 1 */

    /* A spring pad is a box on a static or kinematic body that gives way across its height, pushing
     * back with stiffness * depth + damping * speed. Its middle line is solid. */
    double pad_stiffness; /* force for each unit of depth; 0 is no pad; default 0 */
    double pad_damping;   /* force for each unit of speed; default 0 */

    /* A zone with either of these is a liquid. It lifts the part of a body that is in it, and its drag acts
     * on that part alone, on the spin too. */
    double zone_density; /* mass for each square metre; default 0 */
    carom_vec zone_flow; /* the velocity that its drag pulls toward, in the world's frame; default (0, 0) */

    /* A polygon's `points` are the corners of its outside, and then those of each hole. */
    const uint32_t *hole_starts; /* where in `points` each hole begins, in rising order; default NULL */
    uint32_t hole_count;         /* the length of `hole_starts`; default 0 */

    /* Whatever their layers, shapes of one negative group never meet, and those of one positive group do. */
    int32_t group; /* 0 is none; default 0 */

    /* Tiles. Row 0 has the least y, and the least corner of its first cell is at `offset`. A cell of number 0
     * is empty. One of any other number holds the shapes that the legend has for it, or if there are none,
     * is filled with this shape's own material. */
    const uint32_t *cells; /* the numbers of the tiles' cells, row by row; NULL is all empty; default NULL */
    uint32_t columns;      /* cells in a row; default 0 */
    uint32_t rows;         /* default 0 */
    /* A shape of a legend is on the same body as the tiles, and stands in each cell of one number. Its
     * outline is about the cell's centre, and may reach past the cell. */
    carom_shape legend_of; /* the tiles whose legend it is in; default null */
    uint32_t tile;         /* the number of its cells; default 0 */

    carom_bool sees_sensors; /* this sensor also reports the sensors that enter it; default 0 */
    carom_bool hooked;       /* the world's contact hook is asked about its contacts; default 0 */

    /* For a bullet. When the shape hits something, or as a sensor is entered, its dynamic body stops there
     * and is disabled. The hit has its usual impulse and event. */
    carom_bool stop_on_hit; /* default 0 */
} carom_shape_def;

CAROM_API void carom_shape_def_init(carom_shape_def *def, uint32_t size);

static inline carom_shape_def carom_shape_def_default(void) {
    carom_shape_def def;
    carom_shape_def_init(&def, sizeof def);
    return def;
}

/* The def of a circle. */
static inline carom_shape_def carom_circle(double radius) {
    carom_shape_def def = carom_shape_def_default();
    def.radius = radius;
    return def;
}

/* The def of a box, by its full width and height. */
static inline carom_shape_def carom_box(double width, double height) {
    carom_shape_def def = carom_shape_def_default();
    def.kind = CAROM_BOX;
    def.extent.x = width;
    def.extent.y = height;
    return def;
}

/* The def of a capsule, polygon, segment or chain. The points must last until the shape is created. */
static inline carom_shape_def carom_outline(int32_t kind, const carom_vec *points, uint32_t count) {
    carom_shape_def def = carom_shape_def_default();
    def.kind = kind;
    def.points = points;
    def.point_count = count;
    return def;
}

/* The def of tiles, by the width and height of a cell. The cells must last until the shape is created. */
static inline carom_shape_def carom_tiles(double width, double height, uint32_t columns, uint32_t rows,
                                          const uint32_t *cells) {
    carom_shape_def def = carom_box(width, height);
    def.kind = CAROM_TILES;
    def.columns = columns;
    def.rows = rows;
    def.cells = cells;
    return def;
}

/* Sets the def's material to a preset: "basketball", "superball", "shot put", "marble", "steel", "wood" or
 * "ice".
 * Errors: ARG for any other name. */
CAROM_API carom_status carom_shape_def_use_preset(carom_shape_def *def, const char *name);
/* The name of preset number `index`, or NULL past the last. */
CAROM_API const char *carom_preset_name(uint32_t index);

/* Adds a shape to a body, whose mass and inertia follow.
 * Errors: ARG if the outline has too few points, has no size or crosses itself, if a hole is not inside it,
 * if a spring pad is not a solid box on a static or kinematic body, if tiles are on a dynamic body, or if a
 * solid piece of a dynamic body is over half as wide as bounds that wrap; LIMIT if the world is full, if a
 * dynamic body would have too many convex pieces, or for over 16,777,216 cells or a legend of over 1,024
 * numbers; STALE if `legend_of` is gone; MEMORY. */
CAROM_API carom_status carom_shape_create(carom_world *world, carom_body body, const carom_shape_def *def,
                                          carom_shape *shape);
/* Removes a shape from its body, whose mass and inertia follow. On a static or kinematic body this wakes only
 * what is near the shape, and takes the same time however many others there are. Tiles take their legend
 * with them.
 * Errors: ARG if it is a wall of the bounds; MEMORY if it is in a legend. */
CAROM_API carom_status carom_shape_destroy(carom_world *world, carom_shape shape);
/* Fills `def` with the shape's outline, material, layers and effects. */
CAROM_API carom_status carom_shape_get(carom_world *world, carom_shape shape, carom_shape_def *def);
/* Changes the shape to match `def`, and wakes its body, or what is near it if that is not dynamic. What the
 * new outline still touches gets no end or leave event. Errors: ARG as for carom_shape_create, or if more
 * than a wall's material and layers would change; LIMIT if a dynamic body would have too many convex pieces;
 * MEMORY. */
CAROM_API carom_status carom_shape_set(carom_world *world, carom_shape shape, const carom_shape_def *def);

/* Lists a body's shapes, in the order of their creation. Those of a legend are left out. */
CAROM_API carom_status carom_body_shapes(carom_world *world, carom_body body, carom_shape *shapes,
                                         uint32_t capacity, uint32_t *total);

typedef struct carom_shape_state {
    carom_body body;     /* that it is on */
    carom_vec min, max;  /* its bounding box (AABB), in the world */
    double piece_radius; /* by which each piece is grown */
    double pad_depth;    /* how far a pad is pressed: positive from its +y side, negative from -y */
    uint32_t pieces;     /* convex pieces that it collides as; 0 for tiles */
    uint32_t touching;   /* solid shapes that touch it; for a sensor, shapes that have entered it */
} carom_shape_state;

/* Fills `state` with the shape's body, its bounding box and what touches it.
 * Errors: MEMORY. */
CAROM_API carom_status carom_shape_read(carom_world *world, carom_shape shape, carom_shape_state *state,
                                        uint32_t size);
/* Lists the corners of one convex piece, in the body's frame: one for a circle, two for a segment.
 * Errors: ARG if the shape has no such piece. */
CAROM_API carom_status carom_shape_read_piece(carom_world *world, carom_shape shape, uint32_t piece,
                                              carom_vec *corners, uint32_t capacity, uint32_t *total);

/* Gives a cell of a tiles shape another number, and wakes what is near it. It takes the same time on any map.
 * Errors: ARG if the shape is not tiles, or has no such cell. */
CAROM_API carom_status carom_tiles_set_cell(carom_world *world, carom_shape tiles, int32_t column,
                                            int32_t row, uint32_t number);
/* Reads a cell's number.
 * Errors: ARG if the shape is not tiles, or has no such cell. */
CAROM_API carom_status carom_tiles_get_cell(carom_world *world, carom_shape tiles, int32_t column,
                                            int32_t row, uint32_t *number);
/* Lists the shapes of a legend, by their numbers. Each can be read, changed and destroyed like any shape, but
 * hits and events name the tiles and a cell.
 * Errors: ARG if the shape is not tiles. */
CAROM_API carom_status carom_tiles_legend(carom_world *world, carom_shape tiles, carom_shape *shapes,
                                          uint32_t capacity, uint32_t *total);

#endif
