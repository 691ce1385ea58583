/* How bodies answer to an impact's impulses: two alone, or with all that is joined to them. */
#ifndef CAROM_STEP_RESPONSE_H
#define CAROM_STEP_RESPONSE_H

#include "step/impulse.h"
#include "step/sim.h"

/* A larger jointed group is a crowd, and its joints catch up with a blow in the next slice. */
enum { MOST_RESPONDING = 18 };

typedef struct response {
    uint32_t count;
    uint32_t bodies[MOST_RESPONDING]; /* a and b come first */
    kick changes[IMPACT_ROWS][MOST_RESPONDING];
} response;

/* `answer` comes in as that of a and b alone. This adds the bodies joined to them, and takes out of the
 * changes whatever would pull a joint apart. */
INTERNAL void respect_joints(const sim *world, double time, response *answer);

/* Notes the joints that could not have carried their part of the impact. */
INTERNAL void strain_joints(sim *world, const response *answer, const kick *changes, const kick direct[2]);

#endif
