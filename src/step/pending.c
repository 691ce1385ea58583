/* Each job is idempotent, so after running out of memory all can be tried again. */
#include "step/pending.h"

#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/joint_list.h"
#include "sim/path.h"
#include "sim/removed_contacts.h"
#include "sim/sleep.h"
#include "step/joints/breaking.h"
#include "step/start_asleep.h"

static bool is_finite_contact(const struct contact *pair) {
    return isfinite(pair->forces.normal[0] + pair->forces.normal[1] + pair->forces.tangent +
                    pair->forces.rolling + pair->mean_force + pair->overlap);
}

/* The forces that threw a body out of range must not be warm-started from. */
static bool report_overflows(struct sim *sim) {
    EACH (struct contact, pair, sim->contacts) {
        *pair = is_finite_contact(pair)
                    ? *pair
                    : (struct contact){.key = pair->key, .manifold = NONE, .flags = pair->flags};
    }
    EACH (uint32_t, id, sim->awake) {
        struct body *body = &sim->bodies.at[*id];
        if (!(body->flags & BODY_OVERFLOWED)) {
            continue;
        }
        if (!report_body(sim, CAROM_EVENT_OVERFLOW, *id, 0)) {
            return false;
        }
        clear_flags(&body->flags, BODY_OVERFLOWED);
        set_static_path(sim, *id);
        EACH_JOINT (link, sim, *id) {
            for (int i = 0; i < JOINT_FORCES; i++) {
                sim->joints.at[link].forces[i] = 0;
            }
            sim->joints.at[link].lag = 0;
        }
        sim->overflowed = *id;
    }
    sim->dirty.any_overflowed = false;
    return true;
}

bool flush_pending_slow(struct sim *sim) {
    return (!sim->dirty.any_overflowed || report_overflows(sim)) &&
           (!sim->dirty.any_breakable || break_overloaded_joints(sim)) &&
           (sim->woken.count == 0 || propagate_waking(sim)) &&
           (!sim->dirty.any_removed_part || (merge_incoming_contacts(sim) && settle_removed_contacts(sim))) &&
           (!sim->dirty.any_starts_asleep ||
            (merge_incoming_contacts(sim) && ready_bodies_that_start_asleep(sim))) &&
           merge_incoming_contacts(sim) && (!sim->dirty.any_ready_to_sleep || sleep_ready_bodies(sim)) &&
           ((!sim->dirty.awake_stale && sim->counters.awake_sorted == sim->awake.count) ||
            sort_awake_list(sim)) &&
           (!sim->dirty.joints_stale || list_awake_joints(sim));
}
