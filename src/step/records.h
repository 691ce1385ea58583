/* The records that a world is made of. They hold indices, never pointers, so a copy of their arrays is a
 * copy of the world. */
#ifndef CAROM_STEP_RECORDS_H
#define CAROM_STEP_RECORDS_H

#include "carom/carom.h"
#include "geometry/flight.h"

/* The static body that owns the walls, and that a joint to the world is joined to. */
enum { GROUND = 0 };

enum {
    BODY_AWAKE = 1 << 0,
    BODY_LISTED = 1 << 1,  /* in the awake list, which may lag behind BODY_AWAKE */
    BODY_ROUSED = 1 << 2,  /* in the list of bodies whose neighbours have yet to be woken */
    BODY_WOKE = 1 << 3,    /* and that has yet to be reported */
    BODY_DROWSY = 1 << 4,  /* about to be put to sleep */
    BODY_RUNAWAY = 1 << 5, /* stopped for leaving the range of numbers, and not yet reported */
    BODY_HELD = 1 << 6,    /* it leant on something in the last slice */
    BODY_JAMMED = 1 << 7,  /* its small island ran out of impacts, or was jolted, in the last slice */
    BODY_ZONED = 1 << 8,   /* it may be in a zone or a pad */
    BODY_ROUND = 1 << 9,   /* only discs about its origin */
    BODY_JOINTED = 1 << 10,
    BODY_MOVER = 1 << 11,
    BODY_FIXED_ROTATION = 1 << 12,
    BODY_JOLTED = 1 << 13 /* jammed by a blow, whose forces must not be warm-started from */
};

/* What a step needs of every body. */
typedef struct body {
    motion now;
    uint32_t first_part;
    uint32_t drive; /* or NONE */
    float rest_time;
    uint16_t flags;
    uint8_t type;
    uint8_t crowd_slices; /* for which it still counts as part of a crowd */
    double drag, angular_drag;
    double inverse_mass, inverse_inertia;
    rot rotation; /* if keeps_rotation; else no turn */
    vec local_center;
} body;

_Static_assert(sizeof(body) == 128, "two cache lines");

/* The rest of a body. */
typedef struct body_detail {
    uint64_t user;
    double given_mass, given_inertia; /* as in the def */
    double mass, inertia;             /* without fuel */
    uint32_t name, tag;               /* texts */
    uint32_t first_shape, last_shape;
    uint32_t first_joint;
    uint32_t part_count;
} body_detail;

/* What a mover remembers. */
typedef struct footing {
    vec ground_normal;     /* zero in the air */
    vec ground_velocity;   /* of what it last stood on */
    vec platform_velocity; /* of the ground's body, as the last slice ended */
    vec barrier;           /* the normal of a slope too steep to walk into, or zero */
    vec wall_ahead;        /* the normal of a wall that it is braking for, or zero */
    vec resistance;        /* the acceleration that a body which it is pushing gives it */
    double wall_distance;
    double pace;         /* its speed over the ground as the slice began */
    double since_ground; /* seconds */
    double since_press;  /* seconds since a press that has not yet made a jump */
    uint32_t ground;     /* body, or NONE */
    uint32_t air_jumps_used;
    uint8_t rising;   /* from a jump that can still be cut short */
    uint8_t stepping; /* lifted to the height of a ledge that it has yet to reach */
    uint8_t sliding;  /* down a wall, at no more than its wall slide speed */
} footing;

/* All that moves a body besides gravity and drag. Most have none. */
typedef struct drive {
    uint32_t body;
    uint8_t mirrors, has_thruster;
    double gravity_scale;
    vec acceleration;
    vec mirrored; /* `acceleration`, as this slice's bounces have left it */
    double max_speed, stop_speed;
    vec force; /* for the next step */
    double torque;
    carom_thruster_def thruster;
    carom_mover_def mover;
    footing feet;
} drive;

/* What few shapes have. */
typedef struct effect {
    uint32_t shape;
    double surface_speed;
    vec one_way;
    vec zone_acceleration;
    double zone_drag, zone_traction;
    double pad_stiffness, pad_damping;
} effect;

typedef struct shape {
    uint32_t body, next;
    uint32_t first_part, part_count;
    uint32_t first_point, point_count; /* as given, in sim.points */
    uint32_t effect;                   /* or NONE */
    uint8_t kind, closed, sensor : 1, zone : 1;
    uint8_t restitution_combine : 4, friction_combine : 4;
    uint64_t user;
    double radius, angle;
    vec extent, offset;
    double restitution, friction, density, rolling_resistance;
} shape;

enum {
    PART_GONE = 1 << 0,
    PART_CENTERED = 1 << 1, /* a disc about its body's centre of mass */
    PART_WALL = 1 << 2,
    PART_SENSOR = 1 << 3,
    PART_ZONE = 1 << 4,
    PART_PAD = 1 << 5,
    PART_ONE_WAY = 1 << 6,
    PART_CONVEYOR = 1 << 7,
    PART_SIBLINGS = 1 << 8 /* its shape has other parts */
};

/* A proxy's role. Only an ordinary solid part of an awake, unjointed body in a crowd has one. */
typedef enum crowd_role {
    ROLE_NONE,
    ROLE_PLAIN,
    ROLE_PACKS = 3 /* a disc about its centre of mass. Two roles, anded, give the lesser */
} crowd_role;

/* A convex piece of a shape. Parts are numbered in the order of their creation, and that order breaks
 * every tie in a step. A part's proxy has the same number. */
typedef struct part {
    uint32_t body;
    uint16_t flags;
    uint8_t restitution_combine, friction_combine;
    double radius;
    float restitution, friction, rolling_resistance;
    float inner; /* the radius of the largest disc about the centroid that it holds */
    vec centroid;
    double arm; /* from the body's centre of mass to its furthest point */
    uint32_t shape;
    uint32_t next;                     /* of the same body */
    uint32_t first_point, point_count; /* in sim.points, followed by as many normals; a disc has none */
} part;

enum {
    CONTACT_TOUCHING = 1 << 0, /* its beginning has been reported; for a sensor, the entering */
    CONTACT_LOADED = 1 << 1,   /* it carried load, or the two have just landed on each other */
    CONTACT_SEATED = 1 << 2,   /* the solver has it in this slice */
    CONTACT_SENSOR = 1 << 3,
    CONTACT_TWO_POINTS = 1 << 4,
    /* These two pass news from the threads that find it to the one that acts on it. */
    CONTACT_PARTED = 1 << 5,
    CONTACT_STIRS = 1 << 6 /* it presses into a sleeper */
};

/* What is remembered of a pair of parts from one slice to the next. */
typedef struct contact {
    uint64_t key; /* the lower part in the high half */
    float normal_force[2], tangent_force, rolling_torque;
    uint32_t patch; /* or NONE */
    uint32_t flags;
} contact;

/* Where two polygons touch, in the first body's frame. It is used again for as long as they hardly move
 * against each other. */
typedef struct patch {
    vec offset; /* from the first centre of mass to the second */
    double angle;
    vec normal;
    double gap[2];
    double lever[2], rim; /* the second body's lever arms: of the normal at each point, and the tangent */
    uint64_t count;
} patch;

/* A contact between bodies that are not awake, in a list of each. A link is twice an index, plus the
 * side that the list's body is on. */
typedef struct dormant_contact {
    contact kept;
    uint32_t next[2], previous[2];
} dormant_contact;

/* A joint's constraints. Each type uses a few. */
enum { FORCE_X, FORCE_Y, FORCE_MAIN, FORCE_MOTOR, FORCE_LOWER, FORCE_UPPER, JOINT_FORCES };

typedef struct joint {
    uint32_t body[2], next[2];
    uint64_t serial; /* the order of creation, in which joints are solved */
    vec anchor[2];
    double angle;
    float forces[JOINT_FORCES];
    uint32_t name;
    uint8_t type, collide, limited;
    uint8_t breakable : 1, snapped : 1;
    vec axis;
    double length, stiffness, damping, lower, upper, motor_speed, motor_force, break_force, break_torque;
    uint64_t user;
} joint;

typedef struct field {
    uint32_t body; /* GROUND if it rides on none */
    uint32_t name, mask;
    uint8_t type, on;
    vec position;
    double radius, strength;
} field;

typedef enum body_mode {
    MODE_FREE,  /* on an exact path */
    MODE_HELD,  /* on the solver's path, until an impact frees it */
    MODE_CROWD, /* on the solver's path, whatever hits it */
    MODE_FIXED  /* static or kinematic */
} body_mode;

/* Where a body goes in the rest of a slice. Its true velocity is the path's plus what is banked. Searches
 * use paths and impulses use true velocities, so a path can be bent or stopped with no momentum lost. */
typedef struct path {
    flight way;
    vec banked;
    double banked_spin;
    uint32_t changed; /* the stamp of its last change; predictions from before that are void */
    float traction;   /* of the zones that it is in */
} path;

_Static_assert(sizeof(path) == 128, "two cache lines");

enum {
    TALLY_ASLEEP = 1 << 0,  /* not awake, and not hit in this slice */
    TALLY_BALL = 1 << 1,    /* one plain disc, which only gravity acts on */
    TALLY_JOINTED = 1 << 2, /* the solver has its joints */
    TALLY_SLICK = 1 << 3,   /* a mover */
    TALLY_ZONED = 1 << 4,
    TALLY_VARYING = 1 << 5, /* its forces change within the slice */
    TALLY_LIVELY = 1 << 6,  /* too quickly for the solver to follow */

    TALLY_SEATED = 1 << 7,   /* the solver has it */
    TALLY_BOUND = 1 << 8,    /* by more than soft springs */
    TALLY_PUSHED = 1 << 9,   /* and changed its motion */
    TALLY_FAST = 1 << 10,    /* so much that it needs the guard */
    TALLY_STRAYED = 1 << 11, /* and took it out of its boxes */

    TALLY_PENDING = 1 << 12, /* it is about to search for its own impacts */
    TALLY_LANDED = 1 << 13,  /* it came to lean on something in an impact */
    TALLY_STUCK = 1 << 14,   /* it gave up its path */
    TALLY_RUNAWAY = 1 << 15,
    TALLY_LEANS = 1 << 16, /* on another dynamic body */

    /* On an island's root, these come to stand for any of its bodies. */
    TALLY_RESTLESS = 1 << 17, /* not ready to sleep */
    TALLY_JOLTED = 1 << 18,   /* the solver ended in the middle of a blow */
    TALLY_JAMS = 1 << 19      /* jolted or stuck, in a small island */
};

/* A slice's notes on a body. */
typedef struct tally {
    uint32_t flags;
    uint16_t mode;
    uint16_t sticks;
    uint32_t island; /* a body in the same island with a lower index, or itself */
    union {
        struct {
            uint32_t slot, colors; /* while the solver runs */
        };
        struct {
            uint32_t leader; /* during the impacts: the body that it is stuck to */
            float heat;      /* grows with each impact, most with those that lose energy */
        };
        uint32_t members; /* afterwards, of the island whose root it is */
    };
    uint32_t first_met; /* of the contacts that it has made in this slice */
} tally;

#endif
