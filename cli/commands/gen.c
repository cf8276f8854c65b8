#include "gen_puzzle.h"
#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "format/grid/target.h"
#include "format/report/gen_report.h"
#include "format/text/number.h"
#include "format/text/output.h"
#include "format/tiling/tiling_file.h"
#include "omino/gen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct request {
    int64_t width, height;
    omino_gen_options options;
    const char *target, *solution, *inventory; /* paths, or NULL */
    bool stdout_is_taken, fell_short;
};

static struct request read_request(const struct cli_call *call)
{
    struct request request = {.options = OMINO_GEN_DEFAULTS,
                              .target = cli_text(call, "output", call->json ? NULL : "-"),
                              .solution = cli_text(call, "solution", NULL),
                              .inventory = cli_text(call, "inventory", NULL)};
    if (!om_parse_size(call->operands[0], &request.width, &request.height))
        cli_fail("'%s' is not a size; write it like 100x50", call->operands[0]);
    omino_error error;
    cli_require(om_grid_check_size(request.width, request.height, &error), &error);
    if (!cli_flag(call, "density"))
        cli_fail("gen needs --density D, from 0 to 1, such as --density 0.7");
    request.options.density = cli_real(call, "density", 0, 0, 1);
    const char *paths[] = {request.target, request.solution, request.inventory};
    for (size_t i = 0; i < OM_LENGTH(paths); i++) {
        if (!paths[i] || !cli_is_stdout(call, paths[i]))
            continue;
        if (request.stdout_is_taken)
            cli_fail("two outputs would go to stdout; give one of them a file's name");
        request.stdout_is_taken = true;
    }
    return request;
}

static omino_status check_paths(const struct cli_call *call, const struct request *request,
                                omino_error *error)
{
    if (!request->solution ||
        !cli_check_tiling_path(call, request->solution, request->options.pieces,
                               (int)request->width, (int)request->height))
        cli_refuse_drawing_options(call);
    if (request->target)
        OM_TRY(om_grid_check_path(request->target, error));
    return request->inventory ? om_check_writable(request->inventory, error) : OMINO_OK;
}

static bool save_all(const struct cli_call *call, const struct request *request,
                     const omino_tiling *solution)
{
    bool saved = true;
    omino_error error;
    if (request->solution)
        saved &= cli_succeeded(cli_save_tiling(call, solution, request->solution, &error), &error);
    if (request->inventory)
        saved &= cli_succeeded(omino_tiling_save_inventory(solution, request->inventory, &error),
                               &error);
    if (request->target)
        saved &= cli_succeeded(omino_grid_save(solution->target, request->target, &error), &error);
    return saved;
}

static omino_status print_json(const struct cli_call *call, const struct request *request,
                               const omino_tiling *solution, omino_error *error)
{
    struct om_usage usage = om_usage_of(solution);
    if (!usage.counts)
        return om_no_memory(error);
    struct om_json json = cli_json_begin(call);
    om_json_real(&json, "density", request->options.density);
    cli_json_piece_settings(call, &json);
    om_json_gen(&json, &(struct om_gen_report){.solution = solution,
                                               .usage = &usage,
                                               .fell_short = request->fell_short,
                                               .shows_rows = !request->target});
    om_json_end(&json);
    free(usage.counts);
    return OMINO_OK;
}

static void warn_of_shortfall(const struct request *request, const omino_summary *summary)
{
    double density = request->options.density;
    cli_complain("the target falls short of --density %g: it has %s of %s cells, a density of %.3f",
                 density, om_grouped(summary->target_cells).text,
                 om_grouped(llround(density * summary->width * summary->height)).text,
                 om_density_of(summary));
}

static int report(const struct cli_call *call, const struct request *request,
                  const omino_tiling *solution)
{
    omino_error error;
    bool saved = save_all(call, request, solution);
    if (call->json)
        saved &= cli_succeeded(print_json(call, request, solution, &error), &error);
    else if (!request->stdout_is_taken && !call->quiet)
        om_print_gen(stdout, &solution->summary);
    if (request->fell_short)
        warn_of_shortfall(request, &solution->summary);
    return saved ? CLI_DONE : CLI_BAD;
}

static int run_gen(struct cli_call *call)
{
    if (cli_flag(call, "puzzle"))
        return cli_gen_puzzle(call);
    static const char *const for_puzzles[] = {"leave",  "invert", "threshold",
                                              "resize", "time",   "threads"};
    for (size_t i = 0; i < OM_LENGTH(for_puzzles); i++)
        if (cli_flag(call, for_puzzles[i]))
            cli_fail("--%s goes only with --puzzle", for_puzzles[i]);
    if (cli_text_at(call, "output", 1))
        cli_fail("--output is given twice, and only --puzzle takes several");
    struct request request = read_request(call);
    omino_pieces *pieces = cli_read_pieces(call);
    request.options.pieces = pieces;
    request.options.fell_short = &request.fell_short;
    omino_error error;
    omino_grid *target = NULL;
    omino_tiling *solution = NULL;
    omino_status status = check_paths(call, &request, &error);
    cli_catch_interrupt();
    if (status == OMINO_OK)
        status = omino_gen((int)request.width, (int)request.height, &request.options, &call->run,
                           &target, &solution, &error);
    cli_progress_clear();
    if (status != OMINO_OK)
        cli_complain("%s%s", cli_spelled(&error).message, target ? ", so nothing was written" : "");
    int exit_status =
        status == OMINO_OK ? report(call, &request, solution) : cli_exit_status_of(status);
    omino_tiling_free(solution);
    omino_grid_free(target);
    omino_pieces_free(pieces);
    return exit_status;
}

static const struct cli_option options[] = {
    {"density", "D", "the share of the grid to aim for, from 0 to 1"},
    {"puzzle", NULL,
     "make a start position on a target, with one completion and no piece to spare"},
    CLI_PIECE_OPTIONS,
    CLI_TARGET_OPTIONS,
    {"output", "FILE",
     "save the target, as rows of 0 and 1 unless the name ends in .csv, .json, .py, .npy, .pbm, "
     ".pgm or .png (default: stdout). A puzzle is a grid of letters unless it is .csv, .json, .py, "
     ".png, .svg or .html",
     'o', .repeats = true},
    {"solution", "FILE", "save the planted tiling: .csv, .json, .py, .txt, .png, .svg or .html"},
    CLI_DRAWING_OPTIONS,
    {"inventory", "FILE", "save the counts of the planted pieces, for --pieces"},
    {0},
};

const struct cli_command cli_gen_command = {
    .name = "gen",
    .job = CLI_TILING,
    .rank = 3,
    .summary = "make a random target that has a perfect tiling, or a puzzle",
    .operands = "SIZE",
    .description =
        "Drops pieces at random on an empty grid; the cells that they cover are the\n"
        "target. The grid jams before it is full: with tetrominoes, near density 0.82.\n"
        "If that, or the pieces' counts or sizes, keep the target short of --density,\n"
        "gen says so on stderr. Ctrl-C writes nothing. With --puzzle, SIZE is any target,\n"
        "and the result is a file for --start.\n",
    .examples = "  omino gen 20x12 --density 0.7 | omino tile -\n"
                "  omino gen 1000x1000 --density 0.5 --seed 7 -o target.txt\n"
                "  omino gen 50x50 --density 0.6 -o target.txt --inventory inventory.txt\n"
                "  omino gen 10x6 --pieces pentominoes:1 --puzzle -o start.txt -o start.svg\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS | CLI_TIME,
    .run = run_gen,
};
