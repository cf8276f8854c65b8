#include "mosaic/account.h"

#include "base/bits.h"

#include <math.h>

enum { ROUNDS_FOR_LACKING = 2 };

static bool is_covered(const struct om_stage *stage, size_t cell)
{
    return stage->search.best[cell].supply != OM_NO_SUPPLY;
}

static int compare_reals(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Other covers may leave other cells bare, so the bound is from the cells that are best off. The
 * stains say nothing of it if they are from other colours than those shown. */
static bool measure_colors(omino_tiling *tiling, const struct om_stage *stage,
                           const struct om_matches *matches, int64_t least_stains)
{
    const omino_grid *grid = tiling->target;
    const struct om_mosaic_order *order = matches->order;
    omino_summary *summary = &tiling->summary;
    bool is_dithered = order->aims != order->shown;
    double *least = om_allocate(summary->target_cells, sizeof *least), sum = 0, bound = 0;
    if (!least)
        return false;
    for (int cell = 0, count = 0; cell < grid->width * grid->height; cell++) {
        if (!om_grid_get(grid, cell % grid->width, cell / grid->width))
            continue;
        int laid = grid->colors->of_cell[cell];
        double difference = least[count] = matches->least[cell];
        if (is_dithered || laid != matches->nearest_in_stock[cell]) {
            struct om_lab color = om_lab_of(order->shown[cell]);
            difference = om_color_difference(&color, &matches->swatches.colors[laid]);
            if (is_dithered)
                om_nearest_swatch(&matches->in_stock, &color, &least[count]);
        }
        count++;
        if (!is_covered(stage, cell))
            continue;
        sum += difference;
        tiling->bill->stand_ins[matches->nearest[cell]] +=
            !order->is_poster && laid != matches->nearest[cell];
    }
    int64_t covered = summary->target_cells - summary->missing;
    if (summary->missing)
        qsort(least, summary->target_cells, sizeof *least, compare_reals);
    for (int64_t i = 0; i < covered; i++)
        bound += least[i];
    if (!is_dithered)
        bound += (double)OM_MAX(least_stains - matches->rounded_up, 0) / OM_STAIN_UNIT;
    summary->color_error = covered ? sum / (double)covered : 0;
    summary->color_error_bound = covered ? fmin(bound, sum) / (double)covered : 0;
    free(least);
    return true;
}

static bool list_left_over(struct om_bill *bill, const struct om_lots *lots)
{
    const struct om_lot *used = bill->used.items;
    for (size_t i = 0, next = 0; i < lots->count; i++) {
        struct om_lot lot = lots->items[i];
        if (next < bill->used.count && used[next].color == lot.color &&
            used[next].kind == lot.kind && used[next].price == lot.price)
            lot.count -= used[next++].count;
        if (lot.count && lots->items[i].count != OM_UNLIMITED &&
            !om_lots_add(&bill->left_over, lot))
            return false;
    }
    return true;
}

/* Of more parts than a search can number, single cells will do. */
static bool list_filler_lots(struct om_lots *lots, const omino_pieces *fillers, int colors)
{
    if (colors * fillers->kind_count <= OM_MAX_LOTS)
        return om_list_all_lots(lots, fillers, colors);
    int single = 0;
    while (om_piece_size(fillers, fillers->kinds[single].piece) > 1)
        single++;
    for (int color = 0; color < colors; color++)
        if (!om_lots_add(lots, (struct om_lot){color, single, OM_UNLIMITED, OMINO_PRICE_UNIT}))
            return false;
    return true;
}

/* What is lacking is a small mosaic of its own, on the bare cells. */
static bool list_lacking(struct om_bill *bill, const struct om_stage *stage,
                         const struct om_matches *matches, struct om_run *run)
{
    const struct om_mosaic_order *order = matches->order;
    struct om_lots lots = {0};
    struct om_stage rest = {.target = om_grid_copy(order->target)};
    bool has_memory = rest.target && om_add_fillers(bill, order->pieces) &&
                      list_filler_lots(&lots, bill->fillers, order->palette->count);
    for (int cell = 0; has_memory && cell < stage->search.board.cells; cell++)
        if (is_covered(stage, cell))
            om_grid_clear(rest.target, cell % rest.target->width, cell / rest.target->width);
    has_memory =
        has_memory &&
        om_start_nearest_stage(
            &rest, &(struct om_mosaic_order){rest.target, .pieces = bill->fillers, .lots = &lots},
            matches->nearest, run);
    for (int round = 0; has_memory && round < ROUNDS_FOR_LACKING; round++)
        has_memory = om_cost_search_take_round(&rest.search, &rest.steps, UINT64_MAX);
    has_memory = has_memory && om_add_used_lots(&rest, &bill->lacking);
    om_stage_release(&rest);
    free(lots.items);
    return has_memory;
}

omino_tiling *om_account_for(const struct om_stage *stage, const struct om_matches *matches,
                             int64_t least_stains, struct om_run *run)
{
    omino_tiling *tiling = om_stage_tiling(stage, matches);
    struct om_bill *bill = tiling ? tiling->bill = om_allocate(1, sizeof *bill) : NULL;
    if (!bill || !om_add_used_lots(stage, &bill->used) ||
        !list_left_over(bill, matches->order->lots) ||
        !measure_colors(tiling, stage, matches, least_stains) ||
        (tiling->summary.missing && !list_lacking(bill, stage, matches, run))) {
        omino_tiling_free(tiling);
        return NULL;
    }
    bill->is_poster = matches->order->is_poster;
    tiling->summary.price_bound = om_price_of_cost(&stage->statement, stage->search.bound);
    return tiling;
}
