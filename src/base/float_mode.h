/* What the same bits everywhere need of the compiler, and of the processor's floating-point mode. */
#ifndef CAROM_BASE_FLOAT_MODE_H
#define CAROM_BASE_FLOAT_MODE_H

#include "base/internal.h"

/* A game linked with -ffast-math flushes tiny numbers to zero in the whole process, and some audio and
 * graphics libraries do so too. Whatever simulates, on any thread, does it between these two calls. */
typedef uint64_t float_mode;

/* Rounds to nearest, keeps subnormal numbers and traps nothing. Returns the mode that was in force. */
INTERNAL float_mode float_mode_enter(void);
INTERNAL void float_mode_leave(float_mode previous);

#endif
