/* Defines the table that KERNELS names, at the width that math/wide.h was asked for. */
#include "kernels/articulations.h"
#include "kernels/bodies.h"
#include "kernels/contacts.h"
#include "kernels/extrapolation.h"
#include "kernels/point_joints.h"
#include "kernels/trees.h"

const kernels KERNELS = {
    .width = WIDTH,
    .width64 = WIDTH64,
    .query = query_tree,
    .cross = cross_nodes,
    .cast = cast_ray,
    .integrate_velocities = integrate_body_velocities,
    .integrate_positions = integrate_body_positions,
    .extrapolate = extrapolate_runs,
    .contacts = solve_contacts,
    .point_joints = solve_point_joints,
    .articulations = solve_articulations,
};
