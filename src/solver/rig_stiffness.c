/* Implicit stiffness damps a swing, so only so much is taken as the link's own inertia cannot cover. Joints
 * that contradict each other have loads without bound, so it is never stiffer than a joint. */
#include "solver/rig_stiffness.h"

#include "solver/rig_rows.h"

/* A rod under tension T resists being swung aside as a spring of T / length does. Returns the stiffness that
 * its sway row needs. */
static double needed_sway(const rig_set *set, const rigid_joint *joint, const rig_row *sway, double load,
                          double *mass) {
    double a = sway->axis == AXIS_SIDEWAYS_B ? 0 : set->links.at[sway->link[0]].mass;
    double b = sway->axis == AXIS_SIDEWAYS_A ? 0 : set->links.at[sway->link[1]].mass;
    *mass = a > 0 && b > 0 ? a * b / (a + b) : a + b;
    load /= sway->axis == AXIS_SIDEWAYS_A ? joint->geometry.weight[1] : 1;
    return sway->value > 0 ? min_f64(2 * load / sway->value, set->rows.at[joint->rows.first].stiffness) : 0;
}

/* `added` is to make up what `own` lacks of `needed`. Returns whether it changed. */
ALWAYS_INLINE bool fit_stiffness(rig *group, double needed, double own, double margin, double *added) {
    double was = *added;
    if (needed >= margin * (own + was)) {
        *added = max_f64(needed - own, 0);
    }
    if (needed > group->swing * own) {
        group->swing = needed / own;
    }
    group->stiffened |= *added > 0;
    return *added != was;
}

/* Sums each link's moment, and fits the sway rows. */
static bool load_links(const rig_set *set, rig *group, double seconds, double margin) {
    bool changed = false;
    EACH_IN (const rigid_joint, joint, set->joints, group->joints) {
        double load = vec_length(impulse_of_joint(set, joint, false).linear);
        set->links.at[joint->link[0]].moment += load * joint->lever[0];
        set->links.at[joint->link[1]].moment += load * joint->lever[1];
        for (rig_row *sway = &set->rows.at[joint->rows.end - 1]; sway->kind == ROW_SWAY; sway--) {
            double mass = 0;
            double needed = needed_sway(set, joint, sway, load * seconds, &mass);
            changed |= fit_stiffness(group, needed, mass, margin, &sway->stiffness);
        }
    }
    return changed;
}

bool stiffen_rig(const rig_set *set, rig *restrict group, double seconds, double margin) {
    group->stiffened = false;
    bool changed = load_links(set, group, seconds, margin);
    EACH_IN (rig_link, link, set->links, group->links) {
        changed |= link->inertia > 0 &&
                   fit_stiffness(group, min_f64(link->moment * seconds, group->max_added_inertia),
                                 link->inertia, margin, &link->added_inertia);
        link->moment = 0;
    }
    group->factored &= !changed;
    return changed;
}
