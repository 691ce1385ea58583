/* Checking UTF-8. */
#ifndef CAROM_BASE_UTF8_H
#define CAROM_BASE_UTF8_H

#include "base/internal.h"

/* How many bytes from the start are whole, well-formed characters. */
INTERNAL size_t utf8_valid_length(const char *text, size_t length);

#endif
