/* One wide sweep is better than many narrow ones, so each is planned to last until the reply is
 * expected. Under a budget of nodes alone nothing happens before `suggest`, so that the moves do
 * not depend on when messages arrive.
 *
 * Front ends come in two kinds. Some wait before they send `suggest`, and want the reply at once.
 * Others send it with the position, and leave the timing to the bot. One of the first kind can look
 * like the second, after garbage or when the bot is woken late. So the time for a `suggest` that
 * comes with the position doubles after each such one, and halves after each other one, down to
 * what the front end has waited. */
#include "versus/thinker.h"

#include "report.h"

#include <math.h>

enum { MOST_SUGGESTED = 5, CLOSING_NODES = 1500 };

/* Guesses for the first move, after which both are measured. */
static const double first_nodes_a_second = 5e6, first_pace = 0.004;

/* The rest of the time is for the closing sweep and the reply. */
static const double share_for_thinking = 0.96;

/* A `suggest` that comes sooner was sent with the position, and leaves the timing to the bot. */
static const double shortest_deliberate_wait = 0.002;

struct sweep {
    struct versus_thinker *thinker;
    const struct versus_lines *input; /* or NULL */
    double end;
};

void versus_restart_clock(struct versus_thinker *thinker)
{
    thinker->has_position = true;
    thinker->has_followed = thinker->is_done = false;
    thinker->started = thinker->unasked_at = om_clock();
    thinker->busy = 0;
    thinker->valued = 0;
    if (!thinker->pace) {
        thinker->pace = first_pace;
        thinker->allowance = thinker->seconds;
        thinker->nodes_a_second = first_nodes_a_second;
    }
}

bool versus_wants_to_think(const struct versus_thinker *thinker)
{
    return thinker->beam && thinker->has_position && !thinker->is_done &&
           isfinite(thinker->seconds);
}

static uint64_t nodes_left(void *context)
{
    const struct sweep *sweep = context;
    double now = om_clock();
    if (sweep->input && versus_wait(sweep->input, 1, 0) == 0)
        return 0;
    if (sweep->input)
        sweep->thinker->unasked_at = now;
    return (uint64_t)(fmax(sweep->end - now, 0) * sweep->thinker->nodes_a_second);
}

/* Without a sweep, the clock is not looked at. Gives the placements that were valued. */
static uint64_t widen(struct versus_thinker *thinker, uint64_t nodes, struct sweep *sweep)
{
    double started = om_clock();
    if (!thinker->has_followed) {
        om_beam_follow(thinker->beam, &thinker->position, thinker->run.given.seed);
        thinker->inherited = om_beam_size(thinker->beam);
        thinker->has_followed = true;
    }
    nodes = OM_MIN(nodes, thinker->nodes - OM_MIN(thinker->valued, thinker->nodes));
    uint64_t valued =
        om_beam_widen(thinker->beam, &(struct om_widening){nodes, &thinker->run,
                                                           sweep ? nodes_left : NULL, sweep});
    double seconds = om_clock() - started;
    thinker->valued += valued;
    thinker->busy += seconds;
    if (valued > 4 * CLOSING_NODES)
        thinker->nodes_a_second += ((double)valued / seconds - thinker->nodes_a_second) / 4;
    return valued;
}

/* One sweep, which is planned to end `seconds` after the position came. */
static void sweep_for(struct versus_thinker *thinker, double seconds,
                      const struct versus_lines *input)
{
    struct sweep sweep = {thinker, input, thinker->started + seconds};
    bool is_exhausted = !widen(thinker, UINT64_MAX, &sweep) && nodes_left(&sweep);
    thinker->is_done =
        is_exhausted || om_clock() >= thinker->started + thinker->seconds * share_for_thinking;
}

void versus_think(struct versus_thinker *thinker, const struct versus_lines *input)
{
    double seconds = thinker->seconds * share_for_thinking;
    if (thinker->can_be_hurried)
        seconds = fmin(seconds, fmax(thinker->pace, 1.5 * (om_clock() - thinker->started)));
    sweep_for(thinker, seconds, input);
}

/* The seconds from the position to the reply, for a `suggest` that has just been read. It may have
 * come long before, so only the last look at an empty input shows that the front end has waited. */
static double allot_time(struct versus_thinker *thinker)
{
    if (!thinker->can_be_hurried)
        return thinker->seconds;
    if (thinker->unasked_at - thinker->started < shortest_deliberate_wait) {
        double seconds = thinker->allowance;
        thinker->allowance = fmin(2 * seconds, thinker->seconds);
        return seconds;
    }
    double waited = om_clock() - thinker->started;
    thinker->pace = fmin(waited * share_for_thinking, 1.25 * thinker->pace);
    thinker->allowance = fmax(fmin(waited, thinker->seconds), thinker->allowance / 2);
    return 0;
}

static void think_to_the_end(struct versus_thinker *thinker)
{
    if (!isfinite(thinker->seconds)) {
        if (!thinker->is_done)
            widen(thinker, UINT64_MAX, NULL);
        thinker->is_done = true;
        return;
    }
    double seconds = allot_time(thinker) * share_for_thinking;
    while (!thinker->is_done && om_clock() < thinker->started + seconds)
        sweep_for(thinker, seconds, NULL);
    widen(thinker, CLOSING_NODES, NULL); /* follows up what an unfinished sweep has found */
}

static void suggest_by_search(struct versus_thinker *thinker, struct om_message *suggestion)
{
    think_to_the_end(thinker);
    struct om_line_of_play lines[MOST_SUGGESTED];
    suggestion->move_count = om_beam_rank(thinker->beam, lines, MOST_SUGGESTED);
    if (!suggestion->move_count && om_beam_is_starved(thinker->beam))
        cli_fail("out of memory"); /* an empty list would claim that no piece can be played */
    for (int i = 0; i < suggestion->move_count; i++)
        suggestion->moves[i].placement = lines[i].placement;
    suggestion->nodes = (double)thinker->valued;
    suggestion->nodes_a_second = thinker->busy > 0 ? suggestion->nodes / thinker->busy : 0;
    if (!suggestion->move_count)
        return;
    suggestion->depth = lines->depth;
    snprintf(suggestion->text, sizeof suggestion->text, "value %.2f; %llu nodes reused",
             (double)lines->value_ahead / OM_ROW_OF_ATTACK, (unsigned long long)thinker->inherited);
}

static void suggest_by_agent(const struct versus_thinker *thinker, struct om_message *suggestion)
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
    suggestion->moves[suggestion->move_count++].placement = plan.placement;
    suggestion->depth = thinker->agent.beam ? 2 : 1;
}

void versus_suggest(struct versus_thinker *thinker, struct om_message *suggestion)
{
    *suggestion = (struct om_message){OM_SUGGESTION_MESSAGE};
    if (thinker->has_position && thinker->beam)
        suggest_by_search(thinker, suggestion);
    else if (thinker->has_position)
        suggest_by_agent(thinker, suggestion);
}
