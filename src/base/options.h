/* What callers hand to the public API: pointers, and structs that start with their `size`. */
#ifndef OM_BASE_OPTIONS_H
#define OM_BASE_OPTIONS_H

#include "base/error.h"

#include <string.h>

/* Returns from a public function if its argument `pointer` is NULL. */
#define OM_REFUSE_NULL(pointer, error)                                                             \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return om_bad_input(error, "%s() was given NULL as `%s`", __func__, #pointer);         \
    } while (0)

/* The same for where a result goes, which is NULL until the call succeeds. */
#define OM_START_RESULT(out, error)                                                                \
    do {                                                                                           \
        OM_REFUSE_NULL(out, error);                                                                \
        *(out) = NULL;                                                                             \
    } while (0)

/* Refuses a size that no release can have, as in a struct that was never initialised. */
omino_status om_check_struct_size(uint32_t size, omino_error *error);

/* Overlays a caller's struct, or NULL, on `options`, which holds the defaults and keeps its `size`.
 * New fields default to zero, so a longer struct asks for nothing new just if its tail is zero.
 * That needs structs with no padding at their end or among later fields. */
omino_status om_take_options(void *options, size_t size, const void *given, omino_error *error);

#endif
