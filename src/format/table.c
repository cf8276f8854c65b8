#include "format/table.h"

#include "format/number.h"

#include <string.h>

char om_find_separator(const struct om_text *rows)
{
    bool comma = false, semicolon = false, inner_semicolon = false, tab = false, space = false;
    for (size_t i = 0; i < rows->line_count; i++) {
        const char *start = om_skip_spaces(rows->lines[i].text), *mark = strchr(start, ';');
        semicolon |= mark != NULL;
        inner_semicolon |= mark && mark[1];
        comma = comma || strchr(start, ',');
        tab = tab || strchr(start, '\t');
        space = space || strchr(start, ' ');
    }
    /* Beside semicolons or tabs, a comma is a decimal comma. */
    if (inner_semicolon || (semicolon && !comma))
        return ';';
    return tab ? '\t' : comma ? ',' : space ? ' ' : '\0';
}

static bool is_number(struct om_span cell, uint64_t number)
{
    uint64_t value;
    return om_parse_count_at(cell.text, cell.length, number, number, &value, NULL) == OMINO_OK;
}

static struct om_span first_cell(const struct om_line *line, char separator)
{
    struct om_cells cells = {line->text, separator};
    return om_next_cell(&cells);
}

static size_t count_cells(const struct om_line *line, char separator)
{
    size_t count = 0;
    for (struct om_cells cells = om_cells_of(line, separator); cells.at; count++)
        om_next_cell(&cells);
    return count;
}

/* The last number, if the cells count up from 0 or 1; else -1. */
static int64_t last_column_number(struct om_cells cells)
{
    if (!cells.at)
        return -1;
    struct om_span cell = om_next_cell(&cells);
    int64_t number = is_number(cell, 1);
    if (!is_number(cell, number))
        return -1;
    while (cells.at)
        if (!is_number(om_next_cell(&cells), ++number))
            return -1;
    return number;
}

/* The same for the first cells of the rows from `first` on. */
static int64_t last_row_number(const struct om_text *rows, size_t first, char separator)
{
    int64_t number = is_number(first_cell(&rows->lines[first], separator), 1) - 1;
    for (size_t i = first; i < rows->line_count; i++)
        if (rows->lines[i].length && !is_number(first_cell(&rows->lines[i], separator), ++number))
            return -1;
    return number;
}

bool om_drop_labels(struct om_text *rows, char separator, const struct om_line *heading)
{
    const struct om_line *top = rows->lines;
    if (rows->line_count > 1) {
        struct om_cells cells = {top->text, separator}, after_corner = cells;
        bool has_corner = !om_next_cell(&after_corner).length;
        int64_t last = last_column_number(has_corner ? after_corner : cells);
        if (separator == ' ' && last >= 0 && om_is_space(top->text[0]))
            has_corner = count_cells(top, ' ') + 1 == count_cells(top + 1, ' ');
        bool labels_rows = last >= 0 && has_corner && last_row_number(rows, 1, separator) >= 0;
        bool has_zero = labels_rows && is_number(first_cell(top + 1, separator), 0);
        if (last > 1 || has_zero) {
            *rows = om_text_part(rows, 1, rows->line_count - 1);
            if (labels_rows)
                return true;
        }
    }
    bool has_corner = heading && (!first_cell(heading, separator).length ||
                                  (separator == ' ' && om_is_space(heading->text[0])));
    return last_row_number(rows, 0, separator) > (has_corner ? -1 : 1);
}
