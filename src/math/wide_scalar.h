/* math/wide.h in plain C: the definition that the others must match. */
#include "math/aabb.h"

enum { WIDTH = 1 };
typedef float wide;
typedef bool wide_mask;

#define WIDE_IS_SCALAR 1
#define wide_load(from) (*(from))
#define wide_store(to, value) (*(to) = (value))
#define wide_splat(value) (value)
#define wide_add(a, b) ((a) + (b))
#define wide_sub(a, b) ((a) - (b))
#define wide_mul(a, b) ((a) * (b))
#define wide_div(a, b) ((a) / (b))
#define wide_sqrt sqrtf
#define wide_min min_f32
#define wide_max max_f32
#define wide_less(a, b) ((a) < (b))
#define wide_at_most(a, b) ((a) <= (b))
#define wide_both(a, b) ((a) && (b))
#define wide_select(mask, yes, no) ((mask) ? (yes) : (no))
#define wide_bits(mask) ((uint32_t)(mask))
