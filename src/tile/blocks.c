/* Cuts the board into blocks, locks the fences between them, and gives each block its share of the
 * stock and of the steps. A share depends only on the block's index, and so does its random stream.
 */
#include "tile/blocks.h"

#include "base/parallel.h"
#include "tile/validate.h"

/* A block may take this many even shares of the work that is left. One that needs more ends the
 * run, since a run with more work would not have gone on from the same cover. */
enum { SHARES_PER_BLOCK = 4 };

struct pass {
    struct om_tile_board *board;
    struct om_cut cut;
    int columns, rows;
    om_block_fn *run_block;
    void *context;
    _Atomic uint64_t steps;
    atomic_bool is_cut_short;
    int64_t *shares;       /* of the stock, for each worker */
    _Atomic int64_t *left; /* what the finished blocks left of it */
};

static int span_count(int length, int side, int shift)
{
    return length <= side ? 1 : (length + shift + side - 1) / side;
}

/* Where a span starts, and with it the fence before it. Unshifted spans are of equal length. */
static int span_start(int length, int side, int shift, int span)
{
    int count = span_count(length, side, shift);
    if (span == 0 || span == count)
        return span ? length : 0;
    return shift ? span * side - shift : (int)((int64_t)length * span / count);
}

size_t om_block_count(const struct om_tile_board *board, struct om_cut cut)
{
    return (size_t)span_count(board->width, cut.side, cut.shift_x) *
           span_count(board->height, cut.side, cut.shift_y);
}

int om_block_side(const struct om_tile_board *board, int least)
{
    return OM_MAX(least, 24 * board->margin);
}

struct om_cut om_shifted_cut(const struct om_tile_board *board, int least_side)
{
    struct om_random random = om_random_for_task(~board->run->given.seed, board->streams);
    int side = om_block_side(board, least_side);
    int shift_x = (int)om_random_below(&random, side);
    return (struct om_cut){side, shift_x, (int)om_random_below(&random, side)};
}

struct om_cut om_whole_cut(const struct om_tile_board *board)
{
    return (struct om_cut){OM_MAX(board->width, board->height)};
}

/* Keeps the workers' shares on different cache lines. */
static size_t share_stride(const struct om_tile_board *board)
{
    return (size_t)board->catalog->pieces->piece_count + 8;
}

/* With the fences above it and to its left. */
static struct om_rectangle outer_area(const struct pass *pass, size_t index)
{
    int column = (int)(index % pass->columns), row = (int)(index / pass->columns);
    int width = pass->board->width, height = pass->board->height;
    struct om_cut cut = pass->cut;
    return (struct om_rectangle){span_start(width, cut.side, cut.shift_x, column),
                                 span_start(height, cut.side, cut.shift_y, row),
                                 span_start(width, cut.side, cut.shift_x, column + 1),
                                 span_start(height, cut.side, cut.shift_y, row + 1)};
}

static struct om_rectangle inner_area(const struct pass *pass, size_t index)
{
    struct om_rectangle area = outer_area(pass, index);
    int thickness = pass->board->margin;
    if (index % pass->columns)
        area.left = OM_MIN(area.left + thickness, area.right);
    if (index / pass->columns)
        area.top = OM_MIN(area.top + thickness, area.bottom);
    return area;
}

static void set_fence(struct om_tile_board *board, struct om_rectangle fence, int locked)
{
    OM_FOR_EACH_CELL (cell, board, fence) {
        if ((board->cells[cell].flags & OM_LOCKED) == locked)
            continue;
        board->cells[cell].flags ^= OM_LOCKED;
        struct om_footprint piece = om_piece_on(board, cell);
        for (int k = 0; k < piece.size; k++) {
            uint8_t *flags = &board->cells[piece.anchor + piece.offsets[k]].flags;
            *flags = (*flags & ~OM_LOCKED) | locked;
        }
    }
}

static void set_fences(const struct pass *pass, size_t count, int locked)
{
    for (size_t index = 0; index < count; index++) {
        struct om_rectangle above = outer_area(pass, index), left = above;
        above.bottom = inner_area(pass, index).top;
        left.right = inner_area(pass, index).left;
        set_fence(pass->board, above, locked);
        set_fence(pass->board, left, locked);
    }
}

static void run_task(void *context, size_t index, int worker)
{
    struct pass *pass = context;
    struct om_tile_board *board = pass->board;
    struct om_block block = {
        .board = board,
        .index = index,
        .count = (size_t)pass->columns * pass->rows,
        .column = (int)(index % pass->columns),
        .row = (int)(index / pass->columns),
        .worker = worker,
        .area = inner_area(pass, index),
        .random = om_random_for_task(board->run->given.seed, board->streams + index),
    };
    uint64_t left = om_tile_board_steps_left(board);
    if (board->is_on_trial && pass->is_cut_short)
        left = 0;
    block.step_limit =
        block.count > SHARES_PER_BLOCK ? 1 + left / block.count * SHARES_PER_BLOCK : left;
    int limited = board->stock ? board->catalog->pieces->piece_count : 0;
    block.stock = limited ? pass->shares + worker * share_stride(board) : NULL;
    for (int piece = 0; piece < limited; piece++)
        block.stock[piece] = om_block_share(&block, board->stock[piece]);
    pass->run_block(pass->context, &block);
    for (int piece = 0; piece < limited; piece++)
        atomic_fetch_add(&pass->left[piece], block.stock[piece]);
    atomic_fetch_add(&pass->steps, block.steps);
    if (block.steps >= block.step_limit)
        pass->is_cut_short = true;
}

void om_for_each_block(struct om_tile_board *board, struct om_cut cut, om_block_fn *run_block,
                       void *context)
{
    struct pass pass = {board,
                        cut,
                        span_count(board->width, cut.side, cut.shift_x),
                        span_count(board->height, cut.side, cut.shift_y),
                        run_block,
                        context};
    size_t count = om_block_count(board, cut);
    struct om_pool pool = {0};
    int limited = board->stock ? board->catalog->pieces->piece_count : 0;
    OM_POOL_NEW(&pool, pass.shares, limited ? board->run->threads * share_stride(board) : 0);
    OM_POOL_NEW(&pool, pass.left, limited);
    if (pool.failed) {
        board->out_of_memory = true;
    } else {
        set_fences(&pass, count, OM_LOCKED);
        om_parallel_for(board->run, count, run_task, &pass);
        set_fences(&pass, count, 0);
        for (int piece = 0; piece < limited; piece++)
            board->stock[piece] = pass.left[piece];
    }
    om_pool_release(&pool);
    board->steps = OM_MAX(board->steps + pass.steps, pass.is_cut_short ? board->work : 0);
    board->streams += count;
    om_tile_board_validate(board);
}
