/* A bound by weak duality, in integers. If no placement has a loss below 0, a cover costs at least
 * the duals of its cells, less the rents of all the copies that the limits allow.
 *
 * A first sweep lowers each dual until no loss over it is negative, or the dual is 0. No cost or
 * rent is negative, so then no loss is. Later sweeps raise each dual by the least loss over it. */
#include "costs/bound.h"

#include "costs/block.h"

#include <string.h>

enum { RISING_SWEEPS = 2 };
enum { DUALS, IS_OPEN };

OM_ALWAYS_INLINE void load_losses(struct om_block *block)
{
    const struct om_cost_board *board = block->board;
    struct om_rectangle corners = block->corners;
    for (int shape = 0; shape < board->problem->pieces->shape_count; shape++) {
        int32_t *plane = om_block_plane(block, shape);
        for (int place = 0; place < block->plane_size; place++)
            plane[place] = OM_NO_FIT_LOSS;
        for (int y = corners.top; y < corners.bottom; y++) {
            if (!om_block_find_losses(block, 0, shape, y))
                continue;
            for (int x = corners.left; x < corners.right; x++)
                plane[om_block_place(block, x, y)] = block->losses[x - corners.left];
            block->has_shape[shape] = true;
        }
    }
    om_block_list_options(block);
}

OM_ALWAYS_INLINE void sweep_phase(struct om_block *block, int phase, bool rises)
{
    const int *options = block->options + phase * block->option_count, count = block->option_count;
    int32_t *duals = om_block_cells(block, DUALS) + phase * block->phase_size;
    const int32_t *is_open = om_block_cells(block, IS_OPEN) + phase * block->phase_size;
    om_wholes zero = {0};
    for (int place = block->first; place < block->end; place += OM_LANES) {
        om_wholes dual = OM_WHOLES(duals + place), change = block->board->most_dual - dual;
        for (int i = 0; i < count; i++)
            change = OM_LANE_MIN(change, OM_WHOLES(block->planes + place + options[i]));
        om_wholes least = rises ? zero : -OM_LANE_MAX(dual, zero);
        change = OM_LANE_MAX(change, least);
        change = (rises ? change : OM_LANE_MIN(change, zero)) & OM_WHOLES(is_open + place);
        OM_WHOLES(duals + place) += change;
        for (int i = 0; i < count; i++)
            OM_WHOLES(block->planes + place + options[i]) -= change;
        block->lane_ops += 3 * count;
    }
}

OM_ALWAYS_INLINE void mend_block(struct om_block *block)
{
    const struct om_cost_board *board = block->board;
    struct om_rectangle area = block->area;
    load_losses(block);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left, cell = y * board->width + x; x < area.right; x++, cell++) {
            om_block_cells(block, DUALS)[om_block_place(block, x, y)] = board->duals[cell];
            om_block_cells(block, IS_OPEN)[om_block_place(block, x, y)] =
                -(board->area_of[cell] != 0);
        }
    for (int sweep = 0; sweep <= RISING_SWEEPS; sweep++)
        for (int phase = 0; phase < block->phases; phase++)
            sweep_phase(block, phase, sweep > 0);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            board->duals[y * board->width + x] =
                om_block_cells(block, DUALS)[om_block_place(block, x, y)];
}

OM_DEFINE_WIDE(mend_block_wide, mend_block, struct om_block);

static int64_t round_up(int64_t cost, int32_t grain)
{
    return cost > 0 ? (cost + grain - 1) / grain * grain : 0;
}

/* The most that so many bare cells can save: the sum of the largest duals. That is the least, over
 * all levels, of the level for each of them plus all that the duals have above it. */
static int64_t saved_by_bare_cells(const struct om_cost_board *board, int64_t bare)
{
    int32_t level = 0;
    for (int32_t most = board->most_dual; level < most;) {
        int32_t middle = (level + most) / 2;
        int64_t above = 0;
        for (int cell = 0; cell < board->cells; cell++)
            above += board->duals[cell] > middle;
        most = above <= bare ? middle : most;
        level = above <= bare ? level : middle + 1;
    }
    int64_t saved = bare * level;
    for (int cell = 0; cell < board->cells; cell++)
        saved += OM_MAX(board->duals[cell] - level, 0);
    return saved;
}

bool om_bound_costs(struct om_cost_board *board, int64_t bare, int64_t *bound)
{
    const struct om_cost_problem *problem = board->problem;
    int64_t *sums = om_allocate(board->area_count, sizeof *sums), total = 0;
    bool has_memory = sums && om_visit_blocks(board, 0, mend_block_wide, NULL);
    if (has_memory && !om_run_aborted(board->run)) {
        for (int cell = 0; cell < board->cells; cell++)
            sums[board->area_of[cell]] += board->duals[cell];
        for (int area = 1; area < board->area_count; area++) {
            total += sums[area];
            if (!om_has_limits(board))
                board->areas[area].bound =
                    OM_MAX(board->areas[area].bound, round_up(sums[area], problem->grain));
        }
        for (int limit = 1; limit < problem->limit_count; limit++)
            total -= board->rents[limit] * problem->limits[limit];
        total -= bare ? saved_by_bare_cells(board, bare) : 0;
        *bound = OM_MAX(*bound, round_up(total, problem->grain));
    }
    free(sums);
    return has_memory;
}
