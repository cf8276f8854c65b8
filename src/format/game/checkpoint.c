/* A checkpoint is the whole state of a tuner, as JSON whose numbers read back exactly. A generation
 * draws its luck from the seed and its own number, so nothing else is needed to go on. */
#include "format/game/tuning.h"

#include "base/memory.h"
#include "format/text/json_reader.h"

#include <math.h>
#include <string.h>

enum { CHECKPOINT_VERSION = 1 };

static void write_settings(struct om_json *json, const char *key, const struct om_study *study)
{
    om_json_object(json, key);
    om_json_count(json, "seed", study->schedule.seed);
    om_json_study(json, study);
    om_json_end(json);
}

static void write_reals(struct om_json *json, const char *key, const double *values, int count)
{
    om_json_array(json, key);
    for (int i = 0; i < count; i++)
        om_json_real(json, NULL, values[i]);
    om_json_end(json);
}

omino_status om_write_checkpoint(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct om_tuning *tuning = content;
    const struct om_tuner *tuner = &tuning->tuner;
    const struct om_strategy *strategy = &tuner->strategy;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_integer(&json, "checkpoint_version", CHECKPOINT_VERSION);
    om_json_string(&json, "version", omino_version());
    write_settings(&json, "settings", &tuning->study);
    write_reals(&json, "answer", tuner->answer, strategy->space.count);
    write_reals(&json, "mean", strategy->mean, strategy->space.count);
    write_reals(&json, "path", strategy->path, strategy->space.count);
    om_json_array(&json, "shape");
    for (int i = 0; i < strategy->space.count; i++)
        write_reals(&json, NULL, strategy->shape[i], strategy->space.count);
    om_json_end(&json);
    om_json_array(&json, "curve");
    for (size_t i = 0; i < tuner->generations; i++) {
        struct om_generation at = tuner->curve[i];
        write_reals(&json, NULL, (double[]){at.level, at.trials, at.score, at.population_score}, 4);
    }
    om_json_end(&json);
    om_json_end(&json);
    return OMINO_OK;
}

#if OM_HAVE_JANSSON

/* The settings as they would read back from a checkpoint; NULL when memory runs out. */
static json_t *settings_of(const struct om_study *study)
{
    char *text = NULL;
    size_t length;
    FILE *file = open_memstream(&text, &length);
    if (!file)
        return NULL;
    write_settings(&(struct om_json){.file = file}, NULL, study);
    json_t *settings = NULL;
    if (fclose(file) == 0 && text)
        om_load_json((struct om_span){text, length}, 0, &settings, &(json_error_t){0});
    free(text);
    return settings;
}

/* Refuses a field that the other settings lack, or have with another value. */
static omino_status check_fields(json_t *settings, const json_t *other, omino_error *error)
{
    const char *key;
    const json_t *value;
    json_object_foreach (settings, key, value)
        if (!json_equal(json_object_get(other, key), value))
            return om_bad_input(error,
                                "this is the checkpoint of a run with another \"%s\"; repeat "
                                "that run's options, or name a new file",
                                key);
    return OMINO_OK;
}

static omino_status check_settings(json_t *saved, const struct om_study *study, omino_error *error)
{
    json_t *own = settings_of(study);
    if (!own)
        return om_no_memory(error);
    omino_status status = check_fields(own, saved, error);
    if (status == OMINO_OK)
        status = check_fields(saved, own, error);
    json_decref(own);
    return status;
}

static bool take_reals(const json_t *list, double *values, int count)
{
    if (json_array_size(list) != (size_t)count)
        return false;
    for (int i = 0; i < count; i++) {
        values[i] = json_number_value(json_array_get(list, i));
        if (!json_is_number(json_array_get(list, i)) || fabs(values[i]) > 0x1p63)
            return false;
    }
    return true;
}

static bool take_strategy(const json_t *root, struct om_strategy *strategy)
{
    const json_t *shape = json_object_get(root, "shape");
    for (int i = 0; i < strategy->space.count; i++)
        if (!take_reals(json_array_get(shape, i), strategy->shape[i], strategy->space.count))
            return false;
    return take_reals(json_object_get(root, "mean"), strategy->mean, strategy->space.count) &&
           take_reals(json_object_get(root, "path"), strategy->path, strategy->space.count);
}

static bool take_curve(const json_t *curve, struct om_tuner *tuner)
{
    const struct om_schedule *schedule = &tuner->schedule;
    while (tuner->generations < json_array_size(curve)) {
        double row[4];
        if (!take_reals(json_array_get(curve, tuner->generations), row, 4) ||
            row[0] < schedule->first_level || row[0] > schedule->last_level ||
            row[1] < schedule->trials || row[1] > schedule->most_trials)
            return false;
        tuner->curve[tuner->generations++] =
            (struct om_generation){(int)row[0], (int)row[1], row[2], row[3]};
    }
    return json_is_array(curve);
}

static omino_status take_checkpoint(const json_t *root, struct om_tuning *tuning,
                                    omino_error *error)
{
    const json_t *version = json_object_get(root, "checkpoint_version");
    if (!version)
        return om_bad_input(error, "this is not a checkpoint; name a new file");
    if (json_integer_value(version) != CHECKPOINT_VERSION)
        return om_bad_input(error, "its checkpoint_version is not %d, which this omino reads",
                            CHECKPOINT_VERSION);
    OM_TRY(check_settings(json_object_get(root, "settings"), &tuning->study, error));
    struct om_tuner *tuner = &tuning->tuner;
    const json_t *curve = json_object_get(root, "curve");
    if (!OM_RESERVE(tuner->curve, tuner->capacity, json_array_size(curve)))
        return om_no_memory(error);
    if (!take_strategy(root, &tuner->strategy) || !take_curve(curve, tuner) ||
        !take_reals(json_object_get(root, "answer"), tuner->answer, tuner->schedule.space.count))
        return om_bad_input(error, "this checkpoint is damaged; remove it to start again");
    return OMINO_OK;
}

omino_status om_read_checkpoint(const struct om_text *text, struct om_tuning *tuning,
                                omino_error *error)
{
    json_t *root;
    OM_TRY(om_parse_json(text, &root, error));
    omino_status status = take_checkpoint(root, tuning, error);
    json_decref(root);
    return om_name_error(text->name, status, error);
}

omino_status om_load_checkpoint(const char *path, struct om_tuning *tuning, omino_error *error)
{
    if (!om_path_exists(path))
        return OMINO_OK;
    struct om_text text;
    OM_TRY(om_text_read(path, NULL, &text, error));
    omino_status status = om_read_checkpoint(&text, tuning, error);
    om_text_free(&text);
    return status;
}

#else

omino_status om_load_checkpoint(const char *path, struct om_tuning *tuning, omino_error *error)
{
    (void)path, (void)tuning;
    return om_missing_library(error, "a checkpoint", "libjansson-dev");
}

#endif
