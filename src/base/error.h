/* Filling in a carom_error. */
#ifndef CAROM_BASE_ERROR_H
#define CAROM_BASE_ERROR_H

#include "base/internal.h"
#include "carom/base.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define PRINTF_LIKE(position)
#endif

/* Returns `status`. `error` may be NULL. Put doubles in with number_text(), which ignores the locale. */
INTERNAL carom_status error_set(carom_error *error, carom_status status, const char *field,
                                const char *format, ...) PRINTF_LIKE(4);
INTERNAL carom_status error_no_memory(carom_error *error);

#endif
