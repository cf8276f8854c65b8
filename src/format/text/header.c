#include "format/text/header.h"

#include "base/bits.h"
#include "format/text/number.h"
#include "format/text/remark.h"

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

struct om_header om_split_header(const struct om_line *line, const struct om_line *row,
                                 char separator)
{
    struct om_cells names = {om_skip_comment_mark(line->text), separator};
    bool is_printed = separator == ' ' && is_blank_above_index(names, line, row);
    struct om_header header = {line, is_printed, .corner = is_printed};
    for (struct om_cells rest = names; names.at && !is_series(names); names = rest) {
        struct om_span name = next_name(&rest);
        bool precedes_numbers = om_is_name(name) && om_last_number(rest) > 1;
        if (!rest.at || !(names_an_index(name, separator) || precedes_numbers))
            break;
        header.corner++;
    }
    header.names = names;
    header.last_number = om_last_number(names);
    header.is_series = is_series(names);
    while (names.at && !header.has_late_index) {
        struct om_span name = next_name(&names);
        header.has_late_index = name.length && without_number(name).length == name.length &&
                                names_an_index(name, separator);
    }
    return header;
}

bool om_names_each_cell(const struct om_header *header, const struct om_line *row)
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
    return !cells.at || (names > 1 && om_is_margin(cells.at));
}
