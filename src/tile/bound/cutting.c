/* Each block solves its relaxation again and again with new cuts, while the fences keep their
 * duals. No placement lies in two blocks, and no cut in two groups, so all the gains add up. */
#include "tile/bound/cutting.h"

#include "tile/bound/lp_cuts.h"

enum { BLOCK_PLACEMENTS = 80000, MOST_SIDE = 64, LEAST_SIDE_IN_MARGINS = 6 };
enum { SWEEPS = 50, LEAST_STEPS_PER_PLACEMENT = 2 };

/* A block gives up when so many rounds have gained less than this. */
enum { MOST_IDLE_ROUNDS = 8, LEAST_GAIN = OM_DUAL_UNIT / 32 };

struct pass {
    const struct om_cutting *cutting;
    _Atomic uint64_t open_cells; /* of the blocks that take part */
    uint64_t steps;
};

static uint64_t cells_of(struct om_rectangle area)
{
    return (uint64_t)(area.right - area.left) * (area.bottom - area.top);
}

static void count_block(void *context, struct om_block *block)
{
    struct pass *pass = context;
    if (om_has_open_error(block->board, block->area))
        pass->open_cells += cells_of(block->area);
}

static void credit_groups(const struct om_cutting *cutting, const struct om_lp *lp)
{
    const int *group_of = cutting->groups->group_of;
    for (int index = OM_PADDING_ROWS; index < lp->row_count; index++) {
        const struct om_lp_row *row = &lp->rows[index];
        cutting->gains[group_of[row->cell]] += row->whole_dual - cutting->duals[row->cell];
    }
    for (const struct om_lp_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++)
        cutting->gains[group_of[cut->row.cell]] += om_cut_worth(cut);
}

static bool cut_in_rounds(const struct om_cutting *cutting, struct om_lp *lp, uint64_t steps)
{
    int64_t gain = 0, record = 0;
    int idle_rounds = 0;
    om_lp_solve(lp, SWEEPS);
    do {
        int added = om_lp_renew_cuts(lp);
        if (added < 0)
            return false;
        om_lp_solve(lp, SWEEPS);
        if (!om_lp_round(lp))
            return false;
        gain = om_lp_gain(lp, cutting->duals);
        idle_rounds = gain >= record + LEAST_GAIN ? 0 : idle_rounds + (added ? 1 : 4);
        record = idle_rounds ? record : gain;
    } while (gain < cutting->enough && idle_rounds < MOST_IDLE_ROUNDS && lp->block->steps < steps &&
             !om_block_must_stop(lp->block));
    if (gain > 0)
        credit_groups(cutting, lp);
    return true;
}

static void cut_block(void *context, struct om_block *block)
{
    struct pass *pass = context;
    struct om_tile_board *board = block->board;
    om_run_advance(board->run, 1);
    if (om_block_must_stop(block) || !om_has_open_error(board, block->area))
        return;
    struct om_lp lp;
    if (!om_lp_build(&lp, block, block->area, pass->cutting->duals) ||
        !cut_in_rounds(pass->cutting, &lp, pass->steps / pass->open_cells * cells_of(block->area)))
        board->out_of_memory = true;
    om_lp_release(&lp);
}

void om_cut_beyond_duals(struct om_tile_board *board, const struct om_cutting *cutting,
                         uint64_t steps)
{
    assert(board->placements == om_all_placements(board));
    struct pass pass = {cutting, .steps = steps};
    struct om_cut cut = {OM_MIN(om_side_for_placements(board, BLOCK_PLACEMENTS), MOST_SIDE)};
    if (om_block_count(board, cut) > 1 && cut.side < LEAST_SIDE_IN_MARGINS * board->margin)
        return;
    om_for_each_block(board, cut, count_block, &pass);
    if (!pass.open_cells ||
        steps < LEAST_STEPS_PER_PLACEMENT * pass.open_cells * board->catalog->pieces->shape_count)
        return;
    om_run_stage(board->run, "proving a bound", om_block_count(board, cut));
    om_for_each_block(board, cut, cut_block, &pass);
}
