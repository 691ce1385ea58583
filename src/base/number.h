/* Doubles to and from text, exactly and whatever the process's locale. */
#ifndef CAROM_BASE_NUMBER_H
#define CAROM_BASE_NUMBER_H

#include "base/internal.h"

typedef struct number_string {
    char text[32];
} number_string;

/* The fewest digits that read back as the same double. A JSON number if the value is finite. */
INTERNAL number_string number_text(double value);
INTERNAL number_string count_text(uint64_t count);

/* The double nearest to a well-formed JSON number. Too large a one gives infinity. */
INTERNAL double number_parse(const char *text, size_t length);

#endif
