#include "json/mistake.h"

#include "base/utf8.h"

#include <string.h>

enum { JSON_WORD_SHOWN = 40 };

/* What keyboards for other scripts, word processors and other languages put in place of JSON's marks. */
static const struct json_lookalike {
    const char *found, *name, *meant;
} json_lookalikes[] = {
    {"\xEF\xBC\x8C", "a full-width comma", "a plain comma (,)"},
    {"\xE3\x80\x81", "an ideographic comma", "a plain comma (,)"},
    {"\xD8\x8C", "an Arabic comma", "a plain comma (,)"},
    {";", "a semicolon", "a comma (,)"},
    {"\xEF\xBC\x9A", "a full-width colon", "a plain colon (:)"},
    {"=", "an equals sign", "a colon (:)"},
    {"\xEF\xBC\x82", "a full-width quote", "a straight double quote (\")"},
    {"\xE2\x80\x9C", "a curly quote", "a straight double quote (\")"},
    {"\xE2\x80\x9D", "a curly quote", "a straight double quote (\")"},
    {"\xE2\x80\x9E", "a curly quote", "a straight double quote (\")"},
    {"\xE2\x80\x98", "a curly quote", "a straight double quote (\")"},
    {"'", "a single quote", "a double quote (\")"},
    {"\xEF\xBC\x8E", "a full-width point", "a plain point (.)"},
    {"\xE3\x80\x82", "an ideographic full stop", "a plain point (.)"},
    {"\xE2\x88\x92", "a typeset minus", "a hyphen (-)"},
    {"\xE2\x80\x93", "a dash", "a hyphen (-)"},
    {"\xEF\xBC\x8D", "a full-width minus", "a hyphen (-)"},
    {"(", "a round bracket", "a square one ([)"},
    {"#", "a hash", "// to start a comment"},
};

bool json_fail_unexpected(const json_document *document, uint32_t offset, const char *expected) {
    const char *at = document->text + offset;
    size_t left = document->length - offset;
    if (left == 0) {
        return json_fail_at(document, offset, "the file ends where %s should be", expected);
    }
    for (size_t i = 0; i < COUNT_OF(json_lookalikes); i++) {
        const struct json_lookalike *mark = &json_lookalikes[i];
        if (strlen(mark->found) <= left && memcmp(at, mark->found, strlen(mark->found)) == 0) {
            return json_fail_at(document, offset, "%s is %s; use %s", mark->found, mark->name, mark->meant);
        }
    }
    if ((unsigned char)*at < ' ' || *at == 0x7F) {
        return json_fail_at(document, offset, "found the control character 0x%02X where %s should be",
                            (unsigned)*at, expected);
    }
    size_t length = 1;
    while (utf8_valid_length(at, length) == 0) {
        length++;
    }
    return json_fail_at(document, offset, "found %.*s where %s should be", (int)length, at, expected);
}

static int json_word_length(const json_document *document, uint32_t offset) {
    uint32_t end = offset;
    while (end < document->length && end - offset < JSON_WORD_SHOWN &&
           json_is_word_part(document->text[end])) {
        end++;
    }
    return (int)(end - offset);
}

bool json_fail_on_word(const json_document *document, uint32_t offset, bool is_key) {
    if (json_follows_decimal_comma(document, offset) && (is_key || document->text[offset] == '0')) {
        return json_fail_on_decimal_comma(document, offset);
    }
    const char *word = document->text + offset;
    int length = json_word_length(document, offset);
    if (is_key) {
        return json_fail_at(document, offset, "a key needs double quotes; write \"%.*s\"", length, word);
    }
    if (json_is_digit(*word) || strchr("+-.", *word)) {
        return json_fail_at(document, offset,
                            "%.*s is not a number; write one like 12, -0.5 or 1e-3, with no unit", length,
                            word);
    }
    return json_fail_at(document, offset,
                        "%.*s is not a value; use a finite number, true, false, or text in double quotes",
                        length, word);
}

bool json_follows_decimal_comma(const json_document *document, uint32_t offset) {
    const char *at = document->text + offset;
    return offset >= 2 && json_is_digit(at[-2]) && at[-1] == ',' && json_is_digit(at[0]);
}

bool json_fail_on_decimal_comma(const json_document *document, uint32_t offset) {
    uint32_t comma = offset - 1;
    uint32_t start = comma;
    while (start > 0 && comma - start < JSON_WORD_SHOWN && json_is_word_part(document->text[start - 1])) {
        start--;
    }
    const char *whole = document->text + start;
    const char *fraction = document->text + offset;
    int whole_length = (int)(comma - start);
    int fraction_length = json_word_length(document, offset);
    return json_fail_at(document, comma, "%.*s,%.*s has a decimal comma; write %.*s.%.*s, with a point%s",
                        whole_length, whole, fraction_length, fraction, whole_length, whole, fraction_length,
                        fraction, fraction_length == 3 ? ", or drop the comma if it groups thousands" : "");
}
