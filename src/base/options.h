#ifndef OM_BASE_OPTIONS_H
#define OM_BASE_OPTIONS_H

#include "base/error.h"

#include <string.h>

/* Overlays a caller's struct that starts with `size`, or NULL, on `options`, which holds the
 * defaults. Such structs must not end in padding, where a later field could hide. */
static inline omino_status om_take_options(void *options, size_t size, const void *given,
                                           omino_error *error)
{
    if (!given)
        return OMINO_OK;
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size)
        return om_bad_input(error, "an options struct has size 0; start from its _DEFAULTS macro");
    memcpy(options, given, given_size < size ? given_size : size);
    return OMINO_OK;
}

#endif
