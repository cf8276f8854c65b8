#include "support/check.h"
#include "support/games.h"

#include "game/keys.h"

#include <stdio.h>
#include <string.h>

static bool covers(const struct om_game *game, struct om_pose pose, int x, int y)
{
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&game->setup->forms, pose, cells);
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        if (cells[i].x == x && cells[i].y == y)
            return true;
    return false;
}

static int presses_until_refused(const struct om_game *game, omino_key key)
{
    struct om_pose pose = game->falling;
    int count = 0;
    while (om_game_move(game, &pose, key))
        count++;
    return count;
}

static void t_spawns_and_slides_as_in_the_tutorial(void **state)
{
    (void)state;
    struct one_piece_game storage;
    struct om_game *game = start_with(&storage, &om_tetrix_rules, "", 'T');
    struct om_pose t = game->falling;
    assert_true(covers(game, t, 4, 18) && covers(game, t, 5, 18) && covers(game, t, 6, 18) &&
                covers(game, t, 5, 19));
    assert_int_equal(presses_until_refused(game, OMINO_KEY_LEFT), 4);
    assert_int_equal(presses_until_refused(game, OMINO_KEY_RIGHT), 3);
}

static void nineteen_downs_clear_a_line(void **state)
{
    (void)state;
    struct one_piece_game storage;
    struct om_game *game = start_with(&storage, &om_tetrix_rules, "####...###", 'T');
    for (int i = 0; i < 19; i++) {
        assert_int_equal(game->pieces, 0);
        om_game_press(game, OMINO_KEY_DOWN);
    }
    struct om_board expected = board_from(game->setup, ".....#....");
    assert_memory_equal(&game->board, &expected, sizeof expected);
    assert_int_equal(game->lines, 1);
    assert_int_equal(game->score, 100);
}

static void the_tenth_drop_ends_the_game(void **state)
{
    (void)state;
    struct one_piece_game storage;
    struct om_game *game = start_with(&storage, &om_tetrix_rules, "#.........", 'T');
    for (int i = 0; i < 10; i++) {
        assert_int_equal(game->phase, OMINO_PHASE_PLAYING);
        om_game_press(game, OMINO_KEY_DROP);
    }
    assert_int_equal(game->phase, OMINO_PHASE_LOST);
    om_game_press(game, OMINO_KEY_DROP);
    assert_int_equal(game->pieces, 10);
}

static void pieces_turn_about_the_tutorials_pivots(void **state)
{
    (void)state;
    static const struct om_point half_cells[OM_TETROMINOES][OM_PIECE_CELLS] = {
        {{-3, 0}, {-1, 0}, {1, 0}, {3, 0}},  {{-2, 1}, {0, 1}, {2, 1}, {2, -1}},
        {{-2, 1}, {0, 1}, {2, 1}, {-2, -1}}, {{-1, 1}, {1, 1}, {-1, -1}, {1, -1}},
        {{0, 1}, {2, 1}, {-2, -1}, {0, -1}}, {{-2, 0}, {0, 0}, {2, 0}, {0, 2}},
        {{-2, 1}, {0, 1}, {0, -1}, {2, -1}}};
    for (int width = 4; width <= 11; width++)
        for (int piece = 0; piece < OM_TETROMINOES; piece++) {
            struct om_setup setup = setup_of(&om_tetrix_rules, width, 8);
            struct om_game game;
            om_game_start(&game, &setup, NULL, om_seeded_dealer(1, 0));
            om_game_spawn(&game, piece);
            struct om_point offsets[OM_PIECE_CELLS];
            memcpy(offsets, half_cells[piece], sizeof offsets);
            for (int turn = 0; turn < 5; turn++, om_game_press(&game, OMINO_KEY_CW))
                for (struct om_point *at = offsets; at < offsets + OM_PIECE_CELLS; at++) {
                    assert_true(covers(&game, game.falling, (width + at->x) / 2, (12 + at->y) / 2));
                    *at = (struct om_point){at->y, -at->x};
                }
        }
}

/* The naive twin of the flood: presses every key in every pose. */
static void explore(const struct om_game *game, struct om_pose pose,
                    bool seen[][OM_MAX_BOARD_WIDTH][OM_MAX_BOARD_HEIGHT])
{
    if (seen[pose.turns][pose.x][pose.y])
        return;
    seen[pose.turns][pose.x][pose.y] = true;
    for (omino_key key = OMINO_KEY_LEFT; key <= OMINO_KEY_DOWN; key++) {
        struct om_pose moved = pose;
        if (om_game_move(game, &moved, key))
            explore(game, moved, seen);
    }
}

static int count_placements_naively(const struct om_game *game)
{
    bool seen[OM_TURN_COUNT][OM_MAX_BOARD_WIDTH][OM_MAX_BOARD_HEIGHT] = {{{false}}};
    explore(game, game->falling, seen);
    int count = 0, piece = game->falling.piece, distinct = game->setup->forms.distinct[piece];
    for (int turns = 0; turns < distinct; turns++)
        for (int x = 0; x < game->board.width; x++)
            for (int y = 0; y < game->board.height; y++) {
                bool reached = false;
                for (int same = turns; same < OM_TURN_COUNT; same += distinct)
                    reached |= seen[same][x][y];
                count +=
                    reached && !om_game_fits(game, (struct om_pose){piece, turns, .x = x, y - 1});
            }
    return count;
}

static void listed_placements_are_those_that_keys_reach(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    int tucks = 0;
    for (int round = 0; round < 1000; round++) {
        struct om_setup setup = setup_of(&om_tetrix_rules, 4 + round % 13, 4 + round % 57);
        struct om_board board = random_board(&setup, setup.height - round % 5, &random);
        struct om_game game;
        om_game_start(&game, &setup, &board, om_seeded_dealer(1, round));
        struct om_pose placements[OM_MAX_PLACEMENTS];
        int count = om_game_list(&game, placements);
        assert_int_equal(count,
                         game.phase == OMINO_PHASE_LOST ? 0 : count_placements_naively(&game));
        for (struct om_pose *place = placements; place < placements + count; place++) {
            struct om_keys keys;
            struct om_game trial = game;
            om_game_find_keys(&game, *place, &keys);
            for (int i = 0; i < keys.count; i++)
                om_game_press(&trial, keys.keys[i]);
            assert_int_equal(trial.pieces, 1);
            assert_true(om_same_cells(&setup.forms, trial.last, *place));
            tucks += place->y < om_board_landing(&board, om_game_form(&game, *place), place->x);
        }
    }
    assert_true(tucks > 100);
}

static void simple_orientations_come_in_the_benchmarks_order(void **state)
{
    (void)state;
    static const char *const expected[OM_TETROMINOES] = {
        " f 1111", " 311 17 223 74", " 322 71 113 47", " 33",
        " 63 132", " 72 131 27 232", " 36 231"};
    struct om_setup setup = setup_of(&om_simple_rules, 0, 0);
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        struct om_pose drops[OM_MAX_DROPS];
        char masks[32], *end = masks;
        for (int i = 0, count = om_list_drops(&setup, piece, drops); i < count; i++) {
            const struct om_form *form = om_form_of(&setup.forms, drops[i]);
            for (int x = 0; x < form->width && drops[i].x == 0; x++)
                end += sprintf(end, x ? "%x" : " %x", form->columns[x]);
        }
        assert_string_equal(masks, expected[piece]);
    }
}

static void a_piece_that_sticks_out_loses_and_clears_nothing(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_simple_rules, 4, 4);
    struct om_board board = board_from(&setup, ".###/#.##");
    uint8_t piece = om_piece_named('i');
    struct om_game game;
    om_game_start(&game, &setup, &board, om_queue_dealer(&piece, 1));
    struct om_pose placements[OM_MAX_PLACEMENTS];
    require(om_game_list(&game, placements) == 5);
    struct om_game upright = game, flat = game;
    om_game_place(&upright, placements[0]);
    assert_true(upright.phase == OMINO_PHASE_LOST && upright.lines == 0 && upright.pieces == 0);
    om_game_place(&flat, placements[4]);
    assert_true(flat.phase == OMINO_PHASE_QUEUE_ENDED && flat.lines == 1 && flat.pieces == 1);
}

static void previews_show_the_pieces_to_come_and_do_not_change_them(void **state)
{
    (void)state;
    struct om_setup blind = setup_of(&om_simple_rules, 16, 60), seeing;
    assert_ok(om_setup_init(&seeing, &om_simple_rules, 16, 60, 3, NULL));
    struct om_game a, b;
    om_game_start(&a, &blind, NULL, om_seeded_dealer(5, 9));
    om_game_start(&b, &seeing, NULL, om_seeded_dealer(5, 9));
    for (int i = 0; i < 14; i++) {
        struct om_pose placements[OM_MAX_PLACEMENTS];
        require(om_game_list(&a, placements) > 0);
        int promised = b.previews[0];
        om_game_place(&a, placements[0]);
        om_game_place(&b, placements[0]);
        assert_true(a.falling.piece == promised && b.falling.piece == promised);
    }
}

static void sizes_beyond_the_limits_are_refused(void **state)
{
    (void)state;
    struct om_setup setup;
    omino_error error;
    assert_refused(om_setup_init(&setup, &om_simple_rules, 3, 9, 0, &error), &error,
                   "4x4 to 16x60");
    assert_refused(om_setup_init(&setup, &om_simple_rules, 17, 9, 0, &error), &error, "17x9");
    assert_refused(om_setup_init(&setup, &om_simple_rules, 9, 61, 0, &error), &error, "9x61");
    assert_refused(om_setup_init(&setup, &om_simple_rules, 9, 9, 7, &error), &error, "previews");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(t_spawns_and_slides_as_in_the_tutorial),
        cmocka_unit_test(nineteen_downs_clear_a_line),
        cmocka_unit_test(the_tenth_drop_ends_the_game),
        cmocka_unit_test(pieces_turn_about_the_tutorials_pivots),
        cmocka_unit_test(listed_placements_are_those_that_keys_reach),
        cmocka_unit_test(simple_orientations_come_in_the_benchmarks_order),
        cmocka_unit_test(a_piece_that_sticks_out_loses_and_clears_nothing),
        cmocka_unit_test(previews_show_the_pieces_to_come_and_do_not_change_them),
        cmocka_unit_test(sizes_beyond_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
