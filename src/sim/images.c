/* Images are chosen by the middles of the parts' boxes. Only where two are so long that either of two images
 * could touch does it take their gaps to decide. */
#include "sim/images.h"

typedef struct hull_box {
    vec middle, size;
} hull_box;

static hull_box box_of_hull(const posed_hull *at) {
    vec min;
    vec max;
    hull_span(&at->shape, at->frame, &min, &max);
    return (hull_box){vec_lerp(min, max, 0.5), vec_sub(max, min)};
}

/* An immovable rectangle or segment, which lies along the axes and does not turn. */
static bool is_level(const struct sim *sim, const struct part *part, const posed_hull *at) {
    bool level = !is_dynamic(sim, part->body) && sim->bodies.at[part->body].motion.spin == 0 &&
                 (at->shape.count == 2 || at->shape.count == 4);
    for (uint32_t face = 0; level && face < at->shape.count; face++) {
        vec normal = rotate(at->frame.rotation, at->shape.normals[face]);
        level = fabs(normal.x * normal.y) < 1e-9;
    }
    return level;
}

/* The shifts along one axis that may bring a part nearest. */
typedef struct axis_shifts {
    double at[2];
    int count;
} axis_shifts;

/* `level_length` is 0 unless the part is level. `lengths` is of the two together. */
static axis_shifts shifts_along(double period, double offset, double level_length, double lengths) {
    if (period > 0 && level_length >= period) {
        return (axis_shifts){{-offset}, 1};
    }
    double nearest = periods_to_cancel(offset, period);
    double next = nearest + (offset + nearest > 0 ? -period : period);
    return (axis_shifts){{nearest, next}, period > 0 && fabs(offset + next) < lengths / 2 ? 2 : 1};
}

vec image_shift(const struct sim *sim, const struct part *part, const posed_hull *at,
                const posed_hull *other) {
    if (at->shape.endless || other->shape.endless) {
        return ZERO_VEC;
    }
    vec period = sim->broad.wrap.period;
    hull_box own = box_of_hull(at);
    hull_box target = box_of_hull(other);
    vec offset = vec_sub(own.middle, target.middle);
    double margin = sim->tolerance.contact_margin;
    double grown = 2 * (at->shape.radius + other->shape.radius + margin);
    vec level = is_level(sim, part, at) ? vec_add(own.size, (vec){margin, margin}) : ZERO_VEC;
    axis_shifts x = shifts_along(period.x, offset.x, level.x, own.size.x + target.size.x + grown);
    axis_shifts y = shifts_along(period.y, offset.y, level.y, own.size.y + target.size.y + grown);
    vec best = {x.at[0], y.at[0]};
    double min_gap = HUGE_VAL;
    for (int i = 0; x.count * y.count > 1 && i < x.count * y.count; i++) {
        vec shift = {x.at[i % x.count], y.at[i / x.count]};
        posed_hull image = {at->shape, {vec_add(at->frame.position, shift), at->frame.rotation}};
        double gap = gap_between(&image, other);
        best = gap < min_gap ? shift : best;
        min_gap = min_f64(gap, min_gap);
    }
    return best;
}

vec image_shift_in_motion(const struct sim *sim, const struct part *part, const motion *state,
                          const struct part *other, const motion *other_state) {
    const wrapping *wrap = &sim->broad.wrap;
    double reach =
        part->max_extent + part->radius + other->max_extent + other->radius + sim->tolerance.contact_margin;
    if (2 * reach < shortest_period(wrap) &&
        !((part->flags | other->flags) & PART_WALL)) { /* the centres will do */
        return wrap_shift(wrap, vec_sub(state->center, other_state->center));
    }
    sweep sweeps[2] = {part_sweep(sim, part), part_sweep(sim, other)};
    posed_hull at = posed_sweep(&sweeps[0], state);
    posed_hull target = posed_sweep(&sweeps[1], other_state);
    return image_shift(sim, part, &at, &target);
}

/* Of the multiples of the period that lie between two shifts. */
static void count_periods(double period, double least, double most, int *first, int *count) {
    if (period == 0) {
        *count = least <= 0 && most >= 0;
        return;
    }
    double low = max_f64(ceil(least / period), -MAX_WRAPS);
    double high = min_f64(floor(most / period), MAX_WRAPS);
    *first = low <= high ? (int)low : 0;
    *count = low <= high ? (int)(high - low) + 1 : 0;
}

image_range images_over(const struct sim *sim, bool only_itself, aabb own, aabb other) {
    image_range range = {sim->broad.wrap.period, {0, 0}, {1, 1}};
    if (!only_itself) {
        count_periods(range.period.x, (double)other.min_x - own.max_x, (double)other.max_x - own.min_x,
                      &range.first[0], &range.count[0]);
        count_periods(range.period.y, (double)other.min_y - own.max_y, (double)other.max_y - own.min_y,
                      &range.first[1], &range.count[1]);
    }
    return range;
}
