#include "tile/board.h"

#include "base/parallel.h"
#include "tile/view.h"

enum { BAND_CELLS = 1 << 16, ALWAYS_KEPT_WORDS = 5 };

/* Larger sets of options are kept only while they take less than this in all. */
static const size_t most_option_bytes = (size_t)1 << 30;

static int band_rows(const struct om_tile_board *board)
{
    return 1 + BAND_CELLS / board->stride;
}

static size_t band_count(const struct om_tile_board *board, int rows)
{
    return (rows + band_rows(board) - 1) / band_rows(board);
}

static void fill_band(void *context, size_t band, int worker)
{
    (void)worker;
    struct om_tile_board *board = context;
    int margin = board->margin, width = board->width, top = (int)band * band_rows(board) - margin;
    for (int y = top; y < OM_MIN(top + band_rows(board), board->height + margin); y++) {
        struct om_tile_cell *row = &board->cells[om_cell_at(board, 0, y)];
        for (int x = -margin; x < board->stride - margin; x++)
            row[x] = (struct om_tile_cell){.flags = OM_LOCKED};
        if (y < 0 || y >= board->height)
            continue;
        const uint64_t *bits = om_grid_row(board->target, y);
        for (int x = 0; x < width; x++)
            row[x].flags = bits[x >> 6] >> (x & 63) & OM_TARGET;
    }
}

bool om_tile_board_make_options(struct om_tile_board *board)
{
    if (board->options)
        return true;
    size_t words = board->option_stride ? board->option_stride * board->cell_count
                                        : (size_t)board->catalog->words;
    if (!OM_POOL_NEW(&board->option_pool, board->options, words))
        return false;
    om_prefer_large_pages(board->options, words * sizeof *board->options);
    for (int option = 1; option < board->catalog->option_count && !board->option_stride; option++)
        om_set_add(board->options, option);
    return true;
}

void om_tile_board_drop_options(struct om_tile_board *board)
{
    om_pool_release(&board->option_pool);
    board->options = NULL;
    board->placements = OM_NOT_FOUND;
}

static size_t option_stride(const struct om_tile_board *board)
{
    size_t words = board->catalog->words;
    return words <= ALWAYS_KEPT_WORDS || words * 8 * board->cell_count <= most_option_bytes ? words
                                                                                            : 0;
}

bool om_tile_board_build(struct om_tile_board *board, const struct om_problem *problem,
                         const struct om_catalog *catalog, struct om_run *run, struct om_pool *pool)
{
    const omino_grid *target = problem->target;
    /* The margin left of a row also serves as the right margin of the row above. */
    int margin = OM_MAX(catalog->reach, OM_VIEW_REACH) + 1, stride = target->width + margin;
    *board = (struct om_tile_board){.run = run,
                                    .target = target,
                                    .catalog = catalog,
                                    .tuning = om_tuning_for(catalog),
                                    .width = target->width,
                                    .height = target->height,
                                    .margin = margin,
                                    .stride = stride,
                                    .cell_count = stride * (target->height + 2 * margin),
                                    .side_offsets = {1, -1, stride, -stride},
                                    .overhang = problem->overhang};
    board->offsets = om_catalog_offsets(catalog, stride, pool);
    OM_POOL_NEW(pool, board->near_offsets, catalog->near_count);
    OM_POOL_NEW(pool, board->cells, board->cell_count);
    om_prefer_large_pages(board->cells, board->cell_count * sizeof *board->cells);
    board->view = om_view_build(catalog, pool);
    board->tools = om_pool_allocate(pool, run->threads, sizeof(struct om_tools *));
    board->option_stride = option_stride(board);
    if (!om_tile_board_make_options(board) || !om_flux_build(&board->flux, catalog, pool) ||
        !om_flux_build_chessboard(&board->chessboard_flux, catalog, pool))
        return false;
    for (int i = 0; i < catalog->near_count; i++)
        board->near_offsets[i] = catalog->near[i].y * stride + catalog->near[i].x;
    om_tile_board_clear(board);
    return true;
}

struct band_pass {
    const struct om_tile_board *board;
    om_band_fn *run_band;
    void *context;
};

static void run_band_task(void *context, size_t band, int worker)
{
    (void)worker;
    const struct band_pass *pass = context;
    const struct om_tile_board *board = pass->board;
    int top = (int)band * band_rows(board), bottom = OM_MIN(top + band_rows(board), board->height);
    pass->run_band(pass->context, (struct om_rectangle){0, top, board->width, bottom}, band);
}

size_t om_band_count(const struct om_tile_board *board)
{
    return band_count(board, board->height);
}

void om_for_each_band(const struct om_tile_board *board, om_band_fn *run_band, void *context)
{
    struct band_pass pass = {board, run_band, context};
    om_parallel_for(board->run, om_band_count(board), run_band_task, &pass);
}

void om_tile_board_clear(struct om_tile_board *board)
{
    om_parallel_for(board->run, band_count(board, board->height + 2 * board->margin), fill_band,
                    board);
}

void om_tile_board_adopt(struct om_tile_board *board, const omino_tiling *cover)
{
    const struct om_catalog *catalog = board->catalog;
    for (int64_t i = 0; i < cover->summary.pieces; i++) {
        struct om_placement at = cover->placements[i];
        int anchor = om_cell_at(board, at.x + catalog->pieces->shapes[at.shape].cells[0].x, at.y);
        struct om_footprint piece =
            om_footprint_of(board, anchor, catalog->first_of_shape[at.shape]);
        int gain = 0, taken = 0;
        for (int k = 0; k < piece.size; k++) {
            struct om_tile_cell it = board->cells[anchor + piece.offsets[k]];
            gain += it.flags & OM_TARGET ? 1 : -1;
            taken |= it.option;
        }
        if (gain > 0 && !taken &&
            (!board->stock || board->stock[catalog->pieces->piece_of_shape[at.shape]] > 0))
            om_lay(board, board->stock, anchor, piece.first);
    }
}

uint64_t om_tile_board_steps_left(const struct om_tile_board *board)
{
    uint64_t budget = board->work ? board->work : INT64_MAX;
    return budget - OM_MIN(budget, board->steps);
}

bool om_tile_board_must_stop(struct om_tile_board *board)
{
    return om_run_poll(board->run) || !om_tile_board_steps_left(board) || board->out_of_memory;
}
