#include "agent/public_game.h"

#include "agent/lockstep.h"
#include "agent/statistics.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"

#include <math.h>
#include <string.h>

omino_status om_public_agent_new(const omino_agent *agent, omino_agent **out, omino_error *error)
{
    *out = om_duplicate(agent, 1, sizeof *agent);
    return *out ? OMINO_OK : om_no_memory(error);
}

omino_status omino_agent_from_weights(const double *weights, size_t count, omino_agent **out,
                                      omino_error *error)
{
    OM_START_RESULT(out, error);
    if (count < 1 || count > OM_ALL_FEATURES)
        return om_bad_input(error, "there are %zu weights; give 1 to %d", count, OM_ALL_FEATURES);
    OM_REFUSE_NULL(weights, error);
    double all[OM_ALL_FEATURES] = {0};
    memcpy(all, weights, count * sizeof *weights);
    omino_agent agent = {0};
    OM_TRY(om_agent_from_weights(all, 1, &agent.agent, error));
    return om_public_agent_new(&agent, out, error);
}

omino_status omino_agent_from_function(omino_agent_fn *choose, void *context, omino_agent **out,
                                       omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(choose, error);
    return om_public_agent_new(&(omino_agent){.choose = choose, .context = context}, out, error);
}

omino_status omino_agent_from_scoring(omino_scoring_fn *score, void *context, omino_agent **out,
                                      omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(score, error);
    return om_public_agent_new(&(omino_agent){.score = score, .context = context}, out, error);
}

void omino_agent_free(omino_agent *agent)
{
    free(agent);
}

omino_status om_resolve_agent(const omino_agent *agent, const struct om_setup *setup,
                              struct om_agent *resolved, omino_error *error)
{
    if (agent->choose || agent->score)
        return om_bad_input(error,
                            "an agent that is a function cannot do that; it plays in evaluations");
    *resolved = agent->agent;
    if (agent->name)
        om_agent_named(agent->name, setup, resolved);
    return om_agent_check(resolved, agent->name ? agent->name : "that agent", setup, error);
}

omino_status omino_agent_weights(const omino_agent *agent, double *weights, omino_error *error)
{
    OM_REFUSE_NULL(agent, error);
    OM_REFUSE_NULL(weights, error);
    struct om_agent resolved = agent->agent;
    if (agent->name)
        om_agent_named(agent->name, &(struct om_setup){.rules = &om_simple_rules}, &resolved);
    if (resolved.method != &om_weighted_method)
        return om_bad_input(error, "that `agent` has no weights on the features");
    for (int i = 0; i < OM_ALL_FEATURES; i++)
        weights[i] = om_real_weight(&resolved.weights, i);
    return OMINO_OK;
}

omino_status omino_agent_choose(const omino_agent *agent, const omino_game *game, size_t *index,
                                omino_error *error)
{
    OM_REFUSE_NULL(agent, error);
    OM_REFUSE_NULL(game, error);
    OM_REFUSE_NULL(index, error);
    OM_TRY(om_check_move(game, 0, error));
    if (agent->choose) {
        *index = agent->choose(game, agent->context);
        return om_check_move(game, *index, error);
    }
    const struct om_setup *setup = game->game.setup;
    struct om_agent resolved;
    OM_TRY(om_resolve_agent(agent, setup, &resolved, error));
    struct om_plan plan;
    if (!resolved.method->plan(&resolved, game->shared->scorer, &game->game, &plan))
        return om_no_memory(error);
    for (*index = 0; *index + 1 < game->state.move_count; ++*index)
        if (om_same_cells(&setup->forms, game->placements[*index], plan.placement))
            break;
    return OMINO_OK;
}

/* ---- Evaluations ---- */

static omino_status play_by_function(const struct om_agent *agent, const struct om_scorer *scorer,
                                     struct om_game *game, uint64_t until, omino_error *error)
{
    (void)scorer;
    const struct om_player *caller = agent->extra;
    omino_game *shown = om_public_game_new(game, caller->shared);
    if (!shown)
        return om_no_memory(error);
    omino_status status = OMINO_OK;
    while (status == OMINO_OK && om_game_goes_on(&shown->game, until))
        status =
            omino_game_play(shown, caller->agent->choose(shown, caller->agent->context), error);
    *game = shown->game;
    omino_game_free(shown);
    return status;
}

static const struct om_method function_method = {.play = play_by_function};

omino_status om_agent_of_player(const struct om_player *player, struct om_agent *resolved,
                                omino_error *error)
{
    const omino_agent *agent = player->agent;
    if (agent->choose)
        *resolved = (struct om_agent){.method = &function_method, .extra = player};
    else if (agent->score)
        *resolved = (struct om_agent){.method = &om_lockstep_method, .extra = agent};
    else
        return om_resolve_agent(agent, &player->shared->scorer->setup, resolved, error);
    return OMINO_OK;
}

struct om_batch om_batch_from(const omino_game *start, uint64_t seed, uint64_t first_game)
{
    return (struct om_batch){.scorer = start->shared->scorer,
                             .seed = seed,
                             .first_game = first_game,
                             .queue = start->shared->queue,
                             .queue_length = start->shared->queue_length,
                             .start = &start->game};
}

static omino_status play_and_sum_up(struct om_batch *batch, struct om_run *run,
                                    omino_evaluation *result, omino_error *error)
{
    OM_TRY(om_play_rounds(batch, om_play_mixed_batch, run, error));
    struct om_record record = om_record_of(batch, 0);
    double seconds = om_run_seconds(run);
    omino_evaluation full = {.size = (uint32_t)OM_MIN(result->size, sizeof full),
                             .games = (uint32_t)record.games,
                             .unfinished = (uint32_t)record.unfinished,
                             .lines = record.lines,
                             .pieces = record.pieces,
                             .mean_lines = record.mean_lines.mean,
                             .ci95 = record.mean_lines.ci95,
                             .lines_per_death = record.lines_per_death,
                             .seconds = seconds,
                             .attack = record.attack,
                             .attack_per_piece = record.attack_per_piece,
                             .pieces_per_second = om_pieces_per_second(&record, seconds)};
    memset(result, 0, result->size);
    memcpy(result, &full, full.size);
    return OMINO_OK;
}

omino_status om_public_evaluate(const omino_agent *agent, const omino_game *start,
                                uint64_t first_game, uint32_t games, uint64_t max_pieces,
                                const omino_run *run, omino_evaluation *result, omino_error *error)
{
    OM_TRY(om_check_struct_size(result->size, error));
    if (games < 1 || games > OM_MAX_GAMES || !max_pieces)
        return om_bad_input(error, "an evaluation has 1 to %d games, of at least one piece",
                            OM_MAX_GAMES);
    struct om_player player = {agent, start->shared};
    struct om_agent resolved;
    OM_TRY(om_agent_of_player(&player, &resolved, error));
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    struct om_batch batch = om_batch_from(start, live.given.seed, first_game);
    batch.agents = &resolved;
    batch.agent_count = 1;
    batch.games = games;
    batch.max_pieces = max_pieces;
    omino_status status = play_and_sum_up(&batch, &live, result, error);
    free(batch.outcomes);
    return status;
}
