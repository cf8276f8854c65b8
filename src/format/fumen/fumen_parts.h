/* What the reader and the writer of fumen share. */
#ifndef OM_FORMAT_FUMEN_FUMEN_PARTS_H
#define OM_FORMAT_FUMEN_FUMEN_PARTS_H

#include "format/fumen/fumen.h"

#define OM_FUMEN_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

enum {
    OM_FUMEN_CELLS = (OM_FUMEN_HEIGHT + 1) * OM_FUMEN_WIDTH,
    /* A run is (its difference + OM_FUMEN_NO_CHANGE) * OM_FUMEN_CELLS + its length - 1. */
    OM_FUMEN_NO_CHANGE = 8,
    OM_FUMEN_UNCHANGED_FIELD = (OM_FUMEN_NO_CHANGE + 1) * OM_FUMEN_CELLS - 1,
    /* An action is a piece, a rotation, a position and flags, in mixed radix from the low end. */
    OM_FUMEN_PIECES = 8,
    OM_FUMEN_FLAG_UNIT = OM_FUMEN_PIECES * OM_TURN_COUNT * OM_FUMEN_CELLS,
    OM_FUMEN_COMMENT_BASE = 96
};

enum om_fumen_flag {
    OM_FUMEN_RISES = 1,
    OM_FUMEN_MIRRORS = 2,
    OM_FUMEN_COLORED = 4,
    OM_FUMEN_HAS_COMMENT = 8,
    OM_FUMEN_STAYS_LOOSE = 16
};

/* Fumen numbers the colours from 0 to 8 in its own order. */
int om_fumen_code_of(int color);
int om_fumen_color_of(int code);

/* The cell that is stored at `index`: row by row from the top, and the garbage last. */
uint8_t *om_fumen_cell(struct om_fumen_page *page, int index);

/* Between a piece and the part of an action below OM_FUMEN_FLAG_UNIT. */
int om_fumen_pack_piece(struct om_pose piece);
struct om_pose om_fumen_unpack_piece(int packed);

/* Where a fumen stands in a text. */
struct om_fumen_place {
    const struct om_line *line;
    const char *at;
};

/* The character at `at`, which a URL may write as %XX. */
char om_fumen_character(const char *at, int *length);

/* Finds the prefix of the one fumen outside comments, and refuses none or several. */
omino_status om_fumen_find(const struct om_text *text, struct om_fumen_place *start,
                           omino_error *error);

/* Is the word at `at` more likely some of a fumen's digits than prose? */
bool om_fumen_looks_like_digits(const char *at);

/* As JavaScript's escape(). `escaped` has room for OM_FUMEN_MAX_COMMENT characters and a NUL. */
omino_status om_fumen_escape(const char *comment, char *escaped, omino_error *error);

/* As its unescape(), in place. What UTF-8 in a C string cannot hold becomes U+FFFD. */
void om_fumen_unescape(char *text);

#endif
