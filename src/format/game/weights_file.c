/* Weights files: versioned JSON that names the features, or a list. */
#include "format/game/game_input.h"

#include "agent/versus/agent.h"
#include "base/memory.h"
#include "format/game/weights_list.h"
#include "format/text/json_reader.h"
#include "format/text/list.h"
#include "format/text/remark.h"
#include "format/text/scanner.h"

#include <math.h>
#include <string.h>

enum { MOST_BEAM = 64 };

static omino_status make_agent(const struct om_text *text, const double *weights, int depth,
                               struct om_agent *agent, omino_error *error)
{
    OM_TRY(om_agent_from_weights(weights, depth, agent, error));
    for (int i = 0; i < OM_ALL_FEATURES; i++)
        if (weights[i] != 0 && !om_weight_value(agent->weights.of[i]))
            om_note(text->notes,
                    "%s: the weight of %s is so small beside the largest that it counts as 0",
                    text->name, om_feature_name(i));
    return OMINO_OK;
}

#if OM_HAVE_JANSSON
static omino_status take_weight(const json_t *value, int feature, double *weights,
                                omino_error *error)
{
    if (!json_is_number(value))
        return om_bad_input(error, "the weight of %s is not a number", om_feature_name(feature));
    weights[feature] = json_number_value(value);
    return OMINO_OK;
}

static omino_status take_weights(json_t *given, double *weights, omino_error *error)
{
    if (json_is_array(given)) {
        OM_TRY(om_check_weight_count(json_array_size(given), error));
        for (size_t i = 0; i < json_array_size(given); i++)
            OM_TRY(take_weight(json_array_get(given, i), (int)i, weights, error));
        return OMINO_OK;
    }
    if (!json_object_size(given))
        return om_bad_input(error, "it needs \"weights\", such as {\"holes\": -4, \"wells\": -1}");
    for (void *at = json_object_iter(given); at; at = json_object_iter_next(given, at)) {
        int feature;
        OM_TRY(om_find_feature(json_object_iter_key(at), &feature, error));
        OM_TRY(take_weight(json_object_iter_value(at), feature, weights, error));
    }
    return OMINO_OK;
}

/* Leaves `value` as it is if there is no such key. */
static omino_status take_count(const json_t *root, const char *key, int least, int most, int *value,
                               omino_error *error)
{
    const json_t *given = json_object_get(root, key);
    json_int_t count = json_integer_value(given);
    if (given && (!json_is_integer(given) || count < least || count > most))
        return om_bad_input(error, "\"%s\" must be a whole number from %d to %d", key, least, most);
    *value = given ? (int)count : *value;
    return OMINO_OK;
}

/* A file with "nodes" is for the versus agent, whose weights have other names. */
static omino_status take_versus(json_t *root, struct om_agent *agent, omino_error *error)
{
    int nodes = 0;
    OM_TRY(take_count(root, "nodes", 1, OM_MOST_NODES, &nodes, error));
    json_t *given = json_object_get(root, "weights");
    if (!json_object_size(given))
        return om_bad_input(error, "it needs \"weights\", such as {\"holes\": -1}");
    double real[OM_TERM_COUNT] = {0};
    for (void *at = json_object_iter(given); at; at = json_object_iter_next(given, at)) {
        int term;
        OM_TRY(om_find_term(json_object_iter_key(at), &term, error));
        const json_t *value = json_object_iter_value(at);
        real[term] = json_is_number(value) ? json_number_value(value) : NAN;
    }
    struct om_term_weights weights;
    OM_TRY(om_term_weights_from(real, &weights, error));
    *agent = om_versus_agent(&weights, (uint32_t)nodes);
    return OMINO_OK;
}

static omino_status take_object(const struct om_text *text, json_t *root, struct om_agent *agent,
                                omino_error *error)
{
    const json_t *version = json_object_get(root, "format_version");
    if (version && json_number_value(version) != OM_WEIGHTS_VERSION)
        return om_bad_input(error, "its format_version is not %d, which is what this omino reads",
                            OM_WEIGHTS_VERSION);
    if (json_object_get(root, "nodes"))
        return take_versus(root, agent, error);
    int beam = -1;
    OM_TRY(take_count(root, "beam", 0, MOST_BEAM, &beam, error));
    int depth = beam > 0 ? 2 : 1;
    OM_TRY(take_count(root, "search", 1, OM_MAX_DEPTH, &depth, error));
    if (beam >= 0 && (beam > 0) != (depth > 1))
        return om_bad_input(error, "a \"search\" of %d cannot have a \"beam\" of %d; leave one out",
                            depth, beam);
    double weights[OM_ALL_FEATURES] = {0};
    OM_TRY(take_weights(json_object_get(root, "weights"), weights, error));
    OM_TRY(make_agent(text, weights, depth, agent, error));
    agent->beam = beam > 0 ? beam : agent->beam;
    return OMINO_OK;
}

static omino_status read_json(const struct om_text *text, struct om_agent *agent,
                              omino_error *error)
{
    json_t *root;
    OM_TRY(om_parse_json(text, &root, error));
    omino_status status = take_object(text, root, agent, error);
    json_decref(root);
    return om_name_error(text->name, status, error);
}
#endif

/* A dictionary that starts with a feature holds the weights themselves. */
static bool is_json(const struct om_text *text)
{
    struct om_scanner scanner = {text, text->lines, text->lines->text};
    return om_scan_take(&scanner, '{') &&
           om_feature_named(om_scan_word(&scanner)) == OM_ALL_FEATURES;
}

omino_status om_read_weights(const struct om_text *text, struct om_agent *agent, omino_error *error)
{
    size_t titles = om_count_titles_over_letters(text, OM_NUMBER_CHARACTERS, "{");
    struct om_text rest = om_text_part(text, titles, text->line_count - titles);
    if (is_json(&rest)) {
#if OM_HAVE_JANSSON
        OM_TRY(read_json(&rest, agent, error));
        om_note_skipped(text, rest.lines, om_text_end(text));
        return OMINO_OK;
#else
        return om_missing_library(error, "a weights file in JSON", "libjansson-dev");
#endif
    }
    double weights[OM_ALL_FEATURES] = {0};
    OM_TRY(om_read_weight_list(text, weights, error));
    return om_name_error(text->name, make_agent(text, weights, 1, agent, error), error);
}
