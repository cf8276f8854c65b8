/* Tilings in memory. */
#include "omino/omino.h"
#include "support/check.h"

#include <string.h>

static omino_error error;

static omino_tiling *tiling_of(const char *target, const char *list)
{
    omino_grid *grid;
    omino_pieces *pieces;
    omino_tiling *tiling;
    assert_ok(omino_grid_read(target, NULL, &grid, &error));
    assert_ok(omino_pieces_read(list, NULL, &pieces, &error));
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.pieces = pieces;
    assert_ok(omino_tile(grid, &options, NULL, &tiling, &error));
    omino_grid_free(grid);
    omino_pieces_free(pieces);
    return tiling;
}

static void each_format_has_its_writer(void **state)
{
    (void)state;
    static const char *const starts[][2] = {{"csv", "1,1\n1,1\n"},
                                            {"py", "[[(1, 1), (1, 1)],\n [(1, 1), (1, 1)]]\n"},
                                            {"json", "{\"format\": \"omino-tiling\""},
                                            {"svg", "<svg"},
                                            {"html", "<!DOCTYPE html>"}};
    omino_tiling *tiling = tiling_of("2x2", "O");
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        omino_buffer *buffer;
        assert_ok(omino_tiling_render(tiling, starts[i][0], &buffer, &error));
        assert_int_equal(buffer->size, strlen(buffer->data));
        assert_non_null(strstr(buffer->data, starts[i][1]));
        omino_buffer_free(buffer);
    }
    omino_tiling_free(tiling);
}

static void a_format_that_cannot_be_is_refused(void **state)
{
    (void)state;
    omino_tiling *tiling = tiling_of("2x1", "1x2");
    omino_buffer *buffer;
    assert_refused(omino_tiling_render(tiling, "a.csv", &buffer, &error), &error, "choose csv");
    assert_refused(omino_tiling_render(tiling, "py", &buffer, &error), &error, "only tetrominoes");
    assert_null(buffer);
    omino_tiling_free(tiling);
}

static void a_drawing_heeds_its_options(void **state)
{
    (void)state;
    omino_tiling *tiling = tiling_of("2x1", "1x2");
    omino_drawing_options options = OMINO_DRAWING_DEFAULTS;
    omino_buffer *plain, *buffer;
    assert_ok(omino_tiling_render(tiling, "svg", &plain, &error));
    assert_ok(omino_tiling_render_with(tiling, "svg", &options, &buffer, &error));
    assert_string_equal(buffer->data, plain->data);
    omino_buffer_free(plain);
    omino_buffer_free(buffer);
    options.cell = "1in";
    assert_ok(omino_tiling_render_with(tiling, "svg", &options, &buffer, &error));
    assert_non_null(strstr(buffer->data, "width=\"50.800mm\""));
    omino_buffer_free(buffer);
    options.cell = "1ft";
    assert_refused(omino_tiling_save_with(tiling, "a.svg", &options, &error), &error, "not a size");
    options = (omino_drawing_options){sizeof options, (omino_style)7};
    assert_refused(omino_tiling_render_with(tiling, "svg", &options, &buffer, &error), &error,
                   "no `style` 7");
    omino_tiling_free(tiling);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_has_its_writer),
        cmocka_unit_test(a_format_that_cannot_be_is_refused),
        cmocka_unit_test(a_drawing_heeds_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
