/* A bound by weak duality in linear programming. Give each target cell a dual value of at most 1,
 * and each cell that a piece may overhang the value -1, such that the cells of no placement add up
 * to more than 0. The total over the target is then at most that over its bare cells plus the
 * overhang, and so at most the errors.
 *
 * Each block improves its own duals while those on the fences stay. Chambolle and Pock's
 * primal-dual iteration, started from the present cover, proposes them in floating point. They are
 * then rounded and mended in integers, so nothing rests on that iteration. */
#include "tile/bound/duals.h"

#include "tile/blocks.h"

#include <string.h>

enum {
    BLOCK_SIDE = 64,
    MOST_CELLS = 32, /* in a piece, so that sums of duals fit 32 bits */
    MOST_OPTIONS = 1536,
    FORBIDDING_DUAL = -MOST_CELLS * OM_DUAL_UNIT,
    POLISHES = 12,
    LANES = 8,
    VECTORS_PER_STEP = 256,
};

typedef float reals __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t wholes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

#define REALS(place) (*(reals *)(place))
#define WHOLES(place) (*(wholes *)(place))

/* A block with the cells that its placements reach, in planes that have room to shift. */
struct window {
    struct om_tile_board *board;
    const struct om_catalog *catalog;
    struct om_rectangle area;
    int stride, length, padding, iterations;
    int *offsets, *plane_of; /* for each option: from its anchor, and to its shape's plane */
    int32_t *duals, *slacks, *is_free;
    float *dual, *ahead, *mean, *step, *shares;
};

static int place_of(const struct window *window, int x, int y)
{
    int reach = window->catalog->reach;
    return (y - window->area.top + reach) * window->stride + x - window->area.left + reach;
}

static bool allocate(struct window *window, struct om_pool *pool)
{
    const struct om_catalog *catalog = window->catalog;
    struct om_rectangle area = window->area;
    window->stride = area.right - area.left + 2 * catalog->reach;
    int rows = area.bottom - area.top + 2 * catalog->reach;
    window->length = (window->stride * rows + LANES - 1) / LANES * LANES;
    window->padding = (catalog->reach + 1) * window->stride;
    size_t plane = window->length + 2 * window->padding, shapes = catalog->pieces->shape_count;
    window->offsets = om_catalog_offsets(catalog, window->stride, pool);
    OM_POOL_NEW(pool, window->plane_of, catalog->option_count);
    int32_t *whole_planes = om_pool_allocate(pool, (2 + shapes) * plane, sizeof(int32_t));
    float *real_planes = om_pool_allocate(pool, (4 + shapes) * plane, sizeof(float));
    if (pool->failed)
        return false;
    for (int option = 1; option < catalog->option_count; option++)
        window->plane_of[option] = (int)(catalog->options[option].shape * plane);
    window->duals = whole_planes + window->padding;
    window->is_free = window->duals + plane;
    window->slacks = window->is_free + plane;
    window->dual = real_planes + window->padding;
    window->ahead = window->dual + plane;
    window->mean = window->ahead + plane;
    window->step = window->mean + plane;
    window->shares = window->step + plane;
    return true;
}

static void load_cell(struct window *window, const int32_t *duals, int x, int y)
{
    const struct om_tile_board *board = window->board;
    struct om_rectangle area = window->area;
    int cell = om_cell_at(board, x, y), place = place_of(window, x, y);
    struct om_tile_cell it = board->cells[cell];
    if (!(it.flags & OM_TARGET)) {
        window->duals[place] = board->overhang ? -OM_DUAL_UNIT : FORBIDDING_DUAL;
        return;
    }
    window->duals[place] = duals[cell];
    if (x < area.left || x >= area.right || y < area.top || y >= area.bottom)
        return;
    window->is_free[place] = -1;
    int options = om_set_count(om_options_at(board, cell), window->catalog->words);
    window->step[place] = 1.0F / (float)OM_MAX(options, 1);
    if (it.option != OM_BARE)
        window->shares[window->plane_of[it.option] + place - window->offsets[it.option]] = 1;
}

static void load(struct window *window, const int32_t *duals)
{
    const struct om_tile_board *board = window->board;
    struct om_rectangle area = window->area;
    int reach = window->catalog->reach, end = window->length + window->padding;
    for (int place = -window->padding; place < end; place++)
        window->duals[place] = FORBIDDING_DUAL;
    for (int y = OM_MAX(area.top - reach, 0); y < OM_MIN(area.bottom + reach, board->height); y++)
        for (int x = OM_MAX(area.left - reach, 0); x < OM_MIN(area.right + reach, board->width);
             x++)
            load_cell(window, duals, x, y);
    for (int place = -window->padding; place < end; place++)
        window->dual[place] = window->ahead[place] = (float)window->duals[place] / OM_DUAL_UNIT;
}

/* A placement that is worth more than 0 is laid more. */
OM_ALWAYS_INLINE void update_shares(struct window *window, struct om_dimensions dimensions)
{
    const struct om_catalog *catalog = window->catalog;
    const float *ahead = window->ahead;
    for (int first = 1; first < catalog->option_count; first += catalog->options[first].size) {
        int size = OM_SIZE_OF(dimensions, &catalog->options[first]), offsets[MOST_CELLS];
        float step = 1.0F / (float)size, *shares = window->shares + window->plane_of[first];
        memcpy(offsets, window->offsets + first, size * sizeof *offsets);
        for (int place = 0, length = window->length; place < length; place += LANES) {
            reals worth = REALS(ahead + place);
            for (int k = 1; k < size; k++)
                worth += REALS(ahead + place + offsets[k]);
            reals share = REALS(shares + place) + step * worth;
            WHOLES(shares + place) = (wholes)share & (share > 0);
        }
    }
}

/* A cell that is covered less than once gets dearer. The result is the later iterates' mean. */
OM_ALWAYS_INLINE void update_duals(struct window *window, float weight,
                                   struct om_dimensions dimensions)
{
    const struct om_catalog *catalog = window->catalog;
    const reals one = (reals){0} + 1;
    for (int place = 0; place < window->length; place += LANES) {
        reals bare = one;
        for (int first = 1, size; first < catalog->option_count; first += size) {
            size = OM_SIZE_OF(dimensions, &catalog->options[first]);
            const float *shares = window->shares + window->plane_of[first] + place;
            reals covered = REALS(shares);
            for (int k = 1; k < size; k++)
                covered += REALS(shares - window->offsets[first + k]);
            bare -= covered;
        }
        reals old = REALS(window->dual + place), dual = old + REALS(window->step + place) * bare;
        dual = (reals)(((wholes)dual & (dual < one)) | ((wholes)one & (dual >= one)));
        REALS(window->dual + place) = dual;
        REALS(window->ahead + place) = dual + dual - old;
        REALS(window->mean + place) += weight * dual;
    }
}

static inline int32_t clamp_dual(int32_t dual)
{
    return OM_MIN(OM_MAX(dual, FORBIDDING_DUAL), OM_DUAL_UNIT);
}

/* Moves each free dual by the least slack of its placements, cut into 2^part_bits parts. With no
 * fewer parts than the largest piece has cells, that breaks no placement; with one part, and only
 * downwards, it mends them all. */
OM_ALWAYS_INLINE void use_slack(struct window *window, int part_bits, bool only_down,
                                struct om_dimensions dimensions)
{
    const struct om_catalog *catalog = window->catalog;
    for (int first = 1; first < catalog->option_count; first += catalog->options[first].size)
        for (int place = 0; place < window->length; place += LANES) {
            wholes slack = {0};
            for (int k = 0; k < OM_SIZE_OF(dimensions, &catalog->options[first]); k++)
                slack -= WHOLES(window->duals + place + window->offsets[first + k]);
            WHOLES(window->slacks + window->plane_of[first] + place) = slack;
        }
    for (int place = 0; place < window->length; place += LANES) {
        wholes least = (wholes){0} + (only_down ? 0 : -FORBIDDING_DUAL);
        for (int option = 1; option < catalog->option_count; option++) {
            wholes slack =
                WHOLES(window->slacks + window->plane_of[option] + place - window->offsets[option]);
            for (int lane = 0; lane < LANES; lane++)
                least[lane] = OM_MIN(least[lane], slack[lane]);
        }
        least = least >> part_bits & WHOLES(window->is_free + place);
        for (int lane = 0; lane < LANES; lane++)
            window->duals[place + lane] = clamp_dual(window->duals[place + lane] + least[lane]);
    }
}

OM_ALWAYS_INLINE void solve(struct window *window, struct om_dimensions dimensions)
{
    int averaged = window->iterations / 4 + 1;
    for (int left = window->iterations; left > 0 && !om_run_poll(window->board->run); left--) {
        update_shares(window, dimensions);
        update_duals(window, left <= averaged ? 1 / (float)averaged : 0, dimensions);
    }
    for (int place = 0; place < window->length; place++) {
        float dual = window->mean[place] > -MOST_CELLS ? window->mean[place] : -MOST_CELLS;
        if (window->is_free[place])
            window->duals[place] = clamp_dual((int32_t)(dual * OM_DUAL_UNIT));
    }
    int part_bits = om_bit_length(window->catalog->largest - 1);
    for (int i = 0; i < POLISHES; i++)
        use_slack(window, part_bits, false, dimensions);
    use_slack(window, 0, true, dimensions);
}

OM_DEFINE_TUNED(tuned_solve, solve, struct window);

static int64_t gain_over(const struct window *window, const int32_t *duals)
{
    int64_t gain = 0;
    for (int y = window->area.top; y < window->area.bottom; y++)
        for (int x = window->area.left; x < window->area.right; x++) {
            int place = place_of(window, x, y);
            if (window->is_free[place])
                gain += window->duals[place] - duals[om_cell_at(window->board, x, y)];
        }
    return gain;
}

static void store(const struct window *window, int32_t *duals)
{
    for (int y = window->area.top; y < window->area.bottom; y++)
        for (int x = window->area.left; x < window->area.right; x++) {
            int place = place_of(window, x, y);
            if (window->is_free[place])
                duals[om_cell_at(window->board, x, y)] = window->duals[place];
        }
}

static bool has_open_error(const struct om_tile_board *board, struct om_rectangle area)
{
    OM_FOR_EACH_CELL (cell, board, area)
        if (om_is_open_error(board, cell))
            return true;
    return false;
}

struct pass {
    int32_t *duals;
    int iterations;
};

static void dual_block(void *context, struct om_block *block)
{
    const struct pass *pass = context;
    struct om_tile_board *board = block->board;
    om_run_advance(board->run, 1);
    if (om_block_must_stop(block) || !has_open_error(board, block->area))
        return;
    struct om_pool pool = {0};
    struct window window = {board, board->catalog, block->area, .iterations = pass->iterations};
    if (allocate(&window, &pool)) {
        load(&window, pass->duals);
        tuned_solve[board->tuning](&window);
        if (gain_over(&window, pass->duals) > 0)
            store(&window, pass->duals);
        block->steps += (uint64_t)(pass->iterations + POLISHES) * board->catalog->option_count *
                        window.length / LANES / VECTORS_PER_STEP;
    } else {
        board->out_of_memory = true;
    }
    om_pool_release(&pool);
}

bool om_duals_apply(const struct om_catalog *catalog)
{
    return catalog->largest <= MOST_CELLS && catalog->option_count <= MOST_OPTIONS;
}

/* The second cut has its fences through the middles of the first one's blocks. */
void om_raise_duals(struct om_tile_board *board, int32_t *duals, int iterations)
{
    assert(board->placements == om_all_placements(board));
    struct pass pass = {duals, iterations};
    int side = OM_MAX(BLOCK_SIDE, 12 * board->margin);
    struct om_cut cuts[] = {{side, side / 4, side / 4}, {side, 3 * side / 4, 3 * side / 4}};
    size_t blocks = om_block_count(board, cuts[0]);
    om_run_stage(board->run, "proving a bound", blocks + om_block_count(board, cuts[1]));
    for (int i = 0; i < (blocks > 1 ? 2 : 1); i++)
        om_for_each_block(board, cuts[i], dual_block, &pass);
}
