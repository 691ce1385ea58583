#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    check_reading(bytes, length);
    return 0;
}
