/* Serial passes over the solver's contacts. */
#include "step/narrowphase/deep_contacts.h"

#include "base/sort.h"
#include "sim/ground.h"
#include "sim/images.h"
#include "step/narrowphase/crossed_lines.h"
#include "step/narrowphase/crushing.h"
#include "step/narrowphase/update_contact.h"

/* A contact between an immovable part and a dynamic one. */
typedef struct ground_contact {
    ground surface;
    bool ground_is_b;
    posed_hull below, rider;
    vec center; /* the rider's centroid */
    double size;
} ground_contact;

/* Of the faces that the rider's centre is in front of and that are not hidden there, the one that it is least
 * deep in. */
static manifold outer_face_contact(const ground_contact *pair) {
    manifold best = {.gap = -HUGE_VAL};
    const hull *shape = &pair->below.shape;
    for (uint32_t face = 0; face < shape->count && !hull_is_circle(shape); face++) {
        ground_face nearest = nearest_on_face(&pair->below, face, pair->center, pair->surface.tolerance);
        vec offset = vec_sub(pair->center, nearest.point);
        bool beside = hull_is_circle(&pair->rider.shape) &&
                      fabs(cross(nearest.normal, offset)) > 3 * pair->surface.tolerance;
        if (dot(nearest.normal, offset) <= 0 || beside ||
            is_hidden(&pair->surface, nearest.point, nearest.normal)) {
            continue;
        }
        manifold found = {0};
        collide_with_face(&pair->below, face, &pair->rider, pair->ground_is_b, &found);
        best = found.count > 0 && found.gap > best.gap ? found : best;
    }
    return best;
}

/* One point on the line through the rider's centre, so that it comes out without being turned. */
static manifold exit_contact(const ground_contact *pair, ground_face exit) {
    const posed_hull *rider = &pair->rider;
    vec inward = unrotate(rider->frame.rotation, vec_negate(exit.normal));
    vec deepest = to_world(rider->frame, rider->shape.points[hull_support(&rider->shape, inward, 0)]);
    double gap = dot(exit.normal, vec_sub(deepest, exit.point)) - rider->shape.radius;
    return (manifold){pair->ground_is_b ? vec_negate(exit.normal) : exit.normal, gap, .count = 1,
                      .points = {{pair->center, gap}}};
}

static void avoid_inner_edges(struct sim *sim, uint32_t index, uint32_t ground_id, uint32_t rider_id) {
    const struct part *rider = &sim->parts.at[rider_id];
    ground_contact pair = {ground_under(sim, ground_id, rider_id), ground_id > rider_id,
                           posed_part(sim, &sim->parts.at[ground_id]), posed_part(sim, rider),
                           .size = 2 * rider->inscribed_radius + sim->tolerance.seam_height};
    pair.below = image_near(sim, &sim->parts.at[ground_id], pair.below, &pair.rider);
    pair.center = to_world(pair.rider.frame, rider->centroid);
    manifold found;
    ground_face exit;
    collide(pair.ground_is_b ? &pair.rider : &pair.below, pair.ground_is_b ? &pair.below : &pair.rider,
            HUGE_VAL, &(seam_rules){0}, &found);
    const contact_input *input = solver_input_of(sim, index);
    if (found.gap < 0 && is_buried(&pair.surface, pair.center) &&
        find_exit(&pair.surface, pair.center, pair.size, &exit)) {
        found = exit_contact(&pair, exit);
    } else if (dot(found.normal, (vec){input->normal_x, input->normal_y}) > FLAT_LANDING_MIN_COS &&
               is_manifold_hidden(&pair.surface, &found, pair.ground_is_b ? -1 : 1)) {
        found = outer_face_contact(&pair);
    } else {
        return;
    }
    replace_manifold(sim, index, &found);
    if (found.count > 0 &&
        sim->bodies.at[rider->body].flags & BODY_OVERLAPPING) { /* its depth is measured anew */
        sim->contacts.at[index].overlap = FAR_AWAY;
    }
}

static void note_deep_contact(struct sim *sim, uint32_t index) {
    const contact_ref *ref = &sim->slice.refs.at[index];
    if (is_dynamic(sim, ref->body_a) && is_dynamic(sim, ref->body_b)) {
        uncross_lines(sim, index);
    } else {
        body_scratch *rider = &sim->scratch.at[is_dynamic(sim, ref->body_a) ? ref->body_a : ref->body_b];
        rider->flags = (rider->flags & ~(uint32_t)SLICE_BALL) | SLICE_SUNK;
    }
    sim->contacts.at[index].flags &= ~(uint32_t)CONTACT_DEEP;
}

static void meet_outer_surface(struct sim *sim, uint32_t index) {
    const contact_ref *ref = &sim->slice.refs.at[index];
    uint64_t key = sim->contacts.at[index].key;
    bool a_rides = is_dynamic(sim, ref->body_a);
    uint32_t ground_id = a_rides ? key_low(key) : key_high(key);
    if (a_rides != is_dynamic(sim, ref->body_b) && solver_input_of(sim, index) &&
        !(sim->parts.at[ground_id].flags & (PART_WALL | PART_ONE_WAY))) {
        avoid_inner_edges(sim, index, ground_id, a_rides ? key_high(key) : key_low(key));
    }
}

/* The solver sees each point no deeper than the overlap leaves it, and just touching. */
static void set_overlap_aside(struct sim *sim, uint32_t index) {
    float zero_gap = (float)sim->tolerance.zero_gap;
    struct contact *contact = &sim->contacts.at[index];
    contact_input *input = solver_input_of(sim, index);
    contact->overlap = input ? max_f32(min_f32(contact->overlap, (float)depth_of(input) - zero_gap), 0) : 0;
    if (!input || contact->overlap == 0) {
        return;
    }
    for (int point = 0; point < 2; point++) {
        input->gap[point] =
            max_f32(input->gap[point], min_f32(input->gap[point] + contact->overlap, -zero_gap));
    }
    const contact_ref *ref = &sim->slice.refs.at[index];
    sim->scratch.at[ref->body_a].flags |= is_dynamic(sim, ref->body_a) ? SLICE_OVERLAPPING : 0;
    sim->scratch.at[ref->body_b].flags |= is_dynamic(sim, ref->body_b) ? SLICE_OVERLAPPING : 0;
    sim->slice.any_overlap = true;
}

void update_deep_contacts(struct sim *sim) {
    const struct contact *contacts = sim->contacts.at;
    const contact_ref *refs = sim->slice.refs.at;
    const body_scratch *scratch = sim->scratch.at;
    uint32_t count = sim->contacts.count;
    for (uint32_t i = 0; i < count; i++) {
        if (contacts[i].flags & CONTACT_DEEP) {
            note_deep_contact(sim, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (refs[i].input != NONE &&
            (scratch[refs[i].body_a].flags | scratch[refs[i].body_b].flags) & SLICE_SUNK) {
            meet_outer_surface(sim, i);
        }
        if (contacts[i].overlap > 0) {
            set_overlap_aside(sim, i);
        }
    }
    release_crushed_bodies(sim);
}
