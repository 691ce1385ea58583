#include "scene/saved.h"

#include "base/error.h"
#include "base/number.h"

#include <string.h>

enum { SAVED_VERSION = 1, SAVED_VERSION_AT = 8, SAVED_SCENE_LENGTH_AT = 16, SAVED_CACHE_LENGTH_AT = 24 };

/* The first byte is not UTF-8, and the last two show whether a transfer has changed the line ends. */
static const char saved_magic[] = "\211CAROM\r\n";

static uint64_t saved_word_at(const char *at) {
    uint64_t word = 0;
    for (int i = 0; i < 8; i++) {
        word |= (uint64_t)(unsigned char)at[i] << 8 * i;
    }
    return word;
}

static void saved_put_word(char *at, uint64_t word) {
    for (int i = 0; i < 8; i++) {
        at[i] = (char)(word >> 8 * i & 0xFFU);
    }
}

/* FNV-1a. */
static uint64_t saved_checksum(const char *bytes, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001B3U;
    }
    return hash;
}

bool saved_is_container(const void *bytes, size_t length) {
    size_t telling = strcspn(saved_magic, "\r");
    return length > 0 && memcmp(bytes, saved_magic, length < telling ? length : telling) == 0;
}

static carom_status saved_refuse(carom_error *error, const char *fault) {
    return error_set(error, CAROM_ERR_FORMAT, "", "this saved world %s; use another copy, or save it again",
                     fault);
}

carom_status saved_open(const void *bytes, size_t length, saved_parts *parts, carom_error *error) {
    const char *file = bytes;
    if (length < SAVED_HEADER_SIZE + SAVED_CHECKSUM_SIZE) {
        return saved_refuse(error, "is cut short");
    }
    if (memcmp(file, saved_magic, strlen(saved_magic)) != 0) {
        return saved_refuse(error, "was copied as text, which changed its line ends");
    }
    uint64_t version = saved_word_at(file + SAVED_VERSION_AT);
    if (version > SAVED_VERSION) {
        return error_set(
            error, CAROM_ERR_FORMAT, "",
            "this saved world is of version %s, and Carom %s reads version %d; use a newer Carom",
            count_text(version).text, CAROM_VERSION, SAVED_VERSION);
    }
    size_t room = length - SAVED_HEADER_SIZE - SAVED_CHECKSUM_SIZE;
    uint64_t scene_length = saved_word_at(file + SAVED_SCENE_LENGTH_AT);
    uint64_t cache_length = saved_word_at(file + SAVED_CACHE_LENGTH_AT);
    if (scene_length > room || cache_length > room - scene_length) {
        return saved_refuse(error, "is cut short");
    }
    size_t checked = length - SAVED_CHECKSUM_SIZE;
    if (version != SAVED_VERSION || scene_length + cache_length != room ||
        saved_checksum(file, checked) != saved_word_at(file + checked)) {
        return saved_refuse(error, "is damaged: it does not match its checksum");
    }
    const char *scene = file + SAVED_HEADER_SIZE;
    *parts = (saved_parts){scene, scene + scene_length, (size_t)scene_length, (size_t)cache_length};
    return CAROM_OK;
}

bool saved_seal(memory *heap, byte_array *file, size_t scene_length) {
    size_t checked = file->count;
    if (!array_resize(heap, file, checked + SAVED_CHECKSUM_SIZE)) {
        return false;
    }
    memcpy(file->at, saved_magic, sizeof saved_magic - 1);
    saved_put_word(file->at + SAVED_VERSION_AT, SAVED_VERSION);
    saved_put_word(file->at + SAVED_SCENE_LENGTH_AT, scene_length);
    saved_put_word(file->at + SAVED_CACHE_LENGTH_AT, checked - SAVED_HEADER_SIZE - scene_length);
    saved_put_word(file->at + checked, saved_checksum(file->at, checked));
    return true;
}
