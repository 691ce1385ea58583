/* The doubles of math/wide.h in plain C: the definition that the others must match. */
#include "math/vec.h"

enum { WIDTH64 = 1 };
typedef double wide64;
typedef bool mask64;

#define store64(to, value) (*(to) = (value))
#define splat64(value) ((double)(value))
#define add64(a, b) ((a) + (b))
#define sub64(a, b) ((a) - (b))
#define mul64(a, b) ((a) * (b))
#define div64(a, b) ((a) / (b))
#define sqrt64 sqrt
#define min64 min_f64
#define max64 max_f64
#define less64(a, b) ((a) < (b))
#define any64(mask) (mask)
#define gather64(from, at) ((double)(from)[*(at)])

ALWAYS_INLINE mask64 both64(mask64 a, mask64 b) {
    return a && b;
}

ALWAYS_INLINE mask64 either64(mask64 a, mask64 b) {
    return a || b;
}

ALWAYS_INLINE mask64 except64(mask64 a, mask64 b) {
    return a && !b;
}

ALWAYS_INLINE wide64 select64(mask64 mask, wide64 yes, wide64 no) {
    return mask ? yes : no;
}
