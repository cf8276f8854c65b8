/* The coursework's classic methods: greedy scans, backtracking, and the selector between them. */
#include "tile/classic/classic_parts.h"

#include "base/bits.h"
#include "tile/classic/greedy.h"

enum {
    SMALL_TARGET = 400, /* cells */
    SMALL_PUZZLE = 1024,
    STRIP_WIDTH = 16,
    LONG_STRIP = 4096,
    FEW_OPTIONS = 1 << 24, /* on all cells together */
    MANY_OPTIONS = 1 << 30,
    PATIENCE = 20 * 1000 * 1000, /* steps without a better layout */
    SELECTOR_PATIENCE = 2 * 1000 * 1000
};

/* Up to this density a planted target falls into parts that are small themselves. */
static const double sparse = 0.4;

/* A scan that must not be cut short goes on for this many seconds after the time is up. */
static const double grace = 0.5;

/* Scans greedily if `patience` is 0. NULL when memory runs out. */
static omino_tiling *complete(struct om_inquiry *inquiry, struct om_draft *draft, uint64_t patience)
{
    struct om_pool pool = {0};
    struct om_scan_board board;
    omino_tiling *cover = NULL;
    if (om_scan_board_init(&board, draft, &pool))
        cover = patience ? om_tile_backtrack(&board, patience, inquiry)
                         : om_tile_greedy(&board, inquiry);
    om_pool_release(&pool);
    return cover;
}

bool om_offer_completed(struct om_inquiry *inquiry, struct om_draft *draft)
{
    struct om_run *run = inquiry->run;
    struct om_inquiry unhurried = {
        inquiry->problem, {inquiry->request.exact}, run, .proof = inquiry->proof};
    double limit = om_run_extend(run, grace);
    omino_tiling *cover = complete(&unhurried, draft, 0);
    om_run_resume(run, limit);
    return om_offer(inquiry, cover);
}

static enum om_turn_result scan(struct om_inquiry *inquiry, uint64_t patience, bool is_unhurried)
{
    struct om_pool pool = {0};
    struct om_draft draft;
    bool has_memory = om_draft_build(&draft, inquiry->problem, &pool) &&
                      (is_unhurried ? om_offer_completed(inquiry, &draft)
                                    : om_offer(inquiry, complete(inquiry, &draft, patience)));
    om_pool_release(&pool);
    return has_memory ? OM_IS_DONE : OM_LACKS_MEMORY;
}

static enum om_turn_result scan_greedily(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    return scan(inquiry, 0, false);
}

/* With flexible pieces the local search does far better, and mostly ends at the optimum. So it goes
 * first, unless a limit is likely to cut it short or the cover deserves no work. */
static bool yields_to_local_search(const struct om_inquiry *inquiry)
{
    const struct om_facts *facts = &inquiry->facts;
    const omino_grid *target = inquiry->problem->target;
    bool is_refuted = inquiry->proof.errors;
    bool is_strip =
        OM_MIN(target->width, target->height) <= STRIP_WIDTH && facts->cells > LONG_STRIP;
    int64_t options = facts->cells * om_cells_of_all_shapes(inquiry->problem->pieces);
    if ((om_is_refuted(inquiry) && facts->cells <= SMALL_PUZZLE) || inquiry->request.spare ||
        om_problem_features(inquiry->problem) || om_leaves_it_to_piece_beam(inquiry))
        return false;
    return facts->is_flexible && !inquiry->request.work && !(is_strip && facts->is_plain) &&
           options <= (is_refuted ? FEW_OPTIONS : MANY_OPTIONS);
}

/* The floor under `best`, which no limit on the work takes away. */
static enum om_turn_result scan_for_best(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!turn->round && !inquiry->best && yields_to_local_search(inquiry))
        return OM_WANTS_ANOTHER_TURN;
    return scan(inquiry, 0, true);
}

static enum om_turn_result backtrack(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    return scan(inquiry, inquiry->request.outlasts_stalls ? UINT64_MAX : PATIENCE, false);
}

static enum om_turn_result backtrack_if_it_suits(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    const omino_grid *target = inquiry->problem->target;
    int64_t cells = om_grid_count(target);
    bool suits = cells <= SMALL_TARGET || (double)cells <= sparse * target->width * target->height;
    return suits ? scan(inquiry, SELECTOR_PATIENCE, false) : OM_IS_DONE;
}

const struct om_cover_method om_by_greedy = {scan_greedily, .handles = OM_CORNER_JOINS};
const struct om_cover_method om_by_greedy_floor = {scan_for_best, .saves_pieces = true,
                                                   .is_owed = true, .handles = OM_CORNER_JOINS};
const struct om_cover_method om_by_backtracking = {backtrack};
const struct om_cover_method om_by_short_backtracking = {backtrack_if_it_suits};
