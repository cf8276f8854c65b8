/* A bound by weak duality in linear programming. Give each target cell a dual value of at most 1,
 * and each cell that a piece may overhang the value -1, such that the cells of no placement add up
 * to more than 0. The total over the target is then at most that over its bare cells plus the
 * overhang, and so at most the errors.
 *
 * Each window improves its own duals while those around it stay. Windows overlap, so that no cell
 * is only ever on an edge. */
#include "tile/bound/duals.h"

enum { MOST_CELLS = 32, MOST_OPTIONS = 1536 };

/* Windows of about so many placements fit the cache. */
enum { WINDOW_PLACEMENTS = 120000, MOST_SIDE = 128, LEAST_SIDE_IN_MARGINS = 5 };

/* Windows whose columns and rows are both even or odd alike lie apart, so they can run at once. */
enum { PHASES = 4 };

struct pass {
    int32_t *duals;
    int sweeps, phase;
};

static struct om_rectangle window_of(const struct om_block *block)
{
    const struct om_tile_board *board = block->board;
    struct om_rectangle area = block->area;
    int halo = (board->margin + 1) / 2, with_fence = halo + board->margin;
    return (struct om_rectangle){
        OM_MAX(area.left - with_fence, 0), OM_MAX(area.top - with_fence, 0),
        OM_MIN(area.right + halo, board->width), OM_MIN(area.bottom + halo, board->height)};
}

static void keep_duals(const struct om_lp *lp, int32_t *duals)
{
    for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
        if (lp->rows[row].whole_dual < INT32_MIN / 2)
            return;
    for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
        duals[lp->rows[row].cell] = (int32_t)lp->rows[row].whole_dual;
}

static void raise_window(void *context, struct om_block *block)
{
    const struct pass *pass = context;
    struct om_tile_board *board = block->board;
    if (block->column % 2 + block->row % 2 * 2 != pass->phase)
        return;
    om_run_advance(board->run, 1);
    if (om_block_must_stop(block) || !om_has_open_error(board, block->area))
        return;
    struct om_lp lp;
    bool has_memory = om_lp_build(&lp, block, window_of(block), pass->duals);
    if (has_memory)
        om_lp_solve(&lp, pass->sweeps);
    if (!has_memory || !om_lp_round(&lp))
        board->out_of_memory = true;
    else if (om_lp_gain(&lp, pass->duals) > 0)
        keep_duals(&lp, pass->duals);
    om_lp_release(&lp);
}

bool om_duals_apply(const struct om_tile_board *board)
{
    return board->option_stride && board->catalog->largest <= MOST_CELLS &&
           board->catalog->option_count <= MOST_OPTIONS;
}

void om_raise_duals(struct om_tile_board *board, int32_t *duals, int sweeps)
{
    assert(board->placements == om_all_placements(board));
    struct pass pass = {duals, sweeps};
    int side = OM_MIN(om_side_for_placements(board, WINDOW_PLACEMENTS), MOST_SIDE);
    struct om_cut cut = {OM_MAX(side, LEAST_SIDE_IN_MARGINS * board->margin)};
    om_run_stage(board->run, "proving a bound", om_block_count(board, cut));
    for (; pass.phase < PHASES; pass.phase++)
        om_for_each_block(board, cut, raise_window, &pass);
}
