/* What JavaScript can already do exactly is not downloaded again. Only the engine without scenes does this:
 * the other needs base/number.c for its files. */
#include <math.h>

#include "base/number.h"
#include "host.h"

double fmod(double x, double y) {
    return host_remainder(x, y);
}

number_string number_text(double value) {
    number_string out;
    host_spell(value, out.text);
    return out;
}
