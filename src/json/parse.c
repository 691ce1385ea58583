/* From text to tokens, by recursive descent no deeper than JSON_MAX_DEPTH. */
#include "json/encoding.h"
#include "json/json.h"
#include "json/mistake.h"

#include <string.h>

typedef struct json_parser {
    json_document *document;
    const char *text;
    uint32_t at, end;
    index_array keys; /* the key tokens of every object that is still open */
} json_parser;

/* Zero past the end. */
static char json_peek(const json_parser *parser) {
    return (char)(parser->at < parser->end ? parser->text[parser->at] : '\0');
}

static bool json_take(json_parser *parser, char wanted) {
    bool found = json_peek(parser) == wanted;
    parser->at += found;
    return found;
}

static bool json_take_text(json_parser *parser, const char *wanted) {
    size_t length = strlen(wanted);
    bool found = length <= parser->end - parser->at && memcmp(parser->text + parser->at, wanted, length) == 0;
    parser->at += found ? (uint32_t)length : 0;
    return found;
}

static bool json_add_token(json_parser *parser, uint32_t offset, uint32_t link) {
    json_document *document = parser->document;
    json_token token = {offset, link};
    return array_push(document->heap, &document->tokens, token) || json_fail_for_memory(document);
}

/* No-break, ideographic and zero-width spaces come with pasted text, and no one can see them. */
static bool json_take_unusual_space(json_parser *parser) {
    return json_take_text(parser, "\xC2\xA0") || json_take_text(parser, "\xE3\x80\x80") ||
           json_take_text(parser, "\xE2\x80\x8B") || json_take_text(parser, "\xEF\xBB\xBF");
}

static bool json_skip_space(json_parser *parser) {
    for (;;) {
        uint32_t start = parser->at;
        char c = json_peek(parser);
        if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
            parser->at++;
        } else if (c == '/' && json_take_text(parser, "//")) {
            while (parser->at < parser->end && json_peek(parser) != '\n' && json_peek(parser) != '\r') {
                parser->at++;
            }
        } else if (c == '/' && json_take_text(parser, "/*")) {
            while (!json_take_text(parser, "*/")) {
                if (parser->at++ == parser->end) {
                    return json_fail_at(parser->document, start, "this comment never ends; close it with */");
                }
            }
        } else if ((unsigned char)c < 0x80 || !json_take_unusual_space(parser)) {
            return true;
        }
    }
}

/* The four hexadecimal digits of a \u escape, or 0. */
static uint32_t json_take_code_unit(json_parser *parser) {
    static const char digits[] = "0123456789abcdefABCDEF";
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        const char *digit = memchr(digits, json_peek(parser), sizeof digits - 1);
        if (!digit) {
            return 0;
        }
        uint32_t index = (uint32_t)(digit - digits);
        unit = unit << 4 | (index < 16 ? index : index - 6);
        parser->at++;
    }
    return unit;
}

/* The character that follows a backslash, or 0. */
static uint32_t json_take_escape(json_parser *parser) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (json_take(parser, 'u')) {
        uint32_t unit = json_take_code_unit(parser);
        if (!json_is_surrogate(unit)) {
            return unit;
        }
        return json_take_text(parser, "\\u") ? json_join_surrogates(unit, json_take_code_unit(parser)) : 0;
    }
    const char *letter = memchr(letters, json_peek(parser), sizeof letters - 1);
    parser->at += letter != NULL;
    return letter ? (uint32_t)meanings[letter - letters] : 0;
}

/* Copies characters up to the next that needs thought: a quote, a backslash or a control. */
static bool json_copy_plain_run(json_parser *parser) {
    json_document *document = parser->document;
    uint32_t start = parser->at;
    for (char c = json_peek(parser); c != '"' && c != '\\' && (unsigned char)c >= ' ';
         c = json_peek(parser)) {
        parser->at++;
    }
    uint32_t length = parser->at - start;
    if (!array_make_room(document->heap, &document->strings, length + 1)) {
        return json_fail_for_memory(document);
    }
    memcpy(document->strings.at + document->strings.count, parser->text + start, length);
    document->strings.count += length;
    return true;
}

static bool json_parse_string(json_parser *parser) {
    json_document *document = parser->document;
    uint32_t start = parser->at++;
    if (!json_add_token(parser, start, document->strings.count)) {
        return false;
    }
    while (json_copy_plain_run(parser)) {
        uint32_t stop = parser->at;
        if (json_take(parser, '"')) {
            array_append(&document->strings, '\0');
            return true;
        }
        if (stop == parser->end || json_peek(parser) == '\n' || json_peek(parser) == '\r') {
            return json_fail_at(document, start, "this text never ends; close it with \" on the same line");
        }
        if (!json_take(parser, '\\')) {
            return json_fail_at(document, stop, "text cannot hold a raw control character; write \\u%04X",
                                (unsigned)json_peek(parser));
        }
        uint32_t code = json_take_escape(parser);
        if (code == 0) {
            return json_fail_at(document, stop,
                                "this escape is not a character; write \\\\ for a backslash, or an escape "
                                "like \\\", \\n or \\u00E9");
        }
        if (!json_append_character(document->heap, &document->strings, code)) {
            return json_fail_for_memory(document);
        }
    }
    return false;
}

static bool json_take_digits(json_parser *parser) {
    uint32_t start = parser->at;
    while (json_is_digit(json_peek(parser))) {
        parser->at++;
    }
    return parser->at > start;
}

static bool json_take_number(json_parser *parser) {
    json_take(parser, '-');
    if (!json_take(parser, '0') && !json_take_digits(parser)) {
        return false;
    }
    if (json_take(parser, '.') && !json_take_digits(parser)) {
        return false;
    }
    if (!json_take(parser, 'e') && !json_take(parser, 'E')) {
        return true;
    }
    parser->at += json_peek(parser) == '+' || json_peek(parser) == '-';
    return json_take_digits(parser);
}

/* A number, true, false or null. */
static bool json_parse_word(json_parser *parser) {
    uint32_t start = parser->at;
    bool known = json_peek(parser) == '-' || json_is_digit(json_peek(parser))
                     ? json_take_number(parser)
                     : json_take_text(parser, "true") || json_take_text(parser, "false") ||
                           json_take_text(parser, "null");
    if (!known || json_is_word_part(json_peek(parser))) {
        return json_fail_on_word(parser->document, start, false);
    }
    return json_add_token(parser, start, parser->at - start);
}

/* Adds the newest token to its object's keys, which start at `first_key`, unless it repeats one. */
static bool json_remember_key(json_parser *parser, uint32_t first_key) {
    json_document *document = parser->document;
    json_value key = {.document = document, .token = document->tokens.count - 1};
    if (parser->keys.count - first_key == JSON_MAX_KEYS) {
        return json_fail(key, "this object has more than the limit of %d keys", JSON_MAX_KEYS);
    }
    for (uint32_t i = first_key; i < parser->keys.count; i++) {
        json_value earlier = {.document = document, .token = parser->keys.at[i]};
        if (strcmp(json_string(earlier), json_string(key)) == 0) {
            json_place place = json_place_of(earlier);
            return json_fail(key, "the key %s is given twice, first at line %u, column %u; remove one",
                             json_describe(key).text, (unsigned)place.line, (unsigned)place.column);
        }
    }
    return array_push(document->heap, &parser->keys, key.token) || json_fail_for_memory(document);
}

static bool json_parse_key(json_parser *parser, uint32_t first_key) {
    if (json_is_word_part(json_peek(parser))) {
        return json_fail_on_word(parser->document, parser->at, true);
    }
    if (json_peek(parser) != '"') {
        return json_fail_unexpected(parser->document, parser->at, "a key in double quotes, or }");
    }
    return json_parse_string(parser) && json_remember_key(parser, first_key) && json_skip_space(parser) &&
           (json_take(parser, ':') || json_fail_unexpected(parser->document, parser->at, "a colon")) &&
           json_skip_space(parser);
}

static bool json_parse_value(json_parser *parser, uint32_t depth);

static bool json_parse_container(json_parser *parser, uint32_t depth) {
    json_document *document = parser->document;
    uint32_t start = parser->at;
    uint32_t opening_token = document->tokens.count;
    uint32_t first_key = parser->keys.count;
    bool is_object = parser->text[parser->at++] == '{';
    char closer = is_object ? '}' : ']';
    if (depth > JSON_MAX_DEPTH) {
        return json_fail_at(document, start, "this is nested deeper than the limit of %d", JSON_MAX_DEPTH);
    }
    document->depth = max_u32(document->depth, depth);
    if (!json_add_token(parser, start, 0) || !json_skip_space(parser)) {
        return false;
    }
    while (!json_take(parser, closer)) {
        if (parser->at == parser->end) {
            return json_fail_at(document, start, "this %c is never closed; the file ends before its %c",
                                parser->text[start], closer);
        }
        if ((is_object && !json_parse_key(parser, first_key)) || !json_parse_value(parser, depth) ||
            !json_skip_space(parser)) {
            return false;
        }
        if (!json_take(parser, ',') && json_peek(parser) != closer && parser->at < parser->end) {
            return json_fail_unexpected(document, parser->at, is_object ? "a comma or }" : "a comma or ]");
        }
        if (!json_skip_space(parser)) {
            return false;
        }
    }
    parser->keys.count = first_key;
    document->tokens.at[opening_token].link = document->tokens.count;
    return json_add_token(parser, parser->at - 1, 0);
}

static bool json_parse_value(json_parser *parser, uint32_t depth) {
    char first = json_peek(parser);
    if (first == '{' || first == '[') {
        return json_parse_container(parser, depth + 1);
    }
    if (first == '"') {
        return json_parse_string(parser);
    }
    if (json_is_word_part(first)) {
        return json_parse_word(parser);
    }
    return json_fail_unexpected(parser->document, parser->at, "a value");
}

bool json_parse(json_document *document, memory *heap, const void *bytes, size_t length, carom_error *error) {
    *document = (json_document){.heap = heap, .error = error};
    if (!json_decode(document, bytes, length)) {
        return false;
    }
    json_parser parser = {.document = document, .text = document->text, .end = document->length};
    bool parsed =
        json_skip_space(&parser) && json_parse_value(&parser, 0) && json_skip_space(&parser) &&
        (parser.at == parser.end || json_fail_unexpected(document, parser.at, "the end of the file"));
    array_free(heap, &parser.keys);
    return parsed;
}

void json_free(json_document *document) {
    array_free(document->heap, &document->tokens);
    array_free(document->heap, &document->strings);
    array_free(document->heap, &document->converted);
}
