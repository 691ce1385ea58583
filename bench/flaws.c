#include "flaws.h"

#include <math.h>
#include <stdlib.h>

static double distance(carom_vec a, carom_vec b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static carom_vec turned(carom_vec v, double angle) {
    return (carom_vec){v.x * cos(angle) - v.y * sin(angle), v.x * sin(angle) + v.y * cos(angle)};
}

static carom_vec from_origin(const thing *item, carom_vec point) {
    return turned((carom_vec){point.x - item->position.x, point.y - item->position.y}, -item->angle);
}

static double left_edge(const thing *ball) {
    return ball->position.x - ball->radius;
}

static int by_left_edge(const void *a, const void *b) {
    return (left_edge(a) > left_edge(b)) - (left_edge(a) < left_edge(b));
}

enum { OVERLAP_BINS = 20000 }; /* each a hundredth of a percent */

static size_t bin_of(double share) {
    return (size_t)fmin(1e4 * share, OVERLAP_BINS - 1);
}

/* The 99th percentile of `count` overlaps, in percent. */
static double last_percentile(const size_t *bins, size_t count) {
    size_t bin = 0;
    for (size_t within = bins[0]; 100 * within < 99 * count;) {
        within += bins[++bin];
    }
    return (double)bin / 100;
}

static double percentile_of_overlaps(const thing *balls, size_t count) {
    size_t *bins = zeroed(OVERLAP_BINS, sizeof *bins);
    size_t touching = 0;
    for (const thing *a = balls; a < balls + count; a++) {
        for (const thing *b = a + 1; b < balls + count && left_edge(b) < a->position.x + a->radius; b++) {
            double depth = a->radius + b->radius - distance(a->position, b->position);
            if (depth > 0) {
                bins[bin_of(depth / fmin(a->radius, b->radius))]++;
                touching++;
            }
        }
    }
    double percent = last_percentile(bins, touching);
    free(bins);
    return percent;
}

static double measure_overlap(const plan *scene, const thing *end) {
    thing *balls = zeroed(scene->thing_count, sizeof *balls);
    size_t count = 0;
    bool escaped = false;
    for (const thing *item = end; item < end + scene->thing_count; item++) {
        carom_vec at = item->position;
        if (item->type == CAROM_DYNAMIC && item->corners == 0) {
            balls[count++] = *item;
            escaped |= at.y < 0 || (scene->room.x > 0 && (at.x < 0 || at.x > scene->room.x));
        }
    }
    qsort(balls, count, sizeof *balls, by_left_edge);
    double percent = escaped ? INFINITY : percentile_of_overlaps(balls, count);
    free(balls);
    return percent;
}

static double squared_speeds(const thing *things, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += pow(things[i].velocity.x, 2) + pow(things[i].velocity.y, 2);
    }
    return sum;
}

static double measure_energy_drift(const plan *scene, const thing *end) {
    double before = squared_speeds(scene->things, scene->thing_count);
    return 100 * fabs(squared_speeds(end, scene->thing_count) / before - 1);
}

static double measure_distance_moved(const plan *scene, const thing *end) {
    double furthest = 0;
    for (size_t i = 0; i < scene->thing_count; i++) {
        furthest = fmax(furthest, distance(scene->things[i].position, end[i].position));
    }
    return furthest;
}

static double count_escapes(const plan *scene, const thing *end) {
    double count = 0;
    for (size_t i = 1; i < scene->thing_count; i++) {
        carom_vec at = from_origin(end, end[i].position);
        count += 2 * fabs(at.x) > end->extent.x || 2 * fabs(at.y) > end->extent.y;
    }
    return count;
}

static carom_vec carried(const thing *start, const thing *end, carom_vec point) {
    carom_vec arm = turned(from_origin(start, point), end->angle);
    return (carom_vec){end->position.x + arm.x, end->position.y + arm.y};
}

static double gap_of(const plan *scene, const thing *end, const hinge *pin) {
    return distance(carried(&scene->things[pin->a], &end[pin->a], pin->pivot),
                    carried(&scene->things[pin->b], &end[pin->b], pin->pivot));
}

static double measure_hinge_gap(const plan *scene, const thing *end) {
    double sum = 0;
    for (const hinge *pin = scene->hinges; pin < scene->hinges + scene->hinge_count; pin++) {
        sum += gap_of(scene, end, pin);
    }
    return sum / (double)scene->hinge_count;
}

static double measure_widest_gap(const plan *scene, const thing *end) {
    double widest = 0;
    for (size_t i = 0; i < scene->hinge_count; i++) {
        widest = fmax(widest, gap_of(scene, end, &scene->hinges[i]));
    }
    return widest;
}

static double measure_overshoot(const plan *scene, const thing *end) {
    double furthest = 0;
    for (size_t i = 0; i < scene->hinge_count; i++) {
        const hinge *pin = &scene->hinges[i];
        double at_start = scene->things[pin->b].angle - scene->things[pin->a].angle;
        double turn = end[pin->b].angle - end[pin->a].angle - at_start;
        double off_middle = remainder(turn - (pin->lower + pin->upper) / 2, 2 * PI);
        furthest = fmax(furthest, fabs(off_middle) - (pin->upper - pin->lower) / 2);
    }
    return furthest;
}

static double count_out_of_room(const plan *scene, const thing *end) {
    double count = 0;
    for (const thing *item = end; item < end + scene->thing_count; item++) {
        carom_vec at = item->position;
        bool inside = at.x > 0 && at.x < scene->room.x && at.y > 0 && at.y < scene->room.y;
        count += item->type == CAROM_DYNAMIC && !inside;
    }
    return count;
}

/* By the separating axis test, as a share of the side; negative if they are apart. */
static double depth_of_squares(const thing *a, const thing *b) {
    carom_vec from_a = from_origin(a, b->position);
    carom_vec from_b = from_origin(b, a->position);
    double apart = fmax(fmax(fabs(from_a.x), fabs(from_a.y)), fmax(fabs(from_b.x), fabs(from_b.y)));
    double twist = a->angle - b->angle;
    return (1 + fabs(cos(twist)) + fabs(sin(twist))) / 2 - apart / a->extent.x;
}

static double measure_square_overlap(const plan *scene, const thing *end) {
    thing *squares = zeroed(scene->thing_count, sizeof *squares);
    size_t *bins = zeroed(OVERLAP_BINS, sizeof *bins);
    size_t count = 0;
    for (const thing *item = end; item < end + scene->thing_count; item++) {
        if (item->extent.x == end->extent.x) {
            squares[count++] = *item;
        }
    }
    qsort(squares, count, sizeof *squares, by_left_edge);
    double diagonal = sqrt(2) * end->extent.x;
    for (const thing *a = squares; a < squares + count; a++) {
        double deepest = 0;
        for (const thing *b = a + 1; b < squares + count && b->position.x < a->position.x + diagonal; b++) {
            if (fabs(b->position.y - a->position.y) < diagonal) {
                deepest = fmax(deepest, depth_of_squares(a, b));
            }
        }
        bins[bin_of(deepest)]++;
    }
    double percent = last_percentile(bins, count);
    free(bins);
    free(squares);
    return percent;
}

static double measure_moved_unhit(const plan *scene, const thing *end) {
    double furthest = 0;
    bool hit = false;
    for (size_t i = scene->thing_count; i-- > 0;) {
        if (end[i].radius > 0) {
            hit = end[i].kicked;
        } else if (!hit) {
            furthest = fmax(furthest, distance(scene->things[i].position, end[i].position));
        }
    }
    return furthest;
}

const flaw overlap = {"overlap %", measure_overlap};
const flaw energy_drift = {"energy drift %", measure_energy_drift};
const flaw distance_moved = {"moved, m", measure_distance_moved};
const flaw escapes = {"escaped", count_escapes};
const flaw hinge_gap = {"hinge gap, m", measure_hinge_gap};
const flaw widest_gap = {"widest gap, m", measure_widest_gap};
const flaw overshoot = {"past a limit, rad", measure_overshoot};
const flaw out_of_room = {"escaped", count_out_of_room};
const flaw square_overlap = {"overlap %", measure_square_overlap};
const flaw moved_unhit = {"moved unhit, m", measure_moved_unhit};
