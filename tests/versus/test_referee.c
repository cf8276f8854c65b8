#include "support/check.h"
#include "support/games.h"

#include "agent/statistics.h"
#include "agent/versus/referee.h"
#include "game/srs.h"

enum { NORTH, EAST, SOUTH, WEST };

static void each_illegal_move_gets_its_reason(void **state)
{
    (void)state;
    static const char slot[] = "##......../#...######/##.#######", cave[] = "#########./#....#####";
    static const struct {
        const char *drawing;
        char falling, piece;
        int turns, x, y, spin;
        const char *reason;
    } cases[] = {
        {slot, 'T', 'T', SOUTH, 2, 1, OMINO_SPIN_FULL, NULL},
        {slot, 'T', 'T', SOUTH, 2, 1, OMINO_SPIN_NONE, "with a full spin, not with no spin"},
        {slot, 'T', 'T', SOUTH, 2, 1, OMINO_SPIN_MINI, "with a full spin, not with a mini spin"},
        {slot, 'T', 'T', NORTH, 6, 2, OMINO_SPIN_FULL, "with no spin, not with a full spin"},
        {slot, 'T', 'T', NORTH, 6, 1, OMINO_SPIN_NONE, "overlaps"},
        {slot, 'T', 'T', NORTH, 6, 3, OMINO_SPIN_NONE, "rests on nothing"},
        {slot, 'T', 'T', NORTH, 9, 2, OMINO_SPIN_NONE, "outside"},
        {slot, 'T', 'T', NORTH, 4, -100, OMINO_SPIN_NONE, "outside"},
        {slot, 'T', 'O', NORTH, 6, 2, OMINO_SPIN_NONE, "the falling piece is T"},
        {slot, 'O', 'O', NORTH, 6, 2, OMINO_SPIN_MINI, "only a T"},
        {slot, 'O', 'O', SOUTH, 9, 3, OMINO_SPIN_NONE, NULL},
        {cave, 'I', 'I', NORTH, 2, 0, OMINO_SPIN_NONE, "no keys"},
        {"", 'I', 'I', NORTH, 1, 0, OMINO_SPIN_NONE, NULL},
        {"", 'I', 'I', SOUTH, 1, 0, OMINO_SPIN_NONE, "outside"},
        {"", 'I', 'I', EAST, 0, 2, OMINO_SPIN_NONE, NULL},
        {"", 'I', 'I', WEST, 0, 2, OMINO_SPIN_NONE, "rests on nothing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct one_piece_game storage;
        const struct om_game *game =
            start_with(&storage, &om_guideline_rules, cases[i].drawing, cases[i].falling);
        struct om_pose pose = om_srs_pose(om_piece_named(cases[i].piece), cases[i].turns,
                                          (struct om_point){cases[i].x, cases[i].y});
        pose.spin = cases[i].spin;
        omino_error error;
        omino_status status = om_check_placement(game, pose, &error);
        if (cases[i].reason)
            assert_refused(status, &error, cases[i].reason);
        else
            assert_ok(status);
    }
}

static void the_referee_gives_a_placement_its_best_spin(void **state)
{
    (void)state;
    struct one_piece_game storage;
    const struct om_game *game =
        start_with(&storage, &om_guideline_rules, "##......../#...######/##.#######", 'T');
    struct om_pose in_slot = om_srs_pose(OM_PIECE_T, SOUTH, (struct om_point){2, 1});
    struct om_pose on_top = om_srs_pose(OM_PIECE_T, NORTH, (struct om_point){6, 2});
    on_top.spin = OMINO_SPIN_FULL;
    assert_ok(om_judge_placement(game, &in_slot, NULL));
    assert_ok(om_judge_placement(game, &on_top, NULL));
    assert_int_equal(in_slot.spin, OMINO_SPIN_FULL);
    assert_int_equal(on_top.spin, OMINO_SPIN_NONE);
    on_top.y++;
    omino_error error;
    assert_refused(om_judge_placement(game, &on_top, &error), &error, "rests on nothing");
}

static void attacks_of_one_turn_cross_without_cancelling(void **state)
{
    (void)state;
    struct one_piece_game storage[2];
    struct om_game *first = start_with(&storage[0], &om_guideline_rules, "", 'I');
    struct om_game *second = start_with(&storage[1], &om_guideline_rules, "", 'I');
    first->parts[0] = 1;
    first->parts[3] = 3;
    second->parts[3] = 1;
    struct om_random random = om_random_from(1);
    om_exchange_garbage(first, second, &random);
    assert_int_equal(om_garbage_rows(&first->garbage), 1);
    assert_int_equal(om_garbage_rows(&second->garbage), 4);
    assert_int_equal(second->garbage.count, 2);
}

static void it_takes_114_wins_of_200_to_rule_out_chance(void **state)
{
    (void)state;
    assert_true(om_win_interval(114, 200).low > 0.5);
    assert_true(om_win_interval(113, 200).low < 0.5);
    assert_float_equal(om_win_interval(0, 10).high, 0.2775, 1e-4);
    assert_float_equal(om_win_interval(10, 10).high, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_illegal_move_gets_its_reason),
        cmocka_unit_test(the_referee_gives_a_placement_its_best_spin),
        cmocka_unit_test(attacks_of_one_turn_cross_without_cancelling),
        cmocka_unit_test(it_takes_114_wins_of_200_to_rule_out_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
