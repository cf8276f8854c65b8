/* The search is an anytime algorithm: each widening of the beam leaves a move to answer with. One
 * large widening is better than many small ones, so each is planned to last until the reply is
 * expected, at the measured number of placements a second. Under a budget of nodes alone nothing
 * happens before `suggest`, so that the moves do not depend on when messages arrive.
 *
 * Front ends of the Tetris Bot Protocol come in two kinds. Some wait before they send `suggest`,
 * and want the reply at once. Others send it with the position, and leave the timing to the bot.
 * One of the first kind can look like the second, after garbage or when the bot is woken late. So
 * the time for a `suggest` that comes with the position doubles after each such one, and halves
 * after each other one, down to what the front end has waited. */
#include "agent/versus/thinker.h"

#include "base/error.h"

#include <assert.h>
#include <math.h>

/* A last, small widening follows up what one that was cut short has found. */
enum { CLOSING_NODES = 1500 };

/* Guesses for the first move, after which both are measured. */
static const double first_nodes_a_second = 5e6, first_pace = 0.004;

/* The rest of the time is for the closing widening and the reply. */
static const double share_for_thinking = 0.96;

/* A `suggest` that comes sooner was sent with the position, and leaves the timing to the bot. */
static const double shortest_deliberate_wait = 0.002;

/* When a widening must end. */
struct deadline {
    struct om_thinker *thinker;
    double end;
    bool yields; /* to a message, if that comes sooner */
};

static double now_of(const struct om_thinker *thinker)
{
    return thinker->host.now(thinker->host.context);
}

void om_thinker_restart(struct om_thinker *thinker)
{
    thinker->has_position = true;
    thinker->has_followed = thinker->is_done = false;
    thinker->started = thinker->unasked_at = now_of(thinker);
    thinker->busy = 0;
    thinker->valued = 0;
    if (!thinker->pace) {
        thinker->pace = first_pace;
        thinker->allowance = thinker->seconds;
        thinker->nodes_a_second = first_nodes_a_second;
    }
}

bool om_thinker_wants_to_think(const struct om_thinker *thinker)
{
    return thinker->beam && thinker->has_position && !thinker->is_done &&
           isfinite(thinker->seconds);
}

static uint64_t nodes_left(void *context)
{
    const struct deadline *deadline = context;
    struct om_thinker *thinker = deadline->thinker;
    double now = now_of(thinker);
    if (deadline->yields) {
        if (thinker->host.has_message(thinker->host.context))
            return 0;
        thinker->unasked_at = now;
    }
    return (uint64_t)(fmax(deadline->end - now, 0) * thinker->nodes_a_second);
}

/* Gives the placements that were valued. Without a deadline, the time does not affect them. */
static uint64_t widen(struct om_thinker *thinker, uint64_t nodes, struct deadline *deadline)
{
    double started = now_of(thinker);
    if (!thinker->has_followed) {
        om_beam_follow(thinker->beam, &thinker->position, thinker->seed);
        thinker->inherited = om_beam_size(thinker->beam);
        thinker->has_followed = true;
    }
    nodes = OM_MIN(nodes, thinker->nodes - OM_MIN(thinker->valued, thinker->nodes));
    uint64_t valued =
        om_beam_widen(thinker->beam, &(struct om_widening){nodes, thinker->run,
                                                           deadline ? nodes_left : NULL, deadline});
    double seconds = now_of(thinker) - started;
    thinker->valued += valued;
    thinker->busy += seconds;
    if (valued > 4 * CLOSING_NODES && seconds > 0) /* a browser's clock is coarse */
        thinker->nodes_a_second += ((double)valued / seconds - thinker->nodes_a_second) / 4;
    return valued;
}

/* One widening, which is planned to end `seconds` after the position came. */
static void widen_for(struct om_thinker *thinker, double seconds, bool yields)
{
    struct deadline deadline = {thinker, thinker->started + seconds, yields};
    bool is_exhausted = !widen(thinker, UINT64_MAX, &deadline) && nodes_left(&deadline);
    thinker->is_done =
        is_exhausted || now_of(thinker) >= thinker->started + thinker->seconds * share_for_thinking;
}

void om_thinker_think(struct om_thinker *thinker)
{
    assert(om_thinker_wants_to_think(thinker));
    double seconds = thinker->seconds * share_for_thinking;
    if (thinker->can_be_hurried)
        seconds = fmin(seconds, fmax(thinker->pace, 1.5 * (now_of(thinker) - thinker->started)));
    widen_for(thinker, seconds, true);
}

/* The seconds from the position to the reply, for a `suggest` that has just been read. It may have
 * come long before, so only the last look that found no message shows that the front end has
 * waited. */
static double allot_time(struct om_thinker *thinker)
{
    if (!thinker->can_be_hurried)
        return thinker->seconds;
    if (thinker->unasked_at - thinker->started < shortest_deliberate_wait) {
        double seconds = thinker->allowance;
        thinker->allowance = fmin(2 * seconds, thinker->seconds);
        return seconds;
    }
    double waited = now_of(thinker) - thinker->started;
    thinker->pace = fmin(waited * share_for_thinking, 1.25 * thinker->pace);
    thinker->allowance = fmax(fmin(waited, thinker->seconds), thinker->allowance / 2);
    return 0;
}

static void think_to_the_end(struct om_thinker *thinker)
{
    if (!isfinite(thinker->seconds)) {
        if (!thinker->is_done)
            widen(thinker, UINT64_MAX, NULL);
        thinker->is_done = true;
        return;
    }
    double seconds = allot_time(thinker) * share_for_thinking;
    while (!thinker->is_done && now_of(thinker) < thinker->started + seconds)
        widen_for(thinker, seconds, false);
    widen(thinker, CLOSING_NODES, NULL);
}

static omino_status suggest_by_search(struct om_thinker *thinker, struct om_suggestion *suggestion,
                                      omino_error *error)
{
    think_to_the_end(thinker);
    struct om_line_of_play lines[OM_MOST_SUGGESTED];
    suggestion->count = om_beam_rank(thinker->beam, lines, OM_MOST_SUGGESTED);
    suggestion->valued = thinker->valued;
    suggestion->inherited = thinker->inherited;
    suggestion->seconds = thinker->busy;
    if (!suggestion->count) /* which would claim that no piece can be played */
        return om_beam_is_starved(thinker->beam) ? om_no_memory(error) : OMINO_OK;
    for (int i = 0; i < suggestion->count; i++)
        suggestion->placements[i] = lines[i].placement;
    suggestion->depth = lines->depth;
    suggestion->value = (double)lines->value_ahead / OM_ROW_OF_ATTACK;
    return OMINO_OK;
}

static void suggest_by_agent(const struct om_thinker *thinker, struct om_suggestion *suggestion)
{
    const struct om_position *position = &thinker->position;
    bool has_only_hold = !position->queue_length && position->hold != OM_NO_PIECE;
    struct om_game game;
    om_game_start(&game, &thinker->scorer->setup, &position->board,
                  has_only_hold ? om_queue_dealer(&position->hold, 1)
                                : om_queue_dealer(position->queue, position->queue_length));
    game.hold = has_only_hold ? OM_NO_PIECE : position->hold;
    game.streak = position->streak;
    if (game.phase != OMINO_PHASE_PLAYING)
        return;
    struct om_plan plan;
    thinker->agent.method->plan(&thinker->agent, thinker->scorer, &game, &plan);
    suggestion->placements[suggestion->count++] = plan.placement;
    suggestion->depth = thinker->agent.beam ? 2 : 1;
}

omino_status om_thinker_suggest(struct om_thinker *thinker, struct om_suggestion *suggestion,
                                omino_error *error)
{
    *suggestion = (struct om_suggestion){0};
    if (thinker->has_position && thinker->beam)
        return suggest_by_search(thinker, suggestion, error);
    if (thinker->has_position)
        suggest_by_agent(thinker, suggestion);
    return OMINO_OK;
}
