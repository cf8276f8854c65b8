#include "support/check.h"
#include "support/puzzles.h"

#include "base/error.h"
#include "omino/format.h"

#include <stdio.h>
#include <string.h>

#define CLEAN "#..#/.##./##.."

/* Frees the grid. */
static void assert_drawn_as(omino_grid *grid, const char *drawing, const char *source)
{
    char found[200] = "";
    for (int y = 0, at = 0; y < grid->height; y++)
        for (int x = y ? -1 : 0; x < grid->width && at < 199; x++)
            found[at++] = x < 0 ? '/' : om_grid_get(grid, x, y) ? '#' : '.';
    omino_grid_free(grid);
    if (strcmp(found, drawing) != 0)
        fail_msg("%s\nwas read as %s, not %s", source, found, drawing);
}

static void assert_parsed(const char *bytes, size_t size, const char *drawing)
{
    omino_grid *grid;
    omino_error error;
    if (omino_grid_parse(bytes, size, NULL, &grid, &error) == OMINO_OK)
        assert_drawn_as(grid, drawing, bytes);
    else
        fail_msg("%s\nwas refused: %s", bytes, error.message);
}

static void ordinary_forms_give_the_clean_grid(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "1001\n0110\n1100",
        "\357\273\2771001\r\n0110\r\n1100\r\n",
        "1001\r0110\r1100\r",
        "\n\n1001  \n0110\t\n1100\n\n\n",
        "My target\n\n1001\n0110\n1100\n",
        "# made by hand\n1001\n0110\n1100\n",
        "```text\n1001\n0110\n1100\n```\n",
        "#..#\n.##.\n##..\n",
        "X__x\n_XX_\nxx__\n",
        "#  #\n ##\n##\n",
        "# . . #\n. # # .\n# # . .\n",
        "#     #\n  # #\n# #\n",
        "1 0 0 1\n0 1 1 0\n1 1 0 0\n",
        "1\t0\t0\t1\n0\t1\t1\t0\n1\t1\t0\t0\n",
        "1, 0, 0, 1\n0, 1, 1, 0\n1, 1, 0, 0\n",
        "1,0,0,1,\n0,1,1,0,\n1,1,0,0,\n",
        "\"1\";\"0\";\"0\";\"1\"\n\"0\";\"1\";\"1\";\"0\"\n\"1\";\"1\";\"0\";\"0\"\n",
        "1,,,1\n,1,1,\n1,1,,\n",
        "1\t\t\t1\n\t1\t1\t\n1\t1\t\t\n",
        "TRUE,FALSE,false,True\nFALSE,TRUE,TRUE,FALSE\nTRUE,TRUE,FALSE,FALSE\n",
        "1,0;0,0;0,0;1,0\n0,0;1,0;1,0;0,0\n1,0;1,0;0,0;0,0\n",
        "1.000e+00 0.000e+00 0.0 1.\n0.0 1.0 1.0 0.0\n1.0 1.0 0.0 -0.0\n",
        ",0,1,2,3\n0,1,0,0,1\n1,0,1,1,0\n2,1,1,0,0\n",
        "0,1,2,3\n1,0,0,1\n0,1,1,0\n1,1,0,0\n",
        "   0  1  2  3\n0  1  0  0  1\n1  0  1  1  0\n2  1  1  0  0\n",
        "[[1 0 0 1]\n [0 1 1 0]\n [1 1 0 0]]\n",
        "[[1,0,0,1],[0,1,1,0],[true,true,false,false]]",
        "target = [\n  [1, 0, 0, 1],  # top\n  [0, 1, 1, 0],\n  [1, 1, 0, 0],\n]\n",
        "array([[1., 0., 0., 1.],\n       [0., 1., 1., 0.],\n [1., 1., 0., 0.]], dtype=float32)",
    };
    for (size_t i = 0; i < OM_LENGTH(forms); i++)
        assert_parsed(forms[i], strlen(forms[i]), CLEAN);
}

static void utf16_is_read_in_both_byte_orders(void **state)
{
    (void)state;
    const char *text = "1001\r\n0110\r\n1100\r\n";
    for (size_t big = 0; big < 2; big++) {
        char bytes[64] = {big ? '\xfe' : '\xff', big ? '\xff' : '\xfe'};
        for (size_t i = 0; text[i]; i++)
            bytes[2 + 2 * i + big] = text[i];
        assert_parsed(bytes, 2 + 2 * strlen(text), CLEAN);
    }
}

static void what_is_ambiguous_is_refused_with_its_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {" \n\n", "empty"},
        {"1001\n011\n1100", "target:2"},
        {"1001\n0170\n1100", "target:2:3: '7'"},
        {"1,0,0,1\n0,1,2,0\n", "target:2:5: '2'"},
        {"n/a,0,0,1\n0,1,1,0\n", "target:1:1: 'n/a'"},
        {"1001\n0110\n\n1100\n0011", "blank line"},
        {"1001\n.##.\n", "mixed"},
        {"[[1 0 ... 1]\n [0 1 ... 0]]", "left out"},
        {"[[1, 0], [1]]", "target:1"},
        {"[[1, 0], [1, 1]", "target:1"},
        {"[[[[[[[[1]]]]]]]]", "target:1"},
        {"<!DOCTYPE html>\n<html>", "web page"},
        {"just some words", "no grid"},
        {"PK\3\4\1\2", "workbook"},
        {"GIF89a", "save it as PNG"},
        {"P1 900000 900000 0", "too large"},
        {"P2 2 2 255 0 0 0", "cut short"},
    };
    for (size_t i = 0; i < OM_LENGTH(cases); i++) {
        omino_grid *grid;
        omino_error error;
        assert_refused(omino_grid_parse(cases[i][0], strlen(cases[i][0]), NULL, &grid, &error),
                       &error, cases[i][1]);
        assert_null(grid);
    }
}

static void rows_of_digits_agree_with_their_cells_at_any_width(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int width = 1; width < 140; width++) {
        char text[2 * 140];
        for (int i = 0; i < 2 * width + 1; i++)
            text[i] = i == width ? '\n' : (char)('0' + om_random_below(&random, 2));
        omino_grid *grid;
        assert_ok(omino_grid_parse(text, 2 * width + 1, NULL, &grid, NULL));
        assert_int_equal(grid->width, width);
        for (int y = 0; y < 2; y++)
            for (int x = 0; x < width; x++)
                assert_int_equal(om_grid_get(grid, x, y), text[y * (width + 1) + x] == '1');
        omino_grid_free(grid);
    }
}

static void assert_argument(const char *target, omino_grid_options options, const char *drawing)
{
    omino_grid *grid;
    options.size = sizeof options;
    assert_ok(omino_grid_read(target, &options, &grid, NULL));
    assert_drawn_as(grid, drawing, target);
}

static void sizes_and_drawings_are_targets(void **state)
{
    (void)state;
    assert_argument("3x2", (omino_grid_options){0}, "###/###");
    assert_argument(CLEAN, (omino_grid_options){0}, CLEAN);
    assert_argument("01/11", (omino_grid_options){.invert = true}, "#./..");
    assert_argument("#./.#", (omino_grid_options){.width = 4}, "##../##../..##/..##");
    assert_argument("##../##.#", (omino_grid_options){.width = 2, .height = 1}, "#.");
    omino_grid *grid;
    omino_error error;
    assert_refused(omino_grid_read("0x3", NULL, &grid, &error), &error, "no cells");
    assert_int_equal(omino_grid_read("absent.txt", NULL, &grid, &error), OMINO_IO_ERROR);
    assert_non_null(strstr(error.message, "absent.txt"));
}

/* A few bytes of a sound file are changed at random. */
static void damaged_input_gives_a_grid_or_a_message(void **state)
{
    (void)state;
    static const char *const seeds[] = {"t\n1001\n0110\n",
                                        ",0,1,2\n0,1,,0\n1,\"1\",0,1\n",
                                        "x = [[1, 0], # a\n [0, 1]]",
                                        "# . #\n. # .\n",
                                        "P2 2 2 9 0 1 8 9",
                                        "P4 3 2 ab"};
    static const char alphabet[] = "01 \t\n\r,;\"#.[]-e9X\xff\xfe";
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 20000; round++) {
        char text[64];
        uint32_t size = snprintf(text, sizeof text, "%s", seeds[round % OM_LENGTH(seeds)]);
        for (int i = 0; i < 3; i++) {
            uint32_t at = om_random_below(&random, size);
            text[at] = alphabet[om_random_below(&random, sizeof alphabet)];
        }
        omino_grid *grid;
        omino_error error = {""};
        omino_status status = omino_grid_parse(text, size - round % 4, NULL, &grid, &error);
        assert_true(grid ? status == OMINO_OK : status == OMINO_BAD_INPUT && *error.message);
        omino_grid_free(grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_forms_give_the_clean_grid),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders),
        cmocka_unit_test(what_is_ambiguous_is_refused_with_its_place),
        cmocka_unit_test(rows_of_digits_agree_with_their_cells_at_any_width),
        cmocka_unit_test(sizes_and_drawings_are_targets),
        cmocka_unit_test(damaged_input_gives_a_grid_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
