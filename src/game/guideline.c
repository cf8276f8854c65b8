/* Today's rules: SRS, hold, a bag of seven, T-spins, back to back, combos and garbage. */
#include "game/guideline.h"

#include "game/game.h"
#include "game/srs.h"

enum { STANDARD_SHOWN_ROWS = 20, LARGEST_RANDOM_ATTACK = 4 };

/* A board of 40 rows shows 20. A taller one hides as many, and a shorter one hides fewer. */
static void prepare(struct om_setup *setup)
{
    setup->shown_rows =
        OM_MAX(setup->height - STANDARD_SHOWN_ROWS, OM_MIN(setup->height - 1, STANDARD_SHOWN_ROWS));
    setup->generator = om_generator_for(om_cpu_level());
    struct om_point centre = {(setup->width - 1) / 2, setup->shown_rows - 1};
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        setup->start[piece][0] = om_srs_pose(piece, 0, centre);
}

static bool spawn(const struct om_game *game, int piece, struct om_pose *pose)
{
    return om_guideline_spawn(game->setup, &game->board, piece, pose);
}

static bool is_blocked(const struct om_board *board, int x, int y)
{
    return x < 0 || x >= board->width || y < 0 || y >= board->height || om_board_cell(board, x, y);
}

static omino_spin spin_after_turn(const struct om_board *board, struct om_pose pose, int kick)
{
    if (pose.piece != OM_PIECE_T)
        return OMINO_SPIN_NONE;
    int corners = 0, in_front = 0;
    struct om_point centre = om_srs_centre(pose);
    for (int i = 0; i < 4; i++) {
        struct om_point corner = om_t_corner(pose.turns, i);
        bool blocked = is_blocked(board, centre.x + corner.x, centre.y + corner.y);
        corners += blocked;
        in_front += blocked && i < 2;
    }
    if (corners < 3)
        return OMINO_SPIN_NONE;
    return in_front == 2 || kick == OM_KICK_COUNT - 1 ? OMINO_SPIN_FULL : OMINO_SPIN_MINI;
}

static bool turn(const struct om_game *game, struct om_pose *pose, omino_key key)
{
    int to = (pose->turns + (key == OMINO_KEY_CW ? 1 : 3)) % OM_TURN_COUNT;
    struct om_point centre = om_srs_centre(*pose);
    for (int kick = 0; kick < OM_KICK_COUNT; kick++) {
        struct om_point step = om_srs_kick(pose->piece, pose->turns, to, kick);
        struct om_pose turned =
            om_srs_pose(pose->piece, to, (struct om_point){centre.x + step.x, centre.y + step.y});
        if (om_game_fits(game, turned)) {
            turned.spin = spin_after_turn(&game->board, turned, kick);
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

static int deal(struct om_dealer *dealer)
{
    unsigned left = dealer->bag ? dealer->bag : OM_FULL_BAG;
    int piece = om_pick_from_bag(left, &dealer->random);
    dealer->bag = left & ~(1U << piece);
    return piece;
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

static void score(struct om_game *game, int lines)
{
    bool is_empty = lines && !om_stack_height(&game->board);
    game->clear = om_judge_clear(&game->streak, lines, game->last.spin, is_empty);
    int attack = om_attack_of(game->clear);
    game->score += om_points_of(game->clear) * om_level_at(game->setup, game->lines - lines);
    game->attack += attack;
    game->sent = om_garbage_cancel(&game->garbage, attack);
    game->risen = lines ? 0 : om_garbage_raise(&game->garbage, &game->board);
    game->can_hold = true;
    if (game->setup->garbage > 0)
        receive_at_random(game);
}

const struct om_rules om_guideline_rules = {
    .name = "guideline",
    .width = 10,
    .height = 40,
    .previews = 5,
    .keys = (1 << OM_KEY_COUNT) - 1,
    .has_lock_delay = true,
    .has_attack = true,
    .prepare = prepare,
    .spawn = spawn,
    .turn = turn,
    .list = list,
    .deal = deal,
    .score = score,
};
