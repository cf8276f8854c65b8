/* The calls for front ends in other languages: reports, listings and snapshots. */
#include "omino/omino.h"
#include "support/check.h"

#include <string.h>

static omino_error error;

static omino_grid *grid_of(const char *target)
{
    omino_grid *grid;
    assert_ok(omino_grid_read(target, NULL, &grid, &error));
    return grid;
}

/* Releases the report. */
static void assert_reports(omino_buffer *report, const char *words)
{
    require(strstr(report->data, words));
    omino_buffer_free(report);
}

static void a_no_is_a_report_without_a_tiling(void **state)
{
    (void)state;
    omino_grid *grid = grid_of("4x2");
    omino_tiling *tiling;
    omino_buffer *report;
    assert_ok(omino_report_pack(grid, NULL, NULL, &tiling, &report, NULL));
    assert_null(tiling);
    assert_reports(report, "\"fits\": false, \"reason\": \"the pieces");
    assert_ok(omino_report_check(grid, "AAA.\n....\n", NULL, NULL, &tiling, &report, NULL));
    assert_null(tiling);
    assert_reports(report, "\"valid\": false, \"reason\": \"piece 1");
    assert_ok(omino_report_regions("0:\n##\n\n1x1: 1\n2x1: 1\n", NULL, NULL, &report, NULL));
    assert_reports(report, "\"fitting\": 1, \"undecided\": 0");
    assert_ok(omino_report_boards("a,b,c,d,e\n", "a..b", NULL, NULL, NULL, &report, NULL));
    assert_reports(report, "[\"b\"], \"count\": \"0\"");
    omino_grid_free(grid);
}

static bool cancel(const omino_progress *progress, void *context)
{
    (void)progress;
    (void)context;
    return false;
}

static void a_failure_leaves_nothing_to_release(void **state)
{
    (void)state;
    omino_run run = OMINO_RUN_DEFAULTS;
    run.progress = cancel;
    omino_tiling *tiling;
    omino_buffer *report;
    assert_int_equal(omino_report_gen(500, 500, NULL, &run, &tiling, &report, &error),
                     OMINO_CANCELLED);
    assert_true(!tiling && !report);
    omino_pack_options options = OMINO_PACK_DEFAULTS;
    options.best = true;
    assert_refused(omino_report_pack(NULL, &options, NULL, &tiling, &report, &error), &error,
                   "need a target");
}

static void a_listing_outlives_its_target_and_goes_on_after_a_cancellation(void **state)
{
    (void)state;
    omino_grid *grid = grid_of("4x4");
    omino_tiling *start, *tiling;
    assert_ok(omino_tiling_read("AA..\nAA..\n....\n....\n", grid, NULL, NULL, &start, &error));
    omino_count_options options = OMINO_COUNT_DEFAULTS;
    options.start = start;
    omino_listing *listing;
    assert_ok(omino_listing_new(grid, &options, NULL, &listing, &error));
    omino_grid_free(grid);
    omino_tiling_free(start);
    omino_run run = OMINO_RUN_DEFAULTS;
    run.progress = cancel;
    for (int i = 0; i < 9; i++) {
        assert_int_equal(omino_listing_next(listing, &run, &tiling, &error), OMINO_CANCELLED);
        assert_ok(omino_listing_next(listing, NULL, &tiling, &error));
        require(tiling && omino_tiling_summary(tiling)->pieces == 4);
        omino_tiling_free(tiling);
    }
    assert_ok(omino_listing_next(listing, NULL, &tiling, &error));
    assert_null(tiling);
    omino_listing_free(listing);
}

static omino_tiling *small_mosaic(void)
{
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 0, 0, 255};
    omino_picture *picture;
    omino_tiling *mosaic;
    omino_mosaic_options options = OMINO_MOSAIC_DEFAULTS;
    options.stock = "color,piece,count,price\nRed,1x2,3,0.05\nBlue,2x2,1,\n";
    assert_ok(omino_picture_new(3, 1, 3, pixels, &picture, &error));
    assert_ok(omino_mosaic(picture, &options, NULL, &mosaic, &error));
    omino_picture_free(picture);
    return mosaic;
}

static void a_snapshot_is_restored_whole_or_not_at_all(void **state)
{
    (void)state;
    omino_tiling *mosaic = small_mosaic(), *restored;
    omino_buffer *snapshot, *before, *after;
    assert_ok(omino_tiling_snapshot(mosaic, &snapshot, &error));
    for (size_t size = 0; size <= snapshot->size + 1; size++)
        if (size != snapshot->size)
            assert_refused(omino_tiling_restore(snapshot->data, size, &restored, &error), &error,
                           "snapshot");
    assert_ok(omino_tiling_restore(snapshot->data, snapshot->size, &restored, &error));
    assert_ok(omino_tiling_render(mosaic, "json", &before, &error));
    assert_ok(omino_tiling_render(restored, "json", &after, &error));
    assert_string_equal(before->data, after->data);
    omino_buffer_free(snapshot);
    omino_buffer_free(before);
    omino_buffer_free(after);
    omino_tiling_free(restored);
    omino_tiling_free(mosaic);
}

static void a_picture_gives_its_pixels_back(void **state)
{
    (void)state;
    static const uint8_t given[] = {1, 2, 3, 4, 5, 6}, expected[] = {1, 2, 3, 255, 4, 5, 6, 255};
    uint8_t pixels[sizeof expected];
    omino_picture *picture;
    assert_ok(omino_picture_new(1, 2, 3, given, &picture, &error));
    assert_int_equal(omino_picture_width(picture), 1);
    assert_int_equal(omino_picture_height(picture), 2);
    omino_picture_pixels(picture, pixels);
    assert_memory_equal(pixels, expected, sizeof expected);
    omino_picture_free(picture);
    assert_int_equal(omino_picture_width(NULL) + omino_picture_height(NULL), 0);
    omino_picture_pixels(NULL, pixels);
}

static void a_ppm_heeds_the_drawing_options(void **state)
{
    (void)state;
    static const char header[] = "P6\n90 30\n255\n";
    omino_tiling *mosaic = small_mosaic();
    omino_drawing_options options = OMINO_DRAWING_DEFAULTS;
    omino_buffer *plain, *labelled;
    options.cell = "30";
    assert_ok(omino_tiling_render_with(mosaic, "ppm", &options, &plain, &error));
    assert_int_equal(plain->size, strlen(header) + (size_t)90 * 30 * 3);
    assert_memory_equal(plain->data, header, strlen(header));
    options.labels = true;
    assert_ok(omino_tiling_render_with(mosaic, "ppm", &options, &labelled, &error));
    assert_memory_not_equal(plain->data, labelled->data, plain->size);
    omino_buffer_free(plain);
    omino_buffer_free(labelled);
    options.cell = "10000";
    assert_refused(omino_tiling_render_with(mosaic, "ppm", &options, &plain, &error), &error,
                   "take a smaller");
    omino_tiling_free(mosaic);
}

static void a_grid_gives_back_the_role_of_each_cell(void **state)
{
    (void)state;
    omino_grid *grid = grid_of(".#?/!#.");
    const uint8_t expected[] = {OMINO_ROLE_EMPTY,    OMINO_ROLE_TARGET, OMINO_ROLE_OPTIONAL,
                                OMINO_ROLE_REQUIRED, OMINO_ROLE_TARGET, OMINO_ROLE_EMPTY};
    uint8_t roles[sizeof expected];
    omino_grid_roles(grid, roles);
    assert_memory_equal(roles, expected, sizeof expected);
    omino_grid_free(grid);
}

static void a_size_may_be_typed_with_spaces_or_a_times_sign(void **state)
{
    (void)state;
    static const char *const sizes[] = {"8 x 5", "8\u00d75", "8 \u00d7 5", "8X 5"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        omino_grid *grid = grid_of(sizes[i]);
        assert_int_equal(omino_grid_width(grid), 8);
        assert_int_equal(omino_grid_height(grid), 5);
        omino_grid_free(grid);
    }
}

static void a_table_lists_its_labels_in_their_places(void **state)
{
    (void)state;
    omino_buffer *report;
    assert_ok(omino_report_labels(",a,b\n,.,May\n", NULL, &report, &error));
    require(strstr(report->data, "\"width\": 2, \"height\": 2"));
    assert_reports(report, "{\"text\": \"May\", \"x\": 1, \"y\": 1}");
    assert_refused(omino_report_labels(".,.\n", NULL, &report, &error), &error, "no label");
}

static void laid_pieces_point_into_the_report_of_their_set(void **state)
{
    (void)state;
    omino_grid *grid = grid_of("#/./#/#");
    omino_pieces *pieces;
    omino_buffer *report;
    assert_ok(omino_pieces_read("O,1x2:1..3@0.5,1x1:1", NULL, &pieces, &error));
    assert_ok(omino_pieces_report(pieces, &report, &error));
    require(strstr(report->data, "\"least\": null, \"most\": null, \"shapes\": [\"##/##\"]"));
    assert_reports(report, "{\"name\": \"1x2\", \"color\": \"#b5714a\", \"price\": 0.5, "
                           "\"least\": 1, \"most\": 3, \"shapes\": [\"#/#\",\"##\"]}");
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.pieces = pieces;
    omino_tiling *tiling;
    assert_ok(omino_tile(grid, &options, NULL, &tiling, &error));
    require(omino_tiling_summary(tiling)->pieces == 2);
    uint32_t kinds[2];
    omino_tiling_kinds(tiling, kinds);
    assert_memory_equal(kinds, ((uint32_t[]){2, 1}), sizeof kinds);
    omino_tiling_free(tiling);
    omino_pieces_free(pieces);
    omino_grid_free(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_no_is_a_report_without_a_tiling),
        cmocka_unit_test(a_failure_leaves_nothing_to_release),
        cmocka_unit_test(a_listing_outlives_its_target_and_goes_on_after_a_cancellation),
        cmocka_unit_test(a_snapshot_is_restored_whole_or_not_at_all),
        cmocka_unit_test(a_picture_gives_its_pixels_back),
        cmocka_unit_test(a_ppm_heeds_the_drawing_options),
        cmocka_unit_test(a_grid_gives_back_the_role_of_each_cell),
        cmocka_unit_test(a_size_may_be_typed_with_spaces_or_a_times_sign),
        cmocka_unit_test(a_table_lists_its_labels_in_their_places),
        cmocka_unit_test(laid_pieces_point_into_the_report_of_their_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
