/* The vector kernels against a twin that looks at one cell at a time. */
#include "support/check.h"
#include "support/games.h"

#include "agent/versus/appraise.h"
#include "game/guideline.h"

#include <string.h>

enum { W = OM_VERSUS_WIDTH, H = 36, WAIT = 3 };

struct grid {
    bool at[H][W];
};

static bool filled(const struct grid *grid, int x, int y)
{
    return x < 0 || x >= W || y < 0 || (y < H && grid->at[y][x]);
}

static int height(const struct grid *grid, int x)
{
    int y = H;
    while (!filled(grid, x, y - 1))
        y--;
    return y;
}

static bool is_hole(const struct grid *grid, int x, int y)
{
    return y >= 0 && y < height(grid, x) && !grid->at[y][x];
}

static int holes_in(const struct grid *grid, int y)
{
    int count = 0;
    for (int x = 0; x < W; x++)
        count += is_hole(grid, x, y);
    return count;
}

static int gaps_in(const struct grid *grid, int y)
{
    int count = 0;
    for (int x = 0; x < W; x++)
        count += !grid->at[y][x];
    return count;
}

/* Gives its empty cells. */
static int remove_row(struct grid *grid, int y)
{
    int gaps = gaps_in(grid, y);
    memmove(grid->at + y, grid->at + y + 1, (H - 1 - y) * sizeof *grid->at);
    memset(grid->at[H - 1], 0, sizeof *grid->at);
    return gaps;
}

static bool is_flat_slot(const struct grid *grid, int x, int y)
{
    bool overhang = (filled(grid, x - 1, y + 1) && height(grid, x + 1) <= y) ||
                    (filled(grid, x + 1, y + 1) && height(grid, x - 1) <= y);
    return height(grid, x) < y && filled(grid, x - 1, y - 1) && filled(grid, x + 1, y - 1) &&
           !filled(grid, x - 1, y) && !filled(grid, x + 1, y) && overhang &&
           holes_in(grid, y) <= 1 && !holes_in(grid, y - 1);
}

static bool is_upright_slot(const struct grid *grid, int x, int y, int side)
{
    for (int row = y - 1; row <= y + 2; row++)
        if (filled(grid, x, row))
            return false;
    return filled(grid, x, y + 3) && !filled(grid, x + side, y) &&
           height(grid, x + side) == y + 2 && height(grid, x + 2 * side) <= y + 2 &&
           filled(grid, x - side, y - 1) && filled(grid, x - side, y + 1) &&
           holes_in(grid, y) == 2 && holes_in(grid, y + 1) == 1;
}

/* Gives the slot's term, or -1. */
static int take_slot(struct grid *grid, int *gaps)
{
    for (int y = 1; y < H - 3; y++) {
        for (int x = 0; x < W; x++) {
            if (!is_upright_slot(grid, x, y, -1) && !is_upright_slot(grid, x, y, 1))
                continue;
            bool is_triple = holes_in(grid, y - 1) == 1;
            grid->at[y - 1][x] = true;
            *gaps = remove_row(grid, y + 1) - 1;
            *gaps += remove_row(grid, y) - 2;
            *gaps += is_triple ? remove_row(grid, y - 1) : 0;
            return is_triple ? OM_TERM_TRIPLE_SLOT : OM_TERM_SUPER_SLOT;
        }
    }
    for (int y = 1; y < H - 1; y++) {
        for (int x = 1; x < W - 1; x++) {
            if (!is_flat_slot(grid, x, y))
                continue;
            *gaps = remove_row(grid, y) - 3;
            *gaps += remove_row(grid, y - 1) - 1;
            return OM_TERM_DOUBLE_SLOT;
        }
    }
    return -1;
}

static void measure_holes(const struct grid *grid, int *terms)
{
    for (int y = H - 1; y >= 0; y--) {
        for (int x = 0; x < W; x++) {
            bool covers = false;
            for (int depth = 1; depth <= 4; depth++)
                covers |= is_hole(grid, x, y - depth);
            terms[OM_TERM_COVER] += covers && grid->at[y][x];
            terms[OM_TERM_TRANSITIONS] += x && grid->at[y][x] != grid->at[y][x - 1];
            if (!is_hole(grid, x, y))
                continue;
            terms[OM_TERM_HOLES]++;
            terms[OM_TERM_ROOFS] += filled(grid, x, y + 1);
            terms[OM_TERM_TOP_COVER] += terms[OM_TERM_HOLE_ROWS] ? 0 : height(grid, x) - y - 1;
        }
        terms[OM_TERM_HOLE_ROWS] += holes_in(grid, y) > 0;
    }
    for (int x = 0; x < W; x++) {
        bool has_tuck = false;
        for (int y = 0; y < H; y++)
            for (int side = -1; side <= 1; side += 2)
                has_tuck |= is_hole(grid, x, y) && height(grid, x + side) <= y &&
                            height(grid, x + 2 * side) <= y;
        terms[OM_TERM_TUCKS] += has_tuck;
    }
}

static bool is_well_row(const struct grid *grid, int well, int y)
{
    return y >= height(grid, well) && gaps_in(grid, y) == 1;
}

static void measure_surface(const struct grid *grid, int *terms)
{
    int well = 0, parity = 0, rows = 0;
    for (int x = 0; x < W; x++)
        well = height(grid, x) < height(grid, well) ? x : well;
    for (int x = 0, before = -1; x < W; x++) {
        int own = height(grid, x), left = height(grid, x - 1), right = height(grid, x + 1);
        int depth = OM_MIN(left, right) - own;
        terms[OM_TERM_AREA] += own;
        terms[OM_TERM_MIDDLE_AREA] += x >= 3 && x <= 6 ? own : 0;
        terms[OM_TERM_EDGE_AREA] += x == 0 || x == W - 1 ? own : 0;
        parity += own % 2 * (x % 2 ? 1 : -1);
        if (left == right && own < left) {
            terms[OM_TERM_NOTCH] = 1;
            terms[OM_TERM_BACKED_NOTCH] |=
                height(grid, x - 2) == left + 1 || height(grid, x + 2) == left + 1;
            terms[OM_TERM_READY_NOTCH] |= is_well_row(grid, well, left - 1);
        }
        if (x == well) {
            terms[OM_TERM_WELL_DEPTH] = OM_MIN(depth, 4);
            continue;
        }
        terms[OM_TERM_PITS] += depth >= 2;
        terms[OM_TERM_SHAFTS] += depth >= 3;
        if (before >= 0) {
            terms[OM_TERM_BUMPS] += abs(own - before);
            terms[OM_TERM_CLIFFS] += OM_MAX(abs(own - before) - 2, 0);
            terms[OM_TERM_FLATS] += own == before;
        }
        before = own;
    }
    for (int y = 0; y < H; y++)
        rows += is_well_row(grid, well, y);
    terms[OM_TERM_PARITY] = abs(parity);
    terms[OM_TERM_WELL_ROWS] = OM_MIN(rows, 4);
    terms[OM_TERM_READY_WELL] = rows >= 4;
    if (OM_MIN(well, W - 1 - well) < 4)
        terms[OM_TERM_WELL_AT_0 + OM_MIN(well, W - 1 - well)] = 1;
}

static int square_above(int value, int limit)
{
    return value > limit ? (value - limit) * (value - limit) : 0;
}

static void measure(const struct om_board *board, int terms[OM_BOARD_TERMS])
{
    memset(terms, 0, OM_BOARD_TERMS * sizeof *terms);
    struct grid grid;
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            grid.at[y][x] = om_board_cell(board, x, y);
    int middle = 0, gaps = 0;
    for (int x = 3; x <= 6; x++)
        middle = OM_MAX(middle, height(&grid, x));
    terms[OM_TERM_HEIGHT] = om_stack_height(board);
    terms[OM_TERM_DANGER] = square_above(om_stack_height(board), OM_SAFE_HEIGHT);
    terms[OM_TERM_SPAWN_DANGER] = square_above(middle, OM_SAFE_SPAWN_HEIGHT);
    int slot = take_slot(&grid, &gaps);
    if (slot >= 0) {
        terms[slot] = 1;
        terms[OM_TERM_SLOT_WAIT] = WAIT;
        terms[OM_TERM_READY_SLOT] = !gaps;
        terms[OM_TERM_SLOT_GAPS] = gaps;
        terms[OM_TERM_SECOND_SLOT] = take_slot(&grid, &gaps) >= 0;
        terms[OM_TERM_SLOT_GAPS] += terms[OM_TERM_SECOND_SLOT] ? gaps : 0;
    }
    measure_holes(&grid, terms);
    measure_surface(&grid, terms);
}

static const struct {
    const char *drawing;
    enum om_term term;
    int gaps;
} slots[] = {
    {"##......../#...######/##.#######", OM_TERM_DOUBLE_SLOT, 0},
    {"...##...../#...####../##.######.", OM_TERM_DOUBLE_SLOT, 3},
    {"##......../#........./#.########/#..#######/#.########", OM_TERM_TRIPLE_SLOT, 0},
    {".........#/........../.########./########../#########.", OM_TERM_TRIPLE_SLOT, 1},
    {"##......../#........./#.########/#..#######/#..#######", OM_TERM_SUPER_SLOT, 0},
};

static void the_twin_knows_the_slots_that_players_name(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    for (size_t i = 0; i < sizeof slots / sizeof *slots; i++) {
        struct om_board board = board_from(&setup, slots[i].drawing);
        int terms[OM_BOARD_TERMS];
        measure(&board, terms);
        assert_int_equal(terms[slots[i].term], 1);
        assert_int_equal(terms[OM_TERM_SECOND_SLOT], slots[i].term == OM_TERM_SUPER_SLOT);
        if (slots[i].term != OM_TERM_SUPER_SLOT)
            assert_int_equal(terms[OM_TERM_SLOT_GAPS], slots[i].gaps);
    }
}

/* Random boards seldom have slots, so every second one is a known slot on some garbage. */
static struct om_board board_for(const struct om_setup *setup, int round, struct om_random *random)
{
    if (round % 2)
        return random_board(setup, 1 + round / 2 % 19, random);
    struct om_board board =
        board_from(setup, slots[round / 2 % (sizeof slots / sizeof *slots)].drawing);
    struct om_garbage garbage = {0};
    for (int i = 0; i < round / 2 % 7; i++)
        om_garbage_add(&garbage, 2, (int)om_random_below(random, W));
    while (om_garbage_raise(&garbage, 8, &board))
        continue;
    return board;
}

static void every_path_agrees_with_the_twin(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    struct om_random random = om_random_from(1);
    const uint8_t waits[] = {WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT};
    bool is_seen[OM_BOARD_TERMS] = {false};
    for (int round = 0; round < 300; round++) {
        struct om_board board = board_for(&setup, round, &random);
        struct om_term_weights weights;
        for (int i = 0; i < OM_TERM_COUNT; i++)
            weights.of[i] = (int16_t)((int)om_random_below(&random, 60001) - 30000);
        struct om_pose start, poses[OM_MAX_PIECE_PLACEMENTS];
        require(om_guideline_spawn(&setup, &board, (int)om_random_below(&random, 7), &start));
        int count = om_list_moves(&setup.generator, &board, start, true, poses);
        struct om_appraisal found[OM_CPU_AVX512 + 1][OM_MAX_PIECE_PLACEMENTS];
        int levels = (int)om_cpu_level() + 1;
        for (int level = 0; level < levels; level++) {
            struct om_appraiser appraiser;
            om_appraiser_init(&appraiser, &setup.forms, &weights, level);
            om_appraise(&appraiser, &board, poses, count, waits, found[level]);
        }
        for (int i = 0; i < count; i++) {
            struct om_board after = board;
            uint64_t rows =
                om_board_lock(&after, om_form_of(&setup.forms, poses[i]), poses[i].x, poses[i].y);
            int terms[OM_BOARD_TERMS], value = 0;
            measure(&after, terms);
            for (int term = 0; term < OM_BOARD_TERMS; term++) {
                value += terms[term] * weights.of[term];
                is_seen[term] |= terms[term] != 0;
            }
            for (int level = 0; level < levels; level++) {
                assert_int_equal(found[level][i].value, value);
                assert_int_equal(found[level][i].lines, om_bit_count(rows));
                assert_int_equal(found[level][i].is_empty, !om_stack_height(&after));
            }
        }
    }
    for (int term = 0; term < OM_BOARD_TERMS; term++)
        assert_true(is_seen[term]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_twin_knows_the_slots_that_players_name),
        cmocka_unit_test(every_path_agrees_with_the_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
