#include "help.h"
#include "report.h"
#include "tiling.h"

#include "base/memory.h"
#include "format/grid/palette.h"
#include "format/text/number.h"
#include "format/tiling/tiling_file.h"

#include <math.h>
#include <string.h>

enum { LABEL_WIDTH = 9, LINE_WIDTH = 80, MOST_PIECES_LISTED = 40 };

/* The room for a drawing in a file or a pipe: 24x24 cells. */
enum { PIPE_COLUMNS = 100, PIPE_ROWS = 50 };

void cli_print_label(const char *label)
{
    printf("%-*s", LABEL_WIDTH, label);
}

void cli_print_line(const char *label, const char *text)
{
    cli_print_wrapped(text, printf("%s", label), LABEL_WIDTH);
}

bool cli_is_stdout(const struct cli_call *call, const char *path)
{
    bool is_stdout = strcmp(path, "-") == 0;
    if (is_stdout && call->json)
        cli_fail("--json needs stdout for itself; give the output a file's name in place of -");
    return is_stdout;
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* Among pieces that may flip, one that is its own mirror image needs no line of its own. */
static enum om_moves moves_to_show(const omino_pieces *pieces, int index, bool others_flip)
{
    const struct om_piece *piece = &pieces->pieces[index];
    if (!others_flip || piece->moves != OM_TURNS)
        return piece->moves;
    struct om_shape mirrored = om_shape_flipped(&pieces->shapes[piece->first_shape]);
    int found = om_pieces_find_shape(pieces, &mirrored);
    return found >= 0 && pieces->piece_of_shape[found] == index ? OM_FREE : OM_TURNS;
}

static void print_moves(const omino_pieces *pieces)
{
    static const char *const words[] = {[OM_FIXED] = "neither rotate nor flip",
                                        [OM_TURNS] = "rotate but not flip",
                                        [OM_FLIPS] = "flip but not rotate",
                                        [OM_FREE] = "rotate and flip"};
    const char *label = "Moves";
    bool some_flip = false;
    for (int i = 0; i < pieces->piece_count; i++)
        some_flip |= pieces->pieces[i].moves == OM_FREE;
    for (int moves = OM_FREE; moves >= OM_FIXED; moves--) {
        int count = 0;
        const char *name = NULL;
        for (int i = 0; i < pieces->piece_count; i++)
            if (moves_to_show(pieces, i, some_flip) == (enum om_moves)moves && !count++)
                name = om_piece_name(pieces, i);
        if (!count)
            continue;
        cli_print_label(label);
        label = "";
        fputs(count == pieces->piece_count ? "pieces" : name, stdout);
        if (count > 1 && count < pieces->piece_count)
            printf(" and %d other%s", count - 1, plural(count - 1));
        printf(" may %s\n", words[moves]);
    }
}

void cli_print_pieces(const struct cli_call *call, const omino_pieces *pieces)
{
    const char *forbid = cli_text(call, "forbid", NULL);
    cli_print_label("Pieces");
    printf("%s%s%s (%d shape%s)\n", cli_printable(cli_text(call, "pieces", "tetrominoes")).text,
           forbid ? " without " : "", cli_printable(forbid ? forbid : "").text, pieces->shape_count,
           plural(pieces->shape_count));
    print_moves(pieces);
}

static int64_t count_row(const struct om_usage *usage, int row)
{
    int64_t total = 0;
    for (int i = 0; i < usage->pieces->kind_count; i++)
        total += om_usage_row(usage, row)[i];
    return total;
}

/* Starts at `column`, and goes on there when a line is full. */
static void print_row(const struct om_usage *usage, int row, int column)
{
    const int64_t *used = om_usage_row(usage, row), total = count_row(usage, row);
    int indent = column;
    column += printf("%s piece%s", om_grouped(total).text, plural(total));
    for (int i = 0, listed = 0; i < usage->pieces->kind_count && listed <= MOST_PIECES_LISTED;
         i++) {
        if (!used[i])
            continue;
        char item[2 * OM_MAX_NAME] = "...";
        if (listed < MOST_PIECES_LISTED)
            snprintf(item, sizeof item, "%s (%s)", usage->pieces->kinds[i].name,
                     om_grouped(used[i]).text);
        column += printf(listed++ ? "," : ":");
        if (column + (int)strlen(item) + 2 > LINE_WIDTH)
            column = printf("\n%*s", indent - 1, "") - 1;
        column += printf(" %s", item);
    }
    putchar('\n');
}

static void print_mosaic_parts(int64_t total, const struct om_usage *usage)
{
    enum om_text_colors shown = cli_text_style().colors;
    int colors = 0;
    for (int row = 0; row < usage->rows; row++)
        colors += count_row(usage, row) > 0;
    printf("%s piece%s in %d colour%s\n", om_grouped(total).text, plural(total), colors,
           plural(colors));
    for (int row = 0; row < usage->rows; row++) {
        if (!count_row(usage, row))
            continue;
        uint32_t color = usage->palette->colors[row];
        printf("%*s", LABEL_WIDTH - 3, "");
        if (shown)
            om_set_ground(stdout, color, shown);
        fputs(shown ? "  \033[0m " : "   ", stdout);
        print_row(usage, row, LABEL_WIDTH + printf("%s  ", om_name_color(color).text));
    }
}

void cli_print_target(const omino_summary *summary)
{
    cli_print_label("Target");
    printf("%dx%d, %s cell%s\n", summary->width, summary->height,
           om_grouped(summary->target_cells).text, plural(summary->target_cells));
}

void cli_print_counts(const omino_summary *summary, const struct om_usage *usage)
{
    cli_print_label("Placed");
    if (usage->palette)
        print_mosaic_parts(summary->pieces, usage);
    else
        print_row(usage, 0, LABEL_WIDTH);
    cli_print_label("Result");
    if (!summary->errors) {
        puts("100 % accurate: a perfect tiling");
        return;
    }
    /* Rounded down, so that only a perfect tiling shows 100. */
    printf("%.2f %% accurate: %s error%s (%s missing, %s excess)\n",
           floor(100 * summary->accuracy + 1e-9) / 100, om_grouped(summary->errors).text,
           plural(summary->errors), om_grouped(summary->missing).text,
           om_grouped(summary->excess).text);
}

static void print_legend(const omino_summary *summary, struct om_text_style style)
{
    if (summary->missing)
        printf("%s missing%s", om_picture_symbol(OM_MARK_MISSING, style),
               summary->excess ? "   " : "\n");
    if (summary->excess)
        printf("%s excess\n", om_picture_symbol(OM_MARK_EXCESS, style));
}

bool cli_draw_if_it_fits(const omino_tiling *tiling)
{
    int room_columns = PIPE_COLUMNS, room_rows = PIPE_ROWS, columns, rows;
    cli_terminal_size(stdout, &room_columns, &room_rows);
    struct om_text_style style = cli_text_style();
    struct om_picture picture = {tiling->summary.width, tiling->summary.height, .style = style};
    om_picture_text_size(&picture, &columns, &rows);
    struct om_pool pool = {0};
    bool fits =
        columns <= room_columns && rows <= room_rows && om_tiling_picture(tiling, &pool, &picture);
    if (fits) {
        picture.style = style;
        om_picture_print(&picture, stdout);
        print_legend(&tiling->summary, style);
        putchar('\n');
    }
    om_pool_release(&pool);
    return fits;
}
