#include "command.h"
#include "games/options.h"
#include "progress.h"
#include "report.h"
#include "runner.h"

#include "agent/versus/agent.h"
#include "format/research/tune.h"
#include "format/text/number.h"
#include "format/text/output.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* A log or mpirun shows no progress bar, so it gets a line now and then. */
static const double seconds_between_log_lines = 30;

struct job {
    const struct cli_call *call;
    const char *output, *curve;
    bool takes_stdout; /* for one of those, so there is no report */
    double logged_at;
    struct om_tune_job tune;
};

/* ---- Options ---- */

static bool log_standing(const omino_game_report *so_far, void *context)
{
    (void)so_far;
    struct job *job = context;
    if (job->tune.report.seconds >= job->logged_at + seconds_between_log_lines) {
        cli_remark(job->call, "%s", om_standing_of(&job->tune.tuning).text);
        job->logged_at = job->tune.report.seconds;
    }
    return true;
}

static void read_study(struct job *job)
{
    const struct cli_call *call = job->call;
    struct om_setup setup = cli_read_setup(call, NULL);
    job->tune.notes = cli_notes();
    job->tune.options = (omino_tune_options){
        .generations = cli_count(call, "generations", 0, 1, OM_MAX_GENERATIONS),
        .search = cli_count(call, "search", 0, 1, OM_MAX_DEPTH),
        .nodes = cli_count(call, "nodes", 0, 1, OM_MOST_NODES),
        .population = cli_count(call, "population", 0, OM_LEAST_POPULATION, OM_MAX_POPULATION),
        .games = cli_count(call, "games", 0, 1, OM_MAX_TRIALS),
        .rows = cli_count(call, "rows", 0, OM_MIN_BOARD_SIDE, setup.height),
        .no_garbage = cli_flag(call, "garbage"),
        .max_pieces = cli_count(call, "max-pieces", 0, 1, OM_MAX_JSON_INTEGER),
        .step = cli_real(call, "step", 0, 0.001, 1),
        .objective = cli_text(call, "objective", NULL),
        .features = cli_text(call, "features", NULL),
        .checkpoint = cli_text(call, "checkpoint", NULL),
        .on_generation = isatty(STDERR_FILENO) ? NULL : log_standing,
        .context = job};
    const char *from = cli_text(call, "from", NULL);
    struct om_agent agent;
    if (from)
        agent = cli_read_agent(from, &setup);
    omino_error error;
    cli_require(om_plan_tuning(&job->tune, &setup, from ? &agent : NULL, &call->run, &error),
                &error);
}

static void read_paths(struct job *job)
{
    const struct cli_call *call = job->call;
    if (!cli_flag(call, "output"))
        cli_fail("name a file for the weights, such as -o weights.json");
    job->output = cli_read_output(call, "output", &job->takes_stdout);
    job->curve = cli_read_output(call, "curve", &job->takes_stdout);
    const char *checkpoint = cli_read_output(call, "checkpoint", &job->takes_stdout);
    if (job->curve && strcmp(job->curve, "-") != 0 && !om_has_ending(job->curve, ".csv") &&
        !om_has_ending(job->curve, ".svg"))
        cli_fail("--curve: '%s' should end in .csv or .svg", job->curve);
    if (om_same_place(job->output, cli_text(call, "from", NULL)) && checkpoint)
        cli_fail("-o would replace --from, which --checkpoint needs to resume; name another file");
}

/* ---- The run ---- */

/* Before a generation has ended there is only the starting point, which must not replace a file. */
static bool write_results(const struct job *job)
{
    const struct om_tuning *tuning = &job->tune.tuning;
    if (!tuning->tuner.generations)
        return true;
    omino_error error;
    bool saved =
        cli_succeeded(om_write_file(job->output, om_write_tuned_weights, tuning, &error), &error);
    if (!job->curve)
        return saved;
    om_writer_fn *write_curve =
        om_has_ending(job->curve, ".svg") ? om_write_curve_svg : om_write_curve_csv;
    return cli_succeeded(om_write_file(job->curve, write_curve, tuning, &error), &error) && saved;
}

static void print_json(const struct job *job)
{
    struct om_json json = cli_json_begin(job->call);
    om_json_tune(&json, &job->tune.report);
    om_json_end(&json);
}

static int report(const struct job *job)
{
    bool has_weights = job->tune.tuning.tuner.generations > 0;
    if (job->call->json)
        print_json(job);
    else if (has_weights && !job->takes_stdout)
        om_print_tune(stdout, &job->tune.report);
    if (!has_weights) {
        cli_complain("%s ended the run in its first generation, so nothing was written",
                     job->tune.report.abort == OM_CANCELLED ? cli_interrupt_name() : "--time");
        return CLI_LIMIT;
    }
    if (job->tune.report.abort == OM_CANCELLED)
        cli_remark(job->call, "%s ended the run; these are the weights so far",
                   cli_interrupt_name());
    om_note_short_trials(&job->tune);
    return CLI_DONE;
}

/* The files come first, so that a stuck stdout cannot cost them. Nor does a checkpoint that fails.
 */
static int tune(struct job *job)
{
    omino_error error;
    struct om_run run;
    omino_status status = om_resume_tuning(&job->tune, &error);
    if (status == OMINO_OK)
        status = om_run_start(&run, &job->call->run, INFINITY, &error);
    if (!cli_succeeded(status, &error))
        return cli_exit_status_of(status);
    if (job->tune.report.resumed_at)
        cli_remark(job->call, "resuming after generation %zu", job->tune.report.resumed_at);
    cli_catch_interrupt();
    status = om_run_tuning(&job->tune, cli_play_trials, &run, &error);
    cli_progress_clear();
    bool saved = write_results(job);
    if (!cli_succeeded(status, &error))
        return cli_exit_status_of(status);
    int exit_status = report(job);
    return saved ? exit_status : CLI_BAD;
}

static int run_tune(struct cli_call *call)
{
    struct job job = {.call = call};
    read_study(&job);
    read_paths(&job);
    int status = tune(&job);
    om_tuner_free(&job.tune.tuning.tuner);
    return status;
}

static const struct cli_option options[] = {
    {"rules", "R", CLI_RULES_NAMES},
    CLI_GAME_OPTIONS,
    CLI_RANDOMIZER_OPTIONS,
    CLI_GARBAGE_OPTION,
    {"objective", "GOAL", "lines (the default), or attack for the versus agent under guideline"},
    {"nodes", "N", "attack: the placements that the search values for a move (default 4000)"},
    {"from", "A", "start from this agent or weights file (default: zero weights)"},
    {"features", "SET", "features and sets, split by commas (default: nine, or those of --from)"},
    {"search", "DEPTH",
     "1: no lookahead; 2 or 3: one or two pieces of it (default: 1, or that of --from)"},
    {"generations", "N", "stop after this many (default 120, or no limit with --time)"},
    {"population", "N", "candidates in a generation (default: about 32 + 2 for each weight)"},
    {"step", "X", "how far candidates stray, relative to the weights (default 0.35)"},
    {"games", "N", "games for each in the first round (default: 2, and more in later stages)"},
    {"rows", "N", "tune on this height only (default: from 6 up, while games stay short)"},
    {"max-pieces", "N", "cut a game short after this many pieces (default 10^5)"},
    {"output", "WEIGHTS", "write the weights as JSON, for --agent", 'o'},
    {"curve", "FILE", "write the learning curve, as .csv or .svg"},
    {"checkpoint", "FILE", "keep the state in FILE, and resume from it if it exists"},
    {NULL},
};

const struct cli_command cli_tune_command = {
    .name = "tune",
    .job = CLI_GAMES,
    .rank = 3,
    .summary = "find weights for an agent",
    .description =
        "Tunes weights by CMA-ES on all cores. The candidates of a generation race on\n"
        "the same pieces, first on low boards, where games are short. No game that it\n"
        "plays is one that 'omino eval' deals.\n"
        "\n"
        "The nine features are landing_height, eroded_cells, row_transitions,\n"
        "column_transitions, holes, wells, hole_depth, rows_with_holes and diversity. The\n"
        "rich ones are bumpiness, unit_steps, peaks, pits, deep_pits, no_place_o,\n"
        "no_place_sz, one_place_sz, stack_height, crowding, edge_depth, top_hole,\n"
        "lid_gaps and stacked_holes. The sets are dellacherie (the first 6), bcts (8),\n"
        "nine and rich (all 23).\n"
        "\n"
        "--objective attack tunes the terms of the versus agent instead, from rough guesses,\n"
        "in games whose second half brings garbage. Its defaults are --max-pieces 200,\n"
        "--garbage 0.5, --population 48, --step 0.7 and one game at first.\n",
    .examples =
        "  omino tune --rules simple --size 10x10 --time 60 -o mine.json --curve curve.svg\n"
        "  omino tune --rules simple --from dt10 --search 2 --generations 200 \\\n"
        "             --checkpoint run.json -o deep.json\n"
        "  omino tune --rules guideline --objective attack --from best --time 600 -o bot.json\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS | CLI_TIME,
    .run = run_tune,
};
