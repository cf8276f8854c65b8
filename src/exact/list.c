/* Lists the tilings as the tour meets them.
 *
 * Of the tilings that symmetries map onto each other, `unique` keeps the first. It need not store
 * any for that: two tilings are met in the order of their shapes at the first cell where they
 * differ, so a tiling is compared with its own images, and kept if none of them comes earlier. */
#include "base/error.h"
#include "base/memory.h"
#include "exact/puzzle.h"
#include "exact/search/tour.h"
#include "problem/score.h"

struct om_lister {
    struct om_puzzle *puzzle;
    bool unique;
    struct om_tour *tour;
    uint64_t *labels[2]; /* for each rank: what covers it in the tiling, and in an image of that */
    omino_tiling *tiling;
};

/* Labels rise in the order in which the walker tries shapes on a cell. */
static void label_cells(struct om_lister *lister, const struct om_symmetry *symmetry,
                        uint64_t *labels)
{
    const struct om_region *region = &lister->puzzle->region;
    for (int32_t i = 0; i < om_tour_piece_count(lister->tour); i++) {
        struct om_laid_shape laid =
            om_moved_shape(region, symmetry, om_tour_piece(lister->tour, i));
        const struct om_region_shape *shape = &region->shapes[laid.shape];
        for (int k = 0; k < shape->size; k++)
            labels[region->ranks[laid.corner + shape->offsets[k]]] =
                (uint64_t)laid.shape << 32 | (uint32_t)(INT32_MAX - laid.corner);
    }
}

static bool is_first_of_its_kind(struct om_lister *lister)
{
    const struct om_symmetries *group = &lister->puzzle->group;
    uint64_t *own = lister->labels[0], *image = lister->labels[1];
    label_cells(lister, &group->members[0], own);
    for (int member = 1; member < group->count; member++) {
        label_cells(lister, &group->members[member], image);
        int32_t rank = 0;
        while (rank < lister->puzzle->region.cell_count && own[rank] == image[rank])
            rank++;
        if (rank < lister->puzzle->region.cell_count && image[rank] < own[rank])
            return false;
    }
    return true;
}

static const omino_tiling *current_tiling(struct om_lister *lister)
{
    omino_tiling *tiling = lister->tiling;
    const struct om_region *region = &lister->puzzle->region;
    tiling->summary.pieces = 0;
    for (int32_t i = 0; i < om_tour_piece_count(lister->tour); i++)
        if (!region->shapes[om_tour_piece(lister->tour, i).shape].filler)
            tiling->placements[tiling->summary.pieces++] =
                om_region_placement(region, om_tour_piece(lister->tour, i));
    tiling->summary.seconds = om_run_seconds(lister->puzzle->run);
    om_cover_finish(lister->puzzle->problem, tiling);
    return tiling;
}

static bool prepare(struct om_lister *lister)
{
    struct om_puzzle *puzzle = lister->puzzle;
    struct om_region *region = &puzzle->region;
    for (int i = 0; i < 2 && lister->unique; i++)
        OM_POOL_NEW(&region->pool, lister->labels[i], region->cell_count);
    lister->tiling = om_tiling_new(puzzle->problem->target, puzzle->problem->pieces,
                                   om_region_most_pieces(region));
    lister->tour = om_tour_new(region, puzzle->run, puzzle->memory / 2);
    return lister->tiling && lister->tour && !region->pool.failed;
}

struct om_lister *om_lister_new(struct om_puzzle *puzzle, bool unique)
{
    struct om_lister *lister = om_duplicate(&(struct om_lister){puzzle, unique}, 1, sizeof *lister);
    if (lister && prepare(lister))
        return lister;
    om_lister_free(lister);
    return NULL;
}

const omino_tiling *om_lister_next(struct om_lister *lister)
{
    uint64_t steps = 0;
    while (om_tour_go(lister->tour, &steps, UINT64_MAX) == OM_TOUR_AT_TILING)
        if (!lister->unique || is_first_of_its_kind(lister))
            return current_tiling(lister);
    return NULL;
}

void om_lister_free(struct om_lister *lister)
{
    if (!lister)
        return;
    omino_tiling_free(lister->tiling);
    om_tour_free(lister->tour);
    free(lister);
}
