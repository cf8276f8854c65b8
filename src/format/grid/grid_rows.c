/* Grids with a line for each row: tables, whose cells are split by a separator, and drawings, in
 * which each character is a cell.
 *
 * A blank cell is an empty one. But a grid that has a mark for its empty cells does not mean its
 * blank outer rows and columns: those are an indent, or a spreadsheet's margins. */
#include "format/grid/grid_text.h"

#include "base/bits.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

struct rows {
    struct om_grid_reader *reader;
    struct om_text *lines;
    char separator;
    size_t columns;                  /* the most in a row, blank or not */
    size_t left, right, top, bottom; /* around the cells that are not blank, the ends excluded */
    unsigned parities;               /* bit x % 2 is set if column x has such a cell */
    bool is_spaced;                  /* a drawing's cells stand in every second column */
};

static uint32_t mark_code(const struct rows *rows, enum om_cell_value value)
{
    return rows->reader->marks.of[value].code;
}

/* Tabs only indent a drawing. So do spaces, before digits. */
static size_t indent_of(const struct om_line *line)
{
    size_t indent = om_skip_spaces(line->text) - line->text;
    while (indent && line->text[indent - 1] != '\t' && !om_is_digit(line->text[indent]))
        indent--;
    return indent;
}

static struct om_cells cells_of(const struct rows *rows, const struct om_line *line)
{
    return rows->separator || !line->length ? om_table_cells(&rows->reader->table, line)
                                            : (struct om_cells){line->text + indent_of(line)};
}

/* The length of a drawn row of just the two marks, if those are known and one byte each; or 0. */
static size_t plain_length(const struct rows *rows, struct om_cells cells)
{
    uint32_t empty = mark_code(rows, OM_CELL_EMPTY), full = mark_code(rows, OM_CELL_FULL);
    if (rows->separator || !cells.at || (empty | full) > 0x7f ||
        rows->reader->marks.of[0].twin_line)
        return 0;
    size_t length = strspn(cells.at, (char[]){(char)full, (char)empty, '\0'});
    return cells.at[length] ? 0 : length;
}

static inline enum om_cell_value take_cell(struct rows *rows, const struct om_line *line,
                                           struct om_span cell)
{
    bool is_known_bit = cell.length == 1 && (*cell.text & ~1) == '0' &&
                        mark_code(rows, *cell.text & 1) == (uint32_t)*cell.text;
    return is_known_bit ? (enum om_cell_value)(*cell.text & 1)
                        : om_take_cell(&rows->reader->marks, line, cell);
}

static size_t trimmed_cells(const struct rows *rows, const struct om_line *line)
{
    return rows->separator == '\t' ? line->trailing_tabs + !line->length : 0;
}

static omino_status measure_row(struct rows *rows, size_t index, omino_error *error)
{
    const struct om_line *line = &rows->lines->lines[index];
    struct om_cells cells = cells_of(rows, line);
    if (!cells.at && line->length && !line->trailing_tabs)
        return om_text_refuse(rows->lines, line, NULL, error, "this row has a label but no cells");
    size_t x = plain_length(rows, cells), left = x ? 0 : SIZE_MAX, right = x;
    unsigned parities = x > 1 ? 3 : x;
    for (cells.at = x ? NULL : cells.at; cells.at; x++) {
        struct om_span cell = om_next_cell(&cells);
        enum om_cell_value value = take_cell(rows, line, cell);
        if (value == OM_CELL_BAD)
            return om_refuse_cell(&rows->reader->marks, rows->lines, line, cell, error);
        if (value != OM_CELL_BLANK) {
            left = OM_MIN(left, x);
            right = x + 1;
            parities |= 1 << x % 2;
        }
    }
    rows->parities |= parities;
    rows->columns = OM_MAX(rows->columns, x + trimmed_cells(rows, line));
    rows->left = OM_MIN(rows->left, left);
    rows->right = OM_MAX(rows->right, right);
    rows->top = right ? OM_MIN(rows->top, index) : rows->top;
    rows->bottom = right ? index + 1 : rows->bottom;
    return OMINO_OK;
}

/* Then editors trim the rows, and nothing is left of an empty one. */
static bool is_empty_as_white_space(const struct rows *rows)
{
    return !mark_code(rows, OM_CELL_EMPTY) &&
           (rows->separator == '\t' || (!rows->separator && mark_code(rows, OM_CELL_FULL) != '1'));
}

static bool is_row(const struct rows *rows, const struct om_line *line)
{
    return line->length ? !om_is_comment(line) : is_empty_as_white_space(rows);
}

static omino_status fill_row(struct rows *rows, const struct om_line *line, int y,
                             omino_error *error)
{
    struct om_cells cells = cells_of(rows, line);
    bool marks_empty = mark_code(rows, OM_CELL_EMPTY);
    uint64_t *row = om_grid_row(rows->reader->grid, y);
    size_t x = plain_length(rows, cells), blanks = 0;
    for (size_t start = 0; start < x; start += 64) {
        uint64_t word = 0;
        for (size_t i = OM_MIN(x, start + 64); i-- > start;)
            word = 2 * word + (cells.at[i] == (char)mark_code(rows, OM_CELL_FULL));
        row[start / 64] = word;
    }
    for (cells.at = x ? NULL : cells.at; cells.at; x++) {
        struct om_span cell = om_next_cell(&cells);
        enum om_cell_value value = take_cell(rows, line, cell);
        size_t column = (x - rows->left) >> rows->is_spaced;
        if (value != OM_CELL_BLANK)
            om_put_cell(rows->reader->grid, (int)column, y, value);
        else if (!marks_empty || x < rows->left || x >= rows->right ||
                 (x - rows->left) & rows->is_spaced)
            continue;
        else if (rows->separator)
            blanks++;
        else
            return om_text_refuse(rows->lines, line, cell.text, error,
                                  "a space stands among the cells; line the rows up, and write . "
                                  "for an empty cell");
    }
    if (blanks == rows->right - rows->left)
        return om_text_refuse(rows->lines, line, NULL, error,
                              "this row is blank; fill it with 0, or remove it");
    if (blanks)
        om_find(rows->reader->findings, "read a blank cell as an empty one", line);
    x += trimmed_cells(rows, line);
    uint32_t empty = mark_code(rows, OM_CELL_EMPTY);
    bool is_dotted =
        !rows->separator && mark_code(rows, OM_CELL_FULL) != '1' && (empty == '.' || empty == '_');
    if (x < rows->right && !is_dotted && !is_empty_as_white_space(rows))
        return om_refuse_ragged_row(rows->lines, line, (x + rows->is_spaced) >> rows->is_spaced,
                                    (rows->right + rows->is_spaced) >> rows->is_spaced, error);
    return OMINO_OK;
}

/* Whatever could shift a row unseen: an indent of its own, or a remark that starts as a row does.
 */
static omino_status check_line(const struct rows *rows, const struct om_line *line,
                               omino_error *error)
{
    const struct om_line *top = rows->lines->lines;
    uint32_t full = mark_code(rows, OM_CELL_FULL);
    if (om_is_comment(line))
        return *om_skip_spaces(line->text) == '#' && full == '#'
                   ? om_text_refuse(
                         rows->lines, line, NULL, error,
                         "this could be a row or a comment; put comments above the drawing, and "
                         "a blank line under a box")
                   : OMINO_OK;
    bool is_shifted = rows->separator
                          ? rows->separator == ' ' && !mark_code(rows, OM_CELL_EMPTY) &&
                                !rows->reader->table.index_columns && line->length != top->length
                          : full != '1' && indent_of(line) != indent_of(top) &&
                                !om_is_digit(*om_skip_spaces(top->text));
    if (is_shifted && line->length)
        return om_text_refuse(rows->lines, line, NULL, error,
                              "this row does not line up with line %zu; give them one length and "
                              "indent, and mark each empty cell",
                              top->number);
    return OMINO_OK;
}

omino_status om_read_grid_rows(struct om_grid_reader *reader, omino_error *error)
{
    struct om_text *lines = &reader->table.rows;
    struct rows rows = {reader, lines, reader->table.separator, .left = SIZE_MAX, .top = SIZE_MAX};
    for (size_t i = 0; i < lines->line_count; i++)
        if (!om_is_comment(&lines->lines[i]))
            OM_TRY(measure_row(&rows, i, error));
    bool marks_empty = mark_code(&rows, OM_CELL_EMPTY);
    if (marks_empty) {
        *lines = om_text_part(lines, rows.top, rows.bottom - rows.top);
    } else {
        rows.left = 0;
        rows.right = rows.columns;
    }
    rows.is_spaced = !rows.separator && rows.parities == 1U << rows.left % 2;
    if (rows.is_spaced && !marks_empty && rows.right > 1)
        om_find(reader->findings, "read every second space as a gap between cells, not as a cell",
                lines->lines);
    bool has_blank_rows = is_empty_as_white_space(&rows);
    if (!rows.separator && !has_blank_rows)
        OM_TRY(om_check_no_gap(lines, error));
    size_t y = has_blank_rows && rows.separator ? lines->tab_lines_before : 0;
    size_t height = has_blank_rows && rows.separator ? y + lines->tab_lines_after : 0;
    for (const struct om_line *line = lines->lines; line < om_text_end(lines); line++) {
        OM_TRY(check_line(&rows, line, error));
        height += is_row(&rows, line);
        if (!line->length && !(has_blank_rows && rows.separator && line->trailing_tabs))
            om_find(reader->findings, has_blank_rows ? OM_FOUND_BLANK_ROW : OM_FOUND_BLANK_LINE,
                    line);
    }
    if (rows.top && !marks_empty && lines->lines > reader->text->lines && lines->lines->length)
        om_find(reader->findings, OM_FOUND_BLANK_ROW,
                lines->lines); /* or it parts them from a title */
    OM_TRY(om_start_grid(reader, (rows.right - rows.left + rows.is_spaced) >> rows.is_spaced,
                         height, error));
    for (const struct om_line *line = lines->lines; line < om_text_end(lines); line++)
        if (is_row(&rows, line))
            OM_TRY(fill_row(&rows, line, (int)y++, error));
    return OMINO_OK;
}
