/* Games in real time, on a clock that the tests set. */
#include "support/check.h"
#include "support/games.h"

#include "agent/session.h"

#include <stdlib.h>

static const double origin = 1000, instant = 1e-6;

static struct om_session *start(const struct om_rules *rules, int level, int speed, bool watched)
{
    struct om_setup setup = setup_of(rules, 0, 0);
    setup.first_level = level;
    struct om_session *session = malloc(sizeof *session);
    require(session);
    *session = (struct om_session){.scorer = om_scorer_new(&setup, om_cpu_level()),
                                   .seed = 1,
                                   .speed = speed,
                                   .agent_plays = watched};
    require(session->scorer && om_agent_named("dt20", &setup, &session->agent));
    om_session_start(session, origin);
    return session;
}

static void finish(struct om_session *session)
{
    om_session_free(session);
    free((void *)session->scorer);
    free(session);
}

static int steps_at(struct om_session *session, double seconds)
{
    int steps = 0;
    while (om_session_step(session, origin + seconds))
        steps++;
    return steps;
}

/* As a front end that looks so many times a second. */
static int steps_until(struct om_session *session, double seconds, int looks_a_second)
{
    int steps = 0;
    for (int look = 1; look < seconds * looks_a_second; look++)
        steps += steps_at(session, (double)look / looks_a_second);
    return steps + steps_at(session, seconds);
}

static void at_level_one_a_piece_falls_a_row_a_second(void **state)
{
    (void)state;
    struct om_session *session = start(&om_guideline_rules, 1, 1, false);
    int top = (int)session->game.falling.y;
    om_session_press(session, OMINO_KEY_LEFT, origin + 0.5);
    assert_int_equal(steps_at(session, 1 - instant), 0);
    assert_int_equal(steps_at(session, 1), 1);
    assert_int_equal(steps_until(session, 5.5, 60), 4);
    assert_int_equal(session->game.falling.y, top - 5);
    finish(session);
}

static void a_higher_level_is_faster_at_any_frame_rate(void **state)
{
    (void)state;
    for (int looks = 20; looks <= 2000; looks *= 10) {
        struct om_session *session = start(&om_guideline_rules, 10, 1, false);
        assert_int_equal(steps_until(session, 1, looks), 15); /* a row takes 0.737^9 = 0.064 s */
        finish(session);
    }
}

static void a_piece_locks_half_a_second_after_its_last_move_on_the_ground(void **state)
{
    (void)state;
    struct om_session *session = start(&om_guideline_rules, 1, 1, false);
    for (int row = 0; row < 40; row++)
        om_session_press(session, OMINO_KEY_DOWN, origin);
    assert_int_equal(steps_at(session, 0.25), 0);
    om_session_press(session, OMINO_KEY_LEFT, origin + 0.25);
    assert_int_equal(steps_at(session, 0.75 - instant), 0);
    assert_int_equal(steps_at(session, 0.75), 1);
    assert_int_equal(session->game.pieces, 1);
    assert_true(om_paint_height(&session->paint) > 0);
    finish(session);
}

static void a_pause_stops_time_and_keys(void **state)
{
    (void)state;
    struct om_session *session = start(&om_guideline_rules, 1, 1, false);
    om_session_pause(session, false, origin + 0.5);
    assert_int_equal(steps_at(session, 1), 1);
    om_session_pause(session, true, origin + 1.5);
    om_session_press(session, OMINO_KEY_DROP, origin + 2);
    assert_int_equal(session->game.pieces, 0);
    assert_int_equal(steps_at(session, 50), 0);
    om_session_pause(session, false, origin + 100);
    assert_int_equal(steps_at(session, 101 - instant), 0);
    assert_int_equal(steps_at(session, 101), 1);
    finish(session);
}

static void time_in_which_nobody_looked_is_not_made_up_for(void **state)
{
    (void)state;
    struct om_session *session = start(&om_guideline_rules, 1, 1, false);
    assert_int_equal(steps_at(session, 3600), 1);
    finish(session);
}

static void the_agent_keeps_its_pace(void **state)
{
    (void)state;
    static const int pieces_in_a_second[] = {[1] = 0, 2, 10, 30, 1000};
    for (int speed = 1; speed < OM_SPEEDS; speed++) {
        struct om_session *session = start(&om_simple_rules, 1, speed, true);
        steps_until(session, 1 + instant, 60);
        assert_int_equal(session->game.pieces, pieces_in_a_second[speed]);
        finish(session);
    }
}

static void the_agent_plays_the_same_game_at_any_speed(void **state)
{
    (void)state;
    for (int speed = 1; speed <= OM_SPEEDS; speed++) {
        struct om_session *session = start(&om_guideline_rules, 1, speed, true);
        struct om_game expected = session->game;
        assert_ok(
            session->agent.method->play(&session->agent, session->scorer, &expected, 20, NULL));
        while (session->game.pieces < 20)
            require(om_session_step(session, session->next_step));
        assert_memory_equal(&session->game.board, &expected.board, sizeof expected.board);
        finish(session);
    }
}

static void handing_over_and_changing_speed_start_the_wait_again(void **state)
{
    (void)state;
    struct om_session *session = start(&om_guideline_rules, 1, 1, false);
    om_session_hand_over(session, origin + 0.25);
    assert_true(session->next_step == origin + 0.25 + 0.4);
    om_session_press(session, OMINO_KEY_DROP, origin + 0.25);
    assert_int_equal(session->game.pieces, 0);
    om_session_change_speed(session, 99, origin + 0.5);
    assert_true(session->speed == OM_SPEEDS && session->next_step == origin + 0.5);
    om_session_hand_over(session, origin + 0.75);
    assert_true(session->next_step == origin + 1.75);
    finish(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_level_one_a_piece_falls_a_row_a_second),
        cmocka_unit_test(a_higher_level_is_faster_at_any_frame_rate),
        cmocka_unit_test(a_piece_locks_half_a_second_after_its_last_move_on_the_ground),
        cmocka_unit_test(a_pause_stops_time_and_keys),
        cmocka_unit_test(time_in_which_nobody_looked_is_not_made_up_for),
        cmocka_unit_test(the_agent_keeps_its_pace),
        cmocka_unit_test(the_agent_plays_the_same_game_at_any_speed),
        cmocka_unit_test(handing_over_and_changing_speed_start_the_wait_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
