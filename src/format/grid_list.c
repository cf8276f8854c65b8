/* Grids as Python, numpy and JSON print them: a list of rows, or one row's list after another. */
#include "format/grid_text.h"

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
    size_t length = om_scan_word_length(scanner);
    struct om_span word = {scanner->at, length ? length : 1};
    if (om_cell_value(word) != OM_CELL_BAD)
        return om_scan_refuse(scanner, error, "this cell is outside any row's brackets");
    return om_refuse_cell(scanner->text, scanner->line, word, error);
}

static omino_status read_row(struct list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    const struct om_line *line = scanner->line;
    uint64_t *row = list->grid ? om_grid_row(list->grid, (int)list->height) : NULL;
    size_t x = 0;
    for (; !om_scan_take(scanner, ']'); x++) {
        size_t length = om_scan_word_length(scanner);
        enum om_cell_value value =
            om_cell_value(om_unquoted((struct om_span){scanner->at, length}));
        if (value > OM_CELL_FULL)
            return refuse_next(scanner, error);
        if (row)
            row[x / 64] |= (uint64_t)value << x % 64;
        scanner->at += length;
        om_scan_take(scanner, ',');
    }
    if (list->height++ && x != list->width)
        return om_refuse_ragged_row(scanner->text, line, x, list->width, error);
    list->width = x;
    return OMINO_OK;
}

static omino_status read_rows(struct list *list, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    om_scan_take(scanner, '[');
    bool nested = om_scan_take(scanner, '[');
    do {
        OM_TRY(read_row(list, error));
        om_scan_take(scanner, ',');
    } while (om_scan_take(scanner, '['));
    if (nested && !om_scan_take(scanner, ']'))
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
