/* A parts list in the XML that BrickLink takes as a wanted list. */
#ifndef OM_FORMAT_TILING_WANTED_LIST_H
#define OM_FORMAT_TILING_WANTED_LIST_H

#include "format/text/output.h"
#include "shape/bill.h"

static inline bool om_is_wanted_list_path(const char *path)
{
    return om_has_ending(path, ".xml");
}

/* Fails unless BrickLink has an id for the colour and the piece of each lot that is not empty.
 * `lots` may be NULL for every colour and piece. `palette` is NULL if there are no colours. */
omino_status om_check_wanted_list(const struct om_palette *palette, const omino_pieces *pieces,
                                  const struct om_lots *lots, omino_error *error);

/* Takes an omino_tiling. It writes nothing if some id is lacking. */
om_writer_fn om_write_wanted_list;

#endif
