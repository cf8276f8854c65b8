/* Flat lists as people save them: in a row or a column, in brackets, or with pandas' labels. */
#ifndef OM_FORMAT_LIST_H
#define OM_FORMAT_LIST_H

#include "format/scanner.h"

/* What numbers are made of, for om_count_titles(). */
#define OM_NUMBER_CHARACTERS "0123456789.+-eE"

struct om_list {
    struct om_scanner scanner;
    bool is_in_brackets, has_index;
    const struct om_line *indexed; /* the last line whose index has been passed */
};

/* Starts after the titles, and past any "name = [". Items are made of `characters`. */
struct om_list om_list_start(const struct om_text *text, const char *characters);

/* Gives the next item without its quotes, which lies in `list->scanner.line`; or at the end, one
 * with no text. */
omino_status om_list_next(struct om_list *list, struct om_span *item, omino_error *error);

#endif
