#include "json/read.h"

#include "json/advice.h"
#include "json/mistake.h"

#include <math.h>
#include <string.h>

static bool json_expect(json_value value, json_type type, const char *name, const char *wanted) {
    return json_type_of(value) == type ||
           json_fail(value, "%s is %s; use %s", name, json_describe(value).text, wanted);
}

bool json_expect_object(json_value value, const char *name) {
    return !json_exists(value) || json_expect(value, JSON_OBJECT, name, "an object, in { }");
}

bool json_expect_array(json_value value, const char *name) {
    return !json_exists(value) || json_expect(value, JSON_ARRAY, name, "a list, in [ ]");
}

bool json_read_number(json_value value, const char *name, double *number) {
    bool quoted = json_type_of(value) == JSON_STRING;
    if (!json_expect(value, JSON_NUMBER, name, quoted ? "a number, without quotes" : "a number")) {
        return false;
    }
    *number = json_number(value);
    return true;
}

bool json_read_integer(json_value value, const char *name, int32_t *integer) {
    double number = 0;
    if (!json_read_number(value, name, &number)) {
        return false;
    }
    if (number != floor(number) || fabs(number) > INT32_MAX) {
        return json_fail(value, "%s is %s; use a %swhole number", name, json_describe(value).text,
                         number == floor(number) ? "smaller " : "");
    }
    *integer = (int32_t)number;
    return true;
}

bool json_read_word(json_value value, const char *name, uint64_t *word) {
    size_t length = 0;
    const char *digits = json_source(value, &length);
    if (length > 2 && memcmp(digits + length - 2, ".0", 2) == 0) {
        length -= 2; /* as languages with one type of number write a whole one */
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < length; i++) {
        uint64_t digit = (uint64_t)(digits[i] - '0');
        if (!json_is_digit(digits[i]) || sum > (UINT64_MAX - digit) / 10) {
            return json_fail(value, "%s is %s; use plain digits, from 0 to 18446744073709551615", name,
                             json_describe(value).text);
        }
        sum = 10 * sum + digit;
    }
    *word = sum;
    return true;
}

/* [1,5, 2] is a pair with a decimal comma, but [1,5,2] may as well be three numbers. */
static bool json_fail_on_pair_length(json_value list, const char *name) {
    uint32_t count = json_count(list);
    uint32_t joined = 0;
    uint32_t first_joined = 0;
    JSON_EACH(item, list) {
        uint32_t offset = list.document->tokens.at[item.token].offset;
        if (json_follows_decimal_comma(list.document, offset) && joined++ == 0) {
            first_joined = offset;
        }
    }
    if (joined > 0 && count - joined == 2) {
        return json_fail_on_decimal_comma(list.document, first_joined);
    }
    return json_fail(list, "%s has %u item%s; use two numbers, like [3, -0.5]", name, (unsigned)count,
                     count == 1 ? "" : "s");
}

bool json_read_vec(json_value value, const char *name, carom_vec *pair) {
    if (!json_expect(value, JSON_ARRAY, name, "two numbers, like [3, -0.5]")) {
        return false;
    }
    if (json_count(value) != 2) {
        return json_fail_on_pair_length(value, name);
    }
    json_value x = json_first(value);
    return json_read_number(x, name, &pair->x) && json_read_number(json_next(x), name, &pair->y);
}

bool json_read_flag(json_value value, const char *name, carom_bool *flag) {
    if (!json_expect(value, JSON_BOOLEAN, name, "true or false, without quotes")) {
        return false;
    }
    *flag = json_boolean(value);
    return true;
}

bool json_read_text(json_value value, const char *name, const char **text) {
    if (!json_expect(value, JSON_STRING, name, "text in double quotes")) {
        return false;
    }
    *text = json_string(value);
    return true;
}

bool json_read_choice(json_value value, const char *name, const char *const *choices, int32_t *index) {
    const char *word = json_type_of(value) == JSON_STRING ? json_string(value) : "";
    for (int32_t i = 0; choices[i]; i++) {
        if (strcmp(word, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    json_advice advice = {.word = word};
    for (int32_t i = 0; choices[i]; i++) {
        json_advice_offer(&advice, choices[i]);
    }
    return json_fail(value, "%s is %s; %s", name, json_describe(value).text, json_advice_text(&advice));
}
