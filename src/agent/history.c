#include "agent/history.h"

#include "base/memory.h"

void om_history_start(struct om_history *history, const struct om_setup *setup,
                      const struct om_situation *situation, uint64_t seed, uint64_t number)
{
    *history = (struct om_history){.moves = history->moves, .capacity = history->capacity};
    if (!situation) {
        om_game_start(&history->start, setup, NULL, om_seeded_dealer(seed, number));
        return;
    }
    om_game_start(&history->start, setup, &situation->board,
                  om_dealer_for(seed, number, situation->queue, situation->queue_length));
    history->start.hold = situation->hold;
    history->start.streak = situation->streak;
    history->paint = situation->paint;
}

void om_history_add(struct om_history *history, struct om_recorded_move move)
{
    history->is_cut = history->is_cut || history->count == OM_MAX_RECORDED ||
                      !OM_RESERVE(history->moves, history->capacity, history->count + 1);
    if (!history->is_cut)
        history->moves[history->count++] = move;
}

void om_follow_lock(struct om_game *game, struct om_paint *paint)
{
    om_paint_follow(paint, game);
    if (game->phase == OMINO_PHASE_QUEUE_ENDED) {
        om_game_spawn(game, game->hold);
        game->hold = OM_NO_PIECE;
    }
}

void om_play_again(struct om_game *game, struct om_paint *paint, struct om_recorded_move move)
{
    if (move.holds)
        om_game_hold(game);
    om_game_place(game, move.placement);
    om_follow_lock(game, paint);
}
