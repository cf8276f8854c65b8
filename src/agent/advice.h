/* What an agent would do in one position: its move, those that it weighed, and the line that it
 * plans. */
#ifndef OM_AGENT_ADVICE_H
#define OM_AGENT_ADVICE_H

#include "agent/history.h"
#include "agent/versus/thinker.h"

struct om_advice {
    /* The caller sets these, and leaves the rest 0. */
    struct om_agent agent;
    const struct om_scorer *scorer;
    double seconds;              /* that the versus agent may think; 0: its nodes alone count */
    struct om_thinker_host host; /* only the clock; a time of INFINITY ends the search */
    struct om_history line;      /* started from the position; its moves are added */

    struct om_plan plan;
    struct om_candidate candidates[OM_MAX_PLACEMENTS];
    int candidate_count; /* as the agent weighed them, repeats included */
    double utility;
};

/* For a game that goes on. The line has only pieces that the agent sees, and from any agent but the
 * versus one only the first move. With `seconds`, the agent's nodes become those that it valued.
 * Fails only for lack of memory. Either way, release `line.moves` with free(). */
omino_status om_advise(struct om_advice *advice, omino_error *error);

#endif
