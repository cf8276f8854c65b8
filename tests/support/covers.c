#include "support/covers.h"

#include "omino/gen.h"
#include "support/check.h"

struct planted plant(int width, int height, double density, const char *pieces, uint64_t seed)
{
    struct planted planted = {read_puzzle("1x1", pieces)};
    omino_grid_free(planted.puzzle.target);
    omino_gen_options options = OMINO_GEN_DEFAULTS;
    options.density = density;
    options.pieces = planted.puzzle.pieces;
    omino_run run = OMINO_RUN_DEFAULTS;
    run.seed = seed;
    assert_ok(
        omino_gen(width, height, &options, &run, &planted.puzzle.target, &planted.solution, NULL));
    return planted;
}

void limit_to_planted(struct planted planted)
{
    omino_pieces *pieces = planted.puzzle.pieces;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        pieces->pieces[piece].stock = 0;
    for (int64_t i = 0; i < planted.solution->summary.pieces; i++)
        pieces->pieces[pieces->piece_of_shape[planted.solution->placements[i].shape]].stock++;
}

void planted_free(struct planted planted)
{
    puzzle_free(planted.puzzle);
    omino_tiling_free(planted.solution);
}

struct puzzle noise_puzzle(int side, int percent, const char *pieces, uint64_t seed)
{
    struct puzzle puzzle = read_puzzle("1x1", pieces);
    struct om_random random = om_random_from(seed);
    omino_grid_free(puzzle.target);
    puzzle.target = noisy_target(&random, side, side, percent);
    return puzzle;
}

omino_run untimed_run(int threads, uint64_t work)
{
    omino_run run = OMINO_RUN_DEFAULTS;
    run.threads = threads;
    run.work = work ? work : 1000000000;
    return run;
}

omino_tiling *checked_tiling(struct puzzle puzzle, bool overhang, const omino_run *run)
{
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.overhang = overhang;
    options.pieces = puzzle.pieces;
    omino_tiling *tiling;
    assert_ok(omino_tile(puzzle.target, &options, run, &tiling, NULL));
    const omino_summary *summary = omino_tiling_summary(tiling);
    assert_int_equal(recount_errors(puzzle, tiling->placements, summary->pieces, overhang),
                     summary->errors);
    assert_in_range(summary->lower_bound, 0, summary->errors);
    assert_int_equal(summary->optimal, summary->errors == summary->lower_bound);
    return tiling;
}

omino_summary checked_cover(struct puzzle puzzle, bool overhang, uint64_t work)
{
    omino_run run = untimed_run(1, work);
    omino_tiling *tiling = checked_tiling(puzzle, overhang, &run);
    omino_summary summary = tiling->summary;
    omino_tiling_free(tiling);
    return summary;
}
