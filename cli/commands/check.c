#include "report.h"
#include "tiling.h"

#include "base/memory.h"
#include "base/run.h"
#include "format/report/check_report.h"
#include "format/tiling/claim.h"
#include "shape/packing.h"

struct job {
    const struct cli_call *call;
    struct cli_problem problem;
    omino_check_options options;
    struct om_check_report verdict;
    omino_tiling *tiling; /* if it is valid and is to be saved */
    omino_error error;
};

/* A packing is drawn with its bare cells as no errors. */
static omino_status keep_tiling(struct job *job, struct om_claim *claim)
{
    const omino_grid *target = job->problem.target;
    omino_grid *cells = job->options.flags ? om_target_for_packing(target) : om_grid_copy(target);
    omino_status status =
        cells ? om_claim_to_tiling(claim, cells, job->problem.pieces, &job->tiling, &job->error)
              : om_no_memory(&job->error);
    omino_grid_free(cells);
    OM_TRY(status);
    omino_summary *summary = &job->tiling->summary;
    summary->target_cells = job->verdict.summary.target_cells;
    summary->stopped = summary->optimal ? OMINO_STOP_OPTIMAL : OMINO_STOP_STALLED;
    return OMINO_OK;
}

static omino_status judge(struct job *job)
{
    const omino_grid *target = job->problem.target;
    struct om_check_report *verdict = &job->verdict;
    omino_error *error = &job->error;
    struct om_text text;
    struct om_claim claim;
    OM_TRY(om_text_read(job->call->operands[1], cli_notes(), &text, error));
    omino_status status = om_parse_claim(&text, target, job->problem.pieces, &claim, error);
    om_text_free(&text);
    if (status == OMINO_OK && claim.colors && !target->colors)
        status = om_bad_input(error, "%s is a mosaic; give the --colors that it was made with",
                              text.name);
    double started = om_clock();
    if (status == OMINO_OK)
        status = om_check_claim(target, &claim, &job->options, &verdict->summary,
                                verdict->usage.counts, error);
    verdict->summary.seconds = om_clock() - started;
    verdict->fault = status == OMINO_OK ? NULL : error->message;
    if (status == OMINO_OK && (cli_flag(job->call, "output") || cli_flag(job->call, "parts")))
        status = keep_tiling(job, &claim);
    om_claim_free(&claim);
    return status;
}

static void print_json(const struct cli_call *call, const struct om_check_report *verdict)
{
    struct om_json json = cli_json_begin(call);
    cli_json_target_settings(call, &json);
    cli_json_piece_settings(call, &json);
    om_json_bool(&json, "overhang", cli_allows_overhang(call) && !verdict->is_packing);
    om_json_check(&json, verdict);
    om_json_end(&json);
}

static int run_check(struct cli_call *call)
{
    struct job job = {call, cli_read_problem(call), OMINO_CHECK_DEFAULTS};
    job.options.overhang = cli_allows_overhang(call);
    job.options.pieces = job.problem.pieces;
    job.options.start = job.problem.start;
    job.options.flags = cli_flag(call, "best")   ? OMINO_CHECK_SELECTION
                        : cli_flag(call, "pack") ? OMINO_CHECK_PACKING
                                                 : 0;
    bool stdout_is_taken = cli_check_outputs(call, job.problem.pieces, job.problem.target);
    job.verdict =
        (struct om_check_report){job.problem.target, job.options.flags,
                                 .usage = om_usage_new(job.problem.target, job.problem.pieces),
                                 .words = cli_piece_words(call)};
    omino_status status = job.verdict.usage.counts ? judge(&job) : om_no_memory(&job.error);
    bool saved = !job.tiling || cli_save_outputs(call, job.tiling, NULL);
    if (status != OMINO_OK && (status != OMINO_IMPOSSIBLE || stdout_is_taken))
        cli_complain("%s", job.error.message);
    else if (call->json)
        print_json(call, &job.verdict);
    else if (!stdout_is_taken)
        om_print_check(stdout, &job.verdict, cli_text_style());
    if (status == OMINO_IMPOSSIBLE && (cli_flag(call, "output") || cli_flag(call, "parts")))
        cli_remark(call, "nothing was saved, since the tiling is invalid");
    free(job.verdict.usage.counts);
    omino_tiling_free(job.tiling);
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
        "perfect or not, and -o draws or converts it; an invalid one exits 1.\n",
    .examples = "  omino check target.txt tiling.csv -o tiling.png\n"
                "  omino check target.txt answer.py --forbid 1,2,3\n"
                "  omino check target.txt tiling.json --pieces inventory.txt --json\n",
    .options = options,
    .run = run_check,
};
