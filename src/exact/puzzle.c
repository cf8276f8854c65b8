/* Counts a puzzle's tilings by sweeps, part by part and symmetry by symmetry.
 *
 * A piece that joins at its edges lies within one part of the target. If none can run out, the
 * parts are independent and their counts multiply.
 *
 * The number of tilings up to symmetry is, by Burnside's lemma, the mean over the symmetries of the
 * number of tilings that each keeps. That is exact however many tilings are symmetric. */
#include "exact/puzzle.h"

#include "base/error.h"

#include <math.h>

enum { IDENTITY }; /* among the members of the group of symmetries */

omino_status om_puzzle_open(struct om_puzzle *puzzle, const struct om_problem *problem,
                            struct om_symmetry_rules rules, struct om_run *run, uint64_t memory,
                            omino_error *error)
{
    *puzzle = (struct om_puzzle){run, memory, problem};
    OM_TRY(
        om_region_build(&puzzle->region, problem, (struct om_region_limits){memory}, run, error));
    return om_find_symmetries(&puzzle->region, rules, &puzzle->group) ? OMINO_OK
                                                                      : om_no_memory(error);
}

void om_puzzle_close(struct om_puzzle *puzzle)
{
    om_sweep_free(puzzle->sweep);
    om_region_release(&puzzle->region);
}

/* A symmetry may map a part onto others. The first of them then decides for all, and must be kept
 * by the power of the symmetry that brings it back. NULL for a part that is not the first. */
static const struct om_symmetry *symmetry_of_part(const struct om_puzzle *puzzle,
                                                  const struct om_symmetry *symmetry, int32_t part)
{
    const struct om_region *region = &puzzle->region;
    int32_t first = region->part_starts[part], spot = region->spots[first];
    for (int power = 1;; power++) {
        spot = om_moved_spot(region, symmetry, spot);
        if (region->ranks[spot] < first)
            return NULL;
        if (region->ranks[spot] < region->part_starts[part + 1])
            return power == 1   ? symmetry
                   : power == 2 ? symmetry->twice
                                : &puzzle->group.members[IDENTITY];
    }
}

/* Small parts come first, so one without a tiling usually spares the work on large ones. */
static omino_status sweep_parts(struct om_puzzle *puzzle, const struct om_symmetry *symmetry,
                                struct om_natural *product, omino_error *error)
{
    const struct om_region *region = &puzzle->region;
    const uint64_t one = 1;
    struct om_natural factor = {0};
    omino_status status = om_natural_set(product, &one, 1) ? OMINO_OK : om_no_memory(error);
    for (int32_t part = 0; part < region->part_count && product->length && status == OMINO_OK;
         part++) {
        struct om_sweep_job job = {region->part_starts[part], region->part_starts[part + 1],
                                   symmetry_of_part(puzzle, symmetry, part), INFINITY};
        if (!job.symmetry) {
            om_run_advance(puzzle->run, job.end - job.first);
            continue;
        }
        status = om_sweep_count(puzzle->sweep, job, &factor, error);
        if (status == OMINO_OK && !om_natural_multiply(product, &factor))
            status = om_no_memory(error);
    }
    om_natural_free(&factor);
    return status;
}

/* Counts the tilings that a symmetry keeps. */
static omino_status sweep(struct om_puzzle *puzzle, int member, double patience,
                          struct om_natural *count, omino_error *error)
{
    const struct om_symmetry *symmetry = &puzzle->group.members[member];
    if (!puzzle->sweep &&
        !(puzzle->sweep = om_sweep_new(&puzzle->region, puzzle->run, puzzle->memory)))
        return om_no_memory(error);
    om_run_stage(puzzle->run, member == IDENTITY ? "counting" : "counting the symmetric tilings",
                 puzzle->region.cell_count);
    if (!puzzle->region.is_limited && !puzzle->region.joins_at_corners)
        return sweep_parts(puzzle, symmetry, count, error);
    struct om_sweep_job job = {0, puzzle->region.cell_count, symmetry, patience};
    return om_sweep_count(puzzle->sweep, job, count, error);
}

omino_status om_puzzle_sweep(struct om_puzzle *puzzle, double patience, struct om_natural *count,
                             omino_error *error)
{
    return sweep(puzzle, IDENTITY, patience, count, error);
}

omino_status om_puzzle_count_unique(struct om_puzzle *puzzle, const struct om_natural *all,
                                    struct om_natural *unique, omino_error *error)
{
    struct om_natural kept = {0};
    omino_status status = om_natural_add(unique, all) ? OMINO_OK : om_no_memory(error);
    for (int member = 1; member < puzzle->group.count && status == OMINO_OK; member++) {
        status = sweep(puzzle, member, INFINITY, &kept, error);
        if (status == OMINO_OK && !om_natural_add(unique, &kept))
            status = om_no_memory(error);
    }
    om_natural_divide(unique, puzzle->group.count);
    om_natural_free(&kept);
    return status;
}
