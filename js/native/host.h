/* What the package's module has beyond the public API, and what it takes from JavaScript. */
#ifndef CAROM_JS_HOST_H
#define CAROM_JS_HOST_H

#include "carom/carom.h"

__attribute__((import_module("host"), import_name("before_step"))) void
host_before_step(const carom_step_info *info);

__attribute__((import_module("host"), import_name("contact"))) void host_contact(carom_contact_info *info,
                                                                                 void *user);

/* At most 25 characters, and a closing zero. */
__attribute__((import_module("host"), import_name("spell"))) void host_spell_number(double value, char *text);

/* A contact hook that calls the host's. */
uint32_t engine_contact_hook(void);

/* carom_world_advance, with the host's hook: JavaScript cannot make a pointer to a function. */
carom_status hooked_advance(carom_world *world, double seconds, uint32_t *steps);

/* The engine's cosine and sine of an angle. Those of JavaScript differ from one browser to the next. */
void engine_rotation(double angle, carom_vec *cosine_and_sine);

#endif
