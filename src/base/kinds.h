/* How many kinds of joint and field there are. The public headers have no counts, since those would change.
 */
#ifndef CAROM_BASE_KINDS_H
#define CAROM_BASE_KINDS_H

#include "carom/carom.h"

/* The tables of names in defs/, and those of behaviour in step/, are checked against these as they compile.
 */
enum { JOINT_KINDS = CAROM_PULLEY + 1, FIELD_KINDS = CAROM_GRAVITY + 1 };

#endif
