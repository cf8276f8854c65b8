/* The state that the parts of the search share.
 *
 * Each cell has a dual value, and each limit a rent, which is its Lagrange multiplier. A
 * placement's loss, or reduced cost, is its cost plus its rents less the duals of its cells. Every
 * cover of the same cells pays the same duals, so losses rank covers as costs do. */
#ifndef OM_COSTS_BOARD_H
#define OM_COSTS_BOARD_H

#include "base/cpu.h"
#include "base/memory.h"
#include "base/run.h"
#include "costs/costs.h"

/* No sum of duals, nor of a supply's rents, is larger. So losses fit 32 bits. */
enum { OM_MOST_DUALS = 1 << 29 };

/* A bare cell at this depth costs as much as the worst of colours. */
enum { OM_DEPTHS_PER_COARSE = 16 };

/* With limits, so many supplies compete for a placement, if there is room for them. */
enum { OM_MOST_LAYERS = 3 };

/* For each placement, its few cheapest supplies at the present rents. Both arrays are by layer,
 * shape and corner. A placement that does not fit has OM_NO_SUPPLY. */
struct om_menu {
    int layers;
    uint16_t *supplies;
    int32_t *costs;
};

struct om_cost_board {
    const struct om_cost_problem *problem;
    struct om_run *run;
    enum om_cpu cpu;
    struct om_pool pool;
    uint64_t steps, last_step; /* of this round, and the most that the work budget allows */

    int width, height, cells;
    int widest, tallest; /* of the shapes */
    int32_t bare_cost;   /* what a bare cell counts for beside losses */
    int32_t most_dual;   /* either way */
    int *first_supply;   /* of each piece, and of the end */
    struct om_menu menu;

    uint8_t *depths; /* each cell's distance from the outline, up to a limit; 0 without stains */
    int32_t *duals, *rents;
    float *speeds;       /* the last step of each rent, as a multiple of the heat */
    const int32_t *pens; /* NULL; or each cell's window from 1, and 0 if that does not free it */
    struct om_laid *cover;
    int64_t *spare;      /* what the cover leaves of each limit; below 0 only in soft passes */
    int64_t *surcharges; /* for each limit: what a soft pass pays for a copy beyond it */
    int64_t bare_price;  /* and for a bare cell; outside soft passes it is `bare_cost` */

    /* No placement lies on two areas. Without limits they are independent problems. */
    int32_t *area_of; /* each cell's, from 1; 0 outside the target */
    struct om_area {
        int cells;
        bool is_settled; /* its cover is proved best */
        int64_t bound;   /* on the cost of covering all its cells */
        struct om_cost_score score;
    } * areas;
    int area_count;
    bool joins_at_corners;
};

/* With an empty cover and an empty menu. Release its pool, after a failure too. False when memory
 * runs out. */
bool om_cost_board_build(struct om_cost_board *board, const struct om_cost_problem *problem,
                         struct om_run *run);

/* Scores the cover and each area, settles those that have reached their bounds, and counts what is
 * spare. */
struct om_cost_score om_take_stock(struct om_cost_board *board);

static inline bool om_board_goes_on(const struct om_cost_board *board)
{
    return board->steps < board->last_step && !om_run_poll(board->run);
}

/* What a bare cell adds to the cost of a cover. */
static inline int32_t om_exposure_of(const struct om_cost_board *board, int cell)
{
    return board->depths[cell] * (board->problem->coarse / OM_DEPTHS_PER_COARSE);
}

static inline bool om_has_limits(const struct om_cost_board *board)
{
    return board->problem->limit_count > 1;
}

static inline size_t om_menu_plane(const struct om_cost_board *board, int layer, int shape)
{
    return ((size_t)layer * board->problem->pieces->shape_count + shape) * board->cells;
}

static inline int32_t om_rent_of(const struct om_cost_board *board, int supply)
{
    const int *limits = board->problem->supplies[supply].limits;
    return board->rents[limits[0]] + board->rents[limits[1]];
}

static inline bool om_is_spare(const struct om_cost_board *board, int supply)
{
    const int *limits = board->problem->supplies[supply].limits;
    return board->spare[limits[0]] > 0 && board->spare[limits[1]] > 0;
}

/* Takes a copy from a supply, or with -1 gives one back. Gives the surcharge on that copy. */
static inline int64_t om_take_copy(struct om_cost_board *board, int supply, int copies)
{
    int64_t surcharge = 0;
    for (int i = 0; i < OM_LIMITS_PER_SUPPLY; i++) {
        int limit = board->problem->supplies[supply].limits[i];
        if (limit == OM_NO_LIMIT)
            continue;
        surcharge += board->spare[limit] <= -(copies < 0) ? board->surcharges[limit] : 0;
        board->spare[limit] -= copies;
    }
    return surcharge;
}

/* The top left of the box of the piece on a cell. */
static inline int om_corner_of(const struct om_cost_board *board, int cell)
{
    return cell - board->cover[cell].offset.y * board->width - board->cover[cell].offset.x;
}

#endif
