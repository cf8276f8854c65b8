/* CMA-ES, in the form of Beyer and Sendhoff's MA-ES (2017). That adapts a square root of the
 * covariance directly, and so needs no eigenvectors.
 *
 * Nothing here calls libm but for sqrt(), which IEEE 754 rounds exactly, so a seed gives the same
 * bits on every processor. */
#include "tune/strategy.h"

#include "base/powers.h"

#include <math.h>
#include <string.h>

void om_strategy_start(struct om_strategy *strategy, int count, const double *mean,
                       const double *spread)
{
    *strategy = (struct om_strategy){.count = count, .step = 1};
    for (int i = 0; i < count; i++) {
        strategy->mean[i] = mean[i];
        strategy->shape[i][i] = spread[i];
    }
}

/* Twelve uniform numbers sum to one that is near enough to normal, with variance 1. */
static double normal(struct om_random *random)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += (double)(om_random_next(random) >> 11) * 0x1p-53;
    return sum;
}

static double dot(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

void om_strategy_draw(const struct om_strategy *strategy, struct om_random *random,
                      struct om_sample *sample)
{
    int count = strategy->count;
    for (int i = 0; i < count; i++)
        sample->noise[i] = normal(random);
    for (int i = 0; i < count; i++)
        sample->weights[i] =
            strategy->mean[i] + strategy->step * dot(strategy->shape[i], sample->noise, count);
}

/* The better half of a generation, of which each has a share in the next. */
struct parents {
    const struct om_sample *samples;
    const int *order;
    int count;
    double total;     /* of their merits */
    double effective; /* how many equal parents would average noise as well */
};

static double merit(const struct parents *parents, int rank)
{
    return om_log2((parents->count + 0.5) / (rank + 1));
}

static struct parents choose_parents(const struct om_sample *samples, const int *order,
                                     int population)
{
    struct parents parents = {samples, order, population / 2};
    double squares = 0;
    for (int rank = 0; rank < parents.count; rank++) {
        parents.total += merit(&parents, rank);
        squares += merit(&parents, rank) * merit(&parents, rank);
    }
    parents.effective = parents.total * parents.total / squares;
    return parents;
}

/* Adds `rate` * shape * direction * direction' to `change`. */
static void stretch(const struct om_strategy *strategy, const double *direction, double rate,
                    double change[][OM_MAX_WEIGHTS])
{
    for (int i = 0; i < strategy->count; i++) {
        double along = rate * dot(strategy->shape[i], direction, strategy->count);
        for (int j = 0; j < strategy->count; j++)
            change[i][j] += along * direction[j];
    }
}

static void learn_shape(struct om_strategy *strategy, const struct parents *parents)
{
    int count = strategy->count;
    double mu = parents->effective, change[OM_MAX_WEIGHTS][OM_MAX_WEIGHTS] = {{0}};
    double path_rate = 2 / ((count + 1.3) * (count + 1.3) + mu);
    double parent_rate =
        fmin(1 - path_rate, 2 * (mu - 2 + 1 / mu) / ((count + 2) * (count + 2) + mu));
    stretch(strategy, strategy->path, path_rate / 2, change);
    for (int rank = 0; rank < parents->count; rank++)
        stretch(strategy, parents->samples[parents->order[rank]].noise,
                parent_rate / 2 * merit(parents, rank) / parents->total, change);
    double kept = 1 - path_rate / 2 - parent_rate / 2;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            strategy->shape[i][j] = kept * strategy->shape[i][j] + change[i][j];
}

void om_strategy_learn(struct om_strategy *strategy, const struct om_sample *samples,
                       const int *order, int population)
{
    int count = strategy->count;
    struct parents parents = choose_parents(samples, order, population);
    double selected[OM_MAX_WEIGHTS] = {0};
    for (int rank = 0; rank < parents.count; rank++) {
        double share = merit(&parents, rank) / parents.total;
        for (int i = 0; i < count; i++)
            selected[i] += share * samples[order[rank]].noise[i];
    }
    double rate = (parents.effective + 2) / (parents.effective + count + 5);
    for (int i = 0; i < count; i++) {
        strategy->mean[i] += strategy->step * dot(strategy->shape[i], selected, count);
        strategy->path[i] = (1 - rate) * strategy->path[i] +
                            sqrt(parents.effective * rate * (2 - rate)) * selected[i];
    }
    learn_shape(strategy, &parents);
    /* A path that is longer than a random walk's shows that the steps are too short. */
    double excess = dot(strategy->path, strategy->path, count) / count - 1;
    strategy->step *= om_exp2(fmin(rate / 2 * excess, 1));
}
