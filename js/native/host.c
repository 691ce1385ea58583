#include "host.h"

#include "math/elementary.h"

static void tell_host(const carom_step_info *info, void *user) {
    (void)user;
    host_before_step(info);
}

carom_status hooked_advance(carom_world *world, double seconds, uint32_t *steps) {
    /* Counted aside, since calls from the hook leave their own results at `steps`. */
    uint32_t taken = 0;
    carom_status status = carom_world_advance(world, seconds, tell_host, NULL, &taken);
    *steps = taken;
    return status;
}

uint32_t engine_contact_hook(void) {
    return (uint32_t)(uintptr_t)host_contact;
}

void engine_rotation(double angle, carom_vec *cosine_and_sine) {
    rot rotation = rot_from_angle(angle);
    *cosine_and_sine = (carom_vec){rotation.cos, rotation.sin};
}
