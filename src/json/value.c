/* Walking a parsed document, and saying where in it something is wrong. */
#include "json/json.h"

#include "base/number.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static json_token json_token_of(json_value value) {
    return value.document->tokens.at[value.token];
}

static const char *json_start_of(json_value value) {
    return value.document->text + json_token_of(value).offset;
}

json_type json_type_of(json_value value) {
    if (!json_exists(value)) {
        return JSON_ABSENT;
    }
    switch (*json_start_of(value)) {
    case '{':
        return JSON_OBJECT;
    case '[':
        return JSON_ARRAY;
    case '"':
        return JSON_STRING;
    case 't':
    case 'f':
        return JSON_BOOLEAN;
    case 'n':
        return JSON_NULL;
    default:
        return JSON_NUMBER;
    }
}

bool json_boolean(json_value value) {
    return *json_start_of(value) == 't';
}

double json_number(json_value value) {
    return number_parse(json_start_of(value), json_token_of(value).link);
}

const char *json_string(json_value value) {
    return value.document->strings.at + json_token_of(value).link;
}

static bool json_is_container(json_value value) {
    json_type type = json_type_of(value);
    return type == JSON_ARRAY || type == JSON_OBJECT;
}

/* The item or member that starts at a token, unless that token closes the container. */
static json_value json_entry_at(const json_document *document, uint32_t token, bool is_member) {
    char first = document->text[document->tokens.at[token].offset];
    if (first == ']' || first == '}') {
        return (json_value){0};
    }
    return (json_value){document, token + is_member, is_member};
}

json_value json_first(json_value container) {
    if (!json_is_container(container)) {
        return (json_value){0};
    }
    return json_entry_at(container.document, container.token + 1, json_type_of(container) == JSON_OBJECT);
}

json_value json_next(json_value value) {
    if (!json_exists(value)) {
        return value;
    }
    uint32_t last = json_is_container(value) ? json_token_of(value).link : value.token;
    return json_entry_at(value.document, last + 1, value.is_member);
}

uint32_t json_count(json_value container) {
    uint32_t count = 0;
    JSON_EACH(item, container) {
        count++;
    }
    return count;
}

json_value json_member(json_value object, const char *path) {
    if (json_type_of(object) != JSON_OBJECT) {
        return (json_value){0};
    }
    size_t length = strcspn(path, ".");
    JSON_EACH(member, object) {
        const char *key = json_string(json_key(member));
        if (key[0] == path[0] && strncmp(key, path, length) == 0 && key[length] == '\0') {
            return path[length] ? json_member(member, path + length + 1) : member;
        }
    }
    return (json_value){0};
}

const char *json_source(json_value value, size_t *length) {
    const char *start = json_start_of(value);
    json_token token = json_token_of(value);
    if (json_is_container(value)) {
        *length = value.document->tokens.at[token.link].offset + 1 - token.offset;
    } else if (*start == '"') {
        size_t closing = 1;
        while (start[closing] != '"') {
            closing += start[closing] == '\\' ? 2 : 1;
        }
        *length = closing + 1;
    } else {
        *length = token.link;
    }
    return start;
}

json_phrase json_describe(json_value value) {
    if (json_is_container(value)) {
        return json_type_of(value) == JSON_ARRAY ? (json_phrase){"a list"} : (json_phrase){"an object"};
    }
    json_phrase phrase;
    size_t length = 0;
    const char *source = json_source(value, &length);
    size_t room = sizeof phrase.text - sizeof "...";
    size_t shown = length <= room ? length : utf8_valid_length(source, room);
    (void)snprintf(phrase.text, sizeof phrase.text, "%.*s%s", (int)shown, source,
                   shown < length ? "..." : "");
    return phrase;
}

static json_place json_place_at(const json_document *document, uint32_t offset) {
    json_place place = {1, 1};
    for (uint32_t i = 0; i < offset; i++) {
        char c = document->text[i];
        bool line_feed_follows = i + 1 < document->length && document->text[i + 1] == '\n';
        if (c == '\n' || (c == '\r' && !line_feed_follows)) {
            place = (json_place){place.line + 1, 1};
        } else if (((unsigned char)c & 0xC0U) != 0x80U) {
            place.column++;
        }
    }
    return place;
}

json_place json_place_of(json_value value) {
    return json_place_at(value.document, json_token_of(value).offset);
}

static void json_report(const json_document *document, json_place place, const char *format,
                        va_list arguments) {
    /* Longer than an error holds, so that error_set does the cutting, between characters. */
    char message[2 * sizeof document->error->message];
    (void)vsnprintf(message, sizeof message, format, arguments);
    error_set(document->error, CAROM_ERR_FORMAT, "", "%s", message);
    document->error->line = place.line;
    document->error->column = place.column;
}

bool json_fail(json_value value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_report(value.document, json_place_of(value), format, arguments);
    va_end(arguments);
    return false;
}

bool json_fail_at(const json_document *document, uint32_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_report(document, json_place_at(document, offset), format, arguments);
    va_end(arguments);
    return false;
}

bool json_blame(json_value value, const carom_error *cause) {
    carom_error blamed = *cause;
    if (blamed.status != CAROM_ERR_MEMORY) {
        json_place place = json_place_of(value);
        blamed.status = CAROM_ERR_FORMAT;
        blamed.line = place.line;
        blamed.column = place.column;
    }
    *value.document->error = blamed;
    return false;
}

bool json_fail_for_memory(const json_document *document) {
    error_no_memory(document->error);
    return false;
}
