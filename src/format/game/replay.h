/* Games as one fumen, with a page for each piece. */
#ifndef OM_FORMAT_GAME_REPLAY_H
#define OM_FORMAT_GAME_REPLAY_H

#include "agent/history.h"
#include "format/fumen/fumen.h"
#include "format/text/output.h"

/* Start from {0}. */
struct om_replay {
    struct om_fumen_page *pages; /* which own their comments */
    size_t count, capacity;
    bool is_cut;     /* it lacks pages past OM_FUMEN_MAX_PAGES, or past a history's end */
    bool is_starved; /* pages were lost for lack of memory, so it cannot be written */
};

/* Refuses a game whose start, or whose rows in sight, a fumen's field cannot hold. */
omino_status om_check_fits_fumen(const struct om_game *game, omino_error *error);

/* A piece above the fumen's field is left out. */
OM_PRINTF(4)
void om_replay_add(struct om_replay *replay, const struct om_paint *paint, struct om_pose piece,
                   const char *format, ...);

/* A page for each move, whose comment is a quiz of the hold and the pieces in sight. Then one with
 * the last board, and `closing` as its comment. */
void om_replay_add_history(struct om_replay *replay, const struct om_history *history,
                           const char *closing);

/* Moves the pages of `part` to the end of `replay`. */
void om_replay_take(struct om_replay *replay, struct om_replay *part);

void om_replay_free(struct om_replay *replay);

/* Release `*text` with free(). */
omino_status om_replay_text(const struct om_replay *replay, char **text, omino_error *error);

om_writer_fn om_write_replay;

#endif
