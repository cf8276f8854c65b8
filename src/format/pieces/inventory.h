/* Inventories of the coursework's shapes: {1: 0, 2: 3, ...}, a table of ids and counts, or 19
 * numbers. */
#ifndef OM_FORMAT_PIECES_INVENTORY_H
#define OM_FORMAT_PIECES_INVENTORY_H

#include "format/text/text.h"
#include "shape/tetrominoes.h"
#include "shape/tiling.h"

enum { OM_NOT_LISTED = -1 };

/* Is the text an inventory, even a faulty one, rather than drawings? */
bool om_is_inventory(const struct om_text *text);

/* counts[id - 1] is the count of that shape, or OM_NOT_LISTED. */
omino_status om_parse_inventory(const struct om_text *text, int64_t counts[OM_COURSEWORK_SHAPES],
                                omino_error *error);

#endif
