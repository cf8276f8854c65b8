#include "support/check.h"
#include "support/games.h"

#include "base/error.h"
#include "game/gravity.h"
#include "game/paint.h"
#include "game/srs.h"

static omino_game *new_game(const char *board, const char *queue)
{
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.rules = "guideline";
    options.board = board;
    options.queue = queue;
    omino_game *game;
    assert_ok(omino_game_new(&options, &game, NULL));
    return game;
}

/* The first move without a hold that clears that many lines with that spin. */
static size_t move_that(const omino_game *game, int lines, omino_spin spin)
{
    for (size_t i = 0;; i++) {
        const omino_move *move = omino_game_move(game, i);
        require(move);
        if (move->lines == lines && move->spin == spin && !move->holds)
            return i;
    }
}

static void play_by_keys(omino_game *game, size_t index)
{
    omino_key keys[64];
    size_t count = omino_game_keys(game, index, keys, OM_LENGTH(keys));
    require(count > 0 && count <= OM_LENGTH(keys));
    for (size_t i = 0; i < count; i++)
        assert_ok(omino_game_press(game, keys[i], NULL));
}

static void clears_send_and_score_as_the_table_says(void **state)
{
    (void)state;
    static const struct {
        const char *board, *queue;
        int lines, spin, attack, score;
    } cases[] = {
        {"#........./######....", "I", 1, OMINO_SPIN_NONE, 0, 100},
        {"######....", "I", 1, OMINO_SPIN_NONE, 10, 900},
        {"#........./########../########..", "O", 2, OMINO_SPIN_NONE, 1, 300},
        {"#########./#########./#########.", "I", 3, OMINO_SPIN_NONE, 2, 500},
        {"#........./#########./#########./#########./#########.", "I", 4, OMINO_SPIN_NONE, 4, 800},
        {".#########", "T", 1, OMINO_SPIN_MINI, 0, 200},
        {"##......../#...######/##.######.", "T", 1, OMINO_SPIN_FULL, 2, 800},
        {"##......../#...######/##.#######", "T", 2, OMINO_SPIN_FULL, 4, 1200},
        {"##......../#........./#.########/#..#######/#.########", "T", 3, OMINO_SPIN_FULL, 6,
         1600},
    };
    for (size_t i = 0; i < OM_LENGTH(cases); i++) {
        omino_game *game = new_game(cases[i].board, cases[i].queue);
        size_t index = move_that(game, cases[i].lines, cases[i].spin);
        assert_int_equal(omino_game_move(game, index)->attack, cases[i].attack);
        play_by_keys(game, index);
        const omino_game_state *view = omino_game_view(game);
        assert_int_equal(view->attack, cases[i].attack);
        assert_int_equal(view->score, cases[i].score);
        assert_int_equal(view->back_to_back, cases[i].lines == 4 || cases[i].spin);
        omino_game_free(game);
    }
}

static int attack_after(struct om_streak *streak, int lines, int spin)
{
    return om_judge_clear(&om_guideline_rules.attack, streak, (struct om_lock){lines, spin}).attack;
}

static void combos_and_back_to_back_add_up(void **state)
{
    (void)state;
    static const int combo[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4};
    struct om_streak streak = {0};
    for (int i = 0; i < 300; i++)
        assert_int_equal(attack_after(&streak, 1, OMINO_SPIN_NONE), i < 11 ? combo[i] : 5);
    assert_int_equal(attack_after(&streak, 0, OMINO_SPIN_FULL), 0);
    assert_int_equal(attack_after(&streak, 4, OMINO_SPIN_NONE), 4);
    assert_int_equal(attack_after(&streak, 0, OMINO_SPIN_NONE), 0);
    assert_int_equal(attack_after(&streak, 1, OMINO_SPIN_MINI), 1);
    assert_int_equal(attack_after(&streak, 2, OMINO_SPIN_FULL), 5);
    assert_int_equal(attack_after(&streak, 2, OMINO_SPIN_NONE), 2);
    assert_int_equal(attack_after(&streak, 4, OMINO_SPIN_NONE), 5);
}

static void an_attack_cancels_garbage_and_the_rest_rises_eight_rows_at_a_time(void **state)
{
    (void)state;
    omino_game *game = new_game("#........./#########./#########./#########./#########.", "IOOO");
    const omino_game_state *view = omino_game_view(game);
    assert_ok(omino_game_receive(game, 6, 2, NULL));
    assert_ok(omino_game_receive(game, 9, 7, NULL));
    assert_ok(omino_game_play(game, move_that(game, 4, OMINO_SPIN_NONE), NULL));
    assert_true(view->waiting == 11 && view->sent == 0 && view->columns[9] == 0);
    assert_ok(omino_game_play(game, view->move_count - 1, NULL));
    assert_int_equal(view->waiting, 3);
    assert_int_equal(view->columns[2], 0x3f);
    assert_int_equal(view->columns[7], 0xc0);
    assert_int_equal(view->columns[0], 0x1ff);
    omino_error error;
    assert_refused(omino_game_receive(game, 1, 10, &error), &error, "column 0 to 9");
    omino_game_free(game);
}

static void hold_swaps_once_for_each_piece(void **state)
{
    (void)state;
    omino_game *game = new_game(NULL, "TIOSZJL");
    const omino_game_state *view = omino_game_view(game);
    assert_string_equal(view->pieces, "TIOSZJ");
    assert_int_equal(view->move_count, 34 + 17);
    for (int i = 0; i < 2; i++) {
        assert_ok(omino_game_press(game, OMINO_KEY_HOLD, NULL));
        assert_string_equal(view->pieces, "IOSZJL");
        assert_true(view->hold == 'T' && !view->can_hold && view->move_count == 17);
    }
    assert_ok(omino_game_press(game, OMINO_KEY_DROP, NULL));
    const omino_move *move = omino_game_move(game, view->move_count - 1);
    assert_true(move->holds && move->piece == 'T');
    assert_ok(omino_game_play(game, view->move_count - 1, NULL));
    assert_string_equal(view->pieces, "SZJL");
    assert_true(view->hold == 'O' && view->can_hold);
    omino_game_free(game);

    game = new_game(NULL, "T");
    assert_ok(omino_game_press(game, OMINO_KEY_HOLD, NULL));
    assert_string_equal(omino_game_view(game)->pieces, "T");
    omino_game_free(game);
}

static void a_piece_spawns_one_row_higher_or_loses(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 10, 40);
    static const uint8_t tee = OM_PIECE_T;
    for (int rows = 19; rows <= 21; rows++) {
        struct om_board board = {.columns = {[4] = om_low_bits(rows)}, 10, 40};
        struct om_game game;
        om_game_start(&game, &setup, &board, om_queue_dealer(&tee, 1));
        assert_int_equal(game.phase, rows < 21 ? OMINO_PHASE_PLAYING : OMINO_PHASE_LOST);
        assert_int_equal(om_srs_centre(game.falling).x, 4);
        assert_int_equal(om_srs_centre(game.falling).y, OM_MIN(rows, 20));
    }
}

static void bags_hold_every_piece_in_any_order(void **state)
{
    (void)state;
    struct om_dealer dealer = om_seeded_dealer(1, 0);
    int counts[OM_TETROMINOES][OM_TETROMINOES] = {{0}};
    for (int bag = 0; bag < 7000; bag++) {
        int seen = 0;
        for (int i = 0; i < OM_TETROMINOES; i++) {
            int piece = om_deal_piece(&dealer, &om_guideline_rules.randomizer);
            seen |= 1 << piece;
            counts[i][piece]++;
        }
        assert_int_equal(seen, 127);
    }
    for (int i = 0; i < OM_TETROMINOES * OM_TETROMINOES; i++)
        assert_in_range(counts[i / OM_TETROMINOES][i % OM_TETROMINOES], 880, 1120);
}

static void a_trial_sees_no_piece_that_the_previews_hide(void **state)
{
    (void)state;
    static const uint8_t queue[] = {OM_PIECE_T, OM_PIECE_I, OM_PIECE_O, OM_PIECE_S};
    struct om_setup setup;
    assert_ok(om_setup_init(&setup, &om_guideline_rules, 0, 0, 1, NULL));
    struct om_game game, trial;
    om_game_start(&game, &setup, NULL, om_queue_dealer(queue, 4));
    struct om_pose moves[OM_MAX_PLACEMENTS];
    int count = om_game_list(&game, moves);
    require(count > 0);
    assert_int_equal(om_game_foresee(&game, moves[0], &trial), OM_PIECE_I);
    assert_int_equal(om_game_piece_after_hold(&trial), OM_NO_PIECE);
    assert_int_equal(om_game_foresee(&game, moves[count - 1], &trial), OM_NO_PIECE);
}

static void the_paint_follows_clears_and_garbage(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 4, 40);
    setup.garbage = 0.5;
    uint64_t lines = 0, risen = 0;
    for (int number = 0; number < 50; number++) {
        struct om_game game;
        struct om_paint paint = {0};
        struct om_pose moves[OM_MAX_PLACEMENTS];
        om_game_start(&game, &setup, NULL, om_seeded_dealer(1, number));
        for (int count; (count = om_game_list(&game, moves)); risen += game.risen) {
            om_game_place(&game, moves[om_hash(game.pieces) % count]);
            om_paint_follow(&paint, &game);
            for (int i = 0; i < 160; i++)
                assert_int_equal(paint.cells[i / 4][i % 4] != OM_NO_BLOCK,
                                 om_board_cell(&game.board, i % 4, i / 4));
        }
        lines += game.lines;
    }
    assert_true(lines > 50 && risen > 50);
}

static void gravity_quickens_with_the_level(void **state)
{
    (void)state;
    struct one_piece_game storage;
    struct om_game *game = start_with(&storage, &om_guideline_rules, "", 'T');
    struct om_gravity gravity = om_gravity_for(game);
    assert_float_equal(om_gravity_wait(&gravity, game), 1, 1e-6);
    assert_true(om_gravity_press(&gravity, game, OMINO_KEY_LEFT) == OM_SAME_WAIT);
    game->lines = 10;
    assert_float_equal(om_gravity_wait(&gravity, game), 0.793, 1e-6);
    game->lines = 149;
    assert_float_equal(om_gravity_wait(&gravity, game), 0.00706, 1e-5);
    game->lines = 100000;
    assert_int_equal(om_level_at(game->setup, game->lines), OM_MAX_LEVEL);
}

static void a_piece_on_the_ground_waits_but_only_for_fifteen_moves(void **state)
{
    (void)state;
    struct one_piece_game storage;
    struct om_game *game = start_with(&storage, &om_guideline_rules, "", 'T');
    struct om_gravity gravity = om_gravity_for(game);
    double wait = 1;
    while (om_gravity_key(game) == OMINO_KEY_DOWN)
        wait = om_gravity_press(&gravity, game, OMINO_KEY_DOWN);
    assert_true(wait == OM_LOCK_SECONDS);
    assert_true(om_gravity_press(&gravity, game, OMINO_KEY_DOWN) == OM_SAME_WAIT);
    for (int i = 0; i < 20; i++) {
        wait = om_gravity_press(&gravity, game, i % 2 ? OMINO_KEY_LEFT : OMINO_KEY_RIGHT);
        assert_true(wait == (i < 15 ? OM_LOCK_SECONDS : OM_SAME_WAIT));
    }
    assert_int_equal(game->pieces, 0);
    assert_true(om_gravity_press(&gravity, game, om_gravity_key(game)) == 1);
    assert_int_equal(game->pieces, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clears_send_and_score_as_the_table_says),
        cmocka_unit_test(combos_and_back_to_back_add_up),
        cmocka_unit_test(an_attack_cancels_garbage_and_the_rest_rises_eight_rows_at_a_time),
        cmocka_unit_test(hold_swaps_once_for_each_piece),
        cmocka_unit_test(a_piece_spawns_one_row_higher_or_loses),
        cmocka_unit_test(bags_hold_every_piece_in_any_order),
        cmocka_unit_test(a_trial_sees_no_piece_that_the_previews_hide),
        cmocka_unit_test(the_paint_follows_clears_and_garbage),
        cmocka_unit_test(gravity_quickens_with_the_level),
        cmocka_unit_test(a_piece_on_the_ground_waits_but_only_for_fifteen_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
