/* Defines the table that KERNELS names, at the width that math/wide.h was asked for. */
#include "kernels/bodies.h"
#include "kernels/contacts.h"
#include "kernels/pins.h"
#include "kernels/trees.h"

const kernels KERNELS = {
    .width = WIDTH,
    .descend = descend,
    .cross = cross_nodes,
    .cast = cast_ray,
    .accelerate = accelerate_bodies,
    .move = move_bodies,
    .contacts = solve_contacts,
    .pins = solve_pins,
};
