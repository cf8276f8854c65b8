/* Agents that score placements by weights on the features, with or without a look at the next
 * piece.
 *
 * The lookahead takes the best few placements and rescores each by the best reply to the next
 * piece, or by the mean over all seven if no preview shows it. A reply's score describes the board
 * after both moves, so only the features of the first move itself are added to it. A lost reply
 * outweighs any board, so the move with the fewest fatal pieces wins. */
#include "agent/agent.h"

#include <math.h>

/* Moves that score this many times the largest weight below the best are not worth a look. */
static const double margin_in_weights = 1.05;

struct search {
    struct om_pose placements[OM_MAX_PLACEMENTS];
    int32_t scores[OM_MAX_PLACEMENTS];
    int64_t
        sums[OM_MAX_PLACEMENTS]; /* over seven next pieces; `unseen` if it was not followed up */
    int count;
};

static const int64_t unseen = INT64_MIN;

static int64_t score_of_move_itself(const struct om_game *after, const struct om_weights *weights)
{
    const struct om_form *form = om_game_form(after, after->last);
    int lines = 0, cells = 0;
    for (uint64_t rows = after->cleared_rows >> after->last.y; rows; rows &= rows - 1, lines++)
        cells += form->row_cells >> 4 * om_lowest_bit(rows) & 15;
    return om_weight_value(weights->of[OM_LANDING_HEIGHT]) *
               (2 * after->last.y + form->height - 1) +
           om_weight_value(weights->of[OM_ERODED_CELLS]) * lines * cells;
}

static int64_t reply_score(const struct om_scorer *scorer, struct om_game *trial, int piece,
                           const struct om_weights *weights)
{
    om_game_spawn(trial, piece);
    return trial->phase == OMINO_PLAYING ? om_best_placement(scorer, trial, weights).score
                                         : OM_LOST_SCORE;
}

static int64_t sum_ahead(const struct om_scorer *scorer, const struct om_game *game,
                         struct om_pose placement, const struct om_weights *weights)
{
    struct om_game trial;
    int next = om_game_foresee(game, placement, &trial);
    int64_t sum = OM_TETROMINOES * score_of_move_itself(&trial, weights);
    if (next != OM_NO_PIECE)
        return sum + OM_TETROMINOES * reply_score(scorer, &trial, next, weights);
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        sum += reply_score(scorer, &trial, piece, weights);
    return sum;
}

static bool risks_loss(int64_t sum)
{
    return sum < OM_LOST_SCORE / 2;
}

static int64_t margin_of(const struct om_weights *weights)
{
    int largest = 0;
    for (int i = 0; i < OM_FEATURE_COUNT; i++) {
        int weight = om_weight_value(weights->of[i]);
        largest = OM_MAX(largest, OM_MAX(weight, -weight));
    }
    return (int64_t)(largest * margin_in_weights);
}

/* The first of the best placements that are not yet followed up, or -1 if all of them lose. */
static int next_to_follow(const struct search *search)
{
    int best = -1;
    int32_t best_score = OM_LOST_SCORE;
    for (int i = 0; i < search->count; i++) {
        int32_t score = search->sums[i] == unseen ? search->scores[i] : OM_LOST_SCORE;
        best = score > best_score ? i : best;
        best_score = OM_MAX(best_score, score);
    }
    return best;
}

/* Gives the index of the chosen placement. While every move so far risks a loss, it goes on past
 * the beam and the margin. */
static int run_search(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game, struct search *search)
{
    search->count = om_game_list(game, search->placements);
    om_score(scorer, &game->board, search->placements, search->count, &agent->weights,
             search->scores, NULL);
    for (int i = 0; i < search->count; i++)
        search->sums[i] = unseen;
    int chosen = next_to_follow(search);
    if (chosen < 0 || !agent->beam)
        return OM_MAX(chosen, 0);
    int64_t least_score = search->scores[chosen] - margin_of(&agent->weights);
    for (int next = chosen, followed = 0; next >= 0; next = next_to_follow(search), followed++) {
        bool in_beam = followed < agent->beam && search->scores[next] >= least_score;
        if (!in_beam && !risks_loss(search->sums[chosen]))
            break;
        search->sums[next] = sum_ahead(scorer, game, search->placements[next], &agent->weights);
        if (search->sums[next] > search->sums[chosen])
            chosen = next;
    }
    return chosen;
}

static struct om_pose choose(const struct om_agent *agent, const struct om_scorer *scorer,
                             const struct om_game *game)
{
    struct search search;
    return search.placements[run_search(agent, scorer, game, &search)];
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

static void make_plan(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game, struct om_plan *plan)
{
    plan->placement = choose(agent, scorer, game);
    om_game_find_keys(game, plan->placement, &plan->keys);
}

static int rank(const struct om_agent *agent, const struct om_scorer *scorer,
                const struct om_game *game, struct om_candidate *candidates)
{
    struct search search;
    run_search(agent, scorer, game, &search);
    double scale = agent->weights.scale;
    for (int i = 0; i < search.count; i++)
        candidates[i] = (struct om_candidate){
            search.placements[i],
            search.scores[i] == OM_LOST_SCORE ? -INFINITY : search.scores[i] / scale, NAN};
    /* Sorting twice settles equal sums as the search does: by the order in which it met them. */
    om_sort_candidates(candidates, search.count);
    for (struct om_candidate *each = candidates; each < candidates + search.count; each++)
        for (int i = 0; i < search.count; i++)
            if (search.sums[i] != unseen &&
                om_same_cells(&game->setup->forms, each->placement, search.placements[i]))
                each->value_ahead = (double)search.sums[i] / OM_TETROMINOES / scale;
    om_sort_candidates(candidates, search.count);
    for (struct om_candidate *each = candidates; each < candidates + search.count; each++)
        if (!isnan(each->value_ahead) &&
            risks_loss(llround(each->value_ahead * OM_TETROMINOES * scale)))
            each->value_ahead = -INFINITY;
    return search.count;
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
