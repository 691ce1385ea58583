/* math/wide.h on AVX2. */
#include <immintrin.h>

enum { WIDTH = 8 };
typedef __m256 wide;
typedef __m256 wide_mask;

#define wide_load _mm256_loadu_ps
#define wide_store _mm256_storeu_ps
#define wide_splat _mm256_set1_ps
#define wide_add _mm256_add_ps
#define wide_sub _mm256_sub_ps
#define wide_mul _mm256_mul_ps
#define wide_div _mm256_div_ps
#define wide_sqrt _mm256_sqrt_ps
#define wide_min _mm256_min_ps
#define wide_max _mm256_max_ps
#define wide_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define wide_at_most(a, b) _mm256_cmp_ps(a, b, _CMP_LE_OQ)
#define wide_both _mm256_and_ps
#define wide_select(mask, yes, no) _mm256_blendv_ps(no, yes, mask)
#define wide_bits(mask) ((uint32_t)_mm256_movemask_ps(mask))

/* While the registers' upper halves are in use, all SSE code is slower. Compilers clear them on leaving a
 * function, but GCC loses track where wide values are passed between functions. */
#define clear_upper_halves _mm256_zeroupper

/* Turns four rows of four into columns, in each half. */
ALWAYS_INLINE void wide_transpose(wide rows[4]) {
    wide low_01 = _mm256_unpacklo_ps(rows[0], rows[1]);
    wide low_23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    wide high_01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    wide high_23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm256_shuffle_ps(low_01, low_23, 0x44);
    rows[1] = _mm256_shuffle_ps(low_01, low_23, 0xEE);
    rows[2] = _mm256_shuffle_ps(high_01, high_23, 0x44);
    rows[3] = _mm256_shuffle_ps(high_01, high_23, 0xEE);
}

#define wide_load_row(vectors, at)                                                                           \
    _mm256_loadu2_m128(&F32X4_AT(vectors, (at)[4])->x, &F32X4_AT(vectors, (at)[0])->x)
#define wide_store_row(vectors, at, row)                                                                     \
    _mm256_storeu2_m128(&F32X4_AT(vectors, (at)[4])->x, &F32X4_AT(vectors, (at)[0])->x, row)

enum { WIDTH64 = 4 };
typedef __m256d wide64;
typedef __m256d mask64;

#define store64 _mm256_storeu_pd
#define splat64 _mm256_set1_pd
#define add64 _mm256_add_pd
#define sub64 _mm256_sub_pd
#define mul64 _mm256_mul_pd
#define div64 _mm256_div_pd
#define sqrt64 _mm256_sqrt_pd
#define min64 _mm256_min_pd
#define max64 _mm256_max_pd
#define less64(a, b) _mm256_cmp_pd(a, b, _CMP_LT_OQ)
#define both64 _mm256_and_pd
#define either64 _mm256_or_pd
#define except64(a, b) _mm256_andnot_pd(b, a)
#define select64(mask, yes, no) _mm256_blendv_pd(no, yes, mask)
#define any64(mask) (_mm256_movemask_pd(mask) != 0)

ALWAYS_INLINE wide64 gather64(const float *from, const uint32_t *at) {
    return _mm256_cvtps_pd(_mm_setr_ps(from[at[0]], from[at[1]], from[at[2]], from[at[3]]));
}
