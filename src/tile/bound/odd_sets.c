/* Gaussian elimination modulo 2, after Koster, Zymolka and Kutschka.
 *
 * A line is a sum of rows and cuts. If its right side is odd, a whole cover has some variable with
 * an odd coefficient in it. So the shares break a cut if such variables add up to less than 1. The
 * largest variables are eliminated first, and each line remembers its best state on the way. */
#include "tile/bound/odd_sets.h"

#include <math.h>
#include <string.h>

/* Longer sums, and the smallest of very many shares, cost much and seldom give a cut. */
enum { MOST_MEMBERS = 400, MOST_VARIABLES_PER_ROW = 4 };
enum { WORDS_PER_STEP = 200 };

static const float least_value = 0.015F, least_breach = 0.1F, most_slack = 0.3F;

/* A column's share, or a cut's slack. */
struct variable {
    float value;
    int index; /* a column; or a cut, counted on from the columns */
};

struct line {
    int member_count;
    bool is_odd, has_pivoted;
};

struct matrix {
    const struct om_lp *lp;
    struct om_odd_sets *found; /* has a set for each line */
    struct variable *variables;
    int variable_count, line_count;
    struct line *lines;
    uint64_t *bits; /* of each line: one for each variable, and then the members */
    int variable_words, words;
    uint64_t *best_members;
    int *hits;
    uint64_t work;
};

static uint64_t *bits_of(const struct matrix *it, int line)
{
    return it->bits + (size_t)line * it->words;
}

static int by_value(const void *a, const void *b)
{
    const struct variable *x = a, *y = b;
    return x->value != y->value ? (x->value < y->value ? 1 : -1) : x->index - y->index;
}

static void list_variables(struct matrix *it)
{
    const struct om_lp *lp = it->lp;
    for (int i = 0; i < lp->column_count + lp->cut_count; i++) {
        float value = i < lp->column_count ? om_lp_column_at(lp, i)->share
                                           : lp->cuts[i - lp->column_count].slack;
        if (value > least_value)
            it->variables[it->variable_count++] = (struct variable){value, i};
    }
    qsort(it->variables, it->variable_count, sizeof *it->variables, by_value);
    it->variable_count = OM_MIN(it->variable_count, MOST_VARIABLES_PER_ROW * lp->row_count);
}

static void start_line(struct matrix *it, int line, bool is_odd)
{
    om_set_add(bits_of(it, line) + it->variable_words, line);
    it->lines[line] = (struct line){1, is_odd};
}

/* `numbers` has each variable's place from 1, by its index. */
static void enter_cut(struct matrix *it, int index, const int *numbers)
{
    const struct om_lp *lp = it->lp;
    const struct om_lp_cut *cut = &lp->cuts[index];
    uint64_t *bits = bits_of(it, lp->row_count + index);
    start_line(it, lp->row_count + index, cut->most & 1);
    for (const struct om_cut_term *term = cut->terms; term < cut->terms + cut->term_count; term++)
        if (term->count & 1 && numbers[term->column])
            om_set_add(bits, numbers[term->column] - 1);
    if (numbers[lp->column_count + index])
        om_set_add(bits, numbers[lp->column_count + index] - 1);
}

static void fill_matrix(struct matrix *it, int *numbers)
{
    const struct om_lp *lp = it->lp;
    for (int row = OM_PADDING_ROWS; row < lp->row_count; row++)
        start_line(it, row, true);
    for (int variable = 0; variable < it->variable_count; variable++) {
        int index = it->variables[variable].index;
        numbers[index] = variable + 1;
        for (int k = 0; k < lp->width && index < lp->column_count; k++)
            om_set_add(bits_of(it, om_lp_column_at(lp, index)->rows[k]), variable);
    }
    for (int cut = 0; cut < lp->cut_count; cut++)
        if (lp->cuts[cut].rank < OM_MOST_CUT_RANK && lp->cuts[cut].slack < most_slack)
            enter_cut(it, cut, numbers);
}

static void consider(struct matrix *it, int line)
{
    const uint64_t *bits = bits_of(it, line);
    float breach = 1 - least_breach;
    for (int w = 0; w < it->variable_words && breach > 0; w++)
        for (uint64_t rest = bits[w]; rest && breach > 0; rest &= rest - 1)
            breach -= it->variables[64 * w + om_lowest_bit(rest)].value;
    float score = breach / sqrtf((float)it->lines[line].member_count);
    if (score <= it->found->sets[line].score)
        return;
    uint64_t *members = it->best_members + (size_t)line * it->found->words;
    memcpy(members, bits + it->variable_words, it->found->words * sizeof *bits);
    it->found->sets[line] = (struct om_odd_set){members, score};
}

static void add_line(struct matrix *it, int line, int pivot)
{
    uint64_t *bits = bits_of(it, line);
    const uint64_t *added = bits_of(it, pivot);
    for (int w = 0, words = it->words; w < words; w++)
        bits[w] ^= added[w];
    it->lines[line].member_count = om_set_count(bits + it->variable_words, it->found->words);
    it->lines[line].is_odd ^= it->lines[pivot].is_odd;
    if (it->lines[line].member_count > MOST_MEMBERS)
        memset(bits, 0, it->words * sizeof *bits);
    else if (it->lines[line].is_odd)
        consider(it, line);
    it->work += 2 * it->words;
}

static void eliminate(struct matrix *it, int variable)
{
    const struct line *lines = it->lines;
    int count = 0, pivot = 0;
    for (int line = OM_PADDING_ROWS, *hits = it->hits; line < it->line_count; line++) {
        hits[count] = line;
        count += om_set_has(bits_of(it, line), variable);
    }
    it->work += it->line_count;
    for (const int *line = it->hits; line < it->hits + count; line++)
        if (!lines[*line].has_pivoted &&
            (!pivot || lines[*line].member_count < lines[pivot].member_count))
            pivot = *line;
    if (!pivot)
        return;
    it->lines[pivot].has_pivoted = true;
    for (const int *line = it->hits; line < it->hits + count; line++)
        if (*line != pivot)
            add_line(it, *line, pivot);
}

static int by_score(const void *a, const void *b)
{
    const struct om_odd_set *x = a, *y = b;
    if (x->score != y->score)
        return x->score < y->score ? 1 : -1;
    return (x->members > y->members) - (x->members < y->members);
}

bool om_find_odd_sets(struct om_odd_sets *found, const struct om_lp *lp, struct om_pool *pool)
{
    struct matrix it = {lp, found, .line_count = lp->row_count + lp->cut_count};
    if (!OM_POOL_NEW(pool, it.variables, lp->column_count + lp->cut_count))
        return false;
    list_variables(&it);
    *found = (struct om_odd_sets){.words = it.line_count / 64 + 1};
    it.variable_words = it.variable_count / 64 + 1;
    it.words = it.variable_words + found->words;
    int *numbers = om_pool_allocate(pool, lp->column_count + lp->cut_count, sizeof *numbers);
    OM_POOL_NEW(pool, it.lines, it.line_count);
    OM_POOL_NEW(pool, it.bits, (size_t)it.line_count * it.words);
    OM_POOL_NEW(pool, it.best_members, (size_t)it.line_count * found->words);
    OM_POOL_NEW(pool, it.hits, it.line_count);
    OM_POOL_NEW(pool, found->sets, it.line_count);
    if (pool->failed)
        return false;
    fill_matrix(&it, numbers);
    for (int variable = 0; variable < it.variable_count && !om_block_must_stop(lp->block);
         variable++) {
        eliminate(&it, variable);
        lp->block->steps += it.work / WORDS_PER_STEP;
        it.work %= WORDS_PER_STEP;
    }
    for (int line = 0; line < it.line_count; line++)
        if (found->sets[line].members)
            found->sets[found->count++] = found->sets[line];
    qsort(found->sets, found->count, sizeof *found->sets, by_score);
    return true;
}
