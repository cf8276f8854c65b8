/* Local search for fewer pieces. A patch of a few neighbouring pieces is laid anew on the same
 * cells with as few as it can, so the errors never change. Patches grow from pass to pass, and the
 * passes end when the pieces that they save no longer pay for their steps. */
#include "tile/cover/merge.h"

#include "tile/tally.h"
#include "tile/tools.h"

enum {
    BLOCK_SIDE = 200,
    PATCH_BUDGET = 300,
    FIRST_PATCH_PIECES = 4,
    MOST_PATCH_PIECES = 12,
    STEPS_PER_PIECE = 2000, /* a piece saved is worth this many steps, */
    PATIENCE = 200000       /* and the search may be this far in debt */
};

/* Only a patch with a smaller piece in it can do with fewer. */
static void merge_block(void *context, struct om_block *block)
{
    const int *most_pieces = context;
    struct om_tile_board *board = block->board;
    const struct om_catalog *catalog = board->catalog;
    struct om_tools *tools = om_tools_of(board, block->worker);
    if (!tools)
        return;
    OM_FOR_EACH_CELL (cell, board, block->area) {
        if (!om_is_anchor(board, cell) || board->cells[cell].flags & OM_LOCKED ||
            catalog->options[board->cells[cell].option].size == catalog->largest)
            continue;
        if (om_block_must_stop(block))
            return;
        int pieces = 2 + (int)om_random_below(&block->random, *most_pieces - 1);
        om_patch(tools->patcher, block, cell,
                 &(struct om_patch_rules){OM_FEWEST_PIECES, pieces, PATCH_BUDGET, 0});
    }
    om_block_count_scan(block);
}

void om_merge_pieces(struct om_tile_board *board, uint64_t step_budget)
{
    int largest = board->catalog->largest;
    if (board->catalog->smallest >= largest)
        return;
    int most_pieces = FIRST_PATCH_PIECES;
    om_run_stage(board->run, "using fewer pieces", 0);
    struct om_cover_tally tally = om_tile_board_tally(board);
    int64_t covered = om_grid_count(board->target) - tally.missing + tally.excess;
    uint64_t last_step = board->steps + step_budget;
    int64_t fewest_possible = (covered + largest - 1) / largest, debt = 0;
    while (tally.pieces > fewest_possible && debt < PATIENCE && board->steps <= last_step &&
           !om_tile_board_must_stop(board)) {
        uint64_t before = board->steps;
        om_for_each_block(board, om_shifted_cut(board, BLOCK_SIDE), merge_block, &most_pieces);
        int64_t saved = tally.pieces;
        tally = om_tile_board_tally(board);
        saved -= tally.pieces;
        debt = OM_MAX(debt + (int64_t)(board->steps - before) - saved * STEPS_PER_PIECE, 0);
        most_pieces = OM_MIN(most_pieces + 1, MOST_PATCH_PIECES);
    }
}
