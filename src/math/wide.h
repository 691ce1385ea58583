/* The SIMD types: WIDTH floats at a time, or WIDTH64 doubles. Whoever includes this first defines WIDE_AVX2
 * or WIDE_128 to ask for that width. Every operation gives, in each lane, the bits that plain C would. */
#ifndef CAROM_MATH_WIDE_H
#define CAROM_MATH_WIDE_H

#include "math/f32x4.h"

#if defined(__x86_64__) || defined(_M_X64)
#define HAS_AVX2_KERNELS 1
#endif

#if defined(WIDE_AVX2) && defined(HAS_AVX2_KERNELS)
#include "math/wide_avx2.h"
#elif defined(WIDE_128) && defined(HAS_AVX2_KERNELS)
#include "math/wide_sse2.h"
#elif defined(WIDE_128) && (defined(__aarch64__) || defined(_M_ARM64))
#include "math/wide_neon.h"
#elif defined(WIDE_128) && defined(__wasm_simd128__)
#include "math/wide_wasm.h"
#elif defined(WIDE_AVX2) || defined(WIDE_128) || defined(WIDE_SCALAR)
#include "math/wide64_scalar.h"
#include "math/wide_scalar.h"
#endif

#endif
