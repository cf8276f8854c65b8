/* A label is taken only on evidence that a table without labels could not give: a word, a number
 * past 1, a blank corner above numbers that count, or a size other than the known one. */
#include "format/text/labels.h"

#include "format/text/header.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

static bool is_mark(struct om_span cell)
{
    return cell.length == 1 && strchr(OM_MARKS, *cell.text);
}

enum first_column { NO_LABELS, BITS_OR_LABELS, LABELS };

/* Labels are never blank and do not repeat, so only two rows can be labelled by 0 and 1. */
static enum first_column judge_first_column(const struct om_text *rows, char separator)
{
    size_t count = 0, bits = 0;
    struct om_span above = {"", 0};
    for (const struct om_line *row = rows->lines; row < rows->lines + rows->line_count; row++) {
        if (om_has_no_cells(row))
            continue;
        struct om_span cell = om_first_cell(row, separator);
        if (!cell.length ||
            (cell.length == above.length && memcmp(cell.text, above.text, cell.length) == 0))
            return NO_LABELS;
        count++;
        bits += om_is_number(cell, 0) || om_is_number(cell, 1) || om_is_cell_word(cell) ||
                is_mark(cell);
        above = cell;
    }
    return bits > 2 ? NO_LABELS : bits == count ? BITS_OR_LABELS : LABELS;
}

/* print() puts the name of an index on a line of its own, under the header. */
static bool names_printed_index(const struct om_line *line, char separator)
{
    return separator == ' ' && !strchr(line->text, ' ') &&
           om_is_name((struct om_span){line->text, line->length});
}

/* Is every cell past the first `skipped` of each row written like 1.0 or True? */
static bool are_spelled_out(const struct om_text *rows, char separator, size_t skipped)
{
    bool found = false;
    for (const struct om_line *row = rows->lines; row < rows->lines + rows->line_count; row++) {
        struct om_cells cells = om_cells_of(row, separator);
        for (size_t x = 0; cells.at; x++) {
            size_t length = om_next_cell(&cells).length;
            if (x >= skipped && length == 1)
                return false;
            found |= x >= skipped && length;
        }
    }
    return found;
}

/* Is this first row a header of column numbers? `rows` are those below it. */
static bool numbers_columns(const struct om_header *header, const struct om_text *rows,
                            const struct om_table_size *size)
{
    char separator = header->names.separator;
    if (header->last_number < 0)
        return false;
    if (size)
        return rows->line_count == size->height;
    if (header->last_number > 1) /* but "1,2" may be a row with a slip */
        return header->corner || om_count_cells(header->names) > 2;
    if (header->corner)
        return judge_first_column(rows, separator) == LABELS ||
               (om_is_number(om_first_cell(rows->lines, separator), 0) &&
                om_last_row_number(rows, separator) >= 0);
    /* "0,1" is no row among rows of 1.0 or True. */
    return om_first_cell(header->line, separator).length == 1 &&
           are_spelled_out(rows, separator, 0);
}

static bool take_header_row(struct om_table *table, const struct om_table_size *size,
                            struct om_header *header)
{
    const struct om_text *rows = &table->rows;
    size_t taken =
        1 + (rows->line_count > 2 && names_printed_index(&rows->lines[1], table->separator));
    if (rows->line_count <= taken)
        return false;
    struct om_text below = om_text_part(rows, taken, rows->line_count - taken);
    *header = om_split_header(rows->lines, below.lines, table->separator);
    if (!numbers_columns(header, &below, size))
        return false;
    table->rows = below;
    return true;
}

/* Among cells split by spaces, a line such as "Row 1" or "My shape" is a title. */
static bool is_sentence(const struct om_line *line, char separator)
{
    const char *text = om_skip_comment_mark(line->text);
    return separator == ' ' && *text >= 'A' && *text <= 'Z' && text[1] >= 'a' && text[1] <= 'z' &&
           strncmp(text, "Unnamed: ", 9) != 0;
}

/* A header with words in it has passed for the last of the titles. */
static bool find_header_above(const struct om_text *text, const struct om_table *table,
                              struct om_header *header)
{
    const struct om_line *row = table->rows.lines, *line = row;
    if (line == text->lines || !(--line)->length)
        return false;
    if (line > text->lines && names_printed_index(line, table->separator) &&
        om_is_space(*line[-1].text))
        line--;
    *header = om_split_header(line, row, table->separator);
    if (header->is_printed)
        return true;
    bool may_be_drawn =
        is_mark(om_first_cell(row, table->separator)) ||
        (strpbrk(row->text, OM_FULL_MARKS) && strpbrk(line->text, "Xx") && om_is_only_names(line));
    return !may_be_drawn && !is_sentence(line, table->separator) && om_names_each_cell(header, row);
}

/* Without a word from the header, only numbers that no cells would have are an index. */
static bool counts_rows(const struct om_table *table, const struct om_table_size *size)
{
    int64_t last = om_last_row_number(&table->rows, table->separator);
    bool may_be_slip =
        last == 2 && om_is_number(om_first_cell(table->rows.lines, table->separator), 1);
    if (!size)
        return (last > 1 && !may_be_slip) ||
               (last >= 0 && om_first_cell(table->rows.lines, table->separator).length == 1 &&
                are_spelled_out(&table->rows, table->separator, 1));
    return last >= 0 &&
           om_count_cells(om_cells_of(table->rows.lines, table->separator)) == size->width + 1;
}

/* ",0,1" over two rows that start with 0 or 1 is a header, or a row whose first cell is blank. */
static bool may_be_header_or_row(const struct om_header *top, const struct om_table *table)
{
    return top->corner && top->last_number == 1 && om_count_cells(top->names) == 2 &&
           table->rows.line_count <= 3 &&
           om_first_cell(table->rows.lines + 1, table->separator).length;
}

/* The header has said that there is an index. A first column that starts blank is a margin. */
static omino_status take_index(const struct om_text *text, const struct om_header *header,
                               struct om_table *table, omino_error *error)
{
    if (judge_first_column(&table->rows, table->separator) != NO_LABELS)
        table->index_columns = header->corner;
    else if (om_first_cell(table->rows.lines, table->separator).length)
        return om_text_refuse(text, header->line, NULL, error,
                              "this header has an index, but the rows' labels repeat or are blank; "
                              "save the table without it");
    return OMINO_OK;
}

/* Is the first column just 0, 1 or both in turn, which could be an index or cells? */
static bool may_be_index_or_cells(const struct om_table *table)
{
    return judge_first_column(&table->rows, table->separator) == BITS_OR_LABELS &&
           om_last_row_number(&table->rows, table->separator) >= 0;
}

/* A title that starts with the name of an index may be a header that fits the rows badly, and must
 * not leave their numbers to pass for cells. */
static omino_status check_titles(const struct om_text *text, const struct om_table *table,
                                 omino_error *error)
{
    if (!may_be_index_or_cells(table))
        return OMINO_OK;
    for (const struct om_line *line = text->lines; line < table->rows.lines; line++) {
        if (om_has_no_cells(line))
            continue;
        struct om_header header = om_split_header(line, table->rows.lines, table->separator);
        if (header.corner && (table->separator != ' ' || header.last_number < 0))
            return om_text_refuse(text, line, NULL, error,
                                  "this could be a title, or a header with an index; save the "
                                  "table without its header and index");
    }
    return OMINO_OK;
}

omino_status om_find_labels(const struct om_text *text, const struct om_table_size *size,
                            struct om_table *table, omino_error *error)
{
    struct om_header header = {0};
    bool has_header = take_header_row(table, size, &header);
    if (!has_header && !size && may_be_header_or_row(&header, table))
        return om_text_refuse(text, header.line, NULL, error,
                              "this could be a header or a row; remove it, or write 0 in each "
                              "empty cell");
    if (!has_header && !find_header_above(text, table, &header)) {
        table->index_columns = counts_rows(table, size);
        return table->index_columns || size ? OMINO_OK : check_titles(text, table, error);
    }
    table->header = header.line;
    bool is_comment = table->separator == ' ' && om_is_comment(header.line);
    if (header.has_late_index && table->separator != ' ')
        return om_text_refuse(text, header.line, NULL, error,
                              "an index stands among the cells; make it the first column");
    if (header.corner)
        return take_index(text, &header, table, error);
    if (header.last_number >= 0 || header.is_series)
        return OMINO_OK;
    table->index_columns = counts_rows(table, size);
    if (!table->index_columns && !size && !is_comment && om_count_cells(header.names) > 1 &&
        may_be_index_or_cells(table))
        return om_text_refuse(text, header.line, NULL, error,
                              "the first column could be cells or row numbers; call it id if it "
                              "numbers the rows, or else remove this line");
    return OMINO_OK;
}
