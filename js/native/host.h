/* What the package's module has beyond the public API, and what it takes from JavaScript. */
#ifndef CAROM_JS_HOST_H
#define CAROM_JS_HOST_H

#include "carom/carom.h"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

FROM_HOST("before_step") void host_before_step(const carom_step_info *info);
FROM_HOST("remainder") double host_remainder(double dividend, double divisor);
/* Writes what number_text() would, with its closing zero. */
FROM_HOST("spell") void host_spell(double value, char *text);

/* carom_world_advance, with the host's hook: JavaScript cannot make a pointer to a function. */
carom_status hooked_advance(carom_world *world, double seconds, uint32_t *steps);

#endif
