/* The engine's messages need few of printf's conversions, and none for floating point, which is most of its
 * size. tests/drift.test.ts fails if the engine starts to use one that is not here. */
#include <stdarg.h>
#include <stdio.h>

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

static void put_digits(sink *out, unsigned value, unsigned base, int least) {
    if (value >= base || least > 1) {
        put_digits(out, value / base, base, least - 1);
    }
    put(out, &"0123456789ABCDEF"[value % base], 1);
}

/* Knows %s, %.*s, %c, %d, %u, %0NX and %%. Returns the conversion's last character. */
static const char *put_conversion(sink *out, const char *at, va_list *arguments) {
    int digits = -1;
    if (*at == '.' || *at == '0') {
        digits = *at == '.' ? va_arg(*arguments, int) : at[1] - '0';
        at += 2;
    }
    if (*at == 's') {
        put(out, va_arg(*arguments, const char *), (size_t)digits);
    } else if (*at == 'u' || *at == 'X') {
        put_digits(out, va_arg(*arguments, unsigned), *at == 'X' ? 16 : 10, digits);
    } else if (*at == 'd') {
        int value = va_arg(*arguments, int);
        put(out, "-", value < 0);
        put_digits(out, value < 0 ? -(unsigned)value : (unsigned)value, 10, digits);
    } else if (*at == 'c') {
        char letter = (char)va_arg(*arguments, int);
        put(out, &letter, 1);
    } else {
        put(out, at, 1);
    }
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
