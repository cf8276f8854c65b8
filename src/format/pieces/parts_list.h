/* Parts lists, as `tile --parts` writes them: a table with the columns `piece` and `count`. */
#ifndef OM_FORMAT_PIECES_PARTS_LIST_H
#define OM_FORMAT_PIECES_PARTS_LIST_H

#include "format/pieces/piece_item.h"

/* The line that names those columns, if only remarks stand above it; or NULL. */
const struct om_line *om_parts_list_header(const struct om_text *text);

omino_status om_read_parts_list(const struct om_text *text, const struct om_line *header,
                                struct om_piece_item *item, omino_error *error);

#endif
