/* base/number.h for the default download, which only puts numbers in messages, and has the host spell them.
 */
#include "base/number.h"

#include "host.h"

number_string number_text(double value) {
    number_string spelt;
    host_spell_number(value, spelt.text);
    return spelt;
}

number_string count_text(uint64_t count) {
    return number_text((double)count);
}
