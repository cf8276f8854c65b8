#include "support/games.h"

#include "support/check.h"

#include <string.h>

struct om_setup setup_of(const struct om_rules *rules, int width, int height)
{
    struct om_setup setup;
    assert_ok(om_setup_init(&setup, rules, width, height, -1, NULL));
    return setup;
}

struct om_board board_from(const struct om_setup *setup, const char *drawing)
{
    struct om_board board = {.width = setup->width, .height = setup->height};
    for (int x = 0; *drawing; drawing++) {
        if (*drawing != '/') {
            board.columns[x++] |= *drawing == '#';
            continue;
        }
        for (x = board.width; x > 0; x--)
            board.columns[x - 1] <<= 1;
    }
    return board;
}

struct om_board random_board(const struct om_setup *setup, int rows, struct om_random *random)
{
    struct om_board board = {.width = setup->width, .height = setup->height};
    uint32_t empty_in_16 = om_random_below(random, 3) ? om_random_below(random, 3) : 11;
    uint32_t roughness = 1 + om_random_below(random, rows + 1);
    for (int x = 0; x < board.width; x++)
        for (int y = rows - 1 - (int)om_random_below(random, roughness); y >= 0; y--)
            board.columns[x] |= (uint64_t)(om_random_below(random, 16) >= empty_in_16) << y;
    uint32_t shaft = om_random_below(random, board.width), depth = om_random_below(random, 6);
    board.columns[shaft] &= om_low_bits(OM_MAX(rows - (int)depth, 0));
    uint64_t full_rows = UINT64_MAX;
    for (int x = 0; x < board.width; x++)
        full_rows &= board.columns[x];
    for (; full_rows; full_rows &= full_rows - 1)
        board.columns[om_random_below(random, board.width)] ^= full_rows & -full_rows;
    return board;
}

struct om_game *start_with(struct one_piece_game *storage, const struct om_rules *rules,
                           const char *drawing, char letter)
{
    storage->setup = setup_of(rules, 0, 0);
    memset(storage->queue, om_piece_named(letter), sizeof storage->queue);
    struct om_board board = board_from(&storage->setup, drawing);
    om_game_start(&storage->game, &storage->setup, &board,
                  om_queue_dealer(storage->queue, sizeof storage->queue));
    return &storage->game;
}
