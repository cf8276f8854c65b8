#include "report.h"
#include "tiling.h"

#include "format/text/number.h"
#include "omino/format.h"
#include "shape/grid.h"

#include <math.h>
#include <string.h>

omino_pieces_options cli_piece_options(const struct cli_call *call)
{
    omino_pieces_options options = OMINO_PIECES_DEFAULTS;
    options.flip = !cli_flag(call, "no-flip");
    options.rotate = !cli_flag(call, "no-rotate");
    options.forbid = cli_text(call, "forbid", NULL);
    options.notes = cli_notes();
    return options;
}

omino_pieces *cli_read_pieces(const struct cli_call *call)
{
    omino_pieces_options options = cli_piece_options(call);
    omino_pieces *pieces;
    omino_error error;
    cli_require(omino_pieces_read(cli_text(call, "pieces", NULL), &options, &pieces, &error),
                &error);
    return pieces;
}

void cli_read_resize(const struct cli_call *call, int32_t *width, int32_t *height)
{
    int64_t columns, rows;
    omino_error error;
    if (!om_parse_size(cli_text(call, "resize", ""), &columns, &rows)) {
        *width = (int32_t)cli_count(call, "resize", 0, 1, OM_MAX_GRID_SIDE);
        *height = 0;
        return;
    }
    if (om_grid_check_size(columns, rows, &error) != OMINO_OK)
        cli_fail("--resize: %s", error.message);
    *width = (int32_t)columns;
    *height = (int32_t)rows;
}

static omino_grid_options read_target_options(const struct cli_call *call)
{
    omino_grid_options options = OMINO_GRID_DEFAULTS;
    options.notes = cli_notes();
    options.invert = cli_flag(call, "invert");
    options.colors = cli_text(call, "colors", NULL);
    options.leave = cli_text(call, "leave", NULL);
    double level = cli_real(call, "threshold", 0, 0.001, 255);
    options.threshold = (int32_t)ceil(level < 1 ? 255 * level : level);
    cli_read_resize(call, &options.width, &options.height);
    return options;
}

void cli_check_one_stdin(const struct cli_call *call)
{
    static const char *const inputs[] = {"pieces", "start", "colors", "stock"};
    int from_stdin = 0;
    for (size_t i = 0; i < OM_LENGTH(inputs); i++)
        from_stdin += strcmp(cli_text(call, inputs[i], ""), "-") == 0;
    for (int i = 0; i < call->operand_count; i++)
        from_stdin += strcmp(call->operands[i], "-") == 0;
    if (from_stdin > 1)
        cli_fail("only one input can come from stdin; put the other in a file");
}

struct cli_problem cli_read_problem(const struct cli_call *call)
{
    return cli_read_problem_with(call, 0);
}

struct cli_problem cli_read_problem_with(const struct cli_call *call, uint64_t grid_flags)
{
    cli_check_one_stdin(call);
    omino_grid_options options = read_target_options(call);
    options.flags = grid_flags;
    struct cli_problem problem = {cli_read_pieces(call)};
    omino_error error;
    omino_status status = omino_grid_read(call->operands[0], &options, &problem.target, &error);
    const char *start = cli_text(call, "start", NULL);
    if (status == OMINO_OK && start)
        status = omino_tiling_read(start, problem.target, problem.pieces, cli_notes(),
                                   &problem.start, &error);
    if (status != OMINO_OK)
        cli_problem_free(&problem);
    cli_require(status, &error);
    return problem;
}

void cli_problem_free(struct cli_problem *problem)
{
    omino_pieces_free(problem->pieces);
    omino_grid_free(problem->target);
    omino_tiling_free(problem->start);
}

bool cli_allows_overhang(const struct cli_call *call)
{
    return !cli_flag(call, "no-overhang") && !cli_flag(call, "colors");
}

void cli_json_piece_settings(const struct cli_call *call, struct om_json *json)
{
    cli_json_piece_list(call, cli_piece_words(call).list, json);
}

void cli_json_piece_list(const struct cli_call *call, const char *list, struct om_json *json)
{
    om_json_string(json, "piece_list", list);
    om_json_string(json, "forbid", cli_text(call, "forbid", NULL));
    om_json_bool(json, "no_flip", cli_flag(call, "no-flip"));
    om_json_bool(json, "no_rotate", cli_flag(call, "no-rotate"));
}

void cli_json_target_settings(const struct cli_call *call, struct om_json *json)
{
    omino_grid_options options = read_target_options(call);
    om_json_string(json, "target", call->operands[0]);
    if (options.invert)
        om_json_bool(json, "invert", true);
    if (options.threshold)
        om_json_integer(json, "threshold", options.threshold);
    if (options.colors)
        om_json_string(json, "colors", options.colors);
    if (options.width)
        om_json_string(json, "resize", cli_text(call, "resize", NULL));
    if (options.leave)
        om_json_string(json, "leave", options.leave);
    if (cli_flag(call, "start"))
        om_json_string(json, "start", cli_text(call, "start", NULL));
}
