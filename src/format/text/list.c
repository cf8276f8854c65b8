#include "format/text/list.h"

#include "base/bits.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/scanner.h"
#include "format/text/table.h"

#include <string.h>

static const char openings[] = "[({\"'";

/* After the last line, but for what print() adds under a pandas series. */
static const struct om_line *end_of_items(const struct om_text *text)
{
    const struct om_line *last = &text->lines[text->line_count - 1];
    bool is_footer =
        strncmp(last->text, "dtype: ", 7) == 0 || strncmp(last->text, "Name: ", 6) == 0;
    last -= is_footer && last > text->lines;
    while (last > text->lines && om_has_no_cells(last))
        last--;
    return last + 1;
}

enum label { NO_LABEL, NUMBER_LABEL, NAME_LABEL };

/* What the line starts with, if it is a label and an item. */
static enum label label_of(const struct om_line *line, char separator, const char *characters)
{
    struct om_cells cells = om_cells_of(line, separator);
    if (om_count_cells(cells) < 2 || strpbrk(line->text, "#[](){}"))
        return NO_LABEL;
    struct om_span label = om_next_cell(&cells), item = om_next_cell(&cells);
    if (cells.at && !om_is_margin(cells.at))
        return NO_LABEL;
    if (label.length && strspn(label.text, "0123456789") == label.length)
        return NUMBER_LABEL;
    return *characters == '0' && om_is_name(label) && !om_is_name(item) ? NAME_LABEL : NO_LABEL;
}

/* May the line stand above the labelled items? One with a number beside a name may be an item with
 * a slip in it, but pandas calls a column without a name 0, and leaves the cell above an index
 * blank. */
static bool is_heading(const struct om_line *line, char separator, const char *characters)
{
    struct om_cells cells = {line->text, separator};
    struct om_span first = om_next_cell(&cells);
    if (om_is_comment(line) || strcmp(om_skip_spaces(line->text), "0") == 0)
        return true;
    struct om_span second = cells.at ? om_next_cell(&cells) : (struct om_span){0};
    bool may_be_item = second.length && !cells.at && !om_span_is(second, "0") &&
                       strspn(second.text, characters) >= second.length;
    bool is_word = om_is_name(first) && strspn(first.text, characters) < first.length;
    return (is_word || !first.length) && !may_be_item;
}

static bool are_headings(const struct om_list *list, const struct om_line *end, char separator)
{
    for (const struct om_line *line = list->text->lines; line < end; line++)
        if (!is_heading(line, separator, list->characters))
            return false;
    return true;
}

/* The top of a column of labels and items that ends the list, or NULL. */
static const struct om_line *find_column(const struct om_list *list, char separator)
{
    const struct om_text *text = list->text;
    const struct om_line *top = list->end - 1;
    enum label label = label_of(top, separator, list->characters);
    for (const struct om_line *line = top; label != NO_LABEL && line > text->lines;)
        if (label_of(--line, separator, list->characters) == label)
            top = line;
        else if (!om_has_no_cells(line) && !om_is_comment(line))
            break;
    /* Pairs of numbers need a header, or labels that count, to be told from a bare list. */
    struct om_text rows = om_text_part(text, top - text->lines, list->end - top);
    bool has_header = top > text->lines && top[-1].length && !om_is_comment(top - 1);
    bool is_printed = list->end < om_text_end(text) && !om_has_no_cells(list->end);
    bool is_bare = label == NUMBER_LABEL && *list->characters == '0' && !has_header &&
                   !is_printed && om_last_row_number(&rows, separator) < 2;
    return label != NO_LABEL && !is_bare && are_headings(list, top, separator) ? top : NULL;
}

static omino_status hand_over(struct om_list *list, struct om_item item, omino_error *error)
{
    OM_TRY(list->take(list, item, error));
    list->count++;
    return OMINO_OK;
}

static omino_status read_column(struct om_list *list, char separator, omino_error *error)
{
    for (const struct om_line *line = list->first; line < list->end; line++) {
        if (om_has_no_cells(line) || om_is_comment(line))
            continue;
        struct om_cells cells = {line->text, separator};
        struct om_span label = om_next_cell(&cells);
        label.length -= label.length && label.text[label.length - 1] == ':';
        OM_TRY(hand_over(list, (struct om_item){om_next_cell(&cells), label, line, line}, error));
    }
    return OMINO_OK;
}

/* Does the list end in a row of items under their labels? Then it gives both, past any index. */
static bool find_row(const struct om_list *list, struct om_cells *labels, struct om_cells *cells)
{
    const struct om_line *row = list->end - 1;
    if (row == list->text->lines || om_has_no_cells(row - 1) || strpbrk(row->text, "#[](){}"))
        return false;
    *labels = (struct om_cells){om_skip_comment_mark(row[-1].text), cells->separator};
    struct om_cells rest = *labels;
    struct om_span first = om_next_cell(&rest);
    size_t count = om_count_cells(*labels);
    bool is_printed = cells->separator == ' ' && first.length && om_is_space(*row[-1].text) &&
                      count + 1 == om_count_cells(*cells);
    bool has_names = om_is_name(first) && om_is_remark(row - 1) && *list->characters == '0';
    if (count < 3 || count + is_printed != om_count_cells(*cells) ||
        !(!first.length || is_printed || has_names || om_last_number(*labels) >= 0))
        return false;
    if (!first.length || is_printed)
        om_next_cell(cells);
    *labels = first.length ? *labels : rest;
    return are_headings(list, row - 1, cells->separator);
}

static omino_status read_literal(struct om_list *list, struct om_scanner *scanner, char closing,
                                 omino_error *error)
{
    while (!om_scan_take(scanner, closing)) {
        struct om_item item = {om_scan_word(scanner), .label_line = scanner->line};
        if (closing == '}' && item.text.text) {
            if (!om_scan_take(scanner, ':'))
                return om_scan_refuse(scanner, error, "a colon is missing; write {KEY: 1, ...}");
            item.label = item.text;
            item.text = om_scan_word(scanner);
        }
        if (!item.text.text)
            return om_scan_peek(scanner)
                       ? om_scan_refuse(scanner, error, "'%c' has no place here", *scanner->at)
                       : om_scan_refuse(scanner, error, "the closing %c is missing", closing);
        item.line = scanner->line;
        OM_TRY(hand_over(list, item, error));
        if (!om_scan_take(scanner, ','))
            om_scan_take(scanner, ';');
    }
    return om_scan_finish(scanner, error);
}

/* A line's items from `at` up to its margin or its comment. */
static omino_status read_bare_line(struct om_list *list, const struct om_line *line, const char *at,
                                   omino_error *error)
{
    const char *end = at + strcspn(at, "#"), *start = om_skip_spaces(at), *mark = NULL;
    end += *end && end[1] >= 'A' && end[1] <= 'Z' ? strlen(end) : 0; /* as a spreadsheet's #N/A */
    while (end > start && strchr(",; \t", end[-1]))
        end--;
    for (const char *separators = ";\t, "; *separators && !mark; separators++)
        mark = memchr(start, *separators, end - start);
    struct om_cells cells = {mark ? at : start, mark ? *mark : *end ? *end : ' '};
    bool has_quotes = strpbrk(at, "\"'");
    while (start < end && cells.at && cells.at < end) {
        struct om_span cell = om_next_cell(&cells);
        cell.length = OM_MIN(cell.length, (size_t)(end - cell.text));
        bool spaces_split = *list->characters == '0' && cell.length && !has_quotes &&
                            om_is_digit(cell.text[cell.length - 1]);
        for (const char *space; spaces_split && (space = memchr(cell.text, ' ', cell.length));) {
            OM_TRY(hand_over(list, (struct om_item){{cell.text, space - cell.text}, .line = line},
                             error));
            space = om_skip_spaces(space);
            cell = (struct om_span){space, cell.text + cell.length - space};
        }
        OM_TRY(hand_over(list, (struct om_item){cell, .line = line}, error));
    }
    list->margin = cells.separator == '\t' ? line->trailing_tabs : om_count_cells(cells);
    return OMINO_OK;
}

/* Over a column, what is too short for a title may name it: 0 or a word in small letters over
 * capitals or jets, and one letter over numbers, unless it is a slip for 0 or 1. */
static bool names_column(const struct om_list *list, const struct om_line *line)
{
    if (line + 1 >= list->end)
        return false;
    if (*list->characters == '0')
        return line->length == 1 && om_is_letter(*line->text) && !strchr("OoIilXx", *line->text);
    bool is_word =
        line->length > 1 && !line->text[strspn(line->text, "abcdefghijklmnopqrstuvwxyz_")];
    return strcmp(line->text, "0") == 0 || (is_word && line[1].length == 1 && *line[1].text < 'a');
}

omino_status om_read_list(struct om_list *list, omino_error *error)
{
    const struct om_text *text = list->text;
    list->end = end_of_items(text);
    struct om_text last = om_text_part(text, list->end - 1 - text->lines, 1);
    struct om_cells labels, cells = om_cells_of(last.lines, om_find_separator(&last));
    if (cells.separator && (list->first = find_column(list, cells.separator))) {
        list->layout = OM_LABELLED_COLUMN;
        return read_column(list, cells.separator, error);
    }
    if (cells.separator && find_row(list, &labels, &cells)) {
        list->layout = OM_LABELLED_ROW;
        for (list->first = last.lines - 1; cells.at;) {
            struct om_item item = {om_next_cell(&cells), om_next_cell(&labels), last.lines,
                                   list->first};
            OM_TRY(hand_over(list, item, error));
        }
        return OMINO_OK;
    }
    list->first = text->lines + om_count_titles_over_letters(text, list->characters, openings);
    list->first += names_column(list, list->first);
    const char *literal = om_literal_start(list->first, openings);
    if (literal && strchr("[({", *literal)) {
        list->layout = *literal == '{' ? OM_DICTIONARY : OM_BRACKETS;
        list->end = om_text_end(text);
        char closing = *literal == '{' ? '}' : *literal == '[' ? ']' : ')';
        return read_literal(list, &(struct om_scanner){text, list->first, literal + 1}, closing,
                            error);
    }
    for (const struct om_line *line = list->first; line < list->end; line++, literal = NULL)
        if (!om_is_comment(line))
            OM_TRY(read_bare_line(list, line, literal ? literal : line->text, error));
    return OMINO_OK;
}

omino_status om_check_position(struct om_list *list, struct om_item item, size_t position,
                               omino_error *error)
{
    if (!item.label.length || !om_is_digit(*item.label.text))
        return OMINO_OK;
    if (!position)
        list->counts_from_one = om_is_number(item.label, 1);
    if (om_is_number(item.label, position + list->counts_from_one))
        return OMINO_OK;
    return om_text_refuse(list->text, item.label_line, item.label.text, error,
                          "the index has %.*s where %zu should be; sort the list by its index, or "
                          "save it without one",
                          om_shown_length(item.label), item.label.text,
                          position + list->counts_from_one);
}

static omino_status keep_item(struct om_list *list, struct om_item item, omino_error *error)
{
    if (list->count == OM_MOST_NUMBERS)
        return om_text_refuse(list->text, item.line, NULL, error, "there are too many numbers");
    ((struct om_item *)list->context)[list->count] = item;
    return OMINO_OK;
}

omino_status om_read_numbers(const struct om_text *text, struct om_list *list,
                             struct om_item items[OM_MOST_NUMBERS], omino_error *error)
{
    *list = (struct om_list){text, OM_NUMBER_CHARACTERS, keep_item, items};
    return om_read_list(list, error);
}
