/* Symbolic factorisation. A column has its body's later neighbours, and whatever earlier columns handed on:
 * each hands the rest of itself to the first body in it. */
#include "solver/rig_layout.h"

#include <string.h>

bool add_to_pattern(column_pattern *pattern, uint32_t link) {
    uint32_t place = 0;
    while (place < pattern->count && pattern->links[place] < link) {
        place++;
    }
    if (place < pattern->count && pattern->links[place] == link) {
        return true;
    }
    if (pattern->count == MAX_RIG_COLUMN) {
        return false;
    }
    memmove(&pattern->links[place + 1], &pattern->links[place], (pattern->count++ - place) * sizeof link);
    pattern->links[place] = link;
    return true;
}

bool lay_out_blocks(memory *heap, rig_set *set, index_range links, column_pattern *patterns) {
    uint32_t blocks = set->blocks.count;
    const column_pattern *own = patterns;
    EACH_IN (rig_link, link, set->links, links) {
        bool fits = true;
        for (uint32_t i = 1; i < own->count; i++) {
            fits &= add_to_pattern(&patterns[own->links[0] - links.first], own->links[i]);
        }
        if (!fits || !array_make_room(heap, &set->blocks, own->count)) {
            set->blocks.count = blocks;
            return false;
        }
        link->first_block = set->blocks.count;
        for (uint32_t i = 0; i < own->count; i++) {
            set->blocks.at[set->blocks.count++].link = own->links[i];
        }
        link->end_block = set->blocks.count;
        own++;
    }
    return true;
}

/* It is in proportion to the whole rig's mass, so a row slips by the same small share whichever link bears
 * the load. The lightest body caps it, or that one's mass would be lost in rounding. */
rig_stiffness stiffness_for(rig_masses masses) {
    double linear = RIG_STIFFNESS * min_f64(masses.mass, MAX_RIG_MASS_RATIO * masses.lightest);
    return (rig_stiffness){linear, linear * (masses.inertia > 0 ? masses.inertia / masses.mass : 1)};
}

rig_stiffness stiffness_of_rig(const rig_set *set, index_range links) {
    rig_masses masses = no_masses(set->links.at[links.first].initial.center);
    EACH_IN (const rig_link, link, set->links, links) {
        add_link_mass(&masses, link->mass, link->inertia, link->initial.center);
    }
    return stiffness_for(masses);
}
