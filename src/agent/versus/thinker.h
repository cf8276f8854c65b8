/* The bot's time management: when it thinks, and for how long. It reads no clock of its own. */
#ifndef OM_AGENT_VERSUS_THINKER_H
#define OM_AGENT_VERSUS_THINKER_H

#include "agent/agent.h"
#include "agent/versus/beam.h"

/* What the thinker asks its host. Time passes during a search, so one `now` would not do. Both are
 * called several times a millisecond, and only on the caller's thread. */
struct om_thinker_host {
    double (*now)(void *context); /* in seconds from any origin; it never goes back */
    bool (*has_message)(void *context);
    void *context;
};

struct om_thinker {
    /* The caller sets these, and leaves the rest 0. */
    struct om_thinker_host host;
    const struct om_scorer *scorer;
    struct om_agent agent;
    struct om_beam *beam; /* NULL for an agent that does not search */
    struct om_run *run;   /* for its threads; NULL: none */
    uint64_t seed;        /* of the pieces that are guessed to follow the queue */
    double seconds;       /* for a move; INFINITY if only nodes count */
    uint64_t nodes;       /* for a move; UINT64_MAX if only time counts */
    bool can_be_hurried;  /* by a front end that keeps the time itself */

    struct om_position position;
    bool has_position;
    bool has_followed;          /* the position is the beam's root */
    bool is_done;               /* the budget is spent, or nothing is left to search */
    double started, busy;       /* with this position: since when, and for how long */
    double unasked_at;          /* when the host last had no message */
    uint64_t valued, inherited; /* placements: for this position, and kept from the last */
    double pace;      /* how long a first widening should last; it follows the front end's waits */
    double allowance; /* the seconds for a move whose `suggest` comes with the position */
    double nodes_a_second;
};

enum { OM_MOST_SUGGESTED = 5 };

struct om_suggestion {
    struct om_pose placements[OM_MOST_SUGGESTED]; /* the best first */
    int count;                                    /* 0 only if no piece can be played */
    int depth;                                    /* the placements in the best line */

    /* Only from a search. */
    uint64_t valued, inherited;
    double seconds; /* that it searched */
    double value;   /* of the best line, in rows of attack */
};

/* To be called when `position` has been set or changed. The time for a move counts from here. */
void om_thinker_restart(struct om_thinker *thinker);

bool om_thinker_wants_to_think(const struct om_thinker *thinker);

/* Only if it wants to. Thinks for a while, but no longer than until the host has a message. */
void om_thinker_think(struct om_thinker *thinker);

/* Thinks for what is left of the move's budget, and answers. Fails only for lack of memory. */
omino_status om_thinker_suggest(struct om_thinker *thinker, struct om_suggestion *suggestion,
                                omino_error *error);

#endif
