/* Four floats that belong to one body, and are fetched together. */
#ifndef CAROM_MATH_QUAD_H
#define CAROM_MATH_QUAD_H

#include "math/duo.h"

typedef struct quad {
    float x, y, z, w;
} quad;

#define QUAD_AT(quads, offset) ((quad *)(void *)((char *)(quads) + (offset)))

#ifdef HAS_SSE2

ALWAYS_INLINE quad quad_of(duo xy, double z, double w) {
    union {
        __m128 all;
        quad parts;
    } made = {_mm_movelh_ps(_mm_cvtpd_ps(xy), _mm_cvtpd_ps(_mm_set_pd(w, z)))};
    return made.parts;
}

ALWAYS_INLINE duo duo_of_quad(const quad *from) {
    return _mm_cvtps_pd(_mm_loadu_ps(&from->x));
}

#elif defined(__wasm_simd128__)

ALWAYS_INLINE quad quad_of(duo xy, double z, double w) {
    union {
        v128_t all;
        quad parts;
    } made = {duos_as_floats(xy, duo_of((vec){z, w}))};
    return made.parts;
}

ALWAYS_INLINE duo duo_of_quad(const quad *from) {
    return wasm_f64x2_promote_low_f32x4(wasm_v128_load(&from->x));
}

#else

ALWAYS_INLINE quad quad_of(duo xy, double z, double w) {
    return (quad){(float)xy.x, (float)xy.y, (float)z, (float)w};
}

ALWAYS_INLINE duo duo_of_quad(const quad *from) {
    return (duo){from->x, from->y};
}

#endif

#endif
