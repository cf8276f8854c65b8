/* The header row and the index columns that pandas or a spreadsheet puts around a table's cells. */
#ifndef OM_FORMAT_TEXT_LABELS_H
#define OM_FORMAT_TEXT_LABELS_H

#include "format/text/findings.h"
#include "format/text/table.h"

struct om_table {
    struct om_text rows;
    char separator;
    const struct om_line *header; /* the line that names or numbers the columns, or NULL */
    size_t index_columns;         /* how many cells at the start of each row are labels */
};

/* The size of a table whose cells may be any numbers, and so may look like labels. */
struct om_table_size {
    size_t width, height;
};

/* Finds the labels of `table->rows`, which are a part of `text` below its titles, and takes a
 * header out of them. The cells are 0 and 1 if `size` is NULL. */
omino_status om_find_labels(const struct om_text *text, const struct om_table_size *size,
                            struct om_table *table, omino_error *error);

/* Finds what is not the table's cells in `text`: its labels, comments, and the lines around it. */
void om_find_around_table(struct om_findings *findings, const struct om_text *text,
                          const struct om_table *table);

/* The cells of a row, past its labels. */
static inline struct om_cells om_table_cells(const struct om_table *table,
                                             const struct om_line *row)
{
    struct om_cells cells = om_cells_of(row, table->separator);
    for (size_t i = 0; i < table->index_columns && cells.at; i++)
        om_next_cell(&cells);
    return cells;
}

#endif
