#include "agent/agent.h"

#include "agent/versus/agent.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

/* The weights are Dellacherie's; Thiery and Scherrer's (2009); and those of Gabillon, Ghavamzadeh
 * and Scherrer (2013). docs/tuning.md has the commands that gave ours. */
static const struct {
    const char *name;
    const struct om_method *method;
    double weights[OM_ALL_FEATURES];
    int depth;
} built_in[] = {
    {"tetrix7", &om_tetrix7_method},
    {"tetrix8", &om_tetrix8_method},
    {"dellacherie", &om_weighted_method, {-1, 1, -1, -1, -4, -1}},
    {"bcts", &om_weighted_method, {-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04}},
    {"dt10", &om_weighted_method, {-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27}},
    {"dt20", &om_weighted_method, {-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89}},
    {"omino1",
     &om_weighted_method,
     {-1.245, 1.463, -2.199, -2.243, -3.035, -3.807, 0.011,  -10,    1.136,  -0.762, 1.046, -0.955,
      1.544,  -3.11, -2.129, -6.222, -1.526, 0.989,  -0.764, -1.026, -1.234, -0.883, -7.237},
     3},
};

const char *om_agent_name_at(int index)
{
    int count = (int)OM_LENGTH(built_in);
    return index < count ? built_in[index].name : index == count ? "best" : NULL;
}

bool om_agent_named(const char *name, const struct om_setup *setup, struct om_agent *agent)
{
    if (strcmp(name, "best") == 0 && om_versus_plays(setup)) {
        struct om_term_weights weights = om_tuned_term_weights();
        *agent = om_versus_agent(&weights, OM_DEFAULT_NODES);
        return true;
    }
    if (strcmp(name, "best") == 0)
        name = "omino1";
    for (size_t i = 0; i < OM_LENGTH(built_in); i++) {
        if (strcmp(name, built_in[i].name) != 0)
            continue;
        om_agent_from_weights(built_in[i].weights, built_in[i].depth, agent, NULL);
        agent->method = built_in[i].method;
        return true;
    }
    return false;
}

omino_status om_agent_from_weights(const double weights[OM_ALL_FEATURES], int depth,
                                   struct om_agent *agent, omino_error *error)
{
    *agent = (struct om_agent){.method = &om_weighted_method,
                               .beam = depth > 1 ? OM_DEFAULT_BEAM : 0,
                               .looks_deeper = depth > 2};
    return om_weights_from(weights, &agent->weights, error);
}

omino_status om_agent_check(const struct om_agent *agent, const char *name,
                            const struct om_setup *setup, omino_error *error)
{
    const struct om_rules *needed = agent->method->only_rules;
    if (needed && needed->mechanics != setup->rules->mechanics)
        return om_bad_input(error, "%s plays only under the %s rules, not under %s", name,
                            needed->name, setup->rules->name);
    if (agent->method == &om_versus_method && !om_versus_plays(setup))
        return om_bad_input(error, "%s plays only on 10x40", name);
    return OMINO_OK;
}

/* Only the most liked moves are followed up, so they outrank the others. */
static bool is_better(const struct om_candidate *a, const struct om_candidate *b)
{
    if (isnan(a->value_ahead) || isnan(b->value_ahead))
        return isnan(b->value_ahead) && (!isnan(a->value_ahead) || a->value > b->value);
    return a->value_ahead == b->value_ahead ? a->value > b->value : a->value_ahead > b->value_ahead;
}

void om_sort_candidates(struct om_candidate *candidates, int count)
{
    for (int i = 1; i < count; i++) {
        struct om_candidate moved = candidates[i];
        int place = i;
        for (; place > 0 && is_better(&moved, &candidates[place - 1]); place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = moved;
    }
}
