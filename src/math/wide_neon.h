/* math/wide.h on NEON. */
#include <arm_neon.h>

enum { WIDTH = 4 };
typedef float32x4_t wide;
typedef uint32x4_t wide_mask;

#define wide_load vld1q_f32
#define wide_store vst1q_f32
#define wide_splat vdupq_n_f32
#define wide_add vaddq_f32
#define wide_sub vsubq_f32
#define wide_mul vmulq_f32
#define wide_div vdivq_f32
#define wide_sqrt vsqrtq_f32
#define wide_less vcltq_f32
#define wide_at_most vcleq_f32
#define wide_both vandq_u32
#define wide_select vbslq_f32

/* NEON's own minimum and maximum treat signed zeros differently from a < b ? a : b. */
ALWAYS_INLINE wide wide_min(wide a, wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

ALWAYS_INLINE wide wide_max(wide a, wide b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

ALWAYS_INLINE uint32_t wide_bits(wide_mask mask) {
    static const uint32_t values[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(values)));
}

ALWAYS_INLINE void wide_transpose(wide rows[4]) {
    float32x4x2_t even = vzipq_f32(rows[0], rows[2]);
    float32x4x2_t odd = vzipq_f32(rows[1], rows[3]);
    rows[0] = vzip1q_f32(even.val[0], odd.val[0]);
    rows[1] = vzip2q_f32(even.val[0], odd.val[0]);
    rows[2] = vzip1q_f32(even.val[1], odd.val[1]);
    rows[3] = vzip2q_f32(even.val[1], odd.val[1]);
}

#define wide_load_row(vectors, at) wide_load(&F32X4_AT(vectors, *(at))->x)
#define wide_store_row(vectors, at, row) wide_store(&F32X4_AT(vectors, *(at))->x, row)

enum { WIDTH64 = 2 };
typedef float64x2_t wide64;
typedef uint64x2_t mask64;

#define store64 vst1q_f64
#define splat64 vdupq_n_f64
#define add64 vaddq_f64
#define sub64 vsubq_f64
#define mul64 vmulq_f64
#define div64 vdivq_f64
#define sqrt64 vsqrtq_f64
#define less64 vcltq_f64
#define both64 vandq_u64
#define either64 vorrq_u64
#define except64 vbicq_u64
#define select64 vbslq_f64
#define any64(mask) (vmaxvq_u32(vreinterpretq_u32_u64(mask)) != 0)

ALWAYS_INLINE wide64 min64(wide64 a, wide64 b) {
    return vbslq_f64(vcltq_f64(a, b), a, b);
}

ALWAYS_INLINE wide64 max64(wide64 a, wide64 b) {
    return vbslq_f64(vcgtq_f64(a, b), a, b);
}

ALWAYS_INLINE wide64 gather64(const float *from, const uint32_t *at) {
    return vsetq_lane_f64(from[at[1]], vdupq_n_f64(from[at[0]]), 1);
}
