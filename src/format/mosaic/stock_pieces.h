/* The pieces that a stock's rows name, and the kinds that they stand for. */
#ifndef OM_FORMAT_MOSAIC_STOCK_PIECES_H
#define OM_FORMAT_MOSAIC_STOCK_PIECES_H

#include "format/pieces/piece_item.h"

/* Each spelling is worked out once. Start from {0}. */
struct om_stock_pieces {
    struct om_spelled_piece {
        char spelling[OM_MAX_NAME];
        int kind; /* -1: the piece set lacks it */
    } * known;
    size_t count, capacity;
    struct om_piece_item built_in; /* the pieces of those that are not a kind's own name */
};

/* The kind that `spelling` stands for: the one of that name, or else one with the shape of that
 * built-in piece, size or drawing, or else -1. Any other text is refused. While `pieces` is NULL,
 * it only gathers `built_in`. */
omino_status om_find_stock_piece(struct om_stock_pieces *it, const omino_pieces *pieces,
                                 const char *spelling, int *kind, omino_error *error);

/* Leaves it as new. */
void om_stock_pieces_release(struct om_stock_pieces *it);

#endif
