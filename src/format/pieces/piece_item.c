#include "format/pieces/piece_item.h"

#include "base/bits.h"
#include "format/grid/target.h"
#include "format/pieces/inventory.h"
#include "format/pieces/piece_file.h"
#include "format/text/number.h"
#include "shape/named_pieces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int64_t om_add_stocks(int64_t a, int64_t b)
{
    return a == OM_UNLIMITED || b == OM_UNLIMITED ? OM_UNLIMITED
                                                  : OM_MIN(a + b, (int64_t)OM_MAX_JSON_INTEGER);
}

omino_status om_append_piece(omino_pieces *pieces, const struct om_piece *piece,
                             const struct om_shape *shapes, omino_error *error)
{
    if (pieces->shape_count + piece->shape_count > OM_MAX_SHAPES)
        return om_bad_input(error, "there are too many pieces; the limit is %d orientations in all",
                            OM_MAX_SHAPES);
    if (!om_pieces_add(pieces, piece->name, piece->stock, piece->moves, shapes, piece->shape_count))
        return om_no_memory(error);
    return OMINO_OK;
}

/* Within an item all pieces have the same moves, so two that share a shape are the same piece. */
static omino_status add_piece(omino_pieces *pieces, const char *name, int64_t stock,
                              const struct om_shape *shape, enum om_moves moves, omino_error *error)
{
    int known = om_pieces_find_shape(pieces, shape);
    if (known >= 0) {
        struct om_piece *same = &pieces->pieces[pieces->piece_of_shape[known]];
        same->stock = om_add_stocks(same->stock, stock);
        return OMINO_OK;
    }
    struct om_shape shapes[OM_MAX_ORIENTATIONS];
    struct om_piece piece = {.stock = stock, .moves = moves};
    snprintf(piece.name, sizeof piece.name, "%s", name);
    piece.shape_count = om_shape_orientations(shape, moves, shapes);
    return om_append_piece(pieces, &piece, shapes, error);
}

static omino_status add_named(const char *item, enum om_moves allowed, omino_pieces *pieces,
                              omino_error *error)
{
    struct om_named_piece piece;
    for (int i = 0; om_named_piece(i, &piece); i++)
        if (strcasecmp(item, piece.name) == 0 ||
            (piece.family && strcasecmp(item, piece.family) == 0))
            OM_TRY(add_piece(pieces, piece.name, OM_UNLIMITED, &piece.shape, piece.moves & allowed,
                             error));
    return OMINO_OK;
}

static omino_status add_rectangle(const char *item, int64_t width, int64_t height,
                                  enum om_moves allowed, omino_pieces *pieces, omino_error *error)
{
    if (OM_MIN(width, height) < 1 || OM_MAX(width, height) > OM_MAX_SHAPE_SIDE ||
        width * height > OM_MAX_SHAPE_CELLS)
        return om_bad_input(error,
                            "%s cannot be a piece: one has 1 to %d cells, and at most %d a side",
                            item, OM_MAX_SHAPE_CELLS, OM_MAX_SHAPE_SIDE);
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    for (int i = 0; i < width * height; i++)
        cells[i] = (struct om_cell){i % width, i / width};
    struct om_shape shape = om_shape_from_cells(cells, (int)(width * height));
    char name[OM_MAX_NAME];
    snprintf(name, sizeof name, "%dx%d", shape.width, shape.height);
    return add_piece(pieces, name, OM_UNLIMITED, &shape, OM_TURNS & allowed, error);
}

static omino_status add_inventory(const struct om_text *text, omino_pieces *pieces,
                                  omino_error *error)
{
    int64_t counts[OM_COURSEWORK_SHAPES];
    OM_TRY(om_parse_inventory(text, counts, error));
    for (int id = 1; id <= OM_COURSEWORK_SHAPES; id++) {
        char name[16];
        snprintf(name, sizeof name, "%d", id);
        struct om_shape shape = om_coursework_shape(id);
        if (counts[id - 1] != OM_NOT_LISTED)
            OM_TRY(add_piece(pieces, name, counts[id - 1], &shape, OM_FIXED, error));
    }
    return OMINO_OK;
}

static omino_status add_drawings(const struct om_text *text, enum om_moves allowed,
                                 omino_pieces *pieces, omino_error *error)
{
    struct om_drawn_piece *drawn;
    int count;
    omino_status status = om_parse_piece_file(text, &drawn, &count, error);
    for (int i = 0; i < count && status == OMINO_OK; i++)
        status =
            om_shape_is_connected(&drawn[i].shape)
                ? add_piece(pieces, drawn[i].name, drawn[i].stock, &drawn[i].shape, allowed, error)
                : om_bad_input(error,
                               "%s:%zu: this piece falls apart; its cells must join edge to "
                               "edge, and a blank line splits pieces",
                               text->name, drawn[i].line_number);
    free(drawn);
    return status;
}

static omino_status refuse_unknown(const char *item, omino_error *error)
{
    struct om_named_piece piece;
    for (int i = 0; om_named_piece(i, &piece); i++) {
        bool is_letter = !item[1] && strncasecmp(item, piece.name, 1) == 0 && piece.name[1] == '5';
        if (is_letter || (piece.family && strncasecmp(item, piece.family, 5) == 0))
            return om_bad_input(error, "'%s' is no piece and no file; did you mean %s?", item,
                                is_letter ? piece.name : piece.family);
    }
    return om_bad_input(error,
                        "'%.200s' is no piece and no file; pieces are written like T, L4, 2x3, "
                        "pentominoes, or 1 to 19",
                        item);
}

omino_status om_read_piece_item(const char *item, enum om_moves allowed, const omino_notes *notes,
                                omino_pieces *pieces, omino_error *error)
{
    int64_t width, height;
    if (om_parse_size(item, &width, &height))
        return add_rectangle(item, width, height, allowed, pieces, error);
    OM_TRY(add_named(item, allowed, pieces, error));
    if (pieces->piece_count)
        return OMINO_OK;
    struct om_text text;
    if (*item == '{')
        OM_TRY(om_text_from_bytes("the inventory", item, strlen(item), notes, &text, error));
    else if (strchr(item, '#') && om_is_drawing(item))
        OM_TRY(om_text_from_drawing(item, &text, error));
    else if (om_path_exists(item) || strchr(item, '/'))
        OM_TRY(om_text_read(item, notes, &text, error));
    else
        return refuse_unknown(item, error);
    omino_status status = om_is_inventory(&text) ? add_inventory(&text, pieces, error)
                                                 : add_drawings(&text, allowed, pieces, error);
    om_text_free(&text);
    return status;
}
