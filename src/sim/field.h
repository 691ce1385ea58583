/* A force field. */
#ifndef CAROM_SIM_FIELD_H
#define CAROM_SIM_FIELD_H

#include "math/vec.h"

struct field {
    uint32_t body; /* GROUND if it rides on none */
    uint32_t name, mask;
    uint8_t type, on; /* it is off while its body is disabled */
    vec position;
    double radius, strength;
    bool given_on; /* as in the def */
};

#endif
