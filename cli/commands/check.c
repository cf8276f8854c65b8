#include "report.h"
#include "tiling.h"

#include "base/memory.h"
#include "base/run.h"
#include "format/report/check_report.h"
#include "format/tiling/claim.h"

static omino_status judge(const struct cli_call *call, const omino_grid *target,
                          struct om_check_report *verdict, omino_error *error)
{
    struct om_text text;
    struct om_claim claim;
    OM_TRY(om_text_read(call->operands[1], cli_notes(), &text, error));
    omino_status status = om_parse_claim(&text, target, &claim, error);
    om_text_free(&text);
    if (status == OMINO_OK && claim.colors && !target->colors)
        status = om_bad_input(error, "%s is a mosaic; give the --colors that it was made with",
                              text.name);
    double started = om_clock();
    if (status == OMINO_OK)
        status = om_check_claim(target, &claim, verdict->usage.pieces, cli_allows_overhang(call),
                                &verdict->summary, verdict->usage.counts, error);
    verdict->summary.seconds = om_clock() - started;
    verdict->fault = status == OMINO_OK ? NULL : error->message;
    om_claim_free(&claim);
    return status;
}

static void print_json(const struct cli_call *call, const struct om_check_report *verdict)
{
    struct om_json json = cli_json_begin(call);
    cli_json_target_settings(call, &json);
    cli_json_piece_settings(call, &json);
    om_json_bool(&json, "overhang", cli_allows_overhang(call));
    om_json_check(&json, verdict);
    om_json_end(&json);
}

static int run_check(struct cli_call *call)
{
    struct cli_problem problem = cli_read_problem(call);
    struct om_check_report verdict = {.usage = om_usage_new(problem.target, problem.pieces),
                                      .words = cli_piece_words(call)};
    omino_error error;
    omino_status status =
        verdict.usage.counts ? judge(call, problem.target, &verdict, &error) : om_no_memory(&error);
    if (status != OMINO_OK && status != OMINO_IMPOSSIBLE)
        cli_complain("%s", error.message);
    else if (call->json)
        print_json(call, &verdict);
    else
        om_print_check(stdout, &verdict, cli_text_style());
    free(verdict.usage.counts);
    cli_problem_free(&problem);
    return cli_exit_status_of(status);
}

static const struct cli_option options[] = {
    CLI_PIECE_OPTIONS,
    {"no-overhang", NULL, "pieces must stay inside the target"},
    CLI_TARGET_OPTIONS,
    CLI_MOSAIC_OPTION,
    {0},
};

const struct cli_command cli_check_command = {
    .name = "check",
    .job = CLI_TILING,
    .rank = 1,
    .summary = "check a tiling and count its errors",
    .operands = "TARGET TILING",
    .description =
        "Checks that TILING (.csv, .json or .py) uses only the allowed pieces, and counts\n"
        "its errors on TARGET. It shares no code with the solvers. A valid tiling exits\n"
        "0, perfect or not; an invalid one exits 1.\n",
    .examples = "  omino check target.txt tiling.csv\n"
                "  omino check target.txt answer.py --forbid 1,2,3\n"
                "  omino check target.txt tiling.json --pieces inventory.txt --json\n",
    .options = options,
    .run = run_check,
};
