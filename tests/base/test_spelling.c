/* A message names its options for C, and a front end respells those and nothing else. */
#include "support/check.h"

#include "base/error.h"
#include "omino/omino.h"

#include <stdio.h>
#include <string.h>

static const omino_spelling flags = {.before = "--"};

static omino_error spelled(omino_error error, const omino_spelling *spelling)
{
    omino_spell_error(&error, spelling);
    return error;
}

static void each_front_end_has_its_own_spelling(void **state)
{
    (void)state;
    omino_tower_options options = OMINO_TOWER_DEFAULTS;
    options.pieces = "#########";
    omino_tower *tower;
    omino_error error;
    assert_refused(omino_tower_new("<>", 2, &options, &tower, &error), &error,
                   "; `width` 9 with `spawn_x,spawn_gap` 0,3 would fit");
    assert_non_null(strstr(spelled(error, &flags).message, "; --width 9 with --spawn 0,3 would"));
    assert_non_null(
        strstr(spelled(error, &(omino_spelling){0}).message, "; width 9 with spawn 0,3"));
    assert_non_null(strstr(spelled(error, &(omino_spelling){"\t", "\n"}).message,
                           "; \twidth\n 9 with \tspawn\n 0,3"));
}

static void quoted_text_is_never_respelled(void **state)
{
    (void)state;
    omino_error error;
    om_error_set(&error, "%s, %.*s: try `forbid` %s", "`forbid`", 3, "\xe2\x80\xa8!", "`invert`");
    om_error_prepend(&error, "%s: ", "`invert`.txt");
    om_error_append(&error, " or `lines`");
    assert_string_equal(error.message,
                        "`invert`.txt: `forbid`, ?: try `forbid` `invert` or `lines`");
    assert_string_equal(spelled(spelled(error, &flags), &flags).message,
                        "`invert`.txt: `forbid`, ?: try --forbid `invert` or --lines");
}

static void a_new_message_forgets_the_old_options(void **state)
{
    (void)state;
    omino_error error;
    om_error_set(&error, "`forbid`");
    om_error_set(&error, "%s", "`forbid`");
    assert_string_equal(spelled(error, &flags).message, "`forbid`");
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    for (int padding = 400; padding < 1100; padding++) {
        omino_error error;
        om_error_set(&error, "`pieces`%*s`forbid`éééééééééééé", padding, "");
        const omino_error result = spelled(error, &flags);
        char whole[1200];
        snprintf(whole, sizeof whole, "--pieces%*s--forbidéééééééééééé", padding, "");
        size_t length = strcspn(result.message, "`"); /* an option that is cut stays as it is */
        assert_in_range(length, 430, sizeof result.message - 1);
        assert_memory_equal(result.message, whole, length);
        assert_int_not_equal(whole[length] & 0xc0, 0x80);
    }
}

static void keep_note(const char *note, void *context)
{
    om_error_set(context, "%s", note);
}

static void notes_are_spelled_too(void **state)
{
    (void)state;
    omino_error heard;
    omino_spelling spelling = {.before = "--", .notes = {keep_note, &heard}};
    const omino_notes listeners[] = {spelling.notes, {omino_spell_note, &spelling}};
    const char *const expected[] = {"; `forbid` takes a piece out", "; --forbid takes a piece out"};
    for (size_t i = 0; i < OM_LENGTH(listeners); i++) {
        omino_pieces_options options = OMINO_PIECES_DEFAULTS;
        options.notes = &listeners[i];
        omino_pieces *pieces;
        assert_ok(omino_pieces_read("T:1,T:2", &options, &pieces, NULL));
        assert_non_null(strstr(heard.message, expected[i]));
        omino_pieces_free(pieces);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_front_end_has_its_own_spelling),
        cmocka_unit_test(quoted_text_is_never_respelled),
        cmocka_unit_test(a_new_message_forgets_the_old_options),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        cmocka_unit_test(notes_are_spelled_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
