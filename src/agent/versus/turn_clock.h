/* The referee's clock for one bot: when to ask for its move, and when a reply is late. It reads no
 * clock. Each `now` is in seconds from any origin, and never goes back.
 *
 *   start             ask   due     overrun               forfeit
 *     |---- think -----+-----|- slack -|                     |
 *                            |------------ timeout ----------|   */
#ifndef OM_AGENT_VERSUS_TURN_CLOCK_H
#define OM_AGENT_VERSUS_TURN_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* In seconds. */
struct om_time_control {
    double think;   /* from the position to the reply */
    double slack;   /* a reply that is later by more than this overruns, */
    double timeout; /* and one that is later by more than this forfeits */
};

/* `suggest` goes out a little early, so that the reply can be in time. */
enum { OM_PERCENT_BEFORE_ASKING = 97 };

/* Start from {0}. */
struct om_turn_clock {
    bool asks_at_once; /* the caller may set it, for a bot that thinks only when it is asked */
    struct om_time_control control;
    double started;
    double ask_at; /* until then the bot is left to think */

    uint64_t replies, overruns;
    double seconds; /* over all replies */
};

/* The bot is given its position. */
void om_turn_start(struct om_turn_clock *clock, struct om_time_control control, double now);

/* When a bot that is asked `now` forfeits. */
double om_turn_deadline(const struct om_turn_clock *clock, double now);

/* After a reply without a move: is the bot to be asked again? If so, `ask_at` says when. */
bool om_turn_ask_again(struct om_turn_clock *clock, double now);

/* Counts a reply that has a move. */
void om_turn_end(struct om_turn_clock *clock, double now);

#endif
