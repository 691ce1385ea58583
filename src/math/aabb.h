/* Axis-aligned boxes, in floats that are rounded outward. */
#ifndef CAROM_MATH_AABB_H
#define CAROM_MATH_AABB_H

#include "math/f64x2.h"

/* Beyond every body, and still small enough to subtract and add. */
#define FAR_AWAY 1e30F

typedef struct aabb {
    float min_x, min_y, max_x, max_y;
} aabb;

/* Overlaps nothing, and vanishes in a union. */
#define EMPTY_AABB ((aabb){4 * FAR_AWAY, 4 * FAR_AWAY, -4 * FAR_AWAY, -4 * FAR_AWAY})

static inline float min_f32(float a, float b) {
    return a < b ? a : b;
}

static inline float max_f32(float a, float b) {
    return a > b ? a : b;
}

/* Neither of these forms branches: whether boxes overlap is hard to foresee. */
#ifdef HAS_SSE2

typedef union aabb_register {
    aabb box;
    __m128 all;
    double halves[2];
} aabb_register;

ALWAYS_INLINE aabb aabb_from_corners(f64x2 min, f64x2 max) {
    return (aabb_register){.all = _mm_movelh_ps(_mm_cvtpd_ps(min), _mm_cvtpd_ps(max))}.box;
}

/* By halves, as a box is passed in two registers. Loading those from the stack as one would defeat store
 * forwarding. */
ALWAYS_INLINE bool aabb_overlap(aabb a, aabb b) {
    aabb_register first = {a};
    aabb_register second = {b};
    __m128 mins = _mm_castpd_ps(_mm_setr_pd(first.halves[0], second.halves[0]));
    __m128 maxes = _mm_castpd_ps(_mm_setr_pd(second.halves[1], first.halves[1]));
    return _mm_movemask_ps(_mm_cmple_ps(mins, maxes)) == 0xF;
}

#elif defined(__wasm_simd128__)

typedef union aabb_register {
    aabb box;
    v128_t all;
} aabb_register;

ALWAYS_INLINE aabb aabb_from_corners(f64x2 min, f64x2 max) {
    return (aabb_register){.all = f64x2_pair_to_floats(min, max)}.box;
}

ALWAYS_INLINE bool aabb_overlap(aabb a, aabb b) {
    v128_t first = (aabb_register){a}.all;
    v128_t second = (aabb_register){b}.all;
    v128_t mins = wasm_i64x2_shuffle(first, second, 0, 2);
    v128_t maxes = wasm_i64x2_shuffle(second, first, 1, 3);
    return wasm_i32x4_all_true(wasm_f32x4_le(mins, maxes));
}

#else

ALWAYS_INLINE aabb aabb_from_corners(f64x2 min, f64x2 max) {
    return (aabb){(float)min.x, (float)min.y, (float)max.x, (float)max.y};
}

ALWAYS_INLINE bool aabb_overlap(aabb a, aabb b) {
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) & (b.min_y <= a.max_y);
}

#endif

#ifdef HAS_SSE2

/* Left to itself, a compiler would gather the four by way of integer registers. */
ALWAYS_INLINE aabb aabb_of(float min_x, float min_y, float max_x, float max_y) {
    return (aabb_register){.all = _mm_setr_ps(min_x, min_y, max_x, max_y)}.box;
}

ALWAYS_INLINE bool aabb_contains(aabb outer, aabb inner) {
    __m128 out = (aabb_register){outer}.all;
    __m128 in = (aabb_register){inner}.all;
    return _mm_movemask_ps(_mm_cmple_ps(_mm_shuffle_ps(out, in, 0xE4), _mm_shuffle_ps(in, out, 0xE4))) == 0xF;
}

#else

ALWAYS_INLINE aabb aabb_of(float min_x, float min_y, float max_x, float max_y) {
    return (aabb){min_x, min_y, max_x, max_y};
}

ALWAYS_INLINE bool aabb_contains(aabb outer, aabb inner) {
    return (outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y) & (inner.max_x <= outer.max_x) &
           (inner.max_y <= outer.max_y);
}

#endif

/* The least box of floats that holds it. Floats lie 2^-23 of their binade apart, so rounding to the nearest
 * after a move of half that is rounding outward. */
ALWAYS_INLINE aabb aabb_around_f64x2(f64x2 min, f64x2 max, double margin) {
    min = f64x2_sub(min, f64x2_splat(margin));
    max = f64x2_add(max, f64x2_splat(margin));
    min = f64x2_mul_add(min, f64x2_binade(min), -0x1p-24);
    max = f64x2_mul_add(max, f64x2_binade(max), 0x1p-24);
    /* A runaway's box must not grow so large that it overlaps the empty one. */
    return aabb_from_corners(f64x2_max(min, f64x2_splat(-FAR_AWAY)), f64x2_min(max, f64x2_splat(FAR_AWAY)));
}

static inline aabb aabb_around(vec min, vec max, double margin) {
    return aabb_around_f64x2(f64x2_of(min), f64x2_of(max), margin);
}

static inline aabb aabb_union(aabb a, aabb b) {
    return (aabb){min_f32(a.min_x, b.min_x), min_f32(a.min_y, b.min_y), max_f32(a.max_x, b.max_x),
                  max_f32(a.max_y, b.max_y)};
}

/* Width plus height. */
static inline float aabb_half_perimeter(aabb a) {
    return (a.max_x - a.min_x) + (a.max_y - a.min_y);
}

#endif
