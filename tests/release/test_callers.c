/* Every public call, from a program that is older or newer than the library, or that passes NULL.
 */
#include "omino/omino.h"
#include "support/check.h"

/* A well for one I, and the comment "#Q=[](I)". */
#define QUIZ "v115@9gI8AeI8AeI8AeI8KeAgWUAFLDmClcJSAVDEHBEooR?BJoAVB"

static omino_error error;
static omino_grid *grid;
static omino_tower *tower;
static omino_agent *agent;

static int set_up(void **state)
{
    (void)state;
    return omino_grid_new(2, 2, NULL, &grid, NULL) ||
           omino_tower_new("<>", 2, NULL, &tower, NULL) || omino_agent_read("dt10", &agent, NULL);
}

static int tear_down(void **state)
{
    (void)state;
    omino_grid_free(grid);
    omino_tower_free(tower);
    omino_agent_free(agent);
    return 0;
}

static bool take_one(const omino_tiling *tiling, void *context)
{
    (void)tiling;
    (void)context;
    return false;
}

/* Makes `call` with `newer`, a struct that has gained a field, first zero and then not. */
#define ASSERT_NEWER_IS_CHECKED(type, defaults, call, release)                                     \
    do {                                                                                           \
        struct {                                                                                   \
            type known;                                                                            \
            unsigned char added[8];                                                                \
        } grown = {defaults, {0}};                                                                 \
        grown.known.size = sizeof grown;                                                           \
        const type *newer = &grown.known;                                                          \
        assert_ok(call);                                                                           \
        release;                                                                                   \
        grown.added[7] = 1;                                                                        \
        assert_refused(call, &error, "newer library");                                             \
    } while (0)

static void an_option_that_the_library_lacks_must_be_zero(void **state)
{
    (void)state;
    omino_grid *made;
    omino_pieces *pieces;
    omino_tiling *tiling;
    omino_number *number;
    omino_tower *other;
    omino_game *game;
    omino_env *env;
    omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
    const uint32_t square[] = {1, 1, 1, 1};
    ASSERT_NEWER_IS_CHECKED(omino_grid_options, OMINO_GRID_DEFAULTS,
                            omino_grid_read("2x2", newer, &made, &error), omino_grid_free(made));
    ASSERT_NEWER_IS_CHECKED(omino_grid_options, OMINO_GRID_DEFAULTS,
                            omino_grid_parse("##", 2, newer, &made, &error), omino_grid_free(made));
    ASSERT_NEWER_IS_CHECKED(omino_pieces_options, OMINO_PIECES_DEFAULTS,
                            omino_pieces_read("T", newer, &pieces, &error),
                            omino_pieces_free(pieces));
    ASSERT_NEWER_IS_CHECKED(omino_tile_options, OMINO_TILE_DEFAULTS,
                            omino_tile(grid, newer, NULL, &tiling, &error),
                            omino_tiling_free(tiling));
    ASSERT_NEWER_IS_CHECKED(omino_env_options, OMINO_ENV_DEFAULTS,
                            omino_env_new(NULL, newer, &env, &error), omino_env_free(env));
    ASSERT_NEWER_IS_CHECKED(omino_gen_options, OMINO_GEN_DEFAULTS,
                            omino_gen(8, 8, newer, NULL, &made, NULL, &error),
                            omino_grid_free(made));
    ASSERT_NEWER_IS_CHECKED(omino_check_options, OMINO_CHECK_DEFAULTS,
                            omino_check(grid, square, newer, NULL, NULL, &error), (void)0);
    ASSERT_NEWER_IS_CHECKED(omino_count_options, OMINO_COUNT_DEFAULTS,
                            omino_count(grid, newer, NULL, &number, &error),
                            omino_number_free(number));
    ASSERT_NEWER_IS_CHECKED(omino_count_options, OMINO_COUNT_DEFAULTS,
                            omino_list(grid, newer, NULL, take_one, NULL, &error), (void)0);
    ASSERT_NEWER_IS_CHECKED(omino_tower_options, OMINO_TOWER_DEFAULTS,
                            omino_tower_new("<", 1, newer, &other, &error),
                            omino_tower_free(other));
    ASSERT_NEWER_IS_CHECKED(omino_game_options, OMINO_GAME_DEFAULTS,
                            omino_game_new(newer, &game, &error), omino_game_free(game));
    ASSERT_NEWER_IS_CHECKED(omino_game_options, OMINO_GAME_DEFAULTS,
                            omino_evaluate(agent, newer, 1, 5, NULL, &result, &error), (void)0);
}

static void so_must_one_for_perfect_clears_covers_and_fumen(void **state)
{
    (void)state;
    omino_coverage *coverage;
    omino_buffer *buffer;
    ASSERT_NEWER_IS_CHECKED(omino_clear_options, OMINO_CLEAR_DEFAULTS,
                            omino_perfect_clears(QUIZ, newer, NULL, &coverage, &error),
                            omino_coverage_free(coverage));
    ASSERT_NEWER_IS_CHECKED(omino_fumen_page, OMINO_FUMEN_PAGE_DEFAULTS,
                            omino_fumen_encode(&newer, 1, NULL, &buffer, &error),
                            omino_buffer_free(buffer));
    ASSERT_NEWER_IS_CHECKED(omino_cover_options, {.queue = "T"},
                            omino_cover("v115@vhAVQJ", newer, NULL, &coverage, &error),
                            omino_coverage_free(coverage));
}

static void so_must_a_field_of_a_run(void **state)
{
    (void)state;
    omino_grid *made;
    omino_tiling *tiling;
    omino_number *number;
    omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
    uint64_t height;
    ASSERT_NEWER_IS_CHECKED(omino_run, OMINO_RUN_DEFAULTS,
                            omino_tile(grid, NULL, newer, &tiling, &error),
                            omino_tiling_free(tiling));
    ASSERT_NEWER_IS_CHECKED(omino_run, OMINO_RUN_DEFAULTS,
                            omino_gen(8, 8, NULL, newer, &made, NULL, &error),
                            omino_grid_free(made));
    ASSERT_NEWER_IS_CHECKED(omino_run, OMINO_RUN_DEFAULTS,
                            omino_count(grid, NULL, newer, &number, &error),
                            omino_number_free(number));
    ASSERT_NEWER_IS_CHECKED(omino_run, OMINO_RUN_DEFAULTS,
                            omino_list(grid, NULL, newer, take_one, NULL, &error), (void)0);
    ASSERT_NEWER_IS_CHECKED(omino_run, OMINO_RUN_DEFAULTS,
                            omino_tower_height(tower, 9, newer, &height, &error), (void)0);
    ASSERT_NEWER_IS_CHECKED(omino_run, OMINO_RUN_DEFAULTS,
                            omino_evaluate(agent, NULL, 1, 5, newer, &result, &error), (void)0);
    omino_run uninitialised = {.size = 0xdeadbeef};
    assert_refused(omino_tile(grid, NULL, &uninitialised, &tiling, &error), &error, "_DEFAULTS");
}

static void an_evaluation_says_how_much_of_it_was_filled_in(void **state)
{
    (void)state;
    struct {
        omino_evaluation known;
        uint64_t added;
    } grown = {{.size = sizeof grown}, 99};
    assert_ok(omino_evaluate(agent, NULL, 2, 5, NULL, &grown.known, NULL));
    assert_int_equal(grown.known.size, sizeof grown.known);
    assert_int_equal(grown.known.pieces, 10);
    assert_int_equal(grown.added, 0);

    omino_evaluation older = {.size = offsetof(omino_evaluation, attack), .attack = 99};
    assert_ok(omino_evaluate(agent, NULL, 2, 5, NULL, &older, NULL));
    assert_int_equal(older.size, offsetof(omino_evaluation, attack));
    assert_int_equal(older.attack, 99);
}

static void an_evaluation_refuses_a_seed_that_it_would_not_deal_by(void **state)
{
    (void)state;
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.width = options.height = 6;
    omino_run run = OMINO_RUN_DEFAULTS;
    run.seed = 7;
    omino_evaluation by_run = OMINO_EVALUATION_DEFAULTS, by_both = OMINO_EVALUATION_DEFAULTS;
    assert_ok(omino_evaluate(agent, &options, 9, 999, &run, &by_run, NULL));
    options.seed = 7;
    assert_ok(omino_evaluate(agent, &options, 9, 999, &run, &by_both, NULL));
    assert_int_equal(by_both.pieces, by_run.pieces);
    assert_refused(omino_evaluate(agent, &options, 9, 999, NULL, &by_both, &error), &error,
                   "seed 7");
    run.seed = 8;
    assert_refused(omino_evaluate(agent, &options, 9, 999, &run, &by_both, &error), &error, "is 8");
}

#define ASSERT_NEEDS(name, function, ...)                                                          \
    assert_refused(function(__VA_ARGS__, &error), &error,                                          \
                   #function "() was given NULL as `" name "`")

static void null_is_refused_by_name_in_tiling(void **state)
{
    (void)state;
    omino_grid *made = grid;
    omino_tiling *tiling;
    omino_number *number;
    char *text;
    omino_buffer *buffer;
    ASSERT_NEEDS("out", omino_grid_new, 2, 2, NULL, NULL);
    ASSERT_NEEDS("target", omino_grid_read, NULL, NULL, &made);
    assert_null(made);
    ASSERT_NEEDS("out", omino_grid_read, "2x2", NULL, NULL);
    ASSERT_NEEDS("bytes", omino_grid_parse, NULL, 2, NULL, &made);
    ASSERT_NEEDS("out", omino_grid_parse, "##", 2, NULL, NULL);
    ASSERT_NEEDS("out", omino_pieces_read, "T", NULL, NULL);
    ASSERT_NEEDS("target", omino_tile, NULL, NULL, NULL, &tiling);
    ASSERT_NEEDS("out", omino_tile, grid, NULL, NULL, NULL);
    ASSERT_NEEDS("target", omino_gen, 8, 8, NULL, NULL, NULL, NULL);
    ASSERT_NEEDS("target", omino_check, NULL, (uint32_t[4]){0}, NULL, NULL, NULL);
    ASSERT_NEEDS("numbers", omino_check, grid, NULL, NULL, NULL, NULL);
    ASSERT_NEEDS("target", omino_count, NULL, NULL, NULL, &number);
    ASSERT_NEEDS("out", omino_count, grid, NULL, NULL, NULL);
    ASSERT_NEEDS("target", omino_list, NULL, NULL, NULL, take_one, NULL);
    ASSERT_NEEDS("take", omino_list, grid, NULL, NULL, NULL, NULL);
    ASSERT_NEEDS("text", omino_number_parse, NULL, &number);
    ASSERT_NEEDS("number", omino_number_text, NULL, &text);
    ASSERT_NEEDS("text", omino_number_text, NULL, NULL);
    ASSERT_NEEDS("tiling", omino_tiling_save, NULL, "-");
    assert_ok(omino_tile(grid, NULL, NULL, &tiling, NULL));
    ASSERT_NEEDS("path", omino_tiling_save, tiling, NULL);
    ASSERT_NEEDS("tiling", omino_tiling_render, NULL, "csv", &buffer);
    ASSERT_NEEDS("format", omino_tiling_render, tiling, NULL, &buffer);
    ASSERT_NEEDS("path", omino_tiling_save_with, tiling, NULL, NULL);
    ASSERT_NEEDS("format", omino_tiling_render_with, tiling, NULL, NULL, &buffer);
    ASSERT_NEEDS("tiling", omino_tiling_report, NULL, &buffer);
    ASSERT_NEEDS("out", omino_tiling_report, tiling, NULL);
    ASSERT_NEEDS("ids", omino_tiling_shape_ids, tiling, NULL);
    omino_tiling_free(tiling);
}

static void null_is_refused_by_name_in_reports_lists_and_snapshots(void **state)
{
    (void)state;
    omino_grid *made;
    omino_tiling *tiling, *start;
    omino_listing *listing;
    omino_buffer *buffer;
    bool is_mosaic;
    ASSERT_NEEDS("packing", omino_report_pack, grid, NULL, NULL, NULL, &buffer);
    ASSERT_NEEDS("regions", omino_report_regions, NULL, NULL, NULL, &buffer);
    ASSERT_NEEDS("saved", omino_report_check, grid, NULL, NULL, NULL, &tiling, &buffer);
    ASSERT_NEEDS("saved", omino_is_saved_mosaic, NULL, &is_mosaic);
    ASSERT_NEEDS("report", omino_report_gen, 4, 4, NULL, NULL, &tiling, NULL);
    ASSERT_NEEDS("target", omino_report_puzzle, NULL, NULL, NULL, &start, &tiling, &buffer);
    ASSERT_NEEDS("leave", omino_report_boards, "a,b\n", NULL, NULL, NULL, NULL, &buffer);
    ASSERT_NEEDS("target", omino_listing_new, NULL, NULL, NULL, &listing);
    ASSERT_NEEDS("listing", omino_listing_next, NULL, NULL, &tiling);
    ASSERT_NEEDS("tiling", omino_tiling_snapshot, NULL, &buffer);
    ASSERT_NEEDS("buffer", omino_buffer_save, NULL, "unwritten");
    ASSERT_NEEDS("bytes", omino_tiling_restore, NULL, 1, &tiling);
    ASSERT_NEEDS("tiling", omino_tiling_save_as_start, NULL, "-", NULL);
    ASSERT_NEEDS("tiling", omino_tiling_save_inventory, NULL, "-");
    ASSERT_NEEDS("path", omino_grid_save, grid, NULL);
    ASSERT_NEEDS("picture", omino_picture_to_grid, NULL, NULL, &made);
    ASSERT_NEEDS("tower", omino_tower_watch, NULL, NULL, NULL, NULL);
    ASSERT_NEEDS("take", omino_tower_watch, tower, NULL, NULL, NULL);
    ASSERT_NEEDS("board", omino_board_report, NULL, 0, NULL, &buffer);
    ASSERT_NEEDS("path", omino_tower_save_trace, tower, 1, NULL, NULL);
    ASSERT_NEEDS("path", omino_tower_save_picture, tower, NULL, NULL, NULL);
    ASSERT_NEEDS("page", omino_fumen_render, NULL, "txt", &buffer);
    omino_listing_free(NULL);
}

static void null_is_refused_by_name_in_perfect_clears_and_fumen(void **state)
{
    (void)state;
    omino_coverage *coverage;
    omino_buffer *buffer;
    ASSERT_NEEDS("board", omino_perfect_clears, NULL, NULL, NULL, &coverage);
    ASSERT_NEEDS("out", omino_perfect_clears, QUIZ, NULL, NULL, NULL);
    ASSERT_NEEDS("fumens", omino_cover, NULL, NULL, NULL, &coverage);
    ASSERT_NEEDS("coverage", omino_coverage_render, NULL, "json", &buffer);
    ASSERT_NEEDS("text", omino_fumen_decode, NULL, NULL, NULL, NULL);
    ASSERT_NEEDS("take", omino_fumen_decode, QUIZ, NULL, NULL, NULL);
    ASSERT_NEEDS("text", omino_fumen_report, NULL, NULL, &buffer);
    ASSERT_NEEDS("pages", omino_fumen_encode, NULL, 1, NULL, &buffer);
    assert_null(omino_coverage_view(NULL));
    omino_coverage_free(NULL);
}

static void null_is_refused_by_name_in_towers_and_games(void **state)
{
    (void)state;
    omino_tower *other;
    omino_game *game;
    omino_agent *made;
    omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
    uint64_t limbs[2] = {1};
    size_t index;
    ASSERT_NEEDS("jets", omino_tower_new, NULL, 1, NULL, &other);
    ASSERT_NEEDS("out", omino_tower_new, "<", 1, NULL, NULL);
    ASSERT_NEEDS("path", omino_tower_read, NULL, NULL, &other);
    ASSERT_NEEDS("tower", omino_tower_height, NULL, 1, NULL, limbs);
    ASSERT_NEEDS("height", omino_tower_height, tower, 1, NULL, NULL);
    ASSERT_NEEDS("tower", omino_tower_big_height, NULL, limbs, 1, NULL, limbs);
    ASSERT_NEEDS("rocks", omino_tower_big_height, tower, NULL, 1, NULL, limbs);
    ASSERT_NEEDS("height", omino_tower_big_height, tower, limbs, 1, NULL, NULL);
    ASSERT_NEEDS("out", omino_game_new, NULL, NULL);
    ASSERT_NEEDS("game", omino_game_copy, NULL, &game);
    ASSERT_NEEDS("game", omino_game_play, NULL, 0);
    ASSERT_NEEDS("game", omino_game_press, NULL, OMINO_KEY_LEFT);
    ASSERT_NEEDS("game", omino_game_receive, NULL, 1, 0);
    ASSERT_NEEDS("name", omino_agent_read, NULL, &made);
    ASSERT_NEEDS("out", omino_agent_read_noting, "dt10", NULL, NULL);
    ASSERT_NEEDS("weights", omino_agent_from_weights, NULL, 6, &made);
    ASSERT_NEEDS("choose", omino_agent_from_function, NULL, NULL, &made);
    ASSERT_NEEDS("agent", omino_evaluate, NULL, NULL, 1, 1, NULL, &result);
    ASSERT_NEEDS("result", omino_evaluate, agent, NULL, 1, 1, NULL, NULL);
    ASSERT_NEEDS("game", omino_agent_choose, agent, NULL, &index);
    assert_ok(omino_game_new(NULL, &game, NULL));
    ASSERT_NEEDS("agent", omino_agent_choose, NULL, game, &index);
    ASSERT_NEEDS("index", omino_agent_choose, agent, game, NULL);
    omino_game_free(game);
}

static void null_is_refused_by_name_in_environments(void **state)
{
    (void)state;
    omino_env *env;
    omino_buffer *buffer;
    ASSERT_NEEDS("out", omino_env_new, NULL, NULL, NULL);
    ASSERT_NEEDS("env", omino_env_reset, NULL, 0, NULL);
    ASSERT_NEEDS("env", omino_env_reset_to, NULL, 0, NULL, NULL);
    ASSERT_NEEDS("env", omino_env_describe, NULL, 0, 1, &(void *){NULL});
    ASSERT_NEEDS("env", omino_env_step, NULL, &(int64_t){0});
    ASSERT_NEEDS("env", omino_env_restore, NULL, "", 0);
    ASSERT_NEEDS("env", omino_env_render, NULL, 0, "txt", &buffer);
    assert_ok(omino_env_new(NULL, NULL, &env, NULL));
    ASSERT_NEEDS("actions", omino_env_step, env, NULL);
    ASSERT_NEEDS("arrays", omino_env_describe, env, 0, 1, NULL);
    ASSERT_NEEDS("bytes", omino_env_restore, env, NULL, 0);
    ASSERT_NEEDS("format", omino_env_render, env, 0, NULL, &buffer);
    omino_env_free(env);
}

static void a_call_without_a_status_gives_nothing_for_null(void **state)
{
    (void)state;
    size_t length = 9;
    uint32_t number = 9;
    assert_int_equal(omino_grid_width(NULL) + omino_grid_height(NULL), 0);
    assert_false(omino_grid_cell(NULL, 0, 0));
    assert_int_equal(omino_grid_color(NULL, 0, 0), -1);
    assert_null(omino_tiling_summary(NULL));
    assert_null(omino_tiling_piece_name(NULL, 1));
    omino_tiling_numbers(NULL, &number);
    assert_int_equal(number, 9);
    assert_null(omino_number_limbs(NULL, &length));
    assert_int_equal(length, 0);
    assert_null(omino_tower_proof(NULL));
    assert_null(omino_env_view(NULL));
    assert_null(omino_env_array(NULL, 0));
    assert_int_equal(omino_env_snapshot(NULL, NULL, 0), 0);
    assert_int_equal(omino_env_snapshot_game(NULL, 0, NULL, 0), 0);
    assert_null(omino_game_view(NULL));
    assert_null(omino_game_move(NULL, 0));
    assert_int_equal(omino_game_keys(NULL, 0, NULL, 0), 0);
}

static void a_negative_preview_is_no_default(void **state)
{
    (void)state;
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.preview = -2;
    omino_game *game;
    assert_refused(omino_game_new(&options, &game, &error), &error, "-2 previews");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_option_that_the_library_lacks_must_be_zero),
        cmocka_unit_test(so_must_one_for_perfect_clears_covers_and_fumen),
        cmocka_unit_test(so_must_a_field_of_a_run),
        cmocka_unit_test(an_evaluation_says_how_much_of_it_was_filled_in),
        cmocka_unit_test(an_evaluation_refuses_a_seed_that_it_would_not_deal_by),
        cmocka_unit_test(null_is_refused_by_name_in_tiling),
        cmocka_unit_test(null_is_refused_by_name_in_reports_lists_and_snapshots),
        cmocka_unit_test(null_is_refused_by_name_in_perfect_clears_and_fumen),
        cmocka_unit_test(null_is_refused_by_name_in_towers_and_games),
        cmocka_unit_test(null_is_refused_by_name_in_environments),
        cmocka_unit_test(a_call_without_a_status_gives_nothing_for_null),
        cmocka_unit_test(a_negative_preview_is_no_default),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
