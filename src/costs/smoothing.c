/* Solves the linear relaxation, smoothed by entropy, in the manner of Sinkhorn's algorithm.
 *
 * Each placement weighs 2^(-loss / heat), and so does leaving a cell bare. Cell by cell, the dual
 * changes so that the weights over the cell add up to 1, which only multiplies them. That is an
 * exact step of coordinate ascent on a concave function, and a longer step converges faster. Each
 * rent changes so that its weights add up to its limit. As the heat falls, the weights tend to a
 * solution of the relaxation, and the duals to its dual. No proof rests on any of this. */
#include "costs/smoothing.h"

#include "base/powers.h"
#include "costs/block.h"

#include <math.h>

enum { LEAST_POWER = -60, MOST_POWER = 20, WHOLE_COPY = 1 << 12, MOST_RENT_STEP = 2 };
enum { BARE_WEIGHTS, GROWTH };

/* A dual's step is so much longer than the exact one. A rent's step takes on this share of the last
 * one, if that went the same way. */
static const float overshoot = 0.6f, momentum = 0.7f;

struct job {
    struct om_smoothing smoothing;
    _Atomic int64_t *demand; /* for each limit, in parts of WHOLE_COPY */
};

/* Turns the block's row of losses into weights, to four digits. */
OM_ALWAYS_INLINE float *weigh_losses(struct om_block *block)
{
    const struct job *job = block->context;
    float rate = (float)(-1 / job->smoothing.heat);
    om_reals least = (om_reals){0} + (float)LEAST_POWER, most = (om_reals){0} + (float)MOST_POWER;
    for (int i = 0; i < block->corners.right - block->corners.left; i += OM_LANES) {
        om_wholes losses = OM_WHOLES(block->losses + i);
        om_reals power = __builtin_convertvector(losses, om_reals) * rate;
        power = OM_LANE_MAX(power, least);
        power = OM_LANE_MIN(power, most) + 127;
        om_wholes whole = __builtin_convertvector(power, om_wholes);
        om_reals rest = power - __builtin_convertvector(whole, om_reals);
        om_reals weight = (om_reals)(whole << 23) *
                          (1 + rest * (0.695976f + rest * (0.224940f + rest * 0.079084f)));
        OM_WHOLES(block->losses + i) = (om_wholes)weight & (losses != OM_NO_FIT_LOSS);
    }
    return (float *)block->losses;
}

OM_ALWAYS_INLINE void load_placements(struct om_block *block)
{
    const struct om_cost_board *board = block->board;
    struct om_rectangle corners = block->corners;
    for (int shape = 0; shape < board->problem->pieces->shape_count; shape++)
        for (int y = corners.top; y < corners.bottom; y++)
            for (int layer = 0;
                 layer < board->menu.layers && om_block_find_losses(block, layer, shape, y);
                 layer++) {
                const float *weights = weigh_losses(block);
                float *row =
                    (float *)om_block_plane(block, shape) + block->row_places[y - corners.top];
                for (int i = 0; i < corners.right - corners.left; i++)
                    row[block->column_places[i]] += weights[i];
                block->has_shape[shape] = true;
            }
    om_block_list_options(block);
}

/* Only the cells that are open have a weight for staying bare. */
static bool load_cells(struct om_block *block)
{
    const struct om_cost_board *board = block->board;
    const struct job *job = block->context;
    bool has_open_cell = false;
    for (int y = block->area.top; y < block->area.bottom; y++)
        for (int x = block->area.left, cell = y * board->width + x; x < block->area.right;
             x++, cell++) {
            if (board->pens ? !board->pens[cell] : board->areas[board->area_of[cell]].is_settled)
                continue;
            double power = (board->duals[cell] - board->bare_cost - om_exposure_of(board, cell)) /
                           job->smoothing.heat;
            int place = om_block_place(block, x, y);
            ((float *)om_block_cells(block, BARE_WEIGHTS))[place] =
                (float)om_exp2(OM_MAX(power, LEAST_POWER));
            ((float *)om_block_cells(block, GROWTH))[place] = 1;
            has_open_cell = true;
        }
    return has_open_cell;
}

OM_ALWAYS_INLINE void sweep_phase(struct om_block *block, int phase, float beyond)
{
    const int *options = block->options + phase * block->option_count, count = block->option_count;
    const float *bare = (float *)om_block_cells(block, BARE_WEIGHTS) + phase * block->phase_size;
    float *growth = (float *)om_block_cells(block, GROWTH) + phase * block->phase_size;
    om_reals one = (om_reals){0} + 1, low = one * 0.7f, high = one * 1.4f;
    for (int place = block->first; place < block->end; place += OM_LANES) {
        float *weights = (float *)block->planes + place;
        om_reals sum = OM_REALS(bare + place) * OM_REALS(growth + place);
        om_reals more[3] = {{0}};
        int i = 0;
        for (; i + 4 <= count; i += 4) { /* four chains, as an addition takes four cycles */
            sum += OM_REALS(weights + options[i]);
            more[0] += OM_REALS(weights + options[i + 1]);
            more[1] += OM_REALS(weights + options[i + 2]);
            more[2] += OM_REALS(weights + options[i + 3]);
        }
        for (; i < count; i++)
            sum += OM_REALS(weights + options[i]);
        sum += more[0] + (more[1] + more[2]);
        om_reals factor = 1 / OM_PICK(OM_REALS(bare + place) > 0, sum, one);
        om_reals near = OM_LANE_MAX(factor, low);
        near = OM_LANE_MIN(near, high);
        factor *= 1 + beyond * (near - 1);
        OM_REALS(growth + place) *= factor;
        for (i = 0; i < count; i++)
            OM_REALS(weights + options[i]) *= factor;
        block->lane_ops += 3 * count;
    }
}

static void store_duals(struct om_block *block)
{
    const struct om_cost_board *board = block->board;
    const struct job *job = block->context;
    for (int y = block->area.top; y < block->area.bottom; y++)
        for (int x = block->area.left; x < block->area.right; x++) {
            double growth = ((float *)om_block_cells(block, GROWTH))[om_block_place(block, x, y)];
            int32_t *dual = &board->duals[y * board->width + x];
            if (!(growth > 0))
                continue;
            double moved = rint(*dual + job->smoothing.heat * om_log2(growth));
            *dual = (int32_t)OM_MAX(OM_MIN(moved, board->most_dual), -board->most_dual);
        }
}

/* Of the placements that have their corners in the block's area. */
OM_ALWAYS_INLINE void add_demand(struct om_block *block, int layer, int shape, int y)
{
    const struct om_cost_board *board = block->board;
    const uint16_t *supplies =
        board->menu.supplies + om_menu_plane(board, layer, shape) + y * board->width;
    const float *weights = weigh_losses(block);
    for (int x = block->area.left; x < block->area.right; x++)
        if (supplies[x] != OM_NO_SUPPLY)
            block->of_supplies[supplies[x]] += weights[x - block->corners.left];
}

OM_ALWAYS_INLINE void tally_demand(struct om_block *block)
{
    const struct om_cost_board *board = block->board;
    const struct om_cost_problem *problem = board->problem;
    const struct job *job = block->context;
    om_block_load_duals(block);
    for (int shape = 0; shape < problem->pieces->shape_count; shape++)
        for (int y = block->area.top; y < block->area.bottom; y++)
            for (int layer = 0;
                 layer < board->menu.layers && om_block_find_losses(block, layer, shape, y);
                 layer++)
                add_demand(block, layer, shape, y);
    for (int supply = 0; supply < problem->supply_count; supply++)
        for (int i = 0; i < OM_LIMITS_PER_SUPPLY; i++)
            job->demand[problem->supplies[supply].limits[i]] +=
                (int64_t)(block->of_supplies[supply] * WHOLE_COPY);
}

OM_ALWAYS_INLINE void smooth_block(struct om_block *block)
{
    const struct job *job = block->context;
    if (!load_cells(block))
        return;
    load_placements(block);
    for (int sweep = 1; sweep <= job->smoothing.sweeps; sweep++)
        for (int phase = 0; phase < block->phases; phase++)
            sweep_phase(block, phase, sweep < job->smoothing.sweeps ? overshoot : 0);
    store_duals(block);
    if (om_has_limits(block->board))
        tally_demand(block);
}

OM_DEFINE_WIDE(smooth_block_wide, smooth_block, struct om_block);

static void move_rents(struct om_cost_board *board, const struct job *job)
{
    for (int limit = 1; limit < board->problem->limit_count; limit++) {
        double share =
            (double)(job->demand[limit] + 1) / WHOLE_COPY / (double)board->problem->limits[limit];
        double step = OM_MAX(OM_MIN(om_log2(share), MOST_RENT_STEP), -MOST_RENT_STEP);
        float *speed = &board->speeds[limit];
        *speed = (float)(*speed * step > 0 ? step + momentum * *speed : step);
        double rent = rint(board->rents[limit] + job->smoothing.heat * *speed);
        *speed *= rent > 0;
        board->rents[limit] = (int32_t)OM_MAX(OM_MIN(rent, OM_MOST_DUALS >> 1), 0);
    }
}

bool om_smooth(struct om_cost_board *board, struct om_smoothing smoothing)
{
    struct job job = {smoothing, om_allocate(board->problem->limit_count, sizeof *job.demand)};
    bool has_memory = job.demand && om_visit_blocks(board, smoothing.turn, smooth_block_wide, &job);
    if (has_memory)
        move_rents(board, &job);
    free(job.demand);
    return has_memory;
}
