/* Runs a pass on the blocks of a board in parallel.
 *
 * Fences of locked cells run between the blocks, as thick as a piece's reach, and a piece that lies
 * on a fence is locked whole. So no task sees a cell that another can change, and the result does
 * not depend on the number of threads. */
#ifndef OM_TILE_BLOCKS_H
#define OM_TILE_BLOCKS_H

#include "base/random.h"
#include "tile/board.h"

enum { OM_CELLS_PER_STEP = 64 };

struct om_block {
    struct om_tile_board *board;
    size_t index, count;
    int column, row; /* among the blocks */
    int worker;
    struct om_rectangle area; /* inside its fences */
    struct om_random random;
    int64_t *stock;             /* its share of the board's, or NULL */
    uint64_t steps, step_limit; /* the limit is its share of the run's work budget */
    uint64_t next_poll;
    bool is_wrapping_up; /* the time is up, but this search may end by itself */
};

typedef void om_block_fn(void *context, struct om_block *block);

/* How to cut a board. Blocks have at most `side` cells a side. A shift from 1 to side - 1 moves the
 * fences, so that repeated passes reach what earlier fences hid. */
struct om_cut {
    int side, shift_x, shift_y;
};

size_t om_block_count(const struct om_tile_board *board, struct om_cut cut);

/* A side that leaves a block much room beside its fences: `least` for small pieces. */
int om_block_side(const struct om_tile_board *board, int least);

/* Blocks with their fences in new places each time, for a pass that is repeated. */
struct om_cut om_shifted_cut(const struct om_tile_board *board, int least_side);

/* One block. */
struct om_cut om_whole_cut(const struct om_tile_board *board);

/* Adds the blocks' steps to the board's, and takes back what they leave of the stock. */
void om_for_each_block(struct om_tile_board *board, struct om_cut cut, om_block_fn *run_block,
                       void *context);

/* Has the block used up its work, or has the run been aborted? Cheap enough for inner loops. */
static inline bool om_block_must_stop(struct om_block *block)
{
    enum { STEPS_PER_POLL = 1024 };
    if (block->steps >= block->next_poll) {
        block->next_poll = block->steps + STEPS_PER_POLL;
        om_run_poll(block->board->run);
    }
    return block->steps >= block->step_limit ||
           (om_run_aborted(block->board->run) && !block->is_wrapping_up);
}

/* Counts the work of looking at each of its cells once. */
static inline void om_block_count_scan(struct om_block *block)
{
    struct om_rectangle area = block->area;
    block->steps +=
        1 + (uint64_t)(area.right - area.left) * (area.bottom - area.top) / OM_CELLS_PER_STEP;
}

/* The block's share of a total that all the blocks split between them. */
static inline int64_t om_block_share(const struct om_block *block, int64_t total)
{
    int64_t count = (int64_t)block->count;
    /* The turn moves on with each pass, so that the odd ones go to every block in time. */
    int64_t turn = (int64_t)((block->index + om_hash(block->board->streams)) % block->count);
    return total / count + (turn < llabs(total % count) ? (total < 0 ? -1 : 1) : 0);
}

#endif
