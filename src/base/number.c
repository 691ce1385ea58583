/* libc converts correctly, but spells the decimal point as the locale does. So it is never shown one:
 * numbers go in as whole digits with an exponent, and come out with whatever is not a digit replaced. */
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIDING_DIGITS = 780, /* no digit after these can change the rounding, except by not being zero */
    EXPONENT_LIMIT = 1000000000
};

static bool is_decimal_digit(char c) {
    return c >= '0' && c <= '9';
}

static int64_t parse_exponent(const char *at, const char *end) {
    bool negative = at < end && *at == '-';
    int64_t exponent = 0;
    for (; at < end; at++) {
        if (is_decimal_digit(*at) && exponent < EXPONENT_LIMIT) {
            exponent = 10 * exponent + (*at - '0');
        }
    }
    return negative ? -exponent : exponent;
}

double number_parse(const char *text, size_t length) {
    const char *at = text;
    const char *end = text + length;
    char digits[DECIDING_DIGITS + 32] = "0";
    int count = 1;
    int64_t exponent = 0;
    bool after_point = false;
    bool lost_digit = false;
    for (; at < end && *at != 'e' && *at != 'E'; at++) {
        if (!is_decimal_digit(*at)) {
            after_point = after_point || *at == '.';
            continue;
        }
        exponent -= after_point;
        if (count == DECIDING_DIGITS) {
            lost_digit = lost_digit || *at != '0';
            exponent++;
        } else if (count > 1 || *at != '0') {
            digits[count++] = *at;
        }
    }
    if (at < end) {
        exponent += parse_exponent(at + 1, end);
    }
    exponent = exponent > 9999 ? 9999 : exponent < -9999 ? -9999 : exponent;
    (void)snprintf(digits + count, sizeof digits - (size_t)count, "%de%d", lost_digit, (int)exponent - 1);
    double magnitude = strtod(digits, NULL);
    return length > 0 && *text == '-' ? -magnitude : magnitude;
}

static number_string print_digits(double value, int digits) {
    char local[64];
    (void)snprintf(local, sizeof local, "%.*g", digits, value);
    number_string out = {{0}};
    size_t length = 0;
    for (const char *c = local; *c && length + 1 < sizeof out.text; c++) {
        if (is_decimal_digit(*c) || *c == '-' || *c == '+' || *c == 'e') {
            out.text[length++] = *c;
        } else if (length > 0 && out.text[length - 1] != '.') {
            out.text[length++] = '.';
        }
    }
    /* C libraries pad the exponent differently. */
    char *exponent = strchr(out.text, 'e');
    while (exponent && exponent[2] == '0') {
        memmove(exponent + 2, exponent + 3, strlen(exponent + 2));
    }
    return out;
}

number_string number_text(double value) {
    if (isnan(value)) {
        return (number_string){"NaN"};
    }
    if (isinf(value)) {
        return value > 0 ? (number_string){"infinity"} : (number_string){"-infinity"};
    }
    for (int digits = 15; digits < 17; digits++) {
        number_string tried = print_digits(value, digits);
        if (number_parse(tried.text, strlen(tried.text)) == value) {
            return tried;
        }
    }
    return print_digits(value, 17);
}
