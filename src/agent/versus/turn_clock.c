#include "agent/versus/turn_clock.h"

#include <assert.h>
#include <math.h>

/* Some bots have no move until they have searched for a moment, so they are asked again. */
static const double seconds_for_a_first_move = 0.1, seconds_between_asking = 0.001;

static double due(const struct om_turn_clock *clock)
{
    return clock->started + clock->control.think;
}

void om_turn_start(struct om_turn_clock *clock, struct om_time_control control, double now)
{
    clock->control = control;
    clock->started = now;
    clock->ask_at =
        clock->asks_at_once ? now : now + control.think * OM_PERCENT_BEFORE_ASKING / 100;
}

/* If the referee itself was held up, as by Ctrl-Z, that is no fault of the bot. */
double om_turn_deadline(const struct om_turn_clock *clock, double now)
{
    return fmax(due(clock), now) + clock->control.timeout;
}

bool om_turn_ask_again(struct om_turn_clock *clock, double now)
{
    clock->ask_at = now + seconds_between_asking;
    return now <= due(clock) + seconds_for_a_first_move;
}

void om_turn_end(struct om_turn_clock *clock, double now)
{
    assert(now >= clock->started);
    clock->replies++;
    clock->overruns += now > due(clock) + clock->control.slack;
    clock->seconds += now - clock->started;
}
