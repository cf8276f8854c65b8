#include "parts.h"
#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "format/report/tile_report.h"
#include "format/tiling/tiling_file.h"
#include "omino/format.h"
#include "omino/tile.h"

#include <stdlib.h>
#include <unistd.h>

static const char *const method_names[] = {[OMINO_METHOD_BEST] = "best",
                                           [OMINO_METHOD_GREEDY] = "greedy",
                                           [OMINO_METHOD_BACKTRACK] = "backtrack",
                                           [OMINO_METHOD_CLASSIC] = "classic",
                                           NULL};

struct job {
    const struct cli_call *call;
    omino_tile_options options;
    bool stdout_is_taken;
    omino_tiling *tiling;
    omino_status answer; /* with a tiling, other than OMINO_OK only when --exact was not met */
};

static struct job read_job(const struct cli_call *call)
{
    struct job job = {call, OMINO_TILE_DEFAULTS};
    job.options.method = (omino_method)cli_choice(call, "method", method_names, OMINO_METHOD_BEST);
    job.options.overhang = cli_allows_overhang(call);
    job.options.exact = cli_flag(call, "exact");
    job.options.flags = cli_flag(call, "mix") ? OMINO_TILE_MIX : 0;
    return job;
}

static void print_json(const struct job *job, const struct om_usage *usage)
{
    struct om_json json = cli_json_begin(job->call);
    cli_json_target_settings(job->call, &json);
    cli_json_piece_settings(job->call, &json);
    om_json_string(&json, "method", method_names[job->options.method]);
    om_json_bool(&json, "overhang", job->options.overhang);
    om_json_bool(&json, "exact", job->options.exact);
    om_json_bool(&json, "mix", job->options.flags & OMINO_TILE_MIX);
    om_json_summary(&json, &job->tiling->summary, usage);
    om_json_end(&json);
}

static const char *stop_hint(const struct job *job, bool had_limit)
{
    omino_stop stopped = job->tiling->summary.stopped;
    if (stopped != OMINO_STOP_STALLED)
        return stopped == OMINO_STOP_TIME ? "--time SECONDS sets it" : NULL;
    if (job->options.method != OMINO_METHOD_BEST)
        return "--method best may do better";
    return had_limit ? NULL : "--time SECONDS searches on";
}

static void print_text(const struct job *job, const struct om_usage *usage)
{
    const struct cli_call *call = job->call;
    bool is_unseen = om_tile_has_result(job->answer) && !cli_draw_if_it_fits(job->tiling) &&
                     !cli_flag(call, "output");
    bool had_limit = call->run.work || call->run.seconds > 0;
    struct om_tile_report report = {.target = job->tiling->target,
                                    .summary = &job->tiling->summary,
                                    .usage = usage,
                                    .words = cli_piece_words(call),
                                    .method = job->options.method,
                                    .answer = job->answer,
                                    .had_limit = had_limit,
                                    .is_mixed = job->options.flags & OMINO_TILE_MIX,
                                    .interrupter = cli_interrupt_name(),
                                    .exact_hint = "without --exact you get the best cover",
                                    .stop_hint = stop_hint(job, had_limit)};
    om_print_tile(stdout, &report, cli_text_style());
    if (is_unseen && isatty(STDOUT_FILENO))
        cli_remark(call, "the tiling is too large to show here; -o FILE.png draws it");
}

static int report(const struct job *job)
{
    /* The cover that an interrupted --exact leaves is not what was asked for. */
    const char *objection = job->answer == OMINO_OK ? NULL : "no perfect tiling was found";
    bool saved =
        !om_tile_has_result(job->answer) || cli_save_outputs(job->call, job->tiling, objection);
    struct om_usage usage = om_usage_of(job->tiling);
    if (!usage.counts) {
        cli_complain("out of memory");
        return CLI_BAD;
    }
    if (job->call->json)
        print_json(job, &usage);
    else if (!job->stdout_is_taken)
        print_text(job, &usage);
    free(usage.counts);
    if (!om_tile_has_result(job->answer) &&
        (cli_flag(job->call, "output") || cli_flag(job->call, "parts")))
        cli_remark(job->call, "nothing was saved, since no perfect tiling was found");
    return saved ? cli_exit_status_of(job->answer) : CLI_BAD;
}

static int run_tile(struct cli_call *call)
{
    struct job job = read_job(call);
    struct cli_problem problem = cli_read_problem(call);
    job.options.pieces = problem.pieces;
    job.options.start = problem.start;
    job.stdout_is_taken = cli_check_outputs(call, problem.pieces, problem.target);
    cli_check_parts(call, om_grid_palette(problem.target), problem.pieces, NULL);
    omino_error error;
    cli_catch_interrupt();
    job.answer = omino_tile(problem.target, &job.options, &call->run, &job.tiling, &error);
    cli_progress_clear();
    cli_problem_free(&problem);
    if (!job.tiling) {
        cli_complain("%s", cli_spelled(&error).message);
        return cli_exit_status_of(job.answer);
    }
    int status = report(&job);
    omino_tiling_free(job.tiling);
    return status;
}

static const struct cli_option options[] = {
    CLI_PIECE_OPTIONS,
    {"no-overhang", NULL, "pieces must stay inside the target"},
    {"exact", NULL, "only a perfect tiling will do: exit 1 if there is none, 3 if undecided"},
    {"mix", NULL,
     "a random-looking cover, not the cheapest: pieces spread evenly, few long joints"},
    {"method", "M", "best (the default), or the coursework's greedy, backtrack or classic",
     .choices = method_names},
    CLI_TARGET_OPTIONS,
    CLI_START_OPTION,
    CLI_MOSAIC_OPTION,
    CLI_SAVE_OPTIONS,
    {0},
};

const struct cli_command cli_tile_command = {
    .name = "tile",
    .job = CLI_TILING,
    .summary = "cover a target with pieces, with as few errors as it can",
    .operands = "TARGET",
    .description =
        "TARGET is a size such as 10x6, a drawing such as .##/###, or a file: text, .npy\n"
        "or a picture. Errors are target cells left bare and other cells covered; a cell\n"
        "drawn as ? may be either. Among covers with the fewest errors it seeks the lowest\n"
        "price. It stops when the result is proved best, when it has stalled, or after\n"
        "10 s for each million cells (10 s at least). With --time or --work it goes on\n"
        "through stalls. Ctrl-C saves the best tiling so far.\n",
    .examples = "  omino tile 10x6 --pieces pentominoes:1 --exact\n"
                "  omino tile target.txt --forbid O,I -o tiling.csv -o tiling.png\n"
                "  omino tile 60x40 --pieces 1x1,1x2,2x2,2x3 --mix --seed 7 -o floor.png\n"
                "  omino tile logo.png --resize 60 --no-overhang -o logo.svg\n"
                "  omino tile photo.jpg --resize 48 --colors 8 --pieces 1x1,1x2,2x2,2x4\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS | CLI_TIME | CLI_WORK,
    .run = run_tile,
};
