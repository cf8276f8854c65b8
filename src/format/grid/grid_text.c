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
    return om_name_error(reader->text->name,
                         om_grid_new_empty((int64_t)width, (int64_t)height, &reader->grid, error),
                         error);
}

/* One cell a line is a table too, if a cell is spelled out or tabs hold the blank ones. */
static char separator_of_lone_cells(const struct om_text *rows)
{
    bool has_tabs = false, spelled_out = false;
    for (const struct om_line *line = rows->lines; line < om_text_end(rows); line++) {
        const char *start = om_skip_spaces(line->text);
        struct om_span cell = {start, line->text + line->length - start};
        if (om_is_comment(line))
            continue;
        if (om_cell_value(om_unquoted(cell)) == OM_CELL_BAD)
            return '\0';
        has_tabs |= line->trailing_tabs || *line->text == '\t';
        spelled_out |= cell.length > 2 && !(*start & 0x80);
    }
    return has_tabs || spelled_out ? '\t' : '\0';
}

/* NUL for a drawing. Spaces split the cells only of numbers and words. */
static char choose_separator(const struct om_text *rows)
{
    char separator = om_find_separator(rows);
    if (separator != ' ')
        return separator ? separator : separator_of_lone_cells(rows);
    const struct om_line *last = om_text_end(rows) - 1;
    const char *space = strrchr(om_skip_spaces(last->text), ' ');
    const char *start = space ? space + 1 : om_skip_spaces(last->text);
    struct om_span cell = {start, last->text + last->length - start};
    bool is_spelled_out = cell.length > (size_t)om_quoted_length(start) && cell.length > 2 &&
                          om_cell_value(om_unquoted(cell)) != OM_CELL_BAD;
    return is_spelled_out || (space && strpbrk(last->text, "0123456789")) ? ' ' : '\0';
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

struct survey {
    size_t cells, filled, good, leading; /* all; not blank; in the grid's marks; before a bad one */
    struct om_span bad;
    bool has_full_mark, has_small_letter, has_capital;
};

/* Takes a line apart as if it were a row. */
static struct survey survey_line(const struct om_grid_reader *reader, const struct om_line *line)
{
    struct survey survey = {0};
    for (struct om_cells cells = om_cells_of(line, reader->table.separator);
         cells.at && *cells.at;) {
        struct om_span cell = {cells.at, om_quoted_length(cells.at)};
        cells.at += cells.separator ? 0 : cell.length;
        if (cells.separator)
            cell = om_next_cell(&cells);
        else if (om_is_space(*cell.text))
            continue;
        enum om_cell_value value = om_judge_cell(&reader->marks, cell);
        survey.cells++;
        survey.filled += value != OM_CELL_BLANK;
        survey.good += value <= OM_CELL_FULL;
        survey.bad = value == OM_CELL_BAD && !survey.bad.text ? cell : survey.bad;
        survey.leading += !survey.bad.text && value != OM_CELL_BLANK;
        survey.has_full_mark |=
            value == OM_CELL_FULL && *cell.text != '1' && !om_is_letter(*cell.text);
        survey.has_small_letter |= *cell.text >= 'a' && *cell.text <= 'z';
        survey.has_capital |= *cell.text >= 'A' && *cell.text <= 'Z';
    }
    return survey;
}

/* Is this line above or below the rows like a row with a slip, with a remark, or in letters? */
static bool could_be_row(const struct om_grid_reader *reader, const struct om_line *line,
                         struct survey survey)
{
    size_t width = reader->grid->width + reader->table.index_columns;
    bool fits = survey.cells == width, is_drawn = !reader->table.separator;
    if (om_is_frame(line))
        return survey.good && is_drawn &&
               (fits || reader->has_short_rows || !reader->marks.of[OM_CELL_EMPTY].code);
    if (om_is_comment(line))
        return fits && survey.good == width;
    if ((fits && 2 * survey.good >= width) ||
        (width > 1 && survey.leading >= width && survey.bad.text))
        return true;
    if (!is_drawn)
        return reader->table.separator != ' ' && survey.filled > 2U - fits &&
               survey.filled <= width && 2 * survey.filled > width;
    const char *start = om_skip_spaces(line->text);
    bool is_like_cells =
        survey.good || (survey.has_capital && reader->marks.of[OM_CELL_FULL].code != '1');
    bool is_lettered = !(survey.has_small_letter && survey.has_capital) &&
                       (strchr(start, ' ') ? fits && survey.has_full_mark
                                           : (fits && is_like_cells) || survey.has_full_mark);
    return is_lettered || (survey.has_full_mark && survey.leading > 1 &&
                           survey.leading >= strcspn(start, " ") / om_quoted_length(start));
}

static omino_status check_other_lines(const struct om_grid_reader *reader,
                                      const struct om_line *size_line, omino_error *error)
{
    const struct om_text *text = reader->text, *rows = &reader->table.rows;
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++) {
        bool is_apart = om_is_frame(line) && line < rows->lines && !rows->lines[-1].length;
        if ((line >= rows->lines && line < om_text_end(rows)) || om_has_no_cells(line) ||
            line == reader->table.header || line == size_line || is_apart)
            continue;
        struct survey survey = survey_line(reader, line);
        if (!could_be_row(reader, line, survey))
            continue;
        if (survey.bad.text && survey.cells == reader->grid->width + reader->table.index_columns)
            return om_text_refuse(text, line, survey.bad.text, error,
                                  "'%.*s' is not a cell, but this could be a row; write its cells "
                                  "as in the other rows, or start the line with //",
                                  om_shown_length(survey.bad), survey.bad.text);
        return om_text_refuse(text, line, NULL, error,
                              "this could be a row or a remark; put a remark on its own line, "
                              "after //");
    }
    const struct om_line *top = rows->lines, *last = om_text_end(rows) - 1;
    bool is_stub = strcmp(top->text, "#") == 0 && top > text->lines && om_is_comment(top - 1);
    for (const struct om_line *row = top; is_stub && row <= last; row++)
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
        om_find(reader->findings, OM_FOUND_CELLS_LIKE_HEADER, top);
    if (!table->index_columns && reader->grid->width > 1 &&
        om_last_row_number(&table->rows, separator) >= 0)
        om_find(reader->findings, OM_FOUND_CELLS_LIKE_INDEX, top);
}

static omino_status read_rows(struct om_grid_reader *reader, const struct om_text *text,
                              size_t first, omino_error *error)
{
    struct om_table *table = &reader->table;
    size_t end = text->line_count;
    while (!text->lines[end - 1].length || om_is_comment(&text->lines[end - 1]))
        end--;
    table->rows = om_text_part(text, first, end - first);
    table->rows.tab_lines_before = text->tab_lines_before;
    table->rows.tab_lines_after = text->tab_lines_after;
    for (size_t i = 0; i < text->line_count; i++)
        if ((i < first || i >= end) && !text->lines[i].length && text->lines[i].trailing_tabs)
            ++*(i < first ? &table->rows.tab_lines_before : &table->rows.tab_lines_after);
    table->separator = choose_separator(&table->rows);
    if (table->separator)
        OM_TRY(om_find_labels(text, NULL, table, error));
    OM_TRY(om_read_grid_rows(reader, error));
    om_find_around_table(reader->findings, text, table);
    find_cells_like_labels(reader);
    return OMINO_OK;
}

static omino_status check_size(const struct om_grid_reader *reader, const struct om_line *line,
                               const uint64_t sides[2], omino_error *error)
{
    uint64_t width = reader->grid->width, height = reader->grid->height;
    om_find(reader->findings, OM_FOUND_SIZE, line);
    if ((sides[0] == width && sides[1] == height) || (sides[0] == height && sides[1] == width))
        return OMINO_OK;
    return om_text_refuse(reader->text, line, NULL, error,
                          "'%.20s' is neither a row of cells nor the grid's size, which is %dx%d",
                          line->text, (int)width, (int)height);
}

omino_status om_read_grid(struct om_grid_reader *reader, omino_error *error)
{
    struct om_text text = *reader->text;
    if (*om_skip_spaces(text.lines->text) == '<')
        return om_text_refuse(&text, text.lines, NULL, error,
                              "this is a web page or an SVG picture, not a grid");
    size_t first = om_count_titles_over_cells(&text, "[");
    const struct om_line *size_line = NULL;
    uint64_t sides[2];
    if (first + 1 < text.line_count && om_read_size_line(&text.lines[first], sides)) {
        for (size_line = text.lines; size_line < text.lines + first; size_line++)
            om_find_skipped(reader->findings, size_line);
        text = om_text_part(&text, first + 1, text.line_count - first - 1);
        first = om_count_titles_over_cells(&text, "[");
    }
    if (first == text.line_count)
        return om_text_refuse(&text, text.lines, NULL, error,
                              "there are words but no grid; write rows of 0 and 1, or of . and #");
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
        OM_TRY(check_other_lines(reader, size_line, error));
    }
    return size_line ? check_size(reader, size_line, sides, error) : OMINO_OK;
}

omino_status om_parse_grid_text(const struct om_text *text, omino_grid **out, omino_error *error)
{
    struct om_findings findings = {0};
    struct om_grid_reader reader = {text, &findings};
    omino_status status = om_read_grid(&reader, error);
    if (status == OMINO_OK)
        om_note_findings(text, &findings);
    else
        omino_grid_free(reader.grid);
    *out = status == OMINO_OK ? reader.grid : NULL;
    return status;
}
