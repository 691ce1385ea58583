/* Sequences of API calls, on two worlds that must come to the same end: see tests/support/twins.h. */
#include "support/twins.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    play_twins(bytes, length, true);
    if (test_has_failed()) {
        abort();
    }
    return 0;
}
