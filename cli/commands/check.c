#include "parts.h"
#include "report.h"
#include "tiling.h"

#include "format/report/check_job.h"
#include "format/tiling/saved_mosaic.h"

struct job {
    const struct cli_call *call;
    struct cli_problem problem;
    struct om_check_job check;
    bool lists_its_pieces; /* a saved mosaic, without --pieces */
    bool stdout_is_taken;
    omino_error error;
};

static bool has_outputs(const struct cli_call *call)
{
    return cli_flag(call, "output") || cli_flag(call, "parts");
}

/* A saved mosaic has its own colours, so its target gives only the cells. */
static omino_status read_problem(struct job *job, const struct om_text *text)
{
    const struct cli_call *call = job->call;
    OM_TRY(om_start_check(&job->check, text, &job->error));
    bool is_mosaic = job->check.claim.mosaic;
    job->lists_its_pieces = is_mosaic && !cli_flag(call, "pieces");
    if (job->lists_its_pieces &&
        (cli_flag(call, "forbid") || cli_flag(call, "no-flip") || cli_flag(call, "no-rotate")))
        return om_bad_input(&job->error,
                            "%s lists its own pieces; give --pieces too, to check it against fewer",
                            text->name);
    job->problem = cli_read_problem_with(call, is_mosaic ? OMINO_GRID_OPAQUE : 0);
    omino_check_options options = OMINO_CHECK_DEFAULTS;
    options.overhang = cli_allows_overhang(call);
    options.pieces = job->lists_its_pieces ? NULL : job->problem.pieces;
    options.start = job->problem.start;
    options.flags = cli_flag(call, "best")   ? OMINO_CHECK_SELECTION
                    : cli_flag(call, "pack") ? OMINO_CHECK_PACKING
                                             : 0;
    return om_state_check(&job->check, text, job->problem.target, options, &job->error);
}

static omino_status read_job(struct job *job)
{
    struct om_text text;
    OM_TRY(om_text_read(job->call->operands[1], cli_notes(), &text, &job->error));
    omino_status status = read_problem(job, &text);
    om_text_free(&text);
    job->check.verdict.words = cli_piece_words(job->call);
    if (job->lists_its_pieces)
        job->check.verdict.words.list = "those of the file";
    return status;
}

static void check_outputs(struct job *job)
{
    const struct om_saved_mosaic *mosaic = job->check.claim.mosaic;
    const omino_pieces *pieces = mosaic ? mosaic->pieces : job->problem.pieces;
    job->stdout_is_taken = cli_check_outputs(job->call, pieces, job->problem.target);
    cli_check_parts(job->call, mosaic ? &mosaic->palette : om_grid_palette(job->problem.target),
                    pieces, mosaic ? &mosaic->bill->used : NULL);
}

static omino_status judge(struct job *job)
{
    OM_TRY(read_job(job));
    check_outputs(job);
    return om_judge_claim(&job->check, has_outputs(job->call), &job->error);
}

static void print_json(const struct job *job)
{
    const struct cli_call *call = job->call;
    struct om_json json = cli_json_begin(call);
    cli_json_target_settings(call, &json);
    cli_json_piece_list(call, job->lists_its_pieces ? NULL : job->check.verdict.words.list, &json);
    om_json_bool(&json, "overhang", job->check.options.overhang && !job->check.verdict.is_packing);
    om_json_check(&json, &job->check.verdict);
    om_json_end(&json);
}

static int run_check(struct cli_call *call)
{
    cli_check_one_stdin(call);
    struct job job = {call};
    omino_status status = judge(&job);
    bool saved =
        status != OMINO_OK || !job.check.tiling || cli_save_outputs(call, job.check.tiling, NULL);
    if (status != OMINO_OK && (status != OMINO_IMPOSSIBLE || job.stdout_is_taken))
        cli_complain("%s", cli_spelled(&job.error).message);
    else if (call->json)
        print_json(&job);
    else if (!job.stdout_is_taken)
        om_print_check(stdout, &job.check.verdict, cli_text_style());
    if (status == OMINO_IMPOSSIBLE && has_outputs(call))
        cli_remark(call, "nothing was saved, since the tiling is invalid");
    om_check_job_release(&job.check);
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
