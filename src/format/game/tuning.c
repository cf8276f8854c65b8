#include "format/game/tuning.h"

#include "agent/versus/agent.h"
#include "format/game/game_input.h"
#include "format/game/weights_list.h"
#include "format/rules/rules_output.h"
#include "format/text/table.h"

#include <string.h>

/* The bits of a feature or a set; 0 if there is none of that name. */
static uint64_t features_named(struct om_span name)
{
    static const struct {
        const char *name;
        int count;
    } sets[] = {{"dellacherie", 6}, {"bcts", 8}, {"nine", 9}, {"rich", OM_ALL_FEATURES}};
    for (size_t i = 0; i < OM_LENGTH(sets); i++)
        if (om_span_is(name, sets[i].name))
            return om_low_bits(sets[i].count);
    int feature = om_feature_named(name);
    return feature < OM_ALL_FEATURES ? UINT64_C(1) << feature : 0;
}

omino_status om_parse_features(const char *list, uint64_t *features, omino_error *error)
{
    *features = 0;
    for (struct om_cells names = {list, ','}; names.at;) {
        struct om_span name = om_next_cell(&names);
        uint64_t named = features_named(name);
        if (!named)
            return om_offer_features(om_bad_input(error,
                                                  "there is no feature or set '%.*s'; the sets are "
                                                  "dellacherie, bcts, nine and rich",
                                                  om_shown_length(name), name.text),
                                     error);
        *features |= named;
    }
    return OMINO_OK;
}

void om_json_study(struct om_json *json, const struct om_study *study)
{
    const struct om_schedule *schedule = &study->schedule;
    om_json_string(json, "objective", study->objective->name);
    om_json_rules(json, study->setup.rules);
    om_json_integer(json, "width", study->setup.width);
    om_json_integer(json, "height", study->setup.height);
    om_json_integer(json, "preview", study->setup.previews);
    if (study->setup.rules->has_attack)
        om_json_real(json, "garbage", study->setup.garbage);
    om_json_array(json, "features");
    for (int i = 0; i < schedule->space.count; i++)
        om_json_string(json, NULL, study->objective->weight_name(study, i));
    om_json_end(json);
    om_json_integer(json, "search", study->depth);
    if (study->nodes)
        om_json_integer(json, "nodes", study->nodes);
    om_json_array(json, "from");
    for (int i = 0; i < schedule->space.count; i++)
        om_json_real(json, NULL, schedule->space.start[i]);
    om_json_end(json);
    om_json_integer(json, "max_pieces", (int64_t)study->max_pieces);
    om_json_real(json, "step", schedule->last_step);
    om_json_integer(json, "population", schedule->population);
    om_json_integer(json, "first_games", schedule->trials);
    om_json_integer(json, "most_games", schedule->most_trials);
    om_json_integer(json, "first_rows", schedule->first_level);
    om_json_integer(json, "most_rows", schedule->last_level);
}

void om_tidy_answer(const struct om_tuning *tuning, double weights[OM_MAX_WEIGHTS])
{
    memcpy(weights, tuning->tuner.answer, sizeof tuning->tuner.answer);
    if (tuning->study.objective->tidy)
        tuning->study.objective->tidy(&tuning->study, weights);
}

void om_json_answer(struct om_json *json, const struct om_tuning *tuning)
{
    const struct om_study *study = &tuning->study;
    double weights[OM_MAX_WEIGHTS];
    om_tidy_answer(tuning, weights);
    om_json_object(json, "weights");
    for (int i = 0; i < study->schedule.space.count; i++)
        om_json_real(json, study->objective->weight_name(study, i), weights[i]);
    om_json_end(json);
}

omino_status om_write_tuned_weights(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct om_tuning *tuning = content;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_integer(&json, "format_version", OM_WEIGHTS_VERSION);
    if (tuning->study.nodes)
        om_json_integer(&json, "nodes", OM_DEFAULT_NODES);
    else
        om_json_integer(&json, "search", tuning->study.depth);
    om_json_answer(&json, tuning);
    om_json_object(&json, "tuned");
    om_json_string(&json, "version", omino_version());
    om_json_integer(&json, "seed", (int64_t)tuning->study.schedule.seed);
    om_json_study(&json, &tuning->study);
    om_json_integer(&json, "generations", (int64_t)tuning->tuner.generations);
    om_json_end(&json);
    om_json_end(&json);
    return OMINO_OK;
}
