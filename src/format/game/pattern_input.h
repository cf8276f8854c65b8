#ifndef OM_FORMAT_GAME_PATTERN_INPUT_H
#define OM_FORMAT_GAME_PATTERN_INPUT_H

#include "clear/pattern.h"
#include "format/text/text.h"

struct om_pattern_needs {
    int length;         /* the fewest pieces */
    bool hold_is_free;  /* if not, a quiz may have no held piece */
    bool is_for_setups; /* and not for a clear; messages say which */
};

/* Patterns such as "T,[^T]p2,*!", split by ';' or newlines; '#' starts a comment, or a quiz,
 * whose held piece comes first. All must give as many pieces. Release `*patterns` with free(), also
 * after a failure. */
omino_status om_read_patterns(const struct om_text *text, struct om_pattern_needs needs,
                              struct om_queue_pattern **patterns, size_t *count,
                              omino_error *error);

#endif
