/* Flat lists as people save them: in a row or a column, in brackets, or with pandas' labels. */
#ifndef OM_FORMAT_TEXT_LIST_H
#define OM_FORMAT_TEXT_LIST_H

#include "format/text/scanner.h"
#include "format/text/table.h"

/* The `characters` of a list of numbers. */
#define OM_NUMBER_CHARACTERS "0123456789.+-eE"

enum om_list_layout {
    OM_BARE_LIST,       /* items split by spaces, commas, semicolons or line breaks */
    OM_BRACKETED_LIST,  /* the same as Python, numpy or JSON prints it */
    OM_DICTIONARY,      /* {label: item, ...} */
    OM_LABELLED_COLUMN, /* a label and an item on each line */
    OM_LABELLED_ROW,    /* a line of items under a line of labels */
    OM_ROW_OF_CELLS,    /* a line with just as many cells as expected, of which any may be blank */
};

struct om_list {
    enum om_list_layout layout;
    struct om_scanner scanner;   /* its line is that of the latest item */
    const struct om_line *first; /* that holds items, or their labels */

    /* Without labels. */
    char closing; /* the bracket that ends the list, or NUL */
    enum { OM_NO_ITEM, OM_BLANK_ITEM, OM_FILLED_ITEM } latest;
    const struct om_line *bare_zero; /* a first line "0": a number, or what pandas calls a column */

    /* With labels. */
    const struct om_line *next, *end; /* what is left of a column */
    struct om_cells labels, cells; /* what is left of a row; `cells` has a column's separator too */
    size_t trimmed_cells;          /* blank ones at the end of a row of tabs */
    bool counts_from_one;
};

struct om_item {
    struct om_span text;  /* without quotes; empty for a blank cell; NULL after the last item */
    struct om_span label; /* NULL if the list has none */
    const struct om_line *label_line;
};

/* Starts after the titles, and past any "name = [". Items are made of `characters`. */
struct om_list om_list_start(const struct om_text *text, const char *characters);

/* Where the number of items is known, blank cells at the ends of a row need not pass for margins.
 */
void om_list_expect(struct om_list *list, size_t count);

omino_status om_list_next(struct om_list *list, struct om_item *item, omino_error *error);

/* Once the list is accepted: notes the lines that were no part of it. */
void om_list_note(const struct om_list *list);

/* Refuses an item whose label is a number other than its `position`, counted from 0 or from 1: the
 * list has been sorted or filtered, and its order may mean nothing. */
omino_status om_list_check_order(struct om_list *list, const struct om_item *item, size_t position,
                                 omino_error *error);

/* Refuses the latest item's label, for a cause that is given as to printf. */
#define om_list_refuse_label(list, item, error, ...)                                               \
    om_text_refuse((list)->scanner.text, (item)->label_line, (item)->label.text, error, __VA_ARGS__)

#define om_list_refuse(list, at, error, ...)                                                       \
    om_text_refuse((list)->scanner.text, (list)->scanner.line, at, error, __VA_ARGS__)

#endif
