/* Events, the budget and the contact cache, after an impact. */
#include "step/toi/impact_outcome.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/path.h"
#include "sim/stop_on_hit.h"
#include "step/toi/fallback.h"

void land_pair(struct sim *sim, uint64_t key, double time, vec point, vec normal) {
    struct contact *pair = find_or_add_contact(sim, key);
    if (!pair || !array_push(&sim->heap, &sim->slice.island_edges, key)) {
        return;
    }
    if (!(pair->flags & CONTACT_TOUCHING)) {
        report_pair(sim, CAROM_EVENT_BEGIN, key, time, point, normal);
        stop_on_hit(sim, key, time, point);
    }
    pair->flags |= CONTACT_TOUCHING | CONTACT_LOADED;
    sim->scratch.at[sim->parts.at[key_high(key)].body].flags |= SLICE_LANDED;
    sim->scratch.at[sim->parts.at[key_low(key)].body].flags |= SLICE_LANDED;
}

static void add_keyframes(struct sim *sim, const impact_outcome *outcome) {
    const uint32_t ids[2] = {sim->parts.at[key_high(outcome->key)].body,
                             sim->parts.at[key_low(outcome->key)].body};
    for (int side = 0; side < 2; side++) {
        keyframe made = {ids[side],
                         outcome->impulse > 0 ? ids[!side] : NONE,
                         sim->slice.start + outcome->time,
                         true_motion(&sim->paths.at[ids[side]], outcome->time),
                         outcome->point,
                         false};
        if (is_dynamic(sim, ids[side]) && !is_stopped(sim, ids[side])) {
            (void)array_push(&sim->heap, &sim->keyframes, made);
        }
    }
}

void finish_impact(struct sim *sim, const impact_outcome *outcome) {
    if (outcome->impulse > 0) {
        report_impact(sim, outcome->key, outcome->time, outcome->point, outcome->normal, outcome->speed,
                      outcome->impulse);
    }
    sim->stats.impacts++;
    /* Elastic impacts can go on by the thousand. Those that lose energy must not come ever faster. */
    bool clamps = !charge_event(sim, outcome->key, outcome->loss + ELASTIC_COLLAPSE_COUNT) || outcome->clamps;
    bool stopped = outcome->impulse > 0 && stop_on_hit(sim, outcome->key, outcome->time, outcome->point);
    if ((outcome->lands || clamps) && !stopped) {
        land_pair(sim, outcome->key, outcome->time, outcome->point, outcome->normal);
    }
    if (clamps && !stopped) {
        clamp_pair(sim, outcome->key, &outcome->normal, outcome->time);
    }
    if (sim->keep_keyframes) {
        add_keyframes(sim, outcome);
    }
}
