/* Problems with every feature, against a search that tries each set of placements. */
#include "base/bits.h"
#include "plan/cover.h"
#include "problem/score.h"
#include "support/check.h"
#include "support/puzzles.h"

#include <math.h>
#include <string.h>

enum { MOST_CELLS = 12, MOST_PLACEMENTS = 1024 };

struct option {
    struct om_placement at;
    unsigned cells; /* a bit for each cell of the grid */
};

struct example {
    struct puzzle puzzle;
    omino_grid *optional, *walls;
    struct om_problem problem;
    unsigned must, may, wall;
    struct option options[MOST_PLACEMENTS], laid;
    int option_count;
};

static void give_roles(struct example *it, struct om_random *random, unsigned features)
{
    const omino_grid *target = it->puzzle.target;
    assert_ok(om_grid_new_empty(target->width, target->height, &it->optional, NULL));
    assert_ok(om_grid_new_empty(target->width, target->height, &it->walls, NULL));
    for (int cell = 0; cell < target->width * target->height; cell++) {
        int x = cell % target->width, y = cell / target->width;
        if (om_grid_get(target, x, y)) {
            it->must |= 1U << cell;
        } else if (features & OM_OPTIONAL_CELLS && om_random_below(random, 3)) {
            om_grid_set(it->optional, x, y);
            it->may |= 1U << cell;
        } else if (!it->problem.overhang ||
                   (features & OM_WALLS_AMONG_SPARES && om_random_below(random, 2))) {
            om_grid_set(it->walls, x, y);
            it->wall |= 1U << cell;
        }
    }
    it->problem.optional = features & OM_OPTIONAL_CELLS ? it->optional : NULL;
    it->problem.walls = features & OM_WALLS_AMONG_SPARES ? it->walls : NULL;
}

static void list_options(struct example *it)
{
    const omino_pieces *pieces = it->puzzle.pieces;
    for (int shape = 0; shape < pieces->shape_count; shape++)
        for (int y = 0; y + pieces->shapes[shape].height <= it->puzzle.target->height; y++)
            for (int x = 0; x + pieces->shapes[shape].width <= it->puzzle.target->width; x++) {
                struct om_placement at = {x, y, shape};
                if (!(cells_under(it->puzzle, at) & it->wall) && om_is_in_stock(pieces, shape))
                    it->options[it->option_count++] =
                        (struct option){at, cells_under(it->puzzle, at)};
            }
}

static void make_example(struct example *it, struct om_random *random, unsigned features)
{
    *it = (struct example){random_puzzle(random, MOST_CELLS)};
    omino_pieces *pieces = it->puzzle.pieces;
    it->problem = (struct om_problem){it->puzzle.target, pieces, om_random_below(random, 2)};
    give_roles(it, random, features);
    for (struct om_kind *kind = pieces->kinds; kind < pieces->kinds + pieces->kind_count; kind++) {
        kind->price = features & OM_PRICES ? om_random_below(random, 5) : 1;
        kind->least = features & OM_LEAST_COUNTS && kind->stock && om_random_below(random, 2);
    }
    list_options(it);
    if (features & OM_LAID_PIECES && it->option_count) {
        it->laid = it->options[om_random_below(random, it->option_count)];
        it->problem.laid = &it->laid.at;
        it->problem.laid_count = 1;
    }
}

static void free_example(struct example *it)
{
    omino_grid_free(it->optional);
    omino_grid_free(it->walls);
    puzzle_free(it->puzzle);
}

/* Each piece has one kind. */
static struct om_score naive_score(const struct example *it, unsigned covered, const int *copies)
{
    struct om_score score = {.errors = om_bit_count((covered ^ it->must) & ~it->may)};
    for (int piece = 0; piece < it->puzzle.pieces->piece_count; piece++) {
        score.lacking += OM_MAX(it->puzzle.pieces->kinds[piece].least - copies[piece], 0);
        score.cost += it->puzzle.pieces->kinds[piece].price * copies[piece];
    }
    return score;
}

static struct om_score naive_best(const struct example *it, int from, unsigned covered, int *copies)
{
    struct om_score best = naive_score(it, covered, copies);
    for (int i = from; i < it->option_count; i++) {
        int piece = it->puzzle.pieces->piece_of_shape[it->options[i].at.shape];
        if (it->options[i].cells & covered ||
            copies[piece] == it->puzzle.pieces->pieces[piece].stock)
            continue;
        copies[piece]++;
        struct om_score score = naive_best(it, i + 1, covered | it->options[i].cells, copies);
        copies[piece]--;
        best = om_is_better(score, best) ? score : best;
    }
    return best;
}

static struct om_score optimum_of(const struct example *it)
{
    int copies[OM_MAX_SHAPES] = {0};
    copies[it->puzzle.pieces->piece_of_shape[it->laid.at.shape]] = (int)it->problem.laid_count;
    return naive_best(it, 0, it->laid.cells, copies);
}

static struct om_score recount(const struct example *it, const omino_tiling *cover)
{
    int copies[OM_MAX_SHAPES] = {0};
    unsigned covered = 0;
    bool has_laid = !it->problem.laid_count;
    for (int64_t i = 0; i < cover->summary.pieces; i++) {
        struct om_placement at = cover->placements[i];
        int piece = it->puzzle.pieces->piece_of_shape[at.shape];
        require(!(cells_under(it->puzzle, at) & (covered | it->wall)));
        require(++copies[piece] <= it->puzzle.pieces->pieces[piece].stock);
        covered |= cells_under(it->puzzle, at);
        has_laid |= cells_under(it->puzzle, at) == it->laid.cells;
    }
    require(has_laid);
    return naive_score(it, covered, copies);
}

static omino_status solve(const struct om_problem *problem, omino_tiling **cover,
                          omino_error *error)
{
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    return om_plan_cover(problem, &(struct om_cover_plan){.run = &run}, cover, error);
}

static void the_planner_finds_and_proves_the_optimum(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (unsigned round = 0; round < 3200; round++) {
        struct example it;
        make_example(&it, &random, round & OM_EVERY_FEATURE);
        omino_tiling *cover;
        assert_ok(solve(&it.problem, &cover, NULL));
        struct om_score found = recount(&it, cover), optimum = optimum_of(&it);
        struct om_score claimed = om_score_of(&it.problem, cover);
        assert_memory_equal(&claimed, &found, sizeof found);
        assert_int_equal(found.lacking > 0, optimum.lacking > 0);
        if (!optimum.lacking) {
            assert_int_equal(found.errors, optimum.errors);
            assert_int_equal(cover->summary.lower_bound, optimum.errors);
            assert_true(found.cost == optimum.cost ||
                        !(om_problem_features(&it.problem) & OM_PRICES));
        }
        omino_tiling_free(cover);
        free_example(&it);
    }
}

/* No search takes part here, so none can hide an argument that proves too much. */
static void no_argument_proves_what_is_false(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    int proofs = 0, saved_by_optional_cells = 0;
    for (unsigned round = 0; round < 3200; round++) {
        struct example it;
        make_example(&it, &random, round & OM_EVERY_FEATURE);
        struct om_problem plain = {it.puzzle.target, it.puzzle.pieces, it.problem.overhang};
        struct om_pool pool = {0};
        struct om_facts facts;
        struct om_proof proof = {0}, plain_proof = {0};
        require(om_facts_build(&facts, &it.problem, &pool));
        om_argue(&facts, UINT64_MAX, &proof);
        require(om_facts_build(&facts, &plain, &pool));
        om_argue(&facts, UINT64_MAX, &plain_proof);
        struct om_score optimum = optimum_of(&it);
        int64_t errors = optimum.lacking ? INT32_MAX : optimum.errors;
        assert_in_range(proof.errors, 0, errors);
        assert_int_equal(proof.errors > 0, *proof.reason != '\0');
        proofs += proof.errors > 0;
        saved_by_optional_cells += plain_proof.errors > errors;
        om_pool_release(&pool);
        free_example(&it);
    }
    assert_true(proofs > 800 && saved_by_optional_cells > 30);
}

static void laid_pieces_that_break_a_rule_are_refused(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("6x2", "O:2");
    struct om_placement laid[] = {{0, 0}, {2, 0}, {4, 0}};
    struct om_problem problem = {puzzle.target, puzzle.pieces, .laid = laid, .laid_count = 3};
    omino_tiling *cover;
    omino_error error;
    assert_refused(solve(&problem, &cover, &error), &error, "column 5 is one more than its count");
    laid[1].x = 1;
    assert_refused(solve(&problem, &cover, &error), &error, "column 2 lies on another");
    puzzle_free(puzzle);
}

static void a_large_target_is_tiled_around_a_laid_piece(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("100x100", "O,I,T,L,J");
    struct om_placement laid = {41, 57, 0};
    struct om_problem problem = {puzzle.target, puzzle.pieces, .laid = &laid, .laid_count = 1};
    omino_tiling *cover;
    assert_ok(solve(&problem, &cover, NULL));
    assert_int_equal(recount_errors(puzzle, cover->placements, cover->summary.pieces, false), 0);
    int copies = 0;
    for (int64_t i = 0; i < cover->summary.pieces; i++)
        copies += memcmp(&cover->placements[i], &laid, sizeof laid) == 0;
    assert_int_equal(copies, 1);
    omino_tiling_free(cover);
    puzzle_free(puzzle);
}

static void copies_go_to_the_kinds_that_need_them_and_then_to_the_cheapest(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("8x2", "O:9");
    require(om_pieces_add_kind(puzzle.pieces, 0, "cheap", 2));
    require(om_pieces_add_kind(puzzle.pieces, 0, "dear", 9));
    struct om_kind *kinds = puzzle.pieces->kinds;
    kinds[0].price = 10;
    kinds[1].price = 1;
    kinds[2].price = 100;
    kinds[2].least = 1;
    struct om_problem problem = {puzzle.target, puzzle.pieces};
    omino_tiling *cover;
    assert_ok(solve(&problem, &cover, NULL));
    assert_int_equal(om_score_of(&problem, cover).cost, 100 + 1 + 1 + 10);
    omino_tiling_free(cover);
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_planner_finds_and_proves_the_optimum),
        cmocka_unit_test(no_argument_proves_what_is_false),
        cmocka_unit_test(laid_pieces_that_break_a_rule_are_refused),
        cmocka_unit_test(a_large_target_is_tiled_around_a_laid_piece),
        cmocka_unit_test(copies_go_to_the_kinds_that_need_them_and_then_to_the_cheapest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
