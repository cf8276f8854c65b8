#include "exact/beam/course.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "exact/best_fill.h"
#include "problem/prices.h"

#include <math.h>
#include <string.h>

enum { DEMERIT_PER_CELL = 16, MOST_DUAL = 8 * OM_LOSS_UNIT, CELL_TESTS_PER_STEP = 32 };
enum { MOST_PRICE_DEMERIT = 2048 };

/* The packing lists a limited piece's stock as an item after the cells. */
static int cell_count_of(const struct om_packing *packing, const struct om_packing_option *option)
{
    int last = om_option_items(packing, option)[option->item_count - 1];
    return option->item_count - (last >= packing->cell_count);
}

static bool relax(struct om_course *course, struct om_run *run)
{
    const struct om_packing *packing = &course->packing;
    struct om_pool pool = {0};
    uint32_t *options;
    uint16_t *items;
    int32_t *room;
    OM_POOL_NEW(&pool, options, packing->option_count);
    OM_POOL_NEW(&pool, items, packing->item_count);
    OM_POOL_NEW(&pool, room, packing->item_count);
    for (int option = 0; option < packing->option_count && !pool.failed; option++)
        options[option] = option;
    for (int item = 0; item < packing->item_count && !pool.failed; item++) {
        items[item] = item;
        room[item] = item < packing->cell_count ? 1 : packing->cell_count;
    }
    struct om_subproblem all = {packing,
                                options,
                                items,
                                room,
                                packing->option_count,
                                packing->item_count,
                                .needed = -INFINITY,
                                .tolerance = 0.05};
    bool has_memory = !pool.failed && om_relax(&course->relaxation, &all, run);
    for (int cell = 0; cell < packing->cell_count && has_memory; cell++) {
        double dual = course->relaxation.duals[cell] * OM_LOSS_UNIT;
        course->duals[cell] = dual > 0 ? (int32_t)OM_MIN(dual + 0.5, MOST_DUAL) : 0;
    }
    course->steps += course->relaxation.steps / OM_FILL_STEPS_PER_STEP;
    om_pool_release(&pool);
    return has_memory;
}

static int32_t loss_of(const struct om_course *course, const struct om_packing_option *option)
{
    const uint16_t *cells = om_option_items(&course->packing, option);
    int32_t loss = -option->gain * OM_LOSS_UNIT;
    for (int k = cell_count_of(&course->packing, option); k-- > 0;)
        loss += course->duals[cells[k]];
    return loss;
}

/* Whatever the floating-point numbers were, no loss is negative after this. */
static void mend_duals(struct om_course *course)
{
    const struct om_packing *packing = &course->packing;
    for (int i = 0; i < packing->option_count; i++)
        course->duals[om_option_items(packing, &packing->options[i])[0]] -=
            OM_MIN(loss_of(course, &packing->options[i]), 0);
    course->least_errors = (int64_t)packing->target_count * OM_LOSS_UNIT;
    for (int cell = 0; cell < packing->cell_count; cell++)
        course->least_errors -= course->duals[cell];
}

/* With prices, a piece's demerit is what it costs more than its cells would in the best buy. */
static void give_demerits(const struct om_problem *problem, int32_t *demerits)
{
    const omino_pieces *pieces = problem->pieces;
    bool has_prices = om_problem_features(problem) & OM_PRICES;
    double rate = INFINITY, worst = 0, excess[OM_MAX_SHAPES];
    int largest = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        if (pieces->pieces[piece].stock) {
            largest = OM_MAX(largest, om_piece_size(pieces, piece));
            rate =
                fmin(rate, (double)om_marginal_price(pieces, piece) / om_piece_size(pieces, piece));
        }
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        double best_buy = rate * om_piece_size(pieces, piece);
        excess[piece] = pieces->pieces[piece].stock
                            ? fmax((double)om_marginal_price(pieces, piece) - best_buy, 0)
                            : 0;
        worst = fmax(worst, excess[piece]);
    }
    for (int piece = 0; piece < pieces->piece_count; piece++)
        demerits[piece] = !has_prices ? DEMERIT_PER_CELL * (largest - om_piece_size(pieces, piece))
                          : worst > 0 ? (int32_t)(excess[piece] / worst * MOST_PRICE_DEMERIT)
                                      : 0;
}

static struct om_move move_for(const struct om_course *course, int index, int32_t demerit)
{
    const struct om_packing_option *option = &course->packing.options[index];
    const uint16_t *cells = om_option_items(&course->packing, option);
    int size = cell_count_of(&course->packing, option);
    struct om_move move = {.loss = loss_of(course, option), .demerit = demerit, index};
    for (int k = 0; k < size; k++) {
        int bit = cells[k] - cells[0];
        *(bit < 64 ? &move.cells.low : &move.cells.high) |= UINT64_C(1) << (bit & 63);
    }
    return move;
}

static void list_moves(struct om_course *course, const struct om_problem *problem,
                       struct om_random *random)
{
    const struct om_packing *packing = &course->packing;
    int32_t *starts = course->starts;
    int32_t demerits[OM_MAX_SHAPES];
    give_demerits(problem, demerits);
    memset(starts, 0, (packing->cell_count + 2) * sizeof *starts);
    for (int i = 0; i < packing->option_count; i++)
        starts[om_option_items(packing, &packing->options[i])[0] + 2]++;
    for (int cell = 0; cell < packing->cell_count; cell++)
        starts[cell + 2] += starts[cell + 1];
    for (int i = 0; i < packing->option_count; i++) {
        struct om_move move = move_for(
            course, i,
            demerits[problem->pieces->piece_of_shape[packing->options[i].placement.shape]]);
        move.demerit += random ? (int32_t)om_random_below(random, 4) : 0;
        course->moves[starts[om_option_items(packing, &packing->options[i])[0] + 1]++] = move;
    }
    for (int cell = 0; cell < packing->cell_count; cell++)
        for (int i = starts[cell] + 1; i < starts[cell + 1]; i++) {
            struct om_move move = course->moves[i];
            int place = i;
            for (; place > starts[cell] && course->moves[place - 1].loss > move.loss; place--)
                course->moves[place] = course->moves[place - 1];
            course->moves[place] = move;
        }
}

omino_status om_course_build(struct om_course *course, const struct om_problem *problem,
                             bool relaxes, struct om_random *random, struct om_run *run)
{
    const struct om_packing *packing = &course->packing;
    course->steps = 1 + (uint64_t)problem->target->width * problem->target->height *
                            om_cells_of_all_shapes(problem->pieces) / CELL_TESTS_PER_STEP;
    OM_TRY(om_packing_build(&course->packing, problem));
    if (packing->span > OM_COURSE_SPAN)
        return OMINO_LIMIT;
    if (!OM_RESERVE(course->moves, course->move_capacity, packing->option_count) ||
        !OM_RESERVE(course->starts, course->start_capacity, packing->cell_count + 2) ||
        !OM_RESERVE(course->duals, course->dual_capacity, packing->cell_count))
        return OMINO_NO_MEMORY;
    for (int cell = 0; cell < packing->cell_count; cell++)
        course->duals[cell] = packing->items[cell].is_target ? OM_LOSS_UNIT : 0;
    if (relaxes && packing->option_count && !relax(course, run))
        return OMINO_NO_MEMORY;
    mend_duals(course);
    list_moves(course, problem, random);
    return OMINO_OK;
}

void om_course_release(struct om_course *course)
{
    om_packing_release(&course->packing);
    om_relaxation_release(&course->relaxation);
    free(course->moves);
    free(course->starts);
    free(course->duals);
}
