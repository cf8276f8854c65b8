/* Scores the placements of a game with the fastest kernel that the processor and the stack allow.
 */
#ifndef OM_AGENT_SCORER_H
#define OM_AGENT_SCORER_H

#include "agent/kernel.h"
#include "game/game.h"

/* The tables for one setup. It never changes once it is made, so agents and threads share it. */
struct om_scorer {
    struct om_drops drops[OM_TETROMINOES];
    struct om_kernels kernels;
    struct om_setup setup; /* for games to point to */
};

/* NULL when memory runs out. Release it with free(). */
struct om_scorer *om_scorer_new(const struct om_setup *setup, enum om_cpu level);

/* As om_kernel's `score`, for placements that rest on the stack. */
void om_score(const struct om_scorer *scorer, const struct om_board *board,
              const struct om_pose *placements, int count, const struct om_weights *weights,
              int32_t *scores, struct om_features *features);

/* Lists the game's placements with their scores, and gives how many. It must not have ended. */
int om_score_all(const struct om_scorer *scorer, const struct om_game *game,
                 const struct om_weights *weights, struct om_pose *placements, int32_t *scores);

/* The first of the listed placements that score best. The game must not have ended. */
struct om_choice om_best_placement(const struct om_scorer *scorer, const struct om_game *game,
                                   const struct om_weights *weights);

/* Takes that placement again and again, until the game ends or game->pieces reaches `until`. */
void om_play_greedily(const struct om_scorer *scorer, struct om_game *game,
                      const struct om_weights *weights, uint64_t until);

#endif
