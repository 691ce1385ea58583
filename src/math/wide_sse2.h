/* math/wide.h on SSE2. */
#include <emmintrin.h>

enum { WIDTH = 4 };
typedef __m128 wide;
typedef __m128 wide_mask;

#define wide_load _mm_loadu_ps
#define wide_store _mm_storeu_ps
#define wide_splat _mm_set1_ps
#define wide_add _mm_add_ps
#define wide_sub _mm_sub_ps
#define wide_mul _mm_mul_ps
#define wide_div _mm_div_ps
#define wide_sqrt _mm_sqrt_ps
#define wide_min _mm_min_ps
#define wide_max _mm_max_ps
#define wide_less _mm_cmplt_ps
#define wide_at_most _mm_cmple_ps
#define wide_both _mm_and_ps
#define wide_bits(mask) ((uint32_t)_mm_movemask_ps(mask))

ALWAYS_INLINE wide wide_select(wide_mask mask, wide yes, wide no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

ALWAYS_INLINE void wide_transpose(wide rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

#define wide_load_row(vectors, at) wide_load(&F32X4_AT(vectors, *(at))->x)
#define wide_store_row(vectors, at, row) wide_store(&F32X4_AT(vectors, *(at))->x, row)

enum { WIDTH64 = 2 };
typedef __m128d wide64;
typedef __m128d mask64;

#define store64 _mm_storeu_pd
#define splat64 _mm_set1_pd
#define add64 _mm_add_pd
#define sub64 _mm_sub_pd
#define mul64 _mm_mul_pd
#define div64 _mm_div_pd
#define sqrt64 _mm_sqrt_pd
#define min64 _mm_min_pd
#define max64 _mm_max_pd
#define less64 _mm_cmplt_pd
#define both64 _mm_and_pd
#define either64 _mm_or_pd
#define except64(a, b) _mm_andnot_pd(b, a)
#define any64(mask) (_mm_movemask_pd(mask) != 0)

ALWAYS_INLINE wide64 select64(mask64 mask, wide64 yes, wide64 no) {
    return _mm_or_pd(_mm_and_pd(mask, yes), _mm_andnot_pd(mask, no));
}

ALWAYS_INLINE wide64 gather64(const float *from, const uint32_t *at) {
    return _mm_setr_pd(from[at[0]], from[at[1]]);
}
