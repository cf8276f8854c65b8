#include "tile/bound/reason.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

static const char *cells_word(int64_t count)
{
    return count == 1 ? "cell" : "cells";
}

/* As the user counts it. */
static int row_number(const omino_grid *target, int y)
{
    return 1 + (target->layer_rows ? y % target->layer_rows : y);
}

/* Completes "N cells is ...". */
static void describe_size(const struct om_sizes *sizes, int64_t cells, char *text, size_t size)
{
    if (cells % sizes->gcd)
        snprintf(text, size, "not a multiple of %d", sizes->gcd);
    else
        snprintf(text, size, "not a sum of the pieces' sizes");
}

static bool explain_total(const struct om_bounds *bounds, char *text, size_t size)
{
    char what[64];
    int64_t area = bounds->sizes.stock_area, cells = bounds->cells;
    describe_size(&bounds->sizes, cells, what, sizeof what);
    if (area < cells)
        snprintf(text, size, "the pieces have %" PRId64 " %s in all, and the target has %" PRId64,
                 area, cells_word(area), cells);
    else if (!om_sizes_allow(&bounds->sizes, cells))
        snprintf(text, size, "%" PRId64 " %s is %s", cells, cells_word(cells), what);
    return *text;
}

static bool explain_part(const struct om_bounds *bounds, char *text, size_t size)
{
    OM_FOR_EACH_SPAN (span, y, &bounds->parts) {
        int cells = bounds->parts.parts[span->part].size;
        if (om_sizes_allow(&bounds->sizes, cells))
            continue;
        char what[64];
        describe_size(&bounds->sizes, cells, what, sizeof what);
        snprintf(text, size, "the part at column %d, row %d has %d %s, which is %s", span->left + 1,
                 row_number(bounds->board->target, y), cells, cells_word(cells), what);
        return true;
    }
    return false;
}

static bool some_piece_fits(const struct om_tile_board *board, int cell)
{
    for (int option = 1; option < board->catalog->option_count; option++) {
        struct om_footprint piece = om_footprint_of(board, cell, option);
        int k = 0;
        while (k < piece.size && board->cells[piece.anchor + piece.offsets[k]].flags & OM_TARGET)
            k++;
        if (k == piece.size)
            return true;
    }
    return false;
}

/* Such a cell is an error, or lies under a piece that has one. */
static bool explain_cell(const struct om_bounds *bounds, char *text, size_t size)
{
    const struct om_tile_board *board = bounds->board;
    OM_FOR_EACH_CELL (error, board, om_whole_board(board)) {
        struct om_footprint piece = om_piece_on(board, error);
        for (int k = 0; om_is_error(board->cells[error]) && k < OM_MAX(piece.size, 1); k++) {
            int cell = piece.size ? piece.anchor + piece.offsets[k] : error;
            if (!(board->cells[cell].flags & OM_TARGET) || some_piece_fits(board, cell))
                continue;
            snprintf(text, size, "no piece fits inside the target at column %d, row %d",
                     om_column_of(board, cell) + 1,
                     row_number(board->target, om_row_of(board, cell)));
            return true;
        }
    }
    return false;
}

static bool explain_colours(const struct om_bounds *bounds, char *text, size_t size)
{
    static const char *const patterns[OM_PATTERNS] = {"diagonal", "diagonal", "column", "row",
                                                      "row and column"};
    struct om_imbalance it = om_worst_imbalance(&bounds->colourings, bounds->board->target, false);
    if (!it.errors || bounds->board->target->layer_rows) /* each layer has its own marking */
        return false;
    char marking[96] = "mark one colour of a chessboard";
    if (it.period > 2 || it.pattern > OM_ANTIDIAGONALS)
        snprintf(marking, sizeof marking, "mark %sthe cells that lie on one %s in every %d",
                 it.marks_others ? "all but " : "", patterns[it.pattern], it.period);
    snprintf(text, size,
             "%s: the target has %" PRId64 " marked %s and %" PRId64
             " unmarked, but a piece has at most %d marked in every %d",
             marking, it.marked, cells_word(it.marked), it.unmarked, it.quota.most, it.quota.of);
    return true;
}

void om_explain(const struct om_bounds *bounds, char *text, size_t size)
{
    *text = '\0';
    if (!explain_total(bounds, text, size) && !explain_part(bounds, text, size) &&
        !explain_cell(bounds, text, size))
        explain_colours(bounds, text, size);
}
