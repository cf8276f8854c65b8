/* Reads the position that a game or a suggestion starts from. */
#ifndef OM_FORMAT_GAME_SITUATION_H
#define OM_FORMAT_GAME_SITUATION_H

#include "agent/history.h"
#include "format/game/game_input.h"

/* From the game's `board`, or empty. If the game gives no width, the setup takes the board's. */
omino_status om_read_board_option(const omino_game_options *game, size_t page,
                                  struct om_setup *setup, struct om_drawn_board *drawn,
                                  omino_error *error);

struct om_situation_request {
    const char *queue;      /* letters or a quiz; NULL: the quiz of the board's fumen, if any */
    const char *queue_name; /* what messages call it */
    const char *hold;       /* or NULL */
    const omino_notes *notes;
};

struct om_given_situation {
    struct om_situation position; /* its queue is NULL if none was given */
    char *letters;                /* the queue as it was given, or NULL */
};

/* Release `*given` with om_situation_free(), after a failure too. */
omino_status om_read_situation(const struct om_drawn_board *drawn,
                               const struct om_situation_request *request,
                               const struct om_rules *rules, struct om_given_situation *given,
                               omino_error *error);

/* The same with the setup, from a caller's options. `*given` comes as {0}. */
omino_status om_read_situation_options(const omino_game_options *game, size_t page,
                                       struct om_rules *rules, struct om_setup *setup,
                                       struct om_given_situation *given, omino_error *error);

void om_situation_free(struct om_given_situation *given);

#endif
