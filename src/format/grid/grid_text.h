/* Grids as text: rows of cells, drawings, tables from spreadsheets, and nested lists. */
#ifndef OM_FORMAT_GRID_GRID_TEXT_H
#define OM_FORMAT_GRID_GRID_TEXT_H

#include "format/text/labels.h"
#include "format/text/scanner.h"
#include "shape/grid.h"

/* Reads any of the forms, past titles and comments. */
omino_status om_parse_grid_text(const struct om_text *text, omino_grid **out, omino_error *error);

/* Is the first line the header of a table in the others? */
bool om_starts_with_header(const struct om_text *text);

/* The length of the row of cells in quotes, such as "##." or '110', that is next; or 0. */
size_t om_quoted_row_length(struct om_scanner *scanner);

/* The rest is shared by the readers of those forms. */

enum om_cell_value { OM_CELL_EMPTY, OM_CELL_FULL, OM_CELL_BLANK, OM_CELL_BAD };

/* Of a mark, a truth value, or 0 or 1 in any spelling. */
enum om_cell_value om_cell_value(struct om_span cell);

/* Says why `cell`, which lies in `line`, is no cell. */
void om_cell_error(const struct om_text *text, const struct om_line *line, struct om_span cell,
                   omino_error *error);

#define om_refuse_cell(text, line, cell, error)                                                    \
    (om_cell_error(text, line, cell, error), OMINO_BAD_INPUT)

#define om_refuse_ragged_row(text, line, cells, width, error)                                      \
    om_text_refuse(text, line, NULL, error,                                                        \
                   "this row has %zu cells where another has %zu; give all rows the same length",  \
                   (size_t)(cells), (size_t)(width))

/* om_grid_new_empty(), with the text's name in its message. */
omino_status om_grid_for_text(const struct om_text *text, size_t width, size_t height,
                              omino_grid **out, omino_error *error);

/* These three may leave a grid in `*out` when they fail. */
omino_status om_parse_grid_list(struct om_scanner *scanner, omino_grid **out, omino_error *error);
omino_status om_parse_grid_drawing(const struct om_text *rows, omino_grid **out,
                                   omino_error *error);
omino_status om_parse_grid_table(const struct om_table *given, omino_grid **out,
                                 omino_error *error);

#endif
