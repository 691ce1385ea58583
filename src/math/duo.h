/* A vec in one register, for the loops that run over every body or pair. Besides halving the arithmetic,
 * it keeps x86 compilers from making a branch of each minimum. The bits are those of plain C. */
#ifndef CAROM_MATH_DUO_H
#define CAROM_MATH_DUO_H

#include "math/vec.h"

#if defined(__SSE2__) || defined(_M_X64)

#define HAS_SSE2 1
#include <emmintrin.h>

typedef __m128d duo;

#define duo_load(from) _mm_loadu_pd(&(from)->x)
#define duo_store(to, value) _mm_storeu_pd(&(to)->x, value)
#define duo_splat _mm_set1_pd
#define duo_add _mm_add_pd
#define duo_sub _mm_sub_pd
#define duo_mul _mm_mul_pd
#define duo_min _mm_min_pd
#define duo_max _mm_max_pd
#define duo_abs(a) _mm_andnot_pd(_mm_set1_pd(-0.0), a)

ALWAYS_INLINE duo duo_of(vec a) {
    return _mm_set_pd(a.y, a.x);
}

ALWAYS_INLINE vec vec_of(duo a) {
    return (vec){_mm_cvtsd_f64(a), _mm_cvtsd_f64(_mm_unpackhi_pd(a, a))};
}

#elif defined(__wasm_simd128__)

#include <wasm_simd128.h>

typedef v128_t duo;

#define duo_load(from) wasm_v128_load(&(from)->x)
#define duo_store(to, value) wasm_v128_store(&(to)->x, value)
#define duo_add wasm_f64x2_add
#define duo_sub wasm_f64x2_sub
#define duo_mul wasm_f64x2_mul
#define duo_min(a, b) wasm_f64x2_pmin(b, a) /* swapped, these are a < b ? a : b */
#define duo_max(a, b) wasm_f64x2_pmax(b, a)
#define duo_abs wasm_f64x2_abs

/* Clang 14 joins a load and a splat into one instruction, which it may then move past a store to the same
 * place. This hides the load from it. js/tests/native.test.ts checks that no such instruction is left. */
#define HIDE_LOAD(value) __asm__("" : "+r"(value))

ALWAYS_INLINE duo duo_splat(double value) {
    HIDE_LOAD(value);
    return wasm_f64x2_splat(value);
}

ALWAYS_INLINE duo duo_of(vec a) {
    return wasm_f64x2_replace_lane(duo_splat(a.x), 1, a.y);
}

ALWAYS_INLINE vec vec_of(duo a) {
    return (vec){wasm_f64x2_extract_lane(a, 0), wasm_f64x2_extract_lane(a, 1)};
}

ALWAYS_INLINE v128_t duos_as_floats(duo a, duo b) {
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(a), wasm_f32x4_demote_f64x2_zero(b), 0, 2);
}

#else

typedef vec duo;

#define duo_load(from) (*(from))
#define duo_store(to, value) (*(to) = (value))
#define duo_add vec_add
#define duo_sub vec_sub
#define duo_min vec_min
#define duo_max vec_max
#define duo_of(...) (__VA_ARGS__)
#define vec_of(...) (__VA_ARGS__)

ALWAYS_INLINE duo duo_splat(double value) {
    return (duo){value, value};
}

ALWAYS_INLINE duo duo_mul(duo a, duo b) {
    return (duo){a.x * b.x, a.y * b.y};
}

ALWAYS_INLINE duo duo_abs(duo a) {
    return (duo){fabs(a.x), fabs(a.y)};
}

#endif

ALWAYS_INLINE duo duo_scale(duo a, double s) {
    return duo_mul(a, duo_splat(s));
}

/* a + b * s */
ALWAYS_INLINE duo duo_along(duo a, duo b, double s) {
    return duo_add(a, duo_scale(b, s));
}

ALWAYS_INLINE double duo_sum(duo a) {
    vec parts = vec_of(a);
    return parts.x + parts.y;
}

ALWAYS_INLINE double duo_dot(duo a, duo b) {
    return duo_sum(duo_mul(a, b));
}

ALWAYS_INLINE double duo_taxicab(duo a) {
    return duo_sum(duo_abs(a));
}

/* *to - *from */
ALWAYS_INLINE duo duo_between(const vec *from, const vec *to) {
    return duo_sub(duo_load(to), duo_load(from));
}

#endif
