/* The method of multipliers, with one sweep of coordinate descent between two steps of the duals.
 *
 * A row's price is its dual, plus a penalty on what its shares fall short of 1. A sweep gives each
 * column in turn the share at which its prices add up to its cost. Then the prices become the
 * duals. Thirty sweeps come within two percent of the optimum on noise. */
#include "tile/bound/lp.h"

#include <math.h>

/* Most sweeps see only the active columns. The last ones do, since new columns stir the duals. */
enum { SWEEPS_PER_FULL_ONE = 6, CALM_SWEEPS = 4 };

/* A higher penalty meets the rows sooner, and the optimum later. */
static const float usual_penalty = 0.45F, far_reaching_penalty = 0.15F;

/* The mean of the duals is over about the last one in so many sweeps. */
static const float mean_parts = 6;

OM_ALWAYS_INLINE float larger(float a, float b)
{
    return a > b ? a : b;
}

struct entries {
    const struct om_lp_entry *first, *end;
};

/* Gives the profit that it had before. */
OM_ALWAYS_INLINE float move_share(struct om_lp_column *column, int width,
                                  struct om_lp_price *prices, struct entries cuts,
                                  bool mostly_stays)
{
    float profit = -column->cost, stiffness = 0;
#pragma GCC unroll 4
    for (int k = 0; k < width; k++) {
        profit += prices[column->rows[k]].price;
        stiffness += prices[column->rows[k]].penalty;
    }
    for (const struct om_lp_entry *it = cuts.first; it != cuts.end; it++) {
        profit += it->weight * prices[it->price].price;
        stiffness += it->weight * it->weight * prices[it->price].penalty;
    }
    if (mostly_stays && (profit <= 0) & (column->share == 0))
        return profit;
    float change = larger(profit / stiffness, -column->share);
    column->share += change;
#pragma GCC unroll 4
    for (int k = 0; k < width; k++)
        prices[column->rows[k]].price -= change * prices[column->rows[k]].penalty;
    for (const struct om_lp_entry *it = cuts.first; it != cuts.end; it++)
        prices[it->price].price -= change * it->weight * prices[it->price].penalty;
    return profit;
}

OM_ALWAYS_INLINE void sweep_columns(struct om_lp *lp, bool is_full, bool has_cuts, int width)
{
    const struct om_lp copy = *lp; /* which no store can change, so it stays in registers */
    int count = is_full ? lp->column_count : lp->active_count, kept = 0;
    uint64_t visits = count + lp->row_count;
    for (int i = 0; i < count; i++) {
        int index = is_full ? i : copy.active[i];
        struct om_lp_column *column = om_lp_column_at(&copy, index);
        struct entries cuts = {0};
        if (has_cuts) {
            cuts = (struct entries){copy.entries + copy.entry_starts[index],
                                    copy.entries + copy.entry_starts[index + 1]};
            visits += 1 + (cuts.end - cuts.first) / 2;
        }
        bool had_share = column->share > 0;
        float profit = move_share(column, width, copy.prices, cuts, has_cuts);
        if (is_full) {
            copy.active[kept] = index;
            kept += had_share | (profit > 0);
        }
    }
    lp->active_count = is_full ? kept : count;
    lp->block->steps += 1 + visits / OM_LP_VISITS_PER_STEP;
}

OM_ALWAYS_INLINE void step_dual(struct om_lp_row *row, struct om_lp_price *price, float least,
                                float recency)
{
    row->shortfall += price->price - row->before;
    row->dual = larger(row->dual + row->shortfall, least);
    row->mean += recency * (row->dual - row->mean);
    price->price = row->before = larger(row->dual + row->shortfall, least);
}

OM_ALWAYS_INLINE void run_sweeps(struct om_lp *lp, struct om_dimensions dimensions)
{
    int width = dimensions.size ? dimensions.size : lp->width;
    for (int sweep = 0; sweep < lp->sweeps && !om_block_must_stop(lp->block); sweep++) {
        float recency = mean_parts / larger((float)sweep + 1, mean_parts);
        for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
            step_dual(&lp->rows[row], &lp->prices[row], -INFINITY, recency);
        for (int cut = 0; cut < lp->cut_count; cut++)
            step_dual(&lp->cuts[cut].row, &lp->prices[lp->row_count + cut], 0, recency);
        bool is_full = sweep % SWEEPS_PER_FULL_ONE == 0 && sweep + CALM_SWEEPS < lp->sweeps;
        if (lp->cut_count)
            sweep_columns(lp, is_full, true, width);
        else if (is_full || sweep == 1 || sweep == 3) /* the first prices are far off */
            sweep_columns(lp, true, false, width);
        else
            sweep_columns(lp, false, false, width);
    }
}

OM_DEFINE_TUNED(tuned_sweeps, run_sweeps, struct om_lp);

static void start_row(struct om_lp_row *row, struct om_lp_price *price, float penalty, float lack)
{
    row->shortfall = penalty * lack;
    row->before = 0;
    *price = (struct om_lp_price){0, penalty};
}

static void find_shortfalls(struct om_lp *lp)
{
    float row_penalty = om_duals_reach_far(lp->catalog) ? far_reaching_penalty : usual_penalty;
    for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
        start_row(&lp->rows[row], &lp->prices[row], row_penalty, 1);
    for (int index = 0; index < lp->column_count; index++) {
        const struct om_lp_column *column = om_lp_column_at(lp, index);
        for (int k = 0; k < lp->width && column->share > 0; k++)
            lp->rows[column->rows[k]].shortfall -= row_penalty * column->share;
    }
    for (int i = 0; i < lp->cut_count; i++) {
        struct om_lp_cut *cut = &lp->cuts[i];
        float lack = (float)cut->least, norm = 0;
        for (const struct om_cut_term *it = cut->terms; it < cut->terms + cut->term_count; it++) {
            float share = om_lp_column_at(lp, it->column)->share;
            lack -= (float)it->weight * share;
            norm += share > 0 ? (float)it->weight * it->weight / (OM_CUT_UNIT * OM_CUT_UNIT) : 0;
        }
        start_row(&cut->row, &lp->prices[lp->row_count + i], 1 / (1 + norm), lack / OM_CUT_UNIT);
    }
}

void om_lp_solve(struct om_lp *lp, int sweeps)
{
    lp->sweeps = sweeps;
    find_shortfalls(lp);
    tuned_sweeps[lp->block->board->tuning](lp);
}
