/* Estimates the mean lines of an agent whose games are too long to play, by fixed-effort splitting.
 * Usage: bench.tune_splitting AGENT HEIGHT COPIES SEED. It prints deaths per line on 10xHEIGHT.
 *
 * A game that dies must first climb from a calm stack through every level. Ordinary play gives how
 * often it reaches the first. Copies of the games that reached a level then go on with fresh
 * pieces, and give the chance of reaching the next before the stack is calm again. The product of
 * all these is the rate of deaths; runs with different seeds are to be averaged.
 *
 * Extrapolating from whole games on low boards is no substitute: it misses the rare ways to lose on
 * a tall one, and so overrates an agent that looks ahead. */
#include "format/game/game_input.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 10, CALM = 35, FIRST_LEVEL = 63, LEVEL_STEP = 10 };

struct lab {
    struct om_scorer *scorer;
    struct om_agent agent;
    struct om_random random;
    struct om_game *reached, *next;
    int copies;
};

/* Fourteen times the height, which is mostly the mean one. A lost game is above every level. */
static int altitude(const struct om_game *game)
{
    int sum = 4 * om_stack_height(&game->board);
    for (int x = 0; x < WIDTH; x++)
        sum += om_column_height(&game->board, x);
    return game->phase == OMINO_PHASE_PLAYING ? sum : INT32_MAX;
}

static void play_between(const struct lab *lab, struct om_game *game, int low, int high)
{
    for (int at = altitude(game); at > low && at < high; at = altitude(game))
        lab->agent.method->play(&lab->agent, lab->scorer, game, game->pieces + 1, NULL);
}

static struct om_dealer fresh_pieces(struct lab *lab)
{
    return om_seeded_dealer(om_random_next(&lab->random), 0);
}

/* Gives the climbs per line. */
static double collect_climbs(struct lab *lab)
{
    uint64_t lines = 0;
    struct om_game game = {.phase = OMINO_PHASE_LOST};
    for (int i = 0; i < lab->copies; i++) {
        if (game.phase != OMINO_PHASE_PLAYING) {
            lines += game.lines;
            om_game_start(&game, &lab->scorer->setup, NULL, fresh_pieces(lab));
        }
        play_between(lab, &game, -1, FIRST_LEVEL);
        lab->reached[i] = game;
        play_between(lab, &game, CALM, INT32_MAX);
    }
    return lab->copies / (double)(lines + game.lines);
}

/* Takes the `count` games in lab->reached on to `level`, and gives how many copies got there. */
static int climb(struct lab *lab, int count, int level)
{
    int arrived = 0;
    for (int i = 0; i < lab->copies; i++) {
        struct om_game game = lab->reached[om_random_below(&lab->random, count)];
        game.dealer = fresh_pieces(lab);
        if (game.phase == OMINO_PHASE_PLAYING)
            om_game_spawn(&game, om_deal_piece(&game.dealer, &om_simple_rules.randomizer));
        play_between(lab, &game, CALM, level);
        if (altitude(&game) >= level)
            lab->next[arrived++] = game;
    }
    struct om_game *spent = lab->reached;
    lab->reached = lab->next;
    lab->next = spent;
    return arrived;
}

static double deaths_per_line(struct lab *lab)
{
    double rate = collect_climbs(lab);
    int count = lab->copies, ceiling = (WIDTH + 4) * lab->scorer->setup.height;
    for (int level = FIRST_LEVEL; count && level <= ceiling;) {
        level += LEVEL_STEP;
        count = climb(lab, count, level);
        rate *= (double)count / lab->copies;
    }
    return rate;
}

int main(int count, char **arguments)
{
    struct om_setup setup;
    struct lab lab = {0};
    omino_error error = {"usage: bench.tune_splitting AGENT HEIGHT COPIES SEED"};
    if (count != 5 || (lab.copies = atoi(arguments[3])) < 1 ||
        om_setup_init(&setup, &om_simple_rules, WIDTH, atoi(arguments[2]), 0, &error) != OMINO_OK ||
        om_find_agent(arguments[1], &setup, NULL, &lab.agent, &error) != OMINO_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    lab.random = om_random_from(atoi(arguments[4]));
    lab.scorer = om_scorer_new(&setup, om_cpu_level());
    struct om_game *games = calloc(2 * (size_t)lab.copies, sizeof *games);
    bool has_memory = lab.scorer && games;
    if (has_memory) {
        lab.reached = games;
        lab.next = games + lab.copies;
        printf("%.6g\n", deaths_per_line(&lab));
    }
    free(games);
    free(lab.scorer);
    return has_memory ? 0 : 2;
}
