#include "report.h"
#include "tiling.h"

#include "format/tiling/tiling_file.h"
#include "omino/mosaic.h"

#include <string.h>

/* The room for a drawing in a file or a pipe: 24x24 cells. */
enum { PIPE_COLUMNS = 100, PIPE_ROWS = 50 };

bool cli_is_stdout(const struct cli_call *call, const char *path)
{
    bool is_stdout = strcmp(path, "-") == 0;
    if (is_stdout && call->json)
        cli_fail("--json needs stdout for itself; give the output a file's name in place of -");
    return is_stdout;
}

/* In the order of omino_style, from OMINO_STYLE_FILL on. */
const char *const cli_styles[] = {"fill", "outline", "studs", "flat", NULL};

omino_drawing_options cli_drawing_options(const struct cli_call *call)
{
    omino_drawing_options options = OMINO_DRAWING_DEFAULTS;
    if (cli_flag(call, "style"))
        options.style = (omino_style)(OMINO_STYLE_FILL + cli_choice(call, "style", cli_styles, 0));
    options.labels = cli_flag(call, "labels");
    options.cell = cli_text(call, "cell", NULL);
    return options;
}

struct om_drawing cli_read_drawing(const struct cli_call *call)
{
    omino_drawing_options options = cli_drawing_options(call);
    struct om_drawing drawing;
    omino_error error;
    cli_require(om_read_drawing(&options, &drawing, &error), &error);
    return drawing;
}

bool cli_check_tiling_path(const struct cli_call *call, const char *path,
                           const omino_pieces *pieces, int width, int height)
{
    struct om_drawing drawing = cli_read_drawing(call);
    omino_error error;
    cli_require(om_tiling_check_path(path, pieces, &error), &error);
    cli_require(om_tiling_check_size(path, width, height, &drawing, &error), &error);
    return om_has_ending(path, ".png") || om_has_ending(path, ".svg");
}

void cli_refuse_drawing_options(const struct cli_call *call)
{
    static const char *const names[] = {"cell", "style", "labels"};
    for (size_t i = 0; i < OM_LENGTH(names); i++)
        if (cli_flag(call, names[i]))
            cli_fail("--%s is for a tiling that is drawn as .png or .svg, and no output is one",
                     names[i]);
}

omino_status cli_save_tiling(const struct cli_call *call, const omino_tiling *tiling,
                             const char *path, omino_error *error)
{
    omino_drawing_options options = cli_drawing_options(call);
    return omino_tiling_save_with(tiling, path, &options, error);
}

bool cli_check_outputs(const struct cli_call *call, const omino_pieces *pieces,
                       const omino_grid *target)
{
    const char *path, *parts = cli_text(call, "parts", NULL);
    int to_stdout = parts && cli_is_stdout(call, parts);
    for (int i = 0; (path = cli_text_at(call, "output", i)); i++)
        to_stdout += cli_is_stdout(call, path);
    if (to_stdout > 1)
        cli_fail("two outputs would go to stdout; give one of them a file's name");
    bool draws = false;
    for (int i = 0; (path = cli_text_at(call, "output", i)); i++)
        draws |= cli_check_tiling_path(call, path, pieces, target ? target->width : 0,
                                       target ? target->height : 0);
    if (!draws)
        cli_refuse_drawing_options(call);
    omino_error error;
    if (parts)
        cli_require(om_check_writable(parts, &error), &error);
    return to_stdout;
}

static bool may_write(const char *path, const char *objection)
{
    if (!objection || !om_would_replace(path))
        return true;
    cli_complain("%s is left as it was, since %s", path, objection);
    return false;
}

bool cli_save_outputs(const struct cli_call *call, const omino_tiling *tiling,
                      const char *objection)
{
    bool saved = true;
    omino_error error;
    const char *path, *parts = cli_text(call, "parts", NULL);
    for (int i = 0; (path = cli_text_at(call, "output", i)); i++)
        if (may_write(path, objection))
            saved &= cli_succeeded(cli_save_tiling(call, tiling, path, &error), &error);
    if (parts && may_write(parts, objection))
        saved &= cli_succeeded(omino_tiling_save_parts(tiling, parts, &error), &error);
    return saved;
}

struct om_piece_words cli_piece_words(const struct cli_call *call)
{
    return (struct om_piece_words){cli_text(call, "pieces", "tetrominoes"),
                                   cli_text(call, "forbid", NULL)};
}

bool cli_draw_if_it_fits(const omino_tiling *tiling)
{
    int room_columns = PIPE_COLUMNS, room_rows = PIPE_ROWS, columns, rows;
    cli_terminal_size(stdout, &room_columns, &room_rows);
    struct om_text_style style = cli_text_style();
    struct om_picture picture = {tiling->summary.width, tiling->summary.height, .style = style};
    om_picture_text_size(&picture, &columns, &rows);
    return columns <= room_columns && rows <= room_rows && om_draw_tiling(stdout, tiling, style);
}
