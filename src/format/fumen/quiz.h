/* A quiz is a fumen's way to state a queue: "#Q=[T](I)OL" has T on hold, I falling, and O and L to
 * come. Either bracket may be empty. What follows a ';' is the comment once the pieces are used. */
#ifndef OM_FORMAT_FUMEN_QUIZ_H
#define OM_FORMAT_FUMEN_QUIZ_H

#include "format/fumen/fumen.h"

#define OM_QUIZ_FORM                                                                               \
    "a quiz looks like #Q=[T](I)OL, with the hold in [] and the falling piece in ()"

struct om_quiz {
    int hold, falling; /* or OM_NO_PIECE */
    const char *next;  /* the text after the brackets */
};

/* Does it start with "#Q="? */
bool om_is_quiz(const char *text);

/* False if it does not start with a quiz's mark and brackets. */
bool om_read_quiz(const char *text, struct om_quiz *quiz);

/* Writes the falling piece and the next ones as letters, in no more room than the quiz's text has.
 * Gives the text after them. */
const char *om_quiz_letters(const struct om_quiz *quiz, char *letters);

/* If the page locks a piece of its quiz, writes the comment that the next page takes over.
 * `comment` may be the page's own. */
bool om_quiz_after(const struct om_fumen_page *page, char comment[OM_FUMEN_MAX_COMMENT + 1]);

#endif
