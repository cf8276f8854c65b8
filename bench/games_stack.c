/* Prints the pieces a second of dt20 on 10x24, in short games that start on 18 chequered rows. */
#include "agent/agent.h"
#include "base/run.h"

#include <stdio.h>
#include <stdlib.h>

/* A game that ends on a stack below ROWS adds its time, but not its pieces. */
enum { ROWS = 16, PIECES = 40, GAMES = 20000 };

int main(void)
{
    struct om_setup setup;
    struct om_agent agent;
    om_setup_init(&setup, &om_simple_rules, 10, 24, 0, NULL);
    om_agent_named("dt20", &setup, &agent);
    struct om_scorer *scorer = om_scorer_new(&setup, om_cpu_level());
    if (!scorer)
        return 1;
    struct om_board board = {.width = setup.width, .height = setup.height};
    for (int x = 0; x < board.width; x++)
        board.columns[x] = UINT64_C(0x5555555555555555) >> x % 2 & om_low_bits(ROWS + 2);

    uint64_t pieces = 0;
    double started = om_clock();
    for (int number = 0; number < GAMES; number++) {
        struct om_game game;
        om_game_start(&game, &scorer->setup, &board, om_seeded_dealer(1, number));
        om_play_greedily(scorer, &game, &agent.weights, PIECES);
        pieces += om_stack_height(&game.board) >= ROWS ? game.pieces : 0;
    }
    printf("%.0f\n", (double)pieces / (om_clock() - started));
    free(scorer);
    return 0;
}
