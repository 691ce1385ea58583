#include "json/encoding.h"

#include "base/utf8.h"

#include <string.h>

bool json_append_character(memory *heap, byte_array *text, uint32_t code) {
    static const uint32_t lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    uint32_t trailing = (uint32_t)((code >= 0x80) + (code >= 0x800) + (code >= 0x10000));
    if (!array_make_room(heap, text, trailing + 1)) {
        return false;
    }
    array_append(text, (char)(lead_bits[trailing] | code >> 6 * trailing));
    while (trailing-- > 0) {
        array_append(text, (char)(0x80U | (code >> 6 * trailing & 0x3FU)));
    }
    return true;
}

static uint32_t json_utf16_unit(const unsigned char *at, bool big_endian) {
    return (uint32_t)at[!big_endian] << 8 | at[big_endian];
}

static bool json_decode_utf16(json_document *document, const unsigned char *at, const unsigned char *end,
                              bool big_endian) {
    if (json_utf16_unit(at, big_endian) == 0xFEFF) {
        at += 2;
    }
    while (end - at >= 2) {
        uint32_t code = json_utf16_unit(at, big_endian);
        if (json_is_surrogate(code)) {
            code = end - at >= 4 ? json_join_surrogates(code, json_utf16_unit(at + 2, big_endian)) : 0;
            if (code == 0) {
                break;
            }
            at += 2;
        }
        at += 2;
        if (!json_append_character(document->heap, &document->converted, code)) {
            return json_fail_for_memory(document);
        }
        document->text = document->converted.at;
        document->length = document->converted.count;
    }
    return at == end || json_fail_at(document, document->length,
                                     "this UTF-16 file has half a character here; save it again as UTF-8");
}

static bool json_decode_utf8(json_document *document, const unsigned char *bytes, size_t length) {
    size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    document->text = (const char *)bytes + mark;
    document->length = (uint32_t)utf8_valid_length(document->text, length - mark);
    return mark + document->length == length ||
           json_fail_at(document, document->length, "the byte 0x%02X is not UTF-8; save the file as UTF-8",
                        bytes[mark + document->length]);
}

bool json_decode(json_document *document, const unsigned char *bytes, size_t length) {
    document->text = "";
    if (length > JSON_MAX_BYTES) {
        return json_fail_at(document, 0, "the file is larger than the limit of %d MiB", JSON_MAX_BYTES >> 20);
    }
    if (length < 2) {
        return length == 0 || json_decode_utf8(document, bytes, length);
    }
    if (length >= 4 && (json_utf16_unit(bytes, true) == 0 || json_utf16_unit(bytes + 2, true) == 0)) {
        return json_fail_at(document, 0, "the file is UTF-32, or not text at all; save it as UTF-8");
    }
    /* JSON starts with an ASCII character, so with no byte order mark, a zero gives UTF-16 away. */
    bool big_endian = bytes[0] == 0 || json_utf16_unit(bytes, true) == 0xFEFF;
    bool little_endian = bytes[1] == 0 || json_utf16_unit(bytes, false) == 0xFEFF;
    if (big_endian || little_endian) {
        return json_decode_utf16(document, bytes, bytes + length, big_endian);
    }
    return json_decode_utf8(document, bytes, length);
}
