/* Rows of cells split by commas, semicolons, tabs or spaces. */
#ifndef OM_FORMAT_TEXT_TABLE_H
#define OM_FORMAT_TEXT_TABLE_H

#include "base/utf8.h"
#include "format/text/text.h"

#include <string.h>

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

/* The next cell, without the spaces and quotes around it. Any run of spaces is one separator,
 * and one in double quotes is none. Past the last cell it is blank. */
static inline struct om_span om_next_cell(struct om_cells *cells)
{
    const char *start = cells->at, *end;
    if (!start)
        return (struct om_span){"", 0};
    if (!cells->separator) { /* in a drawing each character is a cell, and a space a blank one */
        size_t length = om_quoted_length(start);
        cells->at = start[length] ? start + length : NULL;
        return (struct om_span){start, length - (*start == ' ')};
    }
    if (*start > '\'' && *start != cells->separator && start[1] == cells->separator) {
        cells->at += 2;
        return (struct om_span){start, 1};
    }
    while (om_is_space(*start) && (*start != '\t' || cells->separator != '\t'))
        start++;
    const char *closing = *start == '"' ? strchr(start + 1, '"') : NULL;
    while (closing && closing[1] == '"') /* a doubled quote is text */
        closing = strchr(closing + 2, '"');
    for (end = closing ? closing : start; *end && *end != cells->separator;)
        end++;
    cells->at = *end ? end + 1 : NULL;
    while (end > start && om_is_space(end[-1]))
        end--;
    return om_unquoted((struct om_span){start, end - start});
}

static inline struct om_span om_first_cell(const struct om_line *line, char separator)
{
    return om_next_cell(&(struct om_cells){line->text, separator});
}

/* Is all that is left of a line blank cells, as in a spreadsheet's margin? */
static inline bool om_is_margin(const char *rest)
{
    return !rest[strspn(rest, ",; ")];
}

/* Is it blank, or a spreadsheet's row of blank cells? */
static inline bool om_has_no_cells(const struct om_line *line)
{
    return om_is_margin(line->text);
}

size_t om_count_cells(struct om_cells cells);

/* Is the cell that number, in any spelling? */
bool om_is_number(struct om_span cell, uint64_t number);

/* The last number, if the cells count up from 0 or 1; else -1. */
int64_t om_last_number(struct om_cells cells);

/* The same for the first cells of the rows that are not blank. */
int64_t om_last_row_number(const struct om_text *rows, char separator);

#endif
