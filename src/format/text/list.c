#include "format/text/list.h"

#include "format/text/number.h"
#include "format/text/remark.h"

#include <string.h>

static const char openings[] = "[({\"'";

static bool holds_numbers(const char *characters)
{
    return strchr(characters, '0');
}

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

static char separator_of(const struct om_text *text, const struct om_line *line)
{
    struct om_text one = om_text_part(text, line - text->lines, 1);
    return om_find_separator(&one);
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
    return holds_numbers(characters) && om_is_name(label) && !om_is_name(item) ? NAME_LABEL
                                                                               : NO_LABEL;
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

static bool start_column(struct om_list *list, const char *characters)
{
    const struct om_text *text = list->scanner.text;
    const struct om_line *end = end_of_items(text), *top = end - 1;
    char separator = separator_of(text, top);
    enum label label = separator ? label_of(top, separator, characters) : NO_LABEL;
    if (label == NO_LABEL)
        return false;
    for (const struct om_line *line = top; line > text->lines;) {
        line--;
        if (label_of(line, separator, characters) == label)
            top = line;
        else if (!om_has_no_cells(line) && !om_is_comment(line))
            break;
    }
    for (const struct om_line *line = text->lines; line < top; line++)
        if (!is_heading(line, separator, characters))
            return false;
    /* Pairs of numbers need a header, or labels that count, to be told from a bare list. */
    struct om_text rows = om_text_part(text, top - text->lines, end - top);
    bool has_header = top > text->lines && top[-1].length && !om_is_comment(top - 1);
    bool is_printed = end < text->lines + text->line_count && !om_has_no_cells(end);
    if (label == NUMBER_LABEL && holds_numbers(characters) && !has_header && !is_printed &&
        om_last_row_number(&rows, separator) < 2)
        return false;
    *list = (struct om_list){OM_LABELLED_COLUMN, {text, top, top->text},       top,
                             .end = end,         .cells.separator = separator, .next = top};
    return true;
}

static bool start_row(struct om_list *list, const char *characters)
{
    const struct om_text *text = list->scanner.text;
    const struct om_line *row = &text->lines[text->line_count - 1];
    char separator = separator_of(text, row);
    if (row == text->lines || !separator || om_has_no_cells(row - 1) ||
        strpbrk(row->text, "#[](){}"))
        return false;
    struct om_cells labels = {om_skip_comment_mark(row[-1].text), separator};
    struct om_cells cells = om_cells_of(row, separator), rest = labels;
    struct om_span first = om_next_cell(&rest);
    size_t count = om_count_cells(labels);
    bool is_printed = separator == ' ' && first.length && om_is_space(*row[-1].text) &&
                      !om_is_space(*row->text) && count + 1 == om_count_cells(cells);
    if (count < 3 || count + is_printed != om_count_cells(cells))
        return false;
    bool has_index = !first.length || is_printed;
    bool has_names = om_is_name(first) && om_is_remark(row - 1) && holds_numbers(characters);
    if (!has_index && !has_names && om_last_number(labels) < 0)
        return false;
    for (const struct om_line *line = text->lines; line < row - 1; line++)
        if (!is_heading(line, separator, characters))
            return false;
    if (has_index)
        om_next_cell(&cells);
    *list = (struct om_list){OM_LABELLED_ROW,
                             {text, row, row->text},
                             row - 1,
                             .labels = first.length ? labels : rest,
                             .cells = cells};
    return true;
}

/* A word in small letters over a column of capitals names it, even if it spells "list". */
static bool names_letters(const struct om_line *line, const struct om_line *end,
                          const char *characters)
{
    if (end - line < 3 || (line->length == 1 && strchr(characters, *line->text)) ||
        strspn(line->text + 1, "abcdefghijklmnopqrstuvwxyz_") + 1 < line->length ||
        !om_is_letter(*line->text))
        return false;
    while (++line < end)
        if (line->length != 1 || (*line->text >= 'a' && *line->text <= 'z'))
            return false;
    return true;
}

/* One letter is too short for a title, but may name a column, unless it is a slip for 0 or 1. */
static bool names_numbers(const struct om_line *line, const struct om_line *end)
{
    return end - line > 1 && line->length == 1 && om_is_letter(*line->text) &&
           !strchr("OoIilXx", *line->text);
}

struct om_list om_list_start(const struct om_text *text, const char *characters)
{
    const struct om_line *line =
        text->lines + om_count_titles_over_letters(text, characters, openings);
    const struct om_line *end = text->lines + text->line_count;
    struct om_list list = {OM_BARE_LIST, {text, line, line->text}};
    if (start_column(&list, characters) || start_row(&list, characters))
        return list;
    bool is_zero = strcmp(line->text, "0") == 0 && line + 1 < end;
    if (holds_numbers(characters))
        line += names_numbers(line, end);
    else
        line += is_zero || names_letters(line, end, characters);
    list.bare_zero = is_zero && holds_numbers(characters) ? line : NULL;
    list.first = line;
    const char *literal = om_literal_start(line, openings);
    list.scanner = (struct om_scanner){text, line, literal ? literal : line->text};
    list.closing = literal ? om_scan_opening(&list.scanner) : '\0';
    list.layout = list.closing ? OM_BRACKETED_LIST : OM_BARE_LIST;
    if (!list.closing && holds_numbers(characters) && om_scan_take(&list.scanner, '{'))
        list.layout = OM_DICTIONARY;
    return list;
}

void om_list_expect(struct om_list *list, size_t count)
{
    const struct om_text *text = list->scanner.text;
    const struct om_line *row = list->scanner.line, *last = end_of_items(text) - 1;
    while (row < last && om_has_no_cells(row))
        row++;
    if (list->layout != OM_BARE_LIST || row != last || strchr(row->text, '#'))
        return;
    struct om_cells cells = om_cells_of(row, separator_of(text, row));
    size_t trimmed = cells.separator == '\t' ? row->trailing_tabs : 0;
    if (!strchr(" ", cells.separator) && om_count_cells(cells) + trimmed == count)
        *list = (struct om_list){
            OM_ROW_OF_CELLS, {text, row, row->text}, row, .cells = cells, .trimmed_cells = trimmed};
}

static struct om_item next_in_column(struct om_list *list)
{
    while (list->next < list->end && (om_has_no_cells(list->next) || om_is_comment(list->next)))
        list->next++;
    if (list->next == list->end)
        return (struct om_item){0};
    const struct om_line *line = list->scanner.line = list->next++;
    struct om_cells cells = {line->text, list->cells.separator};
    struct om_span label = om_next_cell(&cells);
    label.length -= label.text[label.length - 1] == ':';
    return (struct om_item){cells.at ? om_next_cell(&cells) : (struct om_span){0}, label, line};
}

static struct om_item next_in_row(struct om_list *list)
{
    if (!list->cells.at)
        return (struct om_item){0};
    return (struct om_item){om_next_cell(&list->cells), om_next_cell(&list->labels),
                            list->scanner.line - 1};
}

static struct om_item next_of_cells(struct om_list *list)
{
    if (list->cells.at)
        return (struct om_item){om_next_cell(&list->cells)};
    if (!list->trimmed_cells)
        return (struct om_item){0};
    list->trimmed_cells--;
    return (struct om_item){{list->scanner.line->text, 0}};
}

/* A tab is only an indent, unless tabs split the line's cells. */
static bool starts_with_blank_cell(const struct om_line *line)
{
    if (*line->text != '\t')
        return *line->text == ',' || *line->text == ';';
    const char *tab = strchr(om_skip_spaces(line->text), '\t');
    return tab && *om_skip_spaces(tab) != '#';
}

static bool ends_cell(char c)
{
    return c == ',' || c == ';' || c == '\t';
}

/* Where the blank cell is that follows the latest item, or NULL. Those at the end of a line are a
 * spreadsheet's margin. */
static const char *next_blank(const struct om_list *list)
{
    const char *at = list->scanner.at + strspn(list->scanner.at, " ");
    if (!ends_cell(*at))
        return NULL;
    const char *blank = at + 1 + strspn(at + 1, " ");
    bool is_in_run = list->latest == OM_BLANK_ITEM; /* which is known to end before the line does */
    return *blank == *at && (is_in_run || !strchr("#", blank[strspn(blank, ",;\t ")])) ? blank
                                                                                       : NULL;
}

static omino_status next_unlabelled(struct om_list *list, struct om_span *item, omino_error *error)
{
    struct om_scanner *scanner = &list->scanner;
    const char *blank = list->latest == OM_NO_ITEM ? NULL : next_blank(list);
    if (blank) {
        *item = (struct om_span){scanner->at = blank, 0};
        list->latest = OM_BLANK_ITEM;
        return OMINO_OK;
    }
    const struct om_line *latest = list->latest == OM_NO_ITEM ? NULL : scanner->line;
    while (om_scan_take(scanner, ',') || om_scan_take(scanner, ';'))
        continue;
    if (list->closing && om_scan_take(scanner, list->closing))
        return om_scan_finish(scanner, error);
    if (!om_scan_peek(scanner))
        return list->closing
                   ? om_scan_refuse(scanner, error, "the closing %c is missing", list->closing)
                   : OMINO_OK;
    if (!list->closing && scanner->line != latest && starts_with_blank_cell(scanner->line))
        return om_list_refuse(list, NULL, error,
                              "the first cell is blank; fill it, or remove the empty column");
    *item = om_scan_word(scanner);
    if (!item->text)
        return om_scan_refuse(scanner, error, "'%c' has no place in this list", *scanner->at);
    list->latest = OM_FILLED_ITEM;
    return OMINO_OK;
}

static omino_status next_in_dictionary(struct om_scanner *scanner, struct om_item *item,
                                       omino_error *error)
{
    om_scan_take(scanner, ',');
    if (om_scan_take(scanner, '}'))
        return om_scan_finish(scanner, error);
    if (!om_scan_peek(scanner))
        return om_scan_refuse(scanner, error, "the closing } is missing");
    item->label = om_scan_word(scanner);
    item->label_line = scanner->line;
    if (!item->label.length || !om_scan_take(scanner, ':'))
        return om_scan_refuse(scanner, error, "a key or its colon is missing; write {KEY: 1, ...}");
    item->text = om_scan_word(scanner);
    if (!item->text.length)
        return om_scan_refuse(scanner, error, "a number is missing here");
    return OMINO_OK;
}

omino_status om_list_next(struct om_list *list, struct om_item *item, omino_error *error)
{
    *item = (struct om_item){0};
    switch (list->layout) {
    case OM_LABELLED_COLUMN:
        *item = next_in_column(list);
        return OMINO_OK;
    case OM_LABELLED_ROW:
        *item = next_in_row(list);
        return OMINO_OK;
    case OM_ROW_OF_CELLS:
        *item = next_of_cells(list);
        return OMINO_OK;
    case OM_DICTIONARY:
        return next_in_dictionary(&list->scanner, item, error);
    default:
        return next_unlabelled(list, &item->text, error);
    }
}

void om_list_note(const struct om_list *list)
{
    const struct om_text *text = list->scanner.text;
    om_note_skipped(text, list->first,
                    list->layout == OM_LABELLED_COLUMN || list->layout == OM_ROW_OF_CELLS
                        ? end_of_items(text)
                        : om_text_end(text));
}

omino_status om_list_check_order(struct om_list *list, const struct om_item *item, size_t position,
                                 omino_error *error)
{
    if (!item->label.length || !om_is_digit(*item->label.text))
        return OMINO_OK;
    if (!position)
        list->counts_from_one = om_is_number(item->label, 1);
    if (om_is_number(item->label, position + list->counts_from_one))
        return OMINO_OK;
    return om_list_refuse_label(
        list, item, error,
        "the index has %.*s where %zu should be; sort the list by its index, or "
        "save it without one",
        om_shown_length(item->label), item->label.text, position + list->counts_from_one);
}
