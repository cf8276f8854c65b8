/* Boards and games for tests. */
#ifndef TESTS_SUPPORT_GAMES_H
#define TESTS_SUPPORT_GAMES_H

#include "game/game.h"

struct om_setup setup_of(const struct om_rules *rules, int width, int height);

/* From rows such as "#.../##.#", the last on the floor. Rows may be short. */
struct om_board board_from(const struct om_setup *setup, const char *drawing);

/* A stack of at most `rows` rows, with holes, overhangs, wells and rows that are nearly full. */
struct om_board random_board(const struct om_setup *setup, int rows, struct om_random *random);

/* A game in which every piece is `letter`, for a thousand pieces. It holds its own queue. */
struct one_piece_game {
    struct om_setup setup;
    struct om_game game;
    uint8_t queue[1000];
};

struct om_game *start_with(struct one_piece_game *storage, const struct om_rules *rules,
                           const char *drawing, char letter);

#endif
