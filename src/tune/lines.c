/* The objective `lines`: weights on the features, for the lines that one game clears. */
#include "tune/study.h"

#include "base/error.h"

#include <assert.h>
#include <math.h>

enum { LOWEST_ROWS = 6, DEFAULT_MAX_PIECES = 100000, PIECES_BETWEEN_POLLS = 128 };

/* The feature of a weight. */
static enum om_feature feature_at(const struct om_study *study, int index)
{
    uint64_t features = study->features;
    for (; index > 0; index--)
        features &= features - 1;
    assert(features);
    return om_lowest_bit(features);
}

static const char *weight_name(const struct om_study *study, int index)
{
    return om_feature_name(feature_at(study, index));
}

static double largest_of(const double *weights, int count)
{
    double largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabs(weights[i]));
    return largest;
}

/* Only the proportions matter, and agents keep no more than four digits of them. */
static void tidy(const struct om_study *study, double *weights)
{
    double largest = largest_of(weights, study->schedule.space.count);
    for (int i = 0; largest > 0 && i < study->schedule.space.count; i++)
        weights[i] = round(weights[i] / largest * 10000) / 1000 + 0.0; /* which turns -0 into 0 */
}

static void plan_weights(struct om_study *study, const struct om_agent *from)
{
    struct om_schedule *schedule = &study->schedule;
    schedule->space.count = om_bit_count(study->features);
    for (int i = 0; from && i < schedule->space.count; i++)
        schedule->space.start[i] = om_real_weight(&from->weights, feature_at(study, i));
    tidy(study, schedule->space.start);
    for (int i = 0; i < schedule->space.count; i++)
        schedule->space.unit[i] = 1 / om_feature_spread(feature_at(study, i));
    schedule->space.proportional = true;
    schedule->last_step = 0.35;
}

static void plan_levels(struct om_study *study)
{
    struct om_schedule *schedule = &study->schedule;
    struct om_setup lower;
    schedule->last_level = study->setup.height;
    schedule->first_level = OM_MIN(LOWEST_ROWS, schedule->last_level);
    while (om_study_setup(study, schedule->first_level, &lower, NULL) != OMINO_OK)
        schedule->first_level++;
    schedule->rise_below = study->depth > 1 ? 1000 : 4000;
}

static omino_status prepare(struct om_study *study, const struct om_agent *from, omino_error *error)
{
    if (from && from->nodes)
        return om_bad_input(error,
                            "`from|start`: that is the versus agent; add `objective` attack, or "
                            "start from one with weights on the features, such as omino1");
    if (from && from->method != &om_weighted_method)
        return om_bad_input(error, "`from|start`: that agent has no weights on the features");
    if (study->nodes)
        return om_bad_input(error, "`nodes` applies only to `objective` attack");
    if (!study->features)
        study->features =
            om_low_bits(from && from->weights.rich ? OM_ALL_FEATURES : OM_FEATURE_COUNT);
    if (!study->depth)
        study->depth = from ? om_agent_depth(from) : 1;
    if (!study->max_pieces)
        study->max_pieces = DEFAULT_MAX_PIECES;
    study->best_possible = (double)study->max_pieces * OM_PIECE_CELLS / study->setup.width;
    plan_weights(study, from);
    plan_levels(study);
    study->schedule.population = 32 + 4 * (study->schedule.space.count / 2);
    study->schedule.trials = 2;
    study->schedule.most_trials = 64;
    return OMINO_OK;
}

static int64_t trial(const struct om_study *study, const struct om_scorer *scorer,
                     const double *weights, struct om_dealer dealer, struct om_run *run)
{
    double all[OM_ALL_FEATURES] = {0}, largest = largest_of(weights, study->schedule.space.count);
    for (int i = 0; largest > 0 && i < study->schedule.space.count; i++)
        all[feature_at(study, i)] = weights[i] / largest * 10;
    struct om_agent agent;
    if (om_agent_from_weights(all, study->depth, &agent, NULL) != OMINO_OK)
        return 0;
    struct om_game game;
    om_game_start(&game, &scorer->setup, NULL, dealer);
    while (om_game_goes_on(&game, study->max_pieces) && !om_run_poll(run))
        agent.method->play(&agent, scorer, &game,
                           OM_MIN(game.pieces + PIECES_BETWEEN_POLLS, study->max_pieces), NULL);
    return (int64_t)game.lines;
}

const struct om_objective om_lines_objective = {"lines", prepare, trial, weight_name, tidy};
