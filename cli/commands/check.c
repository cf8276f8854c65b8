#include "parts.h"
#include "report.h"
#include "tiling.h"

#include "base/memory.h"
#include "base/run.h"
#include "format/mosaic/request.h"
#include "format/report/check_report.h"
#include "format/tiling/saved_mosaic.h"
#include "shape/packing.h"

struct job {
    const struct cli_call *call;
    struct cli_problem problem;
    struct om_claim claim;
    omino_check_options options;
    struct om_check_report verdict;
    bool lists_its_pieces; /* a saved mosaic, without --pieces */
    bool stdout_is_taken;
    omino_tiling *tiling; /* if it is valid, and is a saved mosaic or is to be saved */
    omino_error error;
};

static bool has_outputs(const struct cli_call *call)
{
    return cli_flag(call, "output") || cli_flag(call, "parts");
}

/* Under another name, --colors says so. */
static bool is_picture(const struct cli_call *call)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".ppm", ".pgm", ".pnm"};
    bool is_one = cli_flag(call, "colors");
    for (size_t i = 0; i < OM_LENGTH(endings); i++)
        is_one |= om_has_ending(call->operands[0], endings[i]);
    return is_one;
}

/* The opaque cells, cropped and scaled as for a mosaic. */
static omino_status read_picture(const struct cli_call *call, omino_grid **target,
                                 omino_error *error)
{
    if (cli_flag(call, "invert") || cli_flag(call, "threshold") || cli_flag(call, "leave"))
        return om_bad_input(error, "a mosaic takes every opaque cell, so it cannot go with "
                                   "--invert, --threshold or --leave");
    omino_mosaic_options options = OMINO_MOSAIC_DEFAULTS;
    cli_read_resize(call, &options.width, &options.height);
    omino_picture *picture;
    OM_TRY(omino_picture_read(call->operands[0], cli_notes(), &picture, error));
    struct om_mosaic_request request;
    omino_status status = om_read_mosaic_request(picture, &options, &request, error);
    omino_picture_free(picture);
    if (status == OMINO_OK && !(*target = om_grid_copy(request.target)))
        status = om_no_memory(error);
    om_mosaic_request_release(&request);
    return status;
}

/* A saved mosaic has its own colours, so its target gives only the cells. */
static omino_status read_mosaic_problem(struct job *job, const char *name)
{
    const struct cli_call *call = job->call;
    job->lists_its_pieces = !cli_flag(call, "pieces");
    if (job->lists_its_pieces &&
        (cli_flag(call, "forbid") || cli_flag(call, "no-flip") || cli_flag(call, "no-rotate")))
        return om_bad_input(&job->error,
                            "%s lists its own pieces; give --pieces too, to check it against fewer",
                            name);
    omino_grid *target = NULL;
    if (is_picture(call))
        OM_TRY(read_picture(call, &target, &job->error));
    job->problem = cli_read_problem_on(call, target);
    return OMINO_OK;
}

/* JSON comes first, since it says how to read the target. The other forms need the target. */
static omino_status read_inputs(struct job *job, const struct om_text *text)
{
    bool is_json = om_is_json_claim(text);
    if (is_json)
        OM_TRY(om_parse_claim(text, NULL, NULL, &job->claim, &job->error));
    if (job->claim.mosaic)
        return read_mosaic_problem(job, text->name);
    job->problem = cli_read_problem(job->call);
    if (!is_json)
        return om_parse_claim(text, job->problem.target, job->problem.pieces, &job->claim,
                              &job->error);
    if (job->claim.colors && !job->problem.target->colors)
        return om_bad_input(&job->error, "%s is a mosaic; give the --colors that it was made with",
                            text->name);
    return OMINO_OK;
}

static omino_status read_job(struct job *job)
{
    const struct cli_call *call = job->call;
    struct om_text text;
    OM_TRY(om_text_read(call->operands[1], cli_notes(), &text, &job->error));
    omino_status status = read_inputs(job, &text);
    om_text_free(&text);
    OM_TRY(status);
    job->options.overhang = cli_allows_overhang(call) && !job->claim.mosaic;
    job->options.pieces = job->problem.pieces;
    job->options.start = job->problem.start;
    job->options.flags = cli_flag(call, "best")   ? OMINO_CHECK_SELECTION
                         : cli_flag(call, "pack") ? OMINO_CHECK_PACKING
                                                  : 0;
    struct om_piece_words words = cli_piece_words(call);
    if (job->claim.mosaic && job->lists_its_pieces) {
        job->options.pieces = job->claim.mosaic->pieces;
        words.list = "those of the file";
    }
    job->verdict = (struct om_check_report){job->problem.target, job->options.flags,
                                            .pieces = job->options.pieces, .words = words};
    return OMINO_OK;
}

static void check_outputs(struct job *job)
{
    const struct om_saved_mosaic *mosaic = job->claim.mosaic;
    const omino_pieces *pieces = mosaic ? mosaic->pieces : job->problem.pieces;
    job->stdout_is_taken = cli_check_outputs(job->call, pieces, job->problem.target);
    cli_check_parts(job->call, mosaic ? &mosaic->palette : om_grid_palette(job->problem.target),
                    pieces, mosaic ? &mosaic->bill->used : NULL);
}

/* A packing is drawn with its bare cells as no errors. */
static omino_status keep_tiling(struct job *job)
{
    const omino_grid *target = job->problem.target;
    omino_grid *cells = job->options.flags ? om_target_for_packing(target) : om_grid_copy(target);
    if (!cells)
        return om_no_memory(&job->error);
    omino_status status =
        job->claim.mosaic ? om_saved_mosaic_to_tiling(&job->claim, cells, &job->tiling, &job->error)
                          : om_claim_to_tiling(&job->claim, cells, job->problem.pieces,
                                               &job->tiling, &job->error);
    omino_grid_free(cells);
    OM_TRY(status);
    omino_summary *summary = &job->tiling->summary;
    summary->target_cells = job->verdict.summary.target_cells;
    summary->stopped = summary->optimal ? OMINO_STOP_OPTIMAL : OMINO_STOP_STALLED;
    return OMINO_OK;
}

/* The checker knows neither the file's colours nor its prices. */
static omino_status count_mosaic(struct job *job)
{
    struct om_check_report *verdict = &job->verdict;
    OM_TRY(keep_tiling(job));
    free(verdict->usage.counts);
    verdict->usage = om_usage_of(job->tiling);
    verdict->summary.price = job->tiling->summary.price;
    return verdict->usage.counts ? OMINO_OK : om_no_memory(&job->error);
}

static omino_status judge(struct job *job)
{
    OM_TRY(read_job(job));
    const omino_grid *target = job->problem.target;
    struct om_check_report *verdict = &job->verdict;
    check_outputs(job);
    verdict->usage = om_usage_new(target, job->options.pieces);
    if (!verdict->usage.counts)
        return om_no_memory(&job->error);
    double started = om_clock();
    omino_status status = om_check_claim(target, &job->claim, &job->options, &verdict->summary,
                                         verdict->usage.counts, &job->error);
    verdict->summary.seconds = om_clock() - started;
    verdict->fault = status == OMINO_OK ? NULL : job->error.message;
    OM_TRY(status);
    if (job->claim.mosaic)
        return count_mosaic(job);
    return has_outputs(job->call) ? keep_tiling(job) : OMINO_OK;
}

static void print_json(const struct job *job)
{
    const struct cli_call *call = job->call;
    struct om_json json = cli_json_begin(call);
    cli_json_target_settings(call, &json);
    cli_json_piece_list(call, job->lists_its_pieces ? NULL : job->verdict.words.list, &json);
    om_json_bool(&json, "overhang", job->options.overhang && !job->verdict.is_packing);
    om_json_check(&json, &job->verdict);
    om_json_end(&json);
}

static int run_check(struct cli_call *call)
{
    cli_check_one_stdin(call);
    struct job job = {call, .options = OMINO_CHECK_DEFAULTS};
    omino_status status = judge(&job);
    bool saved = status != OMINO_OK || !job.tiling || cli_save_outputs(call, job.tiling, NULL);
    if (status != OMINO_OK && (status != OMINO_IMPOSSIBLE || job.stdout_is_taken))
        cli_complain("%s", cli_spelled(&job.error).message);
    else if (call->json)
        print_json(&job);
    else if (!job.stdout_is_taken)
        om_print_check(stdout, &job.verdict, cli_text_style());
    if (status == OMINO_IMPOSSIBLE && has_outputs(call))
        cli_remark(call, "nothing was saved, since the tiling is invalid");
    free(job.verdict.usage.counts);
    omino_tiling_free(job.tiling);
    om_claim_free(&job.claim);
    cli_problem_free(&job.problem);
    return saved ? cli_exit_status_of(status) : CLI_BAD;
}

static const struct cli_option options[] = {
    CLI_PIECE_OPTIONS,
    {"no-overhang", NULL, "pieces must stay inside the target"},
    {"pack", NULL,
     "by the rules of pack: every copy lies inside the target, and each ! is covered"},
    {"best", NULL, "by the rules of pack --best: copies may be left over"},
    CLI_TARGET_OPTIONS,
    CLI_START_OPTION,
    CLI_MOSAIC_OPTION,
    CLI_SAVE_OPTIONS,
    {0},
};

const struct cli_command cli_check_command = {
    .name = "check",
    .job = CLI_TILING,
    .rank = 2,
    .summary = "check a tiling and count its errors",
    .operands = "TARGET TILING",
    .description =
        "Checks that TILING uses only the allowed pieces, and counts its errors on TARGET.\n"
        "TILING was saved as .csv, .json or .py, or is a grid in which joined cells of one\n"
        "letter are a piece. It shares no code with the solvers. A valid tiling exits 0,\n"
        "perfect or not, and -o draws or converts it; an invalid one exits 1.\n"
        "A .json of omino mosaic brings its own colours, pieces and prices.\n",
    .examples = "  omino check target.txt tiling.csv -o tiling.png\n"
                "  omino check target.txt answer.py --forbid 1,2,3\n"
                "  omino check target.txt tiling.json --pieces inventory.txt --json\n"
                "  omino check 48x32 mosaic.json -o mosaic.html --parts wanted.xml\n",
    .options = options,
    .run = run_check,
};
