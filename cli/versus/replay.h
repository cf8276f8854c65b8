/* The games of a match as one fumen: game by game, and within each game bot by bot. */
#ifndef CLI_VERSUS_REPLAY_H
#define CLI_VERSUS_REPLAY_H

#include "format/fumen/fumen.h"
#include "format/text/output.h"

/* Start from {0}. */
struct versus_replay {
    struct om_fumen_page *pages; /* which own their comments */
    size_t count, capacity;
    bool is_cut;     /* pages past OM_FUMEN_MAX_PAGES were left out */
    bool is_starved; /* pages were lost for lack of memory, so it cannot be written */
};

/* A piece above the fumen's field is left out. */
OM_PRINTF(4)
void versus_replay_add(struct versus_replay *replay, const struct om_paint *paint,
                       struct om_pose piece, const char *format, ...);

/* Moves the pages of `part` to the end of `replay`. */
void versus_replay_take(struct versus_replay *replay, struct versus_replay *part);

void versus_replay_free(struct versus_replay *replay);

om_writer_fn versus_write_replay;

#endif
