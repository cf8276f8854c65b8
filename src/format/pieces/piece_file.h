/* Piece files: drawings split by blank lines, each under an optional NAME: or NAME:COUNT line. */
#ifndef OM_FORMAT_PIECES_PIECE_FILE_H
#define OM_FORMAT_PIECES_PIECE_FILE_H

#include "format/text/text.h"
#include "shape/pieces.h"

struct om_drawn_piece {
    char name[OM_MAX_NAME]; /* empty if it has none */
    int64_t stock;          /* OM_UNLIMITED if it has no count */
    size_t line_number;     /* where it starts, for messages */
    struct om_shape shape;  /* as drawn */
};

/* Gives one or more pieces in the file's order, with repeats. With `must_join`, each is connected.
 * Release `*pieces` with free(). */
omino_status om_parse_piece_file(const struct om_text *text, bool must_join,
                                 struct om_drawn_piece **pieces, int *count, omino_error *error);

/* One drawing. */
omino_status om_parse_shape(const struct om_text *rows, struct om_shape *shape, omino_error *error);

#endif
