/* What a slice works with and then forgets. The memory is kept, so a warmed-up step allocates nothing. */
#ifndef CAROM_SIM_SLICE_H
#define CAROM_SIM_SLICE_H

#include "carom/carom.h"
#include "sim/contact.h"
#include "sim/tile_map.h"
#include "solver/rig.h"

/* What the narrow phase makes of each of the broad phase's pairs. They are compared by order: the later,
 * the likelier to have an impact. */
typedef enum pair_class {
    PAIR_DISJOINT,         /* their outlines cannot meet in this slice */
    PAIR_SOLVER,           /* the solver keeps them apart, unless one of them is fast or ballistic */
    PAIR_SOLVER_AND_GUARD, /* the solver has it, but one may sink through the other */
    PAIR_TOI,              /* it needs a time of impact */
    /* Until their contacts are made: */
    PAIR_PILE_CIRCLES,     /* two circles of a pile that may touch; the kernel finds their manifold */
    PAIR_TOUCHING_CIRCLES, /* the same, within the contact margin */
    PAIR_NEEDS_MANIFOLD    /* any other pair that may touch */
} pair_class;

/* So many pairs in a row are a thread's smallest share. */
enum { CHUNK_SIZE = 256 };

typedef struct pair_chunk {
    uint32_t contact_count, input_count, manifold_count;
    uint32_t first_contact, first_input, first_manifold; /* the sums of those of the chunks before */
    uint8_t max_class;                                   /* the greatest pair_class in it */
    bool has_deferred;                                   /* a contact is CONTACT_ENDED or CONTACT_WAKES */
} pair_chunk;

/* A contact's bodies, and where the solver has it. Goes with the contact of the same index. */
typedef struct contact_ref {
    uint32_t body_a, body_b;
    uint32_t input;      /* NONE for pile circles, whose input is quicker to work out than to keep */
    uint32_t rank : 24;  /* among the contacts of its batch */
    uint32_t batch : 6;  /* or NO_BATCH, if the solver does not have it */
    uint32_t loaded : 1; /* the solver gave it an impulse */
    uint32_t began : 1;  /* and it was not touching before */
} contact_ref;

enum { MAX_BATCH_SIZE = 1 << 24, NO_BATCH = 63 };

typedef enum toi_event_kind {
    TOI_EVENT_IMPACT,
    TOI_EVENT_GUARD,
    TOI_EVENT_SENSOR,
    TOI_EVENT_RESUME,
    TOI_EVENT_APPROACH, /* the bounding circles of a pair meet */
    TOI_EVENT_FORCE_UPDATE
} toi_event_kind;

/* Something that will happen to a pair of parts, or to one body's forces, unless a path changes first. */
typedef struct toi_event {
    double time;
    uint64_t key;
    uint32_t body_a, body_b;
    uint32_t version;
    uint32_t kind;
} toi_event;

/* A contact made during the impacts, in a list of one of its bodies. */
typedef struct new_contact {
    struct contact contact;
    uint32_t next;
    uint32_t replaces; /* a sleeping contact, or NONE */
} new_contact;

/* An event that may have to be dropped, because another part of the same shape already accounts for it. */
typedef struct part_event {
    uint64_t shapes; /* a key, of its run of events */
    uint32_t event;
    uint32_t cell;    /* from sensor_cell */
    int32_t touching; /* how many pairs of the two shapes' parts touched as the slice began */
} part_event;

/* A body's motion just after an impact, for interpolation and prediction. */
typedef struct keyframe {
    uint32_t body, other;
    double time; /* since the step began */
    motion after;
    vec point;
    bool stopped; /* by this hit */
} keyframe;

typedef ARRAY(struct contact) contact_array;
typedef ARRAY(removed_contact) removed_contact_array;
typedef ARRAY(cached_manifold) manifold_array;
typedef ARRAY(carom_event) event_array;
typedef ARRAY(sleeping_contact) sleeping_contact_array;
typedef ARRAY(keyframe) keyframe_array;

/* A jointed body, as rigs are found. */
typedef struct rig_member {
    uint32_t place;         /* among the solver's links, if its rig has a matrix */
    uint32_t seed;          /* the body from which the search for its rig began */
    uint32_t joint, parent; /* through which that reached it, and from which place in the queue */
    uint32_t first_contact; /* of those that could be a part of its rig; each is in one body's list */
    bool touches_dynamic;   /* the solver has a contact of it with another dynamic body */
} rig_member;

/* The bodies and joints that one impact passes through. */
typedef struct struck_rig {
    index_array bodies;         /* the two that meet, then the rest, nearest first */
    ARRAY(spatial_vec) changes; /* of their velocities: a run for each direction of the impact */
    index_array links;          /* by body: its link while they are being found, else NONE */
    rig_set set;                /* a link's `index` is into `bodies`, and an immovable body has no link */
    rig group;                  /* all of the set */
    index_array row_joints;     /* by row */
    bool breakable;             /* one of them can break or slip */
} struck_rig;

/* What lives for one slice. */
typedef struct slice {
    double start; /* since the step began */
    double seconds;
    uint32_t trees;        /* a bit for each broad-phase tree that is searched for solid pairs */
    uint32_t sensor_trees; /* the same for pairs with a sensor; 0 if there is none */
    uint32_t version;      /* counts changes of path */
    int64_t budget;        /* how many more events it may take, sensor crossings aside */
    int64_t sensor_budget; /* the same for those, counted in neighbours */
    uint32_t link_budget;  /* how many more links its impacts may pass through */
    uint32_t field_mask;   /* the layers that some field acts on */
    uint32_t first_event, first_keyframe;
    const toi_event *event; /* that the event loop is handling, or NULL */
    contact_array old_contacts;
    manifold_array old_manifolds;
    ARRAY(uint8_t) classes;
    ARRAY(pair_chunk) chunks; /* and one more, where the last ends */
    ARRAY(contact_ref) refs;
    ARRAY(contact_input) inputs;
    bool only_ballistic_balls; /* are awake */
    bool contacts_remade;      /* and the last slice's are the old ones */
    bool any_in_solver;
    bool any_deep;          /* a contact had CONTACT_DEEP */
    bool any_overlap;       /* a contact has an overlap to undo */
    bool any_island;        /* two dynamic bodies have been linked */
    key_array island_edges; /* pairs that impacts have put in one island */
    ARRAY(toi_event) queue; /* a binary heap */
    ARRAY(new_contact) new_contacts;
    index_array woken;      /* sleepers that were hit */
    index_array overloaded; /* joints that an impact overloaded */
    index_array changed;    /* bodies with SLICE_NEEDS_TOI */
    keyframe_array stopped; /* bodies that a hit has stopped, and where */
    ARRAY(part_event) part_events;
    struck_rig struck;
    ARRAY(vec) blocked;            /* by body: the direction in which a static body stops it, or zero */
    ARRAY(f32x4) shifts;           /* by solver index: how far a body is moved to undo overlap */
    ARRAY(float) island_masses;    /* by the body that is the island's root */
    index_array rig_queue;         /* the bodies of the rig that is being found */
    ARRAY(rig_member) rig_members; /* by body, if SLICE_JOINTED */
    index_array next_rig_contacts; /* by contact: the next in a rig_member's list */
    index_array wrapped;           /* bodies that have left the bounds, and those joined to them */
    vec_array clipped[2];          /* the corners of what is under a liquid */
    ARRAY(cell_range) wanted_cells;
    bool cells_missing;                       /* some of those have no parts yet */
    bool cells_evicted;                       /* in making them, so others may now be missing */
    cell_piece_array cell_pieces;             /* that are to have parts */
    index_array new_part_ids, piece_part_ids; /* for renumbering */
    byte_array spare;                         /* for sorting */
} slice;

#endif
