/* Carom: 2D game physics with exact bounces. This header brings in the whole API. */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include "base.h"
#include "body.h"
#include "debug.h"
#include "event.h"
#include "force.h"
#include "joint.h"
#include "mover.h"
#include "query.h"
#include "scene.h"
#include "shape.h"
#include "timeline.h"
#include "tuning.h"
#include "world.h"

#endif
