/* One item of a --pieces list, without its count. */
#ifndef OM_FORMAT_PIECES_PIECE_ITEM_H
#define OM_FORMAT_PIECES_PIECE_ITEM_H

#include "shape/pieces.h"

/* Adds the pieces that `item` names to the empty set `pieces`, each with those of its moves that
 * are `allowed`. A drawing without a name gets an empty one. */
omino_status om_read_piece_item(const char *item, enum om_moves allowed, const omino_notes *notes,
                                omino_pieces *pieces, omino_error *error);

/* om_pieces_add() with a check of the limit on shapes. */
omino_status om_append_piece(omino_pieces *pieces, const struct om_piece *piece,
                             const struct om_shape *shapes, omino_error *error);

/* Saturates at a count that JSON can hold; no limit plus anything is no limit. */
int64_t om_add_stocks(int64_t a, int64_t b);

#endif
