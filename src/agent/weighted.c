/* Agents that score placements by weights on the features, with or without a lookahead. */
#include "agent/lookahead.h"

#include <math.h>

static struct om_pose choose(const struct om_agent *agent, const struct om_scorer *scorer,
                             const struct om_game *game)
{
    struct om_weighing weighing;
    om_weigh_moves(agent, scorer, game, &weighing);
    return weighing.placements[weighing.chosen];
}

static omino_status play(const struct om_agent *agent, const struct om_scorer *scorer,
                         struct om_game *game, uint64_t until, omino_error *error)
{
    (void)error;
    if (!agent->beam)
        om_play_greedily(scorer, game, &agent->weights, until);
    while (om_game_goes_on(game, until))
        om_game_place(game, choose(agent, scorer, game));
    return OMINO_OK;
}

static bool make_plan(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game, struct om_plan *plan)
{
    plan->placement = choose(agent, scorer, game);
    om_game_find_keys(game, plan->placement, &plan->keys);
    return true;
}

static int rank(const struct om_agent *agent, const struct om_scorer *scorer,
                const struct om_game *game, struct om_candidate *candidates)
{
    struct om_weighing weighing;
    om_weigh_moves(agent, scorer, game, &weighing);
    double scale = agent->weights.scale;
    for (int i = 0; i < weighing.count; i++)
        candidates[i] = (struct om_candidate){
            weighing.placements[i],
            weighing.scores[i] == OM_LOST_SCORE ? -INFINITY : weighing.scores[i] / scale,
            weighing.ahead[i] == OM_UNSEEN ? NAN : (double)weighing.ahead[i] / scale};
    om_sort_candidates(candidates, weighing.count);
    for (struct om_candidate *each = candidates; each < candidates + weighing.count; each++)
        if (!isnan(each->value_ahead) && om_risks_loss(llround(each->value_ahead * scale)))
            each->value_ahead = -INFINITY;
    return weighing.count;
}

static double utility(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game)
{
    int32_t score;
    om_score(scorer, &game->board, &(struct om_pose){.piece = OM_NO_PIECE}, 1, &agent->weights,
             &score, NULL);
    return score / agent->weights.scale;
}

const struct om_method om_weighted_method = {
    .play = play, .plan = make_plan, .rank = rank, .utility = utility};
