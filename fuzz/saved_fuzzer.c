/* Each input is tried as it is, and again with its lengths and checksum put right, as a forger would. */
#include "numbers.h"
#include "reading.h"
#include "scene/saved.h"

/* Text has no control characters but its blanks, and the cache starts with a small number. */
static size_t length_of_scene(const uint8_t *bytes, size_t room) {
    size_t length = 0;
    while (length < room && bytes[length] >= '\t') {
        length++;
    }
    return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    carom_world *world = NULL;
    load_modestly(bytes, length, &world, &(carom_error){0});
    carom_world_destroy(world);
    if (length < SAVED_HEADER_SIZE + SAVED_CHECKSUM_SIZE) {
        return 0;
    }
    memory heap = {0};
    byte_array file = {0};
    INSIST(array_resize(&heap, &file, length - SAVED_CHECKSUM_SIZE));
    memcpy(file.at, bytes, file.count);
    INSIST(
        saved_seal(&heap, &file, length_of_scene(bytes + SAVED_HEADER_SIZE, file.count - SAVED_HEADER_SIZE)));
    check_reading(file.at, file.count);
    array_free(&heap, &file);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed) {
    return mutate_scene(bytes, length, capacity, seed);
}
