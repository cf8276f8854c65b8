/* Grids as Python, numpy and JSON print them: a list of rows, or one row's list after another. */
#include "format/grid/grid_text.h"

#include "base/utf8.h"

#include <string.h>

/* The text is walked twice: to measure it while `grid` is NULL, and then to fill the grid. */
struct list {
    struct om_scanner scanner;
    struct om_marks *marks;
    omino_grid *grid;
    size_t width, height;
};

static omino_status refuse_next(struct list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    char next = om_scan_peek(scanner);
    if (!next)
        return om_scan_refuse(scanner, error, "a list is not closed; is the file cut short?");
    if (next == '[')
        return om_scan_refuse(scanner, error, "lists are nested too deep; give a list of rows");
    struct om_scanner after = *scanner;
    struct om_span word = om_scan_word(&after);
    word = word.text ? word : (struct om_span){scanner->at, 1};
    if (om_take_cell(list->marks, scanner->line, word) != OM_CELL_BAD)
        return om_scan_refuse(scanner, error, "this cell is outside any row's brackets");
    return om_refuse_cell(list->marks, scanner->text, scanner->line, word, error);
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
    size_t x = 0;
    for (; !om_scan_take(scanner, closing); x++) {
        const char *start = scanner->at;
        struct om_span cell = om_scan_word(scanner);
        enum om_cell_value value = om_take_cell(list->marks, line, cell);
        if (value >= OM_CELL_BLANK) {
            scanner->at = start;
            return refuse_next(list, error);
        }
        if (list->grid)
            om_put_cell(list->grid, (int)x, (int)list->height, value);
        om_scan_take(scanner, ',');
    }
    return end_row(list, line, x, error);
}

size_t om_quoted_row_length(struct om_scanner *scanner)
{
    char quote = om_scan_peek(scanner);
    if (quote != '"' && quote != '\'')
        return 0;
    const char *row = scanner->at + 1, *end = row;
    while (*end == ' ' || *end == '?' || *end == '!' ||
           (*end && om_cell_value((struct om_span){end, om_quoted_length(end)}) != OM_CELL_BAD))
        end += om_quoted_length(end);
    return *end == quote ? end - row : 0;
}

static omino_status read_quoted_rows(struct list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    for (size_t length, x; (length = om_quoted_row_length(scanner));) {
        struct om_span cell = {scanner->at + 1};
        scanner->at += length + 2;
        for (x = 0; (cell.text += cell.length) < scanner->at - 1; x++) {
            cell.length = om_quoted_length(cell.text);
            enum om_cell_value value =
                *cell.text == ' ' ? OM_CELL_EMPTY : om_take_cell(list->marks, scanner->line, cell);
            if (value == OM_CELL_BAD)
                return om_refuse_cell(list->marks, scanner->text, scanner->line, cell, error);
            if (list->grid)
                om_put_cell(list->grid, (int)x, (int)list->height, value);
        }
        OM_TRY(end_row(list, scanner->line, x, error));
    }
    return OMINO_OK;
}

static omino_status read_rows(struct list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    om_scan_take(scanner, '[');
    const struct om_line *last = om_text_end(scanner->text) - 1;
    bool has_list_a_line = last > scanner->line && *last->text == '[';
    bool is_quoted = !has_list_a_line && om_quoted_row_length(scanner);
    char closing = om_scan_opening(scanner);
    bool is_nested = closing || is_quoted;
    if (is_quoted)
        OM_TRY(read_quoted_rows(list, error));
    for (closing = is_nested ? closing : ']'; closing; closing = om_scan_opening(scanner))
        OM_TRY(read_row(list, closing, error));
    if (is_nested && !om_scan_take(scanner, ']'))
        return refuse_next(list, error);
    return om_scan_finish(scanner, error);
}

omino_status om_read_grid_list(struct om_grid_reader *reader, struct om_scanner scanner,
                               omino_error *error)
{
    struct list list = {scanner, &reader->marks};
    OM_TRY(read_rows(&list, error));
    OM_TRY(om_start_grid(reader, list.width, list.height, error));
    list = (struct list){scanner, &reader->marks, reader->grid};
    return read_rows(&list, error);
}
