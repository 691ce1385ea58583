/* A shape as the user gave it, and the convex parts that it collides as. */
#ifndef CAROM_SIM_SHAPE_H
#define CAROM_SIM_SHAPE_H

#include "base/tuning.h"
#include "math/vec.h"

/* What few shapes have. */
typedef struct shape_extras {
    uint32_t shape;
    double surface_speed;
    vec one_way;
    vec zone_acceleration;
    double zone_drag, zone_traction;
    double pad_stiffness, pad_damping;
    double zone_density;
    vec zone_flow;
} shape_extras;

struct shape {
    uint64_t serial; /* the order of creation */
    uint32_t body;
    uint32_t previous, next; /* in the body's list of shapes */
    uint32_t newer;          /* the shape whose parts come just before its own in the body's list, or NONE */
    uint32_t first_part, part_count;
    uint32_t first_point, point_count; /* as given, in sim.points */
    uint32_t hole_count;               /* their starts are packed in after those points */
    uint32_t extras;                   /* or NONE */
    uint32_t map;                      /* of tiles, in sim.maps */
    uint32_t legend_of, tile;          /* its tiles and its number; the number is 0 if it is in no legend */
    uint8_t kind, closed, sensor : 1, zone : 1;
    uint8_t restitution_combine : 4, friction_combine : 4;
    uint64_t user;
    double radius, angle;
    vec extent, offset;
    double restitution, friction, density, rolling_resistance;
};

/* How many places in sim.points an outline takes as it was given. */
static inline uint32_t places_for_outline(uint32_t point_count, uint32_t hole_count) {
    const uint32_t per_place = sizeof(vec) / sizeof(uint32_t);
    return point_count + (hole_count + per_place - 1) / per_place;
}

enum {
    PART_REMOVED = 1 << 0,
    PART_CENTERED = 1 << 1, /* a circle about its body's centre of mass */
    PART_WALL = 1 << 2,
    PART_SENSOR = 1 << 3,
    PART_ZONE = 1 << 4,
    PART_PAD = 1 << 5,
    PART_ONE_WAY = 1 << 6,
    PART_CONVEYOR = 1 << 7,
    PART_SIBLINGS = 1 << 8, /* its shape has other parts */
    PART_SEES_SENSORS = 1 << 9,
    PART_HOOKED = 1 << 10, /* the contact hook is asked about its contacts */
    PART_STOPS_ON_HIT = 1 << 11,
    PART_PROTOTYPE = WITH_TILES << 13, /* of tiles or a legend: see sim/cells.h */
    PART_CELL = WITH_TILES << 14, /* see sim/cell_parts.h. Its cell_piece is packed in after its normals */
    PART_WRAPS = WITH_WRAPPING << 15, /* it has images: see sim/images.h. It takes no fast path */

    /* Any of these keeps a part off the fast paths that use plain_rules. */
    PART_SPECIAL_RULES = PART_ONE_WAY | PART_CONVEYOR | PART_HOOKED
};

/* What the narrow phase can tell of a part from its proxy alone. Only an ordinary solid part of an awake
 * body in a pile has a role. */
typedef enum pile_role {
    ROLE_NONE,
    ROLE_SOLID,
    ROLE_CIRCLE = 3 /* a circle about the centre of an unjointed body. Two roles, anded, give the lesser */
} pile_role;

/* A convex piece of a shape. Parts are numbered in the order of their creation, and that order breaks
 * every tie in a step. A part's proxy has the same number. */
struct part {
    uint32_t body;
    uint16_t flags;
    uint8_t restitution_combine, friction_combine;
    double radius;
    float restitution, friction, rolling_resistance;
    float inscribed_radius; /* the radius of the largest circle about the centroid that it holds */
    vec centroid;
    double max_extent; /* from the body's centre of mass to its furthest point */
    uint32_t shape;
    uint32_t next;                     /* of the same body, from new to old */
    uint32_t first_point, point_count; /* in sim.points, followed by as many normals; a circle has none */
};

#endif
