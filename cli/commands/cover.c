#include "games/coverage.h"
#include "report.h"

#include "format/report/cover_report.h"

static omino_cover_options read_options(const struct cli_call *call)
{
    omino_cover_options options = OMINO_COVER_DEFAULTS;
    options.failed = cli_most_failed(call);
    options.no_hold = cli_flag(call, "no-hold");
    options.hard_drop = cli_flag(call, "hard-drop");
    options.mirror = cli_flag(call, "mirror");
    options.hold = cli_text(call, "hold", NULL);
    options.rules = cli_text(call, "rules", NULL);
    options.kicks = cli_text(call, "kicks", NULL);
    options.notes = cli_notes();
    return options;
}

static omino_status ask(struct cli_coverage *job, omino_error *error)
{
    const struct cli_call *call = job->call;
    omino_cover_options options = read_options(call);
    struct om_text *texts = om_allocate(call->operand_count, sizeof *texts);
    char(*names)[24] = om_allocate(call->operand_count, sizeof *names);
    if (!texts || !names)
        cli_fail("out of memory");
    for (int i = 0; i < call->operand_count; i++) {
        snprintf(names[i], sizeof names[i], "fumen %d", i + 1);
        texts[i] = cli_read_board_text(names[i], call->operands[i]);
    }
    omino_status status =
        om_ask_cover(texts, call->operand_count, job->queue.lines ? &job->queue : NULL, &options,
                     &job->result, error);
    for (int i = 0; i < call->operand_count; i++)
        om_text_free(&texts[i]);
    free(texts);
    free(names);
    return status;
}

static omino_status print_report(const struct cli_coverage *job, omino_error *error)
{
    const struct cli_call *call = job->call;
    if (!call->json) {
        struct om_coverage_style style = cli_coverage_style(call);
        return om_print_cover(stdout, job->result, &style, error);
    }
    struct om_json json = cli_json_begin(call);
    om_json_string(&json, "queue", cli_text(call, "queue", NULL));
    om_json_string(&json, "hold", cli_text(call, "hold", NULL));
    om_json_bool(&json, "mirror", cli_flag(call, "mirror"));
    OM_TRY(om_json_cover(&json, job->result, error));
    om_json_end(&json);
    return OMINO_OK;
}

static int run_cover(struct cli_call *call)
{
    struct cli_coverage job = cli_start_coverage(call);
    omino_error error;
    cli_require(ask(&job, &error), &error);
    cli_answer_coverage(&job);
    int exit_status = cli_save_coverage(&job);
    if (!job.table_takes_stdout)
        cli_require(print_report(&job, &error), &error);
    omino_coverage_free(job.result);
    return exit_status;
}

static const struct cli_option options[] = {
    {"queue", "PATTERN", "the queues to try, or a file of them"},
    {"mirror", NULL, "follow each set-up with its mirror image"},
    CLI_COVERAGE_OPTIONS,
    {NULL},
};

const struct cli_command cli_cover_command = {
    .name = "cover",
    .job = CLI_GAMES,
    .rank = 7,
    .summary = "find the share of queues that can build a set-up",
    .operands = "FUMEN...",
    .description =
        "A fumen is one set-up: the pieces that its pages lock, laid in any order. If they lock\n"
        "none, each page is a set-up, drawn in the colours of its pieces. A file may have many\n"
        "fumens. It gives the share of queues that can build each set-up, any and all of\n"
        "them, and exits 1 if none can. The patterns are those of 'omino pc --help'.\n",
    .examples = "  omino cover 'v115@vhBVQJJkB' --queue '*p4'\n"
                "  omino cover \"$(omino fumen 'L........./L...ZZ..../LL...ZZ...')\" --queue '*p4' "
                "--mirror\n",
    .options = options,
    .shared = CLI_THREADS | CLI_TIME,
    .run = run_cover,
};
