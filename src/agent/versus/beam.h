/* The versus search: a beam through hold and the queue that can be widened at any time, and that
 * keeps what lies behind the move that is played. */
#ifndef OM_AGENT_VERSUS_BEAM_H
#define OM_AGENT_VERSUS_BEAM_H

#include "agent/versus/position.h"
#include "agent/versus/terms.h"
#include "base/run.h"

struct om_beam;

/* For rules with kicks on 10x40; `setup` is borrowed. NULL when memory runs out. */
struct om_beam *om_beam_new(const struct om_setup *setup, const struct om_term_weights *weights);
void om_beam_free(struct om_beam *beam);

/* Makes `position` the root. If it is the old root or one move on, what still holds is kept. The
 * seed fixes the pieces that are guessed to follow the queue. */
void om_beam_follow(struct om_beam *beam, const struct om_position *position, uint64_t seed);

/* Starts anew from a game as it stands: its piece may have moved, or have come from hold. */
void om_beam_restart(struct om_beam *beam, const struct om_game *game);

struct om_widening {
    uint64_t nodes;     /* placements to value; it may take a few more */
    struct om_run *run; /* for its threads, which do not change the result; NULL: none */

    /* How many there is still time for, or NULL. It is asked several times a millisecond. */
    uint64_t (*nodes_left)(void *context);
    void *context;
};

/* One widening, from the root to the last piece. Gives the placements that it valued: 0 if nothing
 * is left to search, or no room. The root's own are always valued. */
uint64_t om_beam_widen(struct om_beam *beam, const struct om_widening *widening);

/* Has memory ever run out? The search goes on then, but narrower than it was asked to. */
bool om_beam_is_starved(const struct om_beam *beam);

/* A first move, and the best line that was found behind it. */
struct om_line_of_play {
    struct om_pose placement;
    int32_t value, value_ahead; /* after it, and at the end of the line */
    int depth;                  /* the placements in the line */
};

/* Gives up to `most` first moves, the deepest and best lines first; none if no piece can move. */
int om_beam_rank(const struct om_beam *beam, struct om_line_of_play *lines, int most);

enum { OM_LONGEST_LINE = 12 };

/* The best line that starts with one of those moves, as far as no piece is a guess. Gives its
 * length. */
int om_beam_line(const struct om_beam *beam, struct om_pose first,
                 struct om_pose line[OM_LONGEST_LINE]);

/* The placements that are valued and still of use, those of earlier roots included. */
uint64_t om_beam_size(const struct om_beam *beam);

#endif
