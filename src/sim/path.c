/* A body that is not awake keeps a path that stands still, so time of impact needs no case for it. */
#include "sim/path.h"

#include "sim/swept_aabb.h"

/* A contact sets these on both of its bodies, with no branch. A static body has them from the start, so
 * that no step changes its records. */
enum { FLAGS_OF_STATIC_BODY = SLICE_SOLVER_MOVED | SLICE_LANDED };

void set_static_path(struct sim *sim, uint32_t id) {
    const struct body *body = &sim->bodies.at[id];
    sim->paths.at[id] =
        (struct path){.trajectory.initial = {body->motion.center, {0, 0}, body->motion.angle, 0}};
    body_mode mode = body->type != CAROM_DYNAMIC ? MODE_IMMOVABLE
                     : body->pile_slices > 0     ? MODE_PILE
                                                 : MODE_RESTING;
    sim->scratch.at[id] =
        (body_scratch){.flags = SLICE_ASLEEP | (body->flags & BODY_MOVER ? SLICE_FRICTIONLESS : 0) |
                                (body->type == CAROM_STATIC ? FLAGS_OF_STATIC_BODY : 0),
                       .mode = (uint8_t)mode,
                       .island = id,
                       .first_new_contact = NONE};
    reset_aabbs(sim, id);
    if (body->controller != NONE) {
        sim->controllers.at[body->controller].mirrored = sim->controllers.at[body->controller].acceleration;
    }
}
