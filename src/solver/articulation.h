/* The solver's articulations, which are a fast path for the commonest rigs: see
 * kernels/articulation_block.h. */
#ifndef CAROM_SOLVER_ARTICULATION_H
#define CAROM_SOLVER_ARTICULATION_H

#include "base/memory.h"
#include "geometry/trajectory.h"
#include "kernels/kernels.h"

typedef struct articulation_record {
    ARTICULATION_MEMBERS(double)
} articulation_record;

typedef struct link_record {
    LINK_MEMBERS(double, vec, spatial_vec)
} link_record;

typedef struct row_record {
    CONTACT_ROW_MEMBERS(double, spatial_vec)
} row_record;

enum {
    ARTICULATION_NUMBERS = sizeof(articulation_record) / sizeof(double),
    LINK_NUMBERS = sizeof(link_record) / sizeof(double),
    ROW_NUMBERS = sizeof(row_record) / sizeof(double)
};

/* A body of an articulation. Its root may be an immovable one. */
typedef struct articulation_link {
    uint32_t id, joint; /* the caller's; the root has no joint */
    uint32_t parent;    /* counted from the root */
    uint32_t contacts;  /* how many it has with immovable bodies */
    vec lever[2];       /* to the pivot, from its centre of mass and from its parent's */
} articulation_link;

typedef struct articulation {
    uint32_t first_link, link_count;
    uint32_t root_index; /* in the solver */
    uint32_t substeps;   /* as in its block */
    uint32_t block, lane;
    bool has_soft_joint;
    bool has_motor;         /* false if none of it can be turning */
    bool two_points, rolls; /* some contact of it has, or does */
} articulation;

typedef struct articulation_set {
    ARRAY(articulation) all;
    ARRAY(articulation_link) links;
    key_array order, spare; /* the low halves are indices into `all`, with the alike side by side */
    ARRAY(articulation_block) blocks;
    ARRAY(link_node) nodes;
    ARRAY(double) records;
    ARRAY(double) scratch; /* an equal part for each share */
    uint32_t shares;       /* into which the blocks are divided, for the threads */
} articulation_set;

/* A record of a block, in one articulation's lane. */
typedef struct lane_cursor {
    double *at;
    size_t width; /* how far apart its numbers are */
} lane_cursor;

/* One of those numbers. */
#define IN_LANE(cursor, record, member)                                                                      \
    (cursor).at[offsetof(record, member) / sizeof(double) * (cursor).width]
#define OF_LINK(cursor, member) IN_LANE(cursor, link_record, member)
#define OF_ROW(cursor, member) IN_LANE(cursor, row_record, member)

/* At the articulation's own record. */
static inline lane_cursor cursor_of(const articulation_set *set, const articulation *group, uint32_t width) {
    return (lane_cursor){set->blocks.at[group->block].records + group->lane, width};
}

/* From there. The rows begin where a link after the last would. */
static inline lane_cursor link_at(lane_cursor cursor, uint32_t link) {
    cursor.at += (ARTICULATION_NUMBERS + (size_t)link * LINK_NUMBERS) * cursor.width;
    return cursor;
}

static inline lane_cursor rows_on(lane_cursor cursor, uint32_t rows) {
    cursor.at += (size_t)rows * ROW_NUMBERS * cursor.width;
    return cursor;
}

#endif
