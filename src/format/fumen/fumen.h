/* Fumen, the text in which players share boards: pages with a field, a piece and a comment. */
#ifndef OM_FORMAT_FUMEN_FUMEN_H
#define OM_FORMAT_FUMEN_FUMEN_H

#include "base/memory.h"
#include "format/text/text.h"
#include "game/paint.h"

enum {
    OM_FUMEN_WIDTH = 10,
    OM_FUMEN_HEIGHT = 23,
    OM_FUMEN_MAX_PAGES = 1000000,
    OM_FUMEN_MAX_COMMENT = 4095 /* characters, once escaped; so it is as many bytes at most */
};

struct om_fumen_page {
    const char *comment;                            /* UTF-8; NULL is written like "" */
    uint8_t field[OM_FUMEN_HEIGHT][OM_FUMEN_WIDTH]; /* colours, by y and x; without the piece */
    uint8_t garbage[OM_FUMEN_WIDTH];                /* the row that waits under the floor */
    struct om_pose piece;                           /* of OM_NO_PIECE if there is none */
    bool locks;           /* the next page starts with the piece placed and full rows cleared, */
    bool rises, mirrors;  /* and then with these done */
    bool colored;         /* viewers take guideline colours if the first page says so */
    bool has_own_comment; /* as read: it is not taken over from the page before */
};

/* A page that locks, with the part of `paint` that fits and no piece. `paint` may be NULL. */
struct om_fumen_page om_fumen_page_of(const struct om_paint *paint);

/* The reverse: the page's field, without its piece. */
struct om_paint om_fumen_paint(const struct om_fumen_page *page);

struct om_point om_fumen_piece_cell(struct om_pose piece, int index);

/* Does the piece lie within a field of that height? */
bool om_fumen_fits_under(struct om_pose piece, int height);

static inline bool om_fumen_fits(struct om_pose piece)
{
    return om_fumen_fits_under(piece, OM_FUMEN_HEIGHT);
}

/* Moves the page's piece, if it has one, into its field. */
void om_fumen_place(struct om_fumen_page *page);

void om_fumen_clear_rows(struct om_fumen_page *page);

/* Leaves the field from which the next page starts. */
void om_fumen_turn_page(struct om_fumen_page *page);

/* Gives "v115@...", to be released with free(). Refuses what could not be read back: too many
 * pages, a piece that does not fit, and a comment that is not UTF-8 or is too long. */
omino_status om_fumen_write(const struct om_fumen_page *pages, size_t count, char **text,
                            omino_error *error);

struct om_fumen {
    struct om_fumen_page *pages; /* at least one */
    size_t page_count;
    struct om_pool comments;
    const struct om_line *first_line, *last_line; /* of the text that it was read from */
    const char *end;                              /* within the last */
};

/* Is there the start of a fumen of any version in it, such as "v115@"? */
bool om_is_fumen(const char *text);

/* The same, outside the comments that '#' or "//" start. */
bool om_has_fumen(const struct om_text *text);

/* Reads the text's one fumen, of version 115 or 110. It may be inside a URL or a sentence, or
 * broken over lines. Release it with om_fumen_free(), unless this fails. */
omino_status om_fumen_read(const struct om_text *text, struct om_fumen *fumen, omino_error *error);
void om_fumen_free(struct om_fumen *fumen);

/* Notes the words after the fumen and each line around it, but for `used`, which may be NULL. */
void om_fumen_note_rest(const struct om_text *text, const struct om_fumen *fumen,
                        const struct om_line *used);

#endif
