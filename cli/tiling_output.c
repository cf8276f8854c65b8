#include "report.h"
#include "tiling.h"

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
