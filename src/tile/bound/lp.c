/* States an area of the board as a linear program. */
#include "tile/bound/lp.h"

#include <math.h>
#include <string.h>

enum { COLUMNS_PER_STEP = 10 };

struct builder {
    struct om_lp *lp;
    const struct om_tile_board *board;
    const int32_t *duals;
    struct om_rectangle frame; /* the area, and what its placements reach */
    int stride;
    uint16_t *row_at; /* by place in the frame; 0 for none */
    int32_t *cost_at; /* of a cell that is no row */
    int *offsets;     /* of each option from its anchor, in the frame */
    uint64_t *options;
};

static int place_of(const struct builder *it, int cell)
{
    return (om_row_of(it->board, cell) - it->frame.top) * it->stride +
           om_column_of(it->board, cell) - it->frame.left;
}

/* Far inside the target a cell's dual stays at 0, so it need be no row. */
static bool is_deep(const struct om_tile_board *board, int cell)
{
    const struct om_catalog *catalog = board->catalog;
    if (om_duals_reach_far(catalog) ||
        om_set_count(om_options_at(board, cell), catalog->words) < catalog->option_count - 1)
        return false;
    for (int near = 0; near < catalog->near_count; near++)
        if (!(board->cells[cell + board->near_offsets[near]].flags & OM_TARGET))
            return false;
    return true;
}

static void list_rows(struct builder *it, struct om_rectangle area)
{
    struct om_lp *lp = it->lp;
    lp->row_count = OM_PADDING_ROWS;
    for (int y = it->frame.top, place = 0; y < it->frame.bottom; y++)
        for (int x = it->frame.left; x < it->frame.right; x++, place++) {
            int cell = om_cell_at(it->board, x, y), flags = it->board->cells[cell].flags;
            bool is_inside = x >= area.left && x < area.right && y >= area.top && y < area.bottom;
            if (is_inside && (flags & (OM_TARGET | OM_FINISHED)) == OM_TARGET &&
                !is_deep(it->board, cell)) {
                float dual = (float)it->duals[cell] / OM_DUAL_UNIT;
                it->row_at[place] = (uint16_t)lp->row_count;
                lp->rows[lp->row_count++] =
                    (struct om_lp_row){.cell = cell, .dual = dual, .mean = dual};
            } else {
                it->cost_at[place] = flags & OM_TARGET ? -it->duals[cell] : OM_DUAL_UNIT;
            }
        }
}

/* Leaves in it->options those of a row that have no earlier row, so that each comes up once. */
static void find_own_options(const struct builder *it, int cell, int place)
{
    const struct om_catalog *catalog = it->board->catalog;
    memcpy(it->options, om_options_at(it->board, cell), catalog->words * sizeof *it->options);
    for (int near = 1; near < catalog->near_count; near++) {
        int step = catalog->near[near].y * it->stride + catalog->near[near].x;
        if (step > 0)
            continue;
        uint64_t is_row = -(uint64_t)(it->row_at[place + step] != 0);
        for (int w = 0; w < catalog->words; w++)
            it->options[w] &= ~(om_options_touching(catalog, near)[w] & is_row);
    }
}

/* Writes a column at the next place of a random order. */
static void add_column(const struct builder *it, int row, int place, int option)
{
    struct om_lp *lp = it->lp;
    const struct om_option *placement = &lp->catalog->options[option];
    int index = lp->active[lp->column_count++], anchor = place - it->offsets[option];
    struct om_lp_column *column = om_lp_column_at(lp, index);
    int64_t cost = option == OM_BARE ? OM_DUAL_UNIT : 0;
    for (int k = 0; k < lp->width; k++) {
        int other = 0;
        if (k < placement->size) {
            other = it->row_at[anchor + it->offsets[placement->first + k]];
            cost += it->cost_at[anchor + it->offsets[placement->first + k]];
        }
        column->rows[k] = (uint16_t)(other ? other : index % OM_PADDING_ROWS);
    }
    if (option == OM_BARE)
        column->rows[0] = (uint16_t)row;
    lp->whole_costs[index] = cost;
    column->cost = (float)cost / OM_DUAL_UNIT;
    column->share = it->board->cells[lp->rows[row].cell].option == option;
}

static int count_columns(const struct builder *it)
{
    int count = 0;
    for (int row = OM_PADDING_ROWS; row < it->lp->row_count; row++) {
        int cell = it->lp->rows[row].cell;
        find_own_options(it, cell, place_of(it, cell));
        count += 1 + om_set_count(it->options, it->board->catalog->words);
    }
    return count;
}

static bool list_columns(const struct builder *it)
{
    struct om_lp *lp = it->lp;
    int count = count_columns(it);
    lp->columns = om_pool_allocate(&lp->pool, count, lp->column_size);
    OM_POOL_NEW(&lp->pool, lp->whole_costs, count);
    OM_POOL_NEW(&lp->pool, lp->active, count + 1);
    if (lp->pool.failed)
        return false;
    for (int i = 0; i < count; i++) {
        int other = (int)om_random_below(&lp->block->random, i + 1);
        lp->active[i] = lp->active[other];
        lp->active[other] = i;
    }
    for (int row = OM_PADDING_ROWS; row < lp->row_count; row++) {
        int place = place_of(it, lp->rows[row].cell);
        find_own_options(it, lp->rows[row].cell, place);
        add_column(it, row, place, OM_BARE);
        OM_FOR_EACH_OPTION (option, it->options, lp->catalog->words)
            add_column(it, row, place, option);
    }
    lp->block->steps += 1 + count / COLUMNS_PER_STEP;
    return true;
}

int om_side_for_placements(const struct om_tile_board *board, int placements)
{
    return (int)sqrt((double)placements / OM_MAX(board->catalog->pieces->shape_count, 1));
}

bool om_lp_build(struct om_lp *lp, struct om_block *block, struct om_rectangle area,
                 const int32_t *duals)
{
    const struct om_catalog *catalog = block->board->catalog;
    int reach = catalog->reach, width = (catalog->largest + 1) / 2 * 2;
    *lp = (struct om_lp){catalog, block, .width = width,
                         .column_size =
                             (int)(sizeof(struct om_lp_column) + width * sizeof(uint16_t))};
    struct om_rectangle frame = {area.left - reach, area.top - reach, area.right + reach,
                                 area.bottom + reach};
    struct builder it = {lp, block->board, duals, frame, frame.right - frame.left};
    int places = it.stride * (frame.bottom - frame.top);
    int most_rows = OM_PADDING_ROWS + (area.right - area.left) * (area.bottom - area.top);
    assert(most_rows <= OM_MOST_LP_ROWS);
    OM_POOL_NEW(&lp->pool, it.row_at, places);
    OM_POOL_NEW(&lp->pool, it.cost_at, places);
    OM_POOL_NEW(&lp->pool, it.options, catalog->words);
    it.offsets = om_catalog_offsets(catalog, it.stride, &lp->pool);
    OM_POOL_NEW(&lp->pool, lp->rows, most_rows);
    if (lp->pool.failed)
        return false;
    list_rows(&it, area);
    return OM_POOL_NEW(&lp->pool, lp->prices, 2 * lp->row_count) && list_columns(&it);
}

void om_lp_release(struct om_lp *lp)
{
    for (int cut = 0; cut < lp->cut_count; cut++)
        free(lp->cuts[cut].terms);
    free(lp->entries);
    om_pool_release(&lp->pool);
}
