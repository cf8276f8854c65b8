#ifndef OM_TILE_BOUND_REASON_H
#define OM_TILE_BOUND_REASON_H

#include "tile/bound/bounds.h"

/* Puts in words the simplest reason why the target has no perfect tiling, which must be proved. */
void om_explain(const struct om_bounds *bounds, char *text, size_t size);

#endif
