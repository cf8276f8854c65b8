/* What clears send under tetrio and jstris, and what randomizers deal. */
#include "support/check.h"
#include "support/games.h"

#include "game/keys.h"

#include <math.h>

enum { NONE = OMINO_SPIN_NONE, MINI = OMINO_SPIN_MINI, FULL = OMINO_SPIN_FULL };

static int attack_of(const struct om_rules *rules, struct om_streak streak, struct om_lock lock)
{
    return om_judge_clear(&rules->attack, &streak, lock).attack;
}

static void a_tetrio_combo_multiplies_and_has_a_logarithm_for_its_floor(void **state)
{
    (void)state;
    static const int rows[][4] = {
        [NONE] = {0, 1, 2, 4}, [MINI] = {0, 1, 2, 4}, [FULL] = {2, 4, 6, 10}};
    for (int combo = 0; combo <= UINT8_MAX; combo++)
        for (int spin = NONE; spin <= FULL; spin++)
            for (int lines = 1; lines <= 4; lines++) {
                double sent = (rows[spin][lines - 1] + (spin || lines == 4)) * (1 + combo / 4.0);
                sent = fmin(fmax(sent, combo >= 2 ? log1p(1.25 * combo) : 0), OM_MAX_ATTACK);
                assert_int_equal(attack_of(&om_tetrio_rules, (struct om_streak){combo, 1},
                                           (struct om_lock){lines, spin}),
                                 (int)sent);
            }
}

static void ending_a_long_chain_sends_a_surge(void **state)
{
    (void)state;
    for (int chain = 0; chain < 12; chain++) {
        struct om_streak streak = {0};
        for (int i = 0; i < chain; i++) {
            om_judge_clear(&om_tetrio_rules.attack, &streak, (struct om_lock){1, MINI});
            om_judge_clear(&om_tetrio_rules.attack, &streak, (struct om_lock){0});
        }
        assert_int_equal(attack_of(&om_tetrio_rules, streak, (struct om_lock){2}),
                         1 + (chain >= 5 ? chain - 1 : 0));
        assert_int_equal(attack_of(&om_jstris_rules, streak, (struct om_lock){2}), 1);
    }
}

static void each_rule_set_pays_for_an_all_clear_in_its_own_way(void **state)
{
    (void)state;
    const struct om_lock lock = {.lines = 2, .empties = true};
    struct om_streak streak = {.back_to_back = 6};
    assert_int_equal(attack_of(&om_guideline_rules, streak, lock), 11);
    assert_int_equal(attack_of(&om_jstris_rules, streak, lock), 10);
    assert_int_equal(om_judge_clear(&om_tetrio_rules.attack, &streak, lock).attack, 1 + 1 + 5);
    assert_int_equal(streak.back_to_back, 7);
}

static void a_jstris_combo_follows_its_table(void **state)
{
    (void)state;
    static const int rows[] = {0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5};
    for (int combo = 0; combo < 15; combo++)
        assert_int_equal(
            attack_of(&om_jstris_rules, (struct om_streak){combo}, (struct om_lock){1, MINI}),
            rows[combo]);
}

/* ---- In games ---- */

static const struct om_pose i_in_the_well = {.piece = OM_PIECE_I, .turns = 1};

static void start_with_bars(struct om_game *game, const struct om_setup *setup, const char *drawing)
{
    static const uint8_t bars[8] = {OM_PIECE_I};
    struct om_board board = board_from(setup, drawing);
    om_game_start(game, setup, &board, om_queue_dealer(bars, sizeof bars));
}

static void a_hard_clear_of_garbage_sends_a_row_more(void **state)
{
    (void)state;
    for (int is_tetrio = 0; is_tetrio < 2; is_tetrio++) {
        struct om_setup setup = setup_of(is_tetrio ? &om_tetrio_rules : &om_jstris_rules, 0, 0);
        struct om_game game;
        start_with_bars(&game, &setup, "");
        om_garbage_add(&game.garbage, 4, 0);
        om_game_press(&game, OMINO_KEY_DROP);
        struct om_board after;
        assert_int_equal(om_game_try(&game, i_in_the_well, &after).attack, 4 + is_tetrio);
        om_game_place(&game, i_in_the_well);
        assert_int_equal(game.sent, 4 + is_tetrio);
        assert_int_equal(game.garbage_rows, 0);
    }
}

#define WELL ".........#/.#########/.#########/.#########/.#########"

static void the_first_14_pieces_cancel_double(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_tetrio_rules, 0, 0);
    for (int earlier = 13; earlier <= 14; earlier++) {
        struct om_game game;
        start_with_bars(&game, &setup, WELL);
        game.pieces = earlier;
        om_garbage_add(&game.garbage, 9, 5);
        om_game_place(&game, i_in_the_well);
        assert_int_equal(om_garbage_rows(&game.garbage), earlier == 13 ? 1 : 5);
        assert_int_equal(game.sent, 0);
    }
}

static void a_surge_arrives_in_three_parts_after_cancelling(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_tetrio_rules, 0, 0);
    struct om_game game;
    start_with_bars(&game, &setup, ".#########/.#########");
    game.pieces = 100;
    game.streak.back_to_back = 9;
    om_garbage_add(&game.garbage, 1, 5);
    om_game_place(&game, i_in_the_well);
    assert_memory_equal(game.parts, ((uint8_t[]){2, 3, 2, 1}), sizeof game.parts);
    assert_int_equal(game.sent, 8);
}

/* ---- Randomizers ---- */

static void a_bag_deals_each_of_its_pieces_before_any_again(void **state)
{
    (void)state;
    struct om_randomizer bag = {.is_bag = true, .count = OM_MAX_DEAL};
    for (int i = 0; i < OM_MAX_DEAL; i++)
        bag.pieces[i] = i < 60 ? OM_PIECE_S : OM_PIECE_Z;
    struct om_dealer dealer = om_seeded_dealer(1, 0);
    for (int round = 0; round < 20; round++) {
        int counts[OM_TETROMINOES] = {0};
        for (int i = 0; i < OM_MAX_DEAL; i++)
            counts[om_deal_piece(&dealer, &bag)]++;
        assert_true(counts[OM_PIECE_S] == 60 && counts[OM_PIECE_Z] == 3);
    }
}

static void a_piece_that_stands_twice_is_drawn_twice_as_often(void **state)
{
    (void)state;
    const struct om_randomizer uniform = {false, 3, {OM_PIECE_O, OM_PIECE_S, OM_PIECE_S}};
    struct om_dealer dealer = om_seeded_dealer(1, 0);
    int counts[OM_TETROMINOES] = {0};
    for (int i = 0; i < 30000; i++)
        counts[om_deal_piece(&dealer, &uniform)]++;
    assert_in_range(counts[OM_PIECE_O], 9700, 10300);
    assert_int_equal(counts[OM_PIECE_O] + counts[OM_PIECE_S], 30000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tetrio_combo_multiplies_and_has_a_logarithm_for_its_floor),
        cmocka_unit_test(ending_a_long_chain_sends_a_surge),
        cmocka_unit_test(each_rule_set_pays_for_an_all_clear_in_its_own_way),
        cmocka_unit_test(a_jstris_combo_follows_its_table),
        cmocka_unit_test(a_hard_clear_of_garbage_sends_a_row_more),
        cmocka_unit_test(the_first_14_pieces_cancel_double),
        cmocka_unit_test(a_surge_arrives_in_three_parts_after_cancelling),
        cmocka_unit_test(a_bag_deals_each_of_its_pieces_before_any_again),
        cmocka_unit_test(a_piece_that_stands_twice_is_drawn_twice_as_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
