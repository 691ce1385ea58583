/* What a slice works with and then forgets. The memory is kept, so a warmed-up step asks for none. */
#ifndef CAROM_STEP_SCRATCH_H
#define CAROM_STEP_SCRATCH_H

#include "base/memory.h"
#include "kernels/kernels.h"
#include "step/records.h"

/* A contact as the solver wants it. */
typedef struct seat {
    uint32_t body_a, body_b;
    uint32_t contact;
    uint32_t lever; /* NONE between discs */
    float normal_x, normal_y, gap;
    float rim_a, rim_b;
    float friction, restitution, rolling;
} seat;

typedef struct lever_seat {
    float lever_a[2], lever_b[2];
    float second_gap;
    float surface_speed;
} lever_seat;

typedef enum due_kind { DUE_IMPACT, DUE_GUARD, DUE_CROSSING, DUE_RECHECK, DUE_RENEWAL } due_kind;

/* Something foreseen for a pair of parts, or for one body's forces. */
typedef struct due {
    double time;
    uint64_t key;
    uint32_t body_a, body_b;
    uint32_t stamp;
    uint32_t kind;
} due;

/* A contact made during the impacts, in a list of one of its bodies. */
typedef struct met_contact {
    contact made;
    uint32_t next;
    uint32_t replaces; /* a dormant contact, or NONE */
} met_contact;

/* An event that may have to be dropped, because another piece of the same shape already accounts for it. */
typedef struct piece_event {
    uint64_t shapes, parts; /* keys */
    uint32_t event;
} piece_event;

/* A body's motion just after an impact. */
typedef struct knot {
    uint32_t body, other;
    double time; /* since the step began */
    motion after;
    vec point;
} knot;

typedef ARRAY(contact) contact_array;
typedef ARRAY(patch) patch_array;
typedef ARRAY(carom_event) event_array;
typedef ARRAY(dormant_contact) dormant_array;
typedef ARRAY(knot) knot_array;

/* What lives for one slice. */
typedef struct slice {
    double start; /* since the step began */
    double seconds;
    uint32_t trees; /* those that are searched */
    uint32_t stamp; /* counts changes of path */
    int64_t budget; /* of impacts */
    uint32_t first_event;
    contact_array old_contacts;
    patch_array old_patches;
    ARRAY(seat) seats;
    ARRAY(lever_seat) lever_seats;
    key_array watched; /* near pairs that the solver does not have */
    ARRAY(due) queue;  /* a heap */
    ARRAY(met_contact) met;
    index_array stirred; /* sleepers that were hit */
    index_array snapped; /* joints that an impact overloaded */
    index_array changed; /* bodies that are pending */
    ARRAY(piece_event) piece_events;
    byte_array spare; /* for sorting */
} slice;

/* How a joint's measure, such as a length or an angle, changes as its two bodies move. */
typedef struct jacobian {
    vec linear; /* for b; a's is the opposite */
    double lever_a, lever_b;
    double value;
} jacobian;

/* A constraint of a joint in one dimension. */
typedef struct joint_row {
    uint32_t joint;
    uint32_t slot[2];
    uint8_t gauge, duty, force;
    bool lone; /* the only joint of a body that hangs from something immovable */
    double target;
    double stiffness, damping, limit; /* as impulses over a sub-step */
    double impulse;
    jacobian now;
} joint_row;

/* Constraints of one colour share no body. Those that find no colour get a block each. */
enum { COLORS = 24, CONTACT_BATCHES = 2 * (COLORS + 1) };

typedef struct solver {
    solver_context context;
    ARRAY(quad) velocity, coasting, moved, kept, gained;
    index_array owners; /* of the slots that hold dynamic bodies; stand-ins for the rest follow */
    ARRAY(uint8_t) colors;

    ARRAY(contact_block) blocks;
    ARRAY(lever_block) levers;
    ARRAY(uint8_t) traits;
    index_array occupants; /* the seat in each lane, or NONE */
    contact_batch batches[CONTACT_BATCHES];
    uint32_t batch_count;

    ARRAY(pin_block) pins;
    index_array pinned; /* the joint in each lane, or NONE */
    ARRAY(joint_row) rows;
    ARRAY(seat) jammed;
} solver;

#endif
