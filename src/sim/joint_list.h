/* The lists that joints are in: for each body, one of its dormant joints and one of the rest; and one of the
 * awake joints in the order of creation. */
#ifndef CAROM_SIM_JOINT_LIST_H
#define CAROM_SIM_JOINT_LIST_H

#include "sim/sim.h"

/* Whether `owner` is the one of the joint's dynamic bodies that lists it, so that going through the joints of
 * several bodies meets each once. */
static inline bool lists_joint(const struct sim *sim, uint32_t owner, const struct joint *joint) {
    return joint->body[0] == owner || !is_dynamic(sim, joint->body[0]);
}

/* Its first dynamic body. */
static inline uint32_t dynamic_end(const struct sim *sim, const struct joint *joint) {
    return joint->body[!is_dynamic(sim, joint->body[0])];
}

/* Counts no further than `max`. */
INTERNAL uint32_t joints_on(const struct sim *sim, uint32_t owner, uint32_t max);
/* Whether it is the only joint of a dynamic body, and joins that to an immovable one. */
INTERNAL bool is_lone_pendulum(const struct sim *sim, const struct joint *joint);

INTERNAL void link_joint(struct sim *sim, uint32_t id);
/* Wakes its bodies and frees its slot. */
INTERNAL void remove_joint(struct sim *sim, uint32_t id);

/* For a body that has just been disabled or enabled: makes its joints dormant, or ends that. */
INTERNAL void relink_joints(struct sim *sim, uint32_t owner);

/* Into the order of their creation. False if out of memory. */
INTERNAL bool sort_joints(struct sim *sim, index_array *ids);

/* Can be called again after running out of memory. */
INTERNAL bool list_awake_joints(struct sim *sim);

#endif
