/* Collision filters: which parts may meet, by layers and groups. A filter can also be the union of many,
 * as for all the proxies beneath a node of a tree. It then meets whatever any of those might. */
#ifndef CAROM_COLLIDE_FILTER_H
#define CAROM_COLLIDE_FILTER_H

#include "base/internal.h"

/* The group of a union of none; and of several that differ, if any is positive. If none is, it is 0. */
#define EMPTY_GROUP INT32_MIN
#define SEVERAL_GROUPS INT32_MAX

typedef struct collision_filter {
    uint32_t layers, mask;
    int32_t group;
    bool sees_sensors;
    bool exclusive; /* it does not meet its own kind, so any number like it can lie on one spot */
} collision_filter;

/* Two sensors must also have one that sees sensors. */
static inline bool filters_may_meet(collision_filter a, collision_filter b) {
    if (a.group == b.group && a.group != 0) {
        return a.group > 0;
    }
    return (a.layers & b.mask && b.layers & a.mask) ||
           (a.group > 0 && b.group > 0 && (a.group == SEVERAL_GROUPS || b.group == SEVERAL_GROUPS));
}

static inline collision_filter make_filter(uint32_t layers, uint32_t mask, int32_t group, bool sees_sensors) {
    return (collision_filter){layers, mask, group, sees_sensors, group != 0 ? group < 0 : !(layers & mask)};
}

#endif
