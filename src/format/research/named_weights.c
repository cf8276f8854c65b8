/* The public omino_agent_from_named_weights(). */
#include "agent/public_game.h"
#include "agent/versus/agent.h"
#include "base/options.h"
#include "format/game/weights_list.h"

static omino_status take_features(const char *const *names, const double *weights, size_t count,
                                  int depth, struct om_agent *agent, omino_error *error)
{
    double all[OM_ALL_FEATURES] = {0};
    for (size_t i = 0; i < count; i++) {
        int feature;
        OM_TRY(om_find_feature(names[i], &feature, error));
        all[feature] = weights[i];
    }
    return om_agent_from_weights(all, depth, agent, error);
}

static omino_status take_terms(const char *const *names, const double *weights, size_t count,
                               uint32_t nodes, struct om_agent *agent, omino_error *error)
{
    double all[OM_TERM_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        int term;
        OM_TRY(om_find_term(names[i], &term, error));
        all[term] = weights[i];
    }
    struct om_term_weights terms;
    OM_TRY(om_term_weights_from(all, &terms, error));
    *agent = om_versus_agent(&terms, nodes);
    return OMINO_OK;
}

omino_status omino_agent_from_named_weights(const char *const *names, const double *weights,
                                            size_t count, uint32_t search, uint32_t nodes,
                                            omino_agent **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    if (!count)
        return om_bad_input(error, "there are 0 weights; give at least one");
    OM_REFUSE_NULL(names, error);
    OM_REFUSE_NULL(weights, error);
    for (size_t i = 0; i < count; i++)
        OM_REFUSE_NULL(names[i], error);
    if (search > OM_MAX_DEPTH)
        return om_bad_input(error, "`search` may be %d at most", OM_MAX_DEPTH);
    if (nodes > OM_MOST_NODES)
        return om_bad_input(error, "`nodes` may be %d at most", OM_MOST_NODES);
    omino_agent agent = {0};
    OM_TRY(nodes ? take_terms(names, weights, count, nodes, &agent.agent, error)
                 : take_features(names, weights, count, (int)search, &agent.agent, error));
    return om_public_agent_new(&agent, out, error);
}
