/* A line taken apart as if it were a table's header. labels.c decides whether it is one. */
#ifndef OM_FORMAT_TEXT_HEADER_H
#define OM_FORMAT_TEXT_HEADER_H

#include "format/text/table.h"

struct om_header {
    const struct om_line *line;
    bool is_printed;       /* by print(), above an index */
    size_t corner;         /* how many columns it leaves blank, or calls an index */
    struct om_cells names; /* of the other columns */
    int64_t last_number;   /* of the names, if they count up; else -1 */
    bool is_series; /* the names start as "a,b" or "c0,c1" do, so the first is like the others */
    bool has_late_index; /* one of those names is that of an index */
};

/* `row` is the first line of cells under it. */
struct om_header om_split_header(const struct om_line *line, const struct om_line *row,
                                 char separator);

/* Has it a name for each cell of the row, but for blank ones at the end? */
bool om_names_each_cell(const struct om_header *header, const struct om_line *row);

#endif
