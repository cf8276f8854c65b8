#include "costs/first_cover.h"

enum { CHOICES_PER_STEP = 16 };

struct choice {
    int corner, shape, supply;
    int64_t cost;
};

static bool fits(const struct om_cost_board *board, const struct om_shape *shape, int x, int y)
{
    if (x < 0 || x + shape->width > board->width || y + shape->height > board->height)
        return false;
    int corner = y * board->width + x, area = board->area_of[corner + shape->cells[0].x];
    for (int k = 0; k < shape->cell_count; k++) {
        int cell = corner + shape->cells[k].y * board->width + shape->cells[k].x;
        if (board->area_of[cell] != area || board->cover[cell].supply != OM_NO_SUPPLY)
            return false;
    }
    return area;
}

/* Its supply is OM_NO_SUPPLY if there is none. */
static struct choice choose_supply(const struct om_cost_board *board, struct om_placement at)
{
    const struct om_cost_problem *problem = board->problem;
    const struct om_shape *shape = &problem->pieces->shapes[at.shape];
    struct choice best = {at.y * board->width + at.x, at.shape, OM_NO_SUPPLY, INT32_MAX};
    if (!fits(board, shape, at.x, at.y))
        return best;
    int piece = problem->pieces->piece_of_shape[at.shape];
    for (int supply = board->first_supply[piece]; supply < board->first_supply[piece + 1];
         supply++) {
        if ((problem->colors &&
             problem->supplies[supply].color != problem->colors[best.corner + shape->cells[0].x]) ||
            !om_is_spare(board, supply))
            continue;
        int32_t cost = om_cost_of(problem, best.corner, at.shape, supply);
        if (cost < best.cost)
            best = (struct choice){best.corner, at.shape, supply, cost};
    }
    return best;
}

static void lay(struct om_cost_board *board, struct choice choice)
{
    if (choice.supply == OM_NO_SUPPLY)
        return;
    om_lay(board->problem, board->cover, choice.corner, choice.shape, choice.supply);
    om_take_copy(board, choice.supply, 1);
}

void om_lay_tiling(struct om_cost_board *board, const omino_tiling *tiling)
{
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        lay(board, choose_supply(board, tiling->placements[i]));
    board->steps += tiling->summary.pieces;
}

void om_lay_greedily(struct om_cost_board *board)
{
    const omino_pieces *pieces = board->problem->pieces;
    for (int cell = 0; cell < board->cells; cell++) {
        if (!board->area_of[cell] || board->cover[cell].supply != OM_NO_SUPPLY)
            continue;
        struct choice best = {.supply = OM_NO_SUPPLY, .cost = 1};
        for (int shape = 0, best_size = 0; shape < pieces->shape_count; shape++) {
            int size = pieces->shapes[shape].cell_count;
            struct choice choice = choose_supply(
                board, (struct om_placement){cell % board->width - pieces->shapes[shape].cells[0].x,
                                             cell / board->width, shape});
            int64_t saving = best.cost * size - choice.cost * best_size;
            if (choice.supply != OM_NO_SUPPLY && (saving > 0 || (!saving && size > best_size))) {
                best = choice;
                best_size = size;
            }
        }
        lay(board, best);
        board->steps += 1 + pieces->shape_count / CHOICES_PER_STEP;
    }
}

void om_lift_excess(struct om_cost_board *board)
{
    for (int cell = 0; cell < board->cells; cell++) {
        struct om_laid laid = board->cover[cell];
        if (!om_is_anchor(board->problem->pieces, laid))
            continue;
        const int *limits = board->problem->supplies[laid.supply].limits;
        if (board->spare[limits[0]] >= 0 && board->spare[limits[1]] >= 0)
            continue;
        om_take_copy(board, laid.supply, -1);
        om_lay(board->problem, board->cover, om_corner_of(board, cell), laid.shape, OM_NO_SUPPLY);
        lay(board, choose_supply(board, (struct om_placement){cell % board->width - laid.offset.x,
                                                              cell / board->width, laid.shape}));
    }
}
