/* The names of what is built in, for a front end to list. */
#include "agent/agent.h"

const char *omino_builtin_name(omino_builtin kind, int index)
{
    if (index < 0)
        return NULL;
    switch (kind) {
    case OMINO_BUILTIN_PIECE:
        return index < OM_TETROMINOES ? om_tetromino(index)->name : NULL;
    case OMINO_BUILTIN_FEATURE:
        return index < OM_FEATURE_COUNT ? om_feature_name(index) : NULL;
    case OMINO_BUILTIN_RICH_FEATURE:
        return index < OM_ALL_FEATURES ? om_feature_name(index) : NULL;
    case OMINO_BUILTIN_RULES:
        return om_rules_at(index) ? om_rules_at(index)->name : NULL;
    case OMINO_BUILTIN_AGENT:
        return om_agent_name_at(index);
    default:
        return NULL;
    }
}
