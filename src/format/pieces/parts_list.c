/* Parts lists, as they are written for a tiling: a table with the columns `piece` and `count`, and
 * perhaps `price`. Those of the coursework may have `id` or `shape` for `piece`, and a blank count
 * for 0. */
#include "format/pieces/piece_item.h"

#include "format/pieces/amounts.h"
#include "format/text/number.h"
#include "format/text/remark.h"

enum { PIECE, COUNT, PRICE };

static const struct om_columns columns = {
    {[PIECE] = {"piece|shape|id", true}, [COUNT] = {"count", true}, [PRICE] = {"price"}}};

bool om_find_parts_list(const struct om_text *text, struct om_sheet *sheet)
{
    size_t titles = om_count_titles_over_cells(text, "[{");
    if (om_find_header(text, titles, &columns, sheet, NULL) != OMINO_OK)
        return false;
    if (sheet->header + 1 < om_text_end(text))
        om_take_row(sheet, sheet->header + 1);
    return !om_span_is(sheet->cells[PIECE], "0"); /* ids from 0 are an index */
}

static omino_status read_row(struct om_sheet *sheet, void *context, omino_error *error)
{
    struct om_piece_item *item = context;
    char name[OM_MAX_CELL_TEXT];
    OM_TRY(om_read_cell_text(sheet, PIECE, name, error));
    if (!*name || (!sheet->cells[COUNT].length && !om_is_digit(*name)))
        return om_text_refuse(sheet->text, sheet->line, NULL, error, "this row lacks its %s",
                              *name ? "count" : "piece");
    struct om_terms terms = {0};
    OM_TRY(om_read_cell_count(sheet, COUNT, &terms, error));
    OM_TRY(om_read_cell_price(sheet, PRICE, &terms, error));
    size_t first = item->count;
    OM_TRY(om_place_error(sheet, PIECE, om_add_named_pieces(name, 0, item, error), error));
    if (item->count == first)
        return om_sheet_refuse(
            sheet, PIECE, error,
            "%s is no built-in piece, and a parts list has no drawings; give the "
            "file that draws it",
            name);
    for (size_t i = first; i < item->count; i++)
        item->pieces[i].terms = terms;
    return OMINO_OK;
}

omino_status om_read_parts_list(struct om_sheet *sheet, struct om_piece_item *item,
                                omino_error *error)
{
    OM_TRY(om_read_rows(sheet, read_row, item, error));
    om_note_sheet(sheet);
    return OMINO_OK;
}
