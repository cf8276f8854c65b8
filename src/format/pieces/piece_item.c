#include "format/pieces/piece_item.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/grid/target.h"
#include "format/text/number.h"
#include "shape/named_pieces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

omino_status om_add_piece(struct om_piece_item *item, const struct om_item_piece *piece,
                          omino_error *error)
{
    if (item->count == OM_MAX_SHAPES)
        return om_bad_input(error, "there are too many pieces; the limit is %d", OM_MAX_SHAPES);
    if (!OM_RESERVE(item->pieces, item->capacity, item->count + 1))
        return om_no_memory(error);
    item->pieces[item->count++] = *piece;
    return OMINO_OK;
}

static omino_status add_rectangle(const char *text, int64_t width, int64_t height, int64_t stock,
                                  struct om_piece_item *item, omino_error *error)
{
    if (OM_MIN(width, height) < 1 || OM_MAX(width, height) > OM_MAX_SHAPE_SIDE ||
        width * height > OM_MAX_SHAPE_CELLS)
        return om_bad_input(error,
                            "%s cannot be a piece: one has 1 to %d cells, and at most %d a side",
                            text, OM_MAX_SHAPE_CELLS, OM_MAX_SHAPE_SIDE);
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    for (int i = 0; i < width * height; i++)
        cells[i] = (struct om_cell){i % width, i / width};
    struct om_item_piece piece = {
        "", {stock}, OM_TURNS, om_shape_from_cells(cells, (int)(width * height))};
    snprintf(piece.name, sizeof piece.name, "%dx%d", (int)width, (int)height);
    return om_add_piece(item, &piece, error);
}

/* What a name asks for: a piece or a family, free or one-sided. */
struct request {
    const char *name;
    bool is_one_sided; /* of a family */
    int64_t stock;
    struct om_piece_item *item;
};

static bool is_own_mirror_image(const struct om_shape *shape)
{
    struct om_shape images[OM_MAX_ORIENTATIONS];
    return om_shape_orientations(shape, OM_TURNS, images) ==
           om_shape_orientations(shape, OM_FREE, images);
}

/* The two sides of F5 are F5a and F5b. */
static omino_status add_if_asked_for(const struct request *request,
                                     const struct om_named_piece *piece, omino_error *error)
{
    bool is_member = piece->family && strcasecmp(request->name, piece->family) == 0;
    struct om_item_piece found = {"", {request->stock}, piece->moves, piece->shape};
    size_t length = strlen(piece->name);
    if (!is_member &&
        (request->is_one_sided || strncasecmp(request->name, piece->name, length) != 0))
        return OMINO_OK;
    const char *sides = is_member ? (request->is_one_sided ? "ab" : "") : request->name + length;
    bool has_sides = *sides && piece->moves == OM_FREE && !is_own_mirror_image(&piece->shape);
    if (!is_member && *sides && !(has_sides && !sides[1] && strchr("abAB", *sides)))
        return OMINO_OK;
    found.moves &= *sides ? OM_TURNS : OM_FREE;
    if (!has_sides) {
        snprintf(found.name, sizeof found.name, "%s", piece->name);
        return om_add_piece(request->item, &found, error);
    }
    for (; *sides; sides++) {
        bool is_mirrored = *sides == 'b' || *sides == 'B';
        snprintf(found.name, sizeof found.name, "%s%c", piece->name, is_mirrored ? 'b' : 'a');
        found.shape = is_mirrored ? om_shape_flipped(&piece->shape) : piece->shape;
        OM_TRY(om_add_piece(request->item, &found, error));
    }
    return OMINO_OK;
}

omino_status om_add_named_pieces(const char *name, int64_t stock, struct om_piece_item *item,
                                 omino_error *error)
{
    static const char one_sided[] = "one-sided-";
    int64_t width, height;
    if (om_parse_size(name, &width, &height))
        return add_rectangle(name, width, height, stock, item, error);
    struct request request = {name, strncasecmp(name, one_sided, strlen(one_sided)) == 0, stock,
                              item};
    request.name += request.is_one_sided ? strlen(one_sided) : 0;
    struct om_named_piece piece;
    for (int i = 0; om_named_piece(i, &piece); i++)
        OM_TRY(add_if_asked_for(&request, &piece, error));
    struct om_large_family family;
    for (int i = 0, count = om_large_family_for(request.name, &family); i < count; i++) {
        piece = om_large_family_member(&family, i);
        OM_TRY(add_if_asked_for(&request, &piece, error));
    }
    return OMINO_OK;
}

/* In small letters they may be a word, such as "loot", for a file that is not there. */
static omino_status add_game_pieces(const char *letters, const omino_notes *notes,
                                    struct om_piece_item *item, omino_error *error)
{
    item->lists_copies = true;
    for (const char *at = letters; *at; at++)
        OM_TRY(om_add_named_pieces((char[]){*at, '\0'}, OM_UNLIMITED, item, error));
    if (strpbrk(letters, "ijlostz"))
        om_note(notes, "there is no file '%.200s', so each letter was read as a game piece",
                letters);
    return OMINO_OK;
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
    struct om_large_family family;
    if (om_large_family_for(item, &family))
        return om_bad_input(error, "'%.200s' is no piece and no file; did you mean %s?", item,
                            family.name);
    return om_bad_input(error,
                        "'%.200s' is no piece and no file; pieces are written like T, L4, 2x3, "
                        "pentominoes, or 1 to 19",
                        item);
}

omino_status om_read_piece_text(const struct om_text *text, struct om_piece_item *item,
                                omino_error *error)
{
    struct om_sheet sheet;
    if (om_find_parts_list(text, &sheet))
        return om_read_parts_list(&sheet, item, error);
    return om_is_inventory(text) ? om_read_inventory(text, item, error)
                                 : om_read_drawings(text, true, item, error);
}

omino_status om_read_piece_item(const char *given, const omino_notes *notes,
                                struct om_piece_item *item, omino_error *error)
{
    OM_TRY(om_add_named_pieces(given, OM_UNLIMITED, item, error));
    if (item->count)
        return OMINO_OK;
    struct om_text text;
    if (*given == '{')
        OM_TRY(om_text_from_bytes("the inventory", given, strlen(given), notes, &text, error));
    else if (strchr(given, '#') && om_is_drawing(given))
        OM_TRY(om_text_from_drawing(given, &text, error));
    else if (om_path_exists(given) || strchr(given, '/'))
        OM_TRY(om_text_read(given, notes, &text, error));
    else if (!given[strspn(given, "IJLOSTZijlostz")])
        return add_game_pieces(given, notes, item, error);
    else
        return refuse_unknown(given, error);
    text.notes = notes;
    omino_status status = om_read_piece_text(&text, item, error);
    om_text_free(&text);
    return status;
}
