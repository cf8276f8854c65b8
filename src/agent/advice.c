#include "agent/advice.h"

#include "agent/versus/agent.h"
#include "base/error.h"

#include <math.h>

/* False if memory ran out, like the others here. */
static bool think_by_clock(struct om_advice *advice, struct om_beam *beam)
{
    struct om_thinker thinker = {.host = advice->host,
                                 .scorer = advice->scorer,
                                 .agent = advice->agent,
                                 .beam = beam,
                                 .seconds = advice->seconds,
                                 .nodes = advice->agent.nodes};
    om_position_of(&advice->line.start, &thinker.position);
    om_thinker_restart(&thinker);
    struct om_suggestion found;
    omino_status status = om_thinker_suggest(&thinker, &found, NULL);
    advice->agent.nodes = (uint32_t)found.valued;
    return status == OMINO_OK;
}

static uint64_t nodes_left(void *context)
{
    const struct om_thinker_host *host = context;
    return isinf(host->now(host->context)) ? 0 : UINT64_MAX;
}

static void think_by_nodes(struct om_advice *advice, struct om_beam *beam)
{
    om_beam_restart(beam, &advice->line.start);
    om_beam_widen(beam,
                  &(struct om_widening){advice->agent.nodes, NULL, nodes_left, &advice->host});
}

static bool advise_by_search(struct om_advice *advice, struct om_beam *beam)
{
    const struct om_game *game = &advice->line.start;
    if (advice->seconds == 0)
        think_by_nodes(advice, beam);
    else if (!think_by_clock(advice, beam))
        return false;
    if (om_beam_is_starved(beam))
        return false;
    advice->candidate_count = om_versus_candidates(beam, advice->candidates);
    advice->plan.placement = advice->candidates->placement;
    om_game_find_keys(game, advice->plan.placement, &advice->plan.keys);
    struct om_pose line[OM_LONGEST_LINE];
    for (int i = 0, length = om_beam_line(beam, advice->plan.placement, line); i < length; i++)
        om_history_add(&advice->line, (struct om_recorded_move){line[i]});
    return true;
}

static bool advise_by_method(struct om_advice *advice)
{
    const struct om_agent *agent = &advice->agent;
    const struct om_game *game = &advice->line.start;
    if (!agent->method->plan(agent, advice->scorer, game, &advice->plan))
        return false;
    if (!om_game_sticks_out(game, advice->plan.placement))
        om_history_add(&advice->line, (struct om_recorded_move){advice->plan.placement});
    advice->candidate_count = agent->method->rank(agent, advice->scorer, game, advice->candidates);
    return advice->candidate_count > 0;
}

omino_status om_advise(struct om_advice *advice, omino_error *error)
{
    const struct om_agent *agent = &advice->agent;
    advice->utility = agent->method->utility(agent, advice->scorer, &advice->line.start);
    bool had_memory;
    if (agent->method == &om_versus_method) {
        struct om_beam *beam = om_beam_new(&advice->scorer->setup, &agent->terms);
        had_memory = beam && advise_by_search(advice, beam);
        om_beam_free(beam);
    } else {
        had_memory = advise_by_method(advice);
    }
    return had_memory && !advice->line.is_cut ? OMINO_OK : om_no_memory(error);
}
