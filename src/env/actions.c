/* What each action stands for.
 *
 * An action keeps its meaning from step to step, so that a policy can learn it: (4 holds +
 * orientation) * width + column is the highest placement there. Only keys reach lower ones, by
 * tucks and spins, and those fill the spare actions in the order in which the rules list them.
 * There are enough for the worst board, so a step touches only those that are in use. */
#include "env/env.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static omino_status lay_out_keys(omino_env *env, omino_error *error)
{
    const struct om_rules *rules = om_env_setup(env)->rules;
    if (!rules->keys)
        return om_bad_input(error, "the %s rules have no keys; play them by placements",
                            rules->name);
    if (env->options.gravity > UINT8_MAX)
        return om_bad_input(error, "a gravity of %u is out of range; it must be from 0 to %d",
                            env->options.gravity, UINT8_MAX);
    int count = 0;
    for (int key = 0; key < OM_KEY_COUNT; key++)
        if (om_rules_have_key(rules, key)) {
            env->keys[count] = key;
            env->key_names[count++] = om_key_name(key);
        }
    env->key_names[count] = "wait";
    env->state = (omino_env_state){.action_count = count + 1, .keys = env->key_names};
    return OMINO_OK;
}

/* Numbers each piece's orientations in the order in which the rules list its drops. */
static void rank_orientations(omino_env *env)
{
    const struct om_setup *setup = om_env_setup(env);
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        struct om_pose drops[OM_MAX_DROPS];
        int count = om_list_drops(setup, piece, drops), distinct = setup->forms.distinct[piece];
        for (int i = 0, rank = -1; i < count; i++) {
            rank += drops[i].x == 0;
            for (int turns = drops[i].turns; turns < OM_TURN_COUNT; turns += distinct)
                env->orientation[piece][turns] = rank;
        }
    }
}

/* No board gives a piece more placements than this that lie under others of the same orientation
 * and column.
 *
 * Of two such placements, the upper rests on a block right under one of its columns. The lower
 * covers that column too, and not the block, so it lies under the block. The two are therefore more
 * rows apart than the form's shortest column has cells. */
static int most_tucks_of(const struct om_setup *setup, int piece)
{
    int most = 0;
    for (int turns = 0; turns < setup->forms.distinct[piece]; turns++) {
        const struct om_form *form = &setup->forms.of[piece][turns];
        int shortest = form->height;
        for (int x = 0; x < form->width; x++)
            shortest = OM_MIN(shortest, om_bit_count(form->columns[x]));
        most +=
            (setup->width - form->width + 1) * ((setup->height - form->height) / (shortest + 1));
    }
    return most;
}

static int most_tucks(const struct om_setup *setup)
{
    int most = 0;
    for (int piece = 0; setup->rules->keys && piece < OM_TETROMINOES; piece++)
        most = OM_MAX(most, most_tucks_of(setup, piece));
    return most;
}

static omino_status lay_out_placements(omino_env *env, omino_error *error)
{
    const struct om_setup *setup = om_env_setup(env);
    rank_orientations(env);
    int pieces = om_rules_have_key(setup->rules, OMINO_KEY_HOLD) ? 2 : 1;
    int tucks = env->options.tucks;
    if (tucks > OM_MAX_PLACEMENTS)
        return om_bad_input(error, "%d tucks are too many; the limit is %d", tucks,
                            OM_MAX_PLACEMENTS);
    if (tucks < -1)
        return om_bad_input(error, "there cannot be %d tucks; -1 gives enough for any board",
                            tucks);
    env->drop_actions = pieces * OM_TURN_COUNT * setup->width;
    if (tucks < 0)
        tucks = pieces * most_tucks(setup);
    env->state.action_count = env->drop_actions + tucks;
    size_t room = (size_t)env->options.count * env->state.action_count;
    env->placements = om_allocate(room, sizeof *env->placements);
    env->actions = om_allocate(room, sizeof *env->actions);
    return env->placements && env->actions ? OMINO_OK : om_no_memory(error);
}

omino_status om_env_lay_out_actions(omino_env *env, omino_error *error)
{
    return (env->options.by_keys ? lay_out_keys : lay_out_placements)(env, error);
}

/* A placement that sticks out loses, so it is offered only when there is no other. */
static int list_sensible(const struct om_game *game, struct om_pose *placements)
{
    int count = om_game_list(game, placements), kept = 0;
    for (int i = 0; i < count; i++)
        if (!om_game_sticks_out(game, placements[i]))
            placements[kept++] = placements[i];
    return kept ? kept : count;
}

static int drop_action(const omino_env *env, const struct om_game *game, struct om_pose pose)
{
    int holds = pose.piece != game->falling.piece;
    return (OM_TURN_COUNT * holds + env->orientation[pose.piece][pose.turns]) * game->board.width +
           pose.x;
}

/* Of the placements that share a drop's action, all but the highest get spare ones. */
static void move_tucks_to_spares(const omino_env *env, const struct om_pose *placements, int count,
                                 int16_t *actions)
{
    int8_t highest[2 * OM_MAX_DROPS] = {0};
    for (int i = 0; i < count; i++)
        highest[actions[i]] = OM_MAX(highest[actions[i]], placements[i].y);
    for (int i = 0, spare = env->drop_actions; i < count; i++)
        if (placements[i].y != highest[actions[i]])
            actions[i] = (int16_t)spare++;
}

static void offer_listed(omino_env *env, size_t index)
{
    struct om_slot *slot = &env->slots[index];
    const struct om_game *game = &slot->episode.game;
    struct om_pose placements[OM_MAX_PLACEMENTS], *kept = om_env_placements(env, index);
    int16_t actions[OM_MAX_PLACEMENTS], *kept_actions = om_env_actions(env, index);
    int listed = list_sensible(game, placements);
    for (int i = 0; i < listed; i++)
        actions[i] = (int16_t)drop_action(env, game, placements[i]);
    if (game->setup->rules->keys)
        move_tucks_to_spares(env, placements, listed, actions);

    int choices = 0, in_use = 0, limit = env->state.action_count;
    int8_t *mask = memset(om_env_row(env, OM_ENV_ACTION_MASK, index), 0, limit);
    for (int i = 0; i < listed; i++) {
        int16_t action = actions[i];
        if (action >= limit)
            continue;
        mask[action] = 1;
        in_use = OM_MAX(in_use, action + 1);
        kept[choices] = placements[i];
        kept_actions[choices++] = action;
    }
    slot->choices = choices;
    slot->actions_in_use = in_use;
    *(int64_t *)om_env_row(env, OM_ENV_LEFT_OUT, index) = listed - choices;
}

typedef int8_t columns __attribute__((vector_size(OM_MAX_BOARD_WIDTH)));

/* Where a form lands from above, with its left edge in each column. */
static columns landings(const struct om_form *form, const int8_t *heights)
{
    columns y = {0}, rest;
    for (int i = 0; i < form->width; i++) {
        memcpy(&rest, heights + i, sizeof rest);
        rest -= (int8_t)om_lowest_bit(form->columns[i]);
        y += (rest - y) & (rest > y);
    }
    return y;
}

/* What offer_listed() comes to under rules without keys. False if every drop sticks out. */
static bool offer_drops(omino_env *env, size_t index)
{
    struct om_slot *slot = &env->slots[index];
    const struct om_game *game = &slot->episode.game;
    const struct om_drops *drops = &env->start->shared->scorer->drops[game->falling.piece];
    int8_t heights[OM_MAX_BOARD_WIDTH + OM_PIECE_CELLS] = {0};
    int width = game->board.width, count = drops->count, kept = 0;
    for (int x = 0; x < width; x++)
        heights[x] = (int8_t)om_column_height(&game->board, x);
    struct om_pose *placements = om_env_placements(env, index);
    int16_t *actions = om_env_actions(env, index);
    int8_t *mask = memset(om_env_row(env, OM_ENV_ACTION_MASK, index), 0, env->state.action_count);
    for (int i = 0, first_action = 0; i < count; first_action += width) {
        const struct om_form *form = om_game_form(game, drops->poses[i]);
        columns y = landings(form, heights);
        int highest = game->board.height - form->height;
        for (int x = 0, last = width - form->width; x <= last; x++, i++) {
            bool fits = y[x] <= highest;
            placements[kept] = drops->poses[i];
            placements[kept].y = y[x];
            actions[kept] = (int16_t)(first_action + x);
            mask[first_action + x] = (int8_t)fits;
            kept += fits;
        }
    }
    slot->choices = kept;
    slot->actions_in_use = kept ? actions[kept - 1] + 1 : 0;
    return kept;
}

void om_env_list_actions(omino_env *env, size_t index)
{
    const struct om_game *game = &env->slots[index].episode.game;
    if (game->setup->rules->keys || game->phase != OMINO_PHASE_PLAYING || !offer_drops(env, index))
        offer_listed(env, index);
}

void om_env_count_actions_in_use(omino_env *env)
{
    int most = 0;
    for (size_t i = 0; env->placements && i < env->options.count; i++)
        most = OM_MAX(most, env->slots[i].actions_in_use);
    env->state.actions_in_use = most;
}
