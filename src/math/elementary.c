/* Each function shrinks its argument to a small range, and sums a Taylor series there. */
#include "math/elementary.h"

#include "math/f64x2.h"

#include <string.h>

#define LN_2_HEAD 0x1.62e42feep-1 /* ln 2 in two parts, so that multiples of the first are exact */
#define LN_2_TAIL 0x1.a39ef35793c76p-33

/* clang-format off */
static const double inverse_factorial[] = {
    1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
    1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200,
    1.0 / 1307674368000, 1.0 / 20922789888000, 1.0 / 355687428096000,
};
/* clang-format on */

/* 1/first! + x/(first + stride)! + x^2/(first + 2 stride)! + ... up to last! */
static inline double factorial_series(double x, int first, int stride, int last) {
    double sum = inverse_factorial[last];
    for (int n = last - stride; n >= first; n -= stride) {
        sum = inverse_factorial[n] + x * sum;
    }
    return sum;
}

/* 1 + x/3 + x^2/5 + ...: both atan and log come down to this, with |x| < 0.04. */
static double odd_series(double x) {
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) {
        sum = 1.0 / n + x * sum;
    }
    return sum;
}

static int nearest_int(double x) {
    return (int)(x + copysign(0.5, x));
}

/* Long division in binary, in which every subtraction is exact. */
static double without_whole_turns(double angle) {
    double turns = 2 * PI;
    while (turns <= angle / 2) {
        turns *= 2;
    }
    while (angle >= 2 * PI) {
        angle -= angle >= turns ? turns : 0;
        turns /= 2;
    }
    return angle;
}

/* 1/n! + x/(n + 2)! for the cosine, beside the same from n + 1 for the sine. */
ALWAYS_INLINE f64x2 cosine_and_sine_terms(int n, double x) {
    const double *term = inverse_factorial + n;
    return f64x2_mul_add(f64x2_of((vec){term[0], term[1]}), f64x2_of((vec){term[2], term[3]}), x);
}

/* Both series at once, by Estrin's scheme, whose terms do not wait for one another. */
rot rot_from_angle(double angle) {
    if (!(fabs(angle) < 1e6)) {
        angle = isfinite(angle) ? copysign(without_whole_turns(fabs(angle)), angle) : 0;
    }
    int quarters = nearest_int(angle * (2 / PI));
    double x = angle - quarters * 0x1.921fb544p0 - quarters * 0x1.0b4611a626331p-34;
    double square = -x * x;
    double fourth = square * square;
    f64x2 low = f64x2_mul_add(cosine_and_sine_terms(2, square), cosine_and_sine_terms(6, square), fourth);
    f64x2 high = f64x2_mul_add(cosine_and_sine_terms(10, square), cosine_and_sine_terms(14, square), fourth);
    vec sums = vec_of(f64x2_mul_add(f64x2_splat(1), f64x2_mul_add(low, high, fourth * fourth), square));
    /* A table, since a branch on the quadrant of tumbling bodies cannot be predicted. */
    const double wave[] = {x * sums.y, sums.x, -x * sums.y, -sums.x, x * sums.y};
    return (rot){wave[(unsigned)quarters % 4 + 1], wave[(unsigned)quarters % 4]};
}

double angle_of(vec direction) {
    double x = fabs(direction.x);
    double y = fabs(direction.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    double tangent = min_f64(x, y) / max_f64(x, y);
    for (int halving = 0; halving < 2; halving++) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
    }
    double angle = 4 * tangent * odd_series(-tangent * tangent);
    angle = y > x ? PI / 2 - angle : angle;
    angle = direction.x < 0 ? PI - angle : angle;
    return direction.y < 0 ? -angle : angle;
}

double decay(double x) {
    if (!(x < 700)) {
        return 0;
    }
    int halvings = nearest_int(x / LN_2_HEAD);
    double rest = x - halvings * LN_2_HEAD - halvings * LN_2_TAIL;
    uint64_t bits = (uint64_t)(1023 - halvings) << 52;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof bits);
    return power_of_two * factorial_series(-rest, 0, 1, 13);
}

double natural_log(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.70710678118654752) {
        mantissa *= 2;
        exponent--;
    }
    double s = (mantissa - 1) / (mantissa + 1);
    return exponent * LN_2_HEAD + (exponent * LN_2_TAIL + 2 * s * odd_series(s * s));
}

drag_factors drag_over(double drag, double seconds) {
    double x = drag * seconds;
    if (x < 0.25) { /* where the closed forms below lose their digits */
        double second = x < 0x1p-7 ? factorial_series(-x, 2, 1, 7) : factorial_series(-x, 2, 1, 13);
        double first = 1 - x * second;
        return (drag_factors){1 - x * first, seconds * first, seconds * seconds * second};
    }
    double kept = decay(x);
    double once = (1 - kept) / drag;
    return (drag_factors){kept, once, (seconds - once) / drag};
}
