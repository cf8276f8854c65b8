/* Episodes: how they start, what an action does, and when they end. */
#include "env/env.h"

#include "base/memory.h"
#include "base/options.h"

#include <inttypes.h>
#include <string.h>

static omino_status choose_reward(omino_env *env, omino_error *error)
{
    static const char *const names[] = {
        [OM_REWARD_LINES] = "lines", [OM_REWARD_SCORE] = "score", [OM_REWARD_ATTACK] = "attack"};
    const struct om_rules *rules = om_env_setup(env)->rules;
    const char *name = env->options.reward;
    env->options.reward = NULL; /* the caller lends it only for this call */
    if (!name)
        name = names[OM_REWARD_LINES];
    env->reward = 0;
    while (env->reward < OM_LENGTH(names) && strcmp(name, names[env->reward]) != 0)
        env->reward++;
    if (env->reward == OM_LENGTH(names))
        return om_bad_input(error, "there is no reward '%.40s'; choose lines, score or attack",
                            name);
    if (env->reward == OM_REWARD_ATTACK && !rules->has_attack)
        return om_bad_input(error, "the %s rules have no attack to reward", rules->name);
    return OMINO_OK;
}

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
    env->placements =
        om_allocate((size_t)env->options.count * env->state.action_count, sizeof *env->placements);
    env->actions_in_use = om_allocate(env->options.count, sizeof *env->actions_in_use);
    return env->placements && env->actions_in_use ? OMINO_OK : om_no_memory(error);
}

static omino_status set_up(omino_env *env, const omino_game_options *game, omino_error *error)
{
    if (!env->options.count)
        return om_bad_input(error, "an environment needs at least one game");
    OM_TRY(choose_reward(env, error));
    OM_TRY((env->options.by_keys ? lay_out_keys : lay_out_placements)(env, error));
    env->episodes = om_allocate(env->options.count, sizeof *env->episodes);
    if (!env->episodes || !om_env_allocate_arrays(env))
        return om_no_memory(error);
    for (size_t i = 0; i < env->options.count; i++)
        env->episodes[i] = (struct om_episode){.game = env->start->game,
                                               .seed = game->seed + i,
                                               .next_number = game->number,
                                               .has_ended = true};
    return OMINO_OK;
}

omino_status om_env_new(omino_game *start, const omino_game_options *game,
                        const omino_env_options *options, omino_env **out, omino_error *error)
{
    omino_env *env = om_allocate(1, sizeof *env);
    if (!env) {
        omino_game_free(start);
        return om_no_memory(error);
    }
    env->start = start;
    env->options = *options;
    omino_status status = set_up(env, game, error);
    if (status == OMINO_OK)
        *out = env;
    else
        omino_env_free(env);
    return status;
}

void omino_env_free(omino_env *env)
{
    if (!env)
        return;
    omino_game_free(env->start);
    free(env->episodes);
    free(env->placements);
    free(env->actions_in_use);
    for (int i = 0; i < OM_ENV_FIELDS; i++)
        free(env->fields[i].data);
    free(env);
}

const omino_env_state *omino_env_view(const omino_env *env)
{
    return env ? &env->state : NULL;
}

omino_status om_env_check_index(const omino_env *env, size_t index, omino_error *error)
{
    if (index < env->options.count)
        return OMINO_OK;
    return om_bad_input(error, "there is no game %zu; they go from 0 to %u", index,
                        env->options.count - 1);
}

void om_env_count_actions_in_use(omino_env *env)
{
    int most = 0;
    for (size_t i = 0; env->actions_in_use && i < env->options.count; i++)
        most = OM_MAX(most, env->actions_in_use[i]);
    env->state.actions_in_use = most;
}

/* What one step came to. */
struct outcome {
    uint64_t reward, lines;
    bool is_illegal, is_terminal, is_truncated;
};

static void report(omino_env *env, size_t index, struct outcome outcome)
{
    env->episodes[index].has_ended = outcome.is_terminal || outcome.is_truncated;
    om_env_set(env, OM_ENV_REWARD, index, (int64_t)outcome.reward);
    om_env_set(env, OM_ENV_LINES_CLEARED, index, (int64_t)outcome.lines);
    om_env_set(env, OM_ENV_ILLEGAL, index, outcome.is_illegal);
    om_env_set(env, OM_ENV_TERMINATED, index, outcome.is_terminal);
    om_env_set(env, OM_ENV_TRUNCATED, index, outcome.is_truncated);
    om_env_observe(env, index);
}

static void start_episode(omino_env *env, size_t index)
{
    struct om_episode *episode = &env->episodes[index];
    const struct om_game *start = &env->start->game;
    const struct om_shared_game *shared = env->start->shared;
    om_game_start(
        &episode->game, start->setup, &start->board,
        om_dealer_for(episode->seed, episode->next_number++, shared->queue, shared->queue_length));
    episode->game.hold = start->hold;
    episode->steps = 0;
    episode->falls_in = env->options.gravity;
    report(env, index, (struct outcome){0});
}

omino_status omino_env_reset(omino_env *env, size_t index, const uint64_t *seed, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_TRY(om_env_check_index(env, index, error));
    if (seed) {
        env->episodes[index].seed = *seed;
        env->episodes[index].next_number = 0;
    }
    start_episode(env, index);
    if (env->actions_in_use) /* an exact count would make resetting every game quadratic */
        env->state.actions_in_use = OM_MAX(env->state.actions_in_use, env->actions_in_use[index]);
    return OMINO_OK;
}

/* A new piece gets the whole interval before it first falls. */
static void press(const omino_env *env, struct om_episode *episode, int action)
{
    struct om_game *game = &episode->game;
    uint64_t pieces = game->pieces;
    bool could_hold = game->can_hold;
    if (action + 1 < env->state.action_count)
        om_game_press(game, env->keys[action]);
    if (!env->options.gravity || game->phase != OMINO_PHASE_PLAYING)
        return;
    bool is_new = game->pieces != pieces || game->can_hold != could_hold;
    if (!is_new && --episode->falls_in)
        return;
    episode->falls_in = env->options.gravity;
    if (!is_new && !om_game_move(game, &game->falling, OMINO_KEY_DOWN))
        om_game_place(game, game->falling);
}

static uint64_t total_reward(const omino_env *env, const struct om_game *game)
{
    return env->reward == OM_REWARD_LINES   ? game->lines
           : env->reward == OM_REWARD_SCORE ? game->score
                                            : game->attack;
}

static void step_episode(omino_env *env, size_t index, int action)
{
    struct om_episode *episode = &env->episodes[index];
    struct om_game *game = &episode->game;
    uint64_t reward = total_reward(env, game), lines = game->lines;
    bool is_illegal = false;
    if (env->options.by_keys) {
        press(env, episode, action);
    } else {
        struct om_pose placement = env->placements[index * env->state.action_count + action];
        is_illegal = action >= env->actions_in_use[index] || placement.piece == OM_NO_PIECE;
        if (is_illegal)
            game->phase = OMINO_PHASE_LOST;
        else
            om_game_place(game, placement);
    }
    bool is_at_limit = ++episode->steps == env->options.max_steps;
    report(env, index,
           (struct outcome){.reward = total_reward(env, game) - reward,
                            .lines = game->lines - lines,
                            .is_illegal = is_illegal,
                            .is_terminal = game->phase == OMINO_PHASE_LOST,
                            .is_truncated = game->phase == OMINO_PHASE_QUEUE_ENDED || is_at_limit});
}

omino_status omino_env_step(omino_env *env, const int64_t *actions, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_REFUSE_NULL(actions, error);
    for (size_t i = 0; i < env->options.count; i++) {
        if (actions[i] < 0 || actions[i] >= env->state.action_count)
            return om_bad_input(error, "there is no action %" PRId64 "; they go from 0 to %d",
                                actions[i], env->state.action_count - 1);
        if (env->episodes[i].has_ended && !env->options.restarts)
            return om_bad_input(error, "the episode has ended; call reset()");
    }
    for (size_t i = 0; i < env->options.count; i++)
        if (env->episodes[i].has_ended)
            start_episode(env, i);
        else
            step_episode(env, i, (int)actions[i]);
    om_env_count_actions_in_use(env);
    return OMINO_OK;
}
