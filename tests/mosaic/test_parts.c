#include "support/check.h"

#include "omino/omino.h"

static omino_tiling *red_square(const char *colors)
{
    static const char picture[] = "P3 2 2 255 180 0 0 180 0 0 180 0 0 180 0 0\n";
    omino_grid_options grid_options = OMINO_GRID_DEFAULTS;
    grid_options.colors = colors;
    omino_grid *target;
    omino_tiling *tiling;
    assert_ok(omino_grid_parse(picture, sizeof picture - 1, &grid_options, &target, NULL));
    assert_ok(omino_tile(target, NULL, NULL, &tiling, NULL));
    omino_grid_free(target);
    return tiling;
}

static void assert_renders(const omino_tiling *tiling, const char *format, const char *text)
{
    omino_buffer *buffer;
    assert_ok(omino_tiling_render_parts(tiling, format, &buffer, NULL));
    assert_string_equal(buffer->data, text);
    omino_buffer_free(buffer);
}

static void parts_render_as_csv_or_as_a_wanted_list(void **state)
{
    (void)state;
    omino_tiling *tiling = red_square("#b40000");
    assert_renders(tiling, "csv", "color,piece,count\n#b40000,O,1\n");
    assert_renders(tiling, "xml",
                   "<INVENTORY>\n<ITEM><ITEMTYPE>P</ITEMTYPE><ITEMID>3022</ITEMID><COLOR>5</COLOR>"
                   "<MINQTY>1</MINQTY></ITEM>\n</INVENTORY>\n");
    omino_tiling_free(tiling);
}

static void bad_requests_for_parts_are_refused(void **state)
{
    (void)state;
    omino_tiling *tiling = red_square("#b50000");
    omino_buffer *buffer;
    omino_error error;
    assert_refused(omino_tiling_render_parts(tiling, "xml", &buffer, &error), &error, "#b50000");
    assert_null(buffer);
    assert_refused(omino_tiling_render_parts(tiling, "png", &buffer, &error), &error, "csv or xml");
    assert_refused(omino_tiling_render_parts(NULL, "csv", &buffer, &error), &error, "tiling");
    assert_refused(omino_tiling_save_parts(tiling, NULL, &error), &error, "path");
    omino_tiling_free(tiling);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_render_as_csv_or_as_a_wanted_list),
        cmocka_unit_test(bad_requests_for_parts_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
