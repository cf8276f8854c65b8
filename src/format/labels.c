#include "format/labels.h"

#include "base/bits.h"
#include "format/number.h"
#include "format/remark.h"

#include <string.h>

/* pandas calls a column that has no name "Unnamed: 0", which is one name in spite of the space. */
static struct om_span next_name(struct om_cells *names)
{
    struct om_span name = om_next_cell(names);
    if (names->at && om_span_is(name, "Unnamed:"))
        om_next_cell(names);
    return name;
}

static struct om_span without_number(struct om_span name)
{
    while (name.length &&
           (om_is_digit(name.text[name.length - 1]) || strchr(" _.:", name.text[name.length - 1])))
        name.length--;
    return name;
}

static bool names_an_index(struct om_span name, char separator)
{
    if (om_span_is(name, "row"))
        return separator != ' '; /* or a title could start with it */
    static const char *const names[] = {"unnamed", "index", "idx", "id"};
    for (size_t i = 0; i < OM_LENGTH(names); i++)
        if (om_span_is(without_number(name), names[i]))
            return true;
    return !name.length || om_span_is(name, "level_0") || om_span_is(name, "level_1");
}

/* Do they start as "a,b" or "c0,c1" do? Then the first column is like the others. */
static bool is_series(struct om_cells names)
{
    struct om_span first = names.at ? next_name(&names) : (struct om_span){0};
    if (!names.at || !first.length)
        return false;
    struct om_span second = next_name(&names), stem = without_number(first);
    if (first.length == 1 && second.length == 1)
        return *second.text == *first.text + 1;
    return stem.length && stem.length < first.length && !om_span_is(stem, "unnamed") &&
           stem.length == without_number(second).length &&
           memcmp(first.text, second.text, stem.length) == 0;
}

/* How many there are if each is a word, but for blank ones at the end; else 0. */
static size_t count_words(struct om_cells names)
{
    size_t words = 0;
    for (size_t i = 0; names.at; i++) {
        struct om_span name = next_name(&names);
        if (name.length && (words++ < i || !om_is_name(name)))
            return 0;
    }
    return words;
}

static bool is_mark(struct om_span cell)
{
    return cell.length == 1 && strchr("#Xx._", *cell.text);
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

/* A line taken apart as a header. */
struct header {
    const struct om_line *line;
    bool is_printed;       /* by print(), above an index */
    size_t corner;         /* how many columns it leaves blank, or calls an index */
    struct om_cells names; /* of the other columns */
    int64_t last_number;   /* of the names, if they count up; else -1 */
};

/* print() leaves only spaces above the index, and ends each name where its cells end. */
static bool is_blank_above_index(struct om_cells names, const struct om_line *line,
                                 const struct om_line *row)
{
    size_t indent = om_skip_spaces(line->text) - line->text;
    if (!indent || om_is_space(*row->text))
        return false;
    if (line->length == row->length)
        return indent > om_first_cell(row, ' ').length;
    return om_count_cells(names) + 1 == om_count_cells(om_cells_of(row, ' ')) &&
           (is_series(names) || om_last_number(names) >= 0);
}

static struct header split_header(const struct om_line *line, const struct om_line *row,
                                  char separator)
{
    struct om_cells names = {om_skip_comment_mark(line->text), separator};
    bool is_printed = separator == ' ' && is_blank_above_index(names, line, row);
    struct header header = {line, is_printed, .corner = is_printed};
    for (struct om_cells rest = names; names.at && !is_series(names); names = rest) {
        struct om_span name = next_name(&rest);
        bool precedes_numbers = om_is_name(name) && om_last_number(rest) > 1;
        if (!rest.at || !(names_an_index(name, separator) || precedes_numbers))
            break;
        header.corner++;
    }
    header.names = names;
    header.last_number = om_last_number(names);
    return header;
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
static bool numbers_columns(const struct header *header, const struct om_text *rows,
                            const struct om_table_size *size)
{
    char separator = header->names.separator;
    if (header->last_number < 0)
        return false;
    if (size)
        return rows->line_count == size->height;
    if (header->last_number > 1)
        return true;
    if (header->corner)
        return judge_first_column(rows, separator) == LABELS ||
               (om_is_number(om_first_cell(rows->lines, separator), 0) &&
                om_last_row_number(rows, separator) >= 0);
    /* "0,1" is no row among rows of 1.0 or True. */
    return om_first_cell(header->line, separator).length == 1 &&
           are_spelled_out(rows, separator, 0);
}

static bool take_header_row(struct om_table *table, const struct om_table_size *size,
                            struct header *header)
{
    const struct om_text *rows = &table->rows;
    size_t taken =
        1 + (rows->line_count > 2 && names_printed_index(&rows->lines[1], table->separator));
    if (rows->line_count <= taken)
        return false;
    struct om_text below = om_text_part(rows, taken, rows->line_count - taken);
    *header = split_header(rows->lines, below.lines, table->separator);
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

/* Has it a name for each cell of the row, but for blank ones at the end? */
static bool names_each_cell(const struct header *header, const struct om_line *row)
{
    char separator = header->names.separator;
    bool is_numbered = header->last_number >= 0;
    size_t names = is_numbered ? om_count_cells(header->names) : count_words(header->names);
    if (!names || (is_numbered && !header->corner))
        return false;
    struct om_cells cells = om_cells_of(row, separator);
    for (size_t i = 0; i < header->corner + names; i++) {
        if (!cells.at)
            return separator == '\t' && i + row->trailing_tabs >= header->corner + names;
        om_next_cell(&cells);
    }
    return !cells.at || (names > 1 && !cells.at[strspn(cells.at, ",; ")]);
}

/* A header with words in it has passed for the last of the titles. */
static bool find_header_above(const struct om_text *text, const struct om_table *table,
                              struct header *header)
{
    const struct om_line *row = table->rows.lines, *line = row;
    if (line == text->lines || !(--line)->length)
        return false;
    if (line > text->lines && names_printed_index(line, table->separator) &&
        om_is_space(*line[-1].text))
        line--;
    *header = split_header(line, row, table->separator);
    if (header->is_printed)
        return true;
    return !is_sentence(line, table->separator) && !is_mark(om_first_cell(row, table->separator)) &&
           names_each_cell(header, row);
}

/* Without a word from the header, only numbers that no cells would have are an index. */
static bool counts_rows(const struct om_table *table, const struct om_table_size *size)
{
    int64_t last = om_last_row_number(&table->rows, table->separator);
    if (!size)
        return last > 1 ||
               (last >= 0 && om_first_cell(table->rows.lines, table->separator).length == 1 &&
                are_spelled_out(&table->rows, table->separator, 1));
    return last >= 0 &&
           om_count_cells(om_cells_of(table->rows.lines, table->separator)) == size->width + 1;
}

omino_status om_find_labels(const struct om_text *text, const struct om_table_size *size,
                            struct om_table *table, omino_error *error)
{
    struct header header = {0};
    bool has_header = take_header_row(table, size, &header);
    if (!has_header && header.corner && header.last_number == 1 && !size &&
        om_count_cells(header.names) == 2 && table->rows.line_count <= 3 &&
        om_first_cell(table->rows.lines + 1, table->separator).length)
        return om_text_refuse(text, header.line, NULL, error,
                              "this could be a header or a row; remove it, or write 0 in each "
                              "empty cell");
    if (!has_header && !find_header_above(text, table, &header)) {
        table->index_columns = counts_rows(table, size);
        return OMINO_OK;
    }
    table->header = header.line;
    enum first_column column = judge_first_column(&table->rows, table->separator);
    if (header.corner && column == NO_LABELS &&
        om_first_cell(table->rows.lines, table->separator).length)
        return om_text_refuse(text, header.line, NULL, error,
                              "this header has an index, but the rows' labels repeat or are blank; "
                              "save the table without it");
    table->index_columns = column == NO_LABELS ? 0 : header.corner;
    if (header.corner || header.last_number >= 0 || is_series(header.names))
        return OMINO_OK;
    table->index_columns = counts_rows(table, size);
    bool is_title = table->separator == ' ' && om_is_comment(header.line);
    if (!size && !table->index_columns && !is_title && column == BITS_OR_LABELS &&
        om_count_cells(header.names) > 1 && om_last_row_number(&table->rows, table->separator) >= 0)
        return om_text_refuse(text, header.line, NULL, error,
                              "the first column could be cells or row numbers; call it id if it "
                              "numbers the rows, or else remove this line");
    return OMINO_OK;
}
