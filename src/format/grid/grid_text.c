/* Finds a grid's rows among the lines of a text, and makes sure that no other line is one. */
#include "format/grid/grid_text.h"

#include "base/bits.h"
#include "base/utf8.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

omino_status om_start_grid(struct om_grid_reader *reader, size_t width, size_t height,
                           omino_error *error)
{
    OM_TRY(om_check_twins(&reader->marks, reader->text, error));
    OM_TRY(om_name_error(reader->text->name,
                         om_grid_new_empty((int64_t)width, (int64_t)height, &reader->grid, error),
                         error));
    omino_grid *grid = reader->grid;
    if (reader->marks.has_optional)
        OM_TRY(om_grid_new_empty(grid->width, grid->height, &grid->optional, error));
    if (reader->marks.has_required)
        OM_TRY(om_grid_new_empty(grid->width, grid->height, &grid->required, error));
    return OMINO_OK;
}

/* NUL for a drawing. Spaces split only numbers and words. One cell a line is a table too, if it is
 * spelled out, or tabs hold blank ones. */
static char choose_separator(const struct om_text *rows)
{
    char separator = om_find_separator(rows);
    bool has_tabs = false, has_runs = false, is_spelled_out = false, has_digits = false;
    for (const struct om_line *line = rows->lines; line < om_text_end(rows); line++) {
        const char *start = om_skip_spaces(line->text);
        if (om_is_comment(line) || !*start)
            continue;
        const char *space = separator ? strrchr(start, ' ') : NULL,
                   *last = space ? space + 1 : start;
        struct om_span cell = {last, line->text + line->length - last};
        is_spelled_out |=
            cell.length > 2 && !(*last & 0x80) && om_cell_value(om_unquoted(cell)) != OM_CELL_BAD;
        has_digits |= space && strpbrk(start, "0123456789");
        has_tabs |= line->trailing_tabs || *line->text == '\t';
        has_runs |= start[om_quoted_length(start)] != '\0';
    }
    if (separator)
        return separator != ' ' || is_spelled_out || has_digits ? separator : '\0';
    return is_spelled_out || (has_tabs && !has_runs) ? '\t' : '\0';
}

bool om_read_size_line(const struct om_line *line, uint64_t sides[2])
{
    const char *at = line->text;
    bool has_others = false;
    for (int i = 0; i < 2; i++) {
        struct om_span number = {at, strspn(at, "0123456789")};
        if (om_parse_count_at(at, number.length, 1, OM_MAX_GRID_SIDE, &sides[i], NULL) != OMINO_OK)
            return false;
        has_others |= om_cell_value(number) == OM_CELL_BAD;
        at += number.length + strspn(at + number.length, " \t,;xX");
    }
    return has_others && !*at;
}

/* Refuses a line above the rows that is like a row: with a slip in it, with a remark after it, or
 * in letters or labels. */
static omino_status check_remark(const struct om_grid_reader *reader, const struct om_line *line,
                                 omino_error *error)
{
    struct om_marks marks = reader->marks;
    char separator = reader->table.separator;
    size_t cells = 0, written = 0, good = 0, leading = 0, capitals = 0;
    struct om_span bad = {0};
    for (struct om_cells rest = {separator ? line->text : om_skip_spaces(line->text), separator};
         rest.at;) {
        struct om_span cell = om_next_cell(&rest);
        enum om_cell_value value = om_take_cell(&marks, line, cell);
        bad = value == OM_CELL_BAD && !bad.text ? cell : bad;
        cells += separator || cell.length;
        written += cell.length > 0;
        good += value < OM_CELL_BLANK;
        capitals += value == OM_CELL_BAD && *cell.text >= 'A' && *cell.text <= 'Z';
        leading += cell.length && !bad.text;
    }
    size_t width = reader->grid->width + reader->table.index_columns;
    bool fits = cells == width, is_drawn = !separator && reader->marks.of[OM_CELL_FULL].code != '1';
    bool is_lettered =
        !separator && (strchr(line->text, '#') ||
                       ((good || is_drawn) && capitals && capitals + good == strlen(line->text)));
    bool has_labels = separator && separator != ' ' && written > 2U - fits && written <= width &&
                      2 * written > width;
    if (fits && bad.text && (2 * good >= width || is_lettered || has_labels))
        return om_text_refuse(
            reader->text, line, bad.text, error,
            "'%.*s' is not a cell, but this could be a row; write its cells as in "
            "the other rows, or start the line with //",
            om_shown_length(bad), bad.text);
    if (has_labels || (bad.text ? leading > 1 && (is_drawn || leading >= width) : fits))
        return om_text_refuse(
            reader->text, line, NULL, error,
            "this could be a row or a remark; put a remark on its own line, after //");
    return OMINO_OK;
}

static omino_status check_remarks(const struct om_grid_reader *reader, const struct om_text *text,
                                  omino_error *error)
{
    const struct om_text *rows = &reader->table.rows;
    for (const struct om_line *line = rows->lines; line > text->lines;)
        if (--line != reader->table.header && !om_has_no_cells(line) && !om_is_comment(line) &&
            line->text[strspn(line->text, "#")])
            OM_TRY(check_remark(reader, line, error));
    const struct om_line *top = rows->lines;
    bool is_stub = strcmp(top->text, "#") == 0 && top > text->lines && om_is_comment(top - 1);
    for (const struct om_line *row = top; is_stub && row < om_text_end(rows); row++)
        if (row->length && row->text[row->length - 1] == '.') /* so rows are written in full */
            return om_text_refuse(text, top, NULL, error,
                                  "this could be a row or the end of the comment; remove it, or "
                                  "write the row in full");
    return OMINO_OK;
}

/* Labels that are only 0 and 1 are the same bytes as cells. */
static void find_cells_like_labels(const struct om_grid_reader *reader)
{
    const struct om_table *table = &reader->table;
    const struct om_line *top = table->rows.lines;
    char separator = table->separator ? table->separator : ',';
    if (strcspn(top->text, ",;\t ") != 1 || *top->text != '0')
        return;
    if (!table->header && reader->grid->height > 1 &&
        om_last_number(om_cells_of(top, separator)) >= 0)
        om_find(reader->findings, "read as a row of cells, though it could be a header", top);
    if (!table->index_columns && reader->grid->width > 1 &&
        om_last_row_number(&table->rows, separator) >= 0)
        om_find(reader->findings, "read the first column as cells, though it could be an index",
                top);
}

static omino_status read_rows(struct om_grid_reader *reader, const struct om_text *text,
                              size_t first, omino_error *error)
{
    struct om_table *table = &reader->table;
    size_t end = text->line_count;
    while (!text->lines[end - 1].length || om_is_comment(&text->lines[end - 1]))
        end--;
    table->rows = om_text_part(text, first, end - first);
    for (size_t i = 0; i < text->line_count; i++)
        if ((i < first || i >= end) && !text->lines[i].length && text->lines[i].trailing_tabs)
            ++*(i < first ? &table->rows.tab_lines_before : &table->rows.tab_lines_after);
    table->separator = choose_separator(&table->rows);
    if (table->separator)
        OM_TRY(om_find_labels(text, NULL, table, error));
    OM_TRY(om_read_grid_rows(reader, error));
    om_find_around_table(reader->findings, text, table);
    find_cells_like_labels(reader);
    return check_remarks(reader, text, error);
}

omino_status om_read_grid(struct om_grid_reader *reader, omino_error *error)
{
    struct om_text text = *reader->text;
    if (*om_skip_spaces(text.lines->text) == '<')
        return om_text_refuse(&text, text.lines, NULL, error,
                              "this is a web page or an SVG picture, not a grid");
    size_t first = om_count_titles_over_cells(&text, "[");
    const struct om_line *size_line = NULL;
    uint64_t sides[2] = {0};
    if (first + 1 < text.line_count && om_read_size_line(&text.lines[first], sides)) {
        for (size_line = text.lines; size_line < text.lines + first; size_line++)
            om_find_skipped(reader->findings, size_line);
        om_find(reader->findings, "read as the size of the grid", size_line);
        text = om_text_part(&text, first + 1, text.line_count - first - 1);
        first = om_count_titles_over_cells(&text, "[");
    }
    if (first == text.line_count)
        return om_text_refuse(
            &text, text.lines, NULL, error,
            "each line has words, so there is no grid; a row has only 0 and 1, or . and #");
    struct om_scanner list = {reader->text, &text.lines[first],
                              om_literal_start(&text.lines[first], "[")};
    if (list.at) {
        reader->table = (struct om_table){om_text_part(&text, first, text.line_count - first), ','};
        OM_TRY(om_read_grid_list(reader, list, error));
        for (const struct om_line *line = text.lines; line < om_text_end(&text); line++)
            if (line < list.line || *om_skip_spaces(line->text) == '#')
                om_find_skipped(reader->findings, line);
    } else {
        OM_TRY(read_rows(reader, &text, first, error));
    }
    uint64_t width = reader->grid->width, height = reader->grid->height;
    if (size_line &&
        (sides[0] + sides[1] != width + height || (sides[0] != width && sides[0] != height)))
        return om_text_refuse(
            &text, size_line, NULL, error,
            "'%.20s' is neither a row of cells nor the grid's size, which is %dx%d",
            size_line->text, (int)width, (int)height);
    return OMINO_OK;
}

omino_status om_parse_grid_text(const struct om_text *text, bool takes_roles, omino_grid **out,
                                omino_error *error)
{
    struct om_findings findings = {0};
    struct om_grid_reader reader = {text, &findings, .marks.takes_roles = takes_roles};
    omino_status status = om_read_grid(&reader, error);
    if (status == OMINO_OK)
        om_note_findings(text, &findings);
    else
        omino_grid_free(reader.grid);
    *out = status == OMINO_OK ? reader.grid : NULL;
    return status;
}
