/* Flat lists as people save them: in a row or a column, in brackets, or with pandas' labels. */
#ifndef OM_FORMAT_TEXT_LIST_H
#define OM_FORMAT_TEXT_LIST_H

#include "format/text/text.h"

#define OM_NUMBER_CHARACTERS "0123456789.+-eE"

struct om_item {
    struct om_span text;  /* without quotes; empty for a blank cell */
    struct om_span label; /* NULL if the list has none */
    const struct om_line *line, *label_line;
};

struct om_list;
typedef omino_status om_item_fn(struct om_list *list, struct om_item item, omino_error *error);

/* Start from the first four fields. */
struct om_list {
    const struct om_text *text;
    const char *characters; /* that items are made of; those of numbers start with 0 */
    om_item_fn *take;
    void *context;
    enum { OM_BARE_LIST, OM_BRACKETS, OM_DICTIONARY, OM_LABELLED_COLUMN, OM_LABELLED_ROW } layout;
    const struct om_line *first, *end; /* the lines of its items and their labels */
    size_t count;                      /* of the items taken so far */
    size_t margin;                     /* blank cells after the last item, which are not taken */
    bool counts_from_one;
};

omino_status om_read_list(struct om_list *list, omino_error *error);

/* Refuses a label that is a number other than the item's `position`, counted from 0 or from 1: the
 * list has been sorted or filtered, and its order may mean nothing. */
omino_status om_check_position(struct om_list *list, struct om_item item, size_t position,
                               omino_error *error);

enum { OM_MOST_NUMBERS = 64 };

/* Reads a list of numbers, and keeps its items. */
omino_status om_read_numbers(const struct om_text *text, struct om_list *list,
                             struct om_item items[OM_MOST_NUMBERS], omino_error *error);

#endif
