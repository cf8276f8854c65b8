/* Counts the ways to play a queue, to check and time the move generator. */
#ifndef OM_GAME_PERFT_H
#define OM_GAME_PERFT_H

#include "base/run.h"
#include "game/rules.h"

/* Past this, only a board with next to no moves could be counted in a lifetime. */
enum { OM_MAX_PERFT_DEPTH = 24 };

/* `setup` has rules with kicks. Fails if the run is aborted. */
omino_status om_perft(const struct om_setup *setup, const struct om_board *board,
                      const uint8_t *queue, size_t length, struct om_run *run, uint64_t *nodes,
                      omino_error *error);

#endif
