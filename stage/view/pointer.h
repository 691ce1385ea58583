/* What the pointer is doing: an aim with its predicted path, a pull or a grab. */
#ifndef CAROM_STAGE_POINTER_H
#define CAROM_STAGE_POINTER_H

#include "stage.h"

void pointer_draw(stage *self);

#endif
