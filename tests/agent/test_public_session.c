/* A game in real time through the public API, on a clock that the tests set. */
#include "omino/omino.h"
#include "support/check.h"

#include <string.h>

static omino_error error;

static omino_game_options game_under(const char *rules)
{
    omino_game_options game = OMINO_GAME_DEFAULTS;
    game.rules = rules;
    return game;
}

static omino_status open_session(omino_game_options game, const omino_session_options *options,
                                 omino_session **session)
{
    omino_agent *agent;
    assert_ok(omino_agent_read("dt20", &agent, NULL));
    omino_status status = omino_session_new(agent, &game, options, session, &error);
    omino_agent_free(agent);
    return status;
}

static const omino_session_state *view(omino_session *session)
{
    const omino_session_state *state = omino_session_view(session, false, 0);
    require(state);
    return state;
}

static omino_session *played_by_agent(omino_game_options game, int speed, uint64_t pieces)
{
    omino_session *session;
    assert_ok(open_session(game, NULL, &session));
    omino_session_set(session, false, true, speed, 0);
    for (int now = 0; view(session)->placed < pieces; now++)
        omino_session_step(session, now);
    omino_session_set(session, true, true, speed, 1e6);
    return session;
}

static void an_agent_plays_as_in_an_evaluation_at_every_speed(void **state)
{
    (void)state;
    enum { PIECES = 60 };
    omino_agent *agent;
    assert_ok(omino_agent_read("dt20", &agent, NULL));
    for (int i = 0; omino_builtin_name(OMINO_BUILTIN_RULES, i); i++) {
        omino_game_options game = game_under(omino_builtin_name(OMINO_BUILTIN_RULES, i));
        game.number = 3;
        omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
        assert_ok(omino_evaluate(agent, &game, 1, PIECES, NULL, &result, NULL));
        for (int speed = 1; speed <= OMINO_SPEEDS; speed++) {
            omino_session *session = played_by_agent(game, speed, PIECES);
            assert_int_equal(view(session)->lines, result.lines);
            assert_int_equal(view(session)->attack, result.attack);
            omino_session_free(session);
        }
    }
    omino_agent_free(agent);
}

static void a_sprint_waits_for_a_key_names_its_clear_and_can_be_undone(void **state)
{
    (void)state;
    omino_game_options game = game_under("guideline");
    game.board = "XXX....XXX";
    game.queue = "IOT";
    omino_session_options options = OMINO_SESSION_DEFAULTS;
    options.lines = 1;
    omino_session *session;
    assert_ok(open_session(game, &options, &session));
    assert_int_equal(view(session)->phase, OMINO_SESSION_PAUSED);
    omino_session_set(session, false, false, 1, 5);
    const omino_session_state *shown = omino_session_view(session, true, 9);
    require(shown);
    assert_int_equal(shown->phase, OMINO_SESSION_READY);
    assert_int_equal(shown->hinted_piece, 'I');
    assert_memory_equal(shown->hint, shown->ghost, sizeof shown->hint);
    assert_string_equal(shown->previews, "OT");
    omino_session_press(session, OMINO_KEY_DOWN, 10);
    assert_false(omino_session_step(session, 10.9));
    assert_true(omino_session_step(session, 11));
    omino_session_press(session, OMINO_KEY_DROP, 11.5);
    assert_int_equal(view(session)->phase, OMINO_SESSION_WON);
    assert_string_equal(view(session)->clock, "0:01.50");
    assert_string_equal(view(session)->clear, "Single\nAll clear\n");
    omino_session_undo(session, 12);
    assert_string_equal(omino_session_view(session, false, 12)->rows, "XXX....XXX");
    omino_session_free(session);
}

static void a_snapshot_brings_back_the_game_and_fits_no_other(void **state)
{
    (void)state;
    omino_game_options game = game_under("tetrio");
    game.garbage = 0.1;
    omino_session *first = played_by_agent(game, 3, 40), *second;
    omino_buffer *snapshot, *fumens[2];
    assert_ok(omino_session_snapshot(first, 1e6, &snapshot, NULL));
    omino_session_options options = OMINO_SESSION_DEFAULTS;
    options.snapshot = snapshot->data;
    assert_ok(open_session(game, &options, &second));
    assert_string_equal(view(second)->rows, view(first)->rows);
    assert_string_equal(view(second)->clock, view(first)->clock);
    assert_ok(omino_session_fumen(first, &fumens[0], NULL));
    assert_ok(omino_session_fumen(second, &fumens[1], NULL));
    assert_string_equal(fumens[0]->data, fumens[1]->data);
    omino_session_free(second);

    /* Any damage is refused, or leaves a game that can be played. */
    for (char *at = snapshot->data; *at; at++) {
        char was = *at;
        for (const char *other = "07?Tk~"; *other; other++) {
            *at = *other;
            if (open_session(game, &options, &second) == OMINO_OK)
                omino_session_undo(second, 0);
            omino_session_free(second);
        }
        *at = was;
    }
    game.seed = 2;
    assert_refused(open_session(game, &options, &second), &error, "does not belong");
    options.snapshot = "0 0 T0";
    assert_refused(open_session(game, &options, &second), &error, "move 1");
    omino_buffer_free(snapshot);
    omino_buffer_free(fumens[0]);
    omino_buffer_free(fumens[1]);
    omino_session_free(first);
}

static void what_cannot_be_played_or_saved_is_refused(void **state)
{
    (void)state;
    omino_session_options options = OMINO_SESSION_DEFAULTS;
    omino_session *session;
    omino_buffer *buffer;
    options.level = 21;
    assert_refused(open_session(game_under("jstris"), &options, &session), &error, "1 to 20");
    assert_refused(open_session(game_under("tetrix"), &options, &session), &error, "no levels");
    omino_game_options game = game_under("simple");
    assert_ok(open_session(game, NULL, &session));
    assert_refused(omino_session_fumen(session, &buffer, &error), &error, "no piece");
    omino_session_free(session);
    game.width = 6;
    session = played_by_agent(game, OMINO_SPEEDS, 1);
    assert_refused(omino_session_fumen(session, &buffer, &error), &error, "10 columns");
    omino_session_free(session);

    assert_refused(omino_session_new(NULL, NULL, NULL, &session, &error), &error, "`agent`");
    assert_refused(omino_session_snapshot(NULL, 0, &buffer, &error), &error, "`session`");
    assert_refused(omino_session_fumen(NULL, &buffer, &error), &error, "`session`");
    omino_session_set(NULL, false, false, 1, 0);
    omino_session_press(NULL, OMINO_KEY_DROP, 0);
    omino_session_undo(NULL, 0);
    assert_false(omino_session_step(NULL, 0));
    assert_null(omino_session_view(NULL, true, 0));
}

static void a_piece_of_a_page_locks_and_clears_also_above_a_fumens_field(void **state)
{
    (void)state;
    omino_fumen_page page = OMINO_FUMEN_PAGE_DEFAULTS;
    page.rows = "L........./GGG...JJJJ";
    page.piece = 'T';
    page.x = 4;
    int8_t cells[8];
    omino_buffer *left;
    assert_ok(omino_fumen_lock(&page, cells, &left, NULL));
    assert_string_equal(left->data, "L...T.....");
    assert_int_equal(cells[0] + cells[2] + cells[4] + cells[6], 3 + 4 + 4 + 5);
    assert_int_equal(cells[1] + cells[3] + cells[5] + cells[7], 1);
    omino_buffer_free(left);
    page.y = 38;
    assert_ok(omino_fumen_lock(&page, NULL, &left, NULL));
    assert_int_equal(strlen(left->data), 40 * 11 - 1);
    omino_buffer_free(left);
    page.y = 39;
    assert_refused(omino_fumen_lock(&page, NULL, &left, &error), &error, "outside");
    assert_refused(omino_fumen_lock(NULL, NULL, &left, &error), &error, "`page`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_plays_as_in_an_evaluation_at_every_speed),
        cmocka_unit_test(a_sprint_waits_for_a_key_names_its_clear_and_can_be_undone),
        cmocka_unit_test(a_snapshot_brings_back_the_game_and_fits_no_other),
        cmocka_unit_test(what_cannot_be_played_or_saved_is_refused),
        cmocka_unit_test(a_piece_of_a_page_locks_and_clears_also_above_a_fumens_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
