/* The public calls for games that take text: options with a board or a queue, and agents' names. */
#include "agent/public_game.h"
#include "base/memory.h"
#include "base/options.h"
#include "env/env.h"
#include "format/game/game_input.h"
#include "format/rules/rules_input.h"

#include <inttypes.h>

static omino_status read_board(const char *rows, const omino_notes *notes, struct om_board *board,
                               omino_error *error)
{
    struct om_text text;
    omino_status status = om_text_from_bytes("board", rows, strlen(rows), notes, &text, error);
    if (status == OMINO_OK)
        status = om_read_board(&text, board, error);
    om_text_free(&text);
    return status;
}

omino_status om_read_setup(const omino_game_options *options, struct om_rules *rules,
                           struct om_setup *setup, omino_error *error)
{
    struct om_rules_request request = {options->rules, options->kicks, options->randomizer,
                                       options->deal, options->notes};
    OM_TRY(om_load_rules(&request, rules, error));
    if (options->preview < -1)
        return om_bad_input(error, "there cannot be %d previews; -1 takes the rules' default",
                            options->preview);
    if (om_setup_init(setup, rules, options->width, options->height, options->preview, error) ==
        OMINO_OK)
        return om_set_garbage(setup, options->garbage, error);
    om_error_prepend(error,
                     options->preview > OM_MAX_PREVIEWS ? "`preview`: " : "`size|width,height`: ");
    return OMINO_BAD_INPUT;
}

/* After a failure, the caller releases what `shared` holds. */
static omino_status start_game(const omino_game_options *options, struct om_shared_game *shared,
                               omino_game **out, omino_error *error)
{
    const struct om_rules *rules = &shared->rules;
    struct om_setup setup;
    OM_TRY(om_read_setup(options, &shared->rules, &setup, error));
    int hold;
    OM_TRY(om_parse_hold(options->hold, rules, &hold, error));
    struct om_board board = {.width = setup.width, .height = setup.height};
    if (options->board && *options->board)
        OM_TRY(read_board(options->board, options->notes, &board, error));
    if (options->queue)
        OM_TRY(om_parse_queue("queue", options->queue, options->notes, &shared->queue,
                              &shared->queue_length, error));
    shared->scorer = om_scorer_new(&setup, om_cpu_level());
    if (!shared->scorer)
        return om_no_memory(error);
    struct om_game game;
    om_game_start(
        &game, &shared->scorer->setup, &board,
        om_dealer_for(options->seed, options->number, shared->queue, shared->queue_length));
    game.hold = hold;
    *out = om_public_game_new(&game, shared);
    return *out ? OMINO_OK : om_no_memory(error);
}

omino_status omino_game_new(const omino_game_options *options, omino_game **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    omino_game_options taken = OMINO_GAME_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    struct om_shared_game *shared = om_allocate(1, sizeof *shared);
    if (!shared)
        return om_no_memory(error);
    omino_status status = start_game(&taken, shared, out, error);
    if (status != OMINO_OK)
        om_shared_game_free(shared);
    return status;
}

omino_status om_check_seed(uint64_t seed, const omino_run *run, omino_error *error)
{
    const omino_game_options defaults = OMINO_GAME_DEFAULTS;
    omino_run taken = OMINO_RUN_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, run, error));
    if (seed == defaults.seed || seed == taken.seed)
        return OMINO_OK;
    return om_bad_input(error,
                        "the game's options have the seed %" PRIu64 ", but an evaluation deals by "
                        "the run's, which is %" PRIu64 "; set the seed in the omino_run",
                        seed, taken.seed);
}

omino_status omino_evaluate(const omino_agent *agent, const omino_game_options *options,
                            uint32_t games, uint64_t max_pieces, const omino_run *run,
                            omino_evaluation *result, omino_error *error)
{
    OM_REFUSE_NULL(agent, error);
    OM_REFUSE_NULL(result, error);
    omino_game_options taken = OMINO_GAME_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    OM_TRY(om_check_seed(taken.seed, run, error));
    omino_game *start;
    OM_TRY(omino_game_new(&taken, &start, error));
    omino_status status =
        om_public_evaluate(agent, start, taken.number, games, max_pieces, run, result, error);
    omino_game_free(start);
    return status;
}

omino_status omino_env_new(const omino_game_options *game, const omino_env_options *options,
                           omino_env **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    omino_game_options taken_game = OMINO_GAME_DEFAULTS;
    omino_env_options taken = OMINO_ENV_DEFAULTS;
    OM_TRY(om_take_options(&taken_game, sizeof taken_game, game, error));
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    omino_game *start;
    OM_TRY(omino_game_new(&taken_game, &start, error));
    return om_env_new(start, &taken_game, &taken, out, error);
}

static omino_status read_start(const omino_episode_options *options, const struct om_rules *rules,
                               struct om_start *start, omino_error *error)
{
    if (options->hold)
        OM_TRY(om_parse_hold(options->hold, rules, &start->hold, error));
    if (options->board)
        memset(start->board.columns, 0, sizeof start->board.columns);
    if (options->board && *options->board)
        OM_TRY(read_board(options->board, options->notes, &start->board, error));
    if (options->queue)
        OM_TRY(om_parse_queue("queue", options->queue, options->notes, &start->queue,
                              &start->queue_length, error));
    return OMINO_OK;
}

omino_status omino_env_reset_to(omino_env *env, size_t index, const uint64_t *seed,
                                const omino_episode_options *options, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_TRY(om_env_check_index(env, index, error));
    omino_episode_options taken = OMINO_EPISODE_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    struct om_start start = om_env_usual_start(env);
    OM_TRY(read_start(&taken, om_env_setup(env)->rules, &start, error));
    om_env_reset(env, index, seed, &start);
    return OMINO_OK;
}

omino_status omino_agent_read(const char *name, omino_agent **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(name, error);
    return omino_agent_read_noting(name, NULL, out, error);
}

omino_status omino_agent_read_noting(const char *name, const omino_notes *notes, omino_agent **out,
                                     omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(name, error);
    omino_agent agent = {0};
    for (int i = 0; om_agent_name_at(i); i++)
        if (strcmp(name, om_agent_name_at(i)) == 0)
            agent.name = om_agent_name_at(i);
    if (!agent.name)
        OM_TRY(om_load_agent(name, notes, &agent.agent, error));
    return om_public_agent_new(&agent, out, error);
}
