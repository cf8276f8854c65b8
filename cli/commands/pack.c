#include "parts.h"
#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/run.h"
#include "format/grid/target.h"
#include "format/report/pack_report.h"
#include "format/text/number.h"

static void refuse_options(const struct cli_call *call, const char *const *names, const char *mode)
{
    for (; *names; names++)
        if (cli_flag(call, *names))
            cli_fail("--%s does not go with %s", *names, mode);
}

#define TARGET_ONLY "best", "start", "leave", "invert", "threshold", "resize"

/* ---- A file of regions ---- */

struct verdicts {
    const struct cli_call *call;
    struct om_json json; /* its file is NULL until the first comes */
    struct om_verdict_tally tally;
};

static void show_verdict(const omino_verdict *verdict, void *context)
{
    struct verdicts *it = context;
    if (!it->tally.regions)
        cli_progress_clear();
    if (it->call->json && !it->json.file) {
        it->json = cli_json_begin(it->call);
        om_json_string(&it->json, "target", it->call->operands[0]);
        om_json_array(&it->json, "regions");
    }
    om_count_verdict(&it->tally, verdict);
    if (it->call->json)
        om_json_verdict(&it->json, verdict);
    else
        om_print_verdict(stdout, verdict);
}

static int pack_regions(struct cli_call *call)
{
    const char *path = call->operands[0];
    int64_t side;
    if (om_parse_size(path, &side, &side) || om_is_drawing(path))
        cli_fail("pack needs --pieces, such as --pieces pentominoes or --pieces T:2,L4");
    refuse_options(call, (const char *[]){TARGET_ONLY, "output", "parts", NULL},
                   "a file of regions; for a target, give --pieces");
    cli_refuse_drawing_options(call);
    struct verdicts verdicts = {call};
    omino_pieces_options options = cli_piece_options(call);
    omino_error error;
    double started = om_clock();
    cli_catch_interrupt();
    omino_status status =
        omino_pack_regions(path, &options, &call->run, show_verdict, &verdicts, &error);
    cli_progress_clear();
    if (!verdicts.tally.regions) {
        cli_complain("%s", cli_spelled(&error).message);
    } else if (call->json) {
        om_json_end(&verdicts.json);
        om_json_verdict_tally(&verdicts.json, &verdicts.tally, om_clock() - started);
        om_json_end(&verdicts.json);
    } else {
        om_print_verdict_tally(stdout, &verdicts.tally);
    }
    return cli_exit_status_of(status);
}

/* ---- One packing ---- */

static void show_packing(const struct cli_call *call, struct om_pack_report *report,
                         bool stdout_is_taken)
{
    report->words = cli_piece_words(call);
    report->interrupter = cli_interrupt_name();
    report->stop_hint = report->stopped == OMINO_STOP_TIME ? "--time SECONDS sets it" : NULL;
    if (call->json) {
        struct om_json json = cli_json_begin(call);
        if (report->target)
            cli_json_target_settings(call, &json);
        cli_json_piece_settings(call, &json);
        om_json_pack(&json, report);
        om_json_end(&json);
    } else if (!stdout_is_taken) {
        if (report->packing)
            cli_draw_if_it_fits(report->packing);
        om_print_pack(stdout, report, cli_text_style());
    } else if (!report->packing) {
        cli_complain("%s%s", report->answer == OMINO_IMPOSSIBLE ? "the pieces do not fit: " : "",
                     report->reason);
    }
    if (!report->packing && (cli_flag(call, "output") || cli_flag(call, "parts")))
        cli_remark(call, "nothing was saved, since no packing was found");
}

/* Without a target it seeks the smallest rectangle. */
static int pack_once(struct cli_call *call, struct cli_problem problem)
{
    bool stdout_is_taken = cli_check_outputs(call, problem.pieces, problem.target), saved = true;
    cli_check_parts(call, NULL, problem.pieces, NULL);
    omino_pack_options options = {sizeof options, cli_flag(call, "best"), problem.pieces,
                                  problem.start};
    struct om_pack_report report;
    omino_error error;
    cli_catch_interrupt();
    omino_status status = om_answer_pack(problem.target, &options, &call->run, &report, &error);
    cli_progress_clear();
    if (report.packing)
        saved = cli_save_outputs(call, report.packing, NULL);
    if (status == OMINO_OK)
        show_packing(call, &report, stdout_is_taken);
    else
        cli_complain("%s", cli_spelled(&error).message);
    om_pack_report_release(&report);
    cli_problem_free(&problem);
    return saved && status == OMINO_OK ? cli_exit_status_of(report.answer) : CLI_BAD;
}

static int run_pack(struct cli_call *call)
{
    if (cli_flag(call, "smallest")) {
        if (call->operand_count)
            cli_fail("--smallest finds its own rectangle, so it takes no target");
        refuse_options(call, (const char *[]){TARGET_ONLY, NULL}, "--smallest");
        return pack_once(call, (struct cli_problem){cli_read_pieces(call)});
    }
    if (!call->operand_count)
        cli_fail("pack needs a TARGET, a file of regions or --smallest; see 'omino pack --help'");
    if (!cli_flag(call, "pieces"))
        return pack_regions(call);
    return pack_once(call, cli_read_problem(call));
}

static const struct cli_option options[] = {
    CLI_PIECE_OPTIONS,
    {"best", NULL, "take the selection with the highest price that fits, and not every copy"},
    {"smallest", NULL, "find a rectangle of least area that holds the pieces"},
    CLI_TARGET_OPTIONS,
    CLI_START_OPTION,
    CLI_SAVE_OPTIONS,
    {0},
};

const struct cli_command cli_pack_command = {
    .name = "pack",
    .job = CLI_TILING,
    .rank = 1,
    .summary = "fit pieces into a target, or pick those that are worth most",
    .operands = "[TARGET]",
    .description =
        "Places every copy of every piece inside TARGET; a piece without a count has one\n"
        "copy. Cells may stay bare, except those drawn as !. It exits 0 if all fit, 1 if\n"
        "that is proved impossible, and 3 if a limit came first: by default 10 s. Without\n"
        "--pieces, TARGET is a file of numbered shapes and lines such as 12x5: 1 0 2, and\n"
        "each line gets a verdict.\n",
    .examples = "  omino pack 8x8 --pieces pentominoes\n"
                "  omino pack bag.txt --pieces 2x3@40,L4:2@25,1x2:1..3@8 --best -o bag.png\n"
                "  omino pack --smallest --pieces X5:2,O:3\n"
                "  omino pack presents.txt\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS | CLI_TIME | CLI_WORK,
    .run = run_pack,
};
