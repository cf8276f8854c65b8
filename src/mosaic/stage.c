#include "mosaic/stage.h"

static bool start(struct om_stage *stage, struct om_cost_problem problem,
                  const struct om_lots *lots, const omino_tiling *first, struct om_run *run)
{
    stage->lots = lots;
    stage->statement.problem = problem;
    if (!om_state_costs(&stage->statement, lots) ||
        !om_cost_search_start(&stage->search, &stage->statement.problem, run))
        return false;
    om_cost_search_offer(&stage->search, first);
    return true;
}

bool om_start_nearest_stage(struct om_stage *stage, const struct om_mosaic_order *order,
                            const uint8_t *nearest, struct om_run *run)
{
    return start(stage, (struct om_cost_problem){order->target, order->pieces, .colors = nearest},
                 order->lots, NULL, run);
}

bool om_start_color_stage(struct om_stage *stage, const struct om_matches *matches,
                          struct om_run *run)
{
    const struct om_mosaic_order *order = matches->order;
    return start(stage,
                 (struct om_cost_problem){order->target, order->pieces, .stains = matches->stains},
                 order->lots, NULL, run);
}

static void paint_covered_cells(const struct om_stage *stage, omino_grid *grid)
{
    for (int cell = 0; cell < grid->width * grid->height; cell++)
        if (stage->search.best[cell].supply != OM_NO_SUPPLY)
            grid->colors->of_cell[cell] =
                stage->statement.supplies[stage->search.best[cell].supply].color;
}

bool om_start_price_stage(struct om_stage *stage, const struct om_stage *colored,
                          struct om_run *run)
{
    const struct om_cost_problem *from = &colored->statement.problem;
    omino_grid *target = stage->target = om_grid_copy(from->target);
    if (!target || !om_grid_add_colors(target, &(struct om_palette){0}))
        return false;
    paint_covered_cells(colored, target);
    for (int cell = 0; cell < target->width * target->height; cell++)
        if (colored->search.best[cell].supply == OM_NO_SUPPLY)
            om_grid_clear(target, cell % target->width, cell / target->width);
    omino_tiling *first = om_costed_tiling(from, colored->search.best, colored->lots, target);
    bool has_memory = first && start(stage,
                                     (struct om_cost_problem){target, from->pieces,
                                                              .colors = target->colors->of_cell},
                                     colored->lots, first, run);
    omino_tiling_free(first);
    return has_memory;
}

void om_stage_release(struct om_stage *stage)
{
    om_cost_search_release(&stage->search);
    om_cost_statement_release(&stage->statement);
    omino_grid_free(stage->target);
    *stage = (struct om_stage){0};
}

omino_tiling *om_stage_tiling(const struct om_stage *stage, const struct om_matches *matches)
{
    const struct om_mosaic_order *order = matches->order;
    omino_tiling *tiling =
        om_costed_tiling(&stage->statement.problem, stage->search.best, stage->lots, order->target);
    if (!tiling || !om_grid_add_colors(tiling->target, order->palette)) {
        omino_tiling_free(tiling);
        return NULL;
    }
    omino_grid *grid = tiling->target;
    for (int cell = 0; cell < grid->width * grid->height; cell++)
        if (om_grid_get(grid, cell % grid->width, cell / grid->width))
            grid->colors->of_cell[cell] = matches->nearest[cell];
    paint_covered_cells(stage, grid);
    return tiling;
}

bool om_add_used_lots(const struct om_stage *stage, struct om_lots *used)
{
    for (int cell = 0; cell < stage->search.board.cells; cell++) {
        struct om_laid laid = stage->search.best[cell];
        if (!om_is_anchor(stage->statement.problem.pieces, laid))
            continue;
        struct om_lot lot = stage->lots->items[stage->statement.supplies[laid.supply].lot];
        lot.count = 1;
        if (!om_lots_add(used, lot))
            return false;
    }
    return true;
}
