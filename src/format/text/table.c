#include "format/text/table.h"

#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

char om_find_separator(const struct om_text *rows)
{
    bool comma = false, semicolon = false, inner_semicolon = false, tab = false, space = false;
    for (size_t i = 0; i < rows->line_count; i++) {
        if (om_is_comment(&rows->lines[i]))
            continue;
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

size_t om_count_cells(struct om_cells cells)
{
    size_t count = 0;
    for (; cells.at; count++)
        om_next_cell(&cells);
    return count;
}

bool om_is_number(struct om_span cell, uint64_t number)
{
    uint64_t value;
    return om_parse_count_at(cell.text, cell.length, number, number, &value, NULL) == OMINO_OK;
}

int64_t om_last_number(struct om_cells cells)
{
    if (!cells.at)
        return -1;
    struct om_span cell = om_next_cell(&cells);
    int64_t number = om_is_number(cell, 1);
    if (!om_is_number(cell, number))
        return -1;
    while (cells.at)
        if (!om_is_number(om_next_cell(&cells), ++number))
            return -1;
    return number;
}

int64_t om_last_row_number(const struct om_text *rows, char separator)
{
    int64_t number = om_is_number(om_first_cell(rows->lines, separator), 1) - 1;
    for (const struct om_line *row = rows->lines; row < rows->lines + rows->line_count; row++)
        if (!om_has_no_cells(row) && !om_is_comment(row) &&
            !om_is_number(om_first_cell(row, separator), ++number))
            return -1;
    return number;
}
