/* Inventories of the coursework's shapes: {1: 0, 2: 3, ...}, ids and counts, or 19 numbers. */
#include "format/pieces/piece_item.h"

#include "base/bits.h"
#include "format/grid/grid_text.h"
#include "format/text/list.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "shape/tetrominoes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_LISTED = -1 };

static bool is_drawings(struct om_text text)
{
    struct om_piece_item item = {0};
    text.notes = NULL;
    bool is_read = om_read_drawings(&text, true, &item, NULL) == OMINO_OK;
    free(item.pieces);
    return is_read;
}

/* A drawing has only cells. So an inventory has 19 numbers in one row or one column, or else it has
 * others than cells, which are no drawing's labels or size. Wrapped over lines, it needs more of
 * those than a piece with a slip or a stray line has. */
bool om_is_inventory(const struct om_text *text)
{
    struct om_list list;
    struct om_item items[OM_MOST_NUMBERS + 1] = {0};
    bool is_read = om_read_numbers(text, &list, items, NULL) == OMINO_OK;
    if (list.layout == OM_DICTIONARY || !list.count)
        return list.layout == OM_DICTIONARY;
    if (list.layout == OM_BRACKETS)
        return !strchr("\"'", items->text.text[-1]) || !is_drawings(*text);
    size_t lines = 0, others = 0, words = 0;
    for (size_t i = 0; i < list.count; i++) {
        struct om_span number = items[i].text, label = items[i].label;
        lines += !i || items[i].line != items[i - 1].line;
        words += number.length && !om_is_digit(*number.text);
        others += strspn(number.text, "01") < number.length && om_cell_value(number) == OM_CELL_BAD;
        others += list.layout == OM_LABELLED_COLUMN && om_is_digit(*label.text) &&
                  om_cell_value(label) == OM_CELL_BAD && !om_is_number(label, i); /* an id */
    }
    if (!is_read || (items->text.length && !om_is_digit(*items->text.text)) ||
        *om_skip_spaces(list.first->text) == '#')
        return false;
    bool has_all = list.count + (lines == 1 ? list.margin : 0) == OM_COURSEWORK_SHAPES ||
                   list.count == OM_COURSEWORK_SHAPES ||
                   (list.count == OM_COURSEWORK_SHAPES + 1 && strcmp(list.first->text, "0") == 0);
    bool has_header = list.layout == OM_LABELLED_COLUMN && list.first > text->lines &&
                      om_is_remark(list.first - 1) && strpbrk(list.first[-1].text, ",;\t");
    bool is_unbroken = true, is_flat = lines == 1 || lines == list.count;
    const struct om_item *next = items;
    for (const struct om_line *line = items->line; line < list.end; line++) {
        is_unbroken &= next->line == line || om_is_comment(line) || !(line->length || next->line);
        while (next->line == line)
            next++;
    }
    bool has_most = has_all || abs((int)list.count - OM_COURSEWORK_SHAPES) == 1;
    if (is_flat && ((has_most && is_unbroken && !words) || (others && has_header)))
        return true;
    return (is_flat ? has_all || (others && list.count > 2)
                    : has_all && is_unbroken && others > 2 && lines < 5 && items->text.length) &&
           !is_drawings(*text);
}

/* Floats are printed as "2." by numpy, and a spreadsheet leaves 0 blank. */
static omino_status read_count(const struct om_text *text, struct om_item item, int64_t *count,
                               omino_error *error)
{
    size_t length =
        item.text.length - (item.text.length > 1 && item.text.text[item.text.length - 1] == '.');
    uint64_t value = 0;
    if (length)
        OM_TRY(om_read_count(text, item.line, (struct om_span){item.text.text, length}, 0,
                             OM_MAX_JSON_INTEGER, &value, error));
    *count = (int64_t)value;
    return OMINO_OK;
}

static omino_status parse_by_id(const struct om_list *list, const struct om_item *items,
                                int64_t *counts, omino_error *error)
{
    const struct om_text *text = list->text;
    int64_t largest = 0;
    for (const struct om_item *item = items; item < items + list->count; item++) {
        uint64_t id;
        if (om_parse_count_at(item->label.text, item->label.length, 1, OM_COURSEWORK_SHAPES, &id,
                              NULL) != OMINO_OK)
            return om_text_refuse(text, item->label_line, item->label.text, error,
                                  "'%.*s' is not a shape's id, from 1 to 19",
                                  om_shown_length(item->label), item->label.text);
        if (counts[id - 1] != NOT_LISTED)
            return om_text_refuse(text, item->label_line, item->label.text, error,
                                  "shape %d is listed twice", (int)id);
        OM_TRY(read_count(text, *item, &counts[id - 1], error));
        largest = OM_MAX(largest, counts[id - 1]);
    }
    if (!list->count)
        return om_text_refuse(text, list->first, NULL, error,
                              "no shape is listed; write {1: 0, 2: 3, ...}");
    if (list->layout != OM_DICTIONARY && list->count < OM_COURSEWORK_SHAPES && largest < 2)
        return om_text_refuse(text, list->end - 1, NULL, error,
                              "this could be an inventory or a piece; list all 19 shapes, or draw "
                              "the piece with #");
    return OMINO_OK;
}

static omino_status parse_in_order(struct om_list *list, const struct om_item *items,
                                   int64_t *counts, omino_error *error)
{
    bool has_header =
        list->count == OM_COURSEWORK_SHAPES + 1 && strcmp(list->first->text, "0") == 0;
    size_t found = list->count - has_header;
    list->first += has_header; /* pandas' name for a column */
    if (found != OM_COURSEWORK_SHAPES &&
        (found + list->margin != OM_COURSEWORK_SHAPES || items->line != items[found - 1].line))
        return om_text_refuse(
            list->text, list->end - 1, NULL, error,
            "an inventory has a count for each of the 19 shapes, but this has %zu numbers", found);
    memset(counts, 0, OM_COURSEWORK_SHAPES * sizeof *counts);
    for (size_t i = 0; i < found; i++) {
        OM_TRY(om_check_position(list, items[has_header + i], i, error));
        OM_TRY(read_count(list->text, items[has_header + i], &counts[i], error));
    }
    return OMINO_OK;
}

omino_status om_read_inventory(const struct om_text *text, struct om_piece_item *item,
                               omino_error *error)
{
    int64_t counts[OM_COURSEWORK_SHAPES];
    for (int i = 0; i < OM_COURSEWORK_SHAPES; i++)
        counts[i] = NOT_LISTED;
    struct om_list list;
    struct om_item items[OM_MOST_NUMBERS] = {0};
    OM_TRY(om_read_numbers(text, &list, items, error));
    /* Labels are no ids if they are an index from 0, or the names of columns. */
    bool has_ids = items->label.length &&
                   (om_is_digit(*items->label.text) ? !om_is_number(items->label, 0)
                                                    : list.layout == OM_LABELLED_COLUMN);
    OM_TRY(has_ids || list.layout == OM_DICTIONARY ? parse_by_id(&list, items, counts, error)
                                                   : parse_in_order(&list, items, counts, error));
    for (int id = 1; id <= OM_COURSEWORK_SHAPES; id++) {
        char name[16];
        snprintf(name, sizeof name, "%d", id);
        if (counts[id - 1] != NOT_LISTED)
            OM_TRY(om_add_named_pieces(name, counts[id - 1], item, error));
    }
    om_note_skipped(text, list.first, list.end);
    return OMINO_OK;
}
