/* Types that the whole API shares, and the rules that every call follows.
 *
 * Units. Lengths are in your own unit (see carom_world_def.units_per_meter), time in seconds and
 * angles in radians; a positive angle turns +x toward +y.
 *
 * Defs describe things. Start from carom_*_def_default(), change the fields you need, and pass it to
 * carom_*_create. To change a thing later, carom_*_get its def, edit that, and carom_*_set it. Text
 * and points are copied in; pointers read back stay valid until the next call that would change the world.
 * If that call fails, its own def is still good to pass again.
 *
 * Records report things. Later releases may add fields at their end, so a call that fills one takes
 * its size, and a call that fills a list takes a stride, a capacity, and a `total` that may come back
 * larger than the capacity. Pass a capacity of 0 just to count. Reading uses nothing up, so a list can be
 * asked for again with more room. Later releases may also add to any set of constants.
 *
 * Errors. A call that fails changes nothing, zeroes its outputs but for defs and lists, and returns a
 * status other than CAROM_OK; carom_world_error() then says what was wrong. An output you do not want may
 * be NULL, unless it is a def. Any call gives CAROM_ERR_ARG for a NULL world, for a def or a number out of
 * range, for a list with a capacity but no memory, and for a change to the body of the bounds; and
 * CAROM_ERR_STALE for a handle that is null or gone; and CAROM_ERR_BUSY inside the world's contact hook.
 * A call's "Errors:" are its others.
 *
 * Threads. Worlds share nothing. Use each from one thread at a time.
 */
#ifndef CAROM_BASE_H
#define CAROM_BASE_H

#include <stddef.h>
#include <stdint.h>

/* The version of these headers. */
#define CAROM_VERSION "1.1.0"

#if defined(_WIN32) && defined(CAROM_BUILDING_SHARED)
#define CAROM_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CAROM_EXPORT __attribute__((visibility("default")))
#else
#define CAROM_EXPORT
#endif

#ifdef __cplusplus
#define CAROM_API extern "C" CAROM_EXPORT
#else
#define CAROM_API CAROM_EXPORT
#endif

/* For the fields that say they accept it: let the engine work the value out. */
#define CAROM_AUTO (-1.0)
/* The same for a point, as both its x and its y. */
#define CAROM_AUTO_XY 1e300
/* For the fields that say they accept it: no limit. */
#define CAROM_UNLIMITED (-1.0)

/* 0 or 1. */
typedef int32_t carom_bool;

/* A point or a vector. */
typedef struct carom_vec {
    double x, y;
} carom_vec;

/* A simulation, and all that is in it. */
typedef struct carom_world carom_world;

/* Handles name things in a world. Zero is the null handle. They use 53 bits, so a double holds one
 * exactly, and one whose thing is gone gives CAROM_ERR_STALE, never another thing. */
typedef struct carom_body {
    uint64_t bits;
} carom_body;

typedef struct carom_shape {
    uint64_t bits;
} carom_shape;

typedef struct carom_joint {
    uint64_t bits;
} carom_joint;

typedef struct carom_field {
    uint64_t bits;
} carom_field;

/* What a call returns. */
typedef int32_t carom_status;
enum {
    CAROM_OK = 0,           /* success */
    CAROM_ERR_ARG = 1,      /* a value is out of range, or makes no sense here; `field` names it */
    CAROM_ERR_STALE = 2,    /* a handle is null, destroyed or from a world with another `id` */
    CAROM_ERR_MEMORY = 3,   /* the allocator refused */
    CAROM_ERR_BUSY = 4,     /* not allowed from inside a step hook or a contact hook */
    CAROM_ERR_LIMIT = 5,    /* more than a world, a body or the history can hold */
    CAROM_ERR_OVERFLOW = 6, /* the step was taken, but a body past 1e12 in place or speed was stopped */
    CAROM_ERR_FORMAT = 7    /* a scene or saved world cannot be read */
};

/* What went wrong in a call that failed. */
typedef struct carom_error {
    carom_status status;   /* that the call returned */
    uint32_t line, column; /* in a scene's text, from 1; 0 where there is no text */
    char field[52];        /* the def field or argument at fault, or "" */
    char message[448];     /* UTF-8: what is wrong, and what would be right */
} carom_error;

/* The version of the library in use, such as "1.1.0". */
CAROM_API const char *carom_version(void);

#endif
