#include "agent/scorer.h"

#include <assert.h>
#include <stdlib.h>

struct om_scorer *om_scorer_new(const struct om_setup *setup, enum om_cpu level)
{
    struct om_scorer *scorer = aligned_alloc(alignof(struct om_scorer), sizeof *scorer);
    if (!scorer)
        return NULL;
    scorer->setup = *setup;
    scorer->kernels = om_kernels_for(level);
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        om_drops_init(&scorer->drops[piece], setup, piece);
    return scorer;
}

void om_score(const struct om_scorer *scorer, const struct om_board *board,
              const struct om_pose *placements, int count, const struct om_weights *weights,
              int32_t *scores, struct om_features *features)
{
    if (count)
        om_kernel_for(&scorer->kernels, board)
            ->score(board, &scorer->setup.forms, placements, count, weights, scores, features);
}

int om_score_all(const struct om_scorer *scorer, const struct om_game *game,
                 const struct om_weights *weights, struct om_pose *placements, int32_t *scores)
{
    if (scorer->setup.rules->keys) {
        int count = om_game_list(game, placements);
        om_score(scorer, &game->board, placements, count, weights, scores, NULL);
        return count;
    }
    assert(game->falling.piece < OM_TETROMINOES);
    const struct om_drops *drops = &scorer->drops[game->falling.piece];
    om_kernel_for(&scorer->kernels, &game->board)
        ->score_drops(&game->board, drops, weights, placements, scores);
    return drops->count;
}

static struct om_choice best_listed(const struct om_scorer *scorer, const struct om_game *game,
                                    const struct om_weights *weights)
{
    struct om_pose placements[OM_MAX_PLACEMENTS];
    int32_t scores[OM_MAX_PLACEMENTS];
    int count = om_score_all(scorer, game, weights, placements, scores);
    assert(count > 0);
    struct om_choice best = {game->falling, INT32_MIN};
    for (int i = 0; i < count; i++)
        if (scores[i] > best.score)
            best = (struct om_choice){placements[i], scores[i]};
    return best;
}

struct om_choice om_best_placement(const struct om_scorer *scorer, const struct om_game *game,
                                   const struct om_weights *weights)
{
    if (scorer->setup.rules->keys)
        return best_listed(scorer, game, weights);
    return om_kernel_for(&scorer->kernels, &game->board)
        ->best_drop(&game->board, &scorer->drops[game->falling.piece], weights);
}

void om_play_greedily(const struct om_scorer *scorer, struct om_game *game,
                      const struct om_weights *weights, uint64_t until)
{
    while (om_game_goes_on(game, until))
        if (scorer->setup.rules->keys)
            om_game_place(game, best_listed(scorer, game, weights).placement);
        else
            om_kernel_for(&scorer->kernels, &game->board)
                ->play(game, scorer->drops, weights, until);
}
