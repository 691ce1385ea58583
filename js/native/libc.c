/* The two functions that would bring in most of what the download takes from libc, cut down to what the engine
 * asks of them. tests/drift.test.ts fails if the engine starts to use another conversion. */
#include "host.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

double strtod(const char *restrict text, char **restrict end) {
    (void)end;
    return host_parse_number(text);
}

/* Counts all that it is given, and keeps what fits. */
typedef struct sink {
    char *text;
    size_t capacity, length;
} sink;

static void put(sink *out, const char *text, size_t most) {
    for (size_t i = 0; i < most && text[i]; i++, out->length++) {
        if (out->length + 1 < out->capacity) {
            out->text[out->length] = text[i];
        }
    }
}

static void put_digits(sink *out, unsigned long long value, unsigned base, int least) {
    if (value >= base || least > 1) {
        put_digits(out, value / base, base, least - 1);
    }
    put(out, &"0123456789ABCDEF"[value % base], 1);
}

/* Knows %s, %.*s, %c, %d, %u, %llu, %0NX, %.*g and %%. Returns the conversion's last character. */
static const char *put_conversion(sink *out, const char *at, va_list *arguments) {
    int digits = -1;
    bool is_long = *at == 'l';
    if (*at == '.') {
        digits = va_arg(*arguments, int);
    } else if (*at == '0') {
        digits = at[1] - '0';
    }
    at += *at == '.' || *at == '0' || is_long ? 2 : 0;

    char text[32] = {*at};
    if (*at == 's') {
        put(out, va_arg(*arguments, const char *), (size_t)digits);
        return at;
    }
    if (*at == 'u' || *at == 'X') {
        unsigned long long value =
            is_long ? va_arg(*arguments, unsigned long long) : va_arg(*arguments, unsigned);
        put_digits(out, value, *at == 'X' ? 16 : 10, digits);
        return at;
    }
    if (*at == 'c') {
        text[0] = (char)va_arg(*arguments, int);
    } else if (*at == 'd') {
        host_format_number(text, va_arg(*arguments, int), 10);
    } else if (*at == 'g') {
        host_format_number(text, va_arg(*arguments, double), digits);
    }
    put(out, text, sizeof text);
    return at;
}

int vsnprintf(char *restrict text, size_t capacity, const char *restrict format, va_list arguments) {
    sink out = {text, capacity, 0};
    for (const char *at = format; *at; at++) {
        if (*at == '%') {
            at = put_conversion(&out, at + 1, &arguments);
        } else {
            put(&out, at, 1);
        }
    }
    if (capacity > 0) {
        text[out.length < capacity ? out.length : capacity - 1] = '\0';
    }
    return (int)out.length;
}
