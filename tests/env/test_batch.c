/* What only a C caller of omino/env.h meets. python/tests/test_envs.py has the rules of play. */
#include "omino/env.h"
#include "support/check.h"

#include <string.h>

enum { GAMES = 2, CELLS = GAMES * 10 * 20 };

static omino_error error;

static omino_env *batch_of(const omino_game_options *game)
{
    omino_env_options options = OMINO_ENV_DEFAULTS;
    options.count = GAMES;
    omino_env *env;
    assert_ok(omino_env_new(game, &options, &env, &error));
    for (size_t i = 0; i < GAMES; i++)
        assert_ok(omino_env_reset(env, i, NULL, &error));
    return env;
}

static const omino_array *observed(const omino_env *env, const char *name)
{
    for (size_t i = 0;; i++) {
        const omino_array *array = omino_env_array(env, i);
        require(array);
        if (strcmp(array->name, name) == 0 && strcmp(array->group, "observation") == 0)
            return array;
    }
}

static void each_game_is_dealt_by_the_next_seed(void **state)
{
    (void)state;
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.seed = 7;
    options.number = 3;
    options.preview = 6;
    omino_env *env = batch_of(&options);
    const omino_array *pieces = observed(env, "pieces");
    assert_int_equal(pieces->rank, 2);
    assert_int_equal(pieces->shape[0], GAMES);
    const uint8_t *piece = pieces->data;
    for (int i = 0; i < GAMES; i++, options.seed++) {
        omino_game *game;
        assert_ok(omino_game_new(&options, &game, &error));
        for (size_t k = 0; k < pieces->shape[1]; k++)
            assert_int_equal(*omino_builtin_name(OMINO_BUILTIN_PIECE, *piece++),
                             omino_game_view(game)->pieces[k]);
        omino_game_free(game);
    }
    omino_env_free(env);
}

static void a_snapshot_goes_back_only_whole_and_into_its_like(void **state)
{
    (void)state;
    omino_game_options low = OMINO_GAME_DEFAULTS;
    low.height = 8;
    omino_env *env = batch_of(NULL), *other = batch_of(&low);
    const int64_t actions[GAMES] = {0, 3};
    uint8_t board[CELLS];
    assert_ok(omino_env_step(env, actions, &error));
    memcpy(board, observed(env, "board")->data, CELLS);
    size_t size = omino_env_snapshot(env, NULL, 0);
    uint8_t *bytes = malloc(size);
    require(bytes && omino_env_snapshot(env, bytes, size) == size);
    assert_ok(omino_env_step(env, actions, &error));
    assert_memory_not_equal(board, observed(env, "board")->data, CELLS);
    assert_ok(omino_env_restore(env, bytes, size, &error));
    assert_memory_equal(board, observed(env, "board")->data, CELLS);

    assert_refused(omino_env_restore(other, bytes, size, &error), &error, "other options");
    assert_refused(omino_env_restore(env, bytes, size - 1, &error), &error, "damaged");
    bytes[size / 2] ^= 1;
    assert_refused(omino_env_restore(env, bytes, size, &error), &error, "damaged");
    free(bytes);
    omino_env_free(env);
    omino_env_free(other);
}

static void what_is_out_of_range_is_refused(void **state)
{
    (void)state;
    omino_env *env = batch_of(NULL);
    omino_buffer *frame;
    assert_refused(omino_env_reset(env, GAMES, NULL, &error), &error, "no game 2");
    assert_refused(omino_env_render(env, GAMES, "txt", &frame, &error), &error, "no game 2");
    assert_refused(omino_env_render(env, 0, "gif", &frame, &error), &error, "no format 'gif'");
    omino_env_free(env);

    omino_game_options game = OMINO_GAME_DEFAULTS;
    game.rules = "guideline";
    omino_env_options options = OMINO_ENV_DEFAULTS;
    options.tucks = -2;
    assert_refused(omino_env_new(&game, &options, &env, &error), &error, "-2 tucks");
    options.by_keys = true;
    options.gravity = 256;
    assert_refused(omino_env_new(&game, &options, &env, &error), &error, "gravity of 256");
    options.count = 0;
    assert_refused(omino_env_new(&game, &options, &env, &error), &error, "at least one game");
    assert_null(env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_is_dealt_by_the_next_seed),
        cmocka_unit_test(a_snapshot_goes_back_only_whole_and_into_its_like),
        cmocka_unit_test(what_is_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
