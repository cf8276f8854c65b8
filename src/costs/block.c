#include "costs/block.h"

#include "base/parallel.h"
#include "base/random.h"

#include <string.h>

/* A block's planes should stay in the second cache. Its sides are at least two pieces long. */
enum { WIDTH = 96, LEAST_HEIGHT = 2 * OM_MAX_COSTED_SIDE, PLANE_NUMBERS = 150000 };
enum { STEPS_PER_BLOCK = 40, LANE_OPS_PER_STEP = 280, ENTRIES_PER_STEP = 64 };

/* Along one side: the blocks, of which the first starts `shift` before the board. */
struct cuts {
    int size, shift, count;
};

struct tour {
    struct om_cost_board *board;
    om_block_fn *visit;
    void *context;
    struct cuts across, down;
    int odd_column, odd_row; /* the blocks that are being visited */
    _Atomic uint64_t steps;
    atomic_bool lacks_memory;
};

static struct cuts cut_side(int length, int size, uint64_t chance)
{
    int shift = length > size ? (int)(chance % size) : 0;
    return (struct cuts){size, shift, (length + shift + size - 1) / size};
}

/* A phase has a column and a row more than the area needs, for the corners before it. */
static bool lay_out(struct om_block *block, struct om_pool *pool)
{
    const struct om_cost_board *board = block->board;
    const omino_pieces *pieces = board->problem->pieces;
    struct om_rectangle area = block->area;
    struct om_rectangle corners = block->corners =
        (struct om_rectangle){OM_MAX(area.left - board->widest + 1, 0),
                              OM_MAX(area.top - board->tallest + 1, 0), area.right, area.bottom};
    int width = corners.right - corners.left, height = corners.bottom - corners.top;
    int columns = (area.right - area.left + board->widest - 1) / board->widest + 1;
    int rows = (area.bottom - area.top + board->tallest - 1) / board->tallest + 1;
    block->phases = board->widest * board->tallest;
    block->first = columns + 1;
    block->end = rows * columns;
    block->phase_size = block->end + OM_LANES;
    block->plane_size = block->phases * block->phase_size;
    block->dual_stride = width + board->widest + OM_LANES;
    OM_POOL_NEW(pool, block->column_places, width);
    OM_POOL_NEW(pool, block->row_places, height);
    OM_POOL_NEW(pool, block->planes, (size_t)(pieces->shape_count + 2) * block->plane_size);
    OM_POOL_NEW(pool, block->options, (size_t)block->phases * om_cells_of_all_shapes(pieces));
    OM_POOL_NEW(pool, block->has_shape, pieces->shape_count);
    OM_POOL_NEW(pool, block->duals, (height + board->tallest) * block->dual_stride);
    OM_POOL_NEW(pool, block->pens, (height + board->tallest) * block->dual_stride);
    OM_POOL_NEW(pool, block->losses, width + OM_LANES);
    OM_POOL_NEW(pool, block->of_supplies, board->problem->supply_count);
    if (pool->failed)
        return false;
    for (int i = 0, u = corners.left - area.left + board->widest; i < width; i++, u++)
        block->column_places[i] = u % board->widest * block->phase_size + u / board->widest;
    for (int i = 0, v = corners.top - area.top + board->tallest; i < height; i++, v++)
        block->row_places[i] =
            v % board->tallest * board->widest * block->phase_size + v / board->tallest * columns;
    return true;
}

static void load_cells(const struct om_block *block, int32_t *to, const int32_t *from)
{
    const struct om_cost_board *board = block->board;
    struct om_rectangle corners = block->corners;
    int width = OM_MIN(corners.right + board->widest - 1, board->width) - corners.left;
    for (int y = corners.top; y < OM_MIN(corners.bottom + board->tallest - 1, board->height); y++)
        memcpy(to + (y - corners.top) * block->dual_stride, from + y * board->width + corners.left,
               width * sizeof *to);
}

void om_block_load_duals(struct om_block *block)
{
    load_cells(block, block->duals, block->board->duals);
}

void om_block_list_options(struct om_block *block)
{
    const struct om_cost_board *board = block->board;
    const omino_pieces *pieces = board->problem->pieces;
    int *option = block->options, columns = block->first - 1;
    for (int phase = 0; phase < block->phases; phase++)
        for (int shape = 0; shape < pieces->shape_count; shape++)
            for (int k = 0; block->has_shape[shape] && k < pieces->shapes[shape].cell_count; k++) {
                int u = phase % board->widest - pieces->shapes[shape].cells[k].x;
                int v = phase / board->widest - pieces->shapes[shape].cells[k].y;
                int to_phase =
                    (v + (v < 0) * board->tallest) * board->widest + u + (u < 0) * board->widest;
                *option++ = shape * block->plane_size + to_phase * block->phase_size - (u < 0) -
                            (v < 0) * columns;
            }
    block->option_count = (int)(option - block->options) / block->phases;
}

static void visit_block(void *context, size_t task, int worker)
{
    (void)worker;
    struct tour *it = context;
    const struct om_cost_board *board = it->board;
    if (om_run_poll(board->run))
        return;
    int columns = (it->across.count + 1 - it->odd_column) / 2;
    int left = ((int)task % columns * 2 + it->odd_column) * it->across.size - it->across.shift;
    int top = ((int)task / columns * 2 + it->odd_row) * it->down.size - it->down.shift;
    struct om_block block = {board,
                             it->context,
                             {OM_MAX(left, 0), OM_MAX(top, 0),
                              OM_MIN(left + it->across.size, board->width),
                              OM_MIN(top + it->down.size, board->height)}};
    struct om_pool pool = {0};
    if (lay_out(&block, &pool)) {
        om_block_load_duals(&block);
        if (board->pens)
            load_cells(&block, block.pens, board->pens);
        it->visit(&block, board->cpu);
    }
    it->lacks_memory |= pool.failed;
    it->steps += STEPS_PER_BLOCK + block.lane_ops / LANE_OPS_PER_STEP;
    om_pool_release(&pool);
}

bool om_visit_blocks(struct om_cost_board *board, int turn, om_block_fn *visit, void *context)
{
    int height = PLANE_NUMBERS / WIDTH / board->problem->pieces->shape_count;
    struct tour it = {board, visit, context, cut_side(board->width, WIDTH, om_hash(2 * turn + 1)),
                      cut_side(board->height, OM_MAX(OM_MIN(height, WIDTH), LEAST_HEIGHT),
                               om_hash(2 * turn + 2))};
    for (it.odd_row = 0; it.odd_row < 2; it.odd_row++)
        for (it.odd_column = 0; it.odd_column < 2; it.odd_column++)
            om_parallel_for(board->run,
                            (size_t)((it.across.count + 1 - it.odd_column) / 2) *
                                ((it.down.count + 1 - it.odd_row) / 2),
                            visit_block, &it);
    board->steps += it.steps + om_menu_plane(board, board->menu.layers, 0) *
                                   (1 + om_has_limits(board)) / ENTRIES_PER_STEP;
    return !it.lacks_memory;
}
