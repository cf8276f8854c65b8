#include "progress.h"
#include "report.h"
#include "tower_job.h"

#include "base/memory.h"
#include "format/text/natural_text.h"
#include "format/text/number.h"
#include "format/tower/tower_output.h"
#include "format/tower/tower_picture.h"

#include <math.h>
#include <string.h>

/* Adds to the message how to lift the limit that was met. */
static omino_status advise(struct cli_tower_job *job, omino_status status, struct om_run *run)
{
    if (status != OMINO_LIMIT)
        return status;
    enum om_tower_limit limit = om_tower_limit_met(&job->tower->chamber, run);
    if (limit == OM_TOWER_TIME)
        om_error_append(&job->error, "; give it longer with --time %g",
                        OM_MAX(10 * run->time_limit, OM_TOWER_SECONDS));
    else if (limit == OM_TOWER_MEMORY_USED)
        om_error_append(&job->error, "; give it more with --memory %.0f%s",
                        4 * (double)job->options.memory / (1 << 20),
                        isinf(run->time_limit) ? "" : ", and longer with --time");
    return status;
}

/* Up to here the simulation takes about a millisecond, so a proof need not cut it short. */
enum { ALWAYS_SIMULATED = 100000 };

/* The largest count goes first: what it needs answers all the others. */
static omino_status solve(struct cli_tower_job *job)
{
    struct om_run run;
    OM_TRY(om_tower_start_run(&run, &job->call->run, &job->error));
    struct om_tower_answer *largest = job->largest;
    omino_status status =
        om_tower_height(job->tower, &largest->rocks, &run, &largest->height, &job->error);
    struct om_chamber *chamber = &job->tower->chamber;
    uint64_t rocks = om_natural_clamped(&largest->rocks);
    if (status == OMINO_OK && rocks <= ALWAYS_SIMULATED)
        status = om_tower_explain(om_chamber_fill(chamber, (int64_t)rocks, NULL, &run), "proof",
                                  chamber, &run, &job->error);
    job->seconds += om_run_seconds(&run);
    if (rocks > (uint64_t)chamber->rocks)
        job->proof = *omino_tower_proof(job->tower);
    return advise(job, status, &run);
}

/* For work of a known size, which --time does not cut short. */
static omino_status start_untimed_run(struct cli_tower_job *job, struct om_run *run)
{
    omino_run untimed = job->call->run;
    untimed.seconds = 0;
    return om_run_start(run, &untimed, INFINITY, &job->error);
}

/* A file that cannot be written does not cost the heights, nor the other file. */
static omino_status outlive_failed_write(struct cli_tower_job *job, omino_status status)
{
    if (status != OMINO_IO_ERROR)
        return status;
    cli_complain("%s", job->error.message);
    job->lost_a_file = true;
    return OMINO_OK;
}

static omino_status save_trace(struct cli_tower_job *job)
{
    struct om_run run;
    OM_TRY(start_untimed_run(job, &run));
    return advise(job,
                  om_tower_save_trace(job->tower, job->traced_rocks, job->trace, &run, &job->error),
                  &run);
}

static omino_status save_picture(struct cli_tower_job *job)
{
    struct om_run run;
    struct om_text_style style = {.ascii =
                                      strcmp(job->picture, "-") == 0 && cli_text_style().ascii};
    OM_TRY(start_untimed_run(job, &run));
    const omino_notes *notes = job->call->quiet ? NULL : cli_notes();
    return advise(job,
                  om_tower_save_picture(job->tower, job->picture, style, notes, &run, &job->error),
                  &run);
}

/* Spells out the height for each count that the tower has reached, also if the run was cut short.
 */
static omino_status collect_heights(struct cli_tower_job *job)
{
    omino_error *error = &job->error;
    struct om_run run;
    OM_TRY(om_run_start(&run, NULL, INFINITY, error));
    for (struct om_tower_answer *answer = job->answers; answer < job->answers + job->answer_count;
         answer++) {
        if (!om_tower_has_reached(job->tower, &answer->rocks))
            continue;
        if (answer != job->largest || !job->is_solved)
            OM_TRY(om_tower_height(job->tower, &answer->rocks, &run, &answer->height, error));
        if (job->call->json)
            OM_TRY(om_natural_format(&answer->rocks, &answer->rocks_text, error));
        OM_TRY(om_natural_format(&answer->height, &answer->height_text, error));
    }
    return OMINO_OK;
}

static omino_status draw_top(struct cli_tower_job *job, struct om_tower_answer *answer)
{
    struct om_run run;
    OM_TRY(start_untimed_run(job, &run));
    struct om_tower_top top = {.count = job->shown_rows,
                               .rows = om_allocate(job->shown_rows, sizeof *top.rows)};
    if (!top.rows)
        return om_no_memory(&job->error);
    omino_status status = om_tower_top(job->tower, &answer->rocks, &run, &top, &job->error);
    if (status == OMINO_OK)
        answer->top = top;
    else
        free(top.rows);
    return advise(job, status, &run);
}

/* The trace comes first, because it is of use even when no proof is found. */
static omino_status answer_all(struct cli_tower_job *job)
{
    cli_catch_interrupt();
    if (job->trace)
        OM_TRY(outlive_failed_write(job, save_trace(job)));
    omino_status status = solve(job);
    job->is_solved = status == OMINO_OK;
    if (job->is_solved ||
        cli_flag(job->call, "rocks")) /* the puzzle's two counts are one question */
        OM_TRY(collect_heights(job));
    OM_TRY(status);
    if (job->picture)
        OM_TRY(outlive_failed_write(job, save_picture(job)));
    for (int i = 0; job->shown_rows && i < job->answer_count; i++)
        OM_TRY(draw_top(job, &job->answers[i]));
    return OMINO_OK;
}

static void print_json(const struct cli_tower_job *job, const struct om_tower_report *report)
{
    struct om_json json = cli_json_begin(job->call);
    om_json_integer(&json, "jets", job->tower->jets.length);
    om_json_integer(&json, "width", job->options.width);
    om_json_string(&json, "pieces", cli_text(job->call, "pieces", NULL));
    om_json_array(&json, "spawn");
    om_json_integer(&json, NULL, job->options.spawn_x);
    om_json_integer(&json, NULL, job->options.spawn_gap);
    om_json_end(&json);
    om_json_tower(&json, report);
    om_json_end(&json);
}

static void report(const struct cli_tower_job *job)
{
    struct om_tower_report found = {.width = job->tower->rules.width,
                                    .answers = job->answers,
                                    .answer_count = job->answer_count,
                                    .proof = job->is_solved ? &job->proof : NULL,
                                    .seconds = job->seconds};
    if (job->call->json) {
        print_json(job, &found);
        return;
    }
    if (!job->traces_to_stdout) /* a trace is for another program, so nothing may follow it */
        om_print_heights(stdout, &found);
    if (found.proof)
        cli_remark(job->call, "%s", om_describe_proof(found.proof).text);
}

static int run_tower(struct cli_call *call)
{
    struct cli_tower_job job = {.call = call, .options = OMINO_TOWER_DEFAULTS};
    omino_status status = cli_read_tower_job(&job);
    if (status == OMINO_OK)
        status = answer_all(&job);
    cli_progress_clear();
    bool was_cut_short = status == OMINO_LIMIT || status == OMINO_CANCELLED;
    if (job.tower && (status == OMINO_OK || was_cut_short))
        report(&job);
    if (status != OMINO_OK)
        cli_complain("%s", cli_spelled(&job.error).message);
    for (struct om_tower_answer *answer = job.answers; answer < job.answers + job.answer_count;
         answer++) {
        om_natural_free(&answer->rocks);
        om_natural_free(&answer->height);
        free(answer->rocks_text);
        free(answer->height_text);
        free(answer->top.rows);
    }
    free(job.answers);
    omino_tower_free(job.tower);
    return job.lost_a_file ? CLI_BAD : cli_exit_status_of(status);
}

static const struct cli_option options[] = {
    {"jets", "TEXT", "the jets themselves, in quotes, instead of a FILE"},
    {"rocks", "N", "a count of any size; may repeat (default: 2022 and 10^12)", .repeats = true},
    {"width", "W", "the chamber's width, up to 64 (default 7)"},
    {"pieces", "FILE", "the rocks, in order and as drawn (default: the puzzle's five)"},
    {"spawn", "X,GAP", "empty columns left of a new rock, and rows under it (default 2,3)"},
    {"show", NULL, "draw the top of the tower under each height"},
    {"show-rows", "N", "--show with that many rows (default 20)"},
    {"trace", "FILE", "write where each rock lands, as CSV"},
    {"trace-rocks", "N", "trace that many rocks (default: up to 10,000)"},
    {"output", "PICTURE", "draw the tower with one period marked: .png, .svg or .txt", 'o'},
    {"memory", "MIB", "stop when the simulation takes this many MiB (default 1024)"},
    {NULL},
};

const struct cli_command cli_tower_command = {
    .name = "tower",
    .job = CLI_TOWER,
    .summary = "the exact height of a tower of falling rocks",
    .operands = "[FILE]",
    .description =
        "Rocks fall into a chamber while the jets in FILE, each < or >, push them sideways\n"
        "(Advent of Code 2022, day 17). Prints the tower's height after each count of rocks.\n"
        "Every height is simulated or proved. With no proof inside --time (default 10 s), it\n"
        "exits 3, and answers only those --rocks that the simulation has reached.\n",
    .examples = "  omino tower input.txt\n"
                "  omino tower --jets '<<>><><><>>>' --rocks 10^30\n"
                "  omino tower input.txt --rocks 10 --show --trace rocks.csv\n"
                "  omino tower input.txt --width 12 --pieces rocks.txt -o tower.png\n",
    .options = options,
    .shared = CLI_TIME,
    .run = run_tower,
};
