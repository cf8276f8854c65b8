/* One wide sweep is better than many narrow ones, so each is planned to last until the reply is
 * expected. Under a budget of nodes alone nothing happens before `suggest`, so that the moves do
 * not depend on when messages arrive. */
#include "versus/thinker.h"

#include <math.h>

enum { MOST_SUGGESTED = 5, CLOSING_NODES = 1500 };

static const double first_nodes_a_second = 5e6, first_pace = 0.004;
static const double share_for_thinking = 0.96;

/* A `suggest` that comes sooner was sent with the position, and leaves the timing to the bot. */
static const double shortest_deliberate_wait = 0.002;

struct sweep {
    const struct versus_thinker *thinker;
    const struct versus_lines *input; /* or NULL */
    double end;
};

void versus_restart_clock(struct versus_thinker *thinker)
{
    thinker->has_position = true;
    thinker->has_followed = thinker->is_done = false;
    thinker->started = om_clock();
    thinker->busy = 0;
    thinker->valued = 0;
    if (!thinker->pace) {
        thinker->pace = first_pace;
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
    if (sweep->input && versus_wait(sweep->input, 1, 0) == 0)
        return 0;
    return (uint64_t)(fmax(sweep->end - om_clock(), 0) * sweep->thinker->nodes_a_second);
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

void versus_think(struct versus_thinker *thinker, const struct versus_lines *input)
{
    double limit = thinker->seconds * share_for_thinking, planned = limit;
    if (thinker->can_be_hurried && input)
        planned = fmin(limit, fmax(thinker->pace, 1.5 * (om_clock() - thinker->started)));
    struct sweep sweep = {thinker, input, thinker->started + planned};
    bool is_exhausted = !widen(thinker, UINT64_MAX, &sweep) && nodes_left(&sweep);
    thinker->is_done = is_exhausted || om_clock() >= thinker->started + limit;
}

static void think_to_the_end(struct versus_thinker *thinker)
{
    if (!isfinite(thinker->seconds)) {
        if (!thinker->is_done)
            widen(thinker, UINT64_MAX, NULL);
        thinker->is_done = true;
        return;
    }
    double waited = om_clock() - thinker->started;
    if (thinker->can_be_hurried && waited >= shortest_deliberate_wait)
        thinker->pace = fmin(waited * share_for_thinking, 1.25 * thinker->pace);
    else
        while (!thinker->is_done)
            versus_think(thinker, NULL);
    widen(thinker, CLOSING_NODES, NULL); /* follows up what an unfinished sweep has found */
}

static void suggest_by_search(struct versus_thinker *thinker, struct om_message *suggestion)
{
    think_to_the_end(thinker);
    struct om_line_of_play lines[MOST_SUGGESTED];
    suggestion->move_count = om_beam_rank(thinker->beam, lines, MOST_SUGGESTED);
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
    struct om_game game;
    om_game_start(&game, &thinker->scorer->setup, &position->board,
                  om_queue_dealer(position->queue, position->queue_length));
    game.hold = position->hold;
    game.streak = position->streak;
    if (game.phase != OMINO_PLAYING)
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
