/* One item of a list of pieces, without its count. */
#ifndef OM_FORMAT_PIECES_PIECE_ITEM_H
#define OM_FORMAT_PIECES_PIECE_ITEM_H

#include "format/pieces/terms.h"
#include "format/text/sheet.h"
#include "omino/format.h"

/* Start from {0}, and release `pieces` with free(). */
struct om_piece_item {
    struct om_item_piece {
        char name[OM_MAX_NAME]; /* empty if it has none */
        struct om_terms terms;
        enum om_moves moves;
        struct om_shape shape;
        size_t line_number; /* where its drawing starts, for messages */
    } * pieces;             /* in order, with repeats */
    size_t count, capacity;
    bool lists_copies; /* each is one copy, unless the item has a count */
};

omino_status om_read_piece_item(const char *given, const omino_notes *notes,
                                struct om_piece_item *item, omino_error *error);

/* A piece set from them, by the moves that the options allow. */
omino_status om_pieces_of_item(struct om_piece_item *item, const omino_pieces_options *options,
                               omino_pieces **out, omino_error *error);

/* The same as om_read_piece_item() for a file's text: drawings, an inventory or a parts list. */
omino_status om_read_piece_text(const struct om_text *text, struct om_piece_item *item,
                                omino_error *error);

/* Adds a file's one or more drawings. With `must_join`, each holds together. */
omino_status om_read_drawings(const struct om_text *text, bool must_join,
                              struct om_piece_item *item, omino_error *error);
omino_status om_parse_shape(const struct om_text *rows, struct om_shape *shape, omino_error *error);

omino_status om_add_piece(struct om_piece_item *item, const struct om_item_piece *piece,
                          omino_error *error);

/* Adds what a name or a size such as 2x4 stands for, or nothing if it is neither. */
omino_status om_add_named_pieces(const char *name, int64_t stock, struct om_piece_item *item,
                                 omino_error *error);

/* Is the text an inventory of the coursework's shapes, even a faulty one, rather than drawings? */
bool om_is_inventory(const struct om_text *text);
omino_status om_read_inventory(const struct om_text *text, struct om_piece_item *item,
                               omino_error *error);

/* Has it the header of a parts list, with only remarks above? Then `sheet` is ready to be read. */
bool om_find_parts_list(const struct om_text *text, struct om_sheet *sheet);
omino_status om_read_parts_list(struct om_sheet *sheet, struct om_piece_item *item,
                                omino_error *error);

#endif
