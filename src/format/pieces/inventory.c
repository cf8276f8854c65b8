#include "format/pieces/inventory.h"

#include "base/bits.h"
#include "format/grid/grid_text.h"
#include "format/pieces/piece_file.h"
#include "format/text/list.h"
#include "format/text/number.h"
#include "format/text/remark.h"

#include <stdlib.h>
#include <string.h>

static struct om_list start_counts(const struct om_text *text)
{
    struct om_list list = om_list_start(text, OM_NUMBER_CHARACTERS);
    om_list_expect(&list, OM_COURSEWORK_SHAPES);
    return list;
}

static bool is_drawings(struct om_text text)
{
    struct om_drawn_piece *pieces;
    text.notes = NULL;
    bool is_read = om_parse_piece_file(&text, true, &pieces, &(int){0}, NULL) == OMINO_OK;
    free(pieces);
    return is_read;
}

/* Is a label of this column a shape's id, rather than a cell or the number of its row? */
static bool is_id(const struct om_list *list, const struct om_item *item, size_t position)
{
    return list->layout == OM_LABELLED_COLUMN && om_is_digit(*item->label.text) &&
           om_cell_value(item->label) == OM_CELL_BAD && !om_is_number(item->label, position);
}

/* A drawing has only cells. So an inventory has 19 numbers in one row or one column, or else it has
 * others than cells, which are no drawing's labels or size. Wrapped over lines, it needs more of
 * those than a piece with a slip or a stray line has. */
static bool has_counts(struct om_list *list)
{
    size_t numbers = 0, lines = 0, others = 0, in_first_line = 0;
    const struct om_line *latest = NULL;
    for (struct om_item item;; numbers++) {
        if (om_list_next(list, &item, NULL) != OMINO_OK)
            return false;
        if (!item.text.text)
            break;
        if (!numbers && item.text.length && !om_is_digit(*item.text.text))
            return false;
        lines += list->scanner.line != latest;
        latest = list->scanner.line;
        in_first_line += lines == 1;
        bool is_digits = strspn(item.text.text, "01") >= item.text.length;
        others +=
            (!is_digits && om_cell_value(item.text) == OM_CELL_BAD) || is_id(list, &item, numbers);
    }
    bool has_all =
        numbers == OM_COURSEWORK_SHAPES || (list->bare_zero && numbers == OM_COURSEWORK_SHAPES + 1);
    const struct om_text *text = list->scanner.text;
    bool has_header = list->layout == OM_LABELLED_COLUMN && list->first > text->lines &&
                      om_is_remark(list->first - 1) && strpbrk(list->first[-1].text, ",;\t");
    if (lines == 1 || lines == numbers)
        return has_all || (others && (has_header || (numbers > 2 && !is_drawings(*text))));
    return has_all && others > 2 && in_first_line > 2 && latest < list->first + lines &&
           !is_drawings(*text);
}

bool om_is_inventory(const struct om_text *text)
{
    struct om_list list = start_counts(text);
    if (list.layout == OM_DICTIONARY)
        return true;
    if (list.layout == OM_BRACKETED_LIST) {
        char next = om_scan_peek(&list.scanner);
        bool has_rows =
            next == '[' || next == '(' ||
            om_quoted_row_length(&list.scanner) > (next && om_is_digit(list.scanner.at[1]));
        return !has_rows;
    }
    return *om_skip_spaces(list.first->text) != '#' && has_counts(&list);
}

/* Floats are printed as "2." by numpy, and a spreadsheet leaves 0 blank. */
static omino_status read_count(const struct om_list *list, struct om_span text, uint64_t *count,
                               omino_error *error)
{
    text.length -= text.length > 1 && text.text[text.length - 1] == '.';
    omino_error cause;
    *count = 0;
    if (text.length && om_parse_count_at(text.text, text.length, 0, OM_MAX_JSON_INTEGER, count,
                                         &cause) != OMINO_OK)
        return om_list_refuse(list, text.text, error, "%s", cause.message);
    return OMINO_OK;
}

/* Must the labels be the shapes' ids? Not if they are an index from 0, or the names of columns. */
static bool is_labelled_by_id(struct om_list list)
{
    struct om_item item;
    if (list.layout == OM_DICTIONARY)
        return true;
    if (om_list_next(&list, &item, NULL) != OMINO_OK || !item.label.length)
        return false;
    return om_is_digit(*item.label.text) ? !om_is_number(item.label, 0)
                                         : list.layout == OM_LABELLED_COLUMN;
}

static omino_status parse_by_id(struct om_list *list, int64_t *counts, omino_error *error)
{
    const struct om_text *text = list->scanner.text;
    if (list->layout == OM_LABELLED_COLUMN && list->next > text->lines &&
        om_span_is(om_first_cell(list->next - 1, list->cells.separator), "count"))
        return om_text_refuse(text, list->next - 1, NULL, error,
                              "put the shapes' ids in the first column, and their counts after");
    int found = 0;
    uint64_t largest = 0;
    for (struct om_item item;; found++) {
        OM_TRY(om_list_next(list, &item, error));
        if (!item.text.text)
            break;
        uint64_t id, count;
        if (om_parse_count_at(item.label.text, item.label.length, 1, OM_COURSEWORK_SHAPES, &id,
                              NULL) != OMINO_OK)
            return om_list_refuse_label(list, &item, error,
                                        "'%.*s' is not a shape's id, from 1 to 19",
                                        om_shown_length(item.label), item.label.text);
        if (counts[id - 1] != OM_NOT_LISTED)
            return om_list_refuse_label(list, &item, error, "shape %d is listed twice", (int)id);
        OM_TRY(read_count(list, item.text, &count, error));
        counts[id - 1] = (int64_t)count;
        largest = OM_MAX(largest, count);
    }
    if (!found)
        return om_list_refuse(list, NULL, error, "no shape is listed; write {1: 0, 2: 3, ...}");
    if (list->layout != OM_DICTIONARY && found < OM_COURSEWORK_SHAPES && largest < 2)
        return om_list_refuse(list, NULL, error,
                              "this could be an inventory or a piece; list all 19 shapes, or draw "
                              "the piece with #");
    return OMINO_OK;
}

static omino_status parse_in_order(struct om_list *list, int64_t *counts, omino_error *error)
{
    int64_t numbers[OM_COURSEWORK_SHAPES + 1];
    size_t found = 0;
    for (struct om_item item;; found++) {
        OM_TRY(om_list_next(list, &item, error));
        if (!item.text.text)
            break;
        uint64_t count;
        OM_TRY(om_list_check_order(list, &item, found, error));
        OM_TRY(read_count(list, item.text, &count, error));
        if (found < OM_LENGTH(numbers))
            numbers[found] = (int64_t)count;
    }
    bool has_header = list->bare_zero && found == OM_COURSEWORK_SHAPES + 1;
    if (found - has_header != OM_COURSEWORK_SHAPES)
        return om_list_refuse(
            list, NULL, error,
            "an inventory has a count for each of the 19 shapes, but this has %zu numbers", found);
    list->first += has_header;
    memcpy(counts, numbers + has_header, OM_COURSEWORK_SHAPES * sizeof *counts);
    return OMINO_OK;
}

omino_status om_parse_inventory(const struct om_text *text, int64_t counts[OM_COURSEWORK_SHAPES],
                                omino_error *error)
{
    for (int i = 0; i < OM_COURSEWORK_SHAPES; i++)
        counts[i] = OM_NOT_LISTED;
    struct om_list list = start_counts(text);
    OM_TRY((is_labelled_by_id(list) ? parse_by_id : parse_in_order)(&list, counts, error));
    om_list_note(&list);
    return OMINO_OK;
}
