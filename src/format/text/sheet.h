/* A table whose header names its columns, in any order: a parts list, a palette or a stock. */
#ifndef OM_FORMAT_TEXT_SHEET_H
#define OM_FORMAT_TEXT_SHEET_H

#include "format/text/findings.h"

enum { OM_MAX_COLUMNS = 8, OM_MAX_CELL_TEXT = 64 };

struct om_sheet;

/* What a reader looks for. */
struct om_columns {
    struct {
        const char *names; /* such as "color|hex": the first that no earlier column has taken */
        bool is_needed;
    } of[OM_MAX_COLUMNS];
    bool (*is_row)(const struct om_sheet *sheet); /* NULL, or tells a row from a title */
};

struct om_sheet {
    const struct om_text *text;
    const struct om_columns *columns;
    const struct om_line *header;
    char separator;
    int width, places[OM_MAX_COLUMNS]; /* -1 for a column that is not there */
    struct om_findings findings;
    char currency[4]; /* of the first price that had one */

    /* The row that is being read. A cell that it lacks is {0}. */
    const struct om_line *line;
    int cell_count;
    struct om_span cells[OM_MAX_COLUMNS];
};

/* Takes the first of `line_count` lines that names all the needed columns, or refuses the text. */
omino_status om_find_header(const struct om_text *text, size_t line_count,
                            const struct om_columns *columns, struct om_sheet *sheet,
                            omino_error *error);

/* Makes `line` the row. Gives where its cells go on beyond the header's, or NULL. */
const char *om_take_row(struct om_sheet *sheet, const struct om_line *line);

typedef omino_status om_row_fn(struct om_sheet *sheet, void *context, omino_error *error);

/* Calls `read` for each row. A sheet must have one at least. */
omino_status om_read_rows(struct om_sheet *sheet, om_row_fn *read, void *context,
                          omino_error *error);

/* Notes the findings, and the columns that were skipped. */
void om_note_sheet(const struct om_sheet *sheet);

/* A cell as it was before om_put_csv_text() or a spreadsheet wrote it, and safe to print. */
omino_status om_read_cell_text(struct om_sheet *sheet, int column, char text[OM_MAX_CELL_TEXT],
                               omino_error *error);

#define om_sheet_refuse(sheet, column, error, ...)                                                 \
    om_text_refuse((sheet)->text, (sheet)->line, (sheet)->cells[column].text, error, __VA_ARGS__)

/* Puts a cell's place before the message of a refusal, and gives `status`. */
static inline omino_status om_place_error(const struct om_sheet *sheet, int column,
                                          omino_status status, omino_error *error)
{
    if (status == OMINO_BAD_INPUT)
        om_text_place_error(sheet->text, sheet->line, sheet->cells[column].text, error);
    return status;
}

#endif
