/* Rows of cells split by commas, semicolons, tabs or spaces. */
#ifndef OM_FORMAT_TABLE_H
#define OM_FORMAT_TABLE_H

#include "format/text.h"

/* What splits the cells of these lines: ',', ';', '\t', ' ', or NUL if nothing does. */
char om_find_separator(const struct om_text *rows);

struct om_cells {
    const char *at; /* NULL after the last cell */
    char separator;
};

static inline struct om_cells om_cells_of(const struct om_line *line, char separator)
{
    return (struct om_cells){line->length ? line->text : NULL, separator};
}

/* The next cell, without the spaces and quotes around it. Any run of spaces is one separator. */
static inline struct om_span om_next_cell(struct om_cells *cells)
{
    const char *start = cells->at, *end;
    if (*start > '\'' && *start != cells->separator && start[1] == cells->separator) {
        cells->at += 2;
        return (struct om_span){start, 1};
    }
    while (om_is_space(*start) && (*start != '\t' || cells->separator != '\t'))
        start++;
    for (end = start; *end && *end != cells->separator;)
        end++;
    cells->at = *end ? end + 1 : NULL;
    while (end > start && om_is_space(end[-1]))
        end--;
    return om_unquoted((struct om_span){start, end - start});
}

/* Drops the row of column numbers that pandas or a spreadsheet may have put first in `rows`, and
 * says whether each row starts with its own number. `heading` is the line of words just above the
 * rows, or NULL. Labels that could as well be cells of 0 and 1 are left as cells. */
bool om_drop_labels(struct om_text *rows, char separator, const struct om_line *heading);

#endif
