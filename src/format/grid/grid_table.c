/* Grids whose cells are split by a separator.
 *
 * A blank cell is an empty one. But a table that spells its empty cells out does not mean its blank
 * outer rows and columns: those are a spreadsheet's margins, or a comma at the end of each line. */
#include "format/grid/grid_text.h"

#include "base/bits.h"
#include "format/text/remark.h"
#include "format/text/table.h"

struct table {
    const struct om_table *given;
    struct om_text rows;             /* without the blank ones around them, once those are known */
    bool spells_empty;               /* some cell is 0, '.' or the like */
    size_t columns;                  /* the most in a row, blank or not */
    size_t left, right, top, bottom; /* around the cells that are not blank, the ends excluded */
};

static size_t trimmed_cells(const struct table *table, const struct om_line *line)
{
    return table->given->separator == '\t' ? line->trailing_tabs + !line->length : 0;
}

static inline enum om_cell_value value_of(struct om_span cell)
{
    bool is_bit = cell.length == 1 && (*cell.text & ~1) == '0';
    return is_bit ? (enum om_cell_value)(*cell.text & 1) : om_cell_value(cell);
}

static bool blanks_are_rows(const struct table *table)
{
    return table->given->separator == '\t' && !table->spells_empty;
}

static bool is_row(const struct table *table, const struct om_line *line)
{
    return line->length ? !om_is_comment(line) : blanks_are_rows(table);
}

static omino_status measure_row(struct table *table, size_t index, omino_error *error)
{
    const struct om_line *line = &table->rows.lines[index];
    size_t x = 0, left = SIZE_MAX, right = 0;
    bool spells_empty = false;
    for (struct om_cells cells = om_table_cells(table->given, line); cells.at; x++) {
        struct om_span cell = om_next_cell(&cells);
        enum om_cell_value value = value_of(cell);
        if (value == OM_CELL_BAD)
            return om_refuse_cell(&table->rows, line, cell, error);
        spells_empty |= value == OM_CELL_EMPTY;
        if (value != OM_CELL_BLANK) {
            left = OM_MIN(left, x);
            right = x + 1;
        }
    }
    table->spells_empty |= spells_empty;
    table->columns = OM_MAX(table->columns, x + trimmed_cells(table, line));
    table->left = OM_MIN(table->left, left);
    table->right = OM_MAX(table->right, right);
    if (right) {
        table->top = OM_MIN(table->top, index);
        table->bottom = index + 1;
    }
    return OMINO_OK;
}

static omino_status fill_row(const struct table *table, const struct om_line *line, uint64_t *row,
                             omino_error *error)
{
    size_t x = 0;
    bool all_blank = true;
    for (struct om_cells cells = om_table_cells(table->given, line); cells.at; x++) {
        enum om_cell_value value = value_of(om_next_cell(&cells));
        if (value == OM_CELL_BLANK)
            continue;
        all_blank = false;
        row[(x - table->left) / 64] |= (uint64_t)value << (x - table->left) % 64;
    }
    x += trimmed_cells(table, line);
    if (all_blank && table->spells_empty)
        return om_text_refuse(&table->rows, line, NULL, error,
                              "this row is blank; fill it with 0, or remove it");
    if (x < table->right && !blanks_are_rows(table))
        return om_refuse_ragged_row(&table->rows, line, x, table->right, error);
    return OMINO_OK;
}

omino_status om_parse_grid_table(const struct om_table *given, omino_grid **out, omino_error *error)
{
    struct table table = {given, given->rows, .left = SIZE_MAX, .top = SIZE_MAX};
    for (size_t i = 0; i < table.rows.line_count; i++)
        if (!om_is_comment(&table.rows.lines[i]))
            OM_TRY(measure_row(&table, i, error));
    if (table.spells_empty) {
        table.rows = om_text_part(&table.rows, table.top, table.bottom - table.top);
    } else {
        table.left = 0;
        table.right = table.columns;
    }
    size_t y = 0, height = 0;
    if (blanks_are_rows(&table)) {
        y = table.rows.tab_lines_before;
        height = y + table.rows.tab_lines_after;
    } else {
        OM_TRY(om_check_no_gap(&table.rows, error));
    }
    for (size_t i = 0; i < table.rows.line_count; i++)
        height += is_row(&table, &table.rows.lines[i]);
    OM_TRY(om_grid_for_text(&table.rows, table.right - table.left, height, out, error));
    for (size_t i = 0; i < table.rows.line_count; i++)
        if (is_row(&table, &table.rows.lines[i]))
            OM_TRY(fill_row(&table, &table.rows.lines[i], om_grid_row(*out, y++), error));
    return OMINO_OK;
}
