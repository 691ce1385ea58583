#include "base/utf8.h"

/* The length of the well-formed character at `at`, or 0. */
static size_t utf8_character_length(const unsigned char *at, size_t left) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (at[0] < 0x80) {
        return 1;
    }
    size_t length = at[0] >= 0xF8 ? 0 : at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : at[0] >= 0xC0 ? 2 : 0;
    if (length == 0 || length > left) {
        return 0;
    }
    uint32_t code = at[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0U) != 0x80U) {
            return 0;
        }
        code = code << 6 | (at[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

size_t utf8_valid_length(const char *text, size_t length) {
    size_t valid = 0;
    while (valid < length) {
        size_t next = utf8_character_length((const unsigned char *)text + valid, length - valid);
        if (next == 0) {
            break;
        }
        valid += next;
    }
    return valid;
}
