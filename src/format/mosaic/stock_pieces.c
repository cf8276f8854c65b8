#include "format/mosaic/stock_pieces.h"

#include "base/memory.h"
#include "format/grid/target.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* In this letter case if there is one, or else in any. */
static int kind_named(const omino_pieces *pieces, const char *name)
{
    int found = om_pieces_find_kind(pieces, name);
    for (int kind = 0; found < 0 && kind < pieces->kind_count; kind++)
        found = strcasecmp(pieces->kinds[kind].name, name) == 0 ? kind : -1;
    return found;
}

static int kind_shaped(const omino_pieces *pieces, const struct om_item_piece *piece)
{
    struct om_shape shapes[OM_MAX_ORIENTATIONS];
    int count = om_shape_orientations(&piece->shape, piece->moves, shapes);
    for (int i = 0; i < count; i++) {
        int shape = om_pieces_find_shape(pieces, &shapes[i]);
        if (shape >= 0)
            return pieces->pieces[pieces->piece_of_shape[shape]].first_kind;
    }
    return -1;
}

/* Catalogues write 2x4 with spaces, or with the sign for times. */
static void close_up(const char *spelling, char name[OM_MAX_NAME])
{
    for (; *spelling; spelling++)
        if (strncmp(spelling, "\u00d7", 2) == 0) {
            *name++ = 'x';
            spelling++;
        } else if (*spelling != ' ') {
            *name++ = *spelling;
        }
    *name = '\0';
}

/* It is its own name. */
static omino_status add_drawing(const char *drawing, struct om_piece_item *item, omino_error *error)
{
    struct om_text text;
    OM_TRY(om_text_from_drawing(drawing, &text, error));
    omino_status status = om_read_drawings(&text, true, item, error);
    om_text_free(&text);
    if (status == OMINO_OK)
        snprintf(item->pieces[item->count - 1].name, OM_MAX_NAME, "%s", drawing);
    return status;
}

/* A row never names a file. */
static omino_status add_built_in(const char *spelling, bool has_set, struct om_piece_item *item,
                                 omino_error *error)
{
    char name[OM_MAX_NAME];
    size_t first = item->count;
    bool is_drawing = strchr(spelling, '#') && om_is_drawing(spelling);
    close_up(spelling, name);
    OM_TRY(is_drawing ? add_drawing(spelling, item, error)
                      : om_add_named_pieces(name, OM_UNLIMITED, item, error));
    if (item->count == first && has_set)
        return om_bad_input(error, "'%s' is not among the `pieces`, and is no built-in piece",
                            spelling);
    if (item->count == first)
        return om_bad_input(error,
                            "'%s' is no built-in piece; write one like 2x4, L3 or ##/#., or give "
                            "the file that draws it as `pieces`",
                            spelling);
    if (item->count > first + 1)
        return om_bad_input(error, "'%s' is several pieces; give each its own row", spelling);
    return OMINO_OK;
}

omino_status om_find_stock_piece(struct om_stock_pieces *it, const omino_pieces *pieces,
                                 const char *spelling, int *kind, omino_error *error)
{
    for (size_t i = 0; i < it->count; i++)
        if (strcmp(it->known[i].spelling, spelling) == 0) {
            *kind = it->known[i].kind;
            return OMINO_OK;
        }
    if (it->count == OM_MAX_SHAPES)
        return om_bad_input(error, "there are too many pieces; the limit is %d", OM_MAX_SHAPES);
    if (!OM_RESERVE(it->known, it->capacity, it->count + 1))
        return om_no_memory(error);
    *kind = pieces ? kind_named(pieces, spelling) : -1;
    if (*kind < 0) {
        OM_TRY(add_built_in(spelling, pieces, &it->built_in, error));
        *kind = pieces ? kind_shaped(pieces, &it->built_in.pieces[it->built_in.count - 1]) : -1;
    }
    snprintf(it->known[it->count].spelling, OM_MAX_NAME, "%s", spelling);
    it->known[it->count++].kind = *kind;
    return OMINO_OK;
}

void om_stock_pieces_release(struct om_stock_pieces *it)
{
    free(it->known);
    free(it->built_in.pieces);
    *it = (struct om_stock_pieces){0};
}
