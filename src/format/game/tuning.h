/* The files of a tuning run: weights, checkpoints and learning curves. */
#ifndef OM_FORMAT_GAME_TUNING_H
#define OM_FORMAT_GAME_TUNING_H

#include "format/text/json_writer.h"
#include "format/text/text.h"
#include "tune/study.h"

/* The content for the writers below. */
struct om_tuning {
    struct om_study study;
    struct om_tuner tuner;
};

/* A comma-separated list of features and sets of them, as bits. */
omino_status om_parse_features(const char *list, uint64_t *features, omino_error *error);

/* Adds the fields that fix the result of a study to an open object. */
void om_json_study(struct om_json *json, const struct om_study *study);

/* The tuner's answer, as it is written. */
void om_tidy_answer(const struct om_tuning *tuning, double weights[OM_MAX_WEIGHTS]);

/* Adds `weights`: the tuner's answer, by name. */
void om_json_answer(struct om_json *json, const struct om_tuning *tuning);

/* Each is an om_writer_fn. */
omino_status om_write_tuned_weights(FILE *file, const void *content, omino_error *error);
omino_status om_write_checkpoint(FILE *file, const void *content, omino_error *error);
omino_status om_write_curve_csv(FILE *file, const void *content, omino_error *error);
omino_status om_write_curve_svg(FILE *file, const void *content, omino_error *error);

#if OM_HAVE_JANSSON
/* Takes a tuner that was just started on to where the checkpoint was written. Refuses the
 * checkpoint of another study. */
omino_status om_read_checkpoint(const struct om_text *text, struct om_tuning *tuning,
                                omino_error *error);
#endif

/* The same from `path`, if there is such a file. */
omino_status om_load_checkpoint(const char *path, struct om_tuning *tuning, omino_error *error);

#endif
