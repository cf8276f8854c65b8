/* The bot's search on the clock: when it thinks, and for how long. */
#ifndef CLI_VERSUS_THINKER_H
#define CLI_VERSUS_THINKER_H

#include "versus/lines.h"

#include "agent/agent.h"
#include "agent/versus/beam.h"
#include "format/game/protocol.h"

struct versus_thinker {
    /* The caller sets these, and leaves the rest 0. */
    const struct om_scorer *scorer;
    struct om_agent agent;
    struct om_beam *beam; /* NULL for an agent that does not search */
    struct om_run run;
    double seconds;      /* for a move; INFINITY if only nodes count */
    uint64_t nodes;      /* for a move; UINT64_MAX if only time counts */
    bool can_be_hurried; /* by a front end that keeps the time itself */

    struct om_position position;
    bool has_position;
    bool has_followed;          /* the position is the beam's root */
    bool is_done;               /* the budget is spent, or nothing is left to search */
    double started, busy;       /* with this position: since when, and for how long */
    double unasked_at;          /* when the input was last seen empty */
    uint64_t valued, inherited; /* placements: for this position, and kept from the last */
    double pace; /* how long a first sweep is planned to last; it follows the front end's waits */
    double allowance; /* for a move whose `suggest` comes with the position */
    double nodes_a_second;
};

/* To be called when `position` has been set or changed. */
void versus_restart_clock(struct versus_thinker *thinker);

bool versus_wants_to_think(const struct versus_thinker *thinker);

/* Thinks for a while, but only until `input` is ready. */
void versus_think(struct versus_thinker *thinker, const struct versus_lines *input);

/* Thinks to the end, and fills in a suggestion. It has no move only if no piece can be played. */
void versus_suggest(struct versus_thinker *thinker, struct om_message *suggestion);

#endif
