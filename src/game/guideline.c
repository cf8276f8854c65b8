/* The mechanics of today's games: kicks, hold, spins, back to back, combos and garbage. */
#include "game/guideline.h"

#include "game/game.h"
#include "game/srs.h"

enum { STANDARD_SHOWN_ROWS = 20, LARGEST_RANDOM_ATTACK = 4 };

/* A board of 40 rows shows 20. A taller one hides as many, and a shorter one hides fewer. */
static void prepare(struct om_setup *setup)
{
    setup->shown_rows =
        OM_MAX(setup->height - STANDARD_SHOWN_ROWS, OM_MIN(setup->height - 1, STANDARD_SHOWN_ROWS));
    setup->generator =
        om_generator_for(&setup->rules->kicks, setup->rules->spins, setup->height, om_cpu_level());
    struct om_point centre = {(setup->width - 1) / 2, setup->shown_rows - 1};
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        setup->start[piece][0] = om_srs_pose(piece, 0, centre);
}

static bool spawn(const struct om_game *game, int piece, struct om_pose *pose)
{
    return om_guideline_spawn(game->setup, &game->board, piece, pose);
}

static bool turn(const struct om_game *game, struct om_pose *pose, omino_key key)
{
    const struct om_setup *setup = game->setup;
    int to = (pose->turns + (key == OMINO_KEY_CW     ? 1
                             : key == OMINO_KEY_HALF ? 2
                                                     : 3)) %
             OM_TURN_COUNT;
    const struct om_turn *tries = &setup->rules->kicks.of[pose->piece][pose->turns][to];
    struct om_point centre = om_srs_centre(*pose);
    for (const struct om_kick *kick = tries->kicks; kick < tries->kicks + tries->count; kick++) {
        struct om_pose turned =
            om_srs_pose(pose->piece, to, (struct om_point){centre.x + kick->x, centre.y + kick->y});
        if (om_game_fits(game, turned)) {
            turned.spin =
                om_spin_after_turn(setup->rules->spins, &setup->forms, &game->board, turned, *kick);
            *pose = turned;
            return true;
        }
    }
    return false;
}

static int list(const struct om_game *game, struct om_pose *placements)
{
    const struct om_setup *setup = game->setup;
    struct om_pose falling = game->falling, start;
    int count = om_list_moves(&setup->generator, &game->board, falling, true, placements);
    for (int i = 0; falling.spin && i < count; i++) /* it may have just been turned in */
        if (om_same_cells(&setup->forms, placements[i], falling))
            placements[i].spin = OM_MAX(placements[i].spin, falling.spin);
    int other = om_game_piece_after_hold(game);
    if (other == OM_NO_PIECE || other == falling.piece || !spawn(game, other, &start))
        return count;
    return count + om_list_moves(&setup->generator, &game->board, start, true, placements + count);
}

/* Stands in for an opponent. What it sends does not depend on how the game is played. */
static void receive_at_random(struct om_game *game)
{
    struct om_random random = om_random_for_task(game->dealer.garbage_seed, game->pieces);
    double mean_attack = (1 + LARGEST_RANDOM_ATTACK) / 2.0;
    if (om_random_fraction(&random) * mean_attack >= game->setup->garbage)
        return;
    int rows = 1 + (int)om_random_below(&random, LARGEST_RANDOM_ATTACK);
    om_garbage_add(&game->garbage, rows, (int)om_random_below(&random, game->board.width));
}

/* Each part of the attack first cancels waiting garbage. */
static void send(struct om_game *game)
{
    int surge = game->clear.surge, third = (surge + 1) / 3;
    const int parts[OM_ATTACK_PARTS] = {third, third, surge - 2 * third,
                                        game->clear.attack - surge};
    game->sent = 0;
    for (int i = 0; i < OM_ATTACK_PARTS; i++) {
        game->parts[i] = om_garbage_cancel(&game->garbage, parts[i]);
        game->sent += game->parts[i];
    }
    if (game->pieces <= game->setup->rules->attack.opening_pieces)
        om_garbage_cancel(&game->garbage, game->clear.attack);
}

static void score(struct om_game *game, int lines)
{
    const struct om_attack_table *table = &game->setup->rules->attack;
    int dug = om_bit_count(game->cleared_rows & om_low_bits(game->garbage_rows));
    struct om_lock lock = {lines, game->last.spin, lines && !om_stack_height(&game->board), dug};
    game->clear = om_judge_clear(table, &game->streak, lock);
    game->score += om_points_of(game->clear) * om_level_at(game->setup, game->lines - lines);
    game->attack += game->clear.attack;
    send(game);
    game->risen = lines ? 0 : om_garbage_raise(&game->garbage, table->most_rising, &game->board);
    game->garbage_rows = OM_MIN(game->garbage_rows - dug + game->risen, game->board.height);
    game->can_hold = om_rules_have_key(game->setup->rules, OMINO_KEY_HOLD);
    if (game->setup->garbage > 0)
        receive_at_random(game);
}

const struct om_mechanics om_guideline_mechanics = {prepare, spawn, turn, list, score};
