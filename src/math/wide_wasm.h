/* math/wide.h on WebAssembly SIMD. */
#include <wasm_simd128.h>

enum { WIDTH = 4 };
typedef v128_t wide;
typedef v128_t wide_mask;

#define wide_load wasm_v128_load
#define wide_store wasm_v128_store
#define wide_add wasm_f32x4_add
#define wide_sub wasm_f32x4_sub
#define wide_mul wasm_f32x4_mul
#define wide_div wasm_f32x4_div
#define wide_sqrt wasm_f32x4_sqrt
#define wide_min(a, b) wasm_f32x4_pmin(b, a) /* swapped, these are a < b ? a : b */
#define wide_max(a, b) wasm_f32x4_pmax(b, a)
#define wide_less wasm_f32x4_lt
#define wide_at_most wasm_f32x4_le
#define wide_both wasm_v128_and
#define wide_select(mask, yes, no) wasm_v128_bitselect(yes, no, mask)
#define wide_bits(mask) ((uint32_t)wasm_i32x4_bitmask(mask))

ALWAYS_INLINE wide wide_splat(float value) {
    HIDE_LOAD(value);
    return wasm_f32x4_splat(value);
}

ALWAYS_INLINE void wide_transpose(wide rows[4]) {
    wide low_01 = wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5);
    wide low_23 = wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5);
    wide high_01 = wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7);
    wide high_23 = wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = wasm_i64x2_shuffle(low_01, low_23, 0, 2);
    rows[1] = wasm_i64x2_shuffle(low_01, low_23, 1, 3);
    rows[2] = wasm_i64x2_shuffle(high_01, high_23, 0, 2);
    rows[3] = wasm_i64x2_shuffle(high_01, high_23, 1, 3);
}

#define wide_load_row(vectors, at) wide_load(&F32X4_AT(vectors, *(at))->x)
#define wide_store_row(vectors, at, row) wide_store(&F32X4_AT(vectors, *(at))->x, row)

enum { WIDTH64 = 2 };
typedef v128_t wide64;
typedef v128_t mask64;

#define store64 wasm_v128_store
#define splat64(value) (__builtin_constant_p(value) ? wasm_f64x2_splat(value) : f64x2_splat(value))
#define add64 wasm_f64x2_add
#define sub64 wasm_f64x2_sub
#define mul64 wasm_f64x2_mul
#define div64 wasm_f64x2_div
#define sqrt64 wasm_f64x2_sqrt
#define min64 f64x2_min
#define max64 f64x2_max
#define less64 wasm_f64x2_lt
#define both64 wasm_v128_and
#define either64 wasm_v128_or
#define except64 wasm_v128_andnot
#define select64(mask, yes, no) wasm_v128_bitselect(yes, no, mask)
#define any64 wasm_v128_any_true

ALWAYS_INLINE wide64 gather64(const float *from, const uint32_t *at) {
    return f64x2_of((vec){from[at[0]], from[at[1]]});
}
