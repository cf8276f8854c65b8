/* Grids as Python, numpy and JSON print them: a list of rows, or one row's list after another. */
#include "format/grid/grid_text.h"

#include <string.h>

/* The text is walked twice: to measure it while `grid` is NULL, and then to fill the grid. */
struct list {
    struct om_scanner scanner;
    omino_grid *grid;
    size_t width, height;
};

static omino_status refuse_next(struct om_scanner *scanner, omino_error *error)
{
    char next = om_scan_peek(scanner);
    if (!next)
        return om_scan_refuse(scanner, error, "a list is not closed; is the file cut short?");
    if (next == '[')
        return om_scan_refuse(scanner, error, "lists are nested too deep; give a list of rows");
    struct om_scanner after = *scanner;
    struct om_span word = om_scan_word(&after);
    word = word.text ? word : (struct om_span){scanner->at, 1};
    if (om_cell_value(word) != OM_CELL_BAD)
        return om_scan_refuse(scanner, error, "this cell is outside any row's brackets");
    return om_refuse_cell(scanner->text, scanner->line, word, error);
}

static omino_status end_row(struct list *list, const struct om_line *line, size_t cells,
                            omino_error *error)
{
    if (list->height++ && cells != list->width)
        return om_refuse_ragged_row(list->scanner.text, line, cells, list->width, error);
    list->width = cells;
    om_scan_take(&list->scanner, ',');
    return OMINO_OK;
}

/* The scanner is past the row's opening bracket. */
static omino_status read_row(struct list *list, char closing, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    const struct om_line *line = scanner->line;
    uint64_t *row = list->grid ? om_grid_row(list->grid, (int)list->height) : NULL;
    size_t x = 0;
    for (; !om_scan_take(scanner, closing); x++) {
        const char *start = scanner->at;
        enum om_cell_value value = om_cell_value(om_scan_word(scanner));
        if (value > OM_CELL_FULL) {
            scanner->at = start;
            return refuse_next(scanner, error);
        }
        if (row)
            row[x / 64] |= (uint64_t)value << x % 64;
        om_scan_take(scanner, ',');
    }
    return end_row(list, line, x, error);
}

size_t om_quoted_row_length(struct om_scanner *scanner)
{
    char quote = om_scan_peek(scanner);
    if (quote != '"' && quote != '\'')
        return 0;
    const char *row = scanner->at + 1;
    size_t length = strspn(row, *row == '0' || *row == '1' ? "01" : OM_MARKS " ");
    return row[length] == quote ? length : 0;
}

static omino_status read_quoted_rows(struct list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    for (size_t length; (length = om_quoted_row_length(scanner));) {
        for (size_t x = 0; list->grid && x < length; x++)
            if (strchr("1" OM_FULL_MARKS, scanner->at[1 + x]))
                om_grid_set(list->grid, (int)x, (int)list->height);
        scanner->at += length + 2;
        OM_TRY(end_row(list, scanner->line, length, error));
    }
    return OMINO_OK;
}

static omino_status read_rows(struct list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    om_scan_take(scanner, '[');
    bool is_quoted = om_quoted_row_length(scanner) > 1;
    char closing = om_scan_opening(scanner);
    bool is_nested = closing || is_quoted;
    if (is_quoted)
        OM_TRY(read_quoted_rows(list, error));
    for (closing = is_nested ? closing : ']'; closing; closing = om_scan_opening(scanner))
        OM_TRY(read_row(list, closing, error));
    if (is_nested && !om_scan_take(scanner, ']'))
        return refuse_next(scanner, error);
    return om_scan_finish(scanner, error);
}

omino_status om_parse_grid_list(struct om_scanner *scanner, omino_grid **out, omino_error *error)
{
    struct list list = {*scanner};
    OM_TRY(read_rows(&list, error));
    OM_TRY(om_grid_for_text(scanner->text, list.width, list.height, out, error));
    list = (struct list){*scanner, *out};
    return read_rows(&list, error);
}
