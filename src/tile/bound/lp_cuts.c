/* Zero-half cuts, after Caprara and Fischetti.
 *
 * Take an odd number of cells. A whole cover leaves one bare, or has a piece on an odd number of
 * them. So those columns' shares add up to 1 or more, which the relaxation need not obey: it may
 * cover five cells by quarters of pieces that each take four.
 *
 * Cuts can be members too. Write each member as counts * shares + slack = most, in whole numbers.
 * If the sum's right side is odd, halving it and rounding down gives the new cut in that form. Its
 * slack is half of: the shares with an odd count, plus the members' slacks, less 1. That is the
 * form with weights, which leaves out the columns inside and so is far better to solve. */
#include "tile/bound/lp_cuts.h"

#include "tile/bound/odd_sets.h"

#include <string.h>

enum { ROWS_PER_NEW_CUT = 8, MOST_IDLE_ROUNDS = 2 };

static const float idle_dual = 0.002F, least_breach = 0.05F;

static_assert(OM_CUT_UNIT >> OM_MOST_CUT_RANK, "each rank halves the weights, and must be exact");

/* Adds up the terms of members. */
struct adder {
    struct om_lp *lp;
    int *row_starts, *row_columns;
    struct total {
        int count, weight;
        bool is_touched;
    } * totals; /* by column */
    int *touched, touched_count;
};

static float slack_of(const struct om_lp *lp, const struct om_cut_term *terms, int count, int least)
{
    float slack = (float)-least;
    for (int i = 0; i < count; i++)
        slack += (float)terms[i].weight * om_lp_column_at(lp, terms[i].column)->share;
    return slack / OM_CUT_UNIT;
}

static void drop_idle_cuts(struct om_lp *lp)
{
    int kept = 0;
    for (struct om_lp_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++) {
        cut->slack = slack_of(lp, cut->terms, cut->term_count, cut->least);
        cut->idle_rounds = cut->row.mean < idle_dual ? cut->idle_rounds + 1 : 0;
        if (cut->idle_rounds >= MOST_IDLE_ROUNDS)
            free(cut->terms);
        else
            lp->cuts[kept++] = *cut;
    }
    lp->cut_count = kept;
}

static void list_columns_by_row(const struct adder *it)
{
    const struct om_lp *lp = it->lp;
    for (int column = 0; column < lp->column_count; column++)
        for (int k = 0; k < lp->width; k++)
            it->row_starts[om_lp_column_at(lp, column)->rows[k] + 2]++;
    for (int row = 0; row < lp->row_count; row++)
        it->row_starts[row + 2] += it->row_starts[row + 1];
    for (int column = 0; column < lp->column_count; column++)
        for (int k = 0; k < lp->width; k++)
            it->row_columns[it->row_starts[om_lp_column_at(lp, column)->rows[k] + 1]++] = column;
}

static void add_term(struct adder *it, struct om_cut_term term)
{
    struct total *total = &it->totals[term.column];
    it->touched[it->touched_count] = term.column;
    it->touched_count += !total->is_touched;
    *total = (struct total){total->count + term.count, total->weight + term.weight, true};
}

static struct om_lp_cut add_up(struct adder *it, const uint64_t *members, int words)
{
    const struct om_lp *lp = it->lp;
    struct om_lp_cut sum = {0};
    OM_FOR_EACH_OPTION (line, members, words) {
        if (line < lp->row_count) {
            for (int i = it->row_starts[line]; i < it->row_starts[line + 1]; i++)
                add_term(it, (struct om_cut_term){it->row_columns[i], 1, 0});
            sum.most++;
            sum.row.cell = lp->rows[line].cell;
            continue;
        }
        const struct om_lp_cut *cut = &lp->cuts[line - lp->row_count];
        for (int i = 0; i < cut->term_count; i++)
            add_term(it, cut->terms[i]);
        sum.most += cut->most;
        sum.least += cut->least;
        sum.rank = OM_MAX(sum.rank, cut->rank);
        sum.row.cell = cut->row.cell;
    }
    return sum;
}

/* Halves a sum of members, and keeps the cut if the shares break it. */
static bool add_cut(struct adder *it, struct om_lp_cut cut)
{
    struct om_lp *lp = it->lp;
    assert(cut.most & 1);
    if (!(cut.terms = om_allocate(it->touched_count, sizeof *cut.terms)))
        return false;
    bool fits = true;
    lp->block->steps += 4 * it->touched_count / OM_LP_VISITS_PER_STEP;
    while (it->touched_count) {
        int column = it->touched[--it->touched_count];
        struct total total = it->totals[column];
        int count = total.count / 2, weight = (total.weight + total.count % 2 * OM_CUT_UNIT) / 2;
        fits &= OM_MAX(count, weight) <= INT16_MAX;
        cut.terms[cut.term_count++] = (struct om_cut_term){column, (int16_t)count, (int16_t)weight};
        it->totals[column] = (struct total){0};
    }
    cut.most /= 2;
    cut.least = (cut.least + OM_CUT_UNIT) / 2;
    cut.rank++;
    if (fits && slack_of(lp, cut.terms, cut.term_count, cut.least) < -least_breach)
        lp->cuts[lp->cut_count++] = cut;
    else
        free(cut.terms);
    return true;
}

static bool add_best_cuts(struct om_lp *lp, struct om_pool *pool)
{
    struct adder it = {lp};
    struct om_odd_sets found;
    OM_POOL_NEW(pool, it.row_starts, lp->row_count + 2);
    OM_POOL_NEW(pool, it.row_columns, (size_t)lp->column_count * lp->width);
    OM_POOL_NEW(pool, it.totals, lp->column_count);
    OM_POOL_NEW(pool, it.touched, lp->column_count + 1);
    if (pool->failed || !om_find_odd_sets(&found, lp, pool))
        return false;
    list_columns_by_row(&it);
    int most = OM_MIN(lp->row_count, lp->cut_count + lp->row_count / ROWS_PER_NEW_CUT);
    for (int i = 0; i < found.count && lp->cut_count < most; i++)
        if (!add_cut(&it, add_up(&it, found.sets[i].members, found.words)))
            return false;
    return true;
}

static bool list_entries(struct om_lp *lp)
{
    int *starts = lp->entry_starts;
    memset(starts, 0, (lp->column_count + 2) * sizeof *starts);
    for (const struct om_lp_cut *cut = lp->cuts; cut < lp->cuts + lp->cut_count; cut++)
        for (int i = 0; i < cut->term_count; i++)
            starts[cut->terms[i].column + 2] += cut->terms[i].weight != 0;
    for (int column = 0; column < lp->column_count; column++)
        starts[column + 2] += starts[column + 1];
    if (!OM_RESERVE(lp->entries, lp->entry_capacity, starts[lp->column_count + 1] + 1))
        return false;
    for (int index = 0; index < lp->cut_count; index++) {
        const struct om_lp_cut *cut = &lp->cuts[index];
        for (const struct om_cut_term *it = cut->terms; it < cut->terms + cut->term_count; it++)
            if (it->weight)
                lp->entries[starts[it->column + 1]++] =
                    (struct om_lp_entry){lp->row_count + index, (float)it->weight / OM_CUT_UNIT};
    }
    return true;
}

int om_lp_renew_cuts(struct om_lp *lp)
{
    if (!lp->cuts && !(OM_POOL_NEW(&lp->pool, lp->entry_starts, lp->column_count + 2) &&
                       OM_POOL_NEW(&lp->pool, lp->cuts, lp->row_count)))
        return -1;
    drop_idle_cuts(lp);
    int before = lp->cut_count;
    struct om_pool pool = {0};
    bool has_memory = add_best_cuts(lp, &pool) && list_entries(lp);
    om_pool_release(&pool);
    lp->block->steps += 1 + 4 * lp->column_count / OM_LP_VISITS_PER_STEP;
    return has_memory ? lp->cut_count - before : -1;
}
