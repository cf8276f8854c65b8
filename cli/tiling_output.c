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

bool cli_check_outputs(const struct cli_call *call, const omino_pieces *pieces)
{
    const char *path, *parts = cli_text(call, "parts", NULL);
    int to_stdout = parts && cli_is_stdout(call, parts);
    for (int i = 0; (path = cli_text_at(call, "output", i)); i++)
        to_stdout += cli_is_stdout(call, path);
    if (to_stdout > 1)
        cli_fail("two outputs would go to stdout; give one of them a file's name");
    omino_error error;
    for (int i = 0; (path = cli_text_at(call, "output", i)); i++)
        cli_require(om_tiling_check_path(path, pieces, &error), &error);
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
            saved &= cli_succeeded(omino_tiling_save(tiling, path, &error), &error);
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
