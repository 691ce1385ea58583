/* Naming the slip that a writer made, where the parser only knows that it is stuck. */
#ifndef CAROM_JSON_MISTAKE_H
#define CAROM_JSON_MISTAKE_H

#include "json/json.h"

static inline bool json_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether a character can be part of a number or a bare word. */
static inline bool json_is_word_part(char c) {
    return json_is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
           c == '+' || c == '-';
}

/* Fails at `offset`, where `expected` (such as "a value") should have been. */
INTERNAL bool json_fail_unexpected(const json_document *document, uint32_t offset, const char *expected);
/* Fails at a bare word, or a number that JSON does not allow. */
INTERNAL bool json_fail_on_word(const json_document *document, uint32_t offset, bool is_key);

/* Whether `offset` is at the 5 of "1,5". */
INTERNAL bool json_follows_decimal_comma(const json_document *document, uint32_t offset);
INTERNAL bool json_fail_on_decimal_comma(const json_document *document, uint32_t offset);

#endif
