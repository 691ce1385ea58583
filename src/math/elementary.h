/* Our own sin, cos, exp, log and atan2. They use only + - * / and sqrt, which IEEE 754 pins down, so
 * they give the same bits everywhere; those of C libraries do not. Errors are a few units in the last
 * place. */
#ifndef CAROM_MATH_ELEMENTARY_H
#define CAROM_MATH_ELEMENTARY_H

#include "math/vec.h"

#define PI 3.14159265358979323846

INTERNAL rot rot_from_angle(double angle);
/* From -pi to pi; 0 for the zero vector. */
INTERNAL double angle_of(vec direction);
/* e^-x, for x >= 0. */
INTERNAL double decay(double x);
/* For finite x > 0. */
INTERNAL double natural_log(double x);

/* What linear drag does in a time t: velocity v and constant acceleration a become
 * v * kept + a * once, having covered v * once + a * twice. */
typedef struct drag_factors {
    double decay, once, twice;
} drag_factors;

INTERNAL drag_factors drag_over(double drag, double seconds);

/* Within 1e-8 for an angle of up to half a radian. */
static inline rot rot_from_small_angle(double angle) {
    double x = angle * angle;
    return (rot){1 + x * (-1.0 / 2 + x * (1.0 / 24 + x * (-1.0 / 720 + x * (1.0 / 40320)))),
                 angle * (1 + x * (-1.0 / 6 + x * (1.0 / 120 + x * (-1.0 / 5040))))};
}

#endif
