/* Turns the proposed duals into whole ones that prove a bound.
 *
 * By weak duality, any values will do under which no column earns more than it costs. The cuts'
 * duals are rounded and charged to their columns. The rows' duals are then polished on the columns
 * that are nearly tight, and a last pass over all columns lowers a dual for each that still earns.
 */
#include "tile/bound/lp.h"

enum { MOST_DUAL = 32, POLISHES = 2, NEARLY_TIGHT = OM_DUAL_UNIT / 10 };

struct rounding {
    struct om_lp *lp;
    int64_t *costs, *duals, *least_slacks;
    int *tight, tight_count;
};

/* NaN gives the lowest. */
static int32_t whole(float dual, float lowest)
{
    return (int32_t)((dual > lowest ? OM_MIN(dual, MOST_DUAL) : lowest) * OM_DUAL_UNIT);
}

static void charge_cuts(const struct rounding *it)
{
    const struct om_lp *lp = it->lp;
    for (int column = 0; column < lp->column_count; column++)
        it->costs[column] = lp->whole_costs[column];
    for (int index = 0; index < lp->cut_count; index++) {
        struct om_lp_cut *cut = &lp->cuts[index];
        int64_t per_weight = whole(cut->row.mean, 0) / OM_CUT_UNIT;
        cut->row.whole_dual = per_weight * OM_CUT_UNIT;
        for (int i = 0; i < cut->term_count && per_weight; i++)
            it->costs[cut->terms[i].column] -= per_weight * cut->terms[i].weight;
    }
}

OM_ALWAYS_INLINE int64_t slack_of(const struct rounding *it, int column)
{
    const uint16_t *rows = om_lp_column_at(it->lp, column)->rows;
    int64_t slack = it->costs[column];
    for (int k = 0; k < it->lp->width; k += 2)
        slack -= it->duals[rows[k]] + it->duals[rows[k + 1]];
    return slack;
}

static void list_tight_columns(struct rounding *it)
{
    for (int column = 0; column < it->lp->column_count; column++) {
        it->tight[it->tight_count] = column;
        it->tight_count += slack_of(it, column) < NEARLY_TIGHT;
    }
}

/* Moves each dual by its part of the least slack of its columns. */
static void polish(const struct rounding *it)
{
    const struct om_lp *lp = it->lp;
    for (int row = 0; row < lp->row_count; row++)
        it->least_slacks[row] = NEARLY_TIGHT / 2;
    for (int i = 0; i < it->tight_count; i++) {
        const uint16_t *rows = om_lp_column_at(lp, it->tight[i])->rows;
        int64_t slack = slack_of(it, it->tight[i]);
        for (int k = 0; k < lp->width; k++)
            it->least_slacks[rows[k]] = OM_MIN(it->least_slacks[rows[k]], slack);
    }
    for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
        it->duals[row] += it->least_slacks[row] / lp->catalog->largest;
}

static void mend(const struct rounding *it)
{
    for (int column = 0; column < it->lp->column_count; column++) {
        int64_t slack = slack_of(it, column);
        for (const uint16_t *row = om_lp_column_at(it->lp, column)->rows; slack < 0; row++)
            if (*row >= OM_PADDING_ROWS) {
                it->duals[*row] += slack;
                slack = 0;
            }
    }
}

bool om_lp_round(struct om_lp *lp)
{
    struct om_pool pool = {0};
    struct rounding it = {lp};
    OM_POOL_NEW(&pool, it.costs, lp->column_count);
    OM_POOL_NEW(&pool, it.tight, lp->column_count + 1);
    OM_POOL_NEW(&pool, it.duals, lp->row_count);
    OM_POOL_NEW(&pool, it.least_slacks, lp->row_count);
    bool has_memory = !pool.failed;
    if (has_memory) {
        for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
            it.duals[row] = whole(lp->rows[row].mean, -MOST_DUAL);
        charge_cuts(&it);
        list_tight_columns(&it);
        for (int i = 0; i < POLISHES; i++)
            polish(&it);
        mend(&it);
        for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
            lp->rows[row].whole_dual = it.duals[row];
        lp->block->steps +=
            (3 * lp->column_count + POLISHES * it.tight_count) / OM_LP_VISITS_PER_STEP;
    }
    om_pool_release(&pool);
    return has_memory;
}

int64_t om_lp_gain(const struct om_lp *lp, const int32_t *duals)
{
    int64_t gain = 0;
    for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
        gain += lp->rows[row].whole_dual - duals[lp->rows[row].cell];
    for (int cut = 0; cut < lp->cut_count; cut++)
        gain += om_cut_worth(&lp->cuts[cut]);
    return gain;
}
