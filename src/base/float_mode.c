#include "base/float_mode.h"

#include <float.h>

/* CMake sets the right flags whatever a user's are. These stop a build made by other means. */
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||               \
    __FINITE_MATH_ONLY__ || defined(_M_FP_FAST)
#error "Fast math would change Carom's results. Compile Carom itself with -fno-fast-math or /fp:precise."
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "The x87's extra precision would change Carom's results. Compile it with -msse2 -mfpmath=sse."
#endif
#if defined(__GNUC__) && (defined(__FMA__) || defined(__FP_FAST_FMA) || defined(__ARM_FEATURE_FMA)) &&       \
    !defined(CAROM_UNFUSED)
#error "Fusing would change Carom's results. Add -ffp-contract=off -fno-tree-vectorize -DCAROM_UNFUSED."
#endif

/* The clobbers of memory keep the compiler from moving a world's arithmetic across a change of mode. */
#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>

enum { PLAIN_FLOAT_MODE = 0x1F80, FLOAT_STATUS_BITS = 0x3F };

static float_mode read_float_mode(void) {
    return _mm_getcsr() & ~(unsigned)FLOAT_STATUS_BITS;
}

static void write_float_mode(float_mode mode) {
#ifdef __GNUC__
    __asm__ volatile("ldmxcsr %0" : : "m"((uint32_t){(uint32_t)mode}) : "memory");
#else
    _mm_setcsr((unsigned)mode);
#endif
}
#elif defined(__aarch64__) && defined(__GNUC__)
enum { PLAIN_FLOAT_MODE = 0 };

static float_mode read_float_mode(void) {
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_float_mode(float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
/* WebAssembly has only the one mode. On any other processor the game must keep to it. */
enum { PLAIN_FLOAT_MODE = 0 };

static float_mode read_float_mode(void) {
    return PLAIN_FLOAT_MODE;
}

static void write_float_mode(float_mode mode) {
    (void)mode;
}
#endif

float_mode float_mode_enter(void) {
    float_mode previous = read_float_mode();
    if (previous != PLAIN_FLOAT_MODE) {
        write_float_mode(PLAIN_FLOAT_MODE);
    }
    return previous;
}

void float_mode_leave(float_mode previous) {
    if (previous != PLAIN_FLOAT_MODE) {
        write_float_mode(previous);
    }
}
