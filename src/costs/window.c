/* The cells that a window frees fall apart where colours meet. Each part is a course of its own, or
 * the beam would fill with all the ways to combine them. The old cover is its guide. Random low bits
 * in the losses pick among equal covers, so a cover wanders until it can improve. */
#include "costs/window.h"

#include "base/bits.h"
#include "costs/beam.h"

#include <string.h>

enum { FIXED = -1, FREE = -2, CHANCE_BITS = 4, STATES_PER_STEP = 10, MOVES_PER_STEP = 5 };

/* Cells have places in the window, row by row. */
struct om_window_tools {
    struct om_cost_board *board;
    struct om_window window;
    int width, height;
    struct om_cost_beam beam;
    struct om_cost_course course;
    size_t move_count, move_capacity;
    uint64_t moves_tried;
    bool lacks_moves; /* some placement was too long for the course */

    int part_of[OM_MOST_WINDOW_CELLS]; /* or FIXED, or FREE until it is known */
    int part_ends[OM_MOST_WINDOW_CELLS + 1];
    struct om_cell_at {
        int16_t x, y;
    } order[OM_MOST_WINDOW_CELLS], stack[OM_MOST_WINDOW_CELLS];
    int rank_of[OM_MOST_WINDOW_CELLS]; /* in `order`; or FIXED */
    int32_t starts[OM_MOST_WINDOW_CELLS + 1], guide[OM_MOST_WINDOW_CELLS];
    int32_t chosen[OM_MOST_WINDOW_CELLS];
    struct om_cell leads[OM_MAX_SHAPES]; /* each shape's first cell in the order */

    uint16_t *counter_of; /* each limit's, or OM_NO_COUNTER */
    int *limit_of;        /* each counter's */
};

struct om_window_tools *om_window_tools_new(const struct om_cost_board *board)
{
    struct om_window_tools *it = om_allocate(1, sizeof *it);
    if (!it)
        return NULL;
    int limits = board->problem->limit_count;
    it->beam.cpu = board->cpu;
    it->course = (struct om_cost_course){.starts = it->starts, .guide = it->guide, .counters = om_allocate(limits, 1)};
    it->counter_of = om_allocate(limits, sizeof *it->counter_of);
    it->limit_of = om_allocate(limits, sizeof *it->limit_of);
    if (it->course.counters && it->counter_of && it->limit_of)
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
    free(tools);
}

static inline int cell_at(const struct om_window_tools *it, int x, int y)
{
    return (it->window.area.top + y) * it->board->width + it->window.area.left + x;
}

/* ---- Parts, and the order of their cells ---- */

static bool is_inside(const struct om_window_tools *it, const struct om_shape *shape, int x, int y)
{
    return x >= 0 && y >= 0 && x + shape->width <= it->width && y + shape->height <= it->height;
}

static bool is_free(const struct om_window_tools *it, int x, int y)
{
    const struct om_cost_board *board = it->board;
    int cell = cell_at(it, x, y);
    struct om_laid laid = board->cover[cell];
    if (board->areas[board->area_of[cell]].is_settled)
        return false;
    if (laid.supply == OM_NO_SUPPLY)
        return true;
    const struct om_shape *shape = &board->problem->pieces->shapes[laid.shape];
    int span = it->window.is_upright ? (shape->height - 1) * it->width + shape->width
                                     : (shape->width - 1) * it->height + shape->height;
    return span <= OM_COST_SPAN && is_inside(it, shape, x - laid.offset.x, y - laid.offset.y);
}

static int flood_part(struct om_window_tools *it, struct om_cell_at start, int part)
{
    static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const struct om_cost_board *board = it->board;
    int area = board->area_of[cell_at(it, start.x, start.y)], size = 1;
    it->stack[0] = start;
    it->part_of[start.y * it->width + start.x] = part;
    for (int head = 0; head < size; head++)
        for (int i = 0; i < 4 << board->joins_at_corners; i++) {
            int x = it->stack[head].x + steps[i][0], y = it->stack[head].y + steps[i][1];
            if (x < 0 || y < 0 || x >= it->width || y >= it->height ||
                it->part_of[y * it->width + x] != FREE || board->area_of[cell_at(it, x, y)] != area)
                continue;
            it->part_of[y * it->width + x] = part;
            it->stack[size++] = (struct om_cell_at){(int16_t)x, (int16_t)y};
        }
    return size;
}

/* Leaves each part's cells together in `order`, and gives the number of parts. */
static int find_parts(struct om_window_tools *it)
{
    int cells = it->width * it->height, parts = 0, ranked = 0;
    for (int y = 0, place = 0; y < it->height; y++)
        for (int x = 0; x < it->width; x++, place++)
            it->part_of[place] = it->rank_of[place] = is_free(it, x, y) ? FREE : FIXED;
    for (int place = 0; place < cells; place++)
        if (it->part_of[place] == FREE) {
            it->part_ends[parts] = ranked;
            ranked += flood_part(it, (struct om_cell_at){(int16_t)(place % it->width), (int16_t)(place / it->width)}, parts++);
        }
    for (int i = 0; i < cells; i++) {
        int turn = it->window.is_reversed ? cells - 1 - i : i;
        int x = it->window.is_upright ? turn % it->width : turn / it->height;
        int y = it->window.is_upright ? turn / it->width : turn % it->height, place = y * it->width + x;
        if (it->part_of[place] == FIXED)
            continue;
        it->rank_of[place] = it->part_ends[it->part_of[place]]++;
        it->order[it->rank_of[place]] = (struct om_cell_at){(int16_t)x, (int16_t)y};
    }
    return parts;
}

static void find_leads(struct om_window_tools *it)
{
    const omino_pieces *pieces = it->board->problem->pieces;
    for (int shape = 0; shape < pieces->shape_count; shape++) {
        const struct om_cell *cells = pieces->shapes[shape].cells;
        for (int k = 0, least = INT32_MAX; k < pieces->shapes[shape].cell_count; k++) {
            int turn = it->window.is_upright ? k : cells[k].x * OM_MAX_SHAPE_SIDE + cells[k].y;
            turn = it->window.is_reversed ? -turn : turn;
            it->leads[shape] = turn < least ? cells[k] : it->leads[shape];
            least = OM_MIN(least, turn);
        }
    }
}

/* ---- The course of one part ---- */

/* False if the limit is used up. One that this part cannot use up needs no counter. */
static bool find_counter(struct om_window_tools *it, int limit, uint16_t *counter)
{
    int64_t spare = it->board->spare[limit];
    if (spare && spare < it->course.cell_count && !it->counter_of[limit]) {
        int index = it->course.counter_count += 1 + !it->course.counter_count;
        it->counter_of[limit] = index - 1;
        it->limit_of[index - 1] = limit;
        it->course.counters[index - 1] = OM_MIN(spare, UINT8_MAX);
    }
    *counter = it->counter_of[limit];
    return spare;
}

/* Keeps the moves of a cell in the order of their losses. */
static void add_move(struct om_window_tools *it, size_t first, struct om_cost_move move, int64_t loss)
{
    move.loss = loss * (1 << CHANCE_BITS) + (int64_t)(om_random_next(&it->window.random) >> 63);
    size_t place = it->move_count++;
    for (; place > first && it->course.moves[place - 1].loss > move.loss; place--)
        it->course.moves[place] = it->course.moves[place - 1];
    it->course.moves[place] = move;
}

/* Fills in the cells of a move, and gives the sum of their duals. False if they are not all free. */
static bool find_cells(struct om_window_tools *it, int rank, int end, struct om_cost_move *move,
                       int64_t *duals)
{
    const struct om_shape *shape = &it->board->problem->pieces->shapes[move->shape];
    struct om_cell lead = it->leads[move->shape];
    const int *ranks = it->rank_of + (it->order[rank].y - lead.y) * it->width + it->order[rank].x - lead.x;
    *duals = 0;
    for (const struct om_cell *cell = shape->cells; cell < shape->cells + shape->cell_count; cell++) {
        int other = ranks[cell->y * it->width + cell->x];
        if (other < rank || other >= end)
            return false;
        if (other - rank >= OM_COST_SPAN) {
            it->lacks_moves = true;
            return false;
        }
        move->cells[(other - rank) / 64] |= UINT64_C(1) << (other - rank) % 64;
        *duals += it->board->duals[move->corner + cell->y * it->board->width + cell->x];
    }
    return true;
}

/* True if the supply cannot run out here, so that dearer ones are of no use. */
static bool add_supply(struct om_window_tools *it, size_t first, struct om_cost_move move, int64_t loss)
{
    const struct om_cost_board *board = it->board;
    if (om_has_limits(board)) {
        const int *limits = board->problem->supplies[move.supply].limits;
        if (!find_counter(it, limits[0], &move.counters[0]) || !find_counter(it, limits[1], &move.counters[1]))
            return false;
        loss += om_rent_of(board, move.supply);
    }
    add_move(it, first, move, loss);
    return !move.counters[0] && !move.counters[1];
}

/* `own` is the supply of the old cover, if that has this very placement. */
static void add_placement(struct om_window_tools *it, int rank, int end, int shape, size_t first, int own)
{
    const struct om_cost_board *board = it->board;
    int x = it->order[rank].x - it->leads[shape].x, y = it->order[rank].y - it->leads[shape].y;
    if (!is_inside(it, &board->problem->pieces->shapes[shape], x, y))
        return;
    struct om_cost_move move = {.corner = cell_at(it, x, y), .shape = shape};
    int64_t duals;
    if ((board->menu.supplies[om_menu_plane(board, 0, shape) + move.corner] == OM_NO_SUPPLY && own == OM_NO_SUPPLY) ||
        !find_cells(it, rank, end, &move, &duals))
        return;
    for (int layer = 0; layer < board->menu.layers; layer++) {
        size_t entry = om_menu_plane(board, layer, shape) + move.corner;
        move.supply = board->menu.supplies[entry];
        own = move.supply == own ? OM_NO_SUPPLY : own;
        if (move.supply == OM_NO_SUPPLY || add_supply(it, first, move, board->menu.costs[entry] - duals))
            break;
    }
    move.supply = own;
    if (own != OM_NO_SUPPLY)
        add_supply(it, first, move, om_cost_of(board->problem, move.corner, shape, own) - duals);
}

/* Is the cell bare, or the first of its piece in the order? */
static bool starts_a_move(const struct om_window_tools *it, struct om_laid laid)
{
    return laid.supply == OM_NO_SUPPLY || (laid.offset.x == it->leads[laid.shape].x && laid.offset.y == it->leads[laid.shape].y);
}

static bool build_course(struct om_window_tools *it, int begin, int end)
{
    const struct om_cost_board *board = it->board;
    struct om_cost_course *course = &it->course;
    int shapes = board->problem->pieces->shape_count;
    for (; course->counter_count > 1; course->counter_count--)
        it->counter_of[it->limit_of[course->counter_count - 1]] = OM_NO_COUNTER;
    course->counter_count = 0;
    course->cell_count = end - begin;
    it->move_count = 0;
    it->lacks_moves = false;
    for (int rank = begin; rank < end; rank++) {
        size_t first = it->move_count;
        if (!OM_RESERVE(course->moves, it->move_capacity, first + shapes * board->menu.layers + 2))
            return false;
        int cell = cell_at(it, it->order[rank].x, it->order[rank].y);
        struct om_laid laid = board->cover[cell];
        int own = starts_a_move(it, laid) ? laid.supply : OM_NO_SUPPLY;
        for (int shape = 0; shape < shapes; shape++)
            add_placement(it, rank, end, shape, first, shape == laid.shape ? own : OM_NO_SUPPLY);
        add_move(it, it->move_count, (struct om_cost_move){{1}, .corner = cell, .supply = OM_NO_SUPPLY},
                 board->bare_cost - board->duals[cell]);
        size_t guided = first;
        while (guided + 1 < it->move_count && (course->moves[guided].shape != laid.shape || course->moves[guided].supply != own))
            guided++;
        course->guide[rank - begin] = (int32_t)guided;
        course->starts[rank - begin + 1] = (int32_t)it->move_count;
    }
    it->moves_tried += it->move_count + (size_t)(end - begin) * shapes / 4;
    return true;
}

/* ---- Taking the better cover ---- */

static void add_score(const struct om_window_tools *it, struct om_cost_score *score, int corner, int shape, int supply)
{
    score->bare += supply == OM_NO_SUPPLY;
    if (supply != OM_NO_SUPPLY)
        score->cost += om_cost_of(it->board->problem, corner, shape, supply) + (it->window.counts_rents ? om_rent_of(it->board, supply) : 0);
}

/* Scores the board's cover of a part, and takes so many copies for each of its pieces. */
static struct om_cost_score score_part(struct om_window_tools *it, int begin, int end, int copies)
{
    struct om_cost_score score = {0};
    for (int rank = begin; rank < end; rank++) {
        int cell = cell_at(it, it->order[rank].x, it->order[rank].y);
        struct om_laid laid = it->board->cover[cell];
        if (!starts_a_move(it, laid))
            continue;
        add_score(it, &score, om_corner_of(it->board, cell), laid.shape, laid.supply);
        if (laid.supply != OM_NO_SUPPLY)
            om_take_copies(it->board, laid.supply, copies);
    }
    return score;
}

static bool lay_part_anew(struct om_window_tools *it, int begin, int end)
{
    struct om_cost_board *board = it->board;
    struct om_cost_score old = score_part(it, begin, end, -1), found = {0};
    int count = build_course(it, begin, end) ? om_cost_beam_run(&it->beam, &it->course, it->chosen) : 0;
    for (int i = 0; i < count; i++) {
        const struct om_cost_move *move = &it->course.moves[it->chosen[i]];
        add_score(it, &found, move->corner, move->shape, move->supply);
    }
    for (int i = 0; i < count && !om_costs_less(old, found); i++) {
        const struct om_cost_move *move = &it->course.moves[it->chosen[i]];
        if (move->supply == OM_NO_SUPPLY)
            board->cover[move->corner].supply = OM_NO_SUPPLY;
        else
            om_lay(board->problem, board->cover, move->corner, move->shape, move->supply);
    }
    if (om_has_limits(board))
        score_part(it, begin, end, 1);
    struct om_area *area = &board->areas[board->area_of[cell_at(it, it->order[begin].x, it->order[begin].y)]];
    if (count && it->beam.is_complete && !it->lacks_moves && !om_has_limits(board) && area->cells == end - begin)
        area->is_settled = true;
    return count;
}

uint64_t om_lay_costs_anew(struct om_window_tools *tools, struct om_cost_board *board, struct om_window window)
{
    struct om_window_tools *it = tools;
    it->board = board;
    it->window = window;
    it->width = window.area.right - window.area.left;
    it->height = window.area.bottom - window.area.top;
    it->course.width = window.beam_width;
    it->beam.states = 0;
    it->moves_tried = it->width * it->height;
    find_leads(it);
    for (int part = 0, parts = find_parts(it); part < parts; part++)
        if (!lay_part_anew(it, part ? it->part_ends[part - 1] : 0, it->part_ends[part]))
            return 0;
    return 1 + it->beam.states / STATES_PER_STEP + it->moves_tried / MOVES_PER_STEP;
}
