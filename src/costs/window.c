#include "costs/window_parts.h"

enum { STEPS_PER_WINDOW = 10, STATES_PER_STEP = 10, MOVES_PER_STEP = 5 };

struct om_window_tools *om_window_tools_new(struct om_cost_board *board)
{
    struct om_window_tools *it = om_allocate(1, sizeof *it);
    if (!it)
        return NULL;
    int limits = board->problem->limit_count;
    it->board = board;
    it->beam.cpu = board->cpu;
    it->course = (struct om_cost_course){
        .starts = it->starts, .guide = it->guide, .counters = om_allocate(limits, 1)};
    it->counter_of = om_allocate(limits, sizeof *it->counter_of);
    it->limit_of = om_allocate(limits, sizeof *it->limit_of);
    it->surcharges = om_allocate(limits, sizeof *it->surcharges);
    if (it->surcharges && it->course.counters && it->counter_of && it->limit_of)
        return it;
    om_window_tools_free(it);
    return NULL;
}

void om_window_tools_free(struct om_window_tools *tools)
{
    if (!tools)
        return;
    om_cost_beam_release(&tools->beam);
    free(tools->course.moves);
    free(tools->course.counters);
    free(tools->counter_of);
    free(tools->limit_of);
    free(tools->surcharges);
    free(tools);
}

/* Adds a piece or a bare cell to a score, and takes its copy or with -1 gives it back. */
static void count_in(const struct om_window_tools *it, struct om_cost_score *score,
                     const struct om_cost_move *move, int copies)
{
    struct om_cost_board *board = it->board;
    if (move->supply == OM_NO_SUPPLY) {
        score->bare += !it->window.is_soft;
        score->cost +=
            om_exposure_of(board, move->corner) + (it->window.is_soft ? board->bare_price : 0);
        return;
    }
    int64_t extras = om_take_copy(board, move->supply, copies) + om_rent_of(board, move->supply);
    score->cost += om_cost_of(board->problem, move->corner, move->shape, move->supply) +
                   (it->window.is_soft ? extras : 0);
}

static struct om_cost_score count_old(struct om_window_tools *it, int begin, int end, int copies)
{
    struct om_cost_score score = {0};
    for (int rank = begin; rank < end; rank++) {
        int cell = om_ranked_cell(it, rank);
        struct om_laid laid = it->board->cover[cell];
        int corner = laid.supply == OM_NO_SUPPLY ? cell : om_corner_of(it->board, cell);
        if (om_starts_a_move(it, laid))
            count_in(it, &score,
                     &(struct om_cost_move){
                         .corner = corner, .shape = laid.shape, .supply = laid.supply},
                     copies);
    }
    return score;
}

static struct om_cost_score count_new(struct om_window_tools *it, int count, int copies)
{
    struct om_cost_score score = {0};
    for (int i = 0; i < count; i++)
        count_in(it, &score, &it->course.moves[it->chosen[i]], copies);
    return score;
}

static void lay_new(struct om_window_tools *it, int count)
{
    for (int i = 0; i < count; i++) {
        const struct om_cost_move *move = &it->course.moves[it->chosen[i]];
        if (move->supply == OM_NO_SUPPLY)
            it->board->cover[move->corner].supply = OM_NO_SUPPLY;
        else
            om_lay(it->board->problem, it->board->cover, move->corner, move->shape, move->supply);
    }
}

static bool lay_part_anew(struct om_window_tools *it, int begin, int end)
{
    struct om_cost_board *board = it->board;
    struct om_cost_score old = count_old(it, begin, end, -1);
    int count = om_build_cost_course(it, begin, end)
                    ? om_cost_beam_run(&it->beam, &it->course, it->chosen)
                    : 0;
    if (!count)
        return false;
    struct om_cost_score found = count_new(it, count, 1);
    if (om_costs_less(old, found)) {
        count_new(it, count, -1);
        count_old(it, begin, end, 1);
    } else {
        lay_new(it, count);
    }
    /* The exposure of bare cells must not get into a bound. */
    struct om_area *area = &board->areas[board->area_of[om_ranked_cell(it, begin)]];
    if (it->beam.is_complete && (board->problem->colors || !found.bare) && !it->is_inexact &&
        !om_has_limits(board) && area->cells == end - begin)
        area->is_settled = true;
    return true;
}

uint64_t om_lay_costs_anew(struct om_window_tools *tools, struct om_window window)
{
    struct om_window_tools *it = tools;
    it->window = window;
    it->width = window.area.right - window.area.left;
    it->height = window.area.bottom - window.area.top;
    it->course.width = window.beam_width;
    it->course.surcharges = window.is_soft ? it->surcharges : NULL;
    it->beam.states = 0;
    it->moves_tried = it->width * it->height;
    for (int part = 0, parts = om_order_window(it); part < parts; part++)
        if (!lay_part_anew(it, part ? it->part_ends[part - 1] : 0, it->part_ends[part]))
            return 0;
    return STEPS_PER_WINDOW + it->beam.states / STATES_PER_STEP + it->moves_tried / MOVES_PER_STEP;
}
