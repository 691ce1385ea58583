/* Random API calls find the same future, whatever checkpoints, saves and failed allocations come between. */
#include "support/twins.h"

static void play_seed(uint64_t seed, bool wild) {
    uint8_t script[200 * CALL_BYTES];
    test_random random = {seed};
    for (size_t i = 0; i < sizeof script; i++) {
        script[i] = (uint8_t)test_random_below(&random, 256);
    }
    play_twins(script, sizeof script, wild);
}

static void play_tamely(uint64_t seed) {
    play_seed(seed, false);
}

static void play_wildly(uint64_t seed) {
    play_seed(seed, true);
}

static void everyday_calls_have_one_future(void) {
    for_each_seed(8, play_tamely);
}

static void extreme_calls_have_one_future(void) {
    for_each_seed(4, play_wildly);
}

TEST_MAIN(TEST(everyday_calls_have_one_future), TEST(extreme_calls_have_one_future))
