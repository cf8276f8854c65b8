/* Games are independent samples, so a mean gets Student's t interval. Two agents play the same
 * pieces, so their difference is taken game by game (a paired test), which cancels the luck that
 * they share. A share of wins gets Wilson's score interval. */
#include "agent/statistics.h"

#include <assert.h>
#include <math.h>

/* Welford's running mean and sum of squared deviations. */
struct sample {
    double count, mean, squares;
};

static void add_to(struct sample *sample, double value)
{
    double deviation = value - sample->mean;
    sample->mean += deviation / ++sample->count;
    sample->squares += deviation * (value - sample->mean);
}

/* The 97.5 % point of Student's t. Past the table, Fisher's series is right to three decimals. */
static double student_t(double freedom)
{
    static const double table[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469};
    assert(freedom >= 1);
    if (freedom <= 6)
        return table[(int)freedom - 1];
    return 1.959964 + (2.372272 + (2.822499 + 2.555850 / freedom) / freedom) / freedom;
}

static struct om_estimate estimate_from(struct sample sample)
{
    if (sample.count < 2)
        return (struct om_estimate){sample.count ? sample.mean : NAN, NAN};
    double freedom = sample.count - 1;
    return (struct om_estimate){sample.mean,
                                student_t(freedom) * sqrt(sample.squares / freedom / sample.count)};
}

struct om_record om_record_of(const struct om_batch *batch, size_t agent)
{
    struct om_record record = {.mean_lines = {NAN, NAN}, .attack_per_piece = NAN};
    struct sample lines = {0};
    double own_seconds = 0, all_seconds = 0;
    for (size_t game = 0; game < batch->games; game++) {
        for (size_t each = 0; each < batch->agent_count; each++)
            all_seconds += om_outcome_of(batch, game, each)->seconds;
        const struct om_outcome *outcome = om_outcome_of(batch, game, agent);
        if (outcome->ending == OM_NOT_STARTED)
            continue;
        record.games++;
        record.unfinished += outcome->ending != OM_ENDED_BY_LOSS;
        record.lines += outcome->lines;
        record.pieces += outcome->pieces;
        record.attack += outcome->attack;
        own_seconds += outcome->seconds;
        add_to(&lines, (double)outcome->lines);
    }
    uint64_t deaths = record.games - record.unfinished;
    record.lines_per_death = deaths ? (double)record.lines / (double)deaths : NAN;
    if (!record.unfinished) /* the quotient of the totals has no rounding from a running mean */
        record.mean_lines = (struct om_estimate){record.lines_per_death, estimate_from(lines).ci95};
    if (record.pieces && batch->scorer->setup.rules->has_attack)
        record.attack_per_piece = (double)record.attack / (double)record.pieces;
    record.share_of_time = all_seconds > 0 ? own_seconds / all_seconds : 1;
    return record;
}

static bool ran_its_course(const struct om_outcome *outcome)
{
    return outcome->ending == OM_ENDED_BY_LOSS || outcome->ending == OM_ENDED_BY_PIECES;
}

struct om_estimate om_paired_difference(const struct om_batch *batch, size_t agent, size_t other)
{
    struct sample differences = {0};
    double total = 0;
    for (size_t game = 0; game < batch->games; game++) {
        const struct om_outcome *a = om_outcome_of(batch, game, agent);
        const struct om_outcome *b = om_outcome_of(batch, game, other);
        if (!ran_its_course(a) || !ran_its_course(b))
            return (struct om_estimate){NAN, NAN};
        double difference = (double)a->lines - (double)b->lines;
        add_to(&differences, difference);
        total += difference;
    }
    return (struct om_estimate){total / differences.count, estimate_from(differences).ci95};
}

struct om_interval om_win_interval(uint64_t wins, uint64_t decided)
{
    assert(decided > 0 && wins <= decided);
    const double z = 1.959964, games = (double)decided, won = (double)wins;
    double centre = won + z * z / 2, reach = z * sqrt(won * (games - won) / games + z * z / 4);
    return (struct om_interval){wins ? (centre - reach) / (games + z * z) : 0,
                                wins < decided ? (centre + reach) / (games + z * z) : 1};
}
