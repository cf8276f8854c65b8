#include "gen_puzzle.h"

#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "format/report/gen_report.h"
#include "format/tiling/lettered.h"
#include "format/tiling/tiling_file.h"
#include "omino/gen.h"

static const char *output_at(const struct cli_call *call, int index)
{
    return index || call->json || cli_flag(call, "output") ? cli_text_at(call, "output", index)
                                                           : "-";
}

/* Is one of them stdout? */
static bool check_paths(const struct cli_call *call, const struct cli_problem *problem)
{
    const char *path, *solution = cli_text(call, "solution", NULL);
    int to_stdout = solution && cli_is_stdout(call, solution);
    omino_error error;
    int width = problem->target->width, height = problem->target->height;
    bool draws = solution && cli_check_tiling_path(call, solution, problem->pieces, width, height);
    for (int i = 0; (path = output_at(call, i)); i++) {
        to_stdout += cli_is_stdout(call, path);
        if (om_is_lettered_path(path))
            cli_require(om_check_writable(path, &error), &error);
        else
            draws |= cli_check_tiling_path(call, path, problem->pieces, width, height);
    }
    if (!draws)
        cli_refuse_drawing_options(call);
    if (to_stdout > 1)
        cli_fail("two outputs would go to stdout; give one of them a file's name");
    return to_stdout;
}

static bool save_all(const struct cli_call *call, const struct om_puzzle_report *puzzle)
{
    bool saved = true;
    omino_error error;
    omino_drawing_options drawing = cli_drawing_options(call);
    const char *path, *solution = cli_text(call, "solution", NULL);
    if (solution)
        saved &= cli_succeeded(cli_save_tiling(call, puzzle->solution, solution, &error), &error);
    for (int i = 0; (path = output_at(call, i)); i++)
        saved &= cli_succeeded(omino_tiling_save_as_start(puzzle->start, path, &drawing, &error),
                               &error);
    return saved;
}

static bool print_json(const struct cli_call *call, const struct om_puzzle_report *puzzle)
{
    struct om_json json = cli_json_begin(call);
    cli_json_target_settings(call, &json);
    cli_json_piece_settings(call, &json);
    bool has_memory = om_json_puzzle(&json, puzzle);
    om_json_end(&json);
    if (!has_memory)
        cli_complain("out of memory");
    return has_memory;
}

int cli_gen_puzzle(struct cli_call *call)
{
    if (cli_flag(call, "density") || cli_flag(call, "inventory"))
        cli_fail("--%s does not go with --puzzle",
                 cli_flag(call, "density") ? "density" : "inventory");
    struct cli_problem problem = cli_read_problem(call);
    bool stdout_is_taken = check_paths(call, &problem), saved = true;
    struct om_puzzle_report puzzle;
    omino_error error;
    cli_catch_interrupt();
    omino_status status = omino_gen_puzzle(problem.target, problem.pieces, &call->run,
                                           &puzzle.start, &puzzle.solution, &error);
    cli_progress_clear();
    if (status == OMINO_OK) {
        saved = save_all(call, &puzzle);
        if (call->json)
            saved &= print_json(call, &puzzle);
        else if (!stdout_is_taken && !call->quiet)
            om_print_puzzle(stdout, &puzzle);
    } else {
        cli_complain("%s", cli_spelled(&error).message);
    }
    omino_tiling_free(puzzle.start);
    omino_tiling_free(puzzle.solution);
    cli_problem_free(&problem);
    return saved ? cli_exit_status_of(status) : CLI_BAD;
}
