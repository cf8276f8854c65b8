/* Grids as text: drawings, tables and nested lists. docs/formats.md states the grammar. */
#ifndef OM_FORMAT_GRID_GRID_TEXT_H
#define OM_FORMAT_GRID_GRID_TEXT_H

#include "format/grid/marks.h"
#include "format/text/labels.h"
#include "format/text/scanner.h"
#include "shape/grid.h"

/* Reads any of the forms, and notes what it skips. The roles are '?' and '!'. */
omino_status om_parse_grid_text(const struct om_text *text, bool takes_roles, omino_grid **out,
                                omino_error *error);

/* Two numbers such as "6 4" or "6x4", of which one is no cell. */
bool om_read_size_line(const struct om_line *line, uint64_t sides[2]);

/* Start from the text, the findings to add to, and whether the marks take letters. */
struct om_grid_reader {
    const struct om_text *text;
    struct om_findings *findings;
    struct om_marks marks;
    struct om_table table; /* a drawing has no separator, and a list has a comma */
    omino_grid *grid;      /* release it, whatever the status */
};

/* The same without the notes. */
omino_status om_read_grid(struct om_grid_reader *reader, omino_error *error);

/* The length of the row of cells in quotes, such as "##." or '110', that is next; or 0. */
size_t om_quoted_row_length(struct om_scanner *scanner);

/* The rest is shared by the readers of those forms. */

#define om_refuse_ragged_row(text, line, cells, width, error)                                      \
    om_text_refuse(text, line, NULL, error,                                                        \
                   "this row has %zu cells where another has %zu; give all rows the same length",  \
                   (size_t)(cells), (size_t)(width))

omino_status om_start_grid(struct om_grid_reader *reader, size_t width, size_t height,
                           omino_error *error);
omino_status om_read_grid_list(struct om_grid_reader *reader, struct om_scanner scanner,
                               omino_error *error);

/* Reads `reader->table`, and narrows its rows to those that were no margin. */
omino_status om_read_grid_rows(struct om_grid_reader *reader, omino_error *error);

#endif
