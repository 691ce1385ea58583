#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A message that was cut short must not end in part of a UTF-8 character. */
static void drop_last_character(char *text) {
    size_t length = strlen(text);
    while (length > 0 && ((unsigned char)text[length - 1] & 0xC0U) == 0x80U) {
        length--;
    }
    text[length > 0 ? length - 1 : 0] = '\0';
}

carom_status error_set(carom_error *error, carom_status status, const char *field, const char *format, ...) {
    if (!error) {
        return status;
    }
    /* Built aside, since the arguments may point into the error that this replaces. */
    carom_error made = {.status = status};
    (void)snprintf(made.field, sizeof made.field, "%s", field);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof made.message) {
        drop_last_character(made.message);
    }
    *error = made;
    return status;
}

carom_status error_no_memory(carom_error *error) {
    return error_set(error, CAROM_ERR_MEMORY, "", "out of memory; nothing was changed");
}
