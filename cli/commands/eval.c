#include "command.h"
#include "games/options.h"
#include "progress.h"
#include "report.h"
#include "runner.h"

#include "base/memory.h"
#include "format/report/eval_report.h"
#include "format/text/number.h"

#include <math.h>

enum { PIECES_TO_TIME = 8, PIECES_OF_A_LONG_RUN = 10000, MINUTES_OF_A_LONG_RUN = 5 };

struct job {
    const struct cli_call *call;
    const char *names[OM_MOST_AGENTS], *output;
    struct om_agent agents[OM_MOST_AGENTS];
    bool takes_stdout; /* for the output, so there is no report */
    struct om_eval_report report;
};

static void read_options(struct job *job, const struct om_setup *setup)
{
    const struct cli_call *call = job->call;
    struct om_batch *batch = &job->report.batch;
    if (cli_text_at(call, "agent", OM_MOST_AGENTS))
        cli_fail("--agent: at most %d agents can be compared", OM_MOST_AGENTS);
    job->names[0] = "best";
    for (int i = 0; cli_text_at(call, "agent", i); i++)
        job->names[i] = cli_text_at(call, "agent", i);
    for (size_t i = 0; i < OM_MOST_AGENTS && job->names[i]; i++)
        job->agents[batch->agent_count++] = cli_read_agent(job->names[i], setup);
    job->report.names = job->names;
    batch->agents = job->agents;
    batch->seed = call->run.seed;

    bool has_queue = cli_flag(call, "queue-file");
    batch->games = cli_count(call, "games", has_queue ? 1 : OM_DEFAULT_GAMES, 1, OM_MAX_GAMES);
    if (has_queue && batch->games > 1)
        cli_fail("--queue-file plays one game; leave out --games");
    batch->max_pieces =
        cli_count(call, "max-pieces", has_queue ? OM_MAX_JSON_INTEGER : OM_DEFAULT_MAX_PIECES, 1,
                  OM_MAX_JSON_INTEGER);

    job->output = cli_read_output(call, "output", &job->takes_stdout);
    if (job->output && !job->takes_stdout && !om_has_ending(job->output, ".csv"))
        cli_fail("-o: the games are written as CSV, so '%s' should end in .csv", job->output);
}

/* The time that an agent takes for a piece, from a moment's play. */
static double seconds_a_piece(struct om_batch batch, size_t agent, struct om_run *run)
{
    batch.max_pieces = PIECES_TO_TIME;
    struct om_outcome outcome = om_play_game(&batch, agent, run);
    return outcome.seconds / (double)OM_MAX(outcome.pieces, 1);
}

/* The versus agent is a thousand times slower than the others and hardly ever loses, so a default
 * run would show no progress for hours. */
static void warn_of_a_long_run(const struct job *job)
{
    const struct om_batch *batch = &job->report.batch;
    struct om_run run;
    if (job->call->quiet || job->call->run.seconds > 0 ||
        om_run_start(&run, &job->call->run, INFINITY, NULL) != OMINO_OK)
        return;
    uint64_t pieces =
        batch->queue ? OM_MIN(batch->queue_length, batch->max_pieces) : batch->max_pieces;
    double game_seconds = 0;
    for (size_t agent = 0; agent < batch->agent_count; agent++)
        if (batch->agents[agent].nodes &&
            (double)batch->games * (double)pieces > PIECES_OF_A_LONG_RUN)
            game_seconds += seconds_a_piece(*batch, agent, &run) * (double)pieces;
    double minutes = ceil((double)batch->games / run.threads) * game_seconds / 60;
    if (minutes >= MINUTES_OF_A_LONG_RUN)
        cli_remark(job->call,
                   "unless games are lost, this takes about %.0f %s on this machine; lower "
                   "--max-pieces or --games, or give --time. Ctrl-C reports the games so far",
                   minutes < 120 ? minutes : minutes / 60, minutes < 120 ? "minutes" : "hours");
}

static void print_json(const struct job *job)
{
    struct om_json json = cli_json_begin(job->call);
    om_json_string(&json, "queue_file", cli_text(job->call, "queue-file", NULL));
    om_json_eval(&json, &job->report);
    om_json_end(&json);
}

static omino_status evaluate(struct job *job, omino_error *error)
{
    struct om_run run;
    cli_catch_interrupt();
    warn_of_a_long_run(job);
    OM_TRY(om_run_start(&run, &job->call->run, INFINITY, error));
    OM_TRY(om_play_rounds(&job->report.batch, cli_play_batch, &run, error));
    job->report.seconds = om_run_seconds(&run);
    job->report.abort = om_run_aborted(&run);
    cli_progress_clear();
    if (job->call->json)
        print_json(job);
    else if (!job->takes_stdout)
        om_print_eval(stdout, &job->report, cli_text_style());
    if (job->report.abort)
        cli_remark(job->call, "%s ended the run; these are the games so far",
                   job->report.abort == OM_CANCELLED ? cli_interrupt_name() : "--time");
    return job->output ? om_write_file(job->output, om_write_games, &job->report, error) : OMINO_OK;
}

static int run_eval(struct cli_call *call)
{
    struct job job = {.call = call};
    struct om_setup setup = cli_read_setup(call, NULL);
    read_options(&job, &setup);
    uint8_t *queue = cli_read_queue_file(call, &job.report.batch.queue_length);
    struct om_scorer *scorer = cli_new_scorer(&setup);
    job.report.batch.queue = queue;
    job.report.batch.scorer = scorer;
    omino_error error;
    omino_status status = evaluate(&job, &error);
    free(job.report.batch.outcomes);
    free(scorer);
    free(queue);
    cli_require(status, &error);
    return job.report.abort == OM_CANCELLED ? CLI_INTERRUPTED : CLI_DONE;
}

static const struct cli_option options[] = {
    {"rules", "R", CLI_RULES_NAMES},
    {"agent", "A", CLI_AGENT_NAMES " or a weights file; repeat it to compare", .repeats = true},
    CLI_GAME_OPTIONS,
    CLI_RANDOMIZER_OPTIONS,
    CLI_GARBAGE_OPTION,
    {"games", "N", "how many games each agent plays (default 100)"},
    {"max-pieces", "N", "cut a game short after this many pieces (default 10^6)"},
    {"queue-file", "FILE", "play one game on the letters in FILE"},
    {"output", "GAMES.csv", "write the result of each game", 'o'},
    {NULL},
};

const struct cli_command cli_eval_command = {
    .name = "eval",
    .job = CLI_GAMES,
    .rank = 2,
    .summary = "measure agents over many games, and compare them",
    .description =
        "Plays games on all cores, and prints the mean lines with a 95 % interval. Every agent\n"
        "gets the same pieces, and each further one is compared with the first. Under guideline,\n"
        "best is slow and hardly ever loses, so give it --max-pieces or --time.\n"
        "\n"
        "A weights file holds numbers in the order of the features, or JSON such as\n"
        "{\"weights\": {\"holes\": -4, \"wells\": -1}}. 'omino tune' writes such files,\n"
        "and its --help lists the features.\n",
    .examples = "  omino eval --rules simple --size 10x10 --agent dt10 --games 1000\n"
                "  omino eval --rules simple --size 10x10 --agent bcts --agent mine.json\n"
                "  omino eval --rules tetrix --agent tetrix8 --agent best --max-pieces 1000\n"
                "  omino eval --rules guideline --garbage 0.4 --games 10 --max-pieces 500\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS | CLI_TIME,
    .run = run_eval,
};
