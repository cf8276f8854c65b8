/* Undo, sprints, given positions and fumens of games, on a clock that the tests set. */
#include "support/check.h"
#include "support/games.h"

#include "format/report/play_report.h"

#include <stdlib.h>

struct practice {
    struct om_session session;
    struct om_situation situation;
    uint8_t queue[8];
};

/* With no `letters`, the seed deals. */
static struct om_session *start(struct practice *practice, struct om_setup setup,
                                const char *drawing, const char *letters, uint64_t goal)
{
    *practice =
        (struct practice){{om_scorer_new(&setup, om_cpu_level()), .situation = &practice->situation,
                           .seed = 7, .goal = goal, .speed = 3},
                          {board_from(&setup, drawing), .queue = letters ? practice->queue : NULL,
                           .hold = OM_NO_PIECE}};
    for (; letters && *letters; letters++)
        practice->queue[practice->situation.queue_length++] = om_piece_named(*letters);
    struct om_session *session = &practice->session;
    require(session->scorer && om_agent_named("dt20", &setup, &session->agent));
    om_session_start(session, 0);
    return session;
}

static void finish(struct om_session *session)
{
    om_session_free(session);
    free((void *)session->scorer);
}

/* A person or the agent, with holds, and now and then a change between them in mid-air. */
static void lock_one_at_random(struct om_session *session, struct om_random *random)
{
    for (uint64_t before = session->game.pieces;
         session->game.pieces == before && !om_session_is_over(session);) {
        if (om_random_below(random, session->agent_plays ? 30 : 3) == 0)
            om_session_hand_over(session, session->next_step);
        om_session_press(session, om_random_below(random, OM_KEY_COUNT), session->next_step);
        if (session->game.pieces == before)
            om_session_step(session, session->next_step);
    }
}

static void assert_same_game(const struct om_game *a, const struct om_game *b)
{
    assert_memory_equal(a->board.columns, b->board.columns, sizeof a->board.columns);
    assert_memory_equal(a->previews, b->previews, sizeof a->previews);
    assert_memory_equal(&a->falling, &b->falling, sizeof a->falling);
    assert_true(a->hold == b->hold && a->can_hold == b->can_hold && a->phase == b->phase);
    assert_true(a->score == b->score && a->attack == b->attack && a->pieces == b->pieces);
    assert_int_equal(om_garbage_rows(&a->garbage), om_garbage_rows(&b->garbage));
}

static void undo_passes_back_through_every_position(void **state)
{
    (void)state;
    enum { PIECES = 40 };
    struct om_random random = om_random_from(1);
    const struct om_rules *const rules[] = {&om_guideline_rules, &om_tetrio_rules,
                                            &om_tetrix_rules};
    for (int round = 0; round < 30; round++) {
        struct om_setup setup = setup_of(rules[round % 3], 0, 0);
        setup.garbage = setup.rules->has_attack ? 0.5 : 0;
        struct practice practice;
        struct om_session *session = start(&practice, setup, "", NULL, 0);
        struct {
            struct om_game game;
            struct om_paint paint;
        } seen[PIECES];
        for (int i = 0; i < PIECES && !om_session_is_over(session); i++) {
            seen[i].game = session->game;
            seen[i].paint = session->paint;
            lock_one_at_random(session, &random);
        }
        for (uint64_t i = session->game.pieces; i-- > 0;) {
            om_session_undo(session, session->next_step);
            assert_same_game(&session->game, &seen[i].game);
            assert_memory_equal(&session->paint, &seen[i].paint, sizeof seen->paint);
            assert_true(om_session_is_running(session) && !session->agent_plays);
        }
        finish(session);
    }
}

static void a_sprint_is_timed_from_its_first_key_to_its_last_line_without_pauses(void **state)
{
    (void)state;
    struct practice practice;
    struct om_session *session =
        start(&practice, setup_of(&om_guideline_rules, 0, 0), "###....###/###....###", "III", 2);
    assert_false(om_session_step(session, 50));
    assert_true(om_session_seconds(session, 50) == 0);
    om_session_press(session, OMINO_KEY_DROP, 100);
    om_session_pause(session, true, 100.5);
    assert_true(om_session_seconds(session, 150) == 0.5);
    om_session_pause(session, false, 200);
    assert_false(om_session_is_over(session));
    om_session_press(session, OMINO_KEY_DROP, 200.25);
    om_session_press(session, OMINO_KEY_DROP, 201);
    assert_true(om_session_is_won(session) && session->game.pieces == 2);
    assert_false(om_session_step(session, 300));
    assert_true(om_session_seconds(session, 300) == 0.75);
    om_session_undo(session, 400);
    assert_true(om_session_seconds(session, 401) == 1.75 && session->undos == 1);
    om_session_start(session, 500);
    assert_true(om_session_seconds(session, 501) == 0 && session->undos == 0);
    assert_string_equal(om_clock_face(62.359).text, "1:02.35");
    finish(session);
}

static void the_held_piece_is_played_after_the_queue(void **state)
{
    (void)state;
    struct practice practice;
    struct om_session *session = start(&practice, setup_of(&om_guideline_rules, 0, 0), "", "TO", 0);
    om_session_press(session, OMINO_KEY_HOLD, 0);
    om_session_press(session, OMINO_KEY_DROP, 0);
    assert_true(session->game.falling.piece == OM_PIECE_T && session->game.hold == OM_NO_PIECE);
    om_session_press(session, OMINO_KEY_HOLD, 0);
    om_session_press(session, OMINO_KEY_DROP, 0);
    assert_true(session->game.phase == OMINO_PHASE_QUEUE_ENDED && session->game.pieces == 2);
    om_session_undo(session, 0);
    assert_int_equal(session->game.falling.piece, OM_PIECE_T);
    finish(session);
}

static void each_page_of_the_fumen_leads_to_the_next_under_any_rules(void **state)
{
    (void)state;
    for (int i = 0; om_rules_at(i); i++) {
        struct om_setup setup = setup_of(om_rules_at(i), 0, 0);
        struct om_session session = {om_scorer_new(&setup, om_cpu_level()), .speed = OM_SPEEDS,
                                     .agent_plays = true};
        require(session.scorer && om_agent_named("dt20", &setup, &session.agent));
        om_session_start(&session, 0);
        while (session.game.pieces < 60)
            require(om_session_step(&session, 0));
        struct om_replay replay = {0};
        om_replay_add_session(&replay, &session);
        assert_int_equal(replay.count, 61);
        for (int page = 0; page < 60; page++) {
            om_fumen_place(&replay.pages[page]);
            om_fumen_clear_rows(&replay.pages[page]);
            assert_memory_equal(replay.pages[page].field, replay.pages[page + 1].field,
                                sizeof replay.pages->field);
        }
        struct om_paint last = om_fumen_paint(&replay.pages[60]);
        assert_memory_equal(&last, &session.paint, sizeof last);
        om_replay_free(&replay);
        finish(&session);
    }
}

static void a_game_goes_on_past_the_end_of_its_history(void **state)
{
    (void)state;
    struct practice practice;
    struct om_session *session = start(&practice, setup_of(&om_tetrix_rules, 0, 0), "", NULL, 0);
    for (int i = 0; i < OM_MAX_RECORDED; i++)
        om_history_add(&session->history, (struct om_recorded_move){0});
    assert_false(session->history.is_cut);
    om_session_press(session, OMINO_KEY_DROP, 0);
    om_session_undo(session, 0);
    assert_true(session->history.is_cut && session->game.pieces == 1);
    om_session_start(session, 0);
    assert_false(session->history.is_cut);
    finish(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_passes_back_through_every_position),
        cmocka_unit_test(a_sprint_is_timed_from_its_first_key_to_its_last_line_without_pauses),
        cmocka_unit_test(the_held_piece_is_played_after_the_queue),
        cmocka_unit_test(each_page_of_the_fumen_leads_to_the_next_under_any_rules),
        cmocka_unit_test(a_game_goes_on_past_the_end_of_its_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
