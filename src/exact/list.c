/* Lists tilings by walking, and remembers the boards that led to none, so that no dead end is
 * explored twice. Of the tilings that symmetries map onto each other, `unique` keeps the one that
 * the walk meets first, which it can tell without storing any. */
#include "base/bits.h"
#include "base/error.h"
#include "exact/memo.h"
#include "exact/puzzle.h"
#include "exact/walker.h"

enum { FIRST_MEMO_SIZE = 1 << 8, MAX_MEMO_SIZE = 1 << 24, NODES_PER_POLL = 1 << 10 };

struct level {
    struct om_choice choice;
    struct om_fingerprint board; /* before the choice */
    bool is_fruitful;
};

struct lister {
    struct om_puzzle puzzle;
    struct om_walker_tables tables;
    struct om_walker walker;
    struct level *levels;
    int32_t depth;
    struct om_memo dead_ends;
    uint64_t dead_end_count;
    uint64_t *labels[2]; /* for each rank: what covers it in the tiling, and in an image of that */
    omino_tiling *tiling;
    omino_tiling_fn *take;
    void *context;
};

/* Labels rise in the order in which the walker tries shapes on a cell. */
static void label_cells(struct lister *lister, const struct om_symmetry *symmetry, uint64_t *labels)
{
    const struct om_region *region = &lister->puzzle.region;
    for (int32_t i = 0; i < lister->depth; i++) {
        struct om_laid_shape laid = om_moved_shape(region, symmetry, lister->levels[i].choice.laid);
        const struct om_region_shape *shape = &region->shapes[laid.shape];
        for (int k = 0; k < shape->size; k++)
            labels[region->ranks[laid.corner + shape->offsets[k]]] =
                (uint64_t)laid.shape << 32 | (uint32_t)(INT32_MAX - laid.corner);
    }
}

static bool is_first_of_its_kind(struct lister *lister)
{
    const struct om_symmetries *group = &lister->puzzle.group;
    uint64_t *own = lister->labels[0], *image = lister->labels[1];
    label_cells(lister, &group->members[0], own);
    for (int member = 1; member < group->count; member++) {
        label_cells(lister, &group->members[member], image);
        int32_t rank = 0;
        while (rank < lister->puzzle.region.cell_count && own[rank] == image[rank])
            rank++;
        if (rank < lister->puzzle.region.cell_count && image[rank] < own[rank])
            return false;
    }
    return true;
}

/* False if the caller has had enough. */
static bool hand_over(struct lister *lister)
{
    const struct om_region *region = &lister->puzzle.region;
    if (lister->puzzle.options.unique && !is_first_of_its_kind(lister))
        return true;
    for (int32_t i = 0; i < lister->depth; i++) {
        struct om_laid_shape laid = lister->levels[i].choice.laid;
        lister->tiling->placements[i] = (struct om_placement){
            region->left + laid.corner % region->stride, region->top + laid.corner / region->stride,
            region->shapes[laid.shape].index};
    }
    lister->tiling->summary.pieces = lister->depth;
    lister->tiling->summary.seconds = om_run_seconds(&lister->puzzle.run);
    om_tiling_finish(lister->tiling);
    om_run_advance(&lister->puzzle.run, 1);
    return lister->take(lister->tiling, lister->context);
}

static struct om_fingerprint board_after(const struct om_region *region, const struct level *level)
{
    struct om_laid_shape laid = level->choice.laid;
    const struct om_region_shape *shape = &region->shapes[laid.shape];
    struct om_fingerprint board = level->board;
    for (int k = 0; k < shape->size; k++)
        om_fingerprint_add(&board, om_fingerprint_of(laid.corner + shape->offsets[k]), 1);
    if (region->stock[shape->piece] != OM_UNLIMITED)
        om_fingerprint_add(&board, om_fingerprint_of(region->spot_count + shape->piece), 1);
    return board;
}

/* If there is no memory for a larger memo, the small one still serves. */
static void remember_dead_end(struct lister *lister, struct om_fingerprint board)
{
    size_t size = lister->dead_ends.size;
    if (++lister->dead_end_count == size && size < MAX_MEMO_SIZE &&
        8 * size * sizeof(struct om_memo_entry) <= lister->puzzle.options.memory)
        om_memo_grow(&lister->dead_ends, 2 * size);
    om_memo_store(&lister->dead_ends, board, true);
}

/* Takes one step of the walk. False when the listing is over. */
static bool step(struct lister *lister)
{
    struct om_walker *walker = &lister->walker;
    struct level *level = &lister->levels[lister->depth - 1];
    if (!om_walker_lay_next(walker, &level->choice)) {
        if (--lister->depth == 0)
            return false;
        if (!level->is_fruitful)
            remember_dead_end(lister, level->board);
        level[-1].is_fruitful |= level->is_fruitful;
        om_walker_lift(walker, level[-1].choice.laid);
        return true;
    }
    if (walker->bare_count == 0) {
        level->is_fruitful = true;
        om_walker_lift(walker, level->choice.laid);
        return hand_over(lister) && !om_run_poll(&lister->puzzle.run);
    }
    struct om_fingerprint board = board_after(&lister->puzzle.region, level);
    if (om_memo_find(&lister->dead_ends, board, false))
        om_walker_lift(walker, level->choice.laid);
    else
        lister->levels[lister->depth++] =
            (struct level){om_walker_choice(walker, level->choice.rank), board};
    return true;
}

static bool prepare(struct lister *lister)
{
    struct om_region *region = &lister->puzzle.region;
    int32_t most_pieces = region->cell_count / region->smallest_size + 1;
    OM_POOL_NEW(&region->pool, lister->levels, most_pieces);
    for (int i = 0; i < 2 && lister->puzzle.options.unique; i++)
        OM_POOL_NEW(&region->pool, lister->labels[i], region->cell_count);
    lister->tiling = om_tiling_new(region->target, region->pieces, most_pieces);
    return lister->tiling && om_memo_reset(&lister->dead_ends, FIRST_MEMO_SIZE) &&
           om_walker_tables_build(&lister->tables, region) &&
           om_walker_start(&lister->walker, &lister->tables, &region->pool);
}

static omino_status list(struct lister *lister, omino_error *error)
{
    if (!prepare(lister))
        return om_no_memory(error);
    om_run_stage(&lister->puzzle.run, "listing", 0);
    if (lister->puzzle.region.cell_count == 0) {
        hand_over(lister);
        return OMINO_OK;
    }
    lister->depth = 1;
    for (uint64_t nodes = 1; step(lister); nodes++)
        if (nodes % NODES_PER_POLL == 0 && om_run_poll(&lister->puzzle.run))
            break;
    return om_puzzle_status(&lister->puzzle, "the list", error);
}

omino_status omino_list(const omino_grid *target, const omino_count_options *options,
                        const omino_run *run, omino_tiling_fn *take, void *context,
                        omino_error *error)
{
    struct lister lister = {.take = take, .context = context};
    omino_status status = om_puzzle_open(&lister.puzzle, target, options, run, error);
    if (status == OMINO_OK && !lister.puzzle.why_none)
        status = list(&lister, error);
    omino_tiling_free(lister.tiling);
    free(lister.dead_ends.entries);
    om_puzzle_close(&lister.puzzle);
    return status;
}
