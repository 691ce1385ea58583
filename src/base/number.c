/* Both directions come down to one exact sum: a whole number times a power of ten and a power of two,
 * rounded down to 64 bits. No C library is asked, since they heed the locale and are slow. */
#include "base/number.h"

#include <math.h>
#include <string.h>

enum {
    DECIDING_DIGITS = 780, /* no digit after these can change the rounding, except by not being zero */
    NUMERAL_LIMBS = 90,    /* enough for those digits, and for dividing them into the least double */
    EXPONENT_LIMIT = 1000000000,
    FRACTION_BITS = 52,
    LEAST_BINARY_EXPONENT = -1074, /* of the last bit of the least double */
    FIVES_IN_A_LIMB = 13
};

/* A whole number, low limbs first. The highest is never zero. */
typedef struct numeral {
    uint32_t count;
    uint32_t limbs[NUMERAL_LIMBS];
} numeral;

static void numeral_multiply_add(numeral *value, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t i = 0; i < value->count; i++) {
        carry += (uint64_t)value->limbs[i] * factor;
        value->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry > 0) {
        value->limbs[value->count++] = (uint32_t)carry;
    }
}

/* Returns the remainder. */
static uint32_t numeral_divide(numeral *value, uint32_t divisor) {
    uint64_t rest = 0;
    for (uint32_t i = value->count; i-- > 0;) {
        rest = rest << 32 | value->limbs[i];
        value->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    value->count -= value->count > 0 && value->limbs[value->count - 1] == 0;
    return (uint32_t)rest;
}

static uint32_t numeral_limb(const numeral *value, uint32_t index) {
    return index < value->count ? value->limbs[index] : 0;
}

static uint32_t power_of_five(int exponent) {
    static const uint32_t powers[] = {1,     5,      25,      125,     625,      3125,      15625,
                                      78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
    return powers[exponent < FIVES_IN_A_LIMB ? exponent : FIVES_IN_A_LIMB];
}

typedef struct whole_part {
    uint64_t value;
    bool exact; /* no fraction was dropped */
} whole_part;

/* Of value * 10^tens * 2^twos, which must be below 2^64. It uses up `value`. */
static whole_part numeral_scale(numeral *value, int tens, int twos) {
    bool exact = true;
    for (int fives = tens; fives > 0; fives -= FIVES_IN_A_LIMB) {
        numeral_multiply_add(value, power_of_five(fives), 0);
    }
    for (twos += tens; twos > 0; twos -= 31) {
        numeral_multiply_add(value, 1U << 31, 0);
    }
    for (int fives = -tens; fives > 0; fives -= FIVES_IN_A_LIMB) {
        exact &= numeral_divide(value, power_of_five(fives)) == 0;
    }
    uint32_t first = (uint32_t)-twos / 32;
    uint32_t shift = (uint32_t)-twos % 32;
    for (uint32_t i = 0; i < first; i++) {
        exact &= numeral_limb(value, i) == 0;
    }
    uint64_t low = numeral_limb(value, first);
    uint64_t high = (uint64_t)numeral_limb(value, first + 2) << 32 | numeral_limb(value, first + 1);
    return (whole_part){high << (32 - shift) | low >> shift, exact && low % (UINT64_C(1) << shift) == 0};
}

static int bit_length(uint64_t bits) {
    int length = 0;
    for (int half = 32; half > 0; half /= 2) {
        if (bits >> half != 0) {
            bits >>= half;
            length += half;
        }
    }
    return length + (int)bits;
}

/* The double nearest to digits * 10^tens, with ties to even. */
static double numeral_to_double(numeral *digits, int tens) {
    if (digits->count == 0) {
        return 0;
    }
    int length = 32 * ((int)digits->count - 1) + bit_length(digits->limbs[digits->count - 1]);
    int magnitude = length + (int)(tens * 3.321928094887362); /* in bits, give or take two */
    if (magnitude < LEAST_BINARY_EXPONENT - 3 || magnitude > 1030) {
        return magnitude < 0 ? 0 : INFINITY;
    }
    int twos = 58 - magnitude;
    whole_part scaled = numeral_scale(digits, tens, twos);
    int dropped = bit_length(scaled.value) - FRACTION_BITS - 1;
    dropped = dropped - twos < LEAST_BINARY_EXPONENT ? LEAST_BINARY_EXPONENT + twos : dropped;
    uint64_t half = UINT64_C(1) << (dropped - 1) % 64;
    uint64_t kept = scaled.value / half / 2;
    bool rounds_up = (scaled.value & half) && (scaled.value % half != 0 || !scaled.exact || kept % 2 == 1);
    /* The leading bit, and a carry out of the fraction, both add one to the exponent, as they should. */
    uint64_t bits = ((uint64_t)(dropped - twos - LEAST_BINARY_EXPONENT) << FRACTION_BITS) + kept + rounds_up;
    if (bits >> FRACTION_BITS >= 0x7FF) {
        return INFINITY;
    }
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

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
    numeral digits;
    digits.count = 0;
    int significant = 0;
    int64_t exponent = 0;
    bool after_point = false;
    bool lost_digit = false;
    for (; at < end && *at != 'e' && *at != 'E'; at++) {
        if (!is_decimal_digit(*at)) {
            after_point = after_point || *at == '.';
            continue;
        }
        exponent -= after_point;
        if (significant == DECIDING_DIGITS) {
            lost_digit = lost_digit || *at != '0';
            exponent++;
        } else {
            numeral_multiply_add(&digits, 10, (uint32_t)(*at - '0'));
            significant += digits.count > 0;
        }
    }
    if (lost_digit) {
        numeral_multiply_add(&digits, 10, 1);
        exponent--;
    }
    if (at < end) {
        exponent += parse_exponent(at + 1, end);
    }
    double magnitude = numeral_to_double(&digits, exponent > 9999    ? 9999
                                                  : exponent < -9999 ? -9999
                                                                     : (int)exponent);
    return length > 0 && *text == '-' ? -magnitude : magnitude;
}

static whole_part scale_whole(uint64_t whole, int tens, int twos) {
    numeral value;
    value.limbs[0] = (uint32_t)whole;
    value.limbs[1] = (uint32_t)(whole >> 32);
    value.count = value.limbs[1] != 0 ? 2 : 1;
    return numeral_scale(&value, tens, twos);
}

/* The fewest digits that read back as the positive double with these bits, and of those the nearest.
 * They are to be multiplied by 10^*tens. */
static uint64_t shortest_digits(uint64_t bits, int *tens) {
    uint64_t fraction = bits % (UINT64_C(1) << FRACTION_BITS);
    int field = (int)(bits >> FRACTION_BITS);
    /* In quarters of the last bit, so that the points halfway to its two neighbours are whole. */
    uint64_t quarters = 4 * (field > 0 ? fraction | UINT64_C(1) << FRACTION_BITS : fraction);
    int twos = (field > 0 ? field - 1 : 0) + LEAST_BINARY_EXPONENT - 2;
    /* This makes a quarter worth 10 to 100, so at least one digit can be dropped. */
    int scale = 1 - (int)floor(twos * 0.30102999566398120);
    whole_part below = scale_whole(quarters - (fraction == 0 && field > 1 ? 1 : 2), scale, twos);
    whole_part above = scale_whole(quarters + 2, scale, twos);
    whole_part middle = scale_whole(quarters, scale, twos);
    bool wins_ties = bits % 2 == 0;
    uint64_t too_low = below.value - (below.exact && wins_ties);
    uint64_t highest = above.value - (above.exact && !wins_ties);

    uint64_t digits = middle.value;
    uint64_t last_dropped = 0;
    bool rest_is_zero = middle.exact;
    for (*tens = -scale; too_low / 10 < highest / 10; ++*tens) {
        rest_is_zero &= last_dropped == 0;
        last_dropped = digits % 10;
        digits /= 10;
        too_low /= 10;
        highest /= 10;
    }
    bool rounds_up = last_dropped > 5 || (last_dropped == 5 && (!rest_is_zero || digits % 2 == 1));
    return digits + (digits == too_low || (rounds_up && digits < highest));
}

number_string count_text(uint64_t count) {
    enum { MOST_DIGITS = 20 };
    char padded[MOST_DIGITS + sizeof(number_string)] = {0};
    char *first = padded + MOST_DIGITS;
    do {
        *--first = (char)('0' + count % 10);
        count /= 10;
    } while (count > 0);
    number_string out;
    memcpy(out.text, first, sizeof out.text);
    return out;
}

/* Writes `digits` with the decimal point after the first `point` of them, adding zeros to reach it. */
static char *put_decimal(char *at, const char *digits, int length, int point) {
    for (int i = point > 0 ? 0 : point - 1; i < length || i < point; i++) {
        if (i == point) {
            *at++ = '.';
        }
        *at++ = (char)(i >= 0 && i < length ? digits[i] : '0');
    }
    return at;
}

number_string number_text(double value) {
    if (isnan(value)) {
        return (number_string){"NaN"};
    }
    if (isinf(value)) {
        return value > 0 ? (number_string){"infinity"} : (number_string){"-infinity"};
    }
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    number_string out = {"-"};
    char *at = out.text + (bits >> 63);
    bits &= UINT64_MAX >> 1;
    int tens = 0;
    number_string digits = count_text(bits == 0 ? 0 : shortest_digits(bits, &tens));
    int length = (int)strlen(digits.text);
    int exponent = length + tens - 1;
    if (exponent >= -4 && exponent < 17) {
        put_decimal(at, digits.text, length, exponent + 1);
        return out;
    }
    at = put_decimal(at, digits.text, length, 1);
    *at++ = 'e';
    *at++ = exponent < 0 ? '-' : '+';
    digits = count_text((uint64_t)(exponent < 0 ? -exponent : exponent));
    memcpy(at, digits.text, sizeof "308");
    return out;
}
