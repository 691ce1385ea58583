/* Gauss-Seidel projection on the contacts' linear gaps, one row for each. Contacts with no overlap take part
 * too, so that a body is not moved into its other neighbours. */
#include "step/constraints/overlap.h"

#include <string.h>

typedef struct projected_body {
    f32x4 *shift;
    double inverse_mass, inverse_inertia;
    double rn;
} projected_body;

/* A jointed body is not moved, since that would open its joints. */
static projected_body projected(const struct sim *sim, uint32_t id, double rn, f32x4 *unmoved) {
    const struct body *body = &sim->bodies.at[id];
    if (body->type != CAROM_DYNAMIC || body->flags & BODY_JOINTED) {
        return (projected_body){unmoved, 0, 0, rn};
    }
    return (projected_body){&sim->slice.shifts.at[sim->scratch.at[id].solver_index], body->inverse_mass,
                            body->inverse_inertia, rn};
}

static void shift_body(projected_body body, vec normal, double impulse) {
    body.shift->x += (float)(impulse * body.inverse_mass * normal.x);
    body.shift->y += (float)(impulse * body.inverse_mass * normal.y);
    body.shift->z += (float)(impulse * body.inverse_inertia * body.rn);
}

/* Two faces that lie on each other are parted without being turned. */
static void project_contact(const struct sim *sim, uint32_t index, const contact_input *input,
                            double max_shift) {
    const contact_ref *ref = &sim->slice.refs.at[index];
    bool deeper = input->gap[1] < input->gap[0];
    bool flat = input->two_points && input->gap[!deeper] < sim->tolerance.contact_margin;
    f32x4 unmoved = {0, 0, 0, 0};
    projected_body a = projected(sim, ref->body_a, flat ? 0 : input->rn_a[deeper], &unmoved);
    projected_body b = projected(sim, ref->body_b, flat ? 0 : input->rn_b[deeper], &unmoved);
    vec normal = {input->normal_x, input->normal_y};
    double parted = dot(normal, (vec){b.shift->x - a.shift->x, b.shift->y - a.shift->y}) + b.shift->z * b.rn -
                    a.shift->z * a.rn;
    double wanted = min_f64(sim->contacts.at[index].overlap, max_shift) - max_f64(input->gap[deeper], 0);
    double inverse_mass = a.inverse_mass + b.inverse_mass + a.inverse_inertia * squared(a.rn) +
                          b.inverse_inertia * squared(b.rn);
    if (parted < wanted && inverse_mass > 0) {
        shift_body(a, normal, (parted - wanted) / inverse_mass);
        shift_body(b, normal, (wanted - parted) / inverse_mass);
        sim->scratch.at[ref->body_a].flags |= a.inverse_mass > 0 ? SLICE_SHIFTED : 0;
        sim->scratch.at[ref->body_b].flags |= b.inverse_mass > 0 ? SLICE_SHIFTED : 0;
    }
}

/* No body moves faster than the push speed, however many overlap it. */
static void apply_shift(struct sim *sim, uint32_t index, double max_shift) {
    uint32_t id = sim->solver.body_ids.at[index];
    f32x4 shift = sim->slice.shifts.at[index];
    double distance = vec_length((vec){shift.x, shift.y});
    double turn = fabs((double)shift.z);
    if (distance + turn == 0) {
        return;
    }
    double max_turn = MAX_BIAS_SPIN * sim->slice.seconds;
    float share =
        (float)min_f64(max_shift / max_f64(distance, max_shift), max_turn / max_f64(turn, max_turn));
    f32x4 *moved = &sim->solver.displacement.at[index];
    *moved = (f32x4){moved->x + share * shift.x, moved->y + share * shift.y, moved->z + share * shift.z, 0};
    sim->scratch.at[id].flags |= SLICE_SOLVER_MOVED;
}

void undo_overlaps(struct sim *sim) {
    const struct solver *solver = &sim->solver;
    if (!array_resize(&sim->heap, &sim->slice.shifts, solver->end_dynamic)) {
        return;
    }
    memset(sim->slice.shifts.at, 0, solver->end_dynamic * sizeof(f32x4));
    double max_shift = sim->tolerance.max_push_speed * sim->slice.seconds;
    for (int pass = 0; pass < OVERLAP_PASSES; pass++) {
        for (uint32_t i = 0; i < sim->contacts.count; i++) {
            const contact_ref *ref = &sim->slice.refs.at[i];
            bool reached = (sim->scratch.at[ref->body_a].flags | sim->scratch.at[ref->body_b].flags) &
                           (SLICE_OVERLAPPING | SLICE_SHIFTED);
            const contact_input *input = reached ? solver_input_of(sim, i) : NULL;
            if (input) {
                project_contact(sim, i, input, max_shift);
            }
        }
    }
    for (uint32_t index = solver->first_dynamic; index < solver->end_dynamic; index++) {
        apply_shift(sim, index, max_shift);
    }
    EACH (struct contact, contact, sim->contacts) {
        contact->overlap = max_f32(contact->overlap - (float)(OVERLAP_RELEASE * max_shift), 0);
    }
}
