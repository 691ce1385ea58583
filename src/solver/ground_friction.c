/* Projected Gauss-Seidel: the accumulated change of velocity is what stops the body, cut to a disc. */
#include "solver/ground_friction.h"

void pass_over_sliding_bodies(struct solver *solver) {
    EACH (sliding_body, body, solver->sliding) {
        f32x4 *velocity = &solver->velocity.at[body->index];
        vec unopposed = vec_sub((vec){velocity->x, velocity->y}, body->change.linear);
        double spin = velocity->z - body->change.angular;
        body->change = (spatial_vec){vec_negate(vec_clamp_length(unopposed, body->max_linear)),
                                     -clamp_f64(spin, -body->max_angular, body->max_angular)};
        *velocity = (f32x4){(float)(unopposed.x + body->change.linear.x),
                            (float)(unopposed.y + body->change.linear.y),
                            (float)(spin + body->change.angular), velocity->w};
    }
}
