/* Tilings as people write them: a grid in which joined cells of one letter or number are a piece.
 */
#ifndef OM_FORMAT_TILING_LETTERED_H
#define OM_FORMAT_TILING_LETTERED_H

#include "format/text/output.h"
#include "format/tiling/claim.h"

/* Rather than a table of piece numbers, a list or JSON? */
bool om_is_lettered(const struct om_text *text, const omino_grid *target);

/* Cells of one label get one number, whether or not they join. */
omino_status om_parse_lettered(const struct om_text *text, const omino_grid *target,
                               struct om_claim *claim, omino_error *error);

/* Gives each set of joined cells with one number a number of its own. False when memory runs out.
 */
bool om_split_claim(struct om_claim *claim, bool by_corners);

/* Would omino_tiling_save_as_start() write letters there? */
bool om_is_lettered_path(const char *path);

#endif
