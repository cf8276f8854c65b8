/* What the readers of a board's forms share. Each takes `drawn` as om_read_drawn_board() does. */
#ifndef OM_FORMAT_GAME_BOARD_PARTS_H
#define OM_FORMAT_GAME_BOARD_PARTS_H

#include "format/game/game_input.h"

#define OM_FULL_MARKS "#Xx"
#define OM_MARKS OM_FULL_MARKS "._"
#define OM_BETWEEN_CELLS " \t,;|\""
#define OM_BLOCK_LETTERS "GgIJLOSTZijlostz"
#define OM_BOARD_CELLS OM_MARKS "01" OM_BLOCK_LETTERS

/* What rows of a character a cell are made of. */
#define OM_ROW_CHARACTERS OM_BOARD_CELLS OM_BETWEEN_CELLS "/"

/* `text` has no comments among its rows, which start after `titles` lines. */
omino_status om_read_board_rows(const struct om_text *text, size_t titles,
                                struct om_drawn_board *drawn, omino_error *error);

/* Takes a page of the fumen that was read from `text`. */
omino_status om_take_fumen_page(const struct om_text *text, const struct om_fumen *fumen,
                                struct om_drawn_board *drawn, omino_error *error);

/* Notes a piece that it left out. */
void om_note_loose_piece(const struct om_text *text, const struct om_fumen *fumen,
                         const struct om_drawn_board *drawn);

/* In a board '#' is both a block and the mark of a comment. Does the text have a row as
 * solution-finder writes them, which shows that its blocks are letters? */
bool om_has_lettered_blocks(const struct om_text *text);

/* The comment that follows the cells of a row, or NULL. */
const char *om_comment_after_row(const struct om_line *line, bool has_lettered_blocks);

/* Is the whole line a comment, even among rows? */
bool om_is_board_comment(const struct om_line *line, bool has_lettered_blocks);

#endif
