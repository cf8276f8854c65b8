/* The coursework's classic methods: greedy scans, backtracking, and the selector between them. */
#include "tile/classic/classic_parts.h"

enum {
    SMALL_TARGET = 400, /* cells */
    SMALL_PUZZLE = 1024,
    PATIENCE = 20 * 1000 * 1000, /* steps without a better layout */
    SELECTOR_PATIENCE = 2 * 1000 * 1000
};

/* Up to this density a planted target falls into parts that are small themselves. */
static const double sparse = 0.4;

/* Scans greedily if `patience` is 0. */
static enum om_turn_result scan(struct om_inquiry *inquiry, uint64_t patience)
{
    const struct om_problem *problem = inquiry->problem;
    struct om_pool pool = {0};
    struct om_scan_board board;
    omino_tiling *cover = NULL;
    if (om_scan_board_init(&board, problem->target, problem->pieces, &pool))
        cover = patience ? om_tile_backtrack(&board, patience, inquiry)
                         : om_tile_greedy(&board, inquiry);
    om_pool_release(&pool);
    return om_offer(inquiry, cover) ? OM_IS_DONE : OM_LACKS_MEMORY;
}

static enum om_turn_result scan_greedily(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    return scan(inquiry, 0);
}

/* When only a perfect tiling will do and there is none, the cover deserves no more work. On a small
 * target a scan is over at once, so no budget cuts it short. On a large one the local search costs
 * little more, and does far better. */
static enum om_turn_result scan_once_refuted(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!inquiry->request.exact || !inquiry->proof.errors ||
        om_grid_count(inquiry->problem->target) > SMALL_PUZZLE)
        return OM_IS_DONE;
    uint64_t work = inquiry->request.work;
    inquiry->request.work = 0;
    enum om_turn_result result = scan_greedily(inquiry, turn);
    inquiry->request.work = work;
    return result;
}

static enum om_turn_result backtrack(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    return scan(inquiry, inquiry->request.outlasts_stalls ? UINT64_MAX : PATIENCE);
}

static enum om_turn_result backtrack_if_it_suits(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    const omino_grid *target = inquiry->problem->target;
    int64_t cells = om_grid_count(target);
    bool suits = cells <= SMALL_TARGET || (double)cells <= sparse * target->width * target->height;
    return suits ? scan(inquiry, SELECTOR_PATIENCE) : OM_IS_DONE;
}

const struct om_cover_method om_by_greedy = {scan_greedily};
const struct om_cover_method om_by_greedy_once_refuted = {scan_once_refuted};
const struct om_cover_method om_by_backtracking = {backtrack};
const struct om_cover_method om_by_short_backtracking = {backtrack_if_it_suits};
