/* Every kernel that this processor can run, against the features as they are defined. */
#include "support/check.h"
#include "support/games.h"

#include "agent/agent.h"

#include <stdlib.h>

static bool filled(const struct om_board *board, int x, int y)
{
    return x < 0 || x >= board->width || y < 0 || om_board_cell(board, x, y);
}

static void measure_cell(const struct om_board *board, int x, int y, int16_t *of)
{
    bool block_above = false, gap_below = false;
    for (int other = 0; other < board->height; other++) {
        block_above |= other > y && filled(board, x, other);
        gap_below |= other < y && !filled(board, x, other);
    }
    bool block = filled(board, x, y);
    of[OM_ROW_TRANSITIONS] +=
        (block != filled(board, x - 1, y)) + (x == board->width - 1 && !block);
    of[OM_COLUMN_TRANSITIONS] +=
        (block != filled(board, x, y - 1)) + (y == board->height - 1 && block);
    of[OM_HOLES] += !block && block_above;
    of[OM_HOLE_DEPTH] += block && gap_below;
    if (filled(board, x - 1, y) && filled(board, x + 1, y))
        for (int below = y; !filled(board, x, below); below--)
            of[OM_WELLS]++;
}

/* Beyond the board, a wall. */
static int height_at(const struct om_board *board, int x)
{
    return x < 0 || x >= board->width ? 1000 : om_column_height(board, x);
}

/* In how many ways can the piece lie on the surface and leave no gap below it? */
static int flush_places(const struct om_board *board, const struct om_forms *forms, char letter)
{
    int piece = om_piece_named(letter), places = 0;
    for (int turns = 0; turns < forms->distinct[piece]; turns++) {
        const struct om_form *form = &forms->of[piece][turns];
        for (int x = 0; x + form->width <= board->width; x++) {
            int y = om_board_landing(board, form, x), gaps = 0;
            for (int i = 0; i < form->width; i++)
                gaps += y + om_lowest_bit(form->columns[i]) - height_at(board, x + i);
            places += !gaps;
        }
    }
    return places;
}

static void measure_surface(const struct om_board *board, const struct om_forms *forms, int16_t *of)
{
    for (int x = 0; x < board->width; x++) {
        int left = height_at(board, x - 1), own = height_at(board, x),
            right = height_at(board, x + 1);
        of[OM_BUMPINESS] += x ? abs(own - left) : 0;
        of[OM_UNIT_STEPS] += abs(own - left) == 1;
        of[OM_PEAKS] += OM_MAX(own - OM_MAX(left, right), 0);
        of[OM_PITS] += OM_MIN(left, right) - own == 2;
        of[OM_DEEP_PITS] += OM_MIN(left, right) - own > 2;
        of[OM_CROWDING] += OM_MAX(own - (board->height - 4), 0);
        of[OM_EDGE_DEPTH] += x && x < board->width - 1 ? 0 : om_stack_height(board) - own;
    }
    of[OM_STACK_HEIGHT] = om_stack_height(board);
    of[OM_NO_PLACE_O] = !flush_places(board, forms, 'O');
    for (const char *letter = "SZ"; *letter; letter++) {
        of[OM_NO_PLACE_SZ] += flush_places(board, forms, *letter) == 0;
        of[OM_ONE_PLACE_SZ] += flush_places(board, forms, *letter) == 1;
    }
}

static bool is_hole(const struct om_board *board, int x, int y)
{
    return !filled(board, x, y) && y < height_at(board, x);
}

static void measure_digging(const struct om_board *board, int16_t *of)
{
    for (int y = 0; y < board->height; y++) {
        bool has_hole = false, covers_hole = false;
        for (int x = 0; x < board->width; x++) {
            has_hole |= is_hole(board, x, y);
            for (int below = 0; below < y; below++)
                covers_hole |= filled(board, x, y) && is_hole(board, x, below);
        }
        of[OM_TOP_HOLE] = has_hole ? y + 1 : of[OM_TOP_HOLE];
        of[OM_STACKED_HOLES] += has_hole && covers_hole;
    }
    for (int y = of[OM_TOP_HOLE]; y && y < board->height; y++) {
        bool is_lid = false;
        for (int x = 0; x < board->width; x++)
            is_lid |= filled(board, x, y) && is_hole(board, x, of[OM_TOP_HOLE] - 1);
        for (int x = 0; x < board->width; x++)
            of[OM_LID_GAPS] += is_lid && !filled(board, x, y);
    }
}

static struct om_features naive_features(struct om_board board, const struct om_forms *forms,
                                         struct om_pose pose)
{
    struct om_features features = {0};
    const struct om_form *form = om_form_of(forms, pose);
    uint64_t rows = om_board_lock(&board, form, pose.x, pose.y);
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(forms, pose, cells);
    features.of[OM_LANDING_HEIGHT] = 2 * pose.y + form->height - 1;
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        features.of[OM_ERODED_CELLS] += (rows >> cells[i].y & 1) * om_bit_count(rows);
    for (int y = 0; y < board.height; y++) {
        int holes = features.of[OM_HOLES];
        for (int x = 0; x < board.width; x++)
            measure_cell(&board, x, y, features.of);
        features.of[OM_ROWS_WITH_HOLES] += features.of[OM_HOLES] > holes;
    }
    for (int step = -2; step <= 2; step++) {
        bool occurs = false;
        for (int x = 1; x < board.width; x++)
            occurs |= om_column_height(&board, x) - om_column_height(&board, x - 1) == step;
        features.of[OM_DIVERSITY] += occurs;
    }
    measure_surface(&board, forms, features.of);
    measure_digging(&board, features.of);
    return features;
}

static struct om_weights random_weights(struct om_random *random)
{
    double real[OM_ALL_FEATURES] = {0};
    int count = om_random_below(random, 2) ? OM_FEATURE_COUNT : OM_ALL_FEATURES;
    uint32_t range = om_random_below(random, 2) ? 1 : 16000; /* small ones make ties */
    for (int i = 0; i < count; i++)
        real[i] = (double)om_random_below(random, 2 * range + 1) - range;
    struct om_weights weights;
    assert_ok(om_weights_from(real, &weights, NULL));
    return weights;
}

/* Also those that AVX-512 falls back to without its optional instructions. */
static int runnable_kernels(const struct om_kernel **kernels)
{
    int count = 0;
    for (enum om_cpu level = OM_CPU_PORTABLE; level <= om_cpu_level(); level++)
        for (int i = 0; i < 3; i++)
            kernels[count++] = om_kernels_for(level).by_width[i];
#if OM_X86
    if (om_cpu_level() == OM_CPU_AVX512) {
        kernels[count++] = &om_kernel_avx512_16;
        kernels[count++] = &om_kernel_avx512_32;
    }
#endif
    return count;
}

struct expected {
    struct om_pose placements[OM_MAX_PLACEMENTS];
    struct om_features features[OM_MAX_PLACEMENTS];
    int32_t scores[OM_MAX_PLACEMENTS];
    int count, best;
};

static void score_naively(const struct om_game *game, const struct om_weights *weights,
                          struct expected *expected)
{
    expected->count = om_game_list(game, expected->placements);
    expected->best = 0;
    for (int i = 0; i < expected->count; i++) {
        expected->scores[i] = OM_LOST_SCORE;
        if (om_game_sticks_out(game, expected->placements[i]))
            continue;
        expected->features[i] =
            naive_features(game->board, &game->setup->forms, expected->placements[i]);
        expected->scores[i] = 0;
        for (int f = 0; f < OM_ALL_FEATURES; f++)
            expected->scores[i] += expected->features[i].of[f] * om_weight_value(weights->of[f]);
        if (expected->scores[i] > expected->scores[expected->best])
            expected->best = i;
    }
}

static void check_kernel(const struct om_kernel *kernel, const struct om_game *game,
                         const struct om_weights *weights, const struct expected *expected)
{
    struct om_features features[OM_MAX_PLACEMENTS];
    int32_t scores[OM_MAX_PLACEMENTS];
    kernel->score(&game->board, &game->setup->forms, expected->placements, expected->count, weights,
                  scores, features);
    for (int i = 0; i < expected->count; i++) {
        if (expected->scores[i] != OM_LOST_SCORE)
            assert_memory_equal(&features[i], &expected->features[i],
                                om_measured_features(weights) * sizeof(int16_t));
        assert_int_equal(scores[i], expected->scores[i]);
    }
    if (game->setup->rules->keys)
        return;
    struct om_drops drops;
    om_drops_init(&drops, game->setup, game->falling.piece);
    struct om_pose landed[OM_MAX_DROPS];
    kernel->score_drops(&game->board, &drops, weights, landed, scores);
    assert_memory_equal(landed, expected->placements, expected->count * sizeof *landed);
    assert_memory_equal(scores, expected->scores, expected->count * sizeof *scores);
    struct om_choice choice = kernel->best_drop(&game->board, &drops, weights);
    assert_int_equal(choice.score, expected->scores[expected->best]);
    assert_memory_equal(&choice.placement, &expected->placements[expected->best],
                        sizeof choice.placement);
}

static struct om_setup random_setup(const struct om_rules *rules, struct om_random *random)
{
    int width = om_random_below(random, 3) ? 4 + (int)om_random_below(random, 13) : 10;
    return setup_of(rules, width,
                    4 + (int)om_random_below(random, om_random_below(random, 3) ? 30 : 57));
}

static void kernels_agree_with_the_definitions(void **state)
{
    (void)state;
    const struct om_kernel *kernels[16];
    int kernel_count = runnable_kernels(kernels);
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 1200; round++) {
        struct om_setup setup =
            random_setup(round % 4 ? &om_simple_rules : &om_tetrix_rules, &random);
        struct om_board board =
            random_board(&setup, (int)om_random_below(&random, setup.height + 1), &random);
        struct om_game game;
        om_game_start(&game, &setup, &board, om_seeded_dealer(1, round));
        if (game.phase != OMINO_PHASE_PLAYING)
            continue;
        struct om_weights weights = random_weights(&random);
        struct expected expected;
        score_naively(&game, &weights, &expected);
        int rows = OM_MIN(om_stack_height(&board) + OM_PIECE_CELLS, board.height);
        for (int i = 0; i < kernel_count; i++)
            if (rows <= kernels[i]->rows)
                check_kernel(kernels[i], &game, &weights, &expected);
    }
}

/* Random weights build stacks that pass through every lane width, and dt20 digs them down again. */
static void games_in_vectors_match_games_move_by_move(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 400; round++) {
        struct om_setup setup = random_setup(&om_simple_rules, &random);
        struct om_board board = random_board(&setup, setup.height / 2, &random);
        struct om_agent agent;
        require(om_agent_named("dt20", &setup, &agent));
        if (round % 2)
            agent.weights = random_weights(&random);
        struct om_scorer *plain = om_scorer_new(&setup, OM_CPU_PORTABLE);
        require(plain);
        struct om_game start, expected;
        om_game_start(&start, &setup, &board, om_seeded_dealer(2, round));
        for (expected = start; om_game_goes_on(&expected, 300);)
            om_game_place(&expected, om_best_placement(plain, &expected, &agent.weights).placement);
        for (enum om_cpu level = OM_CPU_PORTABLE; level <= om_cpu_level(); level++) {
            struct om_game game = start;
            plain->kernels = om_kernels_for(level);
            om_play_greedily(plain, &game, &agent.weights, 300);
            assert_memory_equal(&game.board, &expected.board, sizeof game.board);
            assert_int_equal(game.pieces, expected.pieces);
            assert_int_equal(game.score, expected.score);
            assert_int_equal(game.phase, expected.phase);
        }
        free(plain);
    }
}

static void published_weights_keep_their_exact_proportions(void **state)
{
    (void)state;
    const int hundredths[OM_FEATURE_COUNT] = {-1263, 660, -922, -1977, -1308, -1049, -161, -2404};
    struct om_setup setup = setup_of(&om_simple_rules, 0, 0);
    struct om_agent agent;
    require(om_agent_named("bcts", &setup, &agent));
    for (int i = 1; i < OM_FEATURE_COUNT; i++)
        assert_int_equal(om_weight_value(agent.weights.of[i]) * hundredths[0],
                         2 * om_weight_value(agent.weights.of[0]) * hundredths[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_with_the_definitions),
        cmocka_unit_test(games_in_vectors_match_games_move_by_move),
        cmocka_unit_test(published_weights_keep_their_exact_proportions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
