/* The objective `attack`: the weights of the versus agent, for the attack that it makes.
 *
 * A trial is one game whose first half is quiet, and whose second is under fire. Losses are too
 * rare to rank candidates by, so a high stack under fire costs a little with every piece. */
#include "tune/study.h"

#include "agent/versus/agent.h"
#include "agent/versus/beam.h"
#include "base/error.h"

#include <math.h>

enum {
    DEFAULT_MAX_PIECES = 200,
    DEFAULT_NODES = 4000,
    LARGEST_ATTACK = 6,
    HIGHEST_FREE_STACK = 10,
    EXPOSURE_IN_A_ROW = 150, /* of attack; exposure is the square of the rows above that stack */
    COST_OF_A_LOSS = 10
};

static const char *weight_name(const struct om_study *study, int index)
{
    (void)study;
    return om_term_name(index);
}

static double within_bounds(double weight)
{
    return fmax(-OM_LARGEST_TERM_WEIGHT, fmin(weight, OM_LARGEST_TERM_WEIGHT));
}

static void tidy(const struct om_study *study, double *weights)
{
    (void)study;
    for (int i = 0; i < OM_TERM_COUNT; i++)
        weights[i] = round(within_bounds(weights[i]) * OM_ROW_OF_ATTACK) / OM_ROW_OF_ATTACK + 0.0;
}

static omino_status prepare(struct om_study *study, const struct om_agent *from, omino_error *error)
{
    if (!om_versus_plays(&study->setup))
        return om_bad_input(
            error, "`objective` attack needs `rules` with kicks, such as guideline, on 10x40");
    if (study->features || study->depth)
        return om_bad_input(error, study->features
                                       ? "`features` does not apply to `objective` attack"
                                       : "`search` does not apply to `objective` attack");
    if (from && from->method != &om_versus_method)
        return om_bad_input(error,
                            "`from|start`: give best, or weights that were tuned for attack");
    struct om_schedule *schedule = &study->schedule;
    schedule->space.count = OM_TERM_COUNT;
    for (int i = 0; i < OM_TERM_COUNT; i++) {
        schedule->space.start[i] =
            from ? (double)from->terms.of[i] / OM_ROW_OF_ATTACK : om_term_guess(i);
        schedule->space.unit[i] = om_term_step(i);
    }
    study->depth = OM_DEPTH_OF_QUEUE;
    study->max_pieces = study->max_pieces ? study->max_pieces : DEFAULT_MAX_PIECES;
    study->nodes = study->nodes ? study->nodes : DEFAULT_NODES;
    schedule->last_step = 0.7;
    schedule->population = 48;
    schedule->trials = 1;
    schedule->most_trials = 4;
    schedule->first_level = schedule->last_level = study->setup.height;
    return OMINO_OK;
}

static void fire_at(struct om_game *game, double rows_a_piece, struct om_random *random)
{
    int rows = 1 + (int)om_random_below(random, LARGEST_ATTACK);
    int hole = (int)om_random_below(random, game->board.width);
    if (om_random_below(random, 1000) * (1 + LARGEST_ATTACK) / 2000.0 < rows_a_piece)
        om_garbage_add(&game->garbage, rows, hole);
}

/* A lost game goes on from an empty board, so that all candidates meet the same luck. */
static void revive(struct om_game *game)
{
    game->board = (struct om_board){.width = game->board.width, .height = game->board.height};
    game->streak = (struct om_streak){0};
    game->garbage.count = game->garbage_rows = 0;
    om_game_spawn(game, game->falling.piece);
}

static int64_t trial(const struct om_study *study, const struct om_scorer *scorer,
                     const double *weights, struct om_dealer dealer, struct om_run *run)
{
    double bounded[OM_TERM_COUNT];
    for (int i = 0; i < OM_TERM_COUNT; i++)
        bounded[i] = within_bounds(weights[i]);
    struct om_term_weights terms;
    om_term_weights_from(bounded, &terms, NULL);
    struct om_beam *beam = om_beam_new(&scorer->setup, &terms);
    if (!beam)
        return OM_STARVED_TRIAL;
    struct om_game game;
    struct om_setup quiet = scorer->setup;
    quiet.garbage = 0;
    om_game_start(&game, &quiet, NULL, dealer);
    struct om_random random = om_random_from(dealer.garbage_seed);
    int64_t exposure = 0, losses = 0;
    while (game.pieces < study->max_pieces && !om_run_poll(run)) {
        om_game_place(&game, om_versus_move(beam, &game, study->nodes));
        if (game.pieces >= study->max_pieces / 2) {
            int rows = OM_MAX(om_stack_height(&game.board) - HIGHEST_FREE_STACK, 0);
            exposure += rows * rows;
            fire_at(&game, study->setup.garbage, &random);
        }
        if (game.phase == OMINO_PHASE_LOST) {
            losses++;
            revive(&game);
        }
    }
    bool is_starved = om_beam_is_starved(beam);
    om_beam_free(beam);
    if (is_starved)
        return OM_STARVED_TRIAL;
    return (int64_t)game.attack - exposure / EXPOSURE_IN_A_ROW - losses * COST_OF_A_LOSS;
}

const struct om_objective om_attack_objective = {"attack",    prepare, trial,
                                                 weight_name, tidy,    .garbage = 0.5};
