/* The agents of days 7 and 8 of Eugene Yokota's "tetrix in Scala", quirks included. They answer
 * with one key at a time. Their trials use the real queue, so they see whether the next piece can
 * spawn. */
#include "agent/agent.h"

#include <assert.h>
#include <math.h>

static const double lost_utility = -1000;

/* The moves that were tried, and the first key of the first best. */
struct decision {
    omino_key key;
    double best;
    struct om_candidate *candidates; /* may be NULL */
    int count;
};

static void consider(struct decision *decision, omino_key key, struct om_pose placement,
                     double utility)
{
    if (decision->candidates)
        decision->candidates[decision->count] =
            (struct om_candidate){placement, utility == lost_utility ? -INFINITY : utility, NAN};
    decision->count++;
    if (utility > decision->best) {
        decision->best = utility;
        decision->key = key;
    }
}

/* ---- Day 7 ---- */

/* An empty column and a column of one block both give 0. */
static int top_block(const struct om_board *board, int x)
{
    return om_bit_length(board->columns[x] >> 1);
}

static double utility7(const struct om_game *game)
{
    if (game->phase == OMINO_PHASE_LOST)
        return lost_utility;
    int penalty = 0;
    for (int x = 1; x < game->board.width; x++) {
        int gap = top_block(&game->board, x - 1) - top_block(&game->board, x);
        penalty += gap > 1 ? gap * gap : 0;
    }
    return (double)game->lines - penalty;
}

static struct decision decide7(const struct om_game *game, struct om_candidate *candidates)
{
    struct decision decision = {OMINO_KEY_LEFT, lost_utility, candidates};
    for (omino_key key = OMINO_KEY_LEFT; key <= OMINO_KEY_DROP; key++) {
        struct om_game trial = *game;
        om_game_press(&trial, key);
        struct om_pose placement =
            trial.pieces > game->pieces ? trial.last : om_game_dropped(&trial, trial.falling);
        if (key != OMINO_KEY_DROP) /* after a `down` that locks, this drops the next piece */
            om_game_press(&trial, OMINO_KEY_DROP);
        consider(&decision, key, placement, utility7(&trial));
    }
    return decision;
}

/* ---- Day 8 ---- */

static double utility8(const struct om_game *game)
{
    if (game->phase == OMINO_PHASE_LOST)
        return lost_utility;
    int squares = 0;
    for (int x = 0; x < game->board.width; x++)
        squares += om_column_height(&game->board, x) * om_column_height(&game->board, x);
    return (double)game->lines - sqrt(squares) / 10; /* its rounding settles some ties */
}

static void try_drop(struct decision *decision, const struct om_game *game, struct om_pose pose,
                     omino_key first_key)
{
    struct om_game trial = *game;
    pose = om_game_dropped(game, pose);
    om_game_place(&trial, pose);
    consider(decision, first_key, pose, utility8(&trial));
}

/* The room to slide is measured before the turns, which hides some placements and repeats others.
 */
static void try_slides(struct decision *decision, const struct om_game *game, struct om_pose turned,
                       int turns, omino_key side)
{
    for (struct om_pose unturned = game->falling; om_game_move(game, &unturned, side);) {
        om_game_move(game, &turned, side);
        try_drop(decision, game, turned, turns ? OMINO_KEY_CW : side);
    }
}

static struct decision decide8(const struct om_game *game, struct om_candidate *candidates)
{
    struct decision decision = {OMINO_KEY_DOWN, lost_utility, candidates};
    struct om_pose turned = game->falling;
    for (int turns = 0; turns < game->setup->forms.distinct[turned.piece]; turns++) {
        try_slides(&decision, game, turned, turns, OMINO_KEY_LEFT);
        try_drop(&decision, game, turned, turns ? OMINO_KEY_CW : OMINO_KEY_DOWN);
        try_slides(&decision, game, turned, turns, OMINO_KEY_RIGHT);
        om_game_move(game, &turned, OMINO_KEY_CW);
    }
    return decision;
}

/* ---- Driving them ---- */

static bool is_day7(const struct om_agent *agent)
{
    return agent->method == &om_tetrix7_method;
}

static void press(struct om_game *game, omino_key key, struct om_keys *keys)
{
    om_game_press(game, key);
    assert(!keys || keys->count < OM_MAX_KEYS);
    if (keys)
        keys->keys[keys->count++] = key;
}

/* Gravity follows each answer. After a `down` that locks, it acts on the next piece, which may be
 * in the next call. */
static void answer7(struct om_game *game, struct om_keys *keys)
{
    omino_key key = game->gravity_is_due ? OMINO_KEY_DOWN : decide7(game, NULL).key;
    game->gravity_is_due = !game->gravity_is_due && key != OMINO_KEY_DROP;
    press(game, key == OMINO_KEY_DROP ? OMINO_KEY_DOWN : key, keys);
}

/* Presses keys up to the next `down`. The answer depends on the pose alone, so a pose that comes
 * back would come back for ever: then `down` is pressed. */
static void answer8(struct om_game *game, struct om_keys *keys)
{
    for (uint64_t seen = 0;;) {
        uint64_t pose = UINT64_C(1) << (game->falling.x * OM_TURN_COUNT + game->falling.turns);
        omino_key key = seen & pose ? OMINO_KEY_DOWN : decide8(game, NULL).key;
        seen |= pose;
        press(game, key, keys);
        if (key == OMINO_KEY_DOWN)
            return;
    }
}

static omino_status play(const struct om_agent *agent, const struct om_scorer *scorer,
                         struct om_game *game, uint64_t until, omino_error *error)
{
    (void)scorer, (void)error;
    while (om_game_goes_on(game, until))
        (is_day7(agent) ? answer7 : answer8)(game, NULL);
    return OMINO_OK;
}

static bool make_plan(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game, struct om_plan *plan)
{
    (void)scorer;
    struct om_game trial = *game;
    plan->keys.count = 0;
    while (om_game_goes_on(&trial, game->pieces + 1))
        (is_day7(agent) ? answer7 : answer8)(&trial, &plan->keys);
    plan->placement = trial.last;
    return true;
}

static int rank(const struct om_agent *agent, const struct om_scorer *scorer,
                const struct om_game *game, struct om_candidate *candidates)
{
    (void)scorer;
    int count = (is_day7(agent) ? decide7 : decide8)(game, candidates).count;
    om_sort_candidates(candidates, count);
    return count;
}

static double utility(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game)
{
    (void)scorer;
    return is_day7(agent) ? utility7(game) : utility8(game);
}

const struct om_method om_tetrix7_method = {&om_tetrix_rules, play, make_plan, rank, utility};
const struct om_method om_tetrix8_method = {&om_tetrix_rules, play, make_plan, rank, utility};
