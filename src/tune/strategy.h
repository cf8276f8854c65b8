/* An evolution strategy: a normal distribution over weights that moves towards its best samples. */
#ifndef OM_TUNE_STRATEGY_H
#define OM_TUNE_STRATEGY_H

#include "base/random.h"

enum { OM_MAX_WEIGHTS = 64 };

/* A sample is mean + step * shape * noise, for noise that is standard normal. */
struct om_strategy {
    int count; /* of weights */
    double mean[OM_MAX_WEIGHTS];
    double step;
    double shape[OM_MAX_WEIGHTS][OM_MAX_WEIGHTS];
    double path[OM_MAX_WEIGHTS]; /* a fading sum of the noise that was selected */
};

struct om_sample {
    double noise[OM_MAX_WEIGHTS], weights[OM_MAX_WEIGHTS];
};

/* `spread` is the standard deviation of each weight in the first samples. */
void om_strategy_start(struct om_strategy *strategy, int count, const double *mean,
                       const double *spread);

void om_strategy_draw(const struct om_strategy *strategy, struct om_random *random,
                      struct om_sample *sample);

/* `order` lists the indices of all `population` samples, the best first. */
void om_strategy_learn(struct om_strategy *strategy, const struct om_sample *samples,
                       const int *order, int population);

#endif
