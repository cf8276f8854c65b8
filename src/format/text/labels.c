/* A label is taken only on evidence that a table without labels could not give: a word, a number
 * past 1, a blank corner above numbers that count, or a size other than the known one. */
#include "format/text/labels.h"

#include "base/bits.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

struct header {
    size_t corner;       /* how many columns it leaves blank, or calls an index */
    size_t names;        /* of the other columns */
    int64_t last_number; /* if those count up from 0 or 1; else -1 */
    bool has_words, has_late_index;
};

static bool are_same(struct om_span a, struct om_span b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* pandas calls a column that has no name "Unnamed: 0", which is one name in spite of the space. */
static struct om_span next_name(struct om_cells *names)
{
    struct om_span name = om_next_cell(names);
    if (names->at && om_span_is(name, "Unnamed:"))
        om_next_cell(names);
    return name;
}

/* Among cells split by spaces, "Index of shapes" or "Row 1" is a title. */
static bool names_an_index(struct om_span name, char separator)
{
    if (om_span_is(name, "Unnamed:") || strncmp(name.text, "Unnamed: 0", 10) == 0)
        return true;
    static const char *const names[] = {"", "id", "idx", "index", "level_0", "row"};
    for (size_t i = 0; i < OM_LENGTH(names); i++)
        if (om_span_is(name, names[i]))
            return separator != ' ' || *name.text >= 'a';
    return false;
}

/* One letter names no column of a table that is itself marked in letters. */
static bool is_word(struct om_span name, const struct om_line *row)
{
    bool is_ordinal =
        name.length > 2 && om_is_digit(*name.text) && om_is_letter(name.text[name.length - 1]);
    return is_ordinal || (om_is_name(name) && (name.length > 1 || !strpbrk(row->text, "XxOo")));
}

/* False unless it has words that differ, or numbers that count, for most of the row's cells. */
static bool split_header(const struct om_line *line, const struct om_line *row, char separator,
                         struct header *header)
{
    *header = (struct header){.last_number = -1, .has_words = true};
    struct om_cells names = {om_skip_comment_mark(line->text), separator};
    struct om_span before = {"", 0};
    for (bool counts = true; names.at && !om_is_margin(names.at);) {
        struct om_span name = next_name(&names);
        bool is_index = names_an_index(name, separator);
        bool precedes_numbers = separator != ' ' && om_is_name(name) && om_last_number(names) > 1;
        if (!header->names && names.at && (is_index || precedes_numbers)) {
            header->corner++;
            continue;
        }
        int64_t number = header->names++ ? header->last_number + 1 : om_is_number(name, 1);
        counts &= om_is_number(name, number);
        header->last_number = counts ? number : -1;
        header->has_words &= is_word(name, row) && !are_same(name, before);
        header->has_late_index |= is_index && name.length && separator != ' ';
        before = name;
    }
    size_t width = om_count_cells(om_cells_of(row, separator));
    header->corner += separator == ' ' && om_is_space(*line->text) && /* as print() leaves it */
                      header->corner + header->names + 1 == width;
    size_t labels = header->corner + header->names;
    return header->names && (header->has_words || header->last_number >= 0) &&
           labels <= width + (separator == '\t' ? row->trailing_tabs : 0) && 2 * labels > width;
}

/* Is the last cell written as 1.0 or True is? Beside such cells, a plain 0 or 1 is a label. */
static bool ends_spelled_out(const struct om_line *row)
{
    const char *end = row->text + row->length;
    return row->length > 2 && (end[-1] == 'e' || end[-1] == 'E' ||
                               (end[-1] == '0' && end[-2] == '.' && om_is_digit(end[-3])));
}

static bool numbers_columns(const struct header *header, const struct om_line *line, char separator,
                            const struct om_text *rows, const struct om_table_size *size)
{
    if (size)
        return rows->line_count == size->height;
    if (header->last_number > 1) /* but "1,2" may be a row with a slip */
        return header->corner || header->names > 2;
    struct om_span below = om_first_cell(rows->lines, separator);
    if (header->corner) /* a table that leaves cells blank has no 0 */
        return below.length &&
               (header->last_number + 1 == (int64_t)header->names || om_is_number(below, 0));
    return om_first_cell(line, separator).length == 1 && !ends_spelled_out(line) &&
           ends_spelled_out(rows->lines);
}

/* What may part a header from its rows. print() puts the name of an index on a line of its own. */
static bool is_under_header(const struct om_line *line, char separator)
{
    return !line->length || om_is_comment(line) ||
           (separator == ' ' && !strchr(line->text, ' ') &&
            om_is_name((struct om_span){line->text, line->length}));
}

/* It is the first of the rows, or else the last of what has passed for titles. */
static struct header take_header(const struct om_text *text, const struct om_table_size *size,
                                 struct om_table *table)
{
    struct header header;
    const struct om_line *top = table->rows.lines;
    size_t taken = 1;
    while (taken < table->rows.line_count && is_under_header(top + taken, table->separator))
        taken++;
    struct om_text below = om_text_part(&table->rows, taken, table->rows.line_count - taken);
    if (below.line_count && split_header(top, below.lines, table->separator, &header) &&
        (header.has_words || numbers_columns(&header, top, table->separator, &below, size))) {
        table->header = top;
        table->rows = below;
        return header;
    }
    for (const struct om_line *line = top; line > text->lines;) {
        if (split_header(--line, top, table->separator, &header) &&
            (header.has_words || header.corner)) {
            table->header = line;
            return header;
        }
        if (!is_under_header(line, table->separator))
            break;
    }
    return (struct header){0};
}

/* Labels count up, or else they differ from row to row, are all numbers or all not, and are not
 * all 0 and 1. */
static bool could_be_index(const struct om_text *rows, char separator)
{
    bool has_others = false;
    struct om_span above = {"", 0};
    for (const struct om_line *row = rows->lines; row < om_text_end(rows); row++) {
        if (om_has_no_cells(row) || om_is_comment(row))
            continue;
        struct om_span cell = om_first_cell(row, separator);
        if (!cell.length || (above.length && om_is_digit(*cell.text) != om_is_digit(*above.text)) ||
            are_same(cell, above))
            return false;
        has_others |= !om_is_number(cell, 0) && !om_is_number(cell, 1);
        above = cell;
    }
    return has_others || om_last_row_number(rows, separator) >= 0;
}

/* Without a word from the header, only numbers that no cells would have are an index. Beside one
 * other column, they may be coordinates. */
static bool counts_rows(const struct om_table *table, const struct om_table_size *size)
{
    const struct om_line *top = table->rows.lines;
    int64_t last = om_last_row_number(&table->rows, table->separator);
    size_t width = om_count_cells(om_cells_of(top, table->separator));
    struct om_span first = om_first_cell(top, table->separator);
    if (last < 0 || size)
        return last >= 0 && width == size->width + 1;
    return (width > 2 && last > 1 + om_is_number(first, 1)) ||
           (width > 1 && first.length == 1 && ends_spelled_out(top));
}

omino_status om_find_labels(const struct om_text *text, const struct om_table_size *size,
                            struct om_table *table, omino_error *error)
{
    struct header header = take_header(text, size, table);
    if (header.has_late_index)
        return om_text_refuse(text, table->header, NULL, error,
                              "an index stands among the cells; make it the first column");
    if (!header.corner)
        table->index_columns = header.last_number < 2 && counts_rows(table, size);
    else if (could_be_index(&table->rows, table->separator))
        table->index_columns = header.corner;
    else if (om_first_cell(table->rows.lines, table->separator).length && /* or it is a margin */
             (table->separator != ' ' || !header.has_words))              /* or a title */
        return om_text_refuse(text, table->header, NULL, error,
                              "this could be a header with an index, but the rows' labels repeat, "
                              "are blank or look like cells; save the table without labels");
    return OMINO_OK;
}

void om_find_around_table(struct om_findings *findings, const struct om_text *text,
                          const struct om_table *table)
{
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++)
        if (line == table->header)
            om_find(findings, "skipped as a header", line);
        else if (line < table->rows.lines || line >= om_text_end(&table->rows) ||
                 om_is_comment(line))
            om_find_skipped(findings, line);
    if (table->index_columns)
        om_find(findings, "skipped each row's first column as an index", table->rows.lines);
}
