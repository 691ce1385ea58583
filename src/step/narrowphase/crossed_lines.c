/* The minimum translation vector of all the two bodies' lines together, among the directions along and across
 * them. One body is taken as fixed, and the other as moved. */
#include "step/narrowphase/crossed_lines.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/images.h"
#include "step/narrowphase/update_contact.h"

/* Two lines that are near each other. */
typedef struct line_pair {
    uint32_t contact;
    double sign; /* 1 if the contact's normal points from the fixed line to the moved one, else -1 */
    vec fixed[2], moved[2];
    double radii;
} line_pair;

/* Those of two bodies. */
typedef struct line_pairs {
    uint32_t count;
    line_pair at[MAX_LINE_PAIRS];
} line_pairs;

/* Distances along a direction. */
typedef struct overlap_span {
    double from, to;
} overlap_span;

/* Adds those whose first part is on the body `first`. The contacts of fat AABBs depend on history, and are
 * passed over. */
static void list_line_pairs(const struct sim *sim, uint32_t first, uint32_t second, bool second_moves,
                            line_pairs *lines) {
    EACH_PART (part_id, sim, first) {
        const struct part *a = &sim->parts.at[part_id];
        for (uint32_t i = contact_lower_bound(&sim->contacts, key_of(part_id, 0));
             i < sim->contacts.count && key_high(sim->contacts.at[i].key) == part_id; i++) {
            uint32_t other_id = key_low(sim->contacts.at[i].key);
            const struct part *b = &sim->parts.at[other_id];
            if (b->body != second || a->point_count != 2 || b->point_count != 2 ||
                (a->flags | b->flags) & PART_SENSOR || lines->count == MAX_LINE_PAIRS ||
                !aabb_overlap(sim->broad.proxies.at[part_id].swept, sim->broad.proxies.at[other_id].swept)) {
                continue;
            }
            posed_hull at[2];
            pose_together(sim, a, &at[!second_moves], b, &at[second_moves]);
            line_pair *pair = &lines->at[lines->count++];
            *pair = (line_pair){i, second_moves ? 1 : -1, .radii = a->radius + b->radius};
            for (int end = 0; end < 2; end++) {
                pair->fixed[end] = to_world(at[0].frame, at[0].shape.points[end]);
                pair->moved[end] = to_world(at[1].frame, at[1].shape.points[end]);
            }
        }
    }
}

/* Widens the span to hold how far a point goes in a direction to meet a line, times `scale`, if it does. */
static void cast_end(vec point, vec direction, const vec line[2], double scale, overlap_span *span) {
    vec along = vec_sub(line[1], line[0]);
    vec offset = vec_sub(line[0], point);
    double slant = cross(direction, along);
    double share = slant == 0 ? -1 : cross(offset, direction) / slant;
    if (share >= 0 && share <= 1) {
        double distance = scale * dot(vec_mul_add(offset, along, share), direction);
        *span = (overlap_span){min_f64(span->from, distance), max_f64(span->to, distance)};
    }
}

/* Over which the moved line would cross the fixed one. It is empty if they would miss. */
static overlap_span span_of_crossing(const line_pair *pair, vec direction) {
    overlap_span span = {HUGE_VAL, -HUGE_VAL};
    for (int end = 0; end < 2; end++) {
        cast_end(pair->moved[end], direction, pair->fixed, 1, &span);
        cast_end(pair->fixed[end], direction, pair->moved, -1, &span);
    }
    return span;
}

/* To the first place where no lines cross, and there is room for their radii. It is 0 if none cross now. */
static double distance_to_clear(const line_pairs *lines, vec direction) {
    overlap_span spans[MAX_LINE_PAIRS];
    for (uint32_t i = 0; i < lines->count; i++) {
        spans[i] = span_of_crossing(&lines->at[i], direction);
    }
    double distance = 0;
    for (bool further = true; further;) {
        further = false;
        for (uint32_t i = 0; i < lines->count; i++) {
            double radii = lines->at[i].radii;
            if (spans[i].from - (distance > 0 ? radii : 0) <= distance && spans[i].to >= 0 &&
                spans[i].to + radii > distance) {
                distance = spans[i].to + radii;
                further = true;
            }
        }
    }
    return distance;
}

static bool find_crossing(const line_pair *pair, vec *point) {
    vec along = vec_sub(pair->moved[1], pair->moved[0]);
    overlap_span span = {HUGE_VAL, -HUGE_VAL};
    cast_end(pair->moved[0], along, pair->fixed, 1 / dot(along, along), &span);
    *point = vec_mul_add(pair->moved[0], along, span.to);
    return span.to >= 0 && span.to <= 1;
}

/* The normal is the way that the moved body goes. Its count is 0 if no lines cross. */
static manifold shortest_way_out(const line_pairs *lines) {
    manifold best = {.gap = -HUGE_VAL};
    for (const line_pair *pair = lines->at; pair < lines->at + lines->count; pair++) {
        for (int i = 0; i < 8; i++) {
            const vec *line = i < 4 ? pair->fixed : pair->moved;
            vec direction = vec_unit(vec_sub(line[i % 2], line[1 - i % 2]));
            direction = i % 4 < 2 ? vec_perp(direction) : direction;
            double gap = -distance_to_clear(lines, direction);
            best = gap > best.gap && gap < 0 ? (manifold){direction, gap, .count = 1} : best;
        }
    }
    return best;
}

static void uncross_bodies(struct sim *sim, uint32_t fixed, uint32_t moved) {
    line_pairs lines;
    lines.count = 0;
    list_line_pairs(sim, fixed, moved, true, &lines);
    list_line_pairs(sim, moved, fixed, false, &lines);
    manifold way = shortest_way_out(&lines);
    for (const line_pair *pair = lines.at; pair < lines.at + lines.count && way.count > 0; pair++) {
        contact_input *input = solver_input_of(sim, pair->contact);
        if (!input) {
            continue;
        }
        manifold found = {vec_scale(way.normal, pair->sign), way.gap, .points = {{.gap = way.gap}}};
        found.count = find_crossing(pair, &found.points[0].at);
        sim->contacts.at[pair->contact].flags &= ~(uint32_t)CONTACT_DEEP;
        if (found.count > 0 || dot(found.normal, (vec){input->normal_x, input->normal_y}) < 0) {
            replace_manifold(sim, pair->contact, &found);
        }
        input->friction = 0;
    }
}

void uncross_lines(struct sim *sim, uint32_t index) {
    const contact_input *input = solver_input_of(sim, index);
    const struct part *a = &sim->parts.at[key_high(sim->contacts.at[index].key)];
    const struct part *b = &sim->parts.at[key_low(sim->contacts.at[index].key)];
    if (input && lines_cross(a, b, -depth_of(input))) {
        uncross_bodies(sim, a->body, b->body);
    }
}
