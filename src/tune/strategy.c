/* CMA-ES, in the form of Beyer and Sendhoff's MA-ES (2017). That adapts a square root of the
 * covariance directly, and so needs no eigenvectors. In the literature's terms, `shape` is that
 * matrix, `path` the evolution path, a merit a recombination weight, and `effective` mu_eff.
 *
 * The caller sets the size of the steps. Left to itself the strategy shrinks them until luck alone
 * ranks the samples, and then learns no more; wide samples differ by more than their luck, and the
 * mean of many of them is still precise.
 *
 * Nothing here calls libm but for sqrt(), which IEEE 754 rounds exactly, so a seed gives the same
 * bits on every processor. */
#include "tune/strategy.h"

#include "base/powers.h"

#include <assert.h>
#include <math.h>

/* How strongly the shape is drawn back towards a sphere. */
static const double pull_to_round = 0.05;

static double dot(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void divide(double *values, int count, double divisor)
{
    for (int i = 0; divisor > 0 && i < count; i++)
        values[i] /= divisor;
}

static void normalise(struct om_strategy *strategy)
{
    int count = strategy->space.count;
    if (strategy->space.proportional)
        divide(strategy->mean, count, sqrt(dot(strategy->mean, strategy->mean, count) / count));
    double squares = 0;
    for (int i = 0; i < count; i++)
        squares += dot(strategy->shape[i], strategy->shape[i], count);
    for (int i = 0; i < count; i++)
        divide(strategy->shape[i], count, sqrt(squares / count));
}

void om_strategy_start(struct om_strategy *strategy, const struct om_space *space)
{
    assert(space->count >= 1 && space->count <= OM_MAX_WEIGHTS);
    *strategy = (struct om_strategy){*space};
    for (int i = 0; i < space->count; i++) {
        strategy->mean[i] = space->start[i] / space->unit[i];
        strategy->shape[i][i] = 1;
    }
    normalise(strategy);
}

void om_strategy_center(const struct om_strategy *strategy, double *weights)
{
    for (int i = 0; i < strategy->space.count; i++)
        weights[i] = strategy->mean[i] * strategy->space.unit[i];
}

/* Twelve uniform numbers sum to one that is near enough to normal, with variance 1. */
static double normal(struct om_random *random)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += om_random_fraction(random);
    return sum;
}

/* Where only proportions matter, the part of the move along the mean is taken out. It would only
 * scale the sample, and a longer one would win merely by lying at a smaller angle to the mean. */
void om_strategy_draw(const struct om_strategy *strategy, double step, struct om_random *random,
                      struct om_sample *sample)
{
    int count = strategy->space.count;
    const double *mean = strategy->mean;
    double move[OM_MAX_WEIGHTS];
    for (int i = 0; i < count; i++)
        sample->noise[i] = normal(random);
    for (int i = 0; i < count; i++)
        move[i] = step * dot(strategy->shape[i], sample->noise, count);
    double along = strategy->space.proportional ? dot(move, mean, count) / count : 0;
    for (int i = 0; i < count; i++)
        sample->weights[i] = (mean[i] + move[i] - along * mean[i]) * strategy->space.unit[i];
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
    assert(population >= 2);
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
    for (int i = 0; i < strategy->space.count; i++) {
        double along = rate * dot(strategy->shape[i], direction, strategy->space.count);
        for (int j = 0; j < strategy->space.count; j++)
            change[i][j] += along * direction[j];
    }
}

static void learn_shape(struct om_strategy *strategy, const struct parents *parents)
{
    int count = strategy->space.count;
    double mu = parents->effective, change[OM_MAX_WEIGHTS][OM_MAX_WEIGHTS] = {{0}};
    double path_rate = 2 / ((count + 1.3) * (count + 1.3) + mu);
    double parent_rate =
        fmin(1 - path_rate, 2 * (mu - 2 + 1 / mu) / ((count + 2) * (count + 2) + mu));
    stretch(strategy, strategy->path, path_rate / 2, change);
    for (int rank = 0; rank < parents->count; rank++)
        stretch(strategy, parents->samples[parents->order[rank]].noise,
                parent_rate / 2 * merit(parents, rank) / parents->total, change);
    /* Without this, a direction that does not matter would in time take all the variance. */
    for (int i = 0; i < count; i++)
        change[i][i] += parent_rate / 2 * pull_to_round;
    double kept = 1 - path_rate / 2 - parent_rate / 2;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            strategy->shape[i][j] = kept * strategy->shape[i][j] + change[i][j];
}

void om_strategy_learn(struct om_strategy *strategy, const struct om_sample *samples,
                       const int *order, int population)
{
    int count = strategy->space.count;
    struct parents parents = choose_parents(samples, order, population);
    double rate = (parents.effective + 2) / (parents.effective + count + 5);
    double gain = sqrt(parents.effective * rate * (2 - rate));
    for (int i = 0; i < count; i++) {
        strategy->mean[i] = 0;
        strategy->path[i] *= 1 - rate;
    }
    for (int rank = 0; rank < parents.count; rank++) {
        const struct om_sample *parent = &samples[order[rank]];
        double share = merit(&parents, rank) / parents.total;
        for (int i = 0; i < count; i++) {
            strategy->mean[i] += share * parent->weights[i] / strategy->space.unit[i];
            strategy->path[i] += gain * share * parent->noise[i];
        }
    }
    learn_shape(strategy, &parents);
    normalise(strategy);
}
