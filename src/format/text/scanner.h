/* Walks over literals as Python and JSON write them, across lines and past # comments. */
#ifndef OM_FORMAT_TEXT_SCANNER_H
#define OM_FORMAT_TEXT_SCANNER_H

#include "format/text/text.h"

struct om_scanner {
    const struct om_text *text;
    const struct om_line *line;
    const char *at;
};

/* Where the literal that one of `openings` starts is in a line such as "[", "x = [" or
 * "np.array([". NULL if the line has another form. */
const char *om_literal_start(const struct om_line *line, const char *openings);

/* Moves to the next character that means something, and gives it; NUL at the end of the text. */
char om_scan_peek(struct om_scanner *scanner);

/* Steps over the next character if it is `wanted`. */
bool om_scan_take(struct om_scanner *scanner, char wanted);

/* Steps over a [ or a (, and gives the bracket that closes it; NUL if neither is next. */
char om_scan_opening(struct om_scanner *scanner);

/* Steps over a word or a number, and gives it without its quotes or numpy's "np.int64(...)". At
 * punctuation it stays, and the span's text is NULL. */
struct om_span om_scan_word(struct om_scanner *scanner);

/* Steps over a count, which may be in quotes. */
omino_status om_scan_count(struct om_scanner *scanner, uint64_t least, uint64_t most,
                           uint64_t *count, omino_error *error);

/* Steps over what may follow a literal, such as ", dtype=int)", and refuses anything more. */
omino_status om_scan_finish(struct om_scanner *scanner, omino_error *error);

#define om_scan_refuse(scanner, error, ...)                                                        \
    om_text_refuse((scanner)->text, (scanner)->line, (scanner)->at, error, __VA_ARGS__)

#endif
