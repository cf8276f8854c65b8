#include "exact/puzzle.h"

#include "base/bits.h"
#include "base/options.h"
#include "base/usable_memory.h"
#include "exact/count.h"
#include "exact/sums.h"

#include <math.h>

enum { MAX_LISTED_AREA = 1024 };

static const uint64_t most_default_memory = UINT64_C(3) << 30;

/* Black cells less white cells, on a chessboard. */
static int64_t imbalance(const struct om_region *region, const int32_t *spots, int32_t count)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < count; i++)
        sum += (spots[i] % region->stride + spots[i] / region->stride) % 2 ? 1 : -1;
    return sum;
}

/* Tries areas and colours on each part. These settle targets that are far too large to count. */
static const char *test_parts(const struct om_region *region)
{
    int64_t unit = 0;
    bool is_balanced = true;
    for (int i = 0; i < region->shape_count; i++) {
        unit = om_gcd(unit, region->shapes[i].size);
        is_balanced &= imbalance(region, region->shapes[i].offsets, region->shapes[i].size) == 0;
    }
    int32_t areas[MAX_LISTED_AREA + 1];
    om_piece_areas(region->pieces, region->stock, OM_MIN(region->cell_count, MAX_LISTED_AREA),
                   areas);
    for (int32_t part = 0; part < region->part_count; part++) {
        int32_t start = region->part_starts[part], area = region->part_starts[part + 1] - start;
        if (unit == 0 || area % unit || (area <= MAX_LISTED_AREA && areas[area] < 0))
            return region->part_count == 1
                       ? "no choice of the pieces has the target's area"
                       : "no choice of the pieces has the area of one of the target's parts";
        if (is_balanced && imbalance(region, region->spots + start, area) != 0)
            return "on a chessboard each piece covers both colours equally, but the target, or a "
                   "part of it, does not";
    }
    return NULL;
}

static const char *find_obstacle(const struct om_region *region)
{
    if (region->cell_count > 0 && region->shape_count == 0)
        return "no piece fits the target";
    if (om_stock_area(region->pieces, region->stock) < region->cell_count)
        return "the pieces that fit have fewer cells than the target";
    const char *obstacle = test_parts(region);
    if (!obstacle && !om_moments_agree(region->target, region->pieces, region->stock))
        return "colouring the cells in stripes shows that the pieces cannot add up to the target";
    return obstacle;
}

uint64_t om_count_default_memory(void)
{
    uint64_t half = om_usable_memory() / 2;
    return OM_MIN(half, most_default_memory);
}

omino_status om_puzzle_open(struct om_puzzle *puzzle, const omino_grid *target,
                            const omino_count_options *options, const omino_run *run,
                            omino_error *error)
{
    *puzzle = (struct om_puzzle){.options = OMINO_COUNT_DEFAULTS};
    omino_count_options *taken = &puzzle->options;
    OM_TRY(om_take_options(taken, sizeof *taken, options, error));
    if (target->colors)
        return om_bad_input(error, "the tilings of a mosaic cannot be counted or listed");
    OM_TRY(om_run_start(&puzzle->run, run, INFINITY, error));
    if (!taken->pieces && !(taken->pieces = puzzle->default_pieces = om_pieces_tetrominoes()))
        return om_no_memory(error);
    if (taken->memory == 0)
        taken->memory = om_count_default_memory();
    OM_TRY(om_region_build(&puzzle->region, target, taken->pieces, NULL, taken->memory, error));
    puzzle->why_none = find_obstacle(&puzzle->region);
    return om_find_symmetries(&puzzle->region, &puzzle->group) ? OMINO_OK : om_no_memory(error);
}

void om_puzzle_close(struct om_puzzle *puzzle)
{
    om_pool_release(&puzzle->region.pool);
    omino_pieces_free(puzzle->default_pieces);
}
