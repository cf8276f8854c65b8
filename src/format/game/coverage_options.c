/* The public calls for perfect clears and covers, which take their texts as strings. */
#include "base/options.h"
#include "format/game/coverage.h"

struct texts {
    struct om_text input, queue;
};

static omino_status read_texts(const char *name, const char *input, const char *queue,
                               const omino_notes *notes, struct texts *texts, omino_error *error)
{
    *texts = (struct texts){0};
    OM_TRY(om_text_from_bytes(name, input, strlen(input), notes, &texts->input, error));
    return queue ? om_text_from_bytes("queue", queue, strlen(queue), notes, &texts->queue, error)
                 : OMINO_OK;
}

/* `status` is that of the question. */
static omino_status answer(omino_status status, struct texts *texts, const omino_run *run,
                           omino_coverage **out, omino_error *error)
{
    om_text_free(&texts->input);
    om_text_free(&texts->queue);
    if (status == OMINO_OK)
        status = om_answer_coverage(*out, run, error);
    if (status != OMINO_OK) {
        omino_coverage_free(*out);
        *out = NULL;
    }
    return status;
}

omino_status omino_perfect_clears(const char *board, const omino_clear_options *options,
                                  const omino_run *run, omino_coverage **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(board, error);
    omino_clear_options taken = OMINO_CLEAR_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    struct texts texts;
    omino_status status = read_texts("board", board, taken.queue, taken.notes, &texts, error);
    if (status == OMINO_OK)
        status = om_ask_clears(&texts.input, taken.queue ? &texts.queue : NULL, &taken, out, error);
    OM_TRY(answer(status, &texts, run, out, error));
    om_note_other_clears(*out, &taken);
    return OMINO_OK;
}

omino_status omino_cover(const char *fumens, const omino_cover_options *options,
                         const omino_run *run, omino_coverage **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(fumens, error);
    omino_cover_options taken = OMINO_COVER_DEFAULTS;
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    struct texts texts;
    omino_status status = read_texts("fumens", fumens, taken.queue, taken.notes, &texts, error);
    if (status == OMINO_OK)
        status =
            om_ask_cover(&texts.input, 1, taken.queue ? &texts.queue : NULL, &taken, out, error);
    return answer(status, &texts, run, out, error);
}
