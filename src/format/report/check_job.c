#include "format/report/check_job.h"

#include "base/memory.h"
#include "base/run.h"
#include "format/tiling/saved_mosaic.h"
#include "shape/packing.h"

omino_status om_start_check(struct om_check_job *job, const struct om_text *text,
                            omino_error *error)
{
    return om_is_json_claim(text) ? om_parse_claim(text, NULL, NULL, &job->claim, error) : OMINO_OK;
}

omino_status om_state_check(struct om_check_job *job, const struct om_text *text,
                            const omino_grid *target, omino_check_options options,
                            omino_error *error)
{
    const struct om_saved_mosaic *mosaic = job->claim.mosaic;
    if (!options.pieces)
        options.pieces = mosaic ? mosaic->pieces : (job->tetrominoes = om_pieces_tetrominoes());
    if (!options.pieces)
        return om_no_memory(error);
    options.overhang = options.overhang && !mosaic;
    job->options = options;
    job->verdict = (struct om_check_report){target, options.flags, .pieces = options.pieces};
    if (!om_is_json_claim(text))
        return om_parse_claim(text, target, options.pieces, &job->claim, error);
    if (!mosaic && job->claim.colors && !target->colors)
        return om_bad_input(error, "%s is a mosaic; give the `colors` that it was made with",
                            text->name);
    return OMINO_OK;
}

/* A packing is drawn with its bare cells as no errors. */
static omino_status keep_tiling(struct om_check_job *job, omino_error *error)
{
    const omino_grid *target = job->verdict.target;
    omino_grid *cells = job->options.flags ? om_target_for_packing(target) : om_grid_copy(target);
    if (!cells)
        return om_no_memory(error);
    omino_status status =
        job->claim.mosaic
            ? om_saved_mosaic_to_tiling(&job->claim, cells, &job->tiling, error)
            : om_claim_to_tiling(&job->claim, cells, job->options.pieces, &job->tiling, error);
    omino_grid_free(cells);
    OM_TRY(status);
    omino_summary *summary = &job->tiling->summary;
    summary->target_cells = job->verdict.summary.target_cells;
    summary->stopped = summary->optimal ? OMINO_STOP_OPTIMAL : OMINO_STOP_STALLED;
    return OMINO_OK;
}

/* The checker knows neither the file's colours nor its prices. */
static omino_status count_mosaic(struct om_check_job *job, omino_error *error)
{
    struct om_check_report *verdict = &job->verdict;
    OM_TRY(keep_tiling(job, error));
    free(verdict->usage.counts);
    verdict->usage = om_usage_of(job->tiling);
    verdict->summary.price = job->tiling->summary.price;
    return verdict->usage.counts ? OMINO_OK : om_no_memory(error);
}

omino_status om_judge_claim(struct om_check_job *job, bool keeps_tiling, omino_error *error)
{
    struct om_check_report *verdict = &job->verdict;
    verdict->usage = om_usage_new(verdict->target, job->options.pieces);
    if (!verdict->usage.counts)
        return om_no_memory(error);
    double started = om_clock();
    omino_status status = om_check_claim(verdict->target, &job->claim, &job->options,
                                         &verdict->summary, verdict->usage.counts, error);
    verdict->summary.seconds = om_clock() - started;
    verdict->fault = status == OMINO_OK ? NULL : error->message;
    OM_TRY(status);
    if (job->claim.mosaic)
        return count_mosaic(job, error);
    return keeps_tiling ? keep_tiling(job, error) : OMINO_OK;
}

void om_check_job_release(struct om_check_job *job)
{
    free(job->verdict.usage.counts);
    omino_tiling_free(job->tiling);
    omino_pieces_free(job->tetrominoes);
    om_claim_free(&job->claim);
}
