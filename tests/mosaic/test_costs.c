/* The bound's vector code beside a plain check, and the search as `tile` uses it. */
#include "base/bits.h"
#include "costs/bound.h"
#include "costs/menu.h"
#include "costs/statement.h"
#include "mosaic/matches.h"
#include "support/check.h"
#include "support/covers.h"
#include "support/mosaics.h"

#include <math.h>

static bool can_lie(const struct om_cost_problem *problem, const struct om_shape *shape, int x,
                    int y, int color)
{
    for (int k = 0; k < shape->cell_count; k++) {
        int u = x + shape->cells[k].x, v = y + shape->cells[k].y;
        if (!omino_grid_cell(problem->target, u, v) ||
            (problem->colors && problem->colors[v * problem->target->width + u] != color))
            return false;
    }
    return true;
}

static int64_t least_loss_of(const struct om_cost_board *board, int shape, int supply)
{
    const struct om_cost_problem *problem = board->problem;
    const struct om_shape *it = &problem->pieces->shapes[shape];
    int64_t least = INT64_MAX;
    for (int corner = 0; corner < board->cells; corner++) {
        if (!can_lie(problem, it, corner % board->width, corner / board->width,
                     problem->supplies[supply].color))
            continue;
        int64_t loss = om_cost_of(problem, corner, shape, supply) + om_rent_of(board, supply);
        for (int k = 0; k < it->cell_count; k++)
            loss -= board->duals[corner + it->cells[k].y * board->width + it->cells[k].x];
        least = OM_MIN(least, loss);
    }
    return least;
}

static void check_mended_duals(const struct om_cost_problem *problem, struct om_run *run,
                               struct om_random *random)
{
    struct om_cost_board board;
    require(om_cost_board_build(&board, problem, run));
    for (int cell = 0; cell < board.cells; cell++)
        board.duals[cell] =
            board.area_of[cell]
                ? (int32_t)om_random_below(random, problem->coarse) - problem->coarse / 4
                : 0;
    for (int limit = 1; limit < problem->limit_count; limit++)
        board.rents[limit] = (int32_t)om_random_below(random, problem->coarse);
    int64_t bound = 0, least = INT64_MAX;
    om_write_menu(&board, false);
    require(om_bound_costs(&board, 0, &bound));
    for (int shape = 0; shape < problem->pieces->shape_count; shape++) {
        int piece = problem->pieces->piece_of_shape[shape];
        for (int supply = board.first_supply[piece]; supply < board.first_supply[piece + 1];
             supply++) {
            int64_t loss = least_loss_of(&board, shape, supply);
            least = OM_MIN(least, loss);
        }
    }
    assert_int_equal(least, 0);
    om_pool_release(&board.pool);
}

static void from_any_duals_the_bound_leaves_no_negative_loss(void **state)
{
    (void)state;
    static const char *const sets[] = {"1x1@3,1x2@4,2x3@7,1x8@11", "T,L,1x1", "F5,1x16,3x5", "1x1"};
    struct om_random random = om_random_from(1);
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    for (int round = 0; round < 16; round++) {
        struct scene scene;
        struct om_matches matches;
        scene_make(&scene, 90 + (int)om_random_below(&random, 120),
                   20 + (int)om_random_below(&random, 100), 12, 1, 4, sets[round % 4], &random);
        require(om_list_all_lots(&scene.lots, scene.pieces, scene.palette.count));
        for (size_t i = 0; round & 4 && i < scene.lots.count; i++)
            scene.lots.items[i].count = 1 + om_random_below(&random, 20);
        require(om_find_nearest(&matches, &scene.order, &run) && om_find_stains(&matches, &run));
        struct om_cost_statement statement = {{scene.target, scene.pieces,
                                               .colors = round & 8 ? matches.nearest : NULL,
                                               .stains = round & 8 ? NULL : matches.stains}};
        require(om_state_costs(&statement, &scene.lots));
        check_mended_duals(&statement.problem, &run, &random);
        om_cost_statement_release(&statement);
        om_matches_release(&matches);
        scene_free(&scene);
    }
}

/* An odd row and column need 61 single cells, whereas by area a single one would do. */
static void tile_proves_a_price_that_the_area_does_not(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("31x31", "2x2@2,1x1@3");
    omino_summary summary = checked_cover(puzzle, true, 20000000);
    assert_int_equal(summary.errors, 0);
    assert_int_equal(summary.price, (225 * 2 + 61 * 3) * OMINO_PRICE_UNIT);
    assert_int_equal(summary.price_bound, summary.price);
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_any_duals_the_bound_leaves_no_negative_loss),
        cmocka_unit_test(tile_proves_a_price_that_the_area_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
