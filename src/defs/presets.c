/* Materials by name. Densities are mass for each square metre, in proportion to one another. */
#include "base/internal.h"
#include "carom/shape.h"

#include <string.h>

static const struct material_preset {
    const char *name;
    double restitution, friction, density, rolling_resistance;
} material_presets[] = {
    {"basketball", 0.76, 0.7, 0.15, 0.02}, {"superball", 0.92, 1.0, 1.1, 0.01},
    {"shot put", 0.1, 0.5, 7.8, 0.08},     {"marble", 0.85, 0.2, 2.5, 0.002},
    {"steel", 0.6, 0.4, 7.8, 0.001},       {"wood", 0.4, 0.5, 0.6, 0.01},
    {"ice", 0.1, 0.02, 0.9, 0.001},
};

const char *carom_preset_name(uint32_t index) {
    return index < COUNT_OF(material_presets) ? material_presets[index].name : NULL;
}

carom_status carom_shape_def_use_preset(carom_shape_def *def, const char *name) {
    for (size_t i = 0; def && name && i < COUNT_OF(material_presets); i++) {
        const struct material_preset *preset = &material_presets[i];
        if (strcmp(name, preset->name) == 0) {
            def->restitution = preset->restitution;
            def->friction = preset->friction;
            def->density = preset->density;
            def->rolling_resistance = preset->rolling_resistance;
            return CAROM_OK;
        }
    }
    return CAROM_ERR_ARG;
}
