#ifndef OM_FORMAT_GAME_PATTERN_INPUT_H
#define OM_FORMAT_GAME_PATTERN_INPUT_H

#include "clear/pattern.h"
#include "format/text/text.h"

/* Patterns such as "T,[^T]p2,*!", split by ';' or newlines; '#' starts a comment, or a quiz,
 * whose held piece comes first. That piece is refused unless `hold_is_free`. Each must give
 * `least_length` pieces or more, and all as many. Release `*patterns` with free(), also after a
 * failure. */
omino_status om_read_patterns(const struct om_text *text, int least_length, bool hold_is_free,
                              struct om_queue_pattern **patterns, size_t *count,
                              omino_error *error);

#endif
