/* The moves of one part of a window, with the old cover as their guide. A random low bit in each
 * loss picks among equal covers, so a cover wanders until it can improve. */
#include "costs/window_parts.h"

#include "base/bits.h"

enum { CHANCE_BITS = 4 };

/* False if the limit is used up and hard. One that this part cannot use up needs no counter. */
static bool find_counter(struct om_window_tools *it, int limit, uint16_t *counter)
{
    int64_t spare = it->board->spare[limit];
    if (spare <= 0 && !it->window.is_soft)
        return false;
    if (spare < it->course.cell_count && !it->counter_of[limit]) {
        int index = OM_MAX(it->course.counter_count, OM_NO_COUNTER + 1);
        it->course.counter_count = index + 1;
        it->counter_of[limit] = index;
        it->limit_of[index] = limit;
        it->course.counters[index] = OM_MAX(OM_MIN(spare, UINT8_MAX), 0);
        it->surcharges[index] = it->board->surcharges[limit] << CHANCE_BITS;
    }
    *counter = it->counter_of[limit];
    return true;
}

/* Keeps the moves of a cell in the order of their losses. */
static void add_move(struct om_window_tools *it, size_t first, struct om_cost_move move,
                     int64_t loss)
{
    move.loss = loss * (1 << CHANCE_BITS) + (int64_t)(om_random_next(&it->window.random) >> 63);
    size_t place = it->move_count++;
    for (; place > first && it->course.moves[place - 1].loss > move.loss; place--)
        it->course.moves[place] = it->course.moves[place - 1];
    it->course.moves[place] = move;
}

/* Fills in the cells of a move, and gives the sum of their duals. False if they are not all free.
 */
static bool find_cells(struct om_window_tools *it, int rank, int end, struct om_cost_move *move,
                       int64_t *duals)
{
    const struct om_shape *shape = &it->board->problem->pieces->shapes[move->shape];
    struct om_cell lead = it->leads[move->shape];
    const int *ranks =
        it->rank_of + (it->order[rank].y - lead.y) * it->width + it->order[rank].x - lead.x;
    *duals = 0;
    for (const struct om_cell *cell = shape->cells; cell < shape->cells + shape->cell_count;
         cell++) {
        int other = ranks[cell->y * it->width + cell->x];
        if (other < rank || other >= end)
            return false;
        if (other - rank >= OM_COST_SPAN) {
            it->is_inexact = true;
            return false;
        }
        move->cells[(other - rank) / 64] |= UINT64_C(1) << (other - rank) % 64;
        *duals += it->board->duals[move->corner + cell->y * it->board->width + cell->x];
    }
    return true;
}

/* True if the supply cannot run out here, so that dearer ones are of no use. */
static bool add_supply(struct om_window_tools *it, size_t first, struct om_cost_move move,
                       int64_t loss)
{
    const struct om_cost_board *board = it->board;
    if (om_has_limits(board)) {
        const int *limits = board->problem->supplies[move.supply].limits;
        if (!find_counter(it, limits[0], &move.counters[0]) ||
            !find_counter(it, limits[1], &move.counters[1]))
            return false;
        loss += om_rent_of(board, move.supply);
    }
    add_move(it, first, move, loss);
    return !move.counters[0] && !move.counters[1];
}

/* `own` is the supply of the old cover, if that has this very placement. */
static void add_placement(struct om_window_tools *it, int rank, int end, int shape, size_t first,
                          int own)
{
    const struct om_cost_board *board = it->board;
    int x = it->order[rank].x - it->leads[shape].x, y = it->order[rank].y - it->leads[shape].y;
    if (!om_holds_shape((struct om_rectangle){0, 0, it->width, it->height},
                        &board->problem->pieces->shapes[shape], x, y))
        return;
    struct om_cost_move move = {.corner = om_window_cell(it, x, y), .shape = shape};
    int64_t duals;
    if ((board->menu.supplies[om_menu_plane(board, 0, shape) + move.corner] == OM_NO_SUPPLY &&
         own == OM_NO_SUPPLY) ||
        !find_cells(it, rank, end, &move, &duals))
        return;
    for (int layer = 0; layer < board->menu.layers; layer++) {
        size_t entry = om_menu_plane(board, layer, shape) + move.corner;
        move.supply = board->menu.supplies[entry];
        own = move.supply == own ? OM_NO_SUPPLY : own;
        if (move.supply == OM_NO_SUPPLY ||
            add_supply(it, first, move, board->menu.costs[entry] - duals))
            break;
    }
    move.supply = own;
    if (own != OM_NO_SUPPLY)
        add_supply(it, first, move, om_cost_of(board->problem, move.corner, shape, own) - duals);
}

bool om_build_cost_course(struct om_window_tools *tools, int begin, int end)
{
    struct om_window_tools *it = tools;
    const struct om_cost_board *board = it->board;
    struct om_cost_course *course = &it->course;
    int shapes = board->problem->pieces->shape_count;
    for (; course->counter_count > 1; course->counter_count--)
        it->counter_of[it->limit_of[course->counter_count - 1]] = OM_NO_COUNTER;
    course->counter_count = 0;
    course->cell_count = end - begin;
    it->move_count = 0;
    it->is_inexact = board->problem->grain << CHANCE_BITS <= course->cell_count;
    for (int rank = begin; rank < end; rank++) {
        size_t first = it->move_count;
        if (!OM_RESERVE(course->moves, it->move_capacity, first + shapes * board->menu.layers + 2))
            return false;
        int cell = om_ranked_cell(it, rank);
        struct om_laid laid = board->cover[cell];
        int own = om_starts_a_move(it, laid) ? laid.supply : OM_NO_SUPPLY;
        for (int shape = 0; shape < shapes; shape++)
            add_placement(it, rank, end, shape, first, shape == laid.shape ? own : OM_NO_SUPPLY);
        add_move(it, it->move_count,
                 (struct om_cost_move){{1}, .corner = cell, .supply = OM_NO_SUPPLY},
                 board->bare_price + om_exposure_of(board, cell) - board->duals[cell]);
        size_t guided = first;
        while (guided + 1 < it->move_count &&
               (course->moves[guided].shape != laid.shape || course->moves[guided].supply != own))
            guided++;
        course->guide[rank - begin] = (int32_t)guided;
        course->starts[rank - begin + 1] = (int32_t)it->move_count;
    }
    it->moves_tried += it->move_count + (size_t)(end - begin) * shapes / 4;
    return true;
}
