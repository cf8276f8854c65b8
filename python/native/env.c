/* Episodes: how they start, what an action does, and when they end. */
#include "env.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

static omino_status choose_reward(struct py_env *env, omino_error *error)
{
    static const char *const names[] = {
        [PY_REWARD_LINES] = "lines", [PY_REWARD_SCORE] = "score", [PY_REWARD_ATTACK] = "attack"};
    const struct om_rules *rules = py_env_setup(env)->rules;
    const char *name = env->options.reward;
    env->options.reward = NULL; /* Python lends it only for this call */
    env->reward = 0;
    while (env->reward < OM_LENGTH(names) && strcmp(name, names[env->reward]) != 0)
        env->reward++;
    if (env->reward == OM_LENGTH(names))
        return om_bad_input(error, "there is no reward '%.40s'; choose lines, score or attack",
                            name);
    if (env->reward == PY_REWARD_ATTACK && !rules->has_attack)
        return om_bad_input(error, "the %s rules have no attack to reward", rules->name);
    return OMINO_OK;
}

static omino_status lay_out_keys(struct py_env *env, omino_error *error)
{
    const struct om_rules *rules = py_env_setup(env)->rules;
    if (!rules->keys)
        return om_bad_input(error, "the %s rules have no keys; play them by placements",
                            rules->name);
    for (int key = 0; key < OM_KEY_COUNT; key++)
        if (om_rules_have_key(rules, key))
            env->keys[env->action_count++] = key;
    env->action_count++; /* wait */
    return OMINO_OK;
}

/* Numbers each piece's orientations in the order in which the rules list its drops. */
static void rank_orientations(struct py_env *env)
{
    const struct om_setup *setup = py_env_setup(env);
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

static omino_status lay_out_placements(struct py_env *env, omino_error *error)
{
    const struct om_setup *setup = py_env_setup(env);
    rank_orientations(env);
    int pieces = om_rules_have_key(setup->rules, OMINO_KEY_HOLD) ? 2 : 1;
    int tucks = env->options.tucks;
    if (tucks > OM_MAX_PLACEMENTS)
        return om_bad_input(error, "%d tucks are too many; the limit is %d", tucks,
                            OM_MAX_PLACEMENTS);
    env->drop_actions = pieces * OM_TURN_COUNT * setup->width;
    if (tucks < 0)
        tucks = pieces * most_tucks(setup);
    env->action_count = env->drop_actions + tucks;
    env->placements =
        om_allocate((size_t)env->options.count * env->action_count, sizeof *env->placements);
    env->actions_in_use = om_allocate(env->options.count, sizeof *env->actions_in_use);
    return env->placements && env->actions_in_use ? OMINO_OK : om_no_memory(error);
}

static omino_status set_up(struct py_env *env, const omino_game_options *game, omino_error *error)
{
    OM_TRY(omino_game_new(game, &env->start, error));
    OM_TRY(choose_reward(env, error));
    OM_TRY((env->options.by_keys ? lay_out_keys : lay_out_placements)(env, error));
    env->episodes = om_allocate(env->options.count, sizeof *env->episodes);
    if (!env->episodes)
        return om_no_memory(error);
    for (size_t i = 0; i < env->options.count; i++)
        env->episodes[i] = (struct py_episode){.game = env->start->game, .has_ended = true};
    return OMINO_OK;
}

omino_status omino_py_env_new(const omino_game_options *game, const struct py_env_options *options,
                              struct py_env **out, omino_error *error)
{
    *out = om_allocate(1, sizeof **out);
    if (!*out)
        return om_no_memory(error);
    (*out)->options = *options;
    omino_status status = set_up(*out, game, error);
    if (status != OMINO_OK) {
        omino_py_env_free(*out);
        *out = NULL;
    }
    return status;
}

void omino_py_env_free(struct py_env *env)
{
    if (!env)
        return;
    omino_game_free(env->start);
    free(env->episodes);
    free(env->placements);
    free(env->actions_in_use);
    free(env);
}

/* What one step came to. */
struct outcome {
    uint64_t reward, lines;
    bool is_illegal, is_terminal, is_truncated;
};

static void report(struct py_env *env, size_t index, struct outcome outcome)
{
    env->episodes[index].has_ended = outcome.is_terminal || outcome.is_truncated;
    py_set_number(env, PY_REWARD, index, (int64_t)outcome.reward);
    py_set_number(env, PY_LINES_CLEARED, index, (int64_t)outcome.lines);
    py_set_number(env, PY_ILLEGAL, index, outcome.is_illegal);
    py_set_number(env, PY_TERMINATED, index, outcome.is_terminal);
    py_set_number(env, PY_TRUNCATED, index, outcome.is_truncated);
    py_observe(env, index);
}

static void start_episode(struct py_env *env, size_t index)
{
    struct py_episode *episode = &env->episodes[index];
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

void omino_py_env_seed(struct py_env *env, size_t index, uint64_t seed)
{
    env->episodes[index].seed = seed;
    env->episodes[index].next_number = 0;
}

void omino_py_env_reset(struct py_env *env)
{
    for (size_t i = 0; i < env->options.count; i++)
        start_episode(env, i);
}

/* A new piece gets the whole interval before it first falls. */
static void press(const struct py_env *env, struct py_episode *episode, int action)
{
    struct om_game *game = &episode->game;
    uint64_t pieces = game->pieces;
    bool could_hold = game->can_hold;
    if (action + 1 < env->action_count)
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

static uint64_t total_reward(const struct py_env *env, const struct om_game *game)
{
    return env->reward == PY_REWARD_LINES   ? game->lines
           : env->reward == PY_REWARD_SCORE ? game->score
                                            : game->attack;
}

static void step_episode(struct py_env *env, size_t index, int action)
{
    struct py_episode *episode = &env->episodes[index];
    struct om_game *game = &episode->game;
    uint64_t reward = total_reward(env, game), lines = game->lines;
    bool is_illegal = false;
    if (env->options.by_keys) {
        press(env, episode, action);
    } else {
        struct om_pose placement = env->placements[index * env->action_count + action];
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

omino_status omino_py_env_step(struct py_env *env, const int64_t *actions, omino_error *error)
{
    for (size_t i = 0; i < env->options.count; i++) {
        if (actions[i] < 0 || actions[i] >= env->action_count)
            return om_bad_input(error, "there is no action %" PRId64 "; they go from 0 to %d",
                                actions[i], env->action_count - 1);
        if (env->episodes[i].has_ended && !env->options.restarts)
            return om_bad_input(error, "the episode has ended; call reset()");
    }
    for (size_t i = 0; i < env->options.count; i++)
        if (env->episodes[i].has_ended)
            start_episode(env, i);
        else
            step_episode(env, i, (int)actions[i]);
    return OMINO_OK;
}

int omino_py_env_actions_in_use(const struct py_env *env)
{
    int most = 0;
    for (size_t i = 0; env->actions_in_use && i < env->options.count; i++)
        most = OM_MAX(most, env->actions_in_use[i]);
    return most;
}

const void *omino_py_env_state(const struct py_env *env, size_t *size)
{
    *size = env->options.count * sizeof *env->episodes;
    return env->episodes;
}

omino_status omino_py_env_restore(struct py_env *env, const void *state, size_t size,
                                  omino_error *error)
{
    if (size != env->options.count * sizeof *env->episodes)
        return om_bad_input(error, "this environment was saved by another build of omino");
    memcpy(env->episodes, state, size);
    const struct om_shared_game *shared = env->start->shared;
    for (size_t i = 0; i < env->options.count; i++) {
        struct om_game *game = &env->episodes[i].game;
        game->setup = py_env_setup(env);
        if (shared->queue)
            game->dealer.queue = shared->queue + shared->queue_length - game->dealer.queue_length;
        py_observe(env, i);
    }
    return OMINO_OK;
}
