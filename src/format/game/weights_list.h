/* Weights as a list: in the order of the features, or labelled with their names. */
#ifndef OM_FORMAT_GAME_WEIGHTS_LIST_H
#define OM_FORMAT_GAME_WEIGHTS_LIST_H

#include "agent/agent.h"
#include "format/text/text.h"

/* Leaves the weights that are not listed as they are. There is room for OM_ALL_FEATURES. */
omino_status om_read_weight_list(const struct om_text *text, double *weights, omino_error *error);

/* Refuses too few or too many weights for a list in order. */
omino_status om_check_weight_count(size_t count, omino_error *error);

/* In either letter case; OM_ALL_FEATURES if there is none of that name. */
int om_feature_named(struct om_span name);

/* Each takes a name exactly as it is spelled, and refuses any other. */
omino_status om_find_feature(const char *name, int *feature, omino_error *error);
omino_status om_find_term(const char *name, int *term, omino_error *error);

/* Ends the message about an unknown feature with the known ones, and gives `status`. */
omino_status om_offer_features(omino_status status, omino_error *error);

#endif
