#include "report.h"
#include "tiling.h"

#include "base/memory.h"
#include "base/run.h"
#include "format/tiling/claim.h"
#include "format/tiling/tiling_file.h"

struct verdict {
    bool valid;
    omino_error reason;
    omino_summary summary;
    struct om_usage usage;
};

static omino_status judge(const struct cli_call *call, const omino_grid *target,
                          struct verdict *verdict)
{
    struct om_text text;
    struct om_claim claim;
    OM_TRY(om_text_read(call->operands[1], cli_notes(), &text, &verdict->reason));
    omino_status status = om_parse_claim(&text, target, &claim, &verdict->reason);
    om_text_free(&text);
    if (status == OMINO_OK && claim.colors && !target->colors)
        status = om_bad_input(&verdict->reason,
                              "%s is a mosaic; give the --colors that it was made with", text.name);
    double started = om_clock();
    if (status == OMINO_OK)
        status = om_check_claim(target, &claim, verdict->usage.pieces, cli_allows_overhang(call),
                                &verdict->summary, verdict->usage.counts, &verdict->reason);
    verdict->summary.seconds = om_clock() - started;
    verdict->valid = status == OMINO_OK;
    om_claim_free(&claim);
    return status;
}

static void print_json(const struct cli_call *call, const struct verdict *verdict)
{
    struct om_json json = cli_json_begin(call);
    cli_json_target_settings(call, &json);
    cli_json_piece_settings(call, &json);
    om_json_bool(&json, "overhang", cli_allows_overhang(call));
    om_json_bool(&json, "valid", verdict->valid);
    om_json_string(&json, "reason", verdict->valid ? NULL : verdict->reason.message);
    om_json_counts(&json, &verdict->summary, &verdict->usage);
    om_json_seconds(&json, verdict->summary.seconds);
    om_json_end(&json);
}

static void print_text(const struct cli_call *call, const struct verdict *verdict)
{
    cli_print_target(&verdict->summary);
    cli_print_pieces(call, verdict->usage.pieces);
    if (verdict->valid)
        cli_print_counts(&verdict->summary, &verdict->usage);
    cli_print_label("Checked");
    if (verdict->valid)
        puts("valid");
    else
        printf("invalid: %s\n", verdict->reason.message);
}

static int run_check(struct cli_call *call)
{
    struct cli_problem problem = cli_read_problem(call);
    struct verdict verdict = {.usage = om_usage_new(problem.target, problem.pieces)};
    omino_status status = verdict.usage.counts ? judge(call, problem.target, &verdict)
                                               : om_no_memory(&verdict.reason);
    if (status != OMINO_OK && status != OMINO_IMPOSSIBLE)
        cli_complain("%s", verdict.reason.message);
    else if (call->json)
        print_json(call, &verdict);
    else
        print_text(call, &verdict);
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
