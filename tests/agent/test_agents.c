#include "support/check.h"
#include "support/games.h"

#include "agent/agent.h"

#include <math.h>

static struct om_agent agent_named(const char *name, const struct om_setup *setup)
{
    struct om_agent agent;
    require(om_agent_named(name, setup, &agent));
    return agent;
}

/* `key` is -1 where the tutorial gives none. */
static void check_fixture(const char *name, const char *drawing, double utility, int key)
{
    struct one_piece_game storage;
    const struct om_game *game = start_with(&storage, &om_tetrix_rules, drawing, 'T');
    struct om_agent agent = agent_named(name, game->setup);
    assert_true(fabs(agent.method->utility(&agent, NULL, game) - utility) < 1e-8);
    struct om_plan plan;
    agent.method->plan(&agent, NULL, game, &plan);
    if (key >= 0)
        assert_int_equal(plan.keys.keys[0], key);
}

static void tetrix7_meets_the_tutorials_fixtures(void **state)
{
    (void)state;
    check_fixture("tetrix7", "", 0, -1);
    check_fixture("tetrix7", "#", 0, OMINO_KEY_LEFT);
    check_fixture("tetrix7", "####...###", 0, OMINO_KEY_DOWN);
    check_fixture("tetrix7", "########.#", 0, OMINO_KEY_LEFT);
    check_fixture("tetrix7", "#/#/#/#/#/#/#", -36, -1);
}

static void tetrix8_meets_the_tutorials_fixtures(void **state)
{
    (void)state;
    check_fixture("tetrix8", "", 0, -1);
    check_fixture("tetrix8", "#", -0.1, OMINO_KEY_LEFT);
    check_fixture("tetrix8", "####...###", -0.26457513, OMINO_KEY_DOWN);
    check_fixture("tetrix8", "########.#", -0.3, OMINO_KEY_CW);
    check_fixture("tetrix8", "#/#/#/#/#/#/#", -0.7, -1);
}

static void tetrix8_has_the_tutorials_candidates(void **state)
{
    (void)state;
    const int counts[OM_TETROMINOES] = {14, 32, 32, 9, 16, 32, 16};
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        struct one_piece_game storage;
        const struct om_game *game =
            start_with(&storage, &om_tetrix_rules, "", om_piece_letter(piece));
        struct om_agent agent = agent_named("tetrix8", game->setup);
        struct om_candidate candidates[OM_MAX_PLACEMENTS];
        assert_int_equal(agent.method->rank(&agent, NULL, game, candidates), counts[piece]);
    }
}

static void a_lost_game_is_worth_minus_1000(void **state)
{
    (void)state;
    struct one_piece_game storage;
    struct om_game *game = start_with(&storage, &om_tetrix_rules, "#", 'T');
    for (int i = 0; i < 10; i++)
        om_game_press(game, OMINO_KEY_DROP);
    assert_true(om_tetrix7_method.utility(&(struct om_agent){&om_tetrix7_method}, NULL, game) ==
                -1000);
    assert_true(om_tetrix8_method.utility(&(struct om_agent){&om_tetrix8_method}, NULL, game) ==
                -1000);
}

static void follow_plan(const struct om_agent *agent, const struct om_scorer *scorer,
                        struct om_game *game)
{
    struct om_plan plan;
    struct om_candidate candidates[OM_MAX_PLACEMENTS];
    agent->method->plan(agent, scorer, game, &plan);
    require(agent->method->rank(agent, scorer, game, candidates) > 0);
    if (agent->method == &om_weighted_method)
        assert_memory_equal(&candidates[0].placement, &plan.placement, sizeof plan.placement);
    if (!game->setup->rules->keys) {
        om_game_place(game, plan.placement);
        return;
    }
    struct om_game pressed = *game;
    for (int i = 0; i < plan.keys.count; i++) {
        assert_int_equal(pressed.pieces, game->pieces);
        om_game_press(&pressed, plan.keys.keys[i]);
    }
    assert_true(om_same_cells(&game->setup->forms, pressed.last, plan.placement));
    assert_ok(agent->method->play(agent, scorer, game, game->pieces + 1, NULL));
    assert_memory_equal(&pressed.board, &game->board, sizeof game->board);
}

/* Piece by piece through plans and keys, and in one call, a game is the same. */
static void plans_and_their_keys_play_the_agents_game(void **state)
{
    (void)state;
    for (int round = 0; round < 24; round++) {
        struct om_setup setup =
            setup_of(round % 2 ? &om_tetrix_rules : &om_simple_rules, 5 + round / 3, 6 + round / 2);
        struct om_scorer *scorer = om_scorer_new(&setup, om_cpu_level());
        require(scorer);
        for (int i = 0; om_agent_name_at(i); i++) {
            struct om_agent agent = agent_named(om_agent_name_at(i), &setup);
            if (om_agent_check(&agent, "", &setup, NULL) != OMINO_OK)
                continue;
            struct om_game whole, stepped;
            om_game_start(&whole, &scorer->setup, NULL, om_seeded_dealer(3, round));
            for (stepped = whole; om_game_goes_on(&stepped, 60);)
                follow_plan(&agent, scorer, &stepped);
            assert_ok(agent.method->play(&agent, scorer, &whole, 60, NULL));
            assert_memory_equal(&whole.board, &stepped.board, sizeof whole.board);
            assert_int_equal(whole.pieces, stepped.pieces);
        }
        free(scorer);
    }
}

static void the_lookahead_sees_only_the_previews(void **state)
{
    (void)state;
    struct om_random random = om_random_from(4);
    for (int round = 0; round < 200; round++) {
        struct om_setup setup;
        int previews = round / 2 % 2;
        assert_ok(om_setup_init(&setup, om_rules_at(round % 2), 10, 10, previews, NULL));
        struct om_scorer *scorer = om_scorer_new(&setup, om_cpu_level());
        require(scorer);
        struct om_agent agent = agent_named("best", &setup);
        struct om_board board = random_board(&setup, 7, &random);
        uint8_t queue[] = {round % 7, round / 7 % 7, 0};
        struct om_plan plans[OM_TETROMINOES];
        for (int hidden = 0; hidden < OM_TETROMINOES; hidden++) {
            struct om_game game;
            queue[1 + previews] = hidden;
            om_game_start(&game, &scorer->setup, &board, om_queue_dealer(queue, sizeof queue));
            agent.method->plan(&agent, scorer, &game, &plans[hidden]);
            assert_memory_equal(&plans[hidden].placement, &plans[0].placement, sizeof game.last);
        }
        free(scorer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tetrix7_meets_the_tutorials_fixtures),
        cmocka_unit_test(tetrix8_meets_the_tutorials_fixtures),
        cmocka_unit_test(tetrix8_has_the_tutorials_candidates),
        cmocka_unit_test(a_lost_game_is_worth_minus_1000),
        cmocka_unit_test(plans_and_their_keys_play_the_agents_game),
        cmocka_unit_test(the_lookahead_sees_only_the_previews),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
