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

static void an_episode_has_its_own_queue_even_in_another_batch(void **state)
{
    (void)state;
    omino_env *env = batch_of(NULL), *other = batch_of(NULL);
    omino_episode_options start = OMINO_EPISODE_DEFAULTS;
    start.queue = "OZ";
    assert_ok(omino_env_reset_to(env, 1, NULL, &start, &error));
    start.queue = "O?";
    assert_refused(omino_env_reset_to(env, 1, NULL, &start, &error), &error, "no piece");
    size_t size = omino_env_snapshot_game(env, 1, NULL, 0);
    uint8_t *bytes = malloc(GAMES * size);
    require(bytes);
    for (size_t i = 0; i < GAMES; i++)
        assert_int_equal(omino_env_snapshot_game(env, 1, bytes + i * size, size), size);
    omino_env_free(env);
    assert_ok(omino_env_restore(other, bytes, GAMES * size, &error));
    free(bytes);
    assert_ok(omino_env_step(other, (int64_t[GAMES]){0}, &error));
    const uint8_t *pieces = observed(other, "pieces")->data;
    for (int i = 0; i < GAMES; i++)
        assert_string_equal(omino_builtin_name(OMINO_BUILTIN_PIECE, pieces[i]), "Z");
    omino_env_free(other);
}

static size_t bytes_of(const omino_array *array)
{
    size_t bytes = strcmp(array->type, "float32") == 0 ? sizeof(float) : 1;
    for (int i = 0; i < array->rank; i++)
        bytes *= array->shape[i];
    return bytes;
}

static void assert_described_as_in(const omino_env *env, const omino_env *holder)
{
    enum { MOST_ARRAYS = 8 };
    void *arrays[MOST_ARRAYS];
    const omino_array *expected[MOST_ARRAYS];
    size_t count = 0;
    for (size_t i = 0; omino_env_array(env, i); i++)
        if (!omino_env_array(env, i)->data) {
            const omino_array *array = expected[count] = omino_env_array(holder, i);
            require(arrays[count] = malloc(bytes_of(array)));
            memset(arrays[count++], !array->is_sparse, bytes_of(array));
        }
    assert_true(count >= 4);
    assert_ok(omino_env_describe(env, 0, GAMES, arrays, &error));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(memcmp(arrays[i], expected[i]->data, bytes_of(expected[i])), 0);
        free(arrays[i]);
    }
}

/* Each game's first legal action from a place that changes with `step`. */
static void choose_legal(const omino_env *env, int step, int64_t *actions)
{
    const int8_t *mask = observed(env, "action_mask")->data;
    int count = omino_env_view(env)->action_count;
    for (int game = 0; game < GAMES; game++, mask += count) {
        actions[game] = 7 * (step + game) % count;
        for (int tries = 0; tries < count && !mask[actions[game]]; tries++)
            actions[game] = (actions[game] + 1) % count;
    }
}

static void arrays_on_request_are_those_that_a_batch_would_hold(void **state)
{
    (void)state;
    static const char *const rules[] = {"simple", "tetrix", "guideline"};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        omino_game_options game = OMINO_GAME_DEFAULTS;
        game.rules = rules[i];
        game.width = 4 + i;
        game.height = 9;
        omino_env_options options = OMINO_ENV_DEFAULTS;
        options.count = GAMES;
        options.restarts = true;
        omino_env *holder, *env;
        assert_ok(omino_env_new(&game, &options, &holder, &error));
        options.flags = OMINO_ENV_ON_REQUEST;
        assert_ok(omino_env_new(&game, &options, &env, &error));
        for (int step = 0; step < 200; step++) {
            int64_t actions[GAMES];
            choose_legal(env, step, actions);
            assert_ok(omino_env_step(holder, actions, &error));
            assert_ok(omino_env_step(env, actions, &error));
            assert_described_as_in(env, holder);
        }
        void *none[] = {NULL};
        assert_refused(omino_env_describe(env, 0, 1, none, &error), &error,
                       "the array for features is NULL");
        assert_refused(omino_env_describe(env, 1, GAMES, none, &error), &error, "not 2 games");
        assert_refused(omino_env_describe(holder, 0, 1, none, &error), &error, "ON_REQUEST");
        omino_env_free(holder);
        omino_env_free(env);
    }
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
    options.flags = 2;
    assert_refused(omino_env_new(&game, &options, &env, &error), &error, "flags");
    options.count = 0;
    assert_refused(omino_env_new(&game, &options, &env, &error), &error, "at least one game");
    assert_null(env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_is_dealt_by_the_next_seed),
        cmocka_unit_test(a_snapshot_goes_back_only_whole_and_into_its_like),
        cmocka_unit_test(an_episode_has_its_own_queue_even_in_another_batch),
        cmocka_unit_test(arrays_on_request_are_those_that_a_batch_would_hold),
        cmocka_unit_test(what_is_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
