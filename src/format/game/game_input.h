/* Reads what games are given: queues, boards and agents. */
#ifndef OM_FORMAT_GAME_GAME_INPUT_H
#define OM_FORMAT_GAME_GAME_INPUT_H

#include "agent/agent.h"
#include "format/fumen/fumen.h"
#include "format/text/text.h"
#include "game/paint.h"

enum { OM_WEIGHTS_VERSION = 1 };

/* Piece letters in either case, run together or as a list. Release `*pieces` with free(). */
omino_status om_read_queue(const struct om_text *text, uint8_t **pieces, size_t *count,
                           omino_error *error);

/* The same from a string, which messages call `name`. */
omino_status om_parse_queue(const char *name, const char *letters, const omino_notes *notes,
                            uint8_t **pieces, size_t *count, omino_error *error);

/* The same from a file. */
omino_status om_load_queue(const char *path, const omino_notes *notes, uint8_t **pieces,
                           size_t *count, omino_error *error);

/* One letter, under rules that have a hold. NULL or "" is OM_NO_PIECE under any. */
omino_status om_parse_hold(const char *letter, const struct om_rules *rules, int *piece,
                           omino_error *error);

/* Refuses a rate that is out of range, or that the rules have no use for. */
omino_status om_set_garbage(struct om_setup *setup, double rows_a_piece, omino_error *error);

/* Likewise for the level to start at. 0 is the first, under any rules. */
omino_status om_set_level(struct om_setup *setup, uint64_t level, omino_error *error);

/* All that the options say but the board, the pieces and the seed. The setup borrows `*rules`. */
omino_status om_read_setup(const omino_game_options *options, struct om_rules *rules,
                           struct om_setup *setup, omino_error *error);

/* The run's seed deals, so options that chose another would get games that they did not ask for. */
omino_status om_check_seed(uint64_t seed, const omino_run *run, omino_error *error);

/* A board as it is drawn, full rows included. */
struct om_drawn_board {
    /* The caller sets these, the board's height, and its width or 0 to take any. */
    size_t page;          /* of a fumen, from 1; 0 is the first too, and suits any text */
    bool keeps_full_rows; /* if not, they are refused in rows of text, and cleared in a fumen */
    bool takes_lines;     /* if not, a line that gives `lines` is noted as skipped */

    struct om_board board;
    struct om_paint paint;
    int lines; /* to clear, as solution-finder's field files start with; 0 if it is not given */

    /* Of a fumen's page: what is left of its quiz, or else the comment that it states itself. */
    char comment[OM_FUMEN_MAX_COMMENT + 1];
};

/* Rows from the top down to the floor, split by newlines or '/'; or a fumen's field, with its piece
 * if the page locks it. */
omino_status om_read_drawn_board(const struct om_text *text, struct om_drawn_board *drawn,
                                 omino_error *error);

/* The same for the blocks alone, with no full row. */
omino_status om_read_board(const struct om_text *text, struct om_board *board, omino_error *error);

/* Of boards that blank lines split, the one from line `first` on, with the comments that stand
 * apart above it or at the text's end. The next starts at `*end`. */
struct om_text om_next_board_text(const struct om_text *text, size_t first, size_t *end);

/* A JSON object, or just the weights as numbers in the order of the features. */
omino_status om_read_weights(const struct om_text *text, struct om_agent *agent,
                             omino_error *error);

/* A built-in name or the path of a weights file, for an agent that can play in `setup`. */
omino_status om_find_agent(const char *name, const struct om_setup *setup, const omino_notes *notes,
                           struct om_agent *agent, omino_error *error);

/* The same for a name that is not built in. */
omino_status om_load_agent(const char *name, const omino_notes *notes, struct om_agent *agent,
                           omino_error *error);

#endif
