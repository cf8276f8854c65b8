/* The passes that prove things, each against a naive twin. */
#include "base/error.h"
#include "problem/arguments.h"
#include "support/check.h"
#include "support/covers.h"
#include "tile/bound/bounds.h"
#include "tile/bound/bridges.h"
#include "tile/bound/duals.h"
#include "tile/bound/lp_cuts.h"
#include "tile/cover/peel.h"
#include "tile/cover/perfect.h"
#include "tile/prune/windows.h"
#include "tile/tools.h"
#include "tile/view.h"

#include <math.h>

struct bench {
    struct om_run run;
    struct om_pool pool;
    struct om_problem problem;
    struct om_facts facts;
    struct om_catalog catalog;
    struct om_tile_board board;
    struct om_bounds bounds;
};

static void set_up(struct bench *bench, struct puzzle puzzle, bool overhang)
{
    *bench = (struct bench){.problem = {puzzle.target, puzzle.pieces, overhang}};
    assert_ok(om_run_start(&bench->run, NULL, INFINITY, NULL));
    require(om_catalog_build(&bench->catalog, puzzle.pieces, &bench->pool));
    require(om_tile_board_build(&bench->board, &bench->problem, &bench->catalog, &bench->run,
                                &bench->pool));
    require(om_facts_build(&bench->facts, &bench->problem, &bench->pool));
    require(om_bounds_build(&bench->bounds, &bench->board, &bench->facts, &bench->pool));
}

static void tear_down(struct bench *bench)
{
    om_tools_release(&bench->board);
    om_tile_board_drop_options(&bench->board);
    om_pool_release(&bench->pool);
}

/* Target cells less other cells under an option of cell (x, y); 0 if it may not lie there. */
static int naive_gain(const struct om_tile_board *board, int x, int y, int option)
{
    const struct om_option *it = &board->catalog->options[option];
    const struct om_shape *shape = &board->catalog->pieces->shapes[it->shape];
    int gain = 0;
    for (int k = 0; k < shape->cell_count; k++) {
        int column = x + shape->cells[k].x - shape->cells[option - it->first].x;
        int row = y + shape->cells[k].y - shape->cells[option - it->first].y;
        bool wanted = omino_grid_cell(board->target, column, row);
        if (column < 0 || row < 0 || column >= board->width || row >= board->height ||
            (!wanted && !board->overhang))
            return 0;
        gain += wanted ? 1 : -1;
    }
    return gain;
}

static void options_are_the_placements_that_gain(void **state)
{
    (void)state;
    for (int round = 0; round < 4; round++) {
        struct puzzle puzzle = noise_puzzle(262, 70, round < 2 ? "T,I" : "2x3,1x7,1x1", round);
        struct bench bench;
        set_up(&bench, puzzle, round % 2);
        struct om_tile_board *board = &bench.board;
        om_find_all_options(board);
        OM_FOR_EACH_CELL (cell, board, om_whole_board(board)) {
            int x = om_column_of(board, cell), y = om_row_of(board, cell);
            for (int option = 1; option < bench.catalog.option_count; option++)
                require(om_set_has(om_options_at(board, cell), option) ==
                        (naive_gain(board, x, y, option) > 0));
        }
        tear_down(&bench);
        puzzle_free(puzzle);
    }
}

/* Gives the options that are left. */
static int64_t prune_planted(struct planted planted, bool probes)
{
    struct bench bench;
    set_up(&bench, planted.puzzle, false);
    struct om_tile_board *board = &bench.board;
    assert_int_equal(bench.bounds.errors, 0);
    board->probes = probes;
    om_find_options(board, board->target, OM_PRUNED);
    for (int64_t p = 0; p < planted.solution->summary.pieces; p++) {
        struct om_placement at = planted.solution->placements[p];
        const struct om_shape *shape = &planted.puzzle.pieces->shapes[at.shape];
        for (int k = 0; k < shape->cell_count; k++) {
            int cell = om_cell_at(board, at.x + shape->cells[k].x, at.y + shape->cells[k].y);
            require(
                om_set_has(om_options_at(board, cell), bench.catalog.first_of_shape[at.shape] + k));
        }
    }
    int64_t options = 0;
    OM_FOR_EACH_CELL (cell, board, om_whole_board(board))
        options += om_set_count(om_options_at(board, cell), bench.catalog.words);
    tear_down(&bench);
    return options;
}

static void pruning_keeps_the_planted_tiling(void **state)
{
    (void)state;
    static const char *const sets[] = {ALL_SHAPES, NO_O_OR_I, "pentominoes", "dominoes", "2x3,L3",
                                       "L4",       "T"};
    for (size_t i = 0; i < 2 * OM_LENGTH(sets); i++) {
        struct planted planted = plant(280, 270, i % 2 ? 0.5 : 0.6, sets[i / 2], i);
        require(prune_planted(planted, false) > 0);
        planted_free(planted);
    }
}

static void probes_keep_it_and_drop_more(void **state)
{
    (void)state;
    static const char *const sets[] = {"L4", "T,L", "L4,S4,I,O", "L3", "P5,L5,Y5"};
    for (size_t i = 0; i < OM_LENGTH(sets); i++) {
        struct planted planted = plant(i ? 50 : 270, 40, 0.74, sets[i], i);
        require(prune_planted(planted, true) < prune_planted(planted, false));
        planted_free(planted);
    }
}

/* Each part has a size that 4 divides, and both together are even in stripes. */
static void a_part_of_the_wrong_weight_is_flawed(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("######.######/######.######", "L4");
    struct bench bench;
    set_up(&bench, puzzle, false);
    require(bench.facts.parts.parts[0].flawed && bench.facts.parts.parts[1].flawed);
    tear_down(&bench);
    puzzle_free(puzzle);
}

static int flood(omino_grid *grid, int x, int y)
{
    if (!omino_grid_cell(grid, x, y))
        return 0;
    om_grid_row(grid, y)[x >> 6] ^= UINT64_C(1) << (x & 63);
    return 1 + flood(grid, x + 1, y) + flood(grid, x - 1, y) + flood(grid, x, y + 1) +
           flood(grid, x, y - 1);
}

static void parts_agree_with_a_flood_fill(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int width = 60; width < 132; width++) {
        omino_grid *grid = noisy_target(&random, width, 12, 20 + width % 80);
        struct om_pool pool = {0};
        struct om_parts parts;
        require(om_parts_find(&parts, grid, &pool));
        int found = 0;
        for (int cell = 0; cell < 12 * width; cell++)
            if (om_grid_get(grid, cell % width, cell / width))
                assert_int_equal(parts.parts[found++].size,
                                 flood(grid, cell % width, cell / width));
        assert_int_equal(found, parts.count);
        om_pool_release(&pool);
        omino_grid_free(grid);
    }
}

static void add_every_bound(struct bench *bench)
{
    struct om_tile_board *board = &bench->board;
    struct om_proof proof = {0};
    om_argue(&bench->facts, UINT64_MAX, &proof);
    om_bounds_raise(&bench->bounds, proof.errors);
    om_cover_perfectly(board, &bench->facts.parts, 100000, false);
    om_find_all_options(board);
    om_peel(board, board->target, &(struct om_peel_rules){.search = {30, .trades = true}});
    require(om_bounds_add_groups(&bench->bounds) && om_bounds_add_flaws(&bench->bounds));
    om_groups_recount(&bench->bounds.groups, board);
    om_bounds_add_duals(&bench->bounds, 40);
}

/* The exact solver takes no part here, so it cannot hide a bound that is too high. */
static void no_bound_exceeds_the_optimum(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    int tight = 0, rounds = 3000;
    for (int round = 0; round < rounds; round++) {
        struct puzzle puzzle = random_puzzle(&random, 25);
        struct bench bench;
        set_up(&bench, puzzle, round % 2);
        add_every_bound(&bench);
        om_groups_recount(&bench.bounds.groups, &bench.board);
        om_bounds_add_cuts(&bench.bounds, 200000);
        int optimum = naive_best_cover(puzzle, round % 2).errors;
        assert_in_range(bench.bounds.errors, 0, optimum);
        tight += bench.bounds.errors == optimum;
        tear_down(&bench);
        puzzle_free(puzzle);
    }
    assert_true(tight > rounds * 3 / 4);
}

static int sum_of_bridge_bounds(struct bench *bench, int *above_sizes)
{
    struct om_groups *groups = &bench->bounds.groups;
    om_find_all_options(&bench->board);
    require(om_bounds_add_groups(&bench->bounds));
    int sum = 0;
    for (const struct om_group *it = groups->groups; it < groups->groups + groups->count; it++) {
        int bound = om_bridge_bound(&bench->board, &bench->facts.parts, groups->cells + it->first,
                                    it->size, it->size);
        *above_sizes += bound > it->bound;
        sum += OM_MAX(bound, it->bound);
    }
    return sum;
}

/* The larger targets have more parts than the table has digits. */
static void bridges_never_exceed_the_optimum(void **state)
{
    (void)state;
    static const char *const sets[] = {"tetrominoes", "T,L", "trominoes", "P5,L5", "2x4,L4"};
    int above_sizes = 0;
    for (int round = 0; round < 600; round++) {
        bool is_small = round % 30 >= 5;
        struct puzzle puzzle = noise_puzzle(is_small ? 5 : 11, 45, sets[round % 5], round);
        struct bench bench;
        set_up(&bench, puzzle, true);
        int64_t errors = is_small ? naive_best_cover(puzzle, true).errors
                                  : checked_cover(puzzle, true, 20000).errors;
        assert_in_range(sum_of_bridge_bounds(&bench, &above_sizes), 0, errors);
        tear_down(&bench);
        puzzle_free(puzzle);
    }
    assert_true(above_sizes > 20);
}

static void assert_no_placement_profits(const struct bench *bench, int cell, int option)
{
    const struct om_tile_board *board = &bench->board;
    struct om_footprint piece = om_footprint_of(board, cell, option);
    int64_t total = 0;
    for (int k = 0; k < piece.size; k++) {
        int other = piece.anchor + piece.offsets[k];
        bool wanted = board->cells[other].flags & OM_TARGET;
        total += wanted ? bench->bounds.duals[other] : -OM_DUAL_UNIT;
        require(!wanted ||
                bench->bounds.groups.group_of[other] == bench->bounds.groups.group_of[cell]);
    }
    require(total <= 0 && bench->bounds.duals[cell] <= OM_DUAL_UNIT);
}

static void duals_and_groups_hold_across_blocks(void **state)
{
    (void)state;
    for (int round = 0; round < 4; round++) {
        struct puzzle puzzle = noise_puzzle(140, 60, round < 2 ? "tetrominoes" : "P5,1x3", round);
        struct bench bench;
        set_up(&bench, puzzle, round % 2);
        add_every_bound(&bench);
        const struct om_tile_board *board = &bench.board;
        int64_t total = 0;
        OM_FOR_EACH_CELL (cell, board, om_whole_board(board)) {
            int x = om_column_of(board, cell), y = om_row_of(board, cell);
            total += bench.bounds.duals[cell];
            for (int option = 1; option < bench.catalog.option_count; option++)
                if (om_grid_get(puzzle.target, x, y) && naive_gain(board, x, y, option) > 0)
                    assert_no_placement_profits(&bench, cell, option);
        }
        assert_in_range(total / OM_DUAL_UNIT, 50, bench.bounds.errors);
        tear_down(&bench);
        puzzle_free(puzzle);
    }
}

static void assert_cover_keeps_cut(const struct om_lp_cut *cut, const bool *is_laid)
{
    int weight = 0, count = 0;
    for (const struct om_cut_term *it = cut->terms; it < cut->terms + cut->term_count; it++) {
        weight += is_laid[it->column] * it->weight;
        count += is_laid[it->column] * it->count;
    }
    require(count <= cut->most);
    assert_int_equal(weight - cut->least, OM_CUT_UNIT * (cut->most - count));
}

/* The shares start as the cover, which is whole. */
static void a_whole_cover_keeps_every_cut_in_both_forms(void **state)
{
    (void)state;
    static const char *const sets[] = {"tetrominoes", "trominoes", "P5,L4"};
    int top_rank = 0;
    for (int round = 0; round < 6; round++) {
        struct puzzle puzzle = noise_puzzle(22, 55, sets[round % 3], round);
        struct bench bench;
        set_up(&bench, puzzle, round < 3);
        add_every_bound(&bench);
        struct om_block block = {&bench.board, .step_limit = UINT64_MAX};
        struct om_lp lp;
        require(om_lp_build(&lp, &block, (struct om_rectangle){2, 0, 22, 19}, bench.bounds.duals));
        bool *is_laid = om_pool_allocate(&bench.pool, lp.column_count, sizeof *is_laid);
        for (int column = 0; column < lp.column_count; column++)
            is_laid[column] = om_lp_column_at(&lp, column)->share > 0;
        for (int cuts = 0; cuts < 5; cuts++) {
            om_lp_solve(&lp, 30);
            require(om_lp_renew_cuts(&lp) >= 0);
            for (const struct om_lp_cut *cut = lp.cuts; cut < lp.cuts + lp.cut_count; cut++) {
                assert_cover_keeps_cut(cut, is_laid);
                top_rank = OM_MAX(top_rank, cut->rank);
            }
        }
        om_lp_release(&lp);
        tear_down(&bench);
        puzzle_free(puzzle);
    }
    assert_true(top_rank > 1);
}

static void cuts_raise_the_bound_across_blocks(void **state)
{
    (void)state;
    struct puzzle puzzle = noise_puzzle(70, 50, "tetrominoes", 1);
    struct bench bench;
    set_up(&bench, puzzle, true);
    add_every_bound(&bench);
    int64_t by_duals = bench.bounds.errors;
    om_bounds_add_cuts(&bench.bounds, 250000);
    assert_in_range(bench.bounds.errors, by_duals + by_duals / 25,
                    checked_cover(puzzle, true, 300000).errors);
    tear_down(&bench);
    puzzle_free(puzzle);
}

static void a_view_leaves_the_options_that_fit(void **state)
{
    (void)state;
    static const char *const sets[] = {"tetrominoes", "dominoes", "1x1,1x3,2x4,L3"};
    struct om_tile_cell is_target = {.flags = OM_TARGET};
    for (size_t i = 0; i < OM_LENGTH(sets); i++) {
        struct puzzle puzzle = noise_puzzle(20, 75, sets[i], i);
        struct bench bench;
        set_up(&bench, puzzle, true);
        struct om_tile_board *board = &bench.board;
        om_find_all_options(board);
        OM_FOR_EACH_CELL (cell, board, om_whole_board(board)) {
            uint64_t options[OM_VIEW_WORDS];
            om_options_within(board, cell, om_view_from(board, cell, is_target, is_target), options,
                              bench.catalog.words);
            int x = om_column_of(board, cell), y = om_row_of(board, cell);
            for (int option = 1; option < bench.catalog.option_count; option++)
                require(om_set_has(options, option) ==
                        (naive_gain(board, x, y, option) == bench.catalog.options[option].size));
        }
        tear_down(&bench);
        puzzle_free(puzzle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_the_placements_that_gain),
        cmocka_unit_test(pruning_keeps_the_planted_tiling),
        cmocka_unit_test(probes_keep_it_and_drop_more),
        cmocka_unit_test(a_part_of_the_wrong_weight_is_flawed),
        cmocka_unit_test(parts_agree_with_a_flood_fill),
        cmocka_unit_test(no_bound_exceeds_the_optimum),
        cmocka_unit_test(bridges_never_exceed_the_optimum),
        cmocka_unit_test(duals_and_groups_hold_across_blocks),
        cmocka_unit_test(a_whole_cover_keeps_every_cut_in_both_forms),
        cmocka_unit_test(cuts_raise_the_bound_across_blocks),
        cmocka_unit_test(a_view_leaves_the_options_that_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
