#include "support/check.h"
#include "support/games.h"

#include "agent/versus/agent.h"
#include "agent/versus/beam.h"
#include "agent/versus/referee.h"

#include <math.h>

static struct om_beam *new_beam(const struct om_setup *setup)
{
    struct om_term_weights weights = om_tuned_term_weights();
    struct om_beam *beam = om_beam_new(setup, &weights);
    require(beam);
    return beam;
}

static void follow(struct om_beam *beam, const struct om_game *game)
{
    struct om_position position;
    om_position_of(game, &position);
    om_beam_follow(beam, &position, 1);
}

/* Plays the whole queue but for its last piece. */
static struct om_game play_queue(const struct om_setup *setup, const char *drawing,
                                 const char *letters, uint8_t *queue)
{
    size_t length = 0;
    for (; letters[length]; length++)
        queue[length] = om_piece_named(letters[length]);
    struct om_board board = board_from(setup, drawing);
    struct om_game game;
    om_game_start(&game, setup, &board, om_queue_dealer(queue, length));
    struct om_beam *beam = new_beam(setup);
    while (om_game_goes_on(&game, length - 1) && !game.clear.all_clear)
        om_game_place(&game, om_versus_move(beam, &game, 100000));
    om_beam_free(beam);
    return game;
}

static void it_finds_spins_and_all_clears_through_hold(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    uint8_t queue[8];
    const char *triple = "##......../#........./#.########/#..#######/#.########";
    assert_true(play_queue(&setup, triple, "OTLJSZ", queue).attack >= 6);
    struct om_game game = play_queue(&setup, "####....../####......", "SOJJZZ", queue);
    assert_true(game.clear.all_clear);
    assert_int_equal(game.pieces, 3);
}

static void its_moves_are_legal_under_any_budget_until_it_is_buried(void **state)
{
    (void)state;
    static const uint64_t budgets[] = {1, 100, 3000};
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    setup.garbage = 1.5;
    struct om_beam *beam = new_beam(&setup);
    for (int number = 0; number < 15; number++) {
        setup.previews = number % (OM_MAX_PREVIEWS + 1);
        struct om_game game;
        om_game_start(&game, &setup, NULL, om_seeded_dealer(1, number));
        while (om_game_goes_on(&game, 1000)) {
            struct om_pose move = om_versus_move(beam, &game, budgets[number % 3]);
            assert_ok(om_check_placement(&game, move, NULL));
            om_game_place(&game, move);
        }
        assert_int_equal(game.phase, OMINO_PHASE_LOST);
    }
    om_beam_free(beam);
}

static void a_small_budget_attacks_well(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    struct om_beam *beam = new_beam(&setup);
    struct om_game game;
    om_game_start(&game, &setup, NULL, om_seeded_dealer(1, 0));
    while (om_game_goes_on(&game, 1000))
        om_game_place(&game, om_versus_move(beam, &game, 4000));
    om_beam_free(beam);
    assert_int_equal(game.pieces, 1000);
    assert_true(game.attack > 730);
}

static void what_is_kept_between_moves_has_the_values_of_a_new_search(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    struct om_beam *kept = new_beam(&setup), *fresh = new_beam(&setup);
    struct om_game game;
    om_game_start(&game, &setup, NULL, om_seeded_dealer(2, 0));
    follow(kept, &game);
    while (om_game_goes_on(&game, 60)) {
        struct om_line_of_play old[OM_MAX_PLACEMENTS], new[OM_MAX_PLACEMENTS];
        om_beam_widen(kept, &(struct om_widening){10000});
        require(om_beam_rank(kept, old, 1) == 1);
        om_game_place(&game, old->placement);
        follow(kept, &game);
        int old_count = om_beam_rank(kept, old, OM_MAX_PLACEMENTS);
        assert_true(old_count > 0 && old->depth >= 4);
        om_beam_restart(fresh, &game);
        int new_count = om_beam_rank(fresh, new, OM_MAX_PLACEMENTS), matched = 0;
        for (int i = 0; i < old_count; i++)
            for (int j = 0; j < new_count; j++)
                matched += om_same_cells(&setup.forms, old[i].placement, new[j].placement) &&
                           old[i].value == new[j].value;
        assert_int_equal(matched, old_count);
    }
    om_garbage_add(&game.garbage, 2, 0);
    om_garbage_raise(&game.garbage, 8, &game.board);
    follow(kept, &game);
    assert_int_equal(om_beam_size(kept), 0);
    om_beam_free(kept);
    om_beam_free(fresh);
}

static void threads_do_not_change_the_lines(void **state)
{
    (void)state;
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    struct om_beam *beams[] = {new_beam(&setup), new_beam(&setup)};
    struct om_run run;
    assert_ok(om_run_start(&run, &(omino_run){sizeof(omino_run), .threads = 3}, INFINITY, NULL));
    struct om_game game;
    om_game_start(&game, &setup, NULL, om_seeded_dealer(3, 0));
    while (om_game_goes_on(&game, 4)) {
        struct om_line_of_play lines[2];
        uint64_t valued[2];
        for (int i = 0; i < 2; i++) {
            follow(beams[i], &game);
            valued[i] = om_beam_widen(beams[i], &(struct om_widening){250000, i ? &run : NULL});
            require(om_beam_rank(beams[i], &lines[i], 1) == 1);
        }
        assert_in_range(valued[0], 250000, 255000);
        assert_int_equal(valued[0], valued[1]);
        assert_memory_equal(&lines[0], &lines[1], sizeof *lines);
        om_game_place(&game, lines->placement);
    }
    om_beam_free(beams[0]);
    om_beam_free(beams[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_spins_and_all_clears_through_hold),
        cmocka_unit_test(its_moves_are_legal_under_any_budget_until_it_is_buried),
        cmocka_unit_test(a_small_budget_attacks_well),
        cmocka_unit_test(what_is_kept_between_moves_has_the_values_of_a_new_search),
        cmocka_unit_test(threads_do_not_change_the_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
