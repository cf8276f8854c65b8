#include "format/mosaic/stock.h"

#include "format/mosaic/colors.h"
#include "format/mosaic/stock_pieces.h"
#include "format/pieces/amounts.h"
#include "format/text/number.h"

enum { PIECE = OM_COLOR_COLUMNS, COUNT, PRICE };

static const struct om_columns columns = {
    {OM_COLOR_TITLES, [PIECE] = {"piece|part", true}, [COUNT] = {"count|quantity|qty", true},
     [PRICE] = {"price"}},
    om_row_has_color};

/* Rows that were skipped for one reason. */
struct skipped {
    const struct om_line *first;
    struct om_span cell;
    size_t count;
};

struct reader {
    struct om_mosaic_request *request;
    bool has_palette;
    struct om_stock_pieces pieces;
    struct skipped by_color, by_piece;
};

static omino_status read_piece(struct om_sheet *sheet, struct reader *reader, int *kind,
                               omino_error *error)
{
    char spelling[OM_MAX_CELL_TEXT];
    OM_TRY(om_read_cell_text(sheet, PIECE, spelling, error));
    if (!*spelling)
        return om_text_refuse(sheet->text, sheet->line, NULL, error, "this row lacks its piece");
    omino_status status =
        om_find_stock_piece(&reader->pieces, reader->request->pieces, spelling, kind, error);
    return om_place_error(sheet, PIECE, status, error);
}

static omino_status gather_piece(struct om_sheet *sheet, void *reader, omino_error *error)
{
    int kind;
    return read_piece(sheet, reader, &kind, error);
}

static omino_status make_piece_set(struct om_sheet *sheet, struct reader *reader,
                                   const omino_pieces_options *options, omino_error *error)
{
    OM_TRY(om_read_rows(sheet, gather_piece, reader, error));
    omino_status status =
        om_pieces_of_item(&reader->pieces.built_in, options, &reader->request->pieces, error);
    om_stock_pieces_release(&reader->pieces);
    return om_name_error(sheet->text->name, status, error);
}

static omino_status read_terms(struct om_sheet *sheet, struct om_terms *terms, omino_error *error)
{
    if (sheet->separator == ' ' && sheet->cell_count < sheet->width)
        return om_text_refuse(sheet->text, sheet->line, NULL, error,
                              "spaces cannot show which cell is blank; split the cells by commas");
    omino_status status = om_read_cell_count(sheet, COUNT, terms, error);
    if (status != OMINO_OK && !om_is_digit(*sheet->cells[COUNT].text))
        om_error_append(error, ", or leave it blank for no limit");
    OM_TRY(status);
    return om_read_cell_price(sheet, PRICE, terms, error);
}

static omino_status skip_row(const struct om_sheet *sheet, int column, struct skipped *skipped)
{
    if (!skipped->count++)
        *skipped = (struct skipped){sheet->line, sheet->cells[column], 1};
    return OMINO_OK;
}

static omino_status read_lot(struct om_sheet *sheet, void *context, omino_error *error)
{
    struct reader *reader = context;
    struct om_mosaic_request *it = reader->request;
    struct om_given_color color;
    struct om_terms terms = OM_NO_TERMS;
    int kind;
    OM_TRY(om_read_row_color(sheet, &it->palette, &color, error));
    OM_TRY(read_piece(sheet, reader, &kind, error));
    OM_TRY(read_terms(sheet, &terms, error));
    if (reader->has_palette && om_palette_find(&it->palette, color.value) < 0)
        return skip_row(sheet, OM_COLOR_COLUMN, &reader->by_color);
    if (kind < 0)
        return skip_row(sheet, PIECE, &reader->by_piece);
    OM_TRY(om_enter_row_color(sheet, &color, &it->palette, error));
    struct om_lot lot = {om_palette_find(&it->palette, color.value), kind, terms.stock,
                         terms.has_price ? terms.price : it->pieces->kinds[kind].price};
    if (!om_lots_add(&it->lots, lot))
        return om_no_memory(error);
    if (it->lots.count > OM_MAX_LOTS)
        return om_text_refuse(sheet->text, sheet->line, NULL, error,
                              "a stock may list %s different parts and prices at most",
                              om_grouped(OM_MAX_LOTS).text);
    return OMINO_OK;
}

static void note_skipped(const struct om_text *text, struct skipped skipped, const char *reason)
{
    if (skipped.count)
        om_text_note(text, skipped.first, "skipped %zu row%s whose %s, such as '%.*s' here",
                     skipped.count, om_plural(skipped.count), reason, om_shown_length(skipped.cell),
                     skipped.cell.length ? skipped.cell.text : "");
}

static omino_status refuse_nothing_left(const char *name, const struct reader *reader,
                                        omino_error *error)
{
    if (reader->by_piece.count)
        return om_bad_input(error, "%s: no row%s has one of the `pieces`", name,
                            reader->by_color.count ? " in the palette's colours" : "");
    return om_bad_input(error,
                        "%s: no row has one of the `colors`; leave that out to take the stock's, "
                        "or some of them with `max-colors|max_colors`",
                        name);
}

static omino_status read_sheet(const struct om_text *text, struct reader *reader,
                               const omino_pieces_options *options, omino_error *error)
{
    struct om_sheet sheet;
    OM_TRY(om_find_header(text, text->line_count, &columns, &sheet, error));
    if (!reader->request->pieces)
        OM_TRY(make_piece_set(&sheet, reader, options, error));
    OM_TRY(om_read_rows(&sheet, read_lot, reader, error));
    if (!reader->request->lots.count)
        return refuse_nothing_left(text->name, reader, error);
    om_note_sheet(&sheet);
    note_skipped(text, reader->by_color, "colour is not in the palette");
    note_skipped(text, reader->by_piece, "piece is not among the pieces");
    return OMINO_OK;
}

omino_status om_read_stock(const omino_mosaic_options *options, struct om_mosaic_request *request,
                           omino_error *error)
{
    struct om_text text;
    OM_TRY(om_text_or_file("the stock", options->stock, options->notes, &text, error));
    struct reader reader = {request, request->palette.count > 0};
    omino_status status = read_sheet(&text, &reader, options->pieces_options, error);
    om_stock_pieces_release(&reader.pieces);
    om_text_free(&text);
    return status;
}
