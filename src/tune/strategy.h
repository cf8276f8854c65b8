/* An evolution strategy: a normal distribution over weights that moves towards its best samples. */
#ifndef OM_TUNE_STRATEGY_H
#define OM_TUNE_STRATEGY_H

#include "base/random.h"

#include <stdbool.h>

enum { OM_MAX_WEIGHTS = 64 };

/* Where to look for weights. */
struct om_space {
    int count;
    double start[OM_MAX_WEIGHTS];
    double unit[OM_MAX_WEIGHTS]; /* changes of about equal effect; steps are measured in these */
    /* Do only the proportions of the weights matter? Then the search keeps their root mean square
     * at one unit, and a step is an angle. */
    bool proportional;
};

/* In units, a sample is mean + step * shape * noise, for noise that is standard normal. */
struct om_strategy {
    struct om_space space;
    double mean[OM_MAX_WEIGHTS];
    double shape[OM_MAX_WEIGHTS][OM_MAX_WEIGHTS]; /* its rows have a mean square length of 1 */
    double path[OM_MAX_WEIGHTS];                  /* a fading sum of the noise that was selected */
};

struct om_sample {
    double noise[OM_MAX_WEIGHTS], weights[OM_MAX_WEIGHTS];
};

void om_strategy_start(struct om_strategy *strategy, const struct om_space *space);

/* The weights at the mean. */
void om_strategy_center(const struct om_strategy *strategy, double *weights);

void om_strategy_draw(const struct om_strategy *strategy, double step, struct om_random *random,
                      struct om_sample *sample);

/* `order` lists the indices of all `population` samples, the best first. */
void om_strategy_learn(struct om_strategy *strategy, const struct om_sample *samples,
                       const int *order, int population);

#endif
