#include "command.h"
#include "games/options.h"
#include "progress.h"
#include "report.h"
#include "runner.h"

#include "agent/versus/agent.h"
#include "format/report/tune_report.h"
#include "format/text/number.h"
#include "format/text/output.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_GENERATIONS = 120, MOST_OBJECTIVES = 8 };

/* Early generations take less time than a write to disk. */
static const double seconds_between_saves = 0.25;

/* A log or mpirun shows no progress bar, so it gets a line now and then. */
static const double seconds_between_log_lines = 30;

struct job {
    const struct cli_call *call;
    const char *output, *curve, *checkpoint;
    bool takes_stdout;    /* for one of those, so there is no report */
    uint64_t generations; /* at which to stop */
    struct om_tuning tuning;
    struct om_tune_report report;
};

/* ---- Options ---- */

static const struct om_objective *read_objective(const struct cli_call *call)
{
    const char *names[MOST_OBJECTIVES + 1] = {NULL};
    for (int i = 0; om_objective_at(i); i++)
        names[i] = om_objective_at(i)->name;
    return om_objective_at(cli_choice(call, "objective", names, 0));
}

static void read_schedule(const struct cli_call *call, struct om_study *study)
{
    struct om_schedule *schedule = &study->schedule;
    schedule->seed = call->run.seed;
    schedule->population = (int)cli_count(call, "population", schedule->population,
                                          OM_LEAST_POPULATION, OM_MAX_POPULATION);
    schedule->last_step = cli_real(call, "step", schedule->last_step, 0.001, 1);
    schedule->first_step = cli_flag(call, "from") ? schedule->last_step : 1;
    if (cli_flag(call, "games"))
        schedule->trials = schedule->most_trials =
            (int)cli_count(call, "games", 0, 1, OM_MAX_TRIALS);
    if (cli_flag(call, "rows") && study->nodes)
        cli_fail("--rows does not apply to --objective attack");
    if (cli_flag(call, "rows"))
        schedule->first_level = schedule->last_level =
            (int)cli_count(call, "rows", 0, OM_MIN_BOARD_SIDE, study->setup.height);
    omino_error error;
    struct om_setup lowest;
    if (om_study_setup(study, schedule->first_level, &lowest, &error) != OMINO_OK)
        cli_fail("--rows: %s", error.message);
}

static void read_study(const struct cli_call *call, struct om_study *study)
{
    omino_error error;
    study->setup = cli_read_setup(call, NULL);
    study->objective = read_objective(call);
    if (!cli_flag(call, "garbage"))
        study->setup.garbage = study->objective->garbage;
    const char *features = cli_text(call, "features", NULL), *from = cli_text(call, "from", NULL);
    if (features && om_parse_features(features, &study->features, &error) != OMINO_OK)
        cli_fail("--features: %s", error.message);
    study->depth = (int)cli_count(call, "search", 0, 1, OM_MAX_DEPTH);
    study->max_pieces = cli_count(call, "max-pieces", 0, 1, OM_MAX_JSON_INTEGER);
    study->nodes = (uint32_t)cli_count(call, "nodes", 0, 1, OM_MOST_NODES);
    struct om_agent agent;
    if (from)
        agent = cli_read_agent(from, &study->setup);
    cli_require(study->objective->prepare(study, from ? &agent : NULL, &error), &error);
    read_schedule(call, study);
    if (from && !study->nodes && study->depth > 1 && agent.beam && agent.beam != OM_DEFAULT_BEAM)
        cli_remark(call, "--from has a beam of %d, but weights are tuned and written for one of %d",
                   agent.beam, OM_DEFAULT_BEAM);
}

static void read_paths(struct job *job)
{
    const struct cli_call *call = job->call;
    if (!cli_flag(call, "output"))
        cli_fail("name a file for the weights, such as -o weights.json");
    if (om_is_stream(cli_text(call, "checkpoint", "")))
        cli_fail("--checkpoint needs a file of its own, not %s", cli_text(call, "checkpoint", ""));
    job->output = cli_read_output(call, "output", &job->takes_stdout);
    job->curve = cli_read_output(call, "curve", &job->takes_stdout);
    job->checkpoint = cli_read_output(call, "checkpoint", &job->takes_stdout);
    if (job->curve && strcmp(job->curve, "-") != 0 && !om_has_ending(job->curve, ".csv") &&
        !om_has_ending(job->curve, ".svg"))
        cli_fail("--curve: '%s' should end in .csv or .svg", job->curve);
    if (om_same_place(job->output, cli_text(call, "from", NULL)) && job->checkpoint)
        cli_fail("-o would replace --from, which --checkpoint needs to resume; name another file");
}

/* ---- The run ---- */

static omino_status resume(struct job *job, omino_error *error)
{
    OM_TRY(om_load_checkpoint(job->checkpoint, &job->tuning, error));
    job->report.resumed_at = job->tuning.tuner.generations;
    if (job->report.resumed_at > job->generations)
        return om_bad_input(error, "%s is at generation %zu already; raise --generations",
                            job->checkpoint, job->report.resumed_at);
    if (job->report.resumed_at)
        cli_remark(job->call, "resuming after generation %zu", job->report.resumed_at);
    return OMINO_OK;
}

static omino_status save(const struct job *job, omino_error *error)
{
    return job->checkpoint
               ? om_write_file(job->checkpoint, om_write_checkpoint, &job->tuning, error)
               : OMINO_OK;
}

static omino_status run_generations(struct job *job, struct om_run *run, omino_error *error)
{
    struct om_tuner *tuner = &job->tuning.tuner;
    bool is_open_ended = job->generations == OM_MAX_GENERATIONS;
    double saved_at = 0, logged_at = isatty(STDERR_FILENO) ? INFINITY : 0;
    while (tuner->generations < job->generations && !om_run_aborted(run)) {
        struct om_standing standing = om_standing_of(&job->tuning);
        if (om_run_seconds(run) >= logged_at + seconds_between_log_lines) {
            cli_remark(job->call, "%s", standing.text);
            logged_at = om_run_seconds(run);
        }
        om_run_stage(run, standing.text, is_open_ended ? 0 : job->generations);
        om_run_advance(run, is_open_ended ? 0 : tuner->generations);
        OM_TRY(om_tuner_advance(tuner, cli_play_trials, &job->tuning.study, run, error));
        if (om_run_seconds(run) >= saved_at + seconds_between_saves) {
            OM_TRY(save(job, error));
            saved_at = om_run_seconds(run);
        }
    }
    return save(job, error);
}

/* Before a generation has ended there is only the starting point, which must not replace a file. */
static bool write_results(const struct job *job)
{
    const struct om_tuning *tuning = &job->tuning;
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
    om_json_tune(&json, &job->report);
    om_json_end(&json);
}

static int report(const struct job *job)
{
    bool has_weights = job->tuning.tuner.generations > 0;
    if (job->call->json)
        print_json(job);
    else if (has_weights && !job->takes_stdout)
        om_print_tune(stdout, &job->report);
    if (!has_weights) {
        cli_complain("%s ended the run in its first generation, so nothing was written",
                     job->report.abort == OM_CANCELLED ? cli_interrupt_name() : "--time");
        return CLI_LIMIT;
    }
    if (job->report.abort == OM_CANCELLED)
        cli_remark(job->call, "%s ended the run; these are the weights so far",
                   cli_interrupt_name());
    double best_possible = job->tuning.study.best_possible;
    if (best_possible > 0 && om_recent_score(&job->tuning.tuner) > 0.8 * best_possible)
        cli_remark(
            job->call,
            "most games reach --max-pieces, which hides who is better; raise it, or lower --rows");
    return CLI_DONE;
}

/* The files come first, so that a stuck stdout cannot cost them. Nor does a checkpoint that fails.
 */
static int tune(struct job *job)
{
    omino_error error;
    struct om_run run;
    omino_status status = job->checkpoint ? resume(job, &error) : OMINO_OK;
    if (status == OMINO_OK)
        status = om_run_start(&run, &job->call->run, INFINITY, &error);
    if (!cli_succeeded(status, &error))
        return cli_exit_status_of(status);
    cli_catch_interrupt();
    status = run_generations(job, &run, &error);
    job->report.seconds = om_run_seconds(&run);
    job->report.abort = om_run_aborted(&run);
    cli_progress_clear();
    bool saved = write_results(job);
    if (!cli_succeeded(status, &error))
        return cli_exit_status_of(status);
    int exit_status = report(job);
    return saved ? exit_status : CLI_BAD;
}

static int run_tune(struct cli_call *call)
{
    struct job job = {.call = call, .report = {.tuning = &job.tuning}};
    read_study(call, &job.tuning.study);
    job.generations = cli_count(call, "generations",
                                call->run.seconds > 0 ? OM_MAX_GENERATIONS : DEFAULT_GENERATIONS, 1,
                                OM_MAX_GENERATIONS);
    read_paths(&job);
    om_tuner_start(&job.tuning.tuner, &job.tuning.study.schedule);
    int status = tune(&job);
    om_tuner_free(&job.tuning.tuner);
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
