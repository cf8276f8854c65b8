/* Dominoes, against Kuhn's augmenting paths. */
#include "support/check.h"
#include "support/covers.h"

#include <string.h>

enum { MOST_SIDE = 48 };

struct naive_matching {
    const omino_grid *target;
    int partners[MOST_SIDE * MOST_SIDE]; /* of the white cells, from 1 */
    bool is_seen[MOST_SIDE * MOST_SIDE];
};

static bool augment(struct naive_matching *it, int black)
{
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int side = 0; side < 4; side++) {
        int x = black % MOST_SIDE + steps[side][0], y = black / MOST_SIDE + steps[side][1];
        int white = y * MOST_SIDE + x;
        if (!omino_grid_cell(it->target, x, y) || it->is_seen[white])
            continue;
        it->is_seen[white] = true;
        if (!it->partners[white] || augment(it, it->partners[white] - 1)) {
            it->partners[white] = black + 1;
            return true;
        }
    }
    return false;
}

static int most_dominoes(const omino_grid *target)
{
    struct naive_matching it = {target};
    int count = 0;
    for (int y = 0; y < target->height; y++)
        for (int x = y % 2; x < target->width; x += 2) {
            memset(it.is_seen, 0, sizeof it.is_seen);
            count += omino_grid_cell(target, x, y) && augment(&it, y * MOST_SIDE + x);
        }
    return count;
}

static void dominoes_reach_the_optimum_and_prove_it(void **state)
{
    (void)state;
    for (int round = 0; round < 120; round++) {
        struct puzzle puzzle = noise_puzzle(13 + round % 36, 60 + round / 3, "dominoes", round);
        omino_summary summary = checked_cover(puzzle, round % 2, 1);
        assert_int_equal(summary.pieces, most_dominoes(puzzle.target));
        assert_true(summary.optimal);
        puzzle_free(puzzle);
    }
}

static void counts_and_single_cells_keep_the_proof(void **state)
{
    (void)state;
    struct puzzle singles = noise_puzzle(MOST_SIDE, 80, "1x1,1x2", 1);
    int64_t cells = om_grid_count(singles.target), most = most_dominoes(singles.target);
    omino_summary summary = checked_cover(singles, false, 1);
    assert_int_equal(summary.errors, 0);
    assert_int_equal(summary.pieces, cells - most);
    puzzle_free(singles);

    struct puzzle few = noise_puzzle(MOST_SIDE, 80, "1x1:7,1x2", 1);
    summary = checked_cover(few, true, 1);
    assert_int_equal(summary.errors, cells - 2 * most - 7);
    assert_true(summary.optimal);
    puzzle_free(few);
}

/* Its only tilings are frozen in the corners, so a scan leaves long paths to find. */
static void the_aztec_diamond_is_perfect(void **state)
{
    (void)state;
    enum { ORDER = 60 };
    struct puzzle puzzle = noise_puzzle(2 * ORDER, 0, "dominoes", 1);
    for (int y = 0; y < 2 * ORDER; y++)
        for (int x = 0; x < 2 * ORDER; x++)
            if (abs(2 * (x - ORDER) + 1) + abs(2 * (y - ORDER) + 1) <= 2 * ORDER)
                om_grid_set(puzzle.target, x, y);
    omino_summary summary = checked_cover(puzzle, false, 1);
    assert_int_equal(summary.errors, 0);
    assert_int_equal(summary.pieces, ORDER * (ORDER + 1));
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dominoes_reach_the_optimum_and_prove_it),
        cmocka_unit_test(counts_and_single_cells_keep_the_proof),
        cmocka_unit_test(the_aztec_diamond_is_perfect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
