/* Tells which form a grid's text has, and what a single cell means. */
#include "format/grid/grid_text.h"

#include "base/bits.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/table.h"

#include <string.h>

static const char *skip_zeros(const char *at, const char *end)
{
    while (at < end && *at == '0')
        at++;
    return at;
}

/* 1, 1., 1.0, 1,0 and 1.000e+00 are all the same. */
static enum om_cell_value number_value(const char *at, const char *end)
{
    bool negative = *at == '-';
    at += negative || *at == '+';
    if (at == end || (*at != '0' && (*at != '1' || negative)))
        return OM_CELL_BAD;
    enum om_cell_value value = *at++ == '1' ? OM_CELL_FULL : OM_CELL_EMPTY;
    if (at < end && (*at == '.' || *at == ','))
        at = skip_zeros(at + 1, end);
    if (end - at > 1 && (*at == 'e' || *at == 'E'))
        at = skip_zeros(at + 1 + (at[1] == '+' || at[1] == '-'), end);
    return at == end ? value : OM_CELL_BAD;
}

enum om_cell_value om_cell_value(struct om_span cell)
{
    if (!cell.length)
        return OM_CELL_BLANK;
    char first = cell.text[0];
    if (cell.length == 1 && (first & ~1) == '0')
        return (enum om_cell_value)(first & 1);
    if (cell.length == 1)
        return strchr(OM_FULL_MARKS, first) ? OM_CELL_FULL
               : strchr("._", first)        ? OM_CELL_EMPTY
                                            : OM_CELL_BAD;
    if (!om_is_letter(first))
        return number_value(cell.text, cell.text + cell.length);
    return om_span_is(cell, "true")    ? OM_CELL_FULL
           : om_span_is(cell, "false") ? OM_CELL_EMPTY
                                       : OM_CELL_BAD;
}

void om_cell_error(const struct om_text *text, const struct om_line *line, struct om_span cell,
                   omino_error *error)
{
    if (om_span_is(cell, "...") || om_span_is(cell, "…"))
        om_text_error(text, line, cell.text, error,
                      "'...' stands for cells that were left out; save the whole array, as "
                      "numpy.savetxt does");
    else
        om_text_error(text, line, cell.text, error,
                      "'%.*s' is not a cell; write 0 and 1, or draw with . and #",
                      om_shown_length(cell), cell.text);
}

omino_status om_grid_for_text(const struct om_text *text, size_t width, size_t height,
                              omino_grid **out, omino_error *error)
{
    return om_name_error(text->name, om_grid_new_empty(width, height, out, error), error);
}

static bool lines_have_only(const struct om_text *rows, const char *characters)
{
    for (size_t i = 0; i < rows->line_count; i++)
        if (strspn(rows->lines[i].text, characters) < rows->lines[i].length)
            return false;
    return true;
}

/* One cell a line is a table too, if a cell is spelled out or tabs hold the blank ones. */
static char separator_of_lone_cells(const struct om_text *rows)
{
    bool has_tabs = false, spelled_out = false;
    for (size_t i = 0; i < rows->line_count; i++) {
        const struct om_line *line = &rows->lines[i];
        const char *start = om_skip_spaces(line->text);
        struct om_span cell = {start, line->text + line->length - start};
        if (om_cell_value(om_unquoted(cell)) == OM_CELL_BAD)
            return '\0';
        has_tabs |= line->trailing_tabs || line->text[0] == '\t';
        spelled_out |= cell.length > 1;
    }
    return has_tabs || spelled_out ? '\t' : '\0';
}

/* NUL for a drawing, in which each cell is a character. */
static char choose_separator(const struct om_text *rows)
{
    char separator = om_find_separator(rows);
    if (!separator)
        return separator_of_lone_cells(rows);
    if (separator != ' ')
        return separator;
    struct om_cells cells = {rows->lines[0].text, ' '};
    struct om_span first = om_next_cell(&cells);
    bool is_drawn = strchr(OM_MARKS, *first.text) && !om_span_is(first, "...");
    return is_drawn || lines_have_only(rows, OM_MARKS " ") ? '\0' : ' ';
}

/* A first row with a slip in it must not pass for a title. */
static omino_status check_title(const struct om_text *text, const struct om_line *line,
                                char separator, size_t width, omino_error *error)
{
    size_t count = 0, good = 0;
    struct om_span bad = {0};
    for (struct om_cells cells = om_cells_of(line, separator); cells.at && *cells.at;) {
        struct om_span cell = separator ? om_next_cell(&cells) : (struct om_span){cells.at++, 1};
        if (!separator && om_is_space(*cell.text))
            continue;
        enum om_cell_value value = om_cell_value(cell);
        count++;
        good += value <= OM_CELL_FULL;
        bad = value == OM_CELL_BAD && !bad.text ? cell : bad;
    }
    bool is_row = om_is_only_names(line) ? good > 0 : count == width && 2 * good >= count;
    if (bad.text && is_row && !om_is_comment(line))
        return om_refuse_cell(text, line, bad, error);
    return OMINO_OK;
}

/* Under a comment, a lone '#' is hardly a row if the others spell out their empty ends. */
static omino_status check_first_row(const struct om_text *rows, const struct om_line *above,
                                    omino_error *error)
{
    for (size_t i = 1; i < rows->line_count && strcmp(rows->lines->text, "#") == 0; i++) {
        const struct om_line *row = &rows->lines[i];
        if (om_is_comment(above) && row->length && row->text[row->length - 1] == '.')
            return om_text_refuse(rows, rows->lines, NULL, error,
                                  "this could be a row or the end of the comment; remove it, or "
                                  "write the row in full");
    }
    return OMINO_OK;
}

/* The lines from `first` on, without the comments under them. A drawing has no separator. */
static omino_status find_table(const struct om_text *text, size_t first, struct om_table *table,
                               omino_error *error)
{
    size_t end = text->line_count;
    while (!text->lines[end - 1].length || om_is_comment(&text->lines[end - 1]))
        end--;
    *table = (struct om_table){om_text_part(text, first, end - first)};
    for (size_t i = first; i > 0 && !text->lines[i - 1].length; i--)
        table->rows.tab_lines_before += text->lines[i - 1].trailing_tabs > 0;
    table->separator = choose_separator(&table->rows);
    return table->separator ? om_find_labels(text, NULL, table, error) : OMINO_OK;
}

bool om_starts_with_header(const struct om_text *text)
{
    size_t first = om_count_titles_over_cells(text, "[");
    struct om_table table;
    return first < text->line_count && !om_literal_start(&text->lines[first], "[") &&
           (find_table(text, first, &table, NULL) != OMINO_OK || table.header == text->lines);
}

static omino_status parse_rows(const struct om_text *text, size_t first, omino_grid **out,
                               omino_error *error)
{
    struct om_table table;
    OM_TRY(find_table(text, first, &table, error));
    const struct om_text *rows = &table.rows;
    OM_TRY(table.separator ? om_parse_grid_table(&table, out, error)
                           : om_parse_grid_drawing(rows, out, error));
    bool is_drawn = !table.separator && !om_is_digit(*om_skip_spaces(rows->lines->text));
    for (const struct om_line *line = text->lines; line < text->lines + text->line_count; line++) {
        bool is_row = line >= rows->lines && line < rows->lines + rows->line_count;
        if (is_row || line == table.header || !om_is_remark(line))
            continue;
        if (is_drawn || !om_is_comment(line))
            OM_TRY(om_check_remark(text, line, is_drawn ? 0 : (*out)->width, error));
        OM_TRY(
            check_title(text, line, table.separator, (*out)->width + table.index_columns, error));
    }
    return is_drawn && first ? check_first_row(rows, rows->lines - 1, error) : OMINO_OK;
}

omino_status om_parse_grid_text(const struct om_text *text, omino_grid **out, omino_error *error)
{
    *out = NULL;
    if (*om_skip_spaces(text->lines[0].text) == '<')
        return om_text_refuse(text, text->lines, NULL, error,
                              "this is a web page or an SVG picture, not a grid");
    size_t first = om_count_titles_over_cells(text, "[");
    if (first == text->line_count)
        return om_text_refuse(text, text->lines, NULL, error,
                              "there are words but no grid; write rows of 0 and 1, or of . and #");
    struct om_scanner list = {text, &text->lines[first],
                              om_literal_start(&text->lines[first], "[")};
    omino_status status =
        list.at ? om_parse_grid_list(&list, out, error) : parse_rows(text, first, out, error);
    if (status != OMINO_OK) {
        omino_grid_free(*out);
        *out = NULL;
    }
    return status;
}
