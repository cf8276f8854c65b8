#include "support/check.h"
#include "support/puzzles.h"

#include "shape/tetrominoes.h"

static void assert_shape(struct om_shape shape, const char *drawing)
{
    struct om_shape expected = om_shape_from_drawing(drawing);
    assert_true(om_shape_equal(&shape, &expected));
}

static void shapes_turn_clockwise_and_flip_left_to_right(void **state)
{
    (void)state;
    struct om_shape ell = om_shape_from_drawing("#./#./##");
    assert_shape(om_shape_turned(&ell), "###/#..");
    assert_shape(om_shape_flipped(&ell), ".#/.#/##");
    assert_shape(om_shape_from_cells((struct om_cell[]){{8, 6}, {7, 6}, {8, 5}}, 3), ".#/##");
    assert_true(om_shape_is_connected(&ell, false));
    struct om_shape apart = om_shape_from_drawing("#./.#");
    assert_false(om_shape_is_connected(&apart, false));
}

/* The counts of free and of fixed polyominoes are OEIS A000105 and A001168. */
static void the_families_are_complete(void **state)
{
    (void)state;
    static const struct {
        const char *family;
        int pieces, shapes;
    } families[] = {{"dominoes", 1, 2},
                    {"trominoes", 2, 6},
                    {"tetrominoes", 7, 19},
                    {"pentominoes", 12, 63},
                    {"hexominoes", 35, 216}};
    for (int i = 0; i < 5; i++) {
        struct puzzle puzzle = read_puzzle("1x1", families[i].family);
        assert_int_equal(puzzle.pieces->piece_count, families[i].pieces);
        assert_int_equal(puzzle.pieces->shape_count, families[i].shapes);
        for (int k = 0; k < families[i].shapes; k++) {
            const struct om_shape *shape = &puzzle.pieces->shapes[k];
            assert_int_equal(shape->cell_count, i + 2);
            assert_true(om_shape_is_connected(shape, false));
            assert_int_equal(om_pieces_find_shape(puzzle.pieces, shape), k);
        }
        puzzle_free(puzzle);
    }
}

static void shape_ids_are_the_courseworks(void **state)
{
    (void)state;
    static const char *const drawings[] = {
        "##/##",    "#/#/#/#", "####",     "#./#./##", "..#/###",  "##/.#/.#", "###/#..",
        ".#/.#/##", "###/..#", "##/#./#.", "#../###",  "#./##/#.", ".#./###",  ".#/##/.#",
        "###/.#.",  ".##/##.", "#./##/.#", "##./.##",  ".#/##/#."};
    for (int id = 1; id <= OM_COURSEWORK_SHAPES; id++) {
        struct om_shape shape = om_coursework_shape(id);
        assert_shape(shape, drawings[id - 1]);
        assert_int_equal(om_coursework_id(&shape), id);
    }
}

static void a_grid_keeps_its_cells_across_words(void **state)
{
    (void)state;
    enum { WIDTH = 131, HEIGHT = 3 };
    uint8_t cells[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        cells[i] = i % 3;
    omino_grid *grid;
    assert_ok(omino_grid_new(WIDTH, HEIGHT, cells, &grid, NULL));
    for (int y = -1; y <= HEIGHT; y++)
        for (int x = -1; x <= WIDTH; x++) {
            bool inside = x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
            assert_int_equal(omino_grid_cell(grid, x, y), inside && cells[y * WIDTH + x]);
        }
    assert_int_equal(om_grid_count(grid), 2 * WIDTH);
    assert_int_equal(omino_grid_color(grid, 1, 0), -1);
    omino_grid_free(grid);
    omino_error error;
    assert_refused(omino_grid_new(0, 5, NULL, &grid, &error), &error, "no cells");
    assert_refused(omino_grid_new(900000, 900000, NULL, &grid, &error), &error, "too large");
}

static void pieces_are_numbered_by_their_first_cells(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("####/##.#", "1x1,5");
    omino_tiling *tiling = om_tiling_new(puzzle.target, puzzle.pieces, 2);
    puzzle_free(puzzle);
    require(tiling);
    tiling->placements[0] = (struct om_placement){0, 0, 1};
    tiling->placements[1] = (struct om_placement){1, 0, 0};
    om_tiling_finish(tiling);
    uint32_t numbers[8];
    omino_tiling_numbers(tiling, numbers);
    assert_memory_equal(numbers, ((uint32_t[]){0, 1, 2, 0, 2, 2, 2, 0}), sizeof numbers);
    assert_string_equal(omino_tiling_piece_name(tiling, 1), "1x1");
    assert_null(omino_tiling_piece_name(tiling, 3));
    assert_int_equal(omino_tiling_summary(tiling)->missing, 3);
    assert_int_equal(omino_tiling_summary(tiling)->excess, 1);
    omino_tiling_free(tiling);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_turn_clockwise_and_flip_left_to_right),
        cmocka_unit_test(the_families_are_complete),
        cmocka_unit_test(shape_ids_are_the_courseworks),
        cmocka_unit_test(a_grid_keeps_its_cells_across_words),
        cmocka_unit_test(pieces_are_numbered_by_their_first_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
