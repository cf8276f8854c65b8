#include "costs/board.h"

#include "base/bits.h"
#include "base/union_find.h"

#include <string.h>

enum { MOST_DEPTH = 32, CELLS_PER_STEP = 32 };

static bool is_same_area(const struct om_cost_board *board, int cell, int x, int y)
{
    const uint8_t *colors = board->problem->colors;
    return omino_grid_cell(board->problem->target, x, y) &&
           (!colors || colors[cell] == colors[y * board->width + x]);
}

static bool find_areas(struct om_cost_board *board)
{
    static const int earlier[4][2] = {{-1, 0}, {0, -1}, {-1, -1}, {1, -1}};
    const omino_grid *target = board->problem->target;
    int *parents = om_allocate(board->cells, sizeof *parents);
    if (!parents)
        return false;
    for (int y = 0, cell = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++, cell++) {
            parents[cell] = cell;
            for (int i = 0; i < 2 << board->joins_at_corners && om_grid_get(target, x, y); i++)
                if (is_same_area(board, cell, x + earlier[i][0], y + earlier[i][1]))
                    om_unite(parents, cell, cell + earlier[i][1] * board->width + earlier[i][0]);
        }
    board->area_count = 1;
    for (int y = 0, cell = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++, cell++) {
            if (!om_grid_get(target, x, y))
                continue;
            int32_t *area = &board->area_of[om_root_of(parents, cell)];
            *area = *area ? *area : board->area_count++;
            board->area_of[cell] = *area;
        }
    free(parents);
    if (!OM_POOL_NEW(&board->pool, board->areas, board->area_count))
        return false;
    for (int cell = 0; cell < board->cells; cell++)
        board->areas[board->area_of[cell]].cells++;
    board->areas[0].is_settled = true;
    return true;
}

/* One sweep from the top left and one back give the distance in steps across and down. */
static void measure_depths(struct om_cost_board *board)
{
    uint8_t *depths = board->depths;
    for (int cell = 0; cell < board->cells; cell++)
        depths[cell] = MOST_DEPTH;
    for (int way = 1; way >= -1; way -= 2)
        for (int i = 0; i < board->cells; i++) {
            int cell = way > 0 ? i : board->cells - 1 - i;
            int x = cell % board->width, y = cell / board->width;
            bool is_inner = omino_grid_cell(board->problem->target, x - way, y) &&
                            omino_grid_cell(board->problem->target, x, y - way);
            int depth =
                is_inner ? 1 + OM_MIN(depths[cell - way], depths[cell - way * board->width]) : 0;
            depths[cell] = OM_MIN(depths[cell], depth);
        }
}

static void measure_pieces(struct om_cost_board *board)
{
    const struct om_cost_problem *problem = board->problem;
    const omino_pieces *pieces = problem->pieces;
    int largest = 1;
    for (const struct om_shape *it = pieces->shapes; it < pieces->shapes + pieces->shape_count;
         it++) {
        board->widest = OM_MAX(board->widest, it->width);
        board->tallest = OM_MAX(board->tallest, it->height);
        largest = OM_MAX(largest, it->cell_count);
    }
    board->joins_at_corners = om_has_corner_joins(pieces);
    board->most_dual = (int32_t)OM_MIN(4 * (int64_t)problem->coarse, OM_MOST_DUALS / largest);
    board->bare_price = board->bare_cost =
        problem->stains ? board->most_dual / 2 : board->most_dual;
    for (int piece = 0, supply = 0; piece <= pieces->piece_count; piece++) {
        while (supply < problem->supply_count && problem->supplies[supply].piece < piece)
            supply++;
        board->first_supply[piece] = supply;
    }
}

bool om_cost_board_build(struct om_cost_board *board, const struct om_cost_problem *problem,
                         struct om_run *run)
{
    const omino_grid *target = problem->target;
    *board = (struct om_cost_board){problem,
                                    run,
                                    om_cpu_level(),
                                    .width = target->width,
                                    .height = target->height,
                                    .cells = target->width * target->height};
    size_t entries = om_menu_plane(board, 1, 0);
    board->menu.layers =
        om_has_limits(board)
            ? (int)OM_MAX(OM_MIN(OM_MOST_LAYERS, OM_MAX_COSTED_PLACES / entries), 1)
            : 1;
    struct om_pool *pool = &board->pool;
    OM_POOL_NEW(pool, board->menu.supplies, entries * board->menu.layers);
    OM_POOL_NEW(pool, board->menu.costs, entries * board->menu.layers);
    OM_POOL_NEW(pool, board->first_supply, problem->pieces->piece_count + 1);
    OM_POOL_NEW(pool, board->duals, board->cells);
    OM_POOL_NEW(pool, board->depths, board->cells);
    OM_POOL_NEW(pool, board->cover, board->cells);
    OM_POOL_NEW(pool, board->area_of, board->cells);
    OM_POOL_NEW(pool, board->rents, problem->limit_count);
    OM_POOL_NEW(pool, board->speeds, problem->limit_count);
    OM_POOL_NEW(pool, board->surcharges, problem->limit_count);
    OM_POOL_NEW(pool, board->spare, problem->limit_count);
    if (pool->failed)
        return false;
    measure_pieces(board);
    if (problem->stains)
        measure_depths(board);
    for (int cell = 0; cell < board->cells; cell++)
        board->cover[cell].supply = OM_NO_SUPPLY;
    return find_areas(board);
}

struct om_cost_score om_take_stock(struct om_cost_board *board)
{
    const struct om_cost_problem *problem = board->problem;
    memcpy(board->spare, problem->limits, problem->limit_count * sizeof *board->spare);
    for (int area = 0; area < board->area_count; area++)
        board->areas[area].score = (struct om_cost_score){0};
    for (int cell = 0; cell < board->cells; cell++) {
        struct om_laid laid = board->cover[cell];
        struct om_cost_score *score = &board->areas[board->area_of[cell]].score;
        score->bare += laid.supply == OM_NO_SUPPLY;
        score->cost += laid.supply == OM_NO_SUPPLY ? om_exposure_of(board, cell) : 0;
        if (!om_is_anchor(problem->pieces, laid))
            continue;
        score->cost += om_cost_of(problem, om_corner_of(board, cell), laid.shape, laid.supply);
        om_take_copy(board, laid.supply, 1);
    }
    struct om_cost_score total = {0};
    for (struct om_area *it = board->areas + 1; it < board->areas + board->area_count; it++) {
        it->is_settled |= !om_has_limits(board) && !it->score.bare && it->score.cost <= it->bound;
        total.bare += it->score.bare;
        total.cost += it->score.cost;
    }
    board->steps += 1 + board->cells / CELLS_PER_STEP;
    return total;
}
